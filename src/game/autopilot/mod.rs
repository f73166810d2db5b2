//! The autopilot. It sees where things are and how they move, as a person does, and answers with
//! a stick and four buttons. It cannot read scripts, and has no protection of its own.

mod planner;

use bevy::prelude::*;

use self::planner::{Planner, STEP_TICKS, Threat};
use super::{
    Arena, Gauge, Opponent, Pickup, Risk, Score, Ship, ShipState, TickInput, garbage::drag::Drag,
    player::ship::EDGE, run::saved_state::add_run_state, steps::Step,
};
use crate::bullets::{
    Laser, Lasers, Projectile, Shape, Table, TableCommands, Tick, TickClock, Zone, heading,
};

/// The autopilot bombs with this many ticks of the deathbomb window left.
const LAST_MOMENT: u32 = 2;
/// Extra room that the autopilot leaves around an enemy, which may fire or turn.
const WARINESS: f32 = 14.0;
/// The autopilot is off a laser's line this many ticks before the beam comes.
const LASER_MARGIN: f32 = 14.0;
/// The autopilot goes after pickups below this height, measured from the view's centre.
const PICKUP_CEILING: f32 = -60.0;
/// A pilot that seeks risk circles at this height, by this much, at this many radians a tick.
const BOLD_HEIGHT: f32 = 0.0;
const WEAVE: Vec2 = Vec2::new(16.0, 60.0);
const WEAVE_RATE: f32 = 0.03;

#[derive(Resource, Clone)]
pub(super) struct Autopilot {
    /// Bullets younger than this are not seen. It and `may_bomb` handicap the fairness test.
    pub reaction_ticks: u32,
    pub may_bomb: bool,
    /// The autopilot commits once the gauge reaches this size.
    pub batch: u32,
    /// Whether it plays for points, and not only to survive: it weaves close under the enemy, parries,
    /// and keeps its chain.
    pub seeks_risk: bool,
    velocity: Vec2,
    threats: Vec<Threat>,
    /// The laser warnings at the last plan. A beam is unseen in the tick in which its warning ends.
    warnings: Vec<Laser>,
    planner: Planner,
}

impl Default for Autopilot {
    fn default() -> Self {
        let planner = Planner::default();
        Self {
            reaction_ticks: 0,
            may_bomb: true,
            batch: Gauge::CAPACITY,
            seeks_risk: false,
            velocity: Vec2::ZERO,
            threats: Vec::new(),
            warnings: Vec::new(),
            planner,
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    add_run_state::<Autopilot>(app);
    app.configure_sets(Tick, Step::See.run_if(resource_exists::<Autopilot>))
        .add_systems(Tick, fly.run_if(resource_exists::<Autopilot>).in_set(Step::Decide));
}

/// Lists one hostile table's rows as threats, in the ticks in which the autopilot plans.
pub(super) fn see<S: Projectile>(
    mut pilot: ResMut<Autopilot>,
    mut hostiles: TableCommands<S>,
    ship: Res<Ship>,
    arena: Res<Arena>,
    drag: Res<Drag>,
) {
    let now = hostiles.now();
    if now.is_multiple_of(STEP_TICKS) {
        hostiles.visit_in(Zone::Box(arena.view.inflate(EDGE)), |row| {
            let bullet = row.get().as_bullet();
            // A beam needs no reaction time, because its warning line or its head came first.
            if bullet.age(now) > pilot.reaction_ticks || bullet.style.shape() == Shape::Bar {
                let radius = bullet.style.hit_radius() + ship.hit_radius;
                let offset = bullet.position() - ship.position;
                pilot.threats.push(Threat {
                    offset,
                    velocity: bullet.velocity() * drag.speed_of(&bullet),
                    radius,
                    from_tick: 0.0,
                });
            }
        });
    }
}

fn fly(
    mut pilot: ResMut<Autopilot>,
    mut input: ResMut<TickInput>,
    ship: Res<Ship>,
    arena: Res<Arena>,
    clock: Res<TickClock>,
    opponents: Query<&Opponent>,
    pickups: Res<Table<Pickup>>,
    lasers: Res<Lasers>,
    gauge: Res<Gauge>,
    risk: Res<Risk>,
    score: Res<Score>,
) {
    let pilot = &mut *pilot;
    if clock.now().is_multiple_of(STEP_TICKS) {
        pilot.threats.extend(opponents.iter().map(|opponent| Threat {
            offset: opponent.position - ship.position,
            velocity: opponent.last_move,
            radius: opponent.ram_radius() + ship.hit_radius + WARINESS,
            from_tick: 0.0,
        }));
        let earlier = std::mem::replace(&mut pilot.warnings, lasers.warnings().to_vec());
        let ended = earlier.iter().filter(|it| it.age + STEP_TICKS >= it.warning);
        for laser in
            lasers.warnings().iter().chain(ended).filter(|it| it.age > pilot.reaction_ticks)
        {
            let from_tick = (laser.warning - laser.age) as f32 - LASER_MARGIN;
            pilot.threats.extend(laser.pieces(0).map(|piece| Threat {
                offset: piece.position() - ship.position,
                velocity: Vec2::ZERO,
                radius: piece.style.hit_radius() + ship.hit_radius,
                from_tick,
            }));
        }
        let room = arena.bounds.inflate(-EDGE);
        let room = Rect { min: room.min - ship.position, max: room.max - ship.position };
        let mut goal = choose_goal(&ship, &arena, &opponents, &pickups);
        if pilot.seeks_risk {
            goal = goal.with_y(BOLD_HEIGHT) + heading(clock.now() as f32 * WEAVE_RATE) * WEAVE;
        }
        pilot.velocity = pilot.planner.best_velocity(&pilot.threats, room, goal - ship.position);
        pilot.threats.clear();
    }

    let speeds = ship.kind.speeds;
    let focus = pilot.velocity.length() <= speeds.focus;
    let bomb = pilot.may_bomb && ship.state == ShipState::Dying { ticks_left: LAST_MOMENT };
    let saves_chain = (1..20).contains(&score.chain.ticks_left) && gauge.fill() >= 0.5;
    let is_bold_commit = pilot.seeks_risk && (saves_chain || !risk.threats.is_empty());
    let stick = pilot.velocity / if focus { speeds.focus } else { speeds.free };
    *input = TickInput::new(stick, TickInput::FIRE)
        .holding(TickInput::FOCUS, focus)
        .holding(TickInput::BOMB, bomb)
        .holding(TickInput::COMMIT, gauge.size >= pilot.batch || is_bold_commit);
}

/// Where to fly to: under the nearest low pickup, or else under the nearest enemy.
fn choose_goal(
    ship: &Ship,
    arena: &Arena,
    opponents: &Query<&Opponent>,
    pickups: &Table<Pickup>,
) -> Vec2 {
    // Ties go by position, never by row or query order.
    let rank = |at: &Vec2| [(at.x - ship.position.x).abs(), at.x, at.y].map(f32::to_bits);
    let ceiling = arena.view.center().y + PICKUP_CEILING;
    let low = pickups.iter().map(|pickup| pickup.position()).filter(|at| at.y < ceiling);
    let catchable = low.filter(|at| at.y > ship.position.y - 20.0 && !arena.scrolls());
    let ahead =
        opponents.iter().map(|opponent| opponent.position + opponent.last_move * Vec2::X * 22.0);
    let targets = ahead.filter(|&at| arena.view.contains(at) && at.y > ship.position.y + 60.0);
    let target = catchable.min_by_key(rank).or_else(|| targets.min_by_key(rank));
    Vec2::new(target.map_or(arena.view.center().x, |at| at.x), Ship::START.y + 10.0)
}
