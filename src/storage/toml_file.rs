//! Reading and replacing the TOML files, so that nothing in them is ever lost.

use std::{fs, io, path::Path};

use serde::Serialize;
use toml::Table;

use super::Notices;
use crate::disk;

const VERSION: i64 = 1;
const MOST_BYTES: usize = 1 << 20;

/// A file as it was found.
pub(super) enum Found {
    /// Less its `version`. Empty if there was no file, or if it was damaged and has been moved.
    Current(Table),
    /// A newer game's file, or a damaged one that could not be moved. It must not be replaced.
    Untouchable(Table),
}

impl Found {
    pub fn into_table(self) -> Table {
        let (Self::Current(table) | Self::Untouchable(table)) = self;
        table
    }
}

pub(super) fn read(path: &Path, notices: &mut Notices) -> Found {
    use io::ErrorKind::{NotADirectory, NotFound};
    match parse(path) {
        Ok((..=VERSION, table)) => Found::Current(table),
        Ok((_, table)) => {
            let advice = "is from a newer version of the game, so changes will not be saved to it";
            notices.add(format!("{} {advice}.", path.display()));
            Found::Untouchable(table)
        }
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => {
            Found::Current(Table::new())
        }
        Err(cause) => {
            let aside = keep_aside(path, |from, to| fs::rename(from, to));
            let fate = aside.as_ref().map_or("left as it is".into(), |it| format!("kept as {it}"));
            notices.add(format!("{} cannot be read: {cause}. It is {fate}.", path.display()));
            if aside.is_some() {
                Found::Current(Table::new())
            } else {
                Found::Untouchable(Table::new())
            }
        }
    }
}

fn parse(path: &Path) -> io::Result<(i64, Table)> {
    let bytes = disk::read_start(path, MOST_BYTES + 1)?;
    let text = disk::text(&bytes);
    let flaws = [
        (bytes.len() > MOST_BYTES, "it is over 1 MiB"),
        (text.trim().is_empty(), "it is empty"),
        (text.contains('\0'), "it is not a text file"),
    ];
    if let Some((_, cause)) = flaws.into_iter().find(|&(found, _)| found) {
        return Err(io::Error::other(cause));
    }
    let mut table: Table = text.parse().map_err(|error: toml::de::Error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start).min(text.len())];
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        io::Error::other(format!("line {line}: {}", error.message()))
    })?;
    let version = table.remove("version").map_or(Some(VERSION), |it| it.as_integer());
    Ok((version.ok_or_else(|| io::Error::other("its version is not a whole number"))?, table))
}

/// Copies a file of which a part is about to be dropped. Returns the copy's name.
pub(super) fn copy_aside(path: &Path) -> Option<String> {
    keep_aside(path, |from, to| disk::replace(to, &fs::read(from)?))
}

fn keep_aside(path: &Path, keep: fn(&Path, &Path) -> io::Result<()>) -> Option<String> {
    let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.toml")));
    let aside = names.find(|name| !name.exists()).filter(|aside| keep(path, aside).is_ok())?;
    Some(aside.file_name()?.display().to_string())
}

pub(super) fn write(path: &Path, contents: &impl Serialize, notices: &mut Notices) -> bool {
    let text = toml::to_string(contents).expect("settings and scores are plain tables");
    notices.save(path, format!("version = {VERSION}\n{text}").as_bytes())
}

/// Hold this from reading a file until it is written, because another copy of the game may be
/// running. A folder that cannot be locked cannot be written either, which `write` reports.
pub(super) fn lock(folder: &Path) -> Option<fs::File> {
    let file = fs::create_dir_all(folder).and_then(|()| fs::File::create(folder.join(".lock")));
    file.ok().filter(|file| file.lock().is_ok())
}
