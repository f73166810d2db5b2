//! Skips a frame when the window has no image to draw on.
//!
//! A hidden window can time out, and waking from sleep can lose the window's surface. Bevy's
//! `prepare_windows` panics on both, and cannot be taken out of the schedule. So it is called from
//! here first, where its panic is caught, and Bevy's own call then finds no surfaces to work on.

use std::panic::{self, AssertUnwindSafe};

use bevy::{
    ecs::system::RunSystemOnce,
    prelude::*,
    render::{
        Render, RenderApp, RenderSet,
        view::{WindowSurfaces, create_surfaces, prepare_view_attachments, prepare_windows},
    },
};
use wgpu::SurfaceError;

/// A surface that has been lost in this many frames running will not come back.
const MOST_LOSSES: u32 = 60;

/// Holds the surfaces while Bevy's own call of `prepare_windows` runs.
#[derive(Resource, Default)]
struct SetAside {
    surfaces: WindowSurfaces,
    losses: u32,
}

pub(super) fn plugin(app: &mut App) {
    let acquire = |world: &mut World| acquire(world, |it| _ = it.run_system_once(prepare_windows));
    let systems = (
        acquire.after(create_surfaces).before(prepare_windows),
        put_back.after(prepare_windows).before(prepare_view_attachments),
    );
    app.sub_app_mut(RenderApp)
        .init_resource::<SetAside>()
        .add_systems(Render, systems.in_set(RenderSet::ManageViews));
}

/// The error behind a panic's message, if the game can go on after it.
pub(super) fn passing_error(message: &str) -> Option<SurfaceError> {
    let cause =
        message.strip_prefix("Couldn't get swap chain texture, operation unrecoverable: ")?;
    [SurfaceError::Timeout, SurfaceError::Lost].into_iter().find(|it| it.to_string() == cause)
}

fn acquire(world: &mut World, prepare_windows: impl FnOnce(&mut World)) {
    let error =
        panic::catch_unwind(AssertUnwindSafe(|| prepare_windows(world))).err().map(|panic| {
            let error = panic.downcast_ref::<String>().and_then(|message| passing_error(message));
            error.unwrap_or_else(|| panic::resume_unwind(panic))
        });
    let surfaces = std::mem::take(&mut *world.resource_mut::<WindowSurfaces>());
    let mut aside = world.resource_mut::<SetAside>();
    if error == Some(SurfaceError::Lost) {
        // The surface is dropped here, so the next frame makes a new one.
        aside.losses += 1;
        assert!(aside.losses < MOST_LOSSES, "the window's surface is lost as soon as it is made");
    } else {
        *aside = SetAside { surfaces, losses: 0 };
    }
}

fn put_back(mut aside: ResMut<SetAside>, mut surfaces: ResMut<WindowSurfaces>) {
    *surfaces = std::mem::take(&mut aside.surfaces);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of these frames pass, when Bevy meets each one's error with its panic.
    fn frames_survived(errors: impl IntoIterator<Item = SurfaceError>) -> usize {
        let mut world = World::new();
        world.init_resource::<WindowSurfaces>();
        world.init_resource::<SetAside>();
        let survives = |error: &SurfaceError| {
            let fail = |_: &mut World| {
                panic!("Couldn't get swap chain texture, operation unrecoverable: {error}")
            };
            panic::catch_unwind(AssertUnwindSafe(|| acquire(&mut world, fail))).is_ok()
        };
        errors.into_iter().take_while(survives).count()
    }

    #[test]
    fn a_timeout_or_a_passing_loss_skips_the_frame_and_any_other_error_is_a_crash() {
        use SurfaceError::*;
        assert_eq!(frames_survived(vec![Timeout; 200]), 200);
        assert_eq!(frames_survived([Lost, Timeout].into_iter().cycle().take(200)), 200);
        assert_eq!(frames_survived(vec![Lost; 200]), MOST_LOSSES as usize - 1);
        assert_eq!(frames_survived([Timeout, OutOfMemory, Timeout]), 1);
    }
}
