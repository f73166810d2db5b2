//! The one camera. It follows the ship, and zooms from there out to the whole world.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
};
use bevy_egui::egui;

use super::{
    metrics::{FieldOnScreen, OVERLAY, PanelInset, WindowMetrics},
    zoom::{CLOSEST, Zoom, ZoomSet},
};
use crate::{
    bullets::TickClock,
    game::{Arena, Ship},
    lab::LabShip,
    render::{BulletCamera, DrawOptions},
    ui::{Screen, theme},
};

/// Any bullet within this many units of the ship may soon hit it, and is always drawn whole.
const NEAR_SHIP: f32 = 120.0;

/// How far screen shake moves the camera, in world units.
#[derive(Resource, Default)]
pub(crate) struct Shake(pub Vec2);

/// Aims the camera, in `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CameraSet;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(theme::SILICON))
        .add_systems(Startup, spawn_camera)
        .init_resource::<Shake>()
        .add_systems(Update, (frame_field, follow).chain().after(ZoomSet).in_set(CameraSet));
}

/// The camera draws the panel and the overlay too: a second one would cost a full-screen pass.
fn spawn_camera(mut commands: Commands) {
    // The shader smooths its own edges, and multisampling doubles a software renderer's frame.
    commands.spawn((BulletCamera, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}

fn follow(
    camera: CameraParts,
    metrics: Res<WindowMetrics>,
    panel: Res<PanelInset>,
    screen: Res<State<Screen>>,
    clock: Res<TickClock>,
    time: Res<Time<Real>>,
    ship: Option<Res<LabShip>>,
    mut zoom: ResMut<Zoom>,
    mut options: ResMut<DrawOptions>,
) {
    let Some(ship) = ship else { return };
    let (focus, world) = (ship.hitbox.from.lerp(ship.hitbox.to, clock.blend()), ship.bounds);
    // A storm may extend under the overlay, but a pattern's field must be seen whole.
    let (left, right) = (panel.0, if screen.runs_lab() { 0.0 } else { OVERLAY.x });
    let covered = Vec2::X * (left - right);
    let free = (metrics.size - Vec2::X * (left + right)).max(Vec2::splat(64.0));
    zoom.widest = ((world.size() / free).max_element() * 1.04).max(CLOSEST * 1.01);
    if screen.runs_lab() {
        let approach = 1.0 - libm::expf(-10.0 * time.delta_secs());
        let shown = zoom.shown.min(zoom.widest);
        zoom.shown = shown * libm::powf(zoom.wanted.min(zoom.widest) / shown, approach);
    } else {
        zoom.shown = zoom.widest;
    }

    // The view stays inside the world, so as it widens it drifts from the ship to the middle.
    let slack = (world.half_size() * 1.04 - free * zoom.shown / 2.0).max(Vec2::ZERO);
    let center = focus.clamp(world.center() - slack, world.center() + slack);
    // Nothing is drawn under the panel. The margin is for rounding.
    let shown = Vec2::new((metrics.size.x - left).max(0.0), metrics.size.y) + 2.0;
    let middle = center + Vec2::X * right / 2.0 * zoom.shown;
    options.clip = Some(Rect::from_center_size(middle, shown * zoom.shown));
    options.near_player = Some(ship.hitbox.reach());
    aim(camera, center - covered / 2.0 * zoom.shown, zoom.shown / metrics.pixels_per_point);
}

/// Letterboxes the game's field between the panel and the overlay.
fn frame_field(
    camera: CameraParts,
    metrics: Res<WindowMetrics>,
    panel: Res<PanelInset>,
    clock: Res<TickClock>,
    shake: Res<Shake>,
    arena: Option<Res<Arena>>,
    ship: Option<Res<Ship>>,
    mut options: ResMut<DrawOptions>,
    mut field: ResMut<FieldOnScreen>,
) {
    (options.clip, options.near_player) = (None, None);
    let (Some(arena), Some(ship)) = (arena, ship) else { return };
    let behind = (ship.previous - ship.position) * (1.0 - clock.blend());
    let center = arena.view.center() + if arena.scrolls() { behind } else { Vec2::ZERO };
    options.clip = Some(Rect::from_center_size(center, arena.view.size()));
    options.near_player = Some(Rect::from_center_half_size(ship.position, Vec2::splat(NEAR_SHIP)));

    let (left, right) = (panel.0, OVERLAY.x);
    let free = (metrics.size - Vec2::new(left + right, 0.0) - 16.0).max(Vec2::splat(64.0));
    let scale = (arena.view.size() / free).max_element();
    let (offset, size) = (Vec2::X * (left - right) / 2.0, arena.view.size() / scale);
    let middle = metrics.size / 2.0 + offset;
    field.0 = egui::Rect::from_center_size(middle.to_array().into(), size.to_array().into());
    aim(camera, center - offset * scale + shake.0, scale / metrics.pixels_per_point);
}

type CameraParts<'w> =
    Single<'w, (&'static mut Transform, &'static mut Projection), With<BulletCamera>>;

fn aim(camera: CameraParts, center: Vec2, scale: f32) {
    let (mut transform, mut projection) = camera.into_inner();
    transform.translation = center.extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = scale;
    }
}
