//! What is kept between launches: settings, scores, history and replays, in the data folder.

mod archive;
mod bindings;
mod data_dir;
mod history;
mod import;
mod input_names;
mod notices;
pub(crate) mod replay_file;
mod replay_list;
mod scores;
mod settings;
#[cfg(test)]
mod tests;
mod toml_file;
mod unfinished;

use bevy::prelude::*;

pub(crate) use self::{
    archive::{RecordTo, close_run, resume_saving, save_replay},
    bindings::Control,
    data_dir::DataDir,
    history::History,
    import::import_replay,
    notices::Notices,
    replay_list::{Listing, ReplayList, local_time},
    scores::Scores,
    settings::{Quality, Settings},
    unfinished::{Unfinished, UnfinishedRuns},
};

pub(crate) fn plugin(app: &mut App) {
    let (folder, mut notices) = (app.world().resource::<DataDir>().clone(), Notices::default());
    let mut scores = Scores::load(&folder.0, &mut notices);
    app.insert_resource(Settings::load(&folder.0, &mut notices))
        .insert_resource(UnfinishedRuns::find(&folder, &mut scores, &mut notices))
        .insert_resource(History::load(&folder.0, &mut notices))
        .insert_resource(scores)
        .insert_resource(notices)
        .init_resource::<ReplayList>()
        .add_plugins(archive::plugin)
        .add_systems(Last, (save_settings, history::record, replay_list::collect));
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
