//! From a file to a [`Pattern`]: the stages in order.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use super::{
    compile::compile,
    error::PatternError,
    limits::MAX_FILE_BYTES,
    program::Pattern,
    read::{Source, Tree, decode},
};

impl Pattern {
    /// Reads and compiles a file.
    pub(crate) fn load(path: &Path) -> Result<Self, PatternError> {
        let name = path.display().to_string();
        let bytes = read_bounded(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => file_error(&name, "no such file"),
            _ => file_error(&name, &format!("cannot be read: {error}")),
        })?;
        Self::from_bytes(&name, &bytes)
    }

    /// Compiles a file's contents. `name` is what errors call the file.
    pub(crate) fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, PatternError> {
        if bytes.len() > MAX_FILE_BYTES {
            let cause = format!("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
            return Err(file_error(name, &cause));
        }
        let text = decode(bytes);
        if text.trim().is_empty() {
            return Err(file_error(name, "the file is empty"));
        }
        let mut source = Source::new(name, &text);
        let tree = Tree::parse(&mut source)?;
        let (program, places) = compile(&tree, &mut source)?;
        Ok(Self { name: name.into(), program, places, warnings: source.into_warnings() })
    }
}

/// Reads at most one byte over the limit, which is enough to tell that a file is too large.
fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    // Checked before opening, because opening a pipe can block for ever.
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(io::Error::other("it is a folder, not a pattern file"));
    }
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn file_error(name: &str, cause: &str) -> PatternError {
    PatternError { file: name.into(), place: None, cause: cause.to_owned() }
}
