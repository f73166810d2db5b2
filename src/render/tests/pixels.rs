//! What reaches the screen. A broken shader only logs, so these look at the pixels.
//!
//! They need an adapter, for which Mesa's software Vulkan will do, but no display.

use bevy::render::{
    camera::RenderTarget,
    view::screenshot::{Screenshot, ScreenshotCaptured},
};
use image::RgbImage;

use super::*;
use crate::{bullets::*, render::*};

const SIDE: u32 = 128;

#[derive(Resource)]
struct Picture(RgbImage);

struct Stage {
    app: App,
    target: Handle<Image>,
}

impl Stage {
    fn new(camera: Camera, msaa: Msaa) -> Self {
        let mut app = App::new();
        app.add_plugins((
            offscreen::engine(),
            BulletPlugin::default(),
            BulletRenderPlugin::default(),
        ))
        .insert_resource(ClearColor(Color::BLACK))
        .insert_resource(DrawOptions { flashes: false, ..default() });
        app.finish();
        app.cleanup();
        let target = offscreen::target(app.world_mut(), UVec2::splat(SIDE));
        let camera = Camera { target: RenderTarget::from(target.clone()), ..camera };
        app.world_mut().spawn((BulletCamera, camera, msaa));
        Self { app, target }
    }

    fn picture(&mut self) -> RgbImage {
        (0..3).for_each(|_| self.app.update());
        self.app.world_mut().spawn(Screenshot::image(self.target.clone())).observe(
            |captured: Trigger<ScreenshotCaptured>, mut commands: Commands| {
                commands.insert_resource(Picture(
                    captured.0.clone().try_into_dynamic().unwrap().to_rgb8(),
                ));
            },
        );
        let poll = |_| {
            self.app.update();
            self.app.world_mut().remove_resource::<Picture>()
        };
        (0..2_000).find_map(poll).expect("no screenshot arrived").0
    }

    fn bullet(&mut self, x: f32, shape: Shape, tint: Tint) -> Id {
        let bullet = Bullet::new(0, Vec2::new(x, 0.0), Vec2::X, Style::new(shape, tint, 20.0));
        change(&mut self.app, |bullets| bullets.spawn_tracked(bullet)).unwrap()
    }

    fn shot(&mut self, tint: Tint) {
        let shot = Shot::new(0, Vec2::ZERO, Vec2::X, Style::new(Shape::Orb, tint, 20.0));
        change(&mut self.app, |shots| shots.spawn(shot));
    }

    /// The strongest channel in the coloured band of an orb at the centre, if anything is there.
    fn channel_on_top(&mut self) -> Option<&'static str> {
        let pixel = self.picture().get_pixel(SIDE / 2 + 17, SIDE / 2).0;
        let (strength, name) = pixel.into_iter().zip(["red", "green", "blue"]).max()?;
        (strength > 100).then_some(name)
    }
}

#[test]
fn layers_draw_when_others_are_empty_and_bullets_are_on_top() {
    for (hdr, msaa) in [(false, Msaa::Off), (true, Msaa::Sample4)] {
        let mut stage = Stage::new(Camera { hdr, ..default() }, msaa);
        assert_eq!(stage.channel_on_top(), None);
        stage.shot(Tint::Green);
        assert_eq!(stage.channel_on_top(), Some("green"));
        let bullet = stage.bullet(0.0, Shape::Orb, Tint::Red);
        stage.shot(Tint::Green);
        let cover = |mut layers: ResMut<Layers>| {
            layers.pen(Depth::Actors).paint(Color::srgb(0.0, 0.0, 1.0), 100.0).dot(Vec2::ZERO);
        };
        stage.app.add_systems(PostUpdate, cover.in_set(SyncSet));
        assert_eq!(stage.channel_on_top(), Some("red"));
        change(&mut stage.app, |bullets| bullets.despawn(bullet));
        assert_eq!(stage.channel_on_top(), Some("blue"));
    }
    let below = |depth: Depth| (depth as i32 as f32) < Layer::UNDER_BULLETS.z;
    assert!([Depth::Scenery, Depth::Items, Depth::Actors].into_iter().all(below));
}

#[test]
fn overlapping_bullets_keep_their_order_only_under_ordered() {
    let mut stage = Stage::new(Camera::default(), Msaa::Off);
    for strategy in crate::bullets::tests::all_modes() {
        stage.app.insert_resource(strategy);
        change::<Bullet, _>(&mut stage.app, |bullets| bullets.reset());
        let other = stage.bullet(900.0, Shape::Orb, Tint::White);
        stage.bullet(0.0, Shape::Orb, Tint::Red);
        stage.bullet(0.0, Shape::Orb, Tint::Blue);
        assert_eq!(stage.channel_on_top(), Some("blue"));
        change(&mut stage.app, |bullets| bullets.despawn(other));
        let expected = if strategy.removal == Removal::Ordered { "blue" } else { "red" };
        assert_eq!(stage.channel_on_top(), Some(expected));
    }
}

#[test]
fn every_shape_has_an_outline_of_its_own() {
    let mut stage = Stage::new(Camera::default(), Msaa::Off);
    let outlines = Shape::ALL.map(|shape| {
        change::<Bullet, _>(&mut stage.app, |bullets| bullets.reset());
        stage.bullet(0.0, shape, Tint::White);
        stage.picture().pixels().map(|pixel| pixel.0[2] > 200).collect::<Vec<_>>()
    });
    for (index, outline) in outlines.iter().enumerate() {
        for (shape, other) in Shape::ALL.iter().zip(&outlines[..index]) {
            let differing = outline.iter().zip(other).filter(|(a, b)| a != b).count();
            assert!(differing > 100, "{shape:?} looks like {:?}", Shape::ALL[index]);
        }
    }
}

#[test]
fn a_newborn_flashes_unless_flashes_are_off() {
    let mut stage = Stage::new(Camera::default(), Msaa::Off);
    stage.app.world_mut().resource_mut::<TickClock>().set_paused(true);
    stage.bullet(0.0, Shape::Orb, Tint::Red);
    let [plain, flashing] = [false, true].map(|flashes| {
        stage.app.insert_resource(DrawOptions { flashes, ..default() });
        stage.picture().iter().map(|&channel| u64::from(channel)).sum::<u64>()
    });
    assert!(plain > 0 && flashing > plain * 3 / 2, "{plain} {flashing}");
}
