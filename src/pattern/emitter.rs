//! Firing a pattern from an entity.

use std::sync::Arc;

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use super::{
    Bulletml, EmitterId, Fault, Pattern, ScriptSet, Scripts, asset::Loader, scripts::Aim, step,
};
use crate::bullets::{Bullet, Key, Positions, Tick, TickClock, save_with_table};

/// Runs each [`Emitter`], in [`ScriptSet`]. Add it after Bevy's `AssetPlugin`.
///
/// Patterns fire into the table of [`Bullet`]s, which you still sweep. A script that
/// passes a limit is stopped, and logged with its file and line.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct BulletmlPlugin {}

impl Plugin for BulletmlPlugin {
    fn build(&self, app: &mut App) {
        let around =
            (follow_emitters.before(step::step_scripts), log_fault.after(step::report_laser_flood));
        app.add_plugins(step::plugin)
            .init_asset::<Bulletml>()
            .register_asset_loader(Loader)
            .init_resource::<Started>()
            .add_observer(restart)
            .add_systems(Tick, around.in_set(ScriptSet));
        save_with_table::<Bullet, Scripts>(app);
        save_with_table::<Bullet, Started>(app);
    }
}

/// Fires a pattern from its entity's `Transform`, once that has loaded, and afresh when it changes.
///
/// Remove it to hold fire, and insert it again to restart. Bullets in flight carry on either way.
///
/// ```
/// use bevy::prelude::*;
/// use cachestorm::*;
///
/// fn spawn_boss(mut commands: Commands, assets: Res<AssetServer>) {
///     let player = commands.spawn(Transform::from_xyz(0.0, -200.0, 0.0)).id();
///     let gun = Emitter::new(assets.load("flower.xml")).aimed_at(player);
///     commands.spawn((gun, Transform::from_xyz(0.0, 200.0, 0.0)));
/// }
///
/// fn fly(mut bullets: BulletCommands) {
///     bullets.sweep(Rect::new(-400.0, -300.0, 400.0, 300.0), Rect::EMPTY, |_| {});
/// }
///
/// App::new()
///     .add_plugins((MinimalPlugins, AssetPlugin::default()))
///     .add_plugins((BulletPlugin::default(), BulletmlPlugin::default()))
///     .add_systems(Startup, spawn_boss)
///     .add_systems(Tick, fly.after(ScriptSet))
///     .update();
/// ```
#[derive(Component, Clone, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct Emitter {
    /// What it fires.
    pub pattern: Handle<Bulletml>,
    /// What `aim` points at. With none, or once that entity has gone, it points straight down.
    pub target: Option<Entity>,
    /// The value of `$rank`, from 0 to 1. It starts at 0.5.
    pub rank: f32,
    /// Whether the pattern starts again when it ends. It starts on.
    pub repeats: bool,
    /// The source of `$rand`. With none, each entity gets its own, from its `Entity`. Those can
    /// differ between machines, so give one where a replay or a peer must see the same pattern.
    pub key: Option<Key>,
}

impl Emitter {
    /// One that aims straight down.
    pub fn new(pattern: Handle<Bulletml>) -> Self {
        Self { pattern, target: None, rank: 0.5, repeats: true, key: None }
    }

    /// The same one, with a target.
    #[must_use]
    pub fn aimed_at(self, target: Entity) -> Self {
        Self { target: Some(target), ..self }
    }
}

/// The script that each entity was last given, and its pattern.
#[derive(Resource, Clone, Default, Deref, DerefMut)]
struct Started(EntityHashMap<(EmitterId, Arc<Pattern>)>);

fn restart(
    inserted: Trigger<OnInsert, Emitter>,
    mut started: ResMut<Started>,
    mut scripts: ResMut<Scripts>,
) {
    if let Some((id, _)) = started.remove(&inserted.target()) {
        scripts.stop(id);
    }
}

fn follow_emitters(
    emitters: Query<(Entity, &Emitter)>,
    (positions, assets, clock): (Positions, Res<Assets<Bulletml>>, Res<TickClock>),
    mut scripts: ResMut<Scripts>,
    mut started: ResMut<Started>,
) {
    started.retain(|&entity, (id, running)| {
        let goes_on = emitters.get(entity).is_ok_and(|(_, emitter)| {
            let is_current =
                assets.get(&emitter.pattern).is_some_and(|it| Arc::ptr_eq(&it.0, running));
            is_current && (!emitter.repeats || scripts.is_running(*id))
        });
        if !goes_on {
            scripts.stop(*id);
        }
        goes_on
    });
    for (entity, emitter) in &emitters {
        let Some((pattern, at)) = assets.get(&emitter.pattern).zip(positions.of(entity)) else {
            continue;
        };
        let (id, _) = started.entry(entity).or_insert_with(|| {
            let key = emitter.key.unwrap_or(Key::new(entity.index())).child(clock.now());
            (scripts.start(pattern.0.clone(), at, 0.0, key), pattern.0.clone())
        });
        let rank = if emitter.rank.is_nan() { 0.0 } else { emitter.rank.clamp(0.0, 1.0) };
        scripts.move_emitter(*id, at);
        scripts.direct(*id, emitter.target.map_or(Aim::Down, Aim::At), rank.into());
    }
    scripts.locate_targets(|entity| positions.of(entity));
}

/// A pattern that repeats would pass the same limit again and again.
fn log_fault(mut scripts: ResMut<Scripts>, mut logged: Local<Vec<Fault>>) {
    if let Some(fault) = scripts.take_fault().filter(|it| !logged.contains(it)) {
        warn!("{fault}");
        logged.push(fault);
    }
}
