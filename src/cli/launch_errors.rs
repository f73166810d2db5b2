//! Turns the panics with which Bevy meets a missing display or GPU into advice.
//!
//! They cannot be probed for beforehand, because a process may make only one event loop.

use std::panic;

use super::tell;

const HEADLESS: &str = "`cachestorm bench`, without --render, needs none.";

/// A part of the panic's text, and what to say instead.
const ADVICE: [(&str, &str); 5] = [
    (
        "libxkbcommon",
        "the keyboard library is missing. Install libxkbcommon-x11-0, or run scripts/play.",
    ),
    (
        "LibraryOpenError",
        "an X11 library is missing. Install libx11-xcb1, libxcursor1 and libxi6, or run scripts/play.",
    ),
    (
        "Failed to build event loop",
        "there is no display. Run this in a desktop session (X11 or XWayland) with DISPLAY set, or under xvfb-run.",
    ),
    ("Unable to find a GPU", NO_ADAPTER),
    ("Failed to create wgpu surface", NO_ADAPTER),
];
const NO_ADAPTER: &str = "no GPU adapter was found. Install your graphics card's Vulkan driver, \
    or mesa-vulkan-drivers to draw in software.";

pub(super) fn explain_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let text = panic.to_string();
        match ADVICE.iter().find(|(sign, _)| text.contains(sign)) {
            Some((_, advice)) => {
                tell(format_args!("error: {advice}\n{HEADLESS}"));
                std::process::exit(1);
            }
            None => usual(panic),
        }
    }));
}
