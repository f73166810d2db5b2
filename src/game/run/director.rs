//! Walks a run through its stages: waves, midboss, waves, boss, results.

use bevy::prelude::*;

use crate::game::{
    Content, Course, FIELD, GameEvent, Opponent, Phase, Run, Ship, Stats,
    arena::{FIELD_RADIUS, MARGIN},
    content::{Stage, Wave},
    enemies::{boss, enemy},
    scoring::{points::ScoreEvent, stats::Tally},
    tables::cancel::{cancel, cancel_stragglers},
};

pub(super) const RESULTS_TICKS: u32 = 270;
/// Ticks from a boss's end to the results, in a stage that has garbage.
const AFTERMATH_TICKS: u32 = 130;
const WARNING_TICKS: u32 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Section {
    Opening,
    Midboss,
    Closing,
    Boss,
    Results,
    /// One attack, for practice.
    Practice(usize),
}

#[derive(Resource, Clone)]
pub(crate) struct Director {
    section: Section,
    /// Ticks since the section began.
    age: u32,
    aftermath: u32,
    at_stage_start: Tally,
}

impl Director {
    pub fn new(course: Course) -> Self {
        let section = match course {
            Course::Attack { attack, .. } => Section::Practice(attack),
            _ => Section::Opening,
        };
        Self { section, age: 0, aftermath: 0, at_stage_start: Tally::default() }
    }

    pub fn is_at_stage_start(&self) -> bool {
        (self.section, self.age) == (Section::Opening, 0)
    }
}

pub(super) fn direct(
    mut commands: Commands,
    mut director: ResMut<Director>,
    mut run: ResMut<Run>,
    mut stats: ResMut<Stats>,
    content: Res<Content>,
    ship: Res<Ship>,
    opponents: Query<(), With<Opponent>>,
    mut events: EventWriter<GameEvent>,
    mut scored: EventWriter<ScoreEvent>,
) {
    let (stage, age) = (&content.stages[run.stage], director.age);
    director.age += 1;
    let is_boss_due = director.section == Section::Boss
        || director.section == Section::Midboss && stage.midboss.is_some();
    if age == 0 && is_boss_due && run.has_risk_rules() {
        // The warning and the speech are written over the field.
        commands.queue(cancel(Vec2::ZERO, FIELD_RADIUS, None));
    } else if age == 1 && is_boss_due && run.has_risk_rules() {
        commands.queue(cancel_stragglers(FIELD.inflate(MARGIN)));
    }
    let last_entry = match director.section {
        Section::Opening => {
            if age == 0 {
                director.at_stage_start = stats.total;
                events.write(GameEvent::StageStart { stage: run.stage });
            }
            send_waves(&mut commands, &stage.opening, age, &run)
        }
        Section::Closing => send_waves(&mut commands, &stage.closing, age, &run),
        Section::Midboss => send_boss(&mut commands, stage, None, age, &run),
        Section::Practice(attack) => send_boss(&mut commands, stage, Some(attack), age, &run),
        Section::Boss => {
            if age == 0 {
                events.write(GameEvent::BossWarning { name: stage.boss.name.clone() });
            } else if age == WARNING_TICKS {
                let attacks = stage.midboss_attacks()..stage.attacks().count();
                boss::spawn(&mut commands, &stage.boss, attacks, true, run.key());
            }
            WARNING_TICKS
        }
        Section::Results => RESULTS_TICKS,
    };
    // A hit must play out first, or the last life could be lost after the stage was won.
    if age <= last_entry || !opponents.is_empty() || !ship.is_flying() {
        return;
    }

    let is_fight = matches!(director.section, Section::Boss | Section::Practice(_));
    run.is_aftermath = is_fight && run.has_commit_rules() && director.aftermath < AFTERMATH_TICKS;
    if run.is_aftermath {
        director.aftermath += 1;
        return;
    }
    (director.age, director.aftermath) = (0, 0);
    match director.section {
        Section::Opening => director.section = Section::Midboss,
        Section::Midboss => director.section = Section::Closing,
        Section::Closing => director.section = Section::Boss,
        Section::Boss => {
            stats.last_stage = stats.total.since(director.at_stage_start);
            (director.section, run.phase) = (Section::Results, Phase::Results);
            scored.write(ScoreEvent::StageCleared);
        }
        Section::Results if run.setup.course != Course::Campaign => run.phase = Phase::PracticeOver,
        Section::Results if run.stage + 1 >= content.campaign_len() => run.phase = Phase::Ending,
        Section::Results => {
            run.stage += 1;
            run.garbage = content.stages[run.stage].garbage;
            (director.section, run.phase) = (Section::Opening, Phase::Playing);
        }
        Section::Practice(_) => run.phase = Phase::PracticeOver,
    }
}

/// Returns the age at which the last enemy enters.
fn send_waves(commands: &mut Commands, waves: &[Wave], age: u32, run: &Run) -> u32 {
    for (index, wave) in (0..).zip(waves) {
        if let Some(since) = age.checked_sub(wave.start()) {
            enemy::spawn_due(commands, wave, since, Vec2::ZERO, run.key().child(index));
        }
    }
    waves.iter().map(Wave::last_entry).max().unwrap_or(0)
}

/// Sends the midboss, or else whoever owns the attack `only`. Returns the age at which it enters.
fn send_boss(
    commands: &mut Commands,
    stage: &Stage,
    only: Option<usize>,
    age: u32,
    run: &Run,
) -> u32 {
    if age == 0 && (only.is_some() || stage.midboss.is_some()) {
        let only = only.map(|attack| attack.min(stage.attacks().count() - 1));
        let attacks = only.map_or(0..stage.midboss_attacks(), |attack| attack..attack + 1);
        boss::spawn(commands, stage.owner(attacks.start), attacks, only.is_none(), run.key());
    }
    0
}
