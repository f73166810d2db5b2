//! Where stages and patterns come from: the binary, with a folder laid over it if one is given.

use std::{borrow::Cow, collections::BTreeMap, path::Path};

use include_dir::{Dir, include_dir};
use walkdir::{DirEntry, WalkDir};

use super::ContentError;
use crate::{pattern::Bulletml, platform::disk};

static STAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/stages");
static ARENAS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/arenas");
static PATTERNS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/patterns");

/// The limit on the size of all the files together.
pub(crate) const MAX_CONTENT_BYTES: usize = 16 << 20;

/// Contents by path under `assets/`, such as `stages/1-l1.ron`.
pub(crate) type Files = BTreeMap<String, Cow<'static, [u8]>>;

pub(crate) fn embedded_files() -> Files {
    let mut files = Files::new();
    let mut waiting = vec![("stages", &STAGES), ("arenas", &ARENAS), ("patterns", &PATTERNS)];
    while let Some((root, folder)) = waiting.pop() {
        waiting.extend(folder.dirs().map(|inner| (root, inner)));
        for file in folder.files() {
            files.insert(format!("{root}/{}", file.path().display()), file.contents().into());
        }
    }
    files
}

pub(super) fn is_stage(path: &str) -> bool {
    path.starts_with("stages/") && path.to_ascii_lowercase().ends_with(".ron")
}

pub(super) fn is_arena(path: &str) -> bool {
    path.starts_with("arenas/") && path.to_ascii_lowercase().ends_with(".ron")
}

fn is_pattern(path: &str) -> bool {
    path.starts_with("patterns/") && path.to_ascii_lowercase().ends_with(".xml")
}

/// Whether a path looks like a slip, such as Notepad's `stages/mine.ron.txt`, or `stages/mine.xml`.
fn seems_misnamed(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    [".ron", ".xml"].iter().any(|kind| path.trim_end_matches(".txt").ends_with(kind))
}

/// The embedded files, each replaced by the one of the same path under `folder`, and the new ones.
/// Also returns the paths of files that were skipped, but were probably meant to be read.
pub(super) fn overlaid_files(folder: &Path) -> Result<(Files, Vec<String>), ContentError> {
    let mistake = |path: &Path, cause: &dyn ToString| ContentError::Unreadable {
        path: path.to_owned(),
        cause: cause.to_string(),
    };
    let roots = ["stages", "arenas", "patterns"].map(|root| folder.join(root));
    // The music is no part of a run, and `audio` reads it.
    if !roots.iter().any(|root| root.is_dir()) && !folder.join("music").is_dir() {
        let cause = if folder.is_dir() {
            "it has no stages or patterns folder, and no music or arenas folder"
        } else {
            "no such folder"
        };
        return Err(mistake(folder, &cause));
    }
    // Editors and archivers leave hidden files beside the real ones.
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
    let shown = |entry: &DirEntry| !is_hidden(entry.path());
    let walk = |root: &Path| WalkDir::new(root).follow_links(true).into_iter().filter_entry(shown);

    let (mut files, mut misnamed) = (embedded_files(), Vec::new());
    let mut total: usize = files.values().map(|bytes| bytes.len()).sum();
    for entry in roots.iter().filter(|root| root.is_dir()).flat_map(|root| walk(root)) {
        let path = match entry {
            Err(broken_link) if broken_link.path().is_some_and(is_hidden) => continue,
            entry => entry.map_err(|cause| mistake(folder, &cause))?.into_path(),
        };
        let parts = path.iter().skip(folder.iter().count()).map(|part| part.to_string_lossy());
        let name = parts.collect::<Vec<_>>().join("/");
        if is_stage(&name) || is_arena(&name) || is_pattern(&name) {
            let bytes = disk::read_start(&path, Bulletml::MAX_FILE_BYTES + 1)
                .map_err(|it| mistake(&path, &it))?;
            total += bytes.len();
            if total > MAX_CONTENT_BYTES {
                return Err(mistake(folder, &"its files are over the limit of 16 MiB in all"));
            }
            files.insert(name, bytes.into());
        } else if seems_misnamed(&name) {
            misnamed.push(name);
        }
    }
    Ok((files, misnamed))
}
