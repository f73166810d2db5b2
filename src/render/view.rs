//! What the camera can see, and the switches for drawing it.

use bevy::prelude::*;

/// Marks the one 2D camera that bullets are culled against and drawn by.
///
/// ```
/// use bevy::prelude::*;
/// use cachestorm::BulletCamera;
///
/// fn setup(mut commands: Commands) {
///     commands.spawn(BulletCamera);
/// }
/// # bevy::ecs::system::assert_is_system(setup);
/// ```
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Camera2d)]
pub struct BulletCamera;

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(crate) struct DrawOptions {
    /// Off, no table is synced or drawn, and the frame rate shows the simulation alone.
    pub bullets: bool,
    pub flashes: bool,
    pub high_quality: bool,
    /// The part of the world outside which nothing is drawn.
    pub clip: Option<Rect>,
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self { bullets: true, flashes: true, high_quality: true, clip: None }
    }
}

#[derive(Resource, Clone, Copy, Debug, Default)]
pub(crate) struct View {
    /// `None` when there is no such camera, or it has no pixels to draw on.
    pub camera: Option<Entity>,
    /// The part of the world on screen.
    pub rect: Rect,
    pub units_per_pixel: f32,
    pub clip_from_world: Mat4,
}

pub(super) fn measure_view(
    cameras: Query<(Entity, &Camera, &GlobalTransform), With<BulletCamera>>,
    options: Res<DrawOptions>,
    mut view: ResMut<View>,
) {
    view.camera = None;
    let Some((entity, camera, transform)) = cameras.iter().find(|(_, camera, _)| camera.is_active)
    else {
        return;
    };
    let clip_from_world = camera.clip_from_view() * transform.compute_matrix().inverse();
    let world_from_clip = clip_from_world.inverse();
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| world_from_clip.project_point3(Vec3::new(x, y, 0.5)).truncate());
    let pixels = camera.physical_viewport_size().unwrap_or_default();
    let units_per_pixel = corners[0].distance(corners[1]) / pixels.x as f32;
    if units_per_pixel.is_finite() {
        let rect = corners.iter().fold(Rect::EMPTY, |rect, &corner| rect.union_point(corner));
        let rect = options.clip.map_or(rect, |clip| rect.intersect(clip));
        *view = View { camera: Some(entity), rect, units_per_pixel, clip_from_world };
    }
}
