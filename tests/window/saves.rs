//! Real copies of the game that share a data folder, run out of room and are killed.

use std::{fs, path::PathBuf, process::Command};

use super::*;

fn files(desktop: &Desktop, extension: &str) -> Vec<PathBuf> {
    let all = fs::read_dir(desktop.folder.path().join("data/replays")).into_iter().flatten();
    let paths = all.map(|file| file.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

/// The points of each stored score, and the points that its replay reaches.
fn scores(desktop: &Desktop) -> Vec<(i64, i64)> {
    let text = fs::read_to_string(desktop.folder.path().join("data/scores.toml")).unwrap();
    let compare = |score: &toml::Value| {
        let name = score["replay"].as_str().unwrap();
        let printed = desktop.command(&format!("replay --verify data/replays/{name}")).output();
        let summary: serde_json::Value = serde_json::from_slice(&printed.unwrap().stdout).unwrap();
        (score["points"].as_integer().unwrap(), summary["score"].as_i64().unwrap())
    };
    text.parse::<toml::Table>().unwrap()["score"].as_array().unwrap().iter().map(compare).collect()
}

/// Runs a copy to its end, and returns its standard error.
fn errors_of(desktop: &Desktop, arguments: &str) -> String {
    let output = desktop.command(arguments).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{errors}");
    errors
}

#[test]
fn one_copy_deletes_no_replay_that_another_has_since_set_a_score_with() {
    let mut desktop = Desktop::new();
    desktop.launch("lab --bullets 1k");
    errors_of(&desktop, "play --endless --daily --ticks 20 --size 320x240");
    errors_of(&desktop, "play --stage 1 --ticks 20 --size 320x240");
    assert_eq!(files(&desktop, "replay").len(), 2);

    desktop.xdotool("search --sync --onlyvisible --name Cachestorm windowfocus");
    desktop.xdotool("key Escape");
    desktop.choose(&["Replays", "Delete all that have no score", "Delete"]);
    let replays = desktop.folder.path().join("data/replays");
    desktop.wait_for("one replay left", |_| fs::read_dir(&replays).unwrap().count() == 1);
    assert!(files(&desktop, "replay")[0].to_string_lossy().contains("daily"));
    assert!(matches!(scores(&desktop)[..], [(points, reached)] if points == reached));
}

#[test]
fn a_run_that_began_on_a_full_disk_outlasts_a_kill_and_is_resumed_into_one_score() {
    let mut desktop = Desktop::new();
    // Files can be made but not written to, as on a full disk.
    let game = desktop.command("play --endless --difficulty easy --seed 1");
    let mut limited = Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -S -f 0; exec \"$@\" >/dev/null 2>&1", "sh"]);
    limited.arg(game.get_program()).args(game.get_args()).current_dir(desktop.folder.path());
    limited.envs(game.get_envs().filter_map(|(name, value)| Some((name, value?))));
    desktop.start(limited);
    // The list of labels cannot be written either.
    desktop.xdotool("sleep 1 key Escape");
    desktop.wait_for("the menu", |screen| screen.count(SLIDE, |it| it == LIT) > 5_000);
    assert!(files(&desktop, "replay").iter().all(|it| fs::read(it).unwrap_or_default().is_empty()));

    let room = format!("prlimit --pid {} --fsize=unlimited:", desktop.game_id());
    assert!(desktop.tool(&room).status().unwrap().success());
    let replays = desktop.folder.path().join("data/replays");
    desktop.wait_for("the replay and its marker", |_| {
        let files = fs::read_dir(&replays).unwrap().flatten();
        let named = files.filter(|it| !it.file_name().to_string_lossy().starts_with('.'));
        named.filter(|it| it.metadata().is_ok_and(|it| it.len() > 0)).count() == 2
    });
    desktop.kill();

    let errors = errors_of(&desktop, "lab --bullets 1k --frames 2");
    assert!(errors.contains("is kept") && !errors.contains('\x1b'), "{errors}");
    let [(kept, reached)] = scores(&desktop)[..] else { panic!("expected one score") };
    assert!(kept == reached && kept > 0);

    desktop.launch("");
    desktop.choose(&["Resume the run"]);
    desktop.wait_for("the pause after catching up", |screen| {
        screen.has("PAUSED") && screen.has("Restart")
    });
    desktop.choose(&["Resume"]);
    desktop.xdotool("sleep 1");
    desktop.close();
    let [(points, reached)] = scores(&desktop)[..] else { panic!("expected one score") };
    assert!(points == reached && points >= kept && files(&desktop, "unfinished").is_empty());
    assert!(!errors_of(&desktop, "lab --bullets 1k --frames 2").contains("suddenly"));
}

#[test]
fn with_the_panel_hidden_a_bad_save_is_shown_and_logged() {
    let mut desktop = Desktop::new();
    let folder = desktop.folder.path().to_owned();
    fs::create_dir(folder.join("data")).unwrap();
    fs::write(folder.join("data/settings.toml"), "show_panel = false").unwrap();
    let save = |step: &str| {
        let pattern = format!("<bulletml><action label='top'>{step}</action></bulletml>");
        fs::write(folder.join("p.xml"), pattern).unwrap();
    };
    save("<wait>9</wait>");
    let mut command = desktop.command("pattern view p.xml");
    command.stderr(fs::File::create(folder.join("errors")).unwrap());
    desktop.start(command);
    save("<wiat/>");
    desktop.wait_for("the error", |screen| screen.has("p.xml:1:31"));
    save("<wait>10</wait>");
    desktop.wait_for("no error", |screen| !screen.has("p.xml:1:31"));
    let errors = fs::read_to_string(folder.join("errors")).unwrap();
    assert_eq!(errors.matches("p.xml:1:31: unknown element").count(), 1, "{errors}");
}
