//! The one camera. It follows the ship, and zooms from there out to the whole world.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    input::mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    prelude::*,
};
use bevy_egui::{egui, input::EguiWantsInput};

use super::{
    Screen, controls::Hotkeys, overlay, panel::Panel, play::Shake, preferences::Surface, theme,
};
use crate::{
    bullets::TickClock,
    game::{Arena, Ship},
    lab::{Experiment, LabShip, Scene},
    render::{BulletCamera, DrawOptions},
};

/// World units per point, at the closest.
const CLOSEST: f32 = 0.35;

/// In world units per point. `INFINITY` shows the whole world, however large it is.
#[derive(Resource)]
pub(super) struct Zoom {
    pub wanted: f32,
    pub shown: f32,
    /// The zoom at which the whole world just fits.
    pub widest: f32,
}

impl Zoom {
    /// How far out the view is, from 0 to 1, on a logarithmic scale.
    pub fn share(&self) -> f32 {
        libm::logf(self.wanted.min(self.widest) / CLOSEST) / libm::logf(self.widest / CLOSEST)
    }

    pub fn set_share(&mut self, share: f32) {
        let partway = CLOSEST * libm::powf(self.widest / CLOSEST, share.max(0.0));
        self.wanted = if share >= 1.0 { f32::INFINITY } else { partway };
    }

    fn scale_by(&mut self, factor: f32) {
        let scaled = (self.wanted.min(self.widest) * factor).max(CLOSEST);
        self.wanted = if scaled >= self.widest { f32::INFINITY } else { scaled };
    }
}

/// Where the game's field lies in the window, in points.
#[derive(Resource)]
pub(super) struct FieldOnScreen(pub egui::Rect);

impl Default for FieldOnScreen {
    fn default() -> Self {
        Self(egui::Rect::ZERO)
    }
}

/// Aims the camera, in `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct CameraSet;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Zoom { wanted: 1.0, shown: 1.0, widest: 1.0 })
        .insert_resource(ClearColor(theme::SILICON))
        .add_systems(Startup, spawn_camera)
        .init_resource::<FieldOnScreen>()
        .add_systems(
            Update,
            (frame_new_scene, read_zoom, follow, frame_field).chain().in_set(CameraSet),
        );
}

/// It serves the panel and the overlay too: a second camera would cost a full-screen pass.
fn spawn_camera(mut commands: Commands) {
    // The shader smooths its own edges, and multisampling doubles a software renderer's frame.
    commands.spawn((BulletCamera, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}

/// Shockwaves and booms are best seen whole.
fn frame_new_scene(
    experiment: Option<Res<Experiment>>,
    mut zoom: ResMut<Zoom>,
    mut framed: Local<Option<Scene>>,
) {
    let scene = experiment.map(|experiment| experiment.scene);
    if std::mem::replace(&mut *framed, scene) != scene {
        zoom.wanted = if scene == Some(Scene::Storm) { 1.0 } else { f32::INFINITY };
    }
}

fn read_zoom(
    hotkeys: Hotkeys,
    scroll: Res<AccumulatedMouseScroll>,
    egui: Res<EguiWantsInput>,
    time: Res<Time<Real>>,
    mut zoom: ResMut<Zoom>,
) {
    let held = |any: [KeyCode; 2]| f32::from(any.into_iter().any(|key| hotkeys.held(key)));
    let outwards = held([KeyCode::KeyQ, KeyCode::Minus]) - held([KeyCode::KeyE, KeyCode::Equal]);
    let notches = match scroll.unit {
        _ if egui.is_pointer_over_area() => 0.0,
        MouseScrollUnit::Line => scroll.delta.y,
        MouseScrollUnit::Pixel => scroll.delta.y / 40.0,
    };
    let doublings = outwards * 2.5 * time.delta_secs() - notches * 0.3;
    if doublings != 0.0 {
        zoom.scale_by(libm::exp2f(doublings));
    }
    if hotkeys.pressed(KeyCode::KeyV) {
        zoom.wanted = if zoom.wanted.is_finite() { f32::INFINITY } else { 1.0 };
    }
}

fn follow(
    camera: Lens,
    surface: Res<Surface>,
    (panel, screen): (Res<Panel>, Res<Screen>),
    (clock, time): (Res<TickClock>, Res<Time<Real>>),
    ship: Option<Res<LabShip>>,
    mut zoom: ResMut<Zoom>,
) {
    let Some(ship) = ship else { return };
    let (focus, world) = (ship.hitbox.from.lerp(ship.hitbox.to, clock.blend()), ship.bounds);
    // A storm may run on under the overlay, but a pattern's field must be seen whole.
    let (left, right) =
        (panel.covered_width(), if screen.runs_lab() { 0.0 } else { overlay::SIZE.x });
    let covered = Vec2::X * (left - right);
    let free = (surface.size - Vec2::X * (left + right)).max(Vec2::splat(64.0));
    zoom.widest = ((world.size() / free).max_element() * 1.04).max(CLOSEST * 1.01);
    if screen.runs_lab() {
        let approach = 1.0 - libm::expf(-10.0 * time.delta_secs());
        zoom.shown *= libm::powf(zoom.wanted.min(zoom.widest) / zoom.shown, approach);
    } else {
        zoom.shown = zoom.widest;
    }

    // The view stays inside the world, so as it widens it drifts from the ship to the middle.
    let slack = (world.half_size() * 1.04 - free * zoom.shown / 2.0).max(Vec2::ZERO);
    let center = focus.clamp(world.center() - slack, world.center() + slack);
    aim(camera, center - covered / 2.0 * zoom.shown, zoom.shown / surface.pixels_per_point);
}

/// Letterboxes the game's field between the panel and the overlay.
fn frame_field(
    camera: Lens,
    surface: Res<Surface>,
    (panel, clock, shake): (Res<Panel>, Res<TickClock>, Res<Shake>),
    (arena, ship): (Option<Res<Arena>>, Option<Res<Ship>>),
    (mut options, mut field): (ResMut<DrawOptions>, ResMut<FieldOnScreen>),
) {
    options.clip = None;
    let (Some(arena), Some(ship)) = (arena, ship) else { return };
    let behind = (ship.previous - ship.position) * (1.0 - clock.blend());
    let center = arena.view.center() + if arena.scrolls() { behind } else { Vec2::ZERO };
    options.clip = Some(Rect::from_center_size(center, arena.view.size()));

    let (left, right) = (panel.covered_width(), overlay::SIZE.x);
    let free = (surface.size - Vec2::new(left + right, 0.0) - 16.0).max(Vec2::splat(64.0));
    let scale = (arena.view.size() / free).max_element();
    let (offset, size) = (Vec2::X * (left - right) / 2.0, arena.view.size() / scale);
    let middle = surface.size / 2.0 + offset;
    field.0 = egui::Rect::from_center_size(middle.to_array().into(), size.to_array().into());
    aim(camera, center - offset * scale + shake.offset, scale / surface.pixels_per_point);
}

type Lens<'w> = Single<'w, (&'static mut Transform, &'static mut Projection), With<BulletCamera>>;

fn aim(camera: Lens, center: Vec2, scale: f32) {
    let (mut transform, mut projection) = camera.into_inner();
    transform.translation = center.extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = scale;
    }
}
