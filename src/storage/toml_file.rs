//! Reading and replacing the TOML files, so that nothing in them is ever lost.

use std::{io, path::Path};

use serde::{Deserialize, Serialize, de::IntoDeserializer};
use toml::{Table, Value, de::DeTable};

use super::Notices;
use crate::{encoding, platform::disk};

const VERSION: i64 = 1;
/// A longer file is never taken to be the same as a copy that was kept earlier.
const BYTES_COMPARED: usize = 1 << 20;
/// A file with more bad lines than this is treated as unreadable, and not as mistyped.
const MOST_BAD_LINES: usize = 30;

/// What could be read of a file.
#[derive(Default)]
pub(super) struct Parsed {
    /// The file's values, without its `version`.
    pub table: Table,
    /// The whole file, with each line that cannot be read made into a comment.
    pub text: String,
    pub has_windows_line_ends: bool,
    is_newer: bool,
    /// The numbers of the lines that cannot be read.
    dropped: Vec<usize>,
}

/// A file's contents, and whether the file may be replaced.
pub(super) enum Found {
    /// Empty if there was no file, or if it was damaged and has been moved.
    Current(Parsed),
    /// A newer game's file, or a damaged one that could not be moved. It must not be replaced.
    Untouchable(Parsed),
}

impl Found {
    fn new(parsed: Parsed, may_replace: bool) -> Self {
        if may_replace { Self::Current(parsed) } else { Self::Untouchable(parsed) }
    }

    pub fn into_table(self) -> Table {
        let (Self::Current(parsed) | Self::Untouchable(parsed)) = self;
        parsed.table
    }
}

pub(super) fn read(path: &Path, most_mebibytes: usize, notices: &mut Notices) -> Found {
    use io::ErrorKind::{NotADirectory, NotFound};
    match parse(path, most_mebibytes) {
        Ok(parsed) if parsed.is_newer => {
            let advice = "is from a newer version of the game, so changes will not be saved to it";
            notices.add(format!("{} {advice}.", path.display()));
            Found::Untouchable(parsed)
        }
        Ok(parsed) if parsed.dropped.is_empty() => Found::Current(parsed),
        Ok(parsed) => {
            let aside = copy_aside(path);
            let lines: Vec<_> = parsed.dropped.iter().map(|line| format!("line {line}")).collect();
            let (lines, fate) = (lines.join(", "), fate(&aside));
            notices.add(format!("{}: {lines} cannot be read. {fate}", path.display()));
            Found::new(parsed, aside.is_some())
        }
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => {
            Found::Current(Parsed::default())
        }
        // The system failed to read it, and the file itself may well be sound.
        Err(cause) if cause.raw_os_error().is_some() => {
            notices.add(format!("{} cannot be read: {cause}. {}", path.display(), fate(&None)));
            Found::Untouchable(Parsed::default())
        }
        Err(cause) => {
            let aside = keep_aside(path, disk::rename);
            notices.add(format!("{} cannot be read: {cause}. {}", path.display(), fate(&aside)));
            Found::new(Parsed::default(), aside.is_some())
        }
    }
}

/// `None` unless every line is understood. Unlike `read`, it keeps nothing aside.
pub(super) fn read_whole(path: &Path, most_mebibytes: usize) -> Option<Table> {
    let parsed = parse(path, most_mebibytes).ok()?;
    (!parsed.is_newer && parsed.dropped.is_empty()).then_some(parsed.table)
}

pub(super) fn fate(aside: &Option<String>) -> String {
    aside.as_ref().map_or("It is left as it is.".into(), |name| format!("It is kept as {name}."))
}

fn parse(path: &Path, most_mebibytes: usize) -> io::Result<Parsed> {
    let bytes = disk::read_start(path, (most_mebibytes << 20) + 1)?;
    let text = encoding::text(&bytes);
    let flaws = [
        (bytes.len() > most_mebibytes << 20, &*format!("it is over {most_mebibytes} MiB")),
        (text.trim().is_empty(), "it is empty"),
        (text.starts_with('\0'), "it is not a text file"),
    ];
    if let Some((_, cause)) = flaws.into_iter().find(|&(found, _)| found) {
        return Err(io::Error::other(cause));
    }
    let mut parsed = recover(&text).map_err(io::Error::other)?;
    let version = parsed.table.remove("version").map_or(Some(VERSION), |version| {
        version.to_string().trim_matches('"').parse().ok().map(|it: f64| it.ceil() as i64)
    });
    let version = version.ok_or_else(|| io::Error::other("its version is not a number"))?;
    let has_windows_line_ends = encoding::decode(&bytes, &[]).contains("\r\n");
    Ok(Parsed { is_newer: version > VERSION, has_windows_line_ends, ..parsed })
}

fn recover(text: &str) -> Result<Parsed, String> {
    let first_mistake = match text.parse::<Table>() {
        Ok(table) => return Ok(Parsed { table, text: text.to_owned(), ..Parsed::default() }),
        Err(error) => error,
    };
    let (sound, mut dropped) = sound_entries(text);
    let (table, repeats) = DeTable::parse_recoverable(&sound);
    let line_of = |text: &str, error: &toml::de::Error| {
        1 + text
            .bytes()
            .take(error.span().map_or(0, |it| it.start))
            .filter(|&it| it == b'\n')
            .count()
    };
    let repeats: Vec<_> =
        repeats.iter().take(MOST_BAD_LINES + 1).map(|error| line_of(&sound, error)).collect();
    dropped.extend(&repeats);
    dropped.sort_unstable();
    let table = Table::deserialize(table.into_deserializer()).ok();
    let table = table.filter(|table| !table.is_empty() && dropped.len() <= MOST_BAD_LINES);
    let failure = || format!("line {}: {}", line_of(text, &first_mistake), first_mistake.message());
    let table = table.ok_or_else(failure)?;
    let unless_repeated = |(line, number): (&str, usize)| match repeats.contains(&number) {
        true => as_comment(line),
        false => format!("{line}\n"),
    };
    let text = sound.lines().zip(1..).map(unless_repeated).collect();
    Ok(Parsed { table, text, dropped, ..Parsed::default() })
}

fn as_comment(line: &str) -> String {
    format!("# {}\n", line.replace(|it: char| it.is_control() && it != '\t', ""))
}

/// Makes a comment of each entry that is not TOML by itself, and lists their lines. The parser's own
/// recovery would lose all that follows an open bracket or a missing `=`, and reads `typo` as `true`.
fn sound_entries(text: &str) -> (String, Vec<usize>) {
    let (mut sound, mut dropped) = (String::new(), Vec::new());
    let mut lines = text.lines().zip(1..).peekable();
    while let Some((line, number)) = lines.next().filter(|_| dropped.len() <= MOST_BAD_LINES) {
        let (mut entry, code) = (format!("{line}\n"), line.split('#').next().unwrap_or_default());
        let mut is_open = code.contains('=') && code.contains('[') && !code.contains(']');
        let goes_on = |(next, _): &(&str, _)| !next.contains('=') && !next.starts_with('[');
        while let Some((next, _)) = lines.next_if(|next| is_open && goes_on(next)) {
            entry.extend([next, "\n"]);
            is_open = !next.split('#').next().is_some_and(|code| code.contains(']'));
        }
        // A bare value, as in `shake = False`, is read as a string.
        let bare = code.split_once('=').filter(|(_, it)| !it.contains(['"', '\'', '[', '{', '\0']));
        let quoted = bare.map(|(key, value)| {
            let comment = &line[code.trim_end().len()..];
            format!("{key}= {}{comment}\n", Value::from(value.trim()))
        });
        let comments = entry.lines().map(as_comment).collect();
        let read = [entry].into_iter().chain(quoted).find(|it| it.parse::<Table>().is_ok());
        dropped.extend(read.is_none().then_some(number));
        sound += &read.unwrap_or(comments);
    }
    (sound, dropped)
}

/// Copies a file of which a part is about to be dropped. Returns the copy's name.
pub(super) fn copy_aside(path: &Path) -> Option<String> {
    keep_aside(path, |from, to| disk::replace(to, &disk::read_start(from, usize::MAX)?))
}

fn keep_aside(path: &Path, keep: fn(&Path, &Path) -> io::Result<()>) -> Option<String> {
    let numbered = |number| path.with_extension(format!("damaged-{number}.toml"));
    // A file that stays damaged is met at every launch, and one copy of it is enough.
    let contents = |path: &Path| disk::read_start(path, BYTES_COMPARED + 1).ok();
    let own = contents(path).filter(|bytes| bytes.len() <= BYTES_COMPARED);
    let mut copies = (1..).map(numbered).take_while(|copy| disk::size(copy).is_some());
    let same = copies.find(|copy| own.is_some() && contents(copy) == own);
    let aside = same.clone().or_else(|| disk::claim_name(numbered).ok())?;
    if keep(path, &aside).is_err() && same.is_none() {
        // The save is tried again and again, and must not leave an empty file each time.
        let _ = disk::remove(&aside);
        return None;
    }
    Some(aside.file_name()?.display().to_string())
}

pub(super) fn write(path: &Path, contents: &impl Serialize, notices: &mut Notices) -> bool {
    let text = toml::to_string(contents).expect("settings and scores are plain tables");
    notices.save(path, format!("version = {VERSION}\n{text}").as_bytes())
}
