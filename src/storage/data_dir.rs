//! Where files are kept.

use std::path::PathBuf;

use bevy::prelude::*;

/// The folder that everything is saved in.
#[derive(Resource, Clone)]
pub(crate) struct DataDir(pub PathBuf);

impl DataDir {
    pub fn replays(&self) -> PathBuf {
        self.0.join("replays")
    }
}
