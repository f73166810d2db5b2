//! A top-down shooter: 200,000 homing shots against 2,000 enemies. Fly with the arrows or WASD.
//!
//! Enemies are ordinary sprite entities. Shots are rows of a table that is declared here.

#![allow(clippy::disallowed_methods, reason = "only art uses the platform's trigonometry")]

use std::f32::consts::TAU;

use bevy::{
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use cachestorm::*;

projectile! {
    /// `prey` is the number of the enemy that it chases.
    struct Dart in DartColumns { damage: f32, prey: u32 }
}

const ENEMIES: u32 = 2_000;
const DARTS: usize = 200_000;
const DART_SPEED: f32 = 5.0;
const DART_TICKS: u32 = 500;
const HOSTILE: u32 = 1;
const ENEMY_HEALTH: f32 = 140.0;
const PLAYER_HEALTH: f32 = 100.0;

/// The atlas is one row of cells: four frames of a dart, then an enemy, then the player.
const CELL: u32 = 32;
const ENEMY_CELL: usize = 4;
const PLAYER_CELL: usize = 5;

#[derive(Component)]
struct Player {
    health: f32,
    kills: u32,
}

#[derive(Component)]
struct Enemy {
    number: u32,
    health: f32,
}

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, BulletPlugin::default(), BulletRenderPlugin::default()))
        .add_plugins(TablePlugin::<Dart>::with_max_rows(DARTS))
        .insert_resource(ClearColor(Color::srgb(0.02, 0.02, 0.04)))
        .add_systems(Startup, set_up)
        .add_systems(Tick, (fly, close_in, home, sweep, wound, fire).chain())
        .add_systems(Update, (follow, show_score))
        .run()
}

/// The colour at a point of a cell, which runs from -1 to 1 and faces +x.
fn paint(cell: usize, at: Vec2) -> Color {
    let (color, depth) = match cell {
        ENEMY_CELL => {
            let spikes = 0.72 + 0.25 * (at.to_angle() * 7.0).cos();
            let is_eye = at.distance(Vec2::X * 0.15) < 0.25;
            (if is_eye { Color::WHITE } else { Color::srgb(1.0, 0.25, 0.3) }, spikes - at.length())
        }
        PLAYER_CELL => {
            let (nose, notch) = (0.95 - at.x - 2.0 * at.y.abs(), at.x + 0.4 + 0.6 * at.y.abs());
            (Color::srgb(1.0, 0.9, 0.4), nose.min(notch))
        }
        frame => {
            let tail = at.y + (at.x * 4.0 + frame as f32 * TAU / 4.0).sin() * (1.0 - at.x) * 0.12;
            (Color::srgb(0.2, 0.7, 1.0), (0.14 * (at.x + 1.0) - tail.abs()).min(0.95 - at.x))
        }
    };
    color.with_alpha((depth * 12.0).clamp(0.0, 1.0))
}

fn atlas() -> Image {
    let size = Extent3d { width: CELL * 6, height: CELL, depth_or_array_layers: 1 };
    let pixel = |x: u32, y: u32| {
        let at = (UVec2::new(x % CELL, y).as_vec2() + 0.5) / CELL as f32 * 2.0 - 1.0;
        paint((x / CELL) as usize, at).to_srgba().to_u8_array()
    };
    let bytes = (0..size.width * CELL).flat_map(|nth| pixel(nth % size.width, nth / size.width));
    Image::new(
        size,
        TextureDimension::D2,
        bytes.collect(),
        TextureFormat::Rgba8UnormSrgb,
        default(),
    )
}

fn set_up(
    mut commands: Commands,
    (mut images, mut layouts): (ResMut<Assets<Image>>, ResMut<Assets<TextureAtlasLayout>>),
    mut darts: ResMut<Appearance<Dart>>,
) {
    let image = images.add(atlas());
    let layout = layouts.add(TextureAtlasLayout::from_grid(UVec2::splat(CELL), 6, 1, None, None));
    let sprite = |index| {
        Sprite::from_atlas_image(image.clone(), TextureAtlas { layout: layout.clone(), index })
    };
    let player = Player { health: PLAYER_HEALTH, kills: 0 };
    commands.spawn((
        player,
        sprite(PLAYER_CELL),
        Transform::from_xyz(0.0, 0.0, 3.0).with_scale(Vec3::splat(1.5)),
    ));
    commands.spawn((BulletCamera, Msaa::Off, Transform::from_scale(Vec3::new(1.5, 1.5, 1.0))));
    for number in 0..ENEMIES {
        let place = Transform::from_translation(lair(Vec2::ZERO, Key::new(number)).extend(2.0));
        let enemy = Enemy { number, health: ENEMY_HEALTH };
        commands.spawn((enemy, Target::new(14.0, HOSTILE), sprite(ENEMY_CELL), place));
    }
    (darts.image, darts.layout) = (Some(image), Some(layout));
    (darts.frames, darts.blend, darts.opacity, darts.z) = (4, Blend::Add, 0.3, 1.0);
}

/// Somewhere out of sight.
fn lair(player: Vec2, key: Key) -> Vec2 {
    player + heading(key.fraction() * TAU) * (1_150.0 + 3_000.0 * key.child(1).fraction())
}

fn fly(keys: Res<ButtonInput<KeyCode>>, mut player: Single<&mut Transform, With<Player>>) {
    use KeyCode::*;
    let held = |either: [KeyCode; 2]| f32::from(u8::from(keys.any_pressed(either)));
    let x = held([ArrowRight, KeyD]) - held([ArrowLeft, KeyA]);
    if let Some(way) = Vec2::new(x, held([ArrowUp, KeyW]) - held([ArrowDown, KeyS])).try_normalize()
    {
        player.translation += way.extend(0.0) * 4.0;
        player.rotation = Quat::from_rotation_z(way.to_angle());
    }
}

fn close_in(
    player: Single<(&Transform, &mut Player)>,
    mut enemies: Query<(&mut Transform, &mut Enemy, &mut Target), Without<Player>>,
    clock: Res<TickClock>,
) {
    let (ship, mut player) = player.into_inner();
    let (ship, has_lost) = (ship.translation.truncate(), player.health <= 0.0);
    if has_lost {
        *player = Player { health: PLAYER_HEALTH, kills: 0 };
    }
    for (mut place, mut enemy, mut target) in &mut enemies {
        let inwards = ship - place.translation.truncate();
        let speed = 1.5 + 1.5 * Key::new(enemy.number).child(2).fraction();
        place.translation += inwards.normalize_or_zero().extend(0.0) * speed;
        let has_bitten = inwards.length() < 28.0;
        player.health -= f32::from(u8::from(has_bitten));
        if has_lost || has_bitten || enemy.health <= 0.0 {
            let lair = lair(ship, Key::new(enemy.number).child(clock.now()));
            (place.translation, enemy.health) = (lair.extend(2.0), ENEMY_HEALTH);
            target.move_from(lair);
        }
    }
}

fn home(mut darts: TableCommands<Dart>, enemies: Query<(&Transform, &Enemy)>) {
    let mut places = [Vec2::ZERO; ENEMIES as usize];
    for (place, enemy) in &enemies {
        places[enemy.number as usize] = place.translation.truncate();
    }
    darts.par_chunks_mut(|darts| {
        for row in 0..darts.x.len() {
            let to_prey = places[darts.prey[row] as usize] - Vec2::new(darts.x[row], darts.y[row]);
            let turned =
                Vec2::new(darts.vx[row], darts.vy[row]) + to_prey.normalize_or_zero() * 0.04;
            (darts.vx[row], darts.vy[row]) = turned.clamp_length_max(DART_SPEED).into();
        }
    });
}

fn sweep(mut darts: TableCommands<Dart>, mut targets: Targets<Dart>) {
    let everywhere = Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };
    darts.sweep_targets(everywhere, &mut targets, |_| Contact::Stop(HOSTILE));
}

fn wound(
    mut hits: EventReader<Hit<Dart>>,
    mut enemies: Query<&mut Enemy>,
    mut player: Single<&mut Player>,
) {
    for hit in hits.read() {
        if let Some(mut enemy) = enemies.get_mut(hit.target).ok().filter(|it| it.health > 0.0) {
            enemy.health -= hit.bullet.damage;
            player.kills += u32::from(enemy.health <= 0.0);
        }
    }
}

/// Six turrets circle the player, and keep the table full.
fn fire(mut darts: TableCommands<Dart>, player: Single<&Transform, With<Player>>) {
    let (now, count) = (darts.now(), (DARTS - darts.population()).min(4_000) as u32);
    darts.spawn_batch((0..count).map(|nth| {
        let key = Key::new(now).child(nth);
        let way = heading((nth % 6) as f32 * TAU / 6.0 + now as f32 * 0.02);
        let velocity =
            way.rotate(heading(key.signed() * 0.15)) * (2.0 + 3.0 * key.child(1).fraction());
        let dart = Dart::new(
            now,
            player.translation.truncate() + way * 90.0,
            velocity,
            Style::sprite(0, 7.0),
        );
        let (damage, prey) = (0.1 + 0.2 * key.child(2).fraction(), key.child(3).below(ENEMIES));
        Dart { damage, prey, ..dart.lasting(DART_TICKS) }
    }));
}

fn follow(
    player: Single<&Transform, With<Player>>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Player>)>,
    time: Res<Time>,
) {
    camera.translation.smooth_nudge(&player.translation, 4.0, time.delta_secs());
}

fn show_score(mut window: Single<&mut Window>, player: Single<&Player>, darts: Res<Table<Dart>>) {
    let Player { health, kills } = **player;
    window.title = format!("Survivors: {health} health, {kills} kills, {} darts", darts.len());
}
