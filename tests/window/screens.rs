//! The game's screens, by key presses.

use super::*;

const MENU: Area = [530, 20, 870, 700];
const LIVES: Area = [1110, 94, 1275, 124];
const FLUSHES: Area = [1110, 128, 1275, 158];
const MODE_IN_PLAY: Area = [1150, 498, 1275, 524];
pub const COLUMNS_BUTTON: Area = [12, 124, 172, 154];
pub const GREEN: [u8; 3] = [47, 232, 138];

/// The top of the lit item, if a menu is open. It is read at the menu's left edge.
pub fn cursor(screen: &RgbImage) -> Option<u32> {
    (MENU[1]..MENU[3]).find(|&y| (0..20).all(|x| screen.get_pixel(MENU[0] + x, y).0 == LIT))
}

/// Presses each key, and waits for a menu's cursor to answer it.
pub fn press(desktop: &mut Desktop, keys: &str) {
    for key in keys.split(' ') {
        // The cursor takes a moment to settle.
        desktop.xdotool("sleep 0.5");
        let before = cursor(&desktop.screen());
        desktop.xdotool(&format!("key {key}"));
        desktop.wait_for(&format!("an answer to {key} in `{keys}`"), |screen| {
            cursor(screen).is_some_and(|top| Some(top) != before)
        });
    }
}

fn leave_menu(desktop: &mut Desktop, key: &str) {
    desktop.xdotool(&format!("key {key}"));
    desktop.wait_for("the menu closing", |screen| cursor(screen).is_none());
}

fn green_in_flushes(screen: &RgbImage) -> usize {
    count(screen, FLUSHES, |[red, green, _]| red < 90 && green > 110)
}

fn shows_lives(screen: &RgbImage) -> bool {
    count(screen, LIVES, |[red, _, blue]| red < 90 && blue > 110) > 30
}

#[test]
fn keys_go_from_the_title_to_game_over_and_back_and_a_rebind_survives_a_restart() {
    let mut desktop = Desktop::new();
    desktop.launch("");
    // Thrash, lunatic, and the controls card.
    press(&mut desktop, "Return Down Return Down Down Return");
    leave_menu(&mut desktop, "Return");
    desktop.wait_for("the HUD", shows_lives);
    desktop.click(260, 35);
    desktop.wait_for("immediate mode in play", |screen| shows(screen, MODE_IN_PLAY, AMBER));
    desktop.xdotool("key b");

    // Pause, options, keys, and up past Back, Reset, Pause and Commit to Flush.
    press(&mut desktop, "Escape Down Down Return Return Up Up Up Up Up");
    desktop.xdotool("key Return sleep 1 key c");
    let settings = desktop.folder.path().join("data/settings.toml");
    let saved =
        || std::fs::read_to_string(&settings).is_ok_and(|it| it.contains("flush = [\"KeyC\"]"));
    desktop.wait_for("the saved binding", |_| saved());
    press(&mut desktop, "Escape Escape");
    leave_menu(&mut desktop, "Escape");

    desktop.xdotool("keydown Up");
    desktop.wait_for("game over", |screen| cursor(screen).is_some() && !shows_lives(screen));
    desktop.xdotool("keyup Up sleep 1.5");
    press(&mut desktop, "Down");
    leave_menu(&mut desktop, "Return");
    desktop.wait_for("the replay", shows_lives);
    desktop.xdotool("key Right");
    desktop.wait_for("the end of the replay", |screen| cursor(screen).is_some());
    desktop.xdotool("sleep 1.5 key Escape");
    desktop.wait_for("the title", |screen| shows(screen, COLUMNS_BUTTON, GREEN));
    assert!(desktop.folder.path().join("data/scores.toml").exists());

    desktop.close();
    desktop.launch("play --stage 1");
    desktop.wait_for("three flushes", |screen| green_in_flushes(screen) > 30);
    let stock = green_in_flushes(&desktop.screen());
    desktop.xdotool("key c");
    desktop.wait_for("a flush by the new key", |screen| green_in_flushes(screen) < stock);

    desktop.close();
    let replays: Vec<_> =
        std::fs::read_dir(desktop.folder.path().join("data/replays")).unwrap().collect();
    assert_eq!(replays.len(), 2);
    for replay in replays {
        let mut verify = desktop.command("replay --verify --mode immediate --removal swap");
        assert!(verify.arg(replay.unwrap().path()).status().unwrap().success());
    }
}
