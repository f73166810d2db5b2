//! Checks for a display and a GPU before a window opens, because Bevy panics if either is missing.

use std::{env::consts::OS, panic};

use bevy::{render::settings::WgpuSettings, tasks::block_on};

use super::{Failure, tell};
use crate::platform::{console::tell_error, quietly};

fn lacking(advice: &str) -> Failure {
    Failure::Message(format!("{advice} `cachestorm bench`, without --render, needs none."))
}

fn no_adapter(os: &str) -> &'static str {
    match os {
        "windows" => {
            "no GPU adapter was found. Update your graphics driver to one with DirectX 12 or Vulkan."
        }
        "macos" => "no GPU adapter was found. It takes a Mac that supports Metal.",
        _ => {
            "no GPU adapter was found. Install your graphics card's Vulkan driver, or mesa-vulkan-drivers to draw in software."
        }
    }
}

pub(super) fn check_window() -> Result<(), Failure> {
    #[cfg(target_os = "linux")]
    check_display().map_err(lacking)?;
    explain_panics();
    let adapter = check_adapter()?;
    if adapter.device_type == wgpu::DeviceType::Cpu {
        tell("There is no GPU, so the processor draws. Frame rates will be low.");
    }
    Ok(())
}

pub(super) fn check_adapter() -> Result<wgpu::AdapterInfo, Failure> {
    let backends = WgpuSettings::default().backends.unwrap_or(wgpu::Backends::all());
    let found = quietly(|| {
        let instance =
            wgpu::Instance::new(&wgpu::InstanceDescriptor { backends, ..Default::default() });
        block_on(instance.request_adapter(&Default::default())).map(|adapter| adapter.get_info())
    });
    found.ok_or_else(|| lacking(no_adapter(OS)))
}

/// Checks the display that winit will choose: Wayland if it is named, and otherwise X11.
#[cfg(target_os = "linux")]
fn check_display() -> Result<(), &'static str> {
    use x11_dl::{xcursor::Xcursor, xinput2::XInput2, xlib::Xlib, xlib_xcb::Xlib_xcb};
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_x11 = !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET");
    let has_x11_libraries = || {
        Xlib::open().is_ok()
            && Xlib_xcb::open().is_ok()
            && Xcursor::open().is_ok()
            && XInput2::open().is_ok()
    };
    if is_x11 && x11rb::connect(None).is_err() {
        Err("there is no display. Run this in a desktop session, or under xvfb-run.")
    } else if is_x11 && !has_x11_libraries() {
        Err(
            "an X11 library is missing. Install libx11-xcb1, libxcursor1 and libxi6, or run scripts/play.",
        )
    } else if xkbcommon_dl::xkbcommon_option().is_none()
        || is_x11 && xkbcommon_dl::x11::xkbcommon_x11_option().is_none()
    {
        Err("the keyboard library is missing. Install libxkbcommon-x11-0, or run scripts/play.")
    } else {
        Ok(())
    }
}

/// Turns some of Bevy's panics into advice, by their text. These failures cannot be checked for
/// beforehand, because that needs an event loop, and a process may make only one.
fn explain_panics() {
    let signs = [
        ("Failed to build event loop", "the display cannot be opened."),
        ("Unable to find a GPU", no_adapter(OS)),
        ("Failed to create wgpu surface", no_adapter(OS)),
    ];
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let text = panic.to_string();
        match signs.iter().find(|(sign, _)| text.contains(sign)) {
            Some((_, advice)) => {
                tell_error(lacking(advice));
                std::process::exit(1);
            }
            None => usual(panic),
        }
    }));
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_those_who_can_install_mesa_are_told_to() {
        let names_mesa = |os| super::no_adapter(os).contains("mesa");
        assert_eq!(["linux", "windows", "macos"].map(names_mesa), [true, false, false]);
    }
}
