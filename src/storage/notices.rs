//! What went wrong with the files, for the player to read. Play goes on regardless.

use std::{collections::VecDeque, io, path::Path};

use bevy::prelude::*;

use crate::platform::disk;

/// A notice has been read once it has been shown for this long, and a little more for each letter.
const READING_SECONDS: f32 = 3.0;
const READING_SECONDS_PER_LETTER: f32 = 0.05;
const ALL_IS_SAVED: &str = "Saving works again, and nothing was lost.";

pub(crate) struct Notice {
    pub text: String,
    /// Whether the notice is shown even during play.
    pub is_urgent: bool,
    pub seconds_shown: f32,
}

impl Notice {
    pub fn has_been_read(&self) -> bool {
        self.seconds_shown > READING_SECONDS + READING_SECONDS_PER_LETTER * self.text.len() as f32
    }
}

#[derive(Resource, Default)]
pub(crate) struct Notices {
    /// Every notice that has been given, oldest first.
    pub all: Vec<String>,
    /// The notices that have not been dismissed. They are shown one at a time, from the front.
    pub waiting: VecDeque<Notice>,
    /// The warning that saves are failing, for as long as they are.
    save_failure: Option<String>,
    is_draft: bool,
}

impl Notices {
    /// Collects notices on another thread, without logging them. Pass it to `absorb` afterwards.
    pub(super) fn draft() -> Self {
        Self { is_draft: true, ..default() }
    }

    pub(super) fn absorb(&mut self, draft: Self) {
        draft.save_failure.into_iter().for_each(|warning| self.warn_of_failure(warning));
        draft.all.into_iter().for_each(|text| self.add(text));
    }

    /// Queues a notice, unless it has been given before. It also goes to standard error.
    pub fn add(&mut self, text: String) {
        if !self.all.contains(&text) {
            if !self.is_draft {
                warn!("{text}");
            }
            self.all.push(text.clone());
            self.waiting.push_back(Notice { text, is_urgent: false, seconds_shown: 0.0 });
        }
    }

    /// Answers something that the player has just asked for. It is shown at once, every time.
    pub fn answer(&mut self, text: String) {
        self.put_first(text, false);
    }

    /// Reports a problem with the run under way, even during play. It also goes to standard error.
    pub fn interrupt(&mut self, text: String) {
        warn!("{text}");
        self.put_first(text, true);
    }

    fn put_first(&mut self, text: String, is_urgent: bool) {
        self.waiting.retain(|it| it.text != text && (it.is_urgent || !it.has_been_read()));
        if !self.all.contains(&text) {
            self.all.push(text.clone());
        }
        self.waiting.push_front(Notice { text, is_urgent, seconds_shown: 0.0 });
    }

    /// Dismisses the notices that begin with `start`, once they have stopped being true.
    pub(super) fn withdraw(&mut self, start: &str) {
        self.waiting.retain(|it| !it.text.starts_with(start));
    }

    /// Saves a file of the data folder.
    pub(super) fn save(&mut self, path: &Path, bytes: &[u8]) -> bool {
        let saved = disk::create_folder_for(path).and_then(|()| disk::replace(path, bytes));
        saved.inspect_err(|cause| self.cannot_save(path, cause)).is_ok()
    }

    /// However many saves fail, there is one warning.
    pub(super) fn cannot_save(&mut self, path: &Path, cause: &io::Error) {
        self.warn_of_failure(format!(
            "{} cannot be saved: {cause}. Play goes on, and all will be saved once that is put right.",
            path.display()
        ));
    }

    fn warn_of_failure(&mut self, warning: String) {
        if self.save_failure.is_none() {
            self.save_failure = Some(warning.clone());
            if !self.is_draft {
                self.withdraw(ALL_IS_SAVED);
                self.all.retain(|it| it != ALL_IS_SAVED);
                self.add(warning);
            }
        }
    }

    /// Takes back the warning that saves are failing, if there is one.
    pub(super) fn all_is_saved(&mut self) {
        if let Some(warning) = self.save_failure.take() {
            self.withdraw(&warning);
            self.all.retain(|it| *it != warning);
            self.add(ALL_IS_SAVED.to_owned());
        }
    }
}
