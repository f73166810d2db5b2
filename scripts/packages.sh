# shellcheck shell=bash
# Sourced by the other scripts: checks for Rust, and installs the system packages that are missing.

# Each line: the Debian package, then what to look for on other systems.
readonly BUILD_PACKAGES="\
build-essential command:cc
pkg-config command:pkg-config
libasound2-dev pkg-config:alsa
libudev-dev pkg-config:libudev"

readonly WINDOW_PACKAGES="\
libvulkan1 library:libvulkan.so.1
libxkbcommon-x11-0 library:libxkbcommon-x11.so.0
libx11-xcb1 library:libX11-xcb.so.1
libxcursor1 library:libXcursor.so.1
libxi6 library:libXi.so.6
mesa-vulkan-drivers driver:any"

readonly TEST_PACKAGES="\
xvfb command:Xvfb
xauth command:xauth
xdotool command:xdotool
openbox command:openbox
wmctrl command:wmctrl
x11-xkb-utils command:setxkbmap
mesa-vulkan-drivers driver:lvp"

is_present() {
    local name=${1#*:}
    case $1 in
        command:*) command -v "$name" >/dev/null ;;
        pkg-config:*) pkg-config --exists "$name" 2>/dev/null ;;
        library:*) PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null | grep -F "$name" >/dev/null ;;
        driver:*)
            compgen -G "/usr/share/vulkan/icd.d/${name/any/}*.json" >/dev/null ||
                compgen -G "/etc/vulkan/icd.d/${name/any/}*.json" >/dev/null
            ;;
    esac
}

install_packages() {
    local as_root=()
    if ((EUID != 0)); then as_root=(sudo); fi
    echo "Installing missing system packages: $*" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" >&2
}

# Usage: ensure_packages GROUP...
ensure_packages() {
    [[ $(uname) == Linux ]] || return 0
    local wanted="" missing=() described=() group package probe
    for group in "$@"; do
        case $group in
            build) wanted+=$BUILD_PACKAGES$'\n' ;;
            window) wanted+=$WINDOW_PACKAGES$'\n' ;;
            test) wanted+=$TEST_PACKAGES$'\n' ;;
            profile) wanted+=$'valgrind command:valgrind\n' ;;
            lint) wanted+=$'shellcheck command:shellcheck\n' ;;
            node) wanted+=$'nodejs command:node\nnpm command:npm\n' ;;
            package) wanted+=$'jq command:jq\nzip command:zip\nunzip command:unzip\n' ;;
            serve) wanted+=$'python3 command:python3\n' ;;
            chromium) wanted+="chromium command:${CHROMIUM:-chromium}"$'\n' ;;
            firefox) wanted+="firefox-esr command:${FIREFOX:-firefox-esr}"$'\n' ;;
            windows) wanted+=$'gcc-mingw-w64-x86-64 command:x86_64-w64-mingw32-gcc\n' ;;
            wine) wanted+=$'wine command:wine\nwine64 command:wine\n' ;;
            arm) wanted+=$'crossbuild-essential-arm64 command:aarch64-linux-gnu-gcc\n' ;;
            qemu) wanted+=$'qemu-user command:qemu-aarch64\n' ;;
            wayland) wanted+=$'weston command:weston\n' ;;
        esac
    done
    while read -r package probe; do
        if [[ -n $package && " ${missing[*]} " != *" $package "* ]] && ! is_present "$probe"; then
            missing+=("$package")
            described+=("$package ($probe)")
        fi
    done <<<"$wanted"
    if ((${#missing[@]} == 0)); then
        return 0
    elif command -v apt-get >/dev/null; then
        install_packages "${missing[@]}"
    else
        echo "These seem to be missing. If the next step fails, install your system's equivalents:" >&2
        printf '  %s\n' "${described[@]}" >&2
    fi
}

ensure_rust() {
    PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    if ! command -v cargo >/dev/null; then
        echo "Rust is not installed. Get it from https://rustup.rs, and run this again." >&2
        return 1
    fi
    local needed found
    needed=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$(dirname "${BASH_SOURCE[0]}")/../Cargo.toml")
    found=$(cargo --version | cut -d ' ' -f 2)
    if ! printf '%s\n' "$needed" "$found" | sort -C -t . -k 1,1n -k 2,2n; then
        echo "This needs Rust $needed or later, and found ${found:-none that works}." \
            "Run 'rustup update stable', or get rustup from https://rustup.rs, and run this again." >&2
        return 1
    fi
}

# Usage: ensure_target TARGET
ensure_target() {
    compgen -G "$(rustc --print target-libdir --target "$1")/libstd-*" >/dev/null ||
        rustup target add "$1"
}

# For a build that others will get. Panic messages would otherwise hold the builder's own folders.
# It takes the place of RUSTFLAGS, so those are passed on.
hide_builder_paths() {
    local flags
    read -ra flags <<<"${RUSTFLAGS:-}"
    flags+=(
        "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo"
        "--remap-path-prefix=$(rustc --print sysroot)=rust"
        "--remap-path-prefix=$(target_folder)=target"
    )
    local IFS=$'\x1f'
    export CARGO_ENCODED_RUSTFLAGS=${flags[*]}
}

# Usage: fail_on_builder_path FILE
fail_on_builder_path() {
    if grep -aFq -e "${CARGO_HOME:-$HOME/.cargo}/" -e "$(target_folder)/" -e "$PWD/" "$1"; then
        echo "$1 holds a path of the machine that built it." >&2
        return 1
    fi
}

target_folder() {
    cargo metadata --no-deps --format-version 1 | jq -r .target_directory
}
