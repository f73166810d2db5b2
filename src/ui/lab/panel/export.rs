//! Saving a result as a file.

use std::{error::Error, path::Path};

use bevy_egui::egui::{self, Ui};
use serde::Serialize;

use crate::{
    lab::measure::{self, Chart, Theme},
    platform::transfer,
    ui::theme,
};

#[derive(Default)]
pub(crate) struct Export {
    /// Where the last export was saved, or why it failed.
    outcome: Option<String>,
}

impl Export {
    pub fn buttons(
        &mut self,
        ui: &mut Ui,
        folder: &Path,
        stem: &str,
        rows: &[impl Serialize],
        chart: impl Fn() -> Chart,
    ) {
        for (label, theme) in
            [("CSV", None), ("SVG", Some(Theme::Dark)), ("Light SVG", Some(Theme::Light))]
        {
            if ui.add_enabled(!rows.is_empty(), egui::Button::new(label)).clicked() {
                let (extension, bytes) = match theme {
                    None => ("csv", measure::csv(rows).map_err(Into::into)),
                    Some(theme) => ("svg", measure::svg(&[chart()], theme).map(Into::into)),
                };
                self.save(folder, stem, extension, bytes);
            }
        }
    }

    pub fn save(
        &mut self,
        folder: &Path,
        stem: &str,
        extension: &str,
        bytes: Result<Vec<u8>, Box<dyn Error>>,
    ) {
        let saved = bytes.and_then(|it| Ok(transfer::export(folder, stem, extension, &it)?));
        let failed = |cause| format!("Cannot save in {}: {cause}", folder.display());
        self.outcome = Some(saved.unwrap_or_else(failed));
    }

    pub fn report(&self, ui: &mut Ui) {
        if let Some(outcome) = &self.outcome {
            ui.label(theme::note(outcome));
        }
    }
}
