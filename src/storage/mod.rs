//! What is kept between launches: settings and scores, in the data folder.

mod bindings;
mod files;
mod scores;
mod settings;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use bevy::prelude::*;

pub(crate) use self::{
    bindings::Control,
    scores::Scores,
    settings::{Quality, Settings},
};

/// The folder that everything is saved in.
#[derive(Resource, Clone)]
pub(crate) struct DataDir(pub PathBuf);

/// What went wrong with the files, for the player to read. Play goes on regardless.
#[derive(Resource, Default)]
pub(crate) struct Notices(pub Vec<String>);

impl Notices {
    fn add(&mut self, notice: String) {
        if !self.0.contains(&notice) {
            warn!("{notice}");
            self.0.push(notice);
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    let (folder, mut notices) = (app.world().resource::<DataDir>().0.clone(), Notices::default());
    app.insert_resource(Settings::load(&folder, &mut notices))
        .insert_resource(Scores::load(&folder, &mut notices))
        .insert_resource(notices)
        .add_systems(Last, save_settings);
}

/// Saves only after a real change, so that a launch never rewrites a hand-edited file.
fn save_settings(
    settings: Res<Settings>,
    folder: Res<DataDir>,
    mut notices: ResMut<Notices>,
    mut saved: Local<Option<Settings>>,
) {
    if settings.is_changed() && saved.replace(settings.clone()).is_some_and(|it| it != *settings) {
        settings.save(&folder.0, &mut notices);
    }
}
