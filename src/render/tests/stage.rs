//! An app that draws on an image, which it can read back.

use bevy::render::{
    RenderApp,
    camera::RenderTarget,
    view::screenshot::{Screenshot, ScreenshotCaptured},
};
use image::RgbImage;

use super::*;
use crate::{bullets::*, render::*};

pub const SIDE: u32 = 128;

#[derive(Resource)]
struct Picture(RgbImage);

pub struct Stage {
    pub camera: Entity,
    pub app: App,
    pub target: Handle<Image>,
}

impl Stage {
    pub fn new(camera: Camera, msaa: Msaa) -> Self {
        Self::drawing_with(BulletRenderPlugin::default(), camera, msaa)
    }

    pub fn drawing_with(renderer: BulletRenderPlugin, camera: Camera, msaa: Msaa) -> Self {
        let mut app = App::new();
        app.add_plugins((offscreen::engine(), BulletPlugin::default(), renderer))
            .insert_resource(ClearColor(Color::BLACK))
            .insert_resource(DrawOptions { flashes: false, ..default() });
        app.finish();
        app.cleanup();
        let target = offscreen::target(app.world_mut(), UVec2::splat(SIDE));
        let camera = Camera { target: RenderTarget::from(target.clone()), ..camera };
        let camera = app.world_mut().spawn((BulletCamera, camera, msaa)).id();
        Self { camera, app, target }
    }

    pub fn resize(&mut self, pixels: UVec2) {
        self.target = offscreen::target(self.app.world_mut(), pixels);
        self.app.world_mut().get_mut::<Camera>(self.camera).unwrap().target =
            self.target.clone().into();
    }

    pub fn bytes_in_a_row(&self) -> usize {
        let gpu = self.app.sub_app(RenderApp).world().resource::<gpu::GpuLayers>();
        gpu.batches.values().next().unwrap().rows.format.bytes()
    }

    pub fn picture(&mut self) -> RgbImage {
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

    pub fn bullet(&mut self, x: f32, shape: Shape, tint: Tint) -> Id {
        let bullet = Bullet::new(0, Vec2::new(x, 0.0), Vec2::X, Style::new(shape, tint, 20.0));
        change(&mut self.app, |bullets| bullets.spawn_tracked(bullet)).unwrap()
    }

    pub fn shot(&mut self, tint: Tint) {
        let shot = Shot::new(0, Vec2::ZERO, Vec2::X, Style::new(Shape::Orb, tint, 20.0));
        change(&mut self.app, |shots| shots.spawn(shot));
    }

    /// The strongest channel in the coloured band of an orb at the centre, if anything is there.
    pub fn channel_on_top(&mut self) -> Option<&'static str> {
        let pixel = self.picture().get_pixel(SIDE / 2 + 17, SIDE / 2).0;
        let (strength, name) = pixel.into_iter().zip(["red", "green", "blue"]).max()?;
        (strength > 100).then_some(name)
    }
}
