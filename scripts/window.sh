# shellcheck shell=bash
# Sourced by the scripts that open the game's window.

# Starts the calling script again under Xvfb, unless it is there already.
# Usage: enter_xvfb SCRIPT [ARGUMENT...]
enter_xvfb() {
    [[ -z ${IN_XVFB:-} ]] || return 0
    ensure_packages window test
    IN_XVFB=1 exec env -u WAYLAND_DISPLAY xvfb-run -a -s '-screen 0 1280x720x24' "$@"
}

# Bevy only logs a missing asset or a broken shader, and goes on.
# Usage: fail_on_logged_error LOG
fail_on_logged_error() {
    if grep ERROR "$1"; then exit 1; fi
}

# Plays Thrash for a moment, in the current folder.
# Usage: play_in_window COMMAND...
play_in_window() {
    rm -f last.png
    "$@" play --endless --screenshot last.png 2>&1 | tee log
    fail_on_logged_error log
    test -s last.png
}
