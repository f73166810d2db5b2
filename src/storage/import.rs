//! Taking in a replay from elsewhere.

use std::path::Path;

use super::{DataDir, replay_file};
use crate::platform::disk;

/// Copies a replay into the replays folder, if it is sound and new. It replaces no file. Returns a
/// message for the player.
pub(crate) fn import_replay(folder: &DataDir, name: &Path, bytes: &[u8]) -> String {
    let shown = name.file_name().unwrap_or_default().display();
    if let Err(error) = replay_file::decode(bytes) {
        return format!("{shown} {error}.");
    }
    let is_same = |path: &Path| {
        disk::size(path) == Some(bytes.len() as u64)
            && replay_file::read(path).is_ok_and(|it| it == bytes)
    };
    if folder.replay_files().iter().any(|path| is_same(path)) {
        return format!("{shown} is in Replays already.");
    }
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let copied = disk::claim_name(|number| folder.replay(&stem, number))
        .and_then(|path| disk::replace(&path, bytes).inspect_err(|_| _ = disk::remove(&path)));
    match copied {
        Ok(()) => format!("{shown} has been added to Replays."),
        Err(cause) => format!("{shown} cannot be saved: {cause}."),
    }
}
