//! What each camera can see, and the switches for drawing it.

use bevy::prelude::*;

use crate::bullets::Overview;

/// Marks a 2D camera that draws bullets. Each such camera culls them for itself.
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
#[require(Camera2d, BulletView)]
pub struct BulletCamera;

/// Switches for all that this crate draws.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawOptions {
    /// Whether tables are synced and drawn. With it off, the frame rate shows the simulation alone.
    pub bullets: bool,
    /// Whether a newborn shape flashes.
    pub flashes: bool,
    /// With this off, halos are smaller, and cheaper to fill.
    pub high_quality: bool,
    /// With this on, a highlighted shape has a dark centre in place of its ring, so it covers no more.
    pub hollow_highlights: bool,
    /// Nothing is drawn outside the box on screen that holds this part of the world.
    pub clip: Option<Rect>,
    /// Rows in this part of the world never go into a density image, whatever the draw budget.
    pub near_player: Option<Rect>,
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self {
            bullets: true,
            flashes: true,
            high_quality: true,
            hollow_highlights: false,
            clip: None,
            near_player: None,
        }
    }
}

/// What a [`BulletCamera`] sees. It is measured just before [`SyncSet`](super::SyncSet).
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct BulletView {
    /// The box that holds the part of the world on screen.
    pub rect: Rect,
    /// World units in one physical pixel.
    pub units_per_pixel: f32,
    /// `false` when the camera is inactive, or has no pixels to draw on.
    pub(super) is_active: bool,
    pub(super) clip_from_world: Mat4,
    /// `rect`, before `clip` is taken into account.
    pub(super) unclipped: Rect,
    pub(super) clip: Option<Rect>,
}

impl BulletView {
    /// The view of the world that this camera has through `overview`.
    pub(super) fn through(&self, overview: Overview) -> Self {
        let Overview { area, center, scale, .. } = overview;
        let shift = center - area.center() * scale;
        let [min, max] = [self.unclipped.min, self.unclipped.max].map(|it| (it - shift) / scale);
        let shrink =
            Transform::from_translation(shift.extend(0.0)).with_scale(Vec3::new(scale, scale, 1.0));
        let unclipped = if scale > 0.0 { Rect { min, max } } else { Rect::EMPTY };
        Self {
            rect: unclipped.intersect(area),
            units_per_pixel: self.units_per_pixel / scale,
            is_active: self.is_active,
            clip_from_world: self.clip_from_world * shrink.compute_matrix(),
            unclipped,
            clip: Some(area),
        }
    }

    /// The box on screen that holds `clip`, as shares of the viewport from its top left.
    pub(super) fn scissor(&self) -> Option<Rect> {
        let Rect { min, max } = self.clip?;
        let corners = [min, Vec2::new(min.x, max.y), max, Vec2::new(max.x, min.y)].map(|corner| {
            let projected = self.clip_from_world.project_point3(corner.extend(0.0)).truncate();
            (projected * Vec2::new(0.5, -0.5) + 0.5).clamp(Vec2::ZERO, Vec2::ONE)
        });
        Some(corners.into_iter().fold(Rect::EMPTY, |rect, corner| rect.union_point(corner)))
    }
}

pub(super) fn measure_views(
    mut cameras: Query<(&Camera, &GlobalTransform, &mut BulletView, Has<BulletCamera>)>,
    options: Res<DrawOptions>,
) {
    for (camera, transform, mut view, is_marked) in &mut cameras {
        let clip_from_world = camera.clip_from_view() * transform.compute_matrix().inverse();
        let world_from_clip = clip_from_world.inverse();
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| world_from_clip.project_point3(Vec3::new(x, y, 0.5)).truncate());
        let pixels = camera.physical_viewport_size().unwrap_or_default();
        let units_per_pixel = corners[0].distance(corners[1]) / pixels.x as f32;
        view.is_active = is_marked && camera.is_active && units_per_pixel.is_finite();
        if view.is_active {
            let unclipped = corners.iter().fold(Rect::EMPTY, |rect, &it| rect.union_point(it));
            let (rect, clip) =
                (options.clip.map_or(unclipped, |it| unclipped.intersect(it)), options.clip);
            *view = BulletView {
                rect,
                units_per_pixel,
                is_active: true,
                clip_from_world,
                unclipped,
                clip,
            };
        }
    }
}
