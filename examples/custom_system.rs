//! A behaviour of your own: a shield that catches the bullet that hit it, and then sends it back.
//!
//! The hit gives the bullet's id. That stays good while cleanup moves rows about, so another
//! system can find the bullet many ticks later.

use std::collections::VecDeque;

use bevy::prelude::*;
use cachestorm::{
    Bullet, BulletCamera, BulletCommands, BulletPlugin, BulletRenderPlugin, Hitbox, Id, Key, Shape,
    Style, Tick, Tint,
};

const WORLD: Rect = Rect { min: Vec2::splat(-700.0), max: Vec2::splat(700.0) };
const SHIELD: Hitbox = Hitbox::still(Vec2::new(0.0, -120.0), 110.0);
const HOLD_TICKS: u32 = 20;

/// A style's tag means whatever you want. Here it keeps a bullet from being caught twice.
const TOUCHED: u8 = 1;
const HOSTILE: Style = Style::new(Shape::Arrow, Tint::Red, 6.0);
const HELD: Style = Style::new(Shape::Star, Tint::White, 5.0).with_tag(TOUCHED);
const RETURNED: Style = Style::new(Shape::Arrow, Tint::Cyan, 6.0).with_tag(TOUCHED);

struct Catch {
    id: Id,
    rebound: Vec2,
    release_at: u32,
}

/// Oldest first.
#[derive(Resource, Default)]
struct Caught(VecDeque<Catch>);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, BulletPlugin::default(), BulletRenderPlugin::default()))
        .insert_resource(ClearColor(Color::BLACK))
        .init_resource::<Caught>()
        .add_systems(Startup, spawn_scene)
        .add_systems(Tick, (fly_and_catch, reflect, rain).chain())
        .run()
}

fn spawn_scene(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    commands.spawn(BulletCamera);
    commands.spawn((
        Mesh2d(meshes.add(Circle::new(SHIELD.radius).mesh().resolution(96))),
        MeshMaterial2d(materials.add(Color::srgb(0.05, 0.2, 0.3))),
        Transform::from_translation(SHIELD.to.extend(0.0)),
    ));
}

fn fly_and_catch(mut bullets: BulletCommands, mut caught: ResMut<Caught>) {
    let release_at = bullets.now() + HOLD_TICKS;
    bullets.sweep(WORLD, SHIELD.reach(), |mut row| {
        let bullet = row.get();
        if bullet.style.tag() != TOUCHED && bullet.touches(&SHIELD) {
            let normal = (bullet.position() - SHIELD.to).normalize_or(Vec2::Y);
            let rebound = bullet.velocity().reflect(normal);
            caught.0.push_back(Catch { id: row.id(), rebound, release_at });
            row.set(Bullet { style: HELD, ..bullet.with_velocity(Vec2::ZERO) });
        }
    });
}

fn reflect(mut bullets: BulletCommands, mut caught: ResMut<Caught>) {
    let now = bullets.now();
    while let Some(Catch { id, rebound, .. }) = caught.0.pop_front_if(|it| it.release_at <= now) {
        // If it has been despawned in the meantime, its id is stale and finds nothing.
        if let Some(bullet) = bullets.get(id) {
            bullets.set(id, Bullet { style: RETURNED, ..bullet.with_velocity(rebound) });
        }
    }
}

fn rain(mut bullets: BulletCommands) {
    let now = bullets.now();
    for drop in 0..3 {
        let x = Key::new(now).child(drop).signed() * 350.0;
        bullets.spawn(Bullet::new(now, Vec2::new(x, 400.0), Vec2::new(0.0, -4.0), HOSTILE));
    }
}
