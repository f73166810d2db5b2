//! The background: a circuit board on water. Its heights are columns too, and go into one mesh.

use bevy::{
    prelude::*,
    render::{mesh::PrimitiveTopology, view::NoFrustumCulling},
};

use crate::{
    bullets::Key,
    render::{BulletView, SyncSet},
};

/// Cells along each edge of the board, which wraps round, so that it can scroll for ever.
const SIDE: usize = 64;
const CELL: f32 = 14.0;
const TRACK_WIDTH: f32 = 0.8;
const DAMPING: f32 = 0.975;
const STIFFNESS: f32 = 0.3;

#[derive(Resource)]
pub(super) struct Ripple {
    /// By cell, row after row.
    height: Vec<f32>,
    velocity: Vec<f32>,
    /// The part of the world to cover.
    pub area: Option<Rect>,
    /// How far the board has slid under the world.
    pub scroll: Vec2,
    pub color: Color,
}

impl Default for Ripple {
    fn default() -> Self {
        let flat = vec![0.0; SIDE * SIDE];
        Self {
            height: flat.clone(),
            velocity: flat,
            area: None,
            scroll: Vec2::ZERO,
            color: Color::WHITE,
        }
    }
}

fn index(cell: IVec2) -> usize {
    let wrapped = cell.rem_euclid(IVec2::splat(SIDE as i32));
    wrapped.y as usize * SIDE + wrapped.x as usize
}

impl Ripple {
    /// Drops a stone in. `depth` is about how far, in world units, the board is thrown.
    pub fn splash(&mut self, at: Vec2, depth: f32) {
        let middle = ((at + self.scroll) / CELL).round().as_ivec2();
        for offset in (0..49).map(|nth| IVec2::new(nth % 7 - 3, nth / 7 - 3)) {
            let weight = (1.0 - offset.as_vec2().length() / 3.5).max(0.0);
            self.height[index(middle + offset)] += depth * weight;
        }
    }

    /// One tick of the wave equation.
    pub fn step(&mut self) {
        let (height, cells) = (&self.height, SIDE * SIDE);
        for (cell, velocity) in self.velocity.iter_mut().enumerate() {
            let around: f32 = [1, SIDE, cells - 1, cells - SIDE]
                .map(|it| height[(cell + it) % cells])
                .iter()
                .sum();
            *velocity = (*velocity + STIFFNESS * (around - 4.0 * height[cell])) * DAMPING;
        }
        for (height, velocity) in self.height.iter_mut().zip(&mut self.velocity) {
            *height = (*height + *velocity) * 0.995;
            // Left to decay, they would become subnormal, and slow.
            if height.abs() + velocity.abs() < 1e-4 {
                (*height, *velocity) = (0.0, 0.0);
            }
        }
    }

    /// Appends two triangles for each piece of track in `area`. A line would be one pixel wide on
    /// any screen, and so fade away on a fine one.
    fn lay_tracks(
        &self,
        area: Rect,
        pixel: f32,
        positions: &mut Vec<[f32; 3]>,
        colors: &mut Vec<[f32; 4]>,
    ) {
        // Whole pixels, or the tracks would shimmer as they slide.
        let width = (TRACK_WIDTH / pixel).round().max(1.0) * pixel;
        let [first, last] =
            [area.min, area.max].map(|it| ((it + self.scroll) / CELL).floor().as_ivec2());
        let ink = self.color.to_linear().to_vec3();
        let mut track = |from: IVec2, way: IVec2, brightness: f32| {
            let ends = [from, from + way].map(|cell| {
                let at = |step: IVec2| self.height[index(cell + step)];
                let slope =
                    Vec2::new(at(IVec2::X) - at(IVec2::NEG_X), at(IVec2::Y) - at(IVec2::NEG_Y));
                let point = cell.as_vec2() * CELL - self.scroll - slope.clamp_length_max(CELL);
                (point, ink * (brightness + (slope.length() * 0.03).min(0.12)))
            });
            let side = way.as_vec2().normalize().perp() * width / 2.0;
            for (end, sign) in [(0, -1.0), (1, -1.0), (1, 1.0), (0, -1.0), (1, 1.0), (0, 1.0)] {
                let (point, color) = ends[end];
                positions.push((point + side * sign).clamp(area.min, area.max).extend(0.0).into());
                colors.push(color.extend(1.0).into());
            }
        };
        for cell in
            (first.y - 1..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
        {
            // Each block of four by eight cells holds a bus that may jog sideways, or a chip.
            let (block, within) =
                (cell.div_euclid(IVec2::new(4, 8)), cell.rem_euclid(IVec2::new(4, 8)));
            let design = Key::new(block.x as u32).child(block.y as u32).below(7) as i32;
            if within.x == 0 {
                track(cell, IVec2::Y, 0.016);
            }
            if within.y % 4 == 0 {
                track(cell, IVec2::X, 0.016);
            }
            match (design, within.x, within.y) {
                (0, 1 | 3, 2..=5) => track(cell, IVec2::Y, 0.06),
                (0, 1 | 2, 2 | 6) | (0, 0, 3 | 5) => track(cell, IVec2::X, 0.06),
                (1..=4, 1 | 2, y) if y == design => track(cell, IVec2::ONE, 0.04),
                (1..=4, 1 | 2, y) if y < design => track(cell, IVec2::Y, 0.04),
                (1..=4, 2 | 3, y) if y > design => track(cell, IVec2::Y, 0.04),
                _ => {}
            }
        }
    }
}

#[derive(Component)]
struct Board;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ripple>()
        .add_systems(PostUpdate, write_mesh.before(SyncSet).before(bevy::asset::AssetEvents));
}

/// The entity that shows the `Ripple`.
pub(super) fn board(
    meshes: &mut Assets<Mesh>,
    materials: &mut Assets<ColorMaterial>,
) -> impl Bundle + use<> {
    let mesh = Mesh::new(PrimitiveTopology::TriangleList, default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vec![[0.0; 3]; 3])
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, vec![[0.0; 4]; 3]);
    let look = (Mesh2d(meshes.add(mesh)), MeshMaterial2d(materials.add(Color::WHITE)));
    (Board, look, Transform::from_xyz(0.0, 0.0, -20.0), NoFrustumCulling)
}

fn write_mesh(
    (ripple, view): (Res<Ripple>, Single<&BulletView>),
    board: Single<&Mesh2d, With<Board>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    if let (Some(area), Some(mesh)) = (ripple.area, meshes.get_mut(*board)) {
        let (mut positions, mut colors) = (Vec::new(), Vec::new());
        ripple.lay_tracks(area, view.units_per_pixel.max(1e-3), &mut positions, &mut colors);
        mesh.insert_attribute(Mesh::ATTRIBUTE_POSITION, positions);
        mesh.insert_attribute(Mesh::ATTRIBUTE_COLOR, colors);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tracks_cover_as_much_of_the_board_at_4k_as_at_720p() {
        let covered = |pixel: f32| {
            let mut positions = Vec::new();
            Ripple::default().lay_tracks(
                Rect::new(0.0, 0.0, 99.0, 99.0),
                pixel,
                &mut positions,
                &mut vec![],
            );
            let corners = positions.as_chunks::<3>().0.iter().map(|it| it.map(Vec3::from));
            corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum::<f32>()
        };
        assert!(covered(0.8) > 100.0 && (covered(0.8 / 3.0) / covered(0.8) - 1.0).abs() < 0.01);
    }

    #[test]
    fn a_splash_spreads_stays_dim_and_dies_away() {
        let mut ripple = Ripple::default();
        let far = index(IVec2::new(14, 0));
        ripple.splash(Vec2::ZERO, 200.0);
        assert_eq!(ripple.height[far], 0.0);
        (0..26).for_each(|_| ripple.step());
        assert!(ripple.height[far].abs() > 1.0);

        let (area, mut positions, mut colors) =
            (Rect::new(-240.0, -280.0, 240.0, 280.0), vec![], vec![]);
        ripple.lay_tracks(area, 0.8, &mut positions, &mut colors);
        assert!(
            positions.len() > 1_000
                && positions.iter().all(|it| area.contains(Vec2::new(it[0], it[1])))
        );
        assert!(colors.iter().all(|color| color[0] < 0.2));
        (0..3_000).for_each(|_| ripple.step());
        assert!(ripple.height.iter().all(|&height| height == 0.0));
    }
}
