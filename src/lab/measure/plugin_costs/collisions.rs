//! Collision with few targets and with many, against bullets that are entities.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    bolts::{BOLTS, Bolt, TICKS, WORLD, anywhere, app, launch, top_up},
    cost::PluginCost,
};
use crate::{
    bullets::{
        BATCH, Bullet, Contact, Hit, Kernel, Key, Listed, Projectile, Removal, Style,
        TableCommands, Target, TargetIndex, TargetMoves, Targets, Tick, TickClock, heading,
        run_one_tick,
    },
    hash::StateHash,
    lab::{
        measure::{Cancelled, Progress},
        timing::seconds,
    },
};

const WARM_TICKS: usize = 60;

/// A hash of every hit so far (its target, and where the bullet was), and the number of hits.
#[derive(Resource, Default)]
struct Tally(StateHash, usize);

impl Tally {
    fn add(&mut self, target: Entity, at: Vec2, damage: f32) {
        self.0.add(&[target.index(), at.x.to_bits(), at.y.to_bits(), damage.to_bits()]);
        self.1 += 1;
    }
}

#[derive(Component)]
struct Drift(Vec2);

fn with_targets(mut app: App, count: u32) -> App {
    for key in (0..count).map(|nth| Key::new(u32::MAX).child(nth)) {
        let place = Transform::from_translation(anywhere(key).extend(0.0));
        app.world_mut().spawn((Target::new(14.0, 1), place, Drift(heading(key.fraction() * TAU))));
    }
    app.init_resource::<Tally>();
    app
}

fn drift(mut targets: Query<(&mut Transform, &Drift)>) {
    targets.iter_mut().for_each(|(mut place, drift)| place.translation += drift.0.extend(0.0));
}

fn in_a_table(removal: Removal, targets: u32) -> App {
    let sweep = |mut bolts: TableCommands<Bolt>, mut targets: Targets<Bolt>| {
        bolts.sweep_targets(WORLD, &mut targets, |_| Contact::Stop(1));
    };
    let tally = |mut hits: ResMut<Events<Hit<Bolt>>>, mut tally: ResMut<Tally>| {
        hits.drain().for_each(|it| tally.add(it.target, it.bullet.position(), it.bullet.damage));
    };
    let mut app = with_targets(app(removal), targets);
    app.add_systems(Tick, (drift, sweep, tally, top_up).chain());
    app
}

/// Position, velocity and style: all that the entities' loop reads. There is no `Transform`.
#[derive(Component)]
struct Flight(Vec2, Vec2, Style);

#[derive(Component)]
struct Damage(f32);

#[derive(Resource, Default)]
struct Alive(usize);

fn as_entities(targets: u32) -> App {
    let mut app = with_targets(app(Removal::Swap), targets);
    app.init_resource::<Alive>()
        .add_systems(Tick, (drift, sweep_entities, top_up_entities).chain());
    app
}

fn sweep_entities(
    mut commands: Commands,
    mut bolts: Query<(Entity, &mut Flight, &Damage)>,
    mut targets: TargetMoves,
    clock: Res<TickClock>,
    mut tally: ResMut<Tally>,
    mut alive: ResMut<Alive>,
    mut index: Local<TargetIndex>,
) {
    let blank = launch(0, 0).as_bullet();
    let bullet = |&Flight(Vec2 { x, y }, velocity, style): &Flight| Bullet {
        x,
        y,
        style,
        ..blank.with_velocity(velocity)
    };
    let sample = bolts.iter().take(TargetIndex::SAMPLE).map(|(_, flight, _)| bullet(flight));
    index.rebuild(clock.now(), &mut targets, sample);
    // The entities are copied into columns in batches, to use the same vectorised lookup.
    let (mut motion, mut styles) = ([[0.0; BATCH]; 4], [blank.style; BATCH]);
    let (mut owners, mut pairs) = ([(Entity::PLACEHOLDER, 0.0, false); BATCH], Vec::new());
    let (mut rest, kernel) = (bolts.iter_mut(), Kernel::best());
    while rest.len() > 0 {
        let len = rest.len().min(BATCH);
        for (row, (entity, mut flight, damage)) in (0..len).zip(&mut rest) {
            let Flight(at, velocity, style) = flight.bypass_change_detection();
            [motion[0][row], motion[1][row]] = at.to_array();
            [motion[2][row], motion[3][row]] = velocity.to_array();
            *at += *velocity;
            (styles[row], owners[row]) = (*style, (entity, damage.0, !WORLD.contains(*at)));
        }
        pairs.clear();
        index.find_batch(
            kernel,
            motion.each_ref().map(|it| &it[..]),
            &styles[..len],
            0,
            &mut pairs,
        );
        for pairs in pairs.chunk_by(|a, b| a.0 == b.0) {
            let row = pairs[0].0 as usize;
            let [x, y, vx, vy] = motion.each_ref().map(|column| column[row]);
            let before = Bullet { x, y, vx, vy, style: styles[row], ..blank };
            let touched = pairs.iter().map(|&(_, target)| &index.listed[target as usize]);
            if let Some(struck) = Listed::first(touched, 1, &before) {
                tally.add(struck.entity, before.position() + before.velocity(), owners[row].1);
                owners[row].2 = true;
            }
        }
        for &(entity, ..) in owners[..len].iter().filter(|&&(.., is_gone)| is_gone) {
            commands.entity(entity).despawn();
            alive.0 -= 1;
        }
    }
}

fn top_up_entities(world: &mut World) {
    let now = world.resource::<TickClock>().now();
    let missing = BOLTS - std::mem::replace(&mut world.resource_mut::<Alive>().0, BOLTS);
    let bolts = (0..missing).map(|nth| launch(now, nth));
    world.spawn_batch(
        bolts.map(|it| (Flight(it.position(), it.velocity(), it.style), Damage(it.damage))),
    );
}

pub(super) fn collisions(
    removal: Removal,
    progress: &Progress,
) -> Result<[PluginCost; 3], Cancelled> {
    let mut sides = [
        (format!("20 targets, {removal}"), in_a_table(removal, 20), Vec::new()),
        (format!("2,000 targets, {removal}"), in_a_table(removal, 2_000), Vec::new()),
        ("2,000 targets, entities".to_owned(), as_entities(2_000), Vec::new()),
    ];
    // Each side runs 20 ticks at a time, so that the others do not evict it from the cache.
    for _ in 0..(WARM_TICKS + TICKS) / 20 {
        if progress.is_cancelled() {
            return Err(Cancelled);
        }
        for (_, app, laps) in &mut sides {
            laps.extend((0..20).map(|_| seconds(|| run_one_tick(app.world_mut()))));
        }
    }
    let [few, many, entities] = sides.map(|(case, app, mut laps)| {
        let &Tally(hash, hits) = app.world().resource();
        PluginCost {
            hits_per_tick: hits / laps.len(),
            ..PluginCost::new(case, &mut laps[WARM_TICKS..], hash)
        }
    });
    let (many, entities) = (many.clone().against(&few, false), entities.against(&many, true));
    Ok([few, many, entities])
}
