//! From a file to a [`Pattern`]: decoding, parsing and then compiling.

use super::{
    compile::compile,
    error::PatternError,
    limits::MAX_FILE_BYTES,
    program::Pattern,
    read::{Source, Tree, decode},
};

impl Pattern {
    /// Reads and compiles a file.
    #[cfg(feature = "game")]
    pub(crate) fn load(path: &std::path::Path) -> Result<Self, PatternError> {
        let name = path.display().to_string();
        let bytes = crate::platform::disk::read_start(path, MAX_FILE_BYTES + 1).map_err(
            |error| match error.kind() {
                std::io::ErrorKind::NotFound => file_error(&name, "no such file"),
                _ => file_error(&name, &format!("cannot be read: {error}")),
            },
        )?;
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

fn file_error(name: &str, cause: &str) -> PatternError {
    PatternError { file: name.into(), place: None, cause: cause.to_owned() }
}
