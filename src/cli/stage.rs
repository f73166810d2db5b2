//! `cachestorm stage check`.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::Path,
};

use super::{
    Failure,
    arguments::{Common, StageCommand, ranks},
    failure::warn,
    tell,
};
use crate::{
    audio::{Music, MusicError, MusicFiles},
    game::{Content, Course, Stage, check},
    ui::text_warnings,
};

pub(super) fn run(common: &Common, command: &StageCommand) -> Result<(), Failure> {
    let StageCommand::Check { ref folder, rank } = *command;
    let content = Content::overlaid(folder).map_err(Failure::message)?;
    common.start_pool();
    let is_own = |path: &str| folder.join(path).is_file();
    let is_own_pattern = |name: &String| is_own(&format!("patterns/{name}"));
    let names: BTreeSet<_> = content.stages.iter().flat_map(Stage::pattern_names).collect();
    for name in names.into_iter().filter(|name| is_own_pattern(name)) {
        warn(content.pattern(name).warnings());
    }
    warn(&content.unused);
    warn(text_warnings(&content));

    let (mut tried, mut failed) = (0, 0);
    match try_music(folder) {
        Ok(false) => {}
        Ok(true) => {
            tried += 1;
            let _ = writeln!(io::stdout(), "music: ok");
        }
        Err(mistake) => {
            (tried, failed) = (1, 1);
            tell(mistake);
        }
    }
    for (index, stage) in content.stages.iter().enumerate() {
        if is_own(&stage.file) {
            warn(check::advice(&content, stage));
        }
        stage.flaws.iter().for_each(tell);
        let mut courses = Vec::new();
        let attacks =
            stage.fights().flat_map(|fight| fight.attacks.iter().map(move |it| (fight, it)));
        for (attack, (fight, it)) in attacks.enumerate() {
            let mut patterns = fight.guns().chain([&it.pattern]);
            if is_own(&stage.file) || patterns.any(is_own_pattern) {
                let name = format!("attack {}, {}", attack + 1, it.name);
                courses.push((Course::Attack { stage: index, attack }, name));
            }
        }
        let mut fire = stage.waves().filter_map(|wave| wave.pattern.as_ref());
        if fire.any(|name| is_own(&stage.file) || is_own_pattern(name)) {
            courses.push((Course::Stage(index), "as a whole".to_owned()));
        }
        for (course, name) in courses {
            let name = format!("stage {}, {name}", index + 1);
            tried += 1;
            match try_course(&content, course, rank) {
                // The stage's flaws were reported above. It was still played, to find other faults.
                Ok(_) if !stage.flaws.is_empty() => failed += 1,
                Ok(findings) => {
                    warn(findings.iter().map(|it| format!("{name}: {it}")));
                    // The verdict is the exit status, so a closed pipe must not end the checking.
                    let _ = writeln!(io::stdout(), "{name}: ok");
                }
                Err(fault) => {
                    failed += 1;
                    tell(format_args!("{name}: {fault}"));
                }
            }
        }
    }
    // Loading an arena has checked all of it.
    for (index, arena) in content.arenas.iter().enumerate().filter(|(_, it)| is_own(&it.file)) {
        tried += 1;
        let _ = writeln!(io::stdout(), "arena {}, {}: ok", index + 1, arena.name);
    }
    match (tried, failed) {
        (0, _) => Err(Failure::Message(format!("{} changes no stage", folder.display()))),
        (_, 0) => Ok(()),
        _ => Err(Failure::Message(format!("{failed} of {tried} did not pass"))),
    }
}

/// Checks the folder's music, and returns whether it has any.
fn try_music(folder: &Path) -> Result<bool, MusicError> {
    let files = MusicFiles::overlaid(folder)?;
    warn(&files.ignored);
    Music::load(&files).map(|_| files.is_custom())
}

/// Plays a course, and fails if it exceeds a limit. Returns advice on what is unfair or dull.
fn try_course(content: &Content, course: Course, rank: Option<f64>) -> Result<Vec<String>, String> {
    for (rank, named) in ranks(rank) {
        check::peak(content, course, rank as f32).map_err(|fault| format!("{fault} ({named})"))?;
    }
    match (course, rank) {
        (Course::Attack { .. }, None) => check::balance(content, course),
        _ => Ok(Vec::new()),
    }
}
