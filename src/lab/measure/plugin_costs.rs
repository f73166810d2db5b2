//! What the public API costs: a user's loop against bare vectors, and collision against entities.

use std::{f32::consts::TAU, hint::black_box};

use bevy::prelude::*;
use serde::Serialize;

use super::{Cancelled, Progress, percentile, seconds};
use crate::{
    bullets::{
        BATCH, Bullet, BulletPlugin, Contact, Hit, Kernel, Key, Listed, Positions, Projectile,
        Removal, Strategy, Style, Table, TableCommands, TablePlugin, Target, TargetIndex, Targets,
        Tick, TickClock, heading, run_one_tick,
    },
    hash::StateHash,
    projectile,
};

projectile! {
    struct Bolt in BoltColumns { damage: f32 }
}

const BOLTS: usize = 200_000;
const WORLD: Rect = Rect { min: Vec2::splat(-2_048.0), max: Vec2::splat(2_048.0) };
const WARM_TICKS: usize = 60;
const TICKS: usize = 300;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct PluginCost {
    pub case: String,
    pub median_ms: f64,
    /// The case that it is to be compared with.
    pub against: Option<String>,
    pub ratio: Option<f64>,
    /// Cases that do the same work have the same.
    pub state_hash: StateHash,
    pub hits_per_tick: usize,
    /// Whether `state_hash` must be that of `against`.
    #[serde(skip)]
    pub is_same_work: bool,
}

/// The sides of each comparison take turns, on one thread.
pub(crate) fn plugin_costs(progress: &Progress) -> Result<Vec<PluginCost>, Cancelled> {
    progress.announce("the plugin's API".to_owned());
    let mut costs = slice_loops();
    for removal in [Removal::Ordered, Removal::Swap] {
        costs.extend(collisions(removal, progress)?);
    }
    Ok(costs)
}

impl PluginCost {
    fn new(case: String, laps: &mut [f64], state_hash: StateHash) -> Self {
        let median_ms = percentile(laps, 0.5) * 1e3;
        Self {
            case,
            median_ms,
            against: None,
            ratio: None,
            state_hash,
            hits_per_tick: 0,
            is_same_work: false,
        }
    }

    fn against(self, other: &Self, is_same_work: bool) -> Self {
        let (against, ratio) = (Some(other.case.clone()), Some(self.median_ms / other.median_ms));
        Self { against, ratio, is_same_work, ..self }
    }
}

fn anywhere(key: Key) -> Vec2 {
    Vec2::new(key.child(1).signed(), key.child(2).signed()) * WORLD.max
}

fn launch(now: u32, nth: usize) -> Bolt {
    let key = Key::new(now).child(nth as u32);
    let velocity = heading(key.fraction() * TAU) * 6.0;
    Bolt { damage: 1.0, ..Bolt::new(now, anywhere(key), velocity, Style::sprite(0, 4.0)) }
}

fn app(removal: Removal) -> App {
    let mut app = App::new();
    app.insert_resource(Strategy { removal, threads: 1, ..default() })
        .add_plugins((BulletPlugin::default(), TablePlugin::<Bolt>::default()));
    app
}

fn top_up(mut bolts: TableCommands<Bolt>) {
    let (now, missing) = (bolts.now(), BOLTS - bolts.population());
    bolts.spawn_batch((0..missing).map(|nth| launch(now, nth)));
}

/// A black hole, which also wears shots down. It is inlined into each side.
#[inline(always)]
fn pull([x, y]: [&[f32]; 2], [vx, vy, damage]: [&mut [f32]; 3]) {
    let positions = x.iter().zip(y);
    for (((x, y), (vx, vy)), damage) in positions.zip(vx.iter_mut().zip(vy)).zip(damage) {
        let strength = 40.0 / (x * x + y * y + 100.0);
        (*vx, *vy, *damage) = (*vx - x * strength, *vy - y * strength, *damage * 0.999);
    }
}

/// Ours is a whole tick, with its schedule and its cleanup.
fn slice_loops() -> Vec<PluginCost> {
    let mut app = app(Removal::Ordered);
    let _ = app.world_mut().run_system_cached(top_up);
    app.add_systems(Tick, |mut bolts: TableCommands<Bolt>| {
        let rows = bolts.columns_mut();
        pull([rows.x, rows.y], [rows.vx, rows.vy, rows.damage]);
    });
    let column =
        |field: fn(Bolt) -> f32| Vec::from_iter((0..BOLTS).map(|nth| field(launch(0, nth))));
    let fields: [fn(Bolt) -> f32; 5] =
        [|it| it.x, |it| it.y, |it| it.vx, |it| it.vy, |it| it.damage];
    let mut bare = fields.map(column);
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..TICKS {
        ours.push(seconds(|| run_one_tick(app.world_mut())));
        let [x, y, vx, vy, damage] = black_box(&mut bare);
        theirs.push(seconds(|| pull([x, y], [vx, vy, damage])));
    }
    let table = app.world().resource::<Table<Bolt>>();
    let our_hash = table.iter().map(|it| fields.map(|field| field(it))).collect();
    let their_hash = (0..BOLTS).map(|row| bare.each_ref().map(|column| column[row])).collect();
    let bare = PluginCost::new("loop, bare vectors".into(), &mut theirs, their_hash);
    let table = PluginCost::new("loop, table".into(), &mut ours, our_hash).against(&bare, true);
    vec![bare, table]
}

/// Of every hit so far: its target, and where the bullet was.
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

/// All that the rival's hot loop reads. It has no `Transform` to pay for.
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
    (mut commands, mut bolts): (Commands, Query<(Entity, &mut Flight, &Damage)>),
    (mut targets, positions): (Query<(Entity, &mut Target)>, Positions),
    (clock, mut tally, mut alive): (Res<TickClock>, ResMut<Tally>, ResMut<Alive>),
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
    index.rebuild(clock.now(), &mut targets, &positions, sample);
    // It gathers a batch at a time into columns, to get the same vectorised lookup.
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
            (motion.each_ref().map(|it| &it[..]), &styles[..len]),
            0,
            &mut pairs,
        );
        for pairs in pairs.chunk_by(|a, b| a.0 == b.0) {
            let row = pairs[0].0 as usize;
            let [x, y, vx, vy] = motion.each_ref().map(|column| column[row]);
            let before = Bullet { x, y, vx, vy, style: styles[row], ..blank };
            let touched = pairs.iter().map(|&(_, target)| &index.listed[target as usize]);
            if let Some(struck) = Listed::first(touched, 1, &before) {
                tally.add(struck.entity, before.moved().position(), owners[row].1);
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

fn collisions(removal: Removal, progress: &Progress) -> Result<[PluginCost; 3], Cancelled> {
    let mut sides = [
        (format!("20 targets, {removal}"), in_a_table(removal, 20), Vec::new()),
        (format!("2,000 targets, {removal}"), in_a_table(removal, 2_000), Vec::new()),
        ("2,000 targets, entities".to_owned(), as_entities(2_000), Vec::new()),
    ];
    // A side runs for a while at a time, so that the others do not take its place in the cache.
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
