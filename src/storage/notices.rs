//! What went wrong with the files, for the player to read. Play goes on regardless.

use std::{io, path::Path};

use bevy::prelude::*;

use crate::platform::disk;

#[derive(Resource, Default)]
pub(crate) struct Notices {
    /// Oldest first.
    pub all: Vec<String>,
    /// How many of them the player has put away.
    pub dismissed: usize,
    /// How many of them came up to the last one that is shown even during play.
    pub urgent: usize,
    warned_of_folder: bool,
}

impl Notices {
    pub fn add(&mut self, notice: String) {
        if !self.all.contains(&notice) {
            warn!("{notice}");
            self.all.push(notice);
        }
    }

    /// For something that the player has just asked for, and so must be told of every time.
    pub fn answer(&mut self, notice: String) {
        if !self.all[self.dismissed..].contains(&notice) {
            self.all.push(notice);
        }
    }

    /// For something that makes the run under way wrong. It also goes to standard error.
    pub fn interrupt(&mut self, notice: String) {
        warn!("{notice}");
        self.answer(notice);
        self.urgent = self.all.len();
    }

    /// Saves a file of the data folder.
    pub(super) fn save(&mut self, path: &Path, bytes: &[u8]) -> bool {
        let saved = disk::create_folder_for(path).and_then(|()| disk::replace(path, bytes));
        saved.inspect_err(|cause| self.cannot_save(path, cause)).is_ok()
    }

    /// However many saves fail, there is one warning.
    pub(super) fn cannot_save(&mut self, path: &Path, cause: &io::Error) {
        if !std::mem::replace(&mut self.warned_of_folder, true) {
            self.add(format!(
                "{} cannot be saved: {cause}. Play goes on, but nothing new will be kept until \
                 that is put right.",
                path.display()
            ));
        }
    }
}
