//! Where files are kept.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::platform::disk;

/// The folder that everything is saved in.
#[derive(Resource, Clone)]
pub(crate) struct DataDir(pub PathBuf);

impl DataDir {
    pub fn replays(&self) -> PathBuf {
        self.0.join("replays")
    }

    pub(super) fn replay_files(&self) -> Vec<PathBuf> {
        let is_replay =
            |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("replay"));
        disk::list(&self.replays()).filter(is_replay).collect()
    }

    /// The path for the `number`th replay of one name, counting from 1.
    pub(super) fn replay(&self, stem: &str, number: u32) -> PathBuf {
        self.replays().join(match number {
            1 => format!("{stem}.replay"),
            _ => format!("{stem}-{number}.replay"),
        })
    }
}
