//! Replays that come and go as files: dropped on the window, uploaded or downloaded.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{page::Page, state::Menu};
use crate::{
    platform::transfer,
    storage::{DataDir, Notices, ReplayList, import_replay, replay_file},
};

/// The path and the bytes of each file that was dropped or uploaded.
type Arrivals = Vec<(PathBuf, Result<Vec<u8>, String>)>;

pub(super) fn collect(mut drops: EventReader<FileDragAndDrop>) -> Arrivals {
    let dropped = drops.read().filter_map(|event| match event {
        FileDragAndDrop::DroppedFile { path_buf, .. } => {
            Some((path_buf.clone(), replay_file::read(path_buf)))
        }
        _ => None,
    });
    let uploaded = std::iter::from_fn(|| transfer::take_upload(replay_file::BYTES_TO_READ));
    dropped.chain(uploaded.map(|(name, bytes)| (name.into(), Ok(bytes)))).collect()
}

pub(super) fn import(In(arrivals): In<Arrivals>, world: &mut World) {
    for (name, bytes) in arrivals {
        let said = bytes.map(|bytes| import_replay(world.resource(), &name, &bytes));
        world.resource_mut::<Notices>().answer(said.unwrap_or_else(|error| error));
        // Pages opened from the list refer to a replay by its index, which is about to change.
        let pages = &mut world.resource_mut::<Menu>().pages;
        if let Some(list) = pages.iter().position(|open| open.page == Page::Replays) {
            pages.truncate(list + 1);
            ReplayList::refresh(world, None);
        }
    }
}

pub(super) fn download(world: &mut World, index: usize) {
    let Some(listing) = world.resource::<ReplayList>().all.get(index) else { return };
    let stem = listing.path.file_stem().unwrap_or_default().to_string_lossy();
    let said = replay_file::read(&listing.path).and_then(|bytes| {
        let folder = &world.resource::<DataDir>().0;
        transfer::export(folder, &stem, "replay", &bytes).map_err(|cause| cause.to_string())
    });
    world.resource_mut::<Notices>().answer(said.unwrap_or_else(|error| error));
}
