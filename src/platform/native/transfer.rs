//! Uploads and downloads. A desktop's files are in reach already, so it has none.

use std::{io, path::Path};

use super::disk;

/// Asks for a replay, which `take_upload` gives later.
pub(crate) fn ask_for_upload() {}

/// The name and the first bytes of the next file that was uploaded.
pub(crate) fn take_upload(_most: usize) -> Option<(String, Vec<u8>)> {
    None
}

/// Makes a file for the user to take away, and says where it is. It replaces no earlier one.
pub(crate) fn export(
    folder: &Path,
    stem: &str,
    extension: &str,
    bytes: &[u8],
) -> io::Result<String> {
    let path = disk::claim_name(|number| folder.join(format!("{stem}-{number}.{extension}")))?;
    disk::replace(&path, bytes)?;
    Ok(format!("Saved {}", path.display()))
}
