mod crashes;
mod history;
mod replays;
mod scores;
mod settings;

use std::{fs, path::Path};

use proptest::{prelude::*, sample::Index};

use super::*;
use crate::{
    bullets::tests::seeded,
    game::{Course, Difficulty},
    platform::disk,
};

/// The samples stand for what users have stored, so a change must never need to rewrite one.
fn sample(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1").join(name)).unwrap()
}

/// Cut short, with one bit flipped, or with a stretch zeroed.
fn damaged(original: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    (any::<Index>(), 0..12_u8).prop_map(move |(at, kind)| {
        let (mut bytes, at) = (original.clone(), at.index(original.len()));
        match kind {
            0..8 => bytes[at] ^= 1 << kind,
            8 => bytes[at..].fill(0),
            _ => bytes.truncate(at),
        }
        bytes
    })
}

/// Whether some file in the folder has just these bytes.
fn holds(folder: &Path, bytes: &[u8]) -> bool {
    fs::read_dir(folder).unwrap().any(|it| fs::read(it.unwrap().path()).is_ok_and(|it| it == bytes))
}

fn score(points: u64) -> HighScore {
    HighScore {
        course: Course::Endless,
        difficulty: Difficulty::Hard,
        points,
        ticks: 1,
        cleared: false,
        played_at: 0,
        replay: format!("{points}.replay"),
        rules: default(),
        ship: default(),
        assisted: false,
        continued: false,
        unfinished: false,
    }
}

fn stored_scores(folder: &Path, notices: &mut Notices) -> Scores {
    let _lock = disk::lock_folder(folder);
    Scores::update(folder, &[], notices).0
}

fn store(score: HighScore, folder: &Path, notices: &mut Notices) {
    let _lock = disk::lock_folder(folder);
    Scores::update(folder, &[score], notices);
}

fn points(scores: &Scores) -> Vec<u64> {
    scores.table(Course::Endless, Difficulty::Hard).map(|it| it.points).collect()
}
