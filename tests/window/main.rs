//! The binary in a real window, under Xvfb.
#![cfg(target_os = "linux")]

mod desktop;
mod machines;
mod saves;
mod screen;
mod screens;

use desktop::Desktop;
use screen::*;

/// Below the overlay, and above the logo.
const STORM: Area = [370, 300, 1270, 545];
/// All of the panel, and all that is beside it.
const PANEL: Area = [0, 0, 356, 720];
const SLIDE: Area = [356, 0, 1280, 720];

fn bright_pixels(screen: &Screen) -> usize {
    screen.count(STORM, |pixel| pixel.iter().any(|&channel| channel > 200))
}

/// The overlay names the mode that the simulation is really running, in capitals.
fn is_buffered(screen: &Screen) -> bool {
    screen.has_in("Buffered", CYAN) && screen.has_in("BUFFERED", CYAN)
}

fn is_immediate(screen: &Screen) -> bool {
    screen.has_in("Immediate", AMBER) && screen.has_in("IMMEDIATE", AMBER)
}

#[test]
fn the_first_minute_shows_bullets_and_the_toggle_changes_the_mode() {
    let mut desktop = Desktop::new();
    desktop.launch("");
    desktop.wait_for("bullets, buffered", |it| bright_pixels(it) > 10_000 && is_buffered(it));
    desktop.click("Immediate");
    desktop.wait_for("immediate mode", is_immediate);
    desktop.xdotool("key b");
    desktop.wait_for("buffered mode again", is_buffered);
    desktop.click("Heap objects");
    desktop.wait_for("heap objects", |it| {
        it.has_in("Heap objects", RED) && bright_pixels(it) > 10_000
    });
    desktop.xdotool("key h");
    desktop.wait_for("columns again", |screen| screen.has_in("Columns", GREEN));
    // With drawing off the bright pixels go, which shows that they were the bullets.
    desktop.click("Costs");
    desktop.click("Draw bullets");
    desktop.wait_for("no bullets", |screen| bright_pixels(screen) < 3_000);
}

#[test]
fn the_panel_never_blinks_when_it_first_shows_a_letter() {
    let mut desktop = Desktop::new();
    desktop.launch("lab --bullets 2k");
    desktop.wait_for("the panel", |screen| screen.has_in("Buffered", CYAN));
    for tab in ["Tour", "Experiments", "Memory", "Inspect", "Live"] {
        desktop.point_at(tab);
        let before = desktop.screen();
        assert!(!before.has_in(tab, LIT), "{tab}");
        desktop.xdotool("click 1");
        // Every picture from the click until well after the tab has opened must have the panel.
        let (button, mut since_open) = (before.find("Buffered").unwrap(), 0);
        desktop.watch("the tab", |screen| {
            assert!(screen.shows(button, CYAN), "the panel blinked at {tab}");
            let changed = |y| (0..PANEL[2]).any(|x| screen.pixels[(x, y)] != before.pixels[(x, y)]);
            since_open += u32::from(
                screen.has_in(tab, LIT) && (280..500).filter(|&y| changed(y)).count() > 30,
            );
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
        let pixels = image::open(desktop.folder.path().join("last.png")).unwrap().to_rgb8();
        Screen { pixels, labels: Vec::new() }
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
    assert!(last_frame("--scene colony").count(STORM, is_green) > 100);
}

#[test]
fn a_teacher_opens_an_experiment_guesses_and_saves_the_result() {
    let mut desktop = Desktop::new();
    desktop.launch("lab --bullets 2k --effect working-set");
    desktop.wait_for("the guesses", |it| it.has("Just show it") && !it.shows(SLIDE, RED));
    desktop.click("Under 1.3×");
    desktop.wait_for("the answer", |it| {
        it.shows(SLIDE, RED) && (it.has("Wrong. You guessed") || it.has("There is no answer"))
    });
    for (button, name, start) in [("CSV", "csv", "effect,variant,"), ("SVG", "svg", "<svg")] {
        desktop.click(button);
        let path = desktop.folder.path().join(format!("data/working-set-1.{name}"));
        desktop.wait_for(name, |_| {
            std::fs::read_to_string(&path).is_ok_and(|it| it.starts_with(start))
        });
    }
}

#[test]
fn a_student_solves_a_puzzle_which_is_saved_and_a_teacher_opens_a_code() {
    let mut desktop = Desktop::new();
    desktop.launch("lab --bullets 2k --puzzle 8");
    desktop.wait_for("the start", |it| it.has("6,215 misses"));
    desktop.click("by y");
    desktop.wait_for("a better score", |it| it.has("4,581 misses"));
    desktop.close();
    desktop.launch("lab --bullets 2k --puzzle 8-c-b");
    desktop.wait_for("the code's score", |it| it.has("768 misses: best possible"));
    desktop.close();
    desktop.launch("lab --bullets 2k --puzzle 8");
    desktop.wait_for("the student's own best", |it| it.has("4,581 misses") && it.has("8-c-a"));
}

#[test]
fn a_clicker_turns_the_tours_pages_under_a_next_that_stays_and_a_changed_step_says_so() {
    let mut desktop = Desktop::new();
    desktop.launch("lab --bullets 5k --tour 1");
    desktop.wait_for("step 1", |it| it.has("1 of 8"));
    let next = desktop.screen().find("Next");
    for (key, step) in [("Page_Down", "2 of 8"), ("Right", "3 of 8"), ("Page_Up", "2 of 8")] {
        desktop.xdotool(&format!("key {key}"));
        desktop.wait_for(step, |it| it.has(step) && it.find("Next") == next);
    }
    desktop.wait_for("the step's change", |it| it.has_in("Immediate", AMBER));
    desktop.xdotool("key h");
    desktop.wait_for("the warning", |it| {
        it.has("You have changed the switches") && !it.has("Each despawn now shifts")
    });
}

#[test]
fn a_step_of_the_tour_opens_from_the_command_line_and_makes_its_change() {
    let mut desktop = Desktop::new();
    desktop.launch("lab --bullets 20k --tour 4");
    desktop.wait_for("heap objects, and their scattered addresses", |it| {
        let Some([.., top]) = it.find("ADDRESSES THAT MOVING VISITS") else { return false };
        it.has_in("Heap objects", RED)
            && it.count([0, top, PANEL[2], PANEL[3]], |pixel| pixel == RED) > 300
    });
}

#[test]
fn leaving_the_tour_puts_the_switches_back_and_live_resets_any_that_are_changed() {
    let is_usual = |it: &Screen| {
        is_buffered(it) && it.has_in("Columns", GREEN) && it.has("Deaths") && !it.has("Changed")
    };
    let mut desktop = Desktop::new();
    desktop.launch("lab --bullets 5k --tour 7");
    desktop.wait_for("the step's switches", |it| {
        it.has_in("Immediate", AMBER) && !it.has_in("Columns", GREEN)
    });
    desktop.click("Live");
    desktop.wait_for("Live, with nothing changed", is_usual);
    desktop.xdotool("key o");
    desktop.wait_for("the changed removal", |screen| screen.has("Changed: swap"));
    desktop.click("Reset");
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
    desktop
        .wait_for("lime bullets", |it| it.shows(FIELD, LIME) && !it.has("The last good version"));
    save("violent");
    desktop.wait_for("the error, and the old pattern", |it| {
        it.has("The last good version") && it.shows(FIELD, LIME)
    });
    save("violet");
    desktop.wait_for("the new pattern", |it| {
        it.shows(FIELD, VIOLET) && !it.shows(FIELD, LIME) && !it.has("The last good version")
    });
}
