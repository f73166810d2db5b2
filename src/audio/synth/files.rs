//! Where music comes from: the binary, with a user's folder laid over it.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};
use walkdir::WalkDir;

use super::text::{Error, Source};
use super::track::Track;
use crate::{encoding, platform::disk};

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/music");

pub(super) const INSTRUMENTS: &str = "instruments.sounds";
pub(super) const EFFECTS: &str = "effects.sounds";
const MOST_BYTES: usize = 64 << 10;

/// The music files in use: the embedded ones, and any of the user's that replace them.
#[derive(Default, PartialEq)]
pub(crate) struct MusicFiles {
    /// The path and text of each of the user's files, by its name in lower case.
    own: BTreeMap<String, (PathBuf, String)>,
    /// A warning for each file in the folder that is not played.
    pub(crate) ignored: Vec<String>,
}

impl MusicFiles {
    /// Reads the `music` folder under `assets`, if there is one.
    pub(crate) fn overlaid(assets: &Path) -> Result<Self, Error> {
        let (folder, mut files) = (assets.join("music"), Self::default());
        let entries = WalkDir::new(&folder).min_depth(1).max_depth(1).sort_by_file_name();
        for entry in entries.into_iter().filter(|_| folder.is_dir()) {
            let entry = entry.map_err(|cause| Error::of_file(&folder, cause))?;
            let (name, path) =
                (entry.file_name().to_string_lossy().to_lowercase(), entry.into_path());
            if [INSTRUMENTS, EFFECTS].contains(&&*name) || Track::of_file(&name).is_some() {
                let text = read(&path)?;
                files.own.insert(name, (path, text));
            } else if !name.starts_with('.') {
                files.ignored.push(format!(
                    "{}: it is not played; music is text, in title.song, ending.song, midboss.song, \
                     stage-N.song, boss-N.song, {INSTRUMENTS} or {EFFECTS}",
                    path.display()
                ));
            }
        }
        Ok(files)
    }

    pub(crate) fn is_custom(&self) -> bool {
        !self.own.is_empty()
    }

    /// An embedded song can fail only because of the user's instruments, so this names their file.
    pub(super) fn blame(&self, song: &str, error: Error) -> Error {
        match self.own.get(INSTRUMENTS).filter(|_| !self.own.contains_key(song)) {
            Some((path, _)) => {
                Error::of_file(path, format!("it does not suit the built-in {error}"))
            }
            None => error,
        }
    }

    pub(super) fn names(&self) -> BTreeSet<&str> {
        let embedded = EMBEDDED.files().filter_map(|file| file.path().to_str());
        embedded.chain(self.own.keys().map(String::as_str)).collect()
    }

    /// `name` must be among the `names`.
    pub(super) fn source(&self, name: &str) -> Source<'_> {
        if let Some((file, text)) = self.own.get(name) {
            return Source { file, text };
        }
        let file = EMBEDDED.get_file(name).expect("it is among the names");
        Source { file: file.path(), text: file.contents_utf8().expect("the tests read it") }
    }
}

fn read(path: &Path) -> Result<String, Error> {
    let bytes = disk::read_start(path, MOST_BYTES + 1).map_err(|it| Error::of_file(path, it))?;
    if bytes.len() > MOST_BYTES {
        return Err(Error::of_file(path, "the file is over the limit of 64 KiB"));
    }
    let text = encoding::text(&bytes);
    match text {
        _ if text.trim().is_empty() => Err(Error::of_file(path, "the file is empty")),
        _ if text.contains('\0') => Err(Error::of_file(path, "it is not a text file")),
        _ => Ok(text),
    }
}
