//! Fires, collides and draws 100,000 bullets. The shield follows the mouse.

use std::f32::consts::TAU;

use bevy::prelude::*;
use cachestorm::{
    Bullet, BulletCamera, BulletCommands, BulletPlugin, BulletRenderPlugin, Hitbox, Shape, Style,
    Tick, Tint, heading,
};

const BULLETS: usize = 100_000;
const ARMS: usize = 240;
const WORLD: Rect = Rect { min: Vec2::splat(-2_000.0), max: Vec2::splat(2_000.0) };

#[derive(Resource)]
struct Shield(Hitbox);

fn main() -> AppExit {
    App::new()
        .add_plugins((
            DefaultPlugins,
            BulletPlugin::default(),
            BulletRenderPlugin::with_draw_budget(BULLETS),
        ))
        .insert_resource(ClearColor(Color::BLACK))
        .insert_resource(Shield(Hitbox::still(Vec2::new(260.0, -120.0), 40.0)))
        .add_systems(Startup, spawn_camera)
        .add_systems(Tick, (follow_mouse, fly_and_collide, fire).chain())
        .run()
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((BulletCamera, Msaa::Off));
}

fn follow_mouse(window: Single<&Window>, mut shield: ResMut<Shield>) {
    let to_world = |cursor: Vec2| (cursor - window.size() / 2.0) * Vec2::new(1.0, -1.0);
    let Hitbox { to, radius, .. } = shield.0;
    shield.0 = Hitbox { from: to, to: window.cursor_position().map_or(to, to_world), radius };
}

/// One pass moves every bullet, drops those that leave the world, and offers those near the shield.
fn fly_and_collide(mut bullets: BulletCommands, shield: Res<Shield>) {
    bullets.sweep(WORLD, shield.0.reach(), |row| {
        if row.touches(&shield.0) {
            row.despawn();
        }
    });
}

fn fire(mut bullets: BulletCommands) {
    if bullets.population() >= BULLETS {
        return;
    }
    let now = bullets.now();
    bullets.spawn_batch((0..ARMS).map(|arm| {
        let way = heading(TAU * arm as f32 / ARMS as f32 + now as f32 * 0.013);
        let tint = [Tint::Cyan, Tint::Blue, Tint::Magenta][arm * 12 / ARMS % 3];
        Bullet::new(now, way * 120.0, way * 4.0, Style::new(Shape::Rice, tint, 2.5))
    }));
}
