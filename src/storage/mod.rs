//! What is kept between launches: settings, scores and replays, in the data folder.

mod archive;
mod bindings;
mod mend;
mod notices;
pub(crate) mod replay_file;
mod scores;
mod settings;
mod shelf;
#[cfg(test)]
mod tests;
mod toml_file;

use std::path::PathBuf;

use bevy::prelude::*;

pub(crate) use self::{
    archive::{RecordTo, close_run},
    bindings::Control,
    notices::Notices,
    scores::Scores,
    settings::{Quality, Settings},
    shelf::{Shelf, local_time},
};

/// The folder that everything is saved in.
#[derive(Resource, Clone)]
pub(crate) struct DataDir(pub PathBuf);

impl DataDir {
    pub fn replays(&self) -> PathBuf {
        self.0.join("replays")
    }
}

pub(crate) fn plugin(app: &mut App) {
    let (folder, mut notices) = (app.world().resource::<DataDir>().0.clone(), Notices::default());
    app.insert_resource(Settings::load(&folder, &mut notices))
        .insert_resource(Scores::load(&folder, &mut notices))
        .insert_resource(notices)
        .init_resource::<Shelf>()
        .add_plugins(archive::plugin)
        .add_systems(Last, save_settings);
}

/// Saves only after a real change, so that a launch never rewrites a hand-edited file.
fn save_settings(
    settings: Res<Settings>,
    folder: Res<DataDir>,
    mut notices: ResMut<Notices>,
    mut saved: Local<Option<Settings>>,
) {
    let saved = saved.get_or_insert_with(|| settings.clone());
    if settings.is_changed() && *saved != *settings && settings.save(saved, &folder.0, &mut notices)
    {
        saved.clone_from(&settings);
    }
}
