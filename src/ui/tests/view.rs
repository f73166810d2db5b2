//! What is shown of a run.

use super::*;

#[test]
fn shake_and_flashes_can_each_be_switched_off() {
    for (shake, flashes) in [(true, false), (false, true)] {
        let mut app = playing(60);
        app.insert_resource(Settings { shake, flashes, ..default() });
        tap(&mut app, KeyCode::KeyX);
        frames(&mut app, 4);
        assert_eq!(app.world().resource::<ui::camera::Shake>().0 != Vec2::ZERO, shake);
        assert_eq!(app.world().resource::<render::DrawOptions>().flashes, flashes);
    }
}

#[test]
fn the_field_is_letterboxed_in_any_window_and_a_minimised_one_plays_on() {
    let mut app = playing(60);
    let sizes = [
        (0, 0, 1.0),
        (1, 1, 1.0),
        (3440, 1440, 1.0),
        (800, 600, 1.0),
        (1600, 900, 1.25),
        (3840, 2160, 2.0),
    ];
    for (width, height, scale) in sizes {
        let mut windows = app.world_mut().query::<&mut Window>();
        let resolution = &mut windows.single_mut(app.world_mut()).unwrap().into_inner().resolution;
        resolution.set_scale_factor(scale);
        resolution.set_physical_resolution(width, height);
        assert!(!is_paused(&mut app));
        let field = app.world().resource::<ui::surface::FieldOnScreen>().0;
        let surface = app.world().resource::<ui::surface::Surface>().size;
        assert!((field.aspect_ratio() - 480.0 / 560.0).abs() < 1e-3, "{field:?}");
        let is_inside = field.min.x >= 0.0
            && field.min.y >= 0.0
            && field.max.x <= surface.x
            && field.max.y <= surface.y;
        assert!(is_inside || width <= 1, "{field:?} in {surface}");
    }
}
