//! Warns of letters in a user's stages that the font does not have.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::epaint::{AlphaFromCoverage, Fonts};

use super::theme;
use crate::{game::Content, storage::Notices};

const MOST_NAMED: usize = 12;

pub(super) fn plugin(app: &mut App) {
    let warn = |content: Res<Content>, mut notices: ResMut<Notices>| {
        missing_letters(&content).into_iter().for_each(|warning| notices.add(warning));
    };
    app.add_systems(Update, warn.run_if(resource_changed::<Content>));
}

/// A warning for each stage that has any. They are given by number, because they cannot be shown.
pub(crate) fn missing_letters(content: &Content) -> Vec<String> {
    let mut fonts = None;
    let mut warnings = Vec::new();
    for stage in &content.stages {
        let letters = stage.texts().flat_map(|text| text.chars()).filter(|it| !it.is_ascii());
        let lacking = letters.filter(|&letter| {
            let load = || Fonts::new(1.0, 2048, AlphaFromCoverage::default(), theme::fonts());
            !fonts.get_or_insert_with(load).has_glyph(&theme::regular(14.0), letter)
        });
        let lacking: BTreeSet<char> = lacking.take(1_000).collect();
        let named: Vec<_> =
            lacking.iter().take(MOST_NAMED).map(|&it| format!("U+{:04X}", it as u32)).collect();
        if !named.is_empty() {
            let more = if lacking.len() > MOST_NAMED { " and more" } else { "" };
            warnings.push(format!(
                "{}: the font lacks {}{more}, which will show as boxes",
                stage.file,
                named.join(", ")
            ));
        }
    }
    warnings
}
