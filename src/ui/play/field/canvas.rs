//! Flat, opaque polygons, cut to the field. Each canvas is one mesh, which is filled again every frame.

use bevy::{
    asset::AssetEvents,
    prelude::*,
    render::{mesh::PrimitiveTopology, view::NoFrustumCulling},
};

use crate::{
    render::{DrawOptions, SyncSet},
    ui::{Screen, depth},
};

#[derive(Default)]
pub(super) struct Canvas {
    pub area: Rect,
    positions: Vec<[f32; 3]>,
    colors: Vec<[f32; 4]>,
}

#[derive(Resource, Default)]
pub(super) struct Canvases {
    pub backdrop: Canvas,
    pub actors: Canvas,
}

impl Canvas {
    /// Adds a convex polygon. `color` is linear.
    pub fn polygon(&mut self, corners: &[Vec2], color: Vec3) {
        let bounds = corners.iter().fold(Rect::EMPTY, |all, &it| all.union_point(it));
        if self.area.union(bounds) == self.area {
            self.fan(corners, color);
        } else if !self.area.intersect(bounds).is_empty() {
            let Rect { min, max } = self.area;
            let sides =
                [(Vec2::X, min.x), (Vec2::Y, min.y), (Vec2::NEG_X, -max.x), (Vec2::NEG_Y, -max.y)];
            self.fan(&sides.into_iter().fold(corners.to_vec(), cut), color);
        }
    }

    fn fan(&mut self, corners: &[Vec2], color: Vec3) {
        for pair in corners.windows(2).skip(1) {
            self.positions.extend([corners[0], pair[0], pair[1]].map(|it| [it.x, it.y, 0.0]));
            self.colors.extend([color.extend(1.0).to_array(); 3]);
        }
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Vec3) {
        let side = (to - from).normalize_or_zero().perp() * width / 2.0;
        self.polygon(&[from - side, to - side, to + side, from + side], color);
    }

    #[cfg(test)]
    pub fn corners(&self) -> impl Iterator<Item = (Vec2, Vec4)> {
        self.positions
            .iter()
            .zip(&self.colors)
            .map(|(at, &color)| (Vec2::new(at[0], at[1]), color.into()))
    }
}

/// The part of a polygon that is at least `edge` along `inwards`.
fn cut(corners: Vec<Vec2>, (inwards, edge): (Vec2, f32)) -> Vec<Vec2> {
    let mut kept = Vec::with_capacity(corners.len() + 1);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let [before, after] = [from, to].map(|it| it.dot(inwards) - edge);
        kept.extend((before >= 0.0).then_some(from));
        kept.extend(
            ((before >= 0.0) != (after >= 0.0)).then(|| from.lerp(to, before / (before - after))),
        );
    }
    kept
}

#[derive(Component)]
struct Shows(fn(&mut Canvases) -> &mut Canvas);

/// Draw on a canvas in [`SyncSet`].
pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Canvases>()
        .add_systems(OnEnter(Screen::Playing), spawn)
        .add_systems(OnEnter(Screen::Viewer), spawn)
        .add_systems(
            PostUpdate,
            (begin.before(SyncSet), write_meshes.after(SyncSet).before(AssetEvents)),
        );
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    screen: Res<State<Screen>>,
) {
    let all = [
        (Shows(|it| &mut it.backdrop), depth::BACKDROP),
        (Shows(|it| &mut it.actors), depth::ACTOR_FILLS),
    ];
    for (shows, z) in all {
        let mut mesh = Mesh::new(PrimitiveTopology::TriangleList, default());
        fill(&mut mesh, &mut Canvas::default());
        let look = (Mesh2d(meshes.add(mesh)), MeshMaterial2d(materials.add(Color::WHITE)));
        commands.spawn((
            shows,
            look,
            Transform::from_xyz(0.0, 0.0, z),
            NoFrustumCulling,
            StateScoped(*screen.get()),
        ));
    }
}

fn begin(mut canvases: ResMut<Canvases>, options: Res<DrawOptions>) {
    let area = options.clip.unwrap_or_default();
    *canvases =
        Canvases { backdrop: Canvas { area, ..default() }, actors: Canvas { area, ..default() } };
}

fn write_meshes(
    mut canvases: ResMut<Canvases>,
    shown: Query<(&Shows, &Mesh2d)>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    for (Shows(canvas), mesh) in &shown {
        meshes.get_mut(mesh).into_iter().for_each(|mesh| fill(mesh, canvas(&mut canvases)));
    }
}

fn fill(mesh: &mut Mesh, canvas: &mut Canvas) {
    // Bevy cannot upload a mesh with no vertices.
    canvas.fan(&[Vec2::ZERO; 3], Vec3::ZERO);
    mesh.insert_attribute(Mesh::ATTRIBUTE_POSITION, std::mem::take(&mut canvas.positions));
    mesh.insert_attribute(Mesh::ATTRIBUTE_COLOR, std::mem::take(&mut canvas.colors));
}
