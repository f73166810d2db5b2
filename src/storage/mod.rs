//! What is kept between launches: settings, scores and replays, in the data folder.

mod archive;
mod bindings;
mod data_dir;
mod notices;
pub(crate) mod replay_file;
mod replay_list;
mod scores;
mod settings;
#[cfg(test)]
mod tests;
mod toml_file;

use bevy::prelude::*;

pub(crate) use self::{
    archive::{RecordTo, close_run, save_paused_run},
    bindings::Control,
    data_dir::DataDir,
    notices::Notices,
    replay_list::{ReplayList, local_time},
    scores::Scores,
    settings::{Quality, Settings},
};

pub(crate) fn plugin(app: &mut App) {
    let (folder, mut notices) = (app.world().resource::<DataDir>().0.clone(), Notices::default());
    app.insert_resource(Settings::load(&folder, &mut notices))
        .insert_resource(Scores::load(&folder, &mut notices))
        .insert_resource(notices)
        .init_resource::<ReplayList>()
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
