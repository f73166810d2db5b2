//! A user's images, sprites and cameras, by their pixels.

use std::f32::consts::FRAC_PI_2;

use bevy::render::{camera::Viewport, render_resource::*};

use super::{stage::*, *};
use crate::{bullets::*, render::*};

impl Stage {
    /// Two cells: red behind green, and then all blue.
    fn with_art(camera: Camera, msaa: Msaa) -> Self {
        let mut stage = Self::new(camera, msaa);
        let world = stage.app.world_mut();
        let row = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 255, 255]];
        let size = Extent3d { width: 4, height: 2, depth_or_array_layers: 1 };
        let format = TextureFormat::Rgba8UnormSrgb;
        let image =
            Image::new(size, TextureDimension::D2, row.concat().repeat(2), format, default());
        let cells = TextureAtlasLayout::from_grid(UVec2::splat(2), 2, 1, None, None);
        let (image, layout) = (world.add_asset(image), world.add_asset(cells));
        world.resource_mut::<TickClock>().set_paused(true);
        let mut look = stage.look();
        (look.image, look.layout) = (Some(image), Some(layout));
        stage
    }

    fn look(&mut self) -> Mut<'_, Appearance> {
        self.app.world_mut().resource_mut()
    }

    fn sprite(&mut self, at: Vec2, velocity: Vec2, cell: u8) {
        change(&mut self.app, |it| {
            it.spawn(Bullet::new(0, at, velocity, Style::sprite(cell, 20.0)))
        });
    }

    /// The strong channels at each offset from the middle, with y up.
    fn colors<const N: usize>(&mut self, points: [[i32; 2]; N]) -> [String; N] {
        let (picture, middle) = (self.picture(), SIDE as i32 / 2);
        points.map(|[x, y]| {
            let pixel = picture.get_pixel((middle + x) as u32, (middle - y) as u32).0;
            pixel.into_iter().zip("rgb".chars()).filter(|it| it.0 > 128).map(|it| it.1).collect()
        })
    }
}

#[test]
fn a_cell_is_turned_along_its_velocity_and_animated() {
    for (hdr, msaa) in [(false, Msaa::Off), (true, Msaa::Sample4)] {
        let mut stage = Stage::with_art(Camera { hdr, ..default() }, msaa);
        stage.sprite(Vec2::ZERO, Vec2::Y, 0);
        assert_eq!(stage.colors([[0, 18], [0, -18], [0, 23]]), ["g", "r", ""]);
        (stage.look().turns, stage.look().frames) = (false, 2);
        for (now, expected) in [(3, ["g", "r"]), (4, ["b", "b"]), (8, ["g", "r"])] {
            stage.app.world_mut().resource_mut::<TickClock>().set_now(now);
            assert_eq!(stage.colors([[18, 0], [-18, 0]]), expected);
        }
        (stage.look().layout, stage.look().frames) = (None, 1);
        assert_eq!(stage.colors([[-18, 0], [18, 0], [18, 13]]), ["r", "b", ""]);
    }
}

#[test]
fn a_table_covers_or_adds_at_its_depth_among_sprites_and_opaque_meshes() {
    let mut stage = Stage::with_art(Camera::default(), Msaa::Off);
    let (world, red) = (stage.app.world_mut(), Color::srgb(1.0, 0.0, 0.0));
    world.spawn((Sprite::from_color(red, Vec2::splat(20.0)), Transform::from_xyz(-10.0, 0.0, 5.0)));
    let mesh = Mesh2d(world.add_asset(Rectangle::from_length(20.0)));
    let material = MeshMaterial2d::<ColorMaterial>(world.add_asset(red));
    world.spawn((mesh, material, Transform::from_xyz(10.0, 0.0, 5.0)));
    stage.sprite(Vec2::ZERO, Vec2::X, 1);
    for (z, blend, color) in
        [(6.0, Blend::Alpha, "b"), (6.0, Blend::Add, "rb"), (4.0, Blend::Add, "r")]
    {
        (stage.look().z, stage.look().blend) = (z, blend);
        assert_eq!(stage.colors([[-10, 0], [10, 0], [0, 15]]), [color, color, "b"]);
    }
}

#[test]
fn two_cameras_each_see_their_own_place_moved_zoomed_and_turned() {
    let half = |x| {
        let (physical_position, physical_size) = (UVec2::new(x, 0), UVec2::new(SIDE / 2, SIDE));
        Some(Viewport { physical_position, physical_size, ..default() })
    };
    let mut stage = Stage::with_art(Camera { viewport: half(0), ..default() }, Msaa::Off);
    let camera = Camera {
        order: 1,
        viewport: half(SIDE / 2),
        target: stage.target.clone().into(),
        clear_color: ClearColorConfig::None,
        ..default()
    };
    let place = Transform::from_xyz(5e3, 0.0, 0.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2));
    let wide = Projection::from(OrthographicProjection {
        scale: 2.0,
        ..OrthographicProjection::default_2d()
    });
    stage.app.world_mut().spawn((BulletCamera, camera, Msaa::Off, place, wide));
    stage.sprite(Vec2::ZERO, Vec2::X, 1);
    stage.sprite(Vec2::new(4_900.0, 0.0), Vec2::X, 0);
    assert_eq!(stage.colors([[-32, 0], [32, 42], [32, 58], [32, 0]]), ["b", "g", "r", ""]);
    assert_eq!(stage.app.world().resource::<Layers>().stats.instanced, 2);

    stage.app.world_mut().entity_mut(stage.camera).insert(Transform::from_xyz(0.0, 40.0, 0.0));
    assert_eq!(stage.colors([[-32, 0], [-32, -40]]), ["", "b"]);
}

#[test]
fn the_clip_cuts_bullets_and_not_the_sprites_after_them() {
    let mut stage = Stage::with_art(Camera::default(), Msaa::Off);
    stage.app.world_mut().resource_mut::<DrawOptions>().clip =
        Some(Rect::new(-9.0, -9.0, 9.0, 9.0));
    let sprite = Sprite::from_color(Color::WHITE, Vec2::splat(20.0));
    stage.app.world_mut().spawn((sprite, Transform::from_xyz(40.0, 0.0, 990.0)));
    stage.sprite(Vec2::ZERO, Vec2::X, 1);
    assert_eq!(stage.colors([[0, 0], [15, 0], [40, 0]]), ["b", "", "rgb"]);
}
