//! Instances, the density image and the passage between them, by their pixels.

use std::time::Duration;

use bevy::time::TimeUpdateStrategy;

use super::{stage::*, *};
use crate::{
    bullets::{tests::WORLD, *},
    render::*,
};

impl Stage {
    pub fn with_budget(rows: usize) -> Self {
        let renderer = BulletRenderPlugin::with_draw_budget(rows);
        let mut stage = Self::drawing_with(renderer, Camera::default(), Msaa::Off);
        stage.frame_time(Duration::ZERO);
        stage
    }

    pub fn frame_time(&mut self, time: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(time));
    }

    /// Red on the left and blue on the right.
    fn scatter(&mut self, rows: u32, half_side: f32, radius: f32) {
        let bullet = |nth: u32| {
            let key = Key::new(nth);
            let at = Vec2::new(key.child(1).signed(), key.child(2).signed()) * half_side;
            let tint = if at.x < 0.0 { Tint::Red } else { Tint::Blue };
            Bullet { key, ..Bullet::new(0, at, Vec2::ZERO, Style::new(Shape::Orb, tint, radius)) }
        };
        change(&mut self.app, |it| it.spawn_batch((0..rows).map(bullet)));
    }

    pub fn zoom(&mut self, scale: f32) {
        let projection = OrthographicProjection { scale, ..OrthographicProjection::default_2d() };
        self.app.world_mut().entity_mut(self.camera).insert(Projection::from(projection));
    }

    pub fn look_at(&mut self, at: Vec2) {
        self.app
            .world_mut()
            .entity_mut(self.camera)
            .insert(Transform::from_translation(at.extend(0.0)));
    }

    /// The mean linear colour of the left half, and of the right.
    fn light(&mut self) -> [Vec3; 2] {
        let mut halves = [Vec3::ZERO; 2];
        for (x, _, pixel) in self.picture().enumerate_pixels() {
            let color = Color::srgb_u8(pixel[0], pixel[1], pixel[2]).to_linear();
            halves[usize::from(x >= SIDE / 2)] += color.to_vec3() * 2.0 / (SIDE * SIDE) as f32;
        }
        halves
    }

    /// The middle of all that is lit, from the middle of the picture, with y up.
    fn lit_center(&mut self) -> Vec2 {
        let picture = self.picture();
        let lit = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 20);
        let sum: Vec3 = lit.map(|(x, y, _)| Vec3::new(x as f32 + 0.5, y as f32 + 0.5, 1.0)).sum();
        (sum.truncate() / sum.z - SIDE as f32 / 2.0) * Vec2::new(1.0, -1.0)
    }

    pub fn stats(&self) -> DrawStats {
        self.app.world().resource::<Layers>().stats
    }
}

#[test]
fn specks_give_the_same_colours_and_light_by_either_path() {
    let [instanced, added] = [usize::MAX, 0].map(|budget| {
        let mut stage = Stage::with_budget(budget);
        stage.scatter(20_000, 640.0, 2.0);
        stage.zoom(10.0);
        let (light, stats) = (stage.light(), stage.stats());
        assert_eq!([stats.instanced, stats.in_density][usize::from(budget == 0)], 20_000);
        light
    });
    for [left, right] in [instanced, added] {
        assert!(left.x > 5.0 * left.z && right.z > 5.0 * right.x, "{left} {right}");
    }
    assert!((0.8..1.25).contains(&(added[0].x / instanced[0].x)), "{added:?} {instanced:?}");
}

#[test]
fn one_tiny_row_in_the_density_image_shows_in_its_place() {
    let mut stage = Stage::with_budget(0);
    let style = Style::new(Shape::Orb, Tint::Red, 0.25);
    change(&mut stage.app, |it| it.spawn(Bullet::new(0, Vec2::new(205.0, -405.0), Vec2::X, style)));
    stage.zoom(10.0);
    let center = stage.lit_center();
    assert!(center.distance(Vec2::new(20.5, -40.5)) < 0.6, "{center}");
    assert_eq!(stage.stats().in_density, 1);
}

#[test]
fn the_density_image_is_only_as_large_as_what_is_lit_and_leaves_nothing_behind() {
    let mut stage = Stage::with_budget(0);
    stage.resize(UVec2::splat(512));
    let mut shown = |at: Vec2| {
        let style = Style::new(Shape::Orb, Tint::Red, 0.5);
        change(&mut stage.app, |it| {
            it.reset();
            it.spawn_batch([Bullet::new(0, at, Vec2::ZERO, style); 200]);
        });
        stage.app.update();
        let bytes = stage.stats().upload.bytes;
        let lit = Vec::from_iter(
            stage.picture().enumerate_pixels().filter(|it| it.2[0] > 20).map(|it| (it.0, it.1)),
        );
        (lit, bytes <= 4 * 128 * 128)
    };
    let places =
        [(-255.5, 255.5), (255.5, -255.5), (0.5, 0.5), (255.5, 255.5)].map(|it| shown(it.into()));
    assert_eq!(places, [(0, 0), (511, 511), (256, 255), (511, 0)].map(|it| (vec![it], true)));
}

#[test]
fn zooming_in_passes_from_the_density_image_to_instances_with_no_jump_in_light() {
    let mut stage = Stage::with_budget(600);
    stage.scatter(30_000, 1_500.0, 4.0);
    let step = |nth: i32| {
        stage.zoom(20.0 * libm::powf(0.85, nth as f32));
        let [left, right] = stage.light();
        (left.x + right.z, stage.stats())
    };
    let steps: Vec<_> = (0..16).map(step).collect();
    assert!(steps[0].1.instanced == 0 && steps[15].1.in_density == 0, "{steps:?}");
    assert!(steps.iter().any(|(_, it)| it.instanced > 0 && it.in_density > 0), "{steps:?}");
    assert!(steps.windows(2).all(|it| (0.75..1.33).contains(&(it[1].0 / it[0].0))), "{steps:?}");
}

#[test]
fn an_overview_shows_what_is_out_of_view_at_its_own_scale() {
    let mut stage = Stage::with_budget(100);
    stage.bullet(2e3, Shape::Orb, Tint::Red);
    let overview = Overview::new(Rect::new(-3e3, -3e3, 3e3, 3e3), Vec2::new(0.0, 25.0), 0.01);
    stage.app.world_mut().resource_mut::<Appearance>().overview = Some(overview);
    let center = stage.lit_center();
    assert!(center.distance(Vec2::new(20.0, 25.0)) < 1.0, "{center}");
}

fn sweep(mut bullets: BulletCommands) {
    bullets.sweep(WORLD, Rect::EMPTY, |_| {});
}

#[test]
fn a_row_takes_as_few_bytes_as_its_look_allows_and_none_without_a_tick() {
    let cases = [
        (1.0, 3.0, 8),
        (1.0, 4.0, 12),
        (1.25, 0.0, 12),
        (16.0, 32.0, 12),
        (17.0, 0.0, 20),
        (1.0, 33.0, 20),
    ];
    let mut stage = Stage::with_budget(usize::MAX);
    stage.app.add_systems(Tick, sweep).update();
    for (radius, speed, bytes) in cases {
        let row =
            Bullet::new(0, Vec2::ZERO, Vec2::Y * speed, Style::new(Shape::Star, Tint::Red, radius));
        change(&mut stage.app, |it| {
            it.reset();
            it.spawn_batch([row; 100]);
        });
        let mut uploaded = |change: fn(&mut Stage)| {
            change(&mut stage);
            stage.app.update();
            stage.stats().upload.bytes
        };
        uploaded(|_| {});
        assert_eq!(
            uploaded(|it| run_one_tick(it.app.world_mut())),
            100 * bytes,
            "{radius} {speed}"
        );
        assert_eq!([uploaded(|_| {}), uploaded(|it| it.look_at(Vec2::X * 30.0))], [0, 0]);
        stage.look_at(Vec2::ZERO);
    }
}

#[test]
fn a_large_upload_reaches_the_screen_in_frame_after_frame() {
    let mut stage = Stage::with_budget(usize::MAX);
    let style = Style::new(Shape::Orb, Tint::Red, 20.0);
    // Over a third must be near the view for the whole table to be uploaded, and these cost no pixels.
    let unseen =
        Bullet::new(0, Vec2::splat(70.0), Vec2::ZERO, Style::new(Shape::Orb, Tint::Red, 0.0));
    change(&mut stage.app, |it| {
        it.spawn(Bullet::new(0, Vec2::ZERO, Vec2::ZERO, style));
        it.spawn_batch((0..450_000).map(|nth| Bullet { key: Key::new(nth), ..unseen }));
    });
    stage.app.update();
    for x in [-30.0, 10.0, 30.0] {
        change::<Bullet, _>(&mut stage.app, |it| it.columns_mut().x[0] = x);
        stage.app.update();
        assert!(stage.stats().upload.bytes > 8 << 20);
        assert!((stage.lit_center().x - x).abs() < 0.6);
    }
}

#[test]
fn a_frame_between_ticks_is_interpolated_unless_the_row_is_newborn_or_was_not_swept() {
    let mut stage = Stage::with_budget(usize::MAX);
    stage.app.add_systems(Tick, sweep.run_if(|clock: Res<TickClock>| clock.now() <= 1)).update();
    let style = Style::new(Shape::Orb, Tint::Red, 4.0);
    change(&mut stage.app, |it| it.spawn(Bullet::new(0, Vec2::ZERO, Vec2::X * 40.0, style)));
    let mut x_after = |quarter_ticks: u32| {
        stage.frame_time(Duration::from_nanos(4_166_700) * quarter_ticks);
        stage.app.update();
        stage.frame_time(Duration::ZERO);
        stage.lit_center().x.round()
    };
    assert_eq!([2, 3, 1, 1, 2].map(&mut x_after), [0.0, 10.0, 20.0, 30.0, 40.0]);
}
