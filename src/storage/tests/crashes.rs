//! Real processes that save at the same time, and are killed as they do.

use std::{
    env,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::Duration,
};

use super::*;

const FOLDER: &str = "CACHESTORM_TEST_FOLDER";
const FIRST: &str = "CACHESTORM_TEST_FIRST";
const SAVES: u64 = 40;

/// Runs the test `name` again in another process, where `act_as_saver` takes it over.
fn saver(name: &str, folder: &Path, first: u64) -> Child {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([name, "--nocapture"]).env(FOLDER, folder).env(FIRST, first.to_string());
    command.stdout(Stdio::piped()).spawn().unwrap()
}

/// In a saver, stores rising scores and volumes, prints each once it is stored, and exits.
fn act_as_saver() {
    let (Some(folder), Ok(first)) = (env::var_os(FOLDER), env::var(FIRST)) else { return };
    let (folder, notices) = (Path::new(&folder), &mut Notices::default());
    for points in (first.parse().unwrap()..).take(SAVES as usize) {
        store(score(points), folder, notices);
        Settings { music_volume: Amount(points as u32 % 50), ..default() }.save(
            &default(),
            folder,
            notices,
        );
        println!("\nstored {points}");
    }
    std::process::exit(notices.all.len() as i32);
}

#[test]
fn two_copies_at_once_lose_no_score() {
    act_as_saver();
    let folder = tempfile::tempdir().unwrap();
    for mut copy in [1, 1 + SAVES].map(|first| saver("two_copies_at_once", folder.path(), first)) {
        assert!(copy.wait().unwrap().success());
    }
    let stored = stored_scores(folder.path(), &mut default());
    assert_eq!(points(&stored), Vec::from_iter((1..=2 * SAVES).rev()));
}

#[test]
fn a_process_killed_while_saving_loses_nothing_that_was_stored() {
    act_as_saver();
    for round in 0..25 {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("settings.toml"), "shake = false").unwrap();
        let mut victim = saver("a_process_killed_while_saving", folder.path(), 1);
        let lines = BufReader::new(victim.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut stored = lines.filter_map(|line| line.strip_prefix("stored ")?.parse::<u64>().ok());
        let first = stored.next().unwrap();
        std::thread::sleep(Duration::from_micros(round * 370));
        victim.kill().unwrap();
        victim.wait().unwrap();

        let (last, notices) = (stored.last().unwrap_or(first), &mut Notices::default());
        let (scores, settings) =
            (stored_scores(folder.path(), notices), Settings::load(folder.path(), notices));
        assert!(points(&scores).ends_with(&Vec::from_iter((1..=last).rev())));
        assert!(!settings.shake && (last..=last + 1).contains(&settings.music_volume.0.into()));
        assert_eq!(notices.all, [""; 0]);
    }
}
