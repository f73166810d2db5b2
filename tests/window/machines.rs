//! Other screens, keyboards and window managers, and machines that lack a device.

use std::fs;

use super::*;

#[test]
fn a_huge_scale_factor_opens_inside_the_screen_and_full_screen_follows_the_window_manager() {
    let mut desktop = Desktop::with_window_manager();
    let mut command = desktop.command("lab --bullets 2k");
    command.env("WINIT_X11_SCALE_FACTOR", "4.5");
    desktop.start(command);
    desktop.wait_for("both ends of the interface", |screen| {
        screen.shows([20, 40, 160, 70], CYAN) && screen.shows([1100, 80, 1275, 125], CYAN)
    });

    let mut list = desktop.tool("wmctrl -lG");
    desktop.watch("room for the title bar", |_| {
        let listed = String::from_utf8(list.output().unwrap().stdout).unwrap();
        listed.split_whitespace().nth(5).is_some_and(|height| height.parse::<u32>().unwrap() < 720)
    });

    let settings = desktop.folder.path().join("data/settings.toml");
    let is_saved_as = |on: bool| {
        fs::read_to_string(&settings).is_ok_and(|it| it.contains(&format!("fullscreen = {on}")))
    };
    // The title bar is gone when the panel's first button reaches the top.
    let is_full = |screen: &Screen| screen.shows([20, 12, 160, 18], CYAN);
    desktop.xdotool("key F11");
    desktop.wait_for("full screen", |screen| is_full(screen) && is_saved_as(true));
    for (change, on) in [("remove", false), ("add", true)] {
        desktop.xdotool("sleep 2");
        desktop.tool(&format!("wmctrl -r Cachestorm -b {change},fullscreen")).status().unwrap();
        desktop.wait_for("the option following", |screen| is_full(screen) == on && is_saved_as(on));
    }
    desktop.xdotool("sleep 0.5 key alt+Return");
    desktop.wait_for("a window again", |screen| !is_full(screen) && is_saved_as(false));
}

#[test]
fn an_azerty_keyboard_is_named_before_any_of_its_letters_is_pressed() {
    for (layout, name) in [("fr", "W"), ("us", "Z")] {
        let mut desktop = Desktop::new();
        desktop.tool(&format!("setxkbmap {layout}")).status().unwrap();
        desktop.launch("lab --bullets 1");
        desktop.xdotool("key Return");
        desktop.choose(&["Campaign", "Normal"]);
        desktop.wait_for("the fire key's name", |screen| screen.has(&format!("{name}  /  South")));
    }
}

#[test]
fn no_sound_device_and_no_gpu_are_a_plain_line_each_and_a_screenshot_waits_for_its_tick() {
    let desktop = Desktop::new();
    let mut command =
        desktop.command("play --stage 1 --autopilot --screenshot last.png --record run.replay");
    let output = command.env_remove("XDG_RUNTIME_DIR").env_remove("RUST_LOG").output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(errors.lines().all(|line| line.starts_with("There is no ")), "{errors}");
    assert!(errors.contains("no sound device") && errors.lines().count() <= 2, "{errors}");

    let verified = desktop.command("replay --verify run.replay").output().unwrap().stdout;
    let ticks = serde_json::from_slice::<serde_json::Value>(&verified).unwrap()["ticks"].as_u64();
    // The picture takes a few frames to come back.
    assert!((120..170).contains(&ticks.unwrap()), "{ticks:?}");
}
