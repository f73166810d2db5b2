//! Warns of what cannot be shown of a user's files: letters that the font lacks, and long names.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::epaint::{AlphaFromCoverage, Fonts};

use crate::{game::Content, storage::Notices, ui::theme};

const MOST_NAMED: usize = 12;
/// About as many letters as fit beside the field, in the boss's bar, and in a stage's banner.
const STAGE_NAME_LETTERS: usize = 22;
const NAME_LETTERS: usize = 30;
const MOTTO_LETTERS: usize = 300;

pub(super) fn plugin(app: &mut App) {
    let warn = |content: Res<Content>, mut notices: ResMut<Notices>| {
        text_warnings(&content).into_iter().for_each(|warning| notices.add(warning));
    };
    app.add_systems(Update, warn.run_if(resource_changed::<Content>));
}

pub(crate) fn text_warnings(content: &Content) -> Vec<String> {
    let stages = content.stages.iter().flat_map(|stage| {
        let bosses = stage.addressed_fights().map(|(at, it)| (format!("{at}/name"), &it.name));
        let attacks = stage.addressed_attacks().map(|(at, it)| (at + "/name", &it.name));
        long_texts(content, &stage.file, [&stage.name, &stage.motto], bosses.chain(attacks))
    });
    let arenas = content
        .arenas
        .iter()
        .flat_map(|it| long_texts(content, &it.file, [&it.name, &it.motto], []));
    stages.chain(arenas).chain(missing_letters(content)).collect()
}

/// `names` are those of the file's bosses and attacks, each with its address.
fn long_texts<'a>(
    content: &Content,
    file: &str,
    [name, motto]: [&'a String; 2],
    names: impl IntoIterator<Item = (String, &'a String)>,
) -> Vec<String> {
    let own = [("name", name, STAGE_NAME_LETTERS), ("motto", motto, MOTTO_LETTERS)];
    let own = own.map(|(at, text, most)| (at.to_owned(), text, most));
    let names = names.into_iter().map(|(at, name)| (at, name, NAME_LETTERS));
    let long = own.into_iter().chain(names).filter(|(_, text, most)| text.chars().count() > *most);
    let warning = |(at, _, most): (String, _, _)| {
        format!(
            "{}: a text of over {most} letters may be cut short here",
            content.locate(file, &at)
        )
    };
    long.take(MOST_NAMED).map(warning).collect()
}

/// A warning for each file with letters that the font lacks, which it names by code point.
fn missing_letters(content: &Content) -> Vec<String> {
    let mut fonts = None;
    let mut warnings = Vec::new();
    let stages = content.stages.iter().map(|it| (&it.file, Vec::from_iter(it.texts())));
    let arenas = content.arenas.iter().map(|it| (&it.file, vec![&it.name, &it.motto]));
    for (file, texts) in stages.chain(arenas) {
        let letters = texts.into_iter().flat_map(|text| text.chars()).filter(|it| !it.is_ascii());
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
                "{file}: the font lacks {}{more}, which will show as boxes",
                named.join(", ")
            ));
        }
    }
    warnings
}

#[test]
fn the_built_in_texts_can_all_be_shown() {
    assert_eq!(text_warnings(&Content::default()), [""; 0]);
}
