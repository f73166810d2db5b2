//! The two bosses of a run, which are borrowed from the stages. Beating the second wins it.

use bevy::prelude::*;

use crate::game::{
    ArenaPlan, Boss, Content, GameEvent, Phase, Run, Ship, enemies::boss,
    scoring::points::ScoreEvent,
};

const WARNING_TICKS: u32 = 150;

#[derive(Resource, Clone)]
pub(super) struct Bosses {
    /// The stage of each boss, and the tick of the run at which it is due.
    schedule: [(usize, u32); 2],
    sent: usize,
    /// Ticks since the next one was announced.
    warned: u32,
}

impl Bosses {
    pub fn new(plan: &ArenaPlan) -> Self {
        let [first, last] = [plan.midboss, plan.boss].map(|it| it.get() as usize - 1);
        Self { schedule: [(first, plan.ticks() / 2), (last, plan.ticks())], sent: 0, warned: 0 }
    }
}

pub(super) fn send_bosses(
    mut commands: Commands,
    mut bosses: ResMut<Bosses>,
    mut present: Query<&mut Boss>,
    mut run: ResMut<Run>,
    content: Res<Content>,
    ship: Res<Ship>,
    mut events: EventWriter<GameEvent>,
    mut scored: EventWriter<ScoreEvent>,
) {
    events.write_batch((run.ticks == 1 && run.is_live()).then_some(GameEvent::ArenaStart));
    if let Ok(mut boss) = present.single_mut() {
        // Here an attack does not time out, so a boss must be beaten.
        boss.ticks_left = boss.ticks_left.max(2 * u32::from(boss.attack_name.is_some()));
        return;
    }
    match bosses.schedule.get(bosses.sent).copied() {
        _ if !run.is_live() => {}
        None if ship.is_flying() => {
            run.phase = Phase::Ending;
            scored.write(ScoreEvent::StageCleared);
        }
        Some((index, due)) if run.ticks + WARNING_TICKS >= due => {
            let stage = &content.stages[index];
            let (fight, first) = match &stage.midboss {
                Some(midboss) if bosses.sent == 0 => (midboss, 0),
                _ => (&stage.boss, stage.midboss_attacks()),
            };
            events.write_batch(
                (bosses.warned == 0).then(|| GameEvent::BossWarning { name: fight.name.clone() }),
            );
            bosses.warned += 1;
            if bosses.warned > WARNING_TICKS {
                // The first boss makes one attack, and the last makes two.
                let attacks = first..first + fight.attacks.len().min(bosses.sent + 1);
                run.stage = index;
                boss::spawn(&mut commands, fight, attacks, false, run.key());
                (bosses.sent, bosses.warned) = (bosses.sent + 1, 0);
            }
        }
        _ => {}
    }
}
