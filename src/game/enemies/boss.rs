//! Bosses and midbosses: a rest, an attack, a rest, until no attack is left.

use std::ops::Range;

use bevy::prelude::*;

use super::{behaviours::BehaviourState, patterns::Patterns};
use crate::{
    bullets::{Key, TableCommands},
    game::{
        AttackResult, BossKind, Content, FIELD, GameEvent, Opponent, Pickup, PickupKind, Rules,
        Run, Stats, TickInput,
        arena::{FIELD_RADIUS, MARGIN},
        content::Fight,
        player::pickup::scatter,
        scoring::points::ScoreEvent,
        tables::cancel::{cancel, cancel_stragglers},
    },
    pattern::Scripts,
};

const REST_TICKS: u32 = 100;
/// A line of up to `USUAL_LETTERS` is shown for this long, and a longer one for longer.
const LINE_TICKS: u32 = 210;
const USUAL_LETTERS: u32 = 120;
const TICKS_PER_FURTHER_LETTER: u32 = 3;
/// A line stays fully typed out for this many of its ticks.
const WHOLE_LINE_TICKS: u32 = 110;
const ENTRANCE: Vec2 = Vec2::new(0.0, FIELD.max.y + 60.0);
/// The share of the way to where it should be that a boss covers in a tick.
const EASING: f32 = 0.06;

#[derive(Component, Clone)]
pub(crate) struct Boss {
    pub kind: BossKind,
    pub name: String,
    /// `None` while the boss rests, when it takes no damage.
    pub attack_name: Option<String>,
    /// Ticks left in the current attack or rest.
    pub ticks_left: u32,
    /// The attacks that remain, the current one first, as indices into the stage's `attacks()`.
    pub attacks: Range<usize>,
    /// Whether the attack under way can still pay its bonus.
    pub flawless: bool,
    /// The lines that the boss has yet to finish speaking, as indices into `Fight::lines`.
    pub lines: Range<usize>,
    /// Ticks for which the boss has been speaking the current line.
    pub line_age: u32,
    pub(crate) was_hit: bool,
    pub(crate) health: u32,
}

impl Boss {
    pub fn new(kind: BossKind, name: String, attacks: Range<usize>) -> Self {
        Self {
            kind,
            name,
            attack_name: None,
            ticks_left: REST_TICKS,
            attacks,
            flawless: false,
            lines: 0..0,
            line_age: 0,
            was_hit: false,
            health: 0,
        }
    }

    /// How many letters of `line`, which it is speaking, have been typed out.
    pub fn letters_typed(&self, line: &str, rules: Rules) -> usize {
        let letters = line.chars().count() as u64;
        let typing_ticks = u64::from(line_ticks(line, rules) - WHOLE_LINE_TICKS);
        let typed = letters.max(USUAL_LETTERS.into()) * u64::from(self.line_age) / typing_ticks;
        typed.min(letters) as usize
    }

    /// Forfeits the attack's bonus. Call it when the ship is hit or uses a Flush.
    pub(crate) fn lose_bonus(&mut self, events: &mut EventWriter<GameEvent>) {
        if std::mem::take(&mut self.flawless) && self.attack_name.is_some() {
            events.write(GameEvent::BonusLost);
        }
    }
}

/// The second core of a boss. It mirrors the first, and they share their health.
#[derive(Component, Clone)]
pub(crate) struct Twin;

type Cores<'w, 's> = Query<'w, 's, (Entity, &'static mut Opponent, Has<Twin>), AnyCore>;
type AnyCore = Or<(With<Boss>, With<Twin>)>;

pub(crate) fn spawn(
    commands: &mut Commands,
    fight: &Fight,
    attacks: Range<usize>,
    speaks: bool,
    key: Key,
) {
    let Fight { kind, ref name, .. } = *fight;
    let radius = fight.body.as_ref().map_or(kind.radius(), |body| body.core.0);
    let opponent = |index| Opponent::new(ENTRANCE, radius, key.child(index));
    let lines = 0..if speaks { fight.lines.len() } else { 0 };
    let boss = Boss { lines, ..Boss::new(kind, name.clone(), attacks) };
    commands.spawn((boss, opponent(0)));
    if kind.has_twin() {
        commands.spawn((Twin, opponent(1)));
    }
}

/// Moves each core, and keeps it firing: a pattern that ends starts again.
pub(super) fn move_bosses(
    mut commands: Commands,
    boss: Single<&Boss>,
    mut cores: Cores,
    scripts: Res<Scripts>,
    patterns: Res<Patterns>,
    mut behaviour: ResMut<BehaviourState>,
    content: Res<Content>,
    run: Res<Run>,
) {
    let attack = content.stages[run.stage].attack(boss.attacks.start);
    let age = boss.attack_name.as_ref().map(|_| attack.ticks() - boss.ticks_left);
    let post = attack.movement.at(age.unwrap_or(0));
    // The lead goes first, because its pattern starts the clock that the twin waits on.
    for (entity, mut opponent, is_twin) in cores.iter_mut().sort::<Has<Twin>>() {
        let post = if is_twin { Vec2::new(-post.x, post.y) } else { post };
        opponent.position = opponent.position.lerp(post, EASING);

        let delay = if is_twin { attack.twin_delay.get() } else { 0 };
        if age.is_none() || scripts.is_firing(entity) {
            continue;
        }
        if !is_twin && (!behaviour.is_started || run.setup.rules < Rules::THIRD) {
            *behaviour = BehaviourState::new(boss.attacks.start, attack.behaviour);
        }
        if behaviour.age < delay {
            continue;
        }
        let key = opponent.key.child(run.ticks);
        commands.entity(entity).insert(patterns.emitter(&attack.pattern, &run, key, is_twin));
    }
}

fn line_ticks(line: &str, rules: Rules) -> u32 {
    let further = (line.chars().count() as u32).saturating_sub(USUAL_LETTERS);
    LINE_TICKS + if rules >= Rules::THIRD { further * TICKS_PER_FURTHER_LETTER } else { 0 }
}

pub(super) fn speak(
    mut boss: Single<&mut Boss>,
    input: Res<TickInput>,
    content: Res<Content>,
    run: Res<Run>,
) {
    if !boss.lines.is_empty() {
        let line = &content.stages[run.stage].owner(boss.attacks.start).lines[boss.lines.start];
        boss.line_age += 1;
        if boss.line_age == line_ticks(line, run.setup.rules) || input.has(TickInput::SKIP) {
            (boss.lines.start, boss.line_age) = (boss.lines.start + 1, 0);
        }
    }
}

pub(super) fn run_attacks(
    mut commands: Commands,
    mut boss: Single<&mut Boss>,
    mut cores: Cores,
    content: Res<Content>,
    run: Res<Run>,
    mut stats: ResMut<Stats>,
    mut scripts: ResMut<Scripts>,
    mut behaviour: ResMut<BehaviourState>,
    mut pickups: TableCommands<Pickup>,
    mut events: EventWriter<GameEvent>,
    mut scored: EventWriter<ScoreEvent>,
) {
    let take_damage =
        |(_, mut opponent, _): (_, Mut<Opponent>, _)| std::mem::take(&mut opponent.damage);
    let damage: u32 = cores.iter_mut().map(take_damage).sum();
    if !run.is_live() || !boss.lines.is_empty() {
        return;
    }
    let attack = content.stages[run.stage].attack(boss.attacks.start);
    boss.ticks_left -= 1;
    if boss.attack_name.is_some() {
        boss.health = boss.health.saturating_sub(damage);
        if boss.health == 0 || boss.ticks_left == 0 {
            let lead = cores.iter().find(|&(_, _, is_twin)| !is_twin);
            let at = lead.map_or(Vec2::ZERO, |(_, opponent, _)| opponent.position);
            let is_beaten = boss.health == 0;
            scripts.clear();
            *behaviour = BehaviourState::default();
            commands.queue(cancel(at, FIELD_RADIUS, is_beaten.then_some(ScoreEvent::Cancelled)));
            let (ticks_left, ticks_allowed) = (boss.ticks_left, attack.ticks());
            if is_beaten {
                drop_pickups(&mut pickups, &boss, at);
                scored.write(ScoreEvent::AttackBeaten { ticks_left, ticks_allowed });
            } else {
                scored.write(ScoreEvent::ChainBroken);
            }
            if is_beaten && boss.flawless {
                scored.write(ScoreEvent::Flawless { ticks_left, ticks_allowed });
            }
            events.write(GameEvent::AttackEnd(AttackResult { is_beaten, was_hit: boss.was_hit }));
            scored.write(ScoreEvent::AttackEnded);
            boss.attack_name = None;
            boss.attacks.start += 1;
            boss.ticks_left = if boss.attacks.is_empty() { 1 } else { REST_TICKS };
        }
    } else if boss.attacks.is_empty() {
        commands.queue(cancel_stragglers(FIELD.inflate(MARGIN)));
        let fight = content.stages[run.stage].owner(boss.attacks.start - 1);
        stats.experiment = fight.experiment.or(stats.experiment);
        for (entity, opponent, _) in &cores {
            events.write(GameEvent::Explosion { at: opponent.position, radius: opponent.radius });
            commands.entity(entity).despawn();
        }
    } else if boss.ticks_left == REST_TICKS - 1 {
        commands.queue(cancel_stragglers(FIELD.inflate(MARGIN)));
    } else if boss.ticks_left == 0 {
        boss.attack_name = Some(attack.name.clone());
        (boss.ticks_left, boss.health) = (attack.ticks(), attack.health.get());
        (boss.flawless, boss.was_hit) = (true, false);
        scored.write(ScoreEvent::AttackStarted);
        stats.total.attacks_faced += 1;
        events.write(GameEvent::AttackStart { name: attack.name.clone() });
    }
    let share = match boss.attack_name {
        Some(_) => boss.health as f32 / attack.health.get() as f32,
        None if boss.attacks.is_empty() => 0.0,
        None => 1.0 - boss.ticks_left as f32 / REST_TICKS as f32,
    };
    cores.iter_mut().for_each(|(_, mut opponent, _)| opponent.health_share = share);
}

fn drop_pickups(pickups: &mut TableCommands<Pickup>, boss: &Boss, at: Vec2) {
    let key = Key::new(boss.ticks_left);
    scatter(pickups, PickupKind::Power, 6, at, key);
    scatter(pickups, PickupKind::Point, 12, at, key);
    scatter(pickups, PickupKind::Bomb, boss.kind.is_midboss().into(), at, key);
}
