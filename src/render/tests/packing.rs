//! Rows that are packed into 8 or 12 bytes, against the same rows with their floats whole.

use std::time::Duration;

use super::{stage::*, *};
use crate::{
    bullets::*,
    render::{pack::*, *},
};

const NOW: u32 = 1_000;

/// Every shape, age and time left, within `half_side` of `center`. Sizes are in pixels.
fn assorted(center: Vec2, half_side: Vec2, pixel: f32, radius: f32, speed: f32) -> Vec<Bullet> {
    let row = |nth: u32| {
        let key = Key::new(nth);
        let signed = |first| Vec2::new(key.child(first).signed(), key.child(first + 1).signed());
        let (shape, tint) = (Shape::ALL[nth as usize % 10], Tint::ALL[nth as usize % 12]);
        let style = Style::new(shape, tint, radius * pixel * (0.5 + key.fraction() / 2.0));
        let style = style.dimmed(nth as u8 % 7).with_highlight(nth.is_multiple_of(9));
        let born = NOW - key.child(5).below(if nth.is_multiple_of(2) { 9 } else { 900 });
        let row = Bullet::new(
            born,
            center + signed(1) * half_side * pixel,
            signed(3) * speed * pixel,
            style,
        );
        Bullet { key, expires: NOW + 2 + nth % 23, ..row }
    };
    (0..150).map(row).collect()
}

#[test]
fn the_picture_is_the_same_close_up_in_4k_far_from_the_origin_and_between_ticks() {
    let views = [
        (UVec2::splat(256), Vec2::ZERO, 0.02, 14.0),
        (UVec2::new(3_840, 128), Vec2::ZERO, 1.0, 6.0),
        (UVec2::new(3_840, 128), Vec2::ZERO, 4.0, 0.9),
        (UVec2::splat(256), Vec2::new(2e5, -3e5), 0.5, 6.0),
        (UVec2::splat(256), Vec2::new(2e5, -3e5), 8.0, 0.9),
    ];
    for (pixels, center, pixel, radius) in views {
        let mut stage = Stage::with_budget(usize::MAX);
        stage.resize(pixels);
        stage.zoom(pixel);
        stage.look_at(center);
        stage.app.insert_resource(DrawOptions::default());
        let everywhere = Rect::from_center_half_size(center, Vec2::splat(1e5));
        stage.app.add_systems(Tick, move |mut it: BulletCommands| {
            it.sweep(everywhere, Rect::EMPTY, |_| {})
        });
        stage.app.update();
        stage.app.world_mut().resource_mut::<TickClock>().set_now(NOW);
        let rows = assorted(center, pixels.as_vec2() * 0.55, pixel, radius, 3.5);
        change(&mut stage.app, |it| it.spawn_batch(rows));
        run_cleanup(stage.app.world_mut());
        stage.frame_time(Duration::from_millis(22));
        stage.app.update();
        stage.frame_time(Duration::ZERO);
        let (packed, small) = (stage.picture(), stage.bytes_in_a_row());

        // One bar, even out of sight, makes its whole table take the widest format.
        let bar = Style::new(Shape::Bar, Tint::Red, 1.0);
        change(&mut stage.app, |it| it.spawn(Bullet::new(0, center + 5e4, Vec2::X, bar)));
        let (whole, large) = (stage.picture(), stage.bytes_in_a_row());
        assert_eq!([small, large], [if radius < 1.0 { 8 } else { 12 }, 20]);

        let light = |it: &u8| f64::from(Srgba::gamma_function(f32::from(*it) / 255.0));
        let [packed, whole] = [packed, whole].map(|it| Vec::from_iter(it.iter().map(light)));
        let errors = packed.iter().zip(&whole).map(|(a, b)| (a - b).abs());
        let (worst, share) =
            (errors.clone().fold(0.0, f64::max), errors.sum::<f64>() / whole.iter().sum::<f64>());
        println!("{pixels} {center} {pixel}: worst {worst:.3}, share {share:.4}");
        // A speck is a pixel and a half wide, so a sixteenth of a pixel moves some of its light.
        assert!(worst < 0.35 && share < 0.09, "{pixels} {center} {pixel}: {worst} {share}");
        assert!((packed.iter().sum::<f64>() / whole.iter().sum::<f64>() - 1.0).abs() < 0.02);
    }
}

fn packed(rows: &[Bullet], format: Format, sheet: Option<Sheet>, now: u32) -> Vec<u32> {
    let rect = Rect::new(-500.0, -500.0, 500.0, 500.0);
    let view = BulletView { rect, unclipped: rect, units_per_pixel: 1.0, ..default() };
    let (packing, mut columns) = (Packing::new(&view, rect, sheet, now), BulletColumns::default());
    rows.iter().for_each(|row| row.push(&mut columns));
    let mut all = Vec::new();
    for piece in [Piece::List(rows), Piece::Columns(Bullet::common(&columns))] {
        for kernel in Kernel::available() {
            let mut words = vec![0_u32; rows.len() * format.bytes() / 4];
            all.push((
                packing.pack(format, piece, bytemuck::cast_slice_mut(&mut words), kernel),
                words,
            ));
        }
    }
    assert!(all.iter().all(|it| *it == all[0]), "a layout or a kernel differs");
    all.swap_remove(0).1
}

#[test]
fn a_row_that_is_far_away_or_nowhere_is_packed_off_screen() {
    let mut rows = assorted(Vec2::ZERO, Vec2::ONE, 1.0, 1.0, 1.0);
    for (row, x) in
        rows.iter_mut().zip([4_096.0, -1e30, f32::INFINITY, f32::NAN].into_iter().cycle())
    {
        row.x = x;
    }
    for format in [Format::Speck, Format::Small] {
        let words = packed(&rows, format, None, NOW);
        assert!(words.iter().step_by(format.bytes() / 4).all(|&it| (it as i16).abs() == i16::MAX));
    }
}

#[test]
fn a_spin_and_an_animation_go_on_evenly_at_any_age() {
    let style = Style::new(Shape::Star, Tint::Red, 4.0);
    let ages = || (0..600).chain(2_000_000..2_000_600);
    let rows =
        Vec::from_iter(ages().map(|age| Bullet::new(3_000_000 - age, Vec2::ZERO, Vec2::X, style)));
    let sheet =
        Sheet { image: default(), layout: None, frames: 5, ticks_per_frame: 3, turns: true };
    for format in [Format::Small, Format::Large] {
        let packed_ages = |sheet| {
            let words = packed(&rows, format, sheet, 3_000_000);
            Vec::from_iter(words.chunks(format.bytes() / 4).map(|it| it[it.len() - 1] >> 24))
        };
        let spin = |age: u32| if age < 256 { age } else { 99 + (age - 99) % 157 };
        assert_eq!(packed_ages(None), Vec::from_iter(ages().map(spin)));
        assert_eq!(packed_ages(Some(sheet)), Vec::from_iter(ages().map(|age| age / 3 % 5)));
    }
}
