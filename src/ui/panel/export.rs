//! Saving a result as CSV or SVG, in the data folder.

use std::{error::Error, path::Path};

use bevy_egui::egui::{self, Ui};
use serde::Serialize;

use crate::{
    disk,
    lab::measure::{self, Chart, Theme},
    ui::theme,
};

#[derive(Default)]
pub(super) struct Export {
    /// Where the last one went, or why it did not.
    outcome: Option<String>,
}

impl Export {
    pub fn buttons(
        &mut self,
        ui: &mut Ui,
        (folder, stem): (&Path, &str),
        rows: &[impl Serialize],
        chart: impl Fn() -> Chart,
    ) {
        for (label, theme) in
            [("CSV", None), ("SVG", Some(Theme::Dark)), ("Light SVG", Some(Theme::Light))]
        {
            if ui.add_enabled(!rows.is_empty(), egui::Button::new(label)).clicked() {
                let saved = match theme {
                    None => save(folder, (stem, "csv"), measure::csv(rows).map_err(Into::into)),
                    Some(theme) => {
                        save(folder, (stem, "svg"), measure::svg(&[chart()], theme).map(Into::into))
                    }
                };
                let failed = |cause| format!("Cannot save in {}: {cause}", folder.display());
                self.outcome = Some(saved.unwrap_or_else(failed));
            }
        }
    }

    pub fn report(&self, ui: &mut Ui) {
        if let Some(outcome) = &self.outcome {
            ui.label(theme::note(outcome));
        }
    }
}

/// Writes a new file, and never replaces an earlier export.
fn save(
    folder: &Path,
    (stem, extension): (&str, &str),
    bytes: Result<Vec<u8>, Box<dyn Error>>,
) -> Result<String, Box<dyn Error>> {
    let bytes = bytes?;
    let path = disk::claim_name(|number| folder.join(format!("{stem}-{number}.{extension}")))?;
    disk::replace(&path, &bytes)?;
    Ok(format!("Saved {}", path.display()))
}
