//! The binary in a real window, under Xvfb.
#![cfg(target_os = "linux")]

mod desktop;
mod machines;
mod saves;
mod screens;

use desktop::Desktop;
use image::RgbImage;

/// Left, top, right and bottom.
type Area = [u32; 4];

/// Below the overlay, and above the logo.
const STORM: Area = [370, 300, 1270, 545];
const BUFFERED_BUTTON: Area = [12, 12, 172, 58];
const IMMEDIATE_BUTTON: Area = [184, 12, 344, 58];
const HEAP_BUTTON: Area = [184, 124, 344, 154];
/// The overlay's mode row, which shows what the simulation is really running.
const OVERLAY_MODE: Area = [1170, 80, 1270, 100];
const CYAN: [u8; 3] = [39, 220, 255];
const AMBER: [u8; 3] = [255, 160, 50];
const LIT: [u8; 3] = [22, 84, 110];
const RED: [u8; 3] = [255, 100, 115];

fn count(
    screen: &RgbImage,
    [left, top, right, bottom]: Area,
    wanted: impl Fn([u8; 3]) -> bool,
) -> usize {
    let pixels = (top..bottom).flat_map(|y| (left..right).map(move |x| screen.get_pixel(x, y).0));
    pixels.filter(|&pixel| wanted(pixel)).count()
}

fn shows(screen: &RgbImage, area: Area, color: [u8; 3]) -> bool {
    count(screen, area, |pixel| pixel.iter().zip(color).all(|(&a, b)| a.abs_diff(b) < 30)) > 20
}

fn bright_pixels(screen: &RgbImage) -> usize {
    count(screen, STORM, |pixel| pixel.iter().any(|&channel| channel > 200))
}

#[test]
fn the_first_minute_shows_bullets_and_the_toggle_changes_the_mode() {
    let mut desktop = Desktop::new();
    desktop.launch("");
    desktop.wait_for("bullets, buffered", |screen| {
        bright_pixels(screen) > 10_000
            && shows(screen, BUFFERED_BUTTON, CYAN)
            && shows(screen, OVERLAY_MODE, CYAN)
    });
    desktop.click(260, 35);
    desktop.wait_for("immediate mode", |it| {
        shows(it, IMMEDIATE_BUTTON, AMBER) && shows(it, OVERLAY_MODE, AMBER)
    });
    desktop.xdotool("key b");
    desktop.wait_for("buffered mode again", |screen| shows(screen, OVERLAY_MODE, CYAN));
    desktop.click(260, 139);
    desktop
        .wait_for("heap objects", |it| shows(it, HEAP_BUTTON, RED) && bright_pixels(it) > 10_000);
    desktop.xdotool("key h");
    desktop.wait_for("columns again", |screen| !shows(screen, HEAP_BUTTON, RED));
    // With drawing off the bright pixels go, which shows that they were the bullets.
    desktop.click(90, 239);
    desktop.click(17, 593);
    desktop.wait_for("no bullets", |screen| bright_pixels(screen) < 3_000);
}

#[test]
fn the_panel_never_blinks_when_it_first_shows_a_letter() {
    let mut desktop = Desktop::new();
    desktop.launch("lab --bullets 2k");
    desktop.wait_for("the panel", |screen| shows(screen, BUFFERED_BUTTON, CYAN));
    for (tab, y) in [(90, 239), (150, 239), (220, 239), (295, 239), (35, 263), (300, 263)] {
        let is_open = |screen: &RgbImage| shows(screen, [tab - 15, y - 8, tab + 15, y + 8], LIT);
        desktop.xdotool(&format!("mousemove {tab} {y} sleep 0.3"));
        let before = desktop.screen();
        assert!(!is_open(&before), "{tab}");
        desktop.xdotool("click 1");
        // Every picture from the click until well after the tab has opened must have the panel.
        let mut since_open = 0;
        desktop.watch("the tab", |screen| {
            assert!(shows(screen, BUFFERED_BUTTON, CYAN), "the panel blinked at {tab}");
            let changed = |y| (10..346).any(|x| screen.get_pixel(x, y) != before.get_pixel(x, y));
            since_open +=
                u32::from(is_open(screen) && (280..500).filter(|&y| changed(y)).count() > 30);
            since_open == 30
        });
    }
}

#[test]
fn every_layout_and_scene_draws() {
    let desktop = Desktop::new();
    let last_frame = |flags: &str| {
        let arguments = format!("lab --bullets 3k {flags} --screenshot last.png");
        assert!(desktop.command(&arguments).status().unwrap().success(), "{flags}");
        image::open(desktop.folder.path().join("last.png")).unwrap().to_rgb8()
    };
    let layouts = [
        "packed-rows",
        "rows",
        "boxed",
        "entities",
        "sprites",
        "pool",
        "retain",
        "pooled-entities",
    ]
    .map(|it| format!("--scene storm --layout {it}"));
    for flags in layouts.into_iter().chain(["--scene burst".to_owned()]) {
        assert!(bright_pixels(&last_frame(&format!("{flags} --frames 12"))) > 4_000, "{flags}");
    }
    // The colony starts from a few spores. They are green while they are fed, and nothing else is.
    let is_green =
        |[red, green, blue]: [u8; 3]| green > 150 && red < green / 2 && blue < green - 40;
    assert!(count(&last_frame("--scene colony"), STORM, is_green) > 100);
}

#[test]
fn a_teacher_opens_an_experiment_guesses_and_saves_the_result() {
    const PLOT: Area = [420, 160, 1260, 420];
    let mut desktop = Desktop::new();
    desktop.launch("lab --bullets 2k --effect working-set");
    desktop.wait_for("the guesses", |it| {
        shows(it, [380, 125, 500, 150], LIT) && !shows(it, PLOT, RED)
    });
    desktop.click(440, 138);
    desktop.wait_for("the answer", |it| {
        shows(it, PLOT, RED)
            && [screens::GREEN, AMBER].iter().any(|&ink| shows(it, [380, 480, 1260, 540], ink))
    });
    for (x, name, start) in [(735, "csv", "effect,variant,"), (808, "svg", "<svg")] {
        desktop.click(x, 80);
        let path = desktop.folder.path().join(format!("data/working-set-1.{name}"));
        desktop.wait_for(name, |_| {
            std::fs::read_to_string(&path).is_ok_and(|it| it.starts_with(start))
        });
    }
}

#[test]
fn a_step_of_the_tour_opens_from_the_command_line_and_makes_its_change() {
    let mut desktop = Desktop::new();
    desktop.launch("lab --bullets 20k --tour 4");
    desktop.wait_for("heap objects, and their scattered addresses", |it| {
        shows(it, HEAP_BUTTON, RED) && count(it, [10, 470, 346, 580], |pixel| pixel == RED) > 300
    });
}

#[test]
fn leaving_the_tour_puts_the_switches_back_and_live_resets_any_that_are_changed() {
    const UNDER_SLIDERS: Area = [60, 362, 346, 380];
    let is_usual = |screen: &RgbImage| {
        shows(screen, BUFFERED_BUTTON, CYAN)
            && shows(screen, screens::COLUMNS_BUTTON, screens::GREEN)
            && !shows(screen, UNDER_SLIDERS, AMBER)
    };
    let mut desktop = Desktop::new();
    desktop.launch("lab --bullets 5k --tour 7");
    desktop.wait_for("the step's switches", |screen| {
        shows(screen, IMMEDIATE_BUTTON, AMBER)
            && !shows(screen, screens::COLUMNS_BUTTON, screens::GREEN)
    });
    desktop.click(35, 239);
    desktop.wait_for("Live, with nothing changed", is_usual);
    desktop.xdotool("key o");
    desktop.wait_for("the changed removal", |screen| shows(screen, UNDER_SLIDERS, AMBER));
    desktop.click(35, 371);
    desktop.wait_for("nothing changed again", is_usual);
}

#[test]
fn odd_window_sizes_do_not_crash() {
    let desktop = Desktop::new();
    for size in ["1x1", "300x900", "3440x600"] {
        let arguments = format!("lab --bullets 2k --size {size} --frames 5");
        assert!(desktop.command(&arguments).status().unwrap().success(), "{size}");
    }
}

#[test]
fn a_missing_adapter_or_an_unwritable_screenshot_gives_a_message() {
    let desktop = Desktop::new();
    let mut no_adapter = desktop.command("lab --bullets 1k --frames 1");
    no_adapter
        .env("WGPU_BACKEND", "vulkan")
        .env("VK_ICD_FILENAMES", "none")
        .env("VK_DRIVER_FILES", "none");
    let no_folder = desktop.command("lab --bullets 1k --frames 2 --screenshot gone/last.png");
    for (mut command, advice) in
        [(no_adapter, "Vulkan driver"), (no_folder, "cannot save gone/last.png")]
    {
        let output = command.env("RUST_BACKTRACE", "1").output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{errors}");
        assert!(errors.contains(advice) && !errors.contains("panicked"), "{errors}");
    }
}

#[test]
fn the_pattern_viewer_reloads_on_save_and_survives_a_broken_one() {
    const FIELD: Area = [560, 20, 1040, 670];
    const MESSAGES: Area = [10, 100, 346, 220];
    const LIME: [u8; 3] = [180, 245, 60];
    const VIOLET: [u8; 3] = [154, 92, 255];
    let mut desktop = Desktop::new();
    let path = desktop.folder.path().join("stream.xml");
    let save = |color: &str| {
        let fire = format!(
            "<fire><bullet><!-- cachestorm color=\"{color}\" size=\"16\" --></bullet></fire>"
        );
        let repeat =
            format!("<repeat><times>9999</times><action>{fire}<wait>40</wait></action></repeat>");
        std::fs::write(
            &path,
            format!("<bulletml><action label=\"top\">{repeat}</action></bulletml>"),
        )
        .unwrap();
    };
    save("lime");
    desktop.launch("pattern view stream.xml");
    desktop.wait_for("lime bullets", |it| shows(it, FIELD, LIME) && !shows(it, MESSAGES, RED));
    save("violent");
    desktop.wait_for("the error, and the old pattern", |it| {
        shows(it, MESSAGES, RED) && shows(it, FIELD, LIME)
    });
    save("violet");
    desktop.wait_for("the new pattern", |it| {
        shows(it, FIELD, VIOLET) && !shows(it, FIELD, LIME) && !shows(it, MESSAGES, RED)
    });
}
