//! Firing a pattern from an entity.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Bulletml, Fault, ScriptSet, Scripts, asset::Loader, step};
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
            .add_observer(start_inserted)
            .add_observer(stop_removed)
            .add_systems(Tick, around.in_set(ScriptSet));
        save_with_table::<Bullet, Scripts>(app);
    }
}

/// Fires a pattern from its entity's `Transform`. It starts once the pattern has loaded, and starts
/// again when the file is reloaded.
///
/// Remove it to hold fire, and insert it again to restart. Bullets in flight carry on either way.
/// [`Scripts`] tells whether it is still firing.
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
    /// What `aim` points at. With none, it points at [`Scripts::set_target`]'s point, if there is
    /// one. Otherwise, and once the entity has gone, it points straight down.
    pub target: Option<Entity>,
    /// The value of `$rank`, from 0 to 1. The default is 0.5.
    pub rank: f32,
    /// Whether the pattern starts again when it ends. On by default.
    pub repeats: bool,
    /// Whether left and right are swapped. It is off by default, and read when the pattern starts.
    pub mirrored: bool,
    /// The source of `$rand`. With none, a key is made from the `Entity`. Entity ids can
    /// differ between machines, so give one where a replay or a peer must see the same pattern.
    pub key: Option<Key>,
}

impl Emitter {
    /// An emitter with no target of its own.
    pub fn new(pattern: Handle<Bulletml>) -> Self {
        Self { pattern, target: None, rank: 0.5, repeats: true, mirrored: false, key: None }
    }

    /// The same emitter, with a target.
    #[must_use]
    pub fn aimed_at(self, target: Entity) -> Self {
        Self { target: Some(target), ..self }
    }

    fn rank(&self) -> f64 {
        if self.rank.is_nan() { 0.0 } else { self.rank.clamp(0.0, 1.0).into() }
    }

    /// Does nothing if the pattern has not loaded. The script is given its position before each step.
    fn start(
        &self,
        entity: Entity,
        assets: &Assets<Bulletml>,
        scripts: &mut Scripts,
        now: u32,
        is_repeat: bool,
    ) {
        let Some(Bulletml(pattern)) = assets.get(&self.pattern) else { return };
        // A given key must not be mixed with the tick, which depends on how fast the file loaded.
        let key = match self.key {
            Some(key) if !is_repeat => key,
            key => key.unwrap_or(Key::new(entity.index())).child(now),
        };
        let id = scripts.start(pattern.clone(), Vec2::ZERO, self.rank(), key);
        if self.mirrored {
            scripts.mirror(id);
        }
        scripts.of_entities.insert(entity, (id, pattern.clone()));
    }
}

/// Starting at once makes emitters run in the order of their insertion, and not in that of a query.
fn start_inserted(
    inserted: Trigger<OnInsert, Emitter>,
    emitters: Query<&Emitter>,
    assets: Res<Assets<Bulletml>>,
    clock: Res<TickClock>,
    mut scripts: ResMut<Scripts>,
) {
    if let Ok(emitter) = emitters.get(inserted.target()) {
        emitter.start(inserted.target(), &assets, &mut scripts, clock.now(), false);
    }
}

fn stop_removed(removed: Trigger<OnReplace, Emitter>, mut scripts: ResMut<Scripts>) {
    scripts.stop_entity(removed.target());
}

fn follow_emitters(
    emitters: Query<(Entity, &Emitter)>,
    positions: Positions,
    assets: Res<Assets<Bulletml>>,
    clock: Res<TickClock>,
    mut scripts: ResMut<Scripts>,
) {
    scripts.fault = None;
    // A restored snapshot may hold the scripts of entities that have since been despawned.
    let is_outdated = |entity: Entity, running: &Arc<_>| {
        let current = emitters.get(entity).ok().and_then(|(_, it)| assets.get(&it.pattern));
        current.is_none_or(|it| !Arc::ptr_eq(&it.0, running))
    };
    let outdated = scripts.of_entities.iter().filter(|(entity, it)| is_outdated(**entity, &it.1));
    for entity in outdated.map(|(&entity, _)| entity).collect::<Vec<_>>() {
        scripts.stop_entity(entity);
    }
    for (entity, emitter) in &emitters {
        let has_started = scripts.of_entities.contains_key(&entity);
        if !has_started || emitter.repeats && !scripts.is_firing(entity) {
            emitter.start(entity, &assets, &mut scripts, clock.now(), has_started);
        }
        if let Some((&(id, _), at)) = scripts.of_entities.get(&entity).zip(positions.of(entity)) {
            scripts.move_emitter(id, at);
            scripts.direct(id, emitter.target, emitter.rank());
        }
    }
    scripts.locate_targets(|entity| positions.of(entity));
}

/// Logs each fault once, because a pattern that repeats would pass the same limit again and again.
fn log_fault(scripts: Res<Scripts>, mut logged: Local<Vec<Fault>>) {
    if let Some(fault) = scripts.fault.as_ref().filter(|it| !logged.contains(it)) {
        warn!("{fault}");
        logged.push(fault.clone());
    }
}
