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
mod unsaved;

use bevy::{prelude::*, time::common_conditions::on_real_timer};

use self::archive::{Archive, RETRY_PERIOD};
#[cfg(test)]
pub(crate) use self::settings::Amount;
pub(crate) use self::{
    archive::{
        Claim, RecordTo, claim_run, close_run, discard_run, read_records, resume_saving,
        save_progress, save_replay,
    },
    bindings::{Bindings, Control},
    data_dir::DataDir,
    history::History,
    import::import_replay,
    notices::Notices,
    replay_list::{Deletion, Listing, ReplayList, local_time},
    scores::{HighScore, Scores},
    settings::{Quality, Settings},
    unfinished::UnfinishedRuns,
};

/// The settings as they were when they were last read or saved.
#[derive(Resource)]
struct SavedSettings(Settings);

pub(crate) fn plugin(app: &mut App) {
    let mut notices = Notices::default();
    let settings = Settings::load(&app.world().resource::<DataDir>().0, &mut notices);
    let is_time_to_save =
        on_real_timer(RETRY_PERIOD).or(resource_changed::<Settings>).or(on_event::<AppExit>);
    app.insert_resource(SavedSettings(settings.clone()))
        .insert_resource(settings)
        .insert_resource(notices)
        .init_resource::<ReplayList>()
        .add_plugins(archive::plugin)
        .add_systems(Last, (save_settings.run_if(is_time_to_save), withdraw_warning).chain())
        .add_systems(Last, replay_list::collect);
}

/// Saves only after a real change, so that a launch never rewrites a hand-edited file.
fn save_settings(
    settings: Res<Settings>,
    folder: Res<DataDir>,
    mut notices: ResMut<Notices>,
    mut saved: ResMut<SavedSettings>,
) {
    if saved.0 != *settings && settings.save(&saved.0, &folder.0, &mut notices) {
        saved.0.clone_from(&settings);
    }
}

fn withdraw_warning(
    archive: Res<Archive>,
    settings: Res<Settings>,
    saved: Res<SavedSettings>,
    mut notices: ResMut<Notices>,
) {
    if archive.is_all_saved() && saved.0 == *settings {
        notices.all_is_saved();
    }
}
