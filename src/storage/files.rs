//! Reading and replacing the TOML files, so that nothing in them is ever lost.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::Notices;

const VERSION: i64 = 1;
const MOST_BYTES: u64 = 1 << 20;

/// The file's table, less its `version`. A missing or unusable file gives an empty one.
pub(super) fn read(path: &Path, notices: &mut Notices) -> toml::Table {
    match parse(path) {
        Ok(mut table) => {
            table.remove("version");
            table
        }
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            toml::Table::new()
        }
        Err(cause) => {
            let kept = match keep_aside(path, |from, to| fs::rename(from, to)) {
                Some(aside) => format!("It is kept as {}", aside.display()),
                None => "It is left as it is".to_owned(),
            };
            notices.add(format!("{} cannot be read: {cause}. {kept}.", path.display()));
            toml::Table::new()
        }
    }
}

fn parse(path: &Path) -> io::Result<toml::Table> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(io::Error::other("it is over 1 MiB"));
    }
    // This follows a byte order mark, so UTF-16 reads too.
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    text.parse().map_err(|error: toml::de::Error| {
        let line = 1 + text[..error.span().map_or(0, |span| span.start)].matches('\n').count();
        io::Error::other(format!("line {line}: {}", error.message()))
    })
}

/// Moves or copies the file to a name that is not yet taken.
pub(super) fn keep_aside(path: &Path, keep: fn(&Path, &Path) -> io::Result<()>) -> Option<PathBuf> {
    let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.toml")));
    names.find(|name| !name.exists()).filter(|aside| keep(path, aside).is_ok())
}

/// Replaces the file in one step, unless a newer version of the game wrote it.
pub(super) fn write(path: &Path, contents: &impl Serialize, notices: &mut Notices) {
    let replace = || -> io::Result<()> {
        let version = parse(path).ok().and_then(|table| table.get("version")?.as_integer());
        if version.is_some_and(|version| version > VERSION) {
            return Err(io::Error::other("a newer version of the game wrote it"));
        }
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let text = toml::to_string(contents).map_err(io::Error::other)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder).map_err(|error| error.kind())?;
        write!(draft.as_file_mut(), "version = {VERSION}\n{text}")?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    if let Err(cause) = replace() {
        notices.add(format!("{} was not saved: {cause}.", path.display()));
    }
}
