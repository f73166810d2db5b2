//! What marked garbage is worth: the more so, the more danger the ship was in when it marked it.

use bevy::prelude::*;

use crate::{
    bullets::{Projectile, Shape, TableCommands, Zone},
    game::{
        Boss, Commit, Content, Gauge, Opponent, Phase, Run, Score, Ship, player::hits::is_exposed,
    },
};

/// Each bullet this near to the ship adds 1 to the risk, up to `MOST_BULLETS`.
const NEAR: f32 = 48.0;
const MOST_BULLETS: u32 = 5;
/// From this far from an attacking boss's core, the risk rises by 1 with each `BOSS_STEP` nearer.
const BOSS_REACH: f32 = 270.0;
const BOSS_STEP: f32 = 30.0;
const MOST_FOR_BOSS: u32 = 4;
/// A marked bullet can be parried if it will pass this near to the ship within `PARRY_TICKS`.
const PARRY_GAP: f32 = 3.0;
const PARRY_TICKS: f32 = 15.0;

#[derive(Resource, Clone, Default)]
pub(crate) struct Risk {
    /// What a speck that is marked now is worth: from 1 to 10, or 0 while garbage is stale.
    pub level: u32,
    /// The marked bullets that a commit would now parry, in no particular order.
    pub threats: Vec<Vec2>,
    near_bullets: u32,
    /// How much of the gauge has already been given its worth.
    appraised: u32,
}

impl Risk {
    /// What committing `gauge` now would be.
    pub fn commit_of(&self, gauge: &Gauge) -> Commit {
        let size = gauge.size.min(Gauge::CAPACITY);
        Commit { size, worth: gauge.worth, is_parry: !self.threats.is_empty() }
    }

    /// From 0 for no danger to 1 for the most.
    pub fn share(&self) -> f32 {
        self.level.saturating_sub(1) as f32 / (MOST_BULLETS + MOST_FOR_BOSS) as f32
    }
}

/// Runs after the ship has had its chance to commit, and before anything is marked.
pub(super) fn forget(mut risk: ResMut<Risk>, gauge: Res<Gauge>) {
    risk.threats.clear();
    (risk.near_bullets, risk.appraised) = (0, gauge.size);
}

pub(crate) fn sense<S: Projectile>(
    mut hostiles: TableCommands<S>,
    mut risk: ResMut<Risk>,
    ship: Res<Ship>,
    run: Res<Run>,
) {
    if !run.has_risk_rules() || !is_exposed(&ship, &run) {
        return;
    }
    hostiles.visit_in(Zone::Disc { center: ship.position, radius: NEAR }, |row| {
        let bullet = row.get().as_bullet();
        let (to_ship, velocity) = (ship.position - bullet.position(), bullet.velocity());
        let ticks = to_ship.dot(velocity) / velocity.length_squared().max(1e-6);
        let gap = to_ship.distance(velocity * ticks.min(PARRY_TICKS)) - bullet.style.hit_radius();
        let can_be_parried = bullet.style.is_highlighted() && bullet.style.shape() != Shape::Bar;
        risk.near_bullets += 1;
        risk.threats
            .extend((can_be_parried && ticks > 0.0 && gap < PARRY_GAP).then(|| bullet.position()));
    });
}

/// Adds the worth of what was marked in this tick to the gauge.
pub(super) fn appraise(
    mut risk: ResMut<Risk>,
    mut gauge: ResMut<Gauge>,
    boss: Option<Single<(&Boss, &Opponent)>>,
    ship: Res<Ship>,
    run: Res<Run>,
    content: Res<Content>,
) {
    risk.level = 1 + risk.near_bullets.min(MOST_BULLETS);
    if let Some((boss, core)) = boss.as_deref() {
        let is_attacking = boss.attack_name.is_some();
        let allowed = content.stages[run.stage].attack(boss.attacks.start).ticks();
        // Waiting must earn nothing, whether through a speech or for an attack to time out.
        if !boss.lines.is_empty() || is_attacking && 2 * boss.ticks_left < allowed {
            risk.level = 0;
        } else if is_attacking && is_exposed(&ship, &run) {
            // A twin mirrors the core, so the nearer of the two is on the ship's side.
            let twin = core.position.with_x(core.position.x.copysign(ship.position.x));
            let nearest = if boss.kind.has_twin() { twin } else { core.position };
            let steps = (BOSS_REACH - nearest.distance(ship.position)) / BOSS_STEP;
            risk.level += (steps as u32).min(MOST_FOR_BOSS);
        }
    }
    let marked = gauge.size.saturating_sub(risk.appraised);
    gauge.worth = if gauge.size > 0 { gauge.worth + marked * risk.level } else { 0 };
}

/// The chain waits while there is nothing to mark or to fight.
pub(super) fn run_down_chain(mut score: ResMut<Score>, run: Res<Run>, bosses: Query<&Boss>) {
    let is_resting = run.is_aftermath || bosses.iter().any(|boss| boss.attack_name.is_none());
    if run.phase == Phase::Playing && !is_resting {
        score.chain.count_down();
    }
}
