//! What reaches the screen. A broken shader only logs, so these look at the pixels.
//!
//! They need an adapter, for which Mesa's software Vulkan will do, but no display.

use super::{stage::*, *};
use crate::{bullets::*, render::*};

#[test]
fn layers_draw_when_others_are_empty_and_bullets_are_on_top() {
    for (hdr, msaa) in [(false, Msaa::Off), (true, Msaa::Sample4)] {
        let mut stage = Stage::new(Camera { hdr, ..default() }, msaa);
        assert_eq!(stage.channel_on_top(), None);
        stage.shot(Tint::Green);
        assert_eq!(stage.channel_on_top(), Some("green"));
        let bullet = stage.bullet(0.0, Shape::Orb, Tint::Red);
        stage.shot(Tint::Green);
        let cover = |mut strokes: Strokes| {
            strokes.pen(600.0).paint(Color::srgb(0.0, 0.0, 1.0), 100.0).dot(Vec2::ZERO);
        };
        stage.app.add_systems(PostUpdate, cover.in_set(SyncSet));
        assert_eq!(stage.channel_on_top(), Some("red"));
        change(&mut stage.app, |bullets| bullets.despawn(bullet));
        assert_eq!(stage.channel_on_top(), Some("blue"));
    }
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

#[test]
fn a_highlight_adds_a_yellow_ring_and_dimming_darkens_on_both_paths() {
    let red = Style::new(Shape::Orb, Tint::Red, 20.0);
    let picture = |budget, style: Style| {
        let renderer = BulletRenderPlugin::with_draw_budget(budget);
        let mut stage = Stage::drawing_with(renderer, Camera::default(), Msaa::Off);
        change(&mut stage.app, |it| it.spawn(Bullet::new(0, Vec2::ZERO, Vec2::X, style)));
        stage.picture()
    };
    let green_on_ring = |style| picture(9, style).get_pixel(SIDE / 2 + 32, SIDE / 2).0[1];
    assert!(green_on_ring(red) < 60 && green_on_ring(red.with_highlight(true)) > 180);
    let mut stage = Stage::new(Camera::default(), Msaa::Off);
    stage.app.insert_resource(DrawOptions { hollow_highlights: true, flashes: false, ..default() });
    change(&mut stage.app, |it| {
        it.spawn(Bullet::new(0, Vec2::ZERO, Vec2::X, red.with_highlight(true)))
    });
    let hollow = stage.picture();
    let [center, edge, ring] = [0, 16, 32].map(|x| hollow.get_pixel(SIDE / 2 + x, SIDE / 2).0);
    assert!(center[0] < 60 && edge[0] > 180 && ring[1] < 60, "{center:?} {edge:?} {ring:?}");
    for budget in [0, 9] {
        let small = Style::new(Shape::Orb, Tint::Red, 3.0);
        let [plain, dimmed] = [0, 8]
            .map(|it| picture(budget, small.dimmed(it)).pixels().map(|it| it.0[0]).max().unwrap());
        assert!(dimmed > plain / 3 && dimmed < plain / 3 * 2, "{budget}: {plain} {dimmed}");
    }
}

#[test]
fn no_shader_value_is_flat_since_browsers_draw_those_slowly() {
    assert!(!include_str!("../../../assets/shaders/layers.wgsl").contains("@interpolate(flat"));
}
