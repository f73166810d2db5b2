//! Chooses the music for each screen, and the sound for each event.

use bevy::prelude::*;

use super::Screen;
use crate::{
    audio::{Effect, SharedMixer, Track},
    game::{Boss, GameEvent, Phase, Run},
    storage::Settings,
};

/// Asks for an effect that no event of the game stands behind.
#[derive(Event)]
pub(super) struct Sound(pub Effect);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SharedMixer>().add_event::<Sound>().add_systems(Update, play_sounds);
}

fn play_sounds(
    mixer: Res<SharedMixer>,
    (mut events, mut sounds): (EventReader<GameEvent>, EventReader<Sound>),
    (settings, screen): (Res<Settings>, Res<State<Screen>>),
    (run, boss): (Option<Res<Run>>, Option<Single<&Boss>>),
) {
    let track = match run {
        None => (*screen.get() == Screen::Title).then_some(Track::Title),
        Some(run) if run.phase == Phase::Ending => Some(Track::Title),
        Some(run) if !run.is_live() => None,
        Some(_) if boss.is_some_and(|boss| !boss.kind.is_midboss()) => Some(Track::Boss),
        Some(run) => Some(Track::Stage(run.stage)),
    };
    let mut mixer = mixer.lock();
    mixer.set_volumes(settings.music_volume as f32 / 100.0, settings.effects_volume as f32 / 100.0);
    mixer.set_track(track);
    events
        .read()
        .filter_map(effect)
        .chain(sounds.read().map(|it| it.0))
        .for_each(|effect| mixer.play(effect));
}

fn effect(event: &GameEvent) -> Option<Effect> {
    Some(match *event {
        GameEvent::Fired => Effect::Fire,
        GameEvent::Struck { .. } => Effect::Struck,
        GameEvent::Explosion { radius, .. } if radius > 30.0 => Effect::BigExplosion,
        GameEvent::Explosion { .. } => Effect::Explosion,
        GameEvent::Marked | GameEvent::LaserWarning | GameEvent::LaserFired => return None,
        GameEvent::BufferFull => Effect::PowerUp,
        GameEvent::Committed { .. } => Effect::Bonus,
        GameEvent::Carved { .. } => Effect::Struck,
        GameEvent::LimbCut { .. } | GameEvent::Burst { .. } => Effect::BigExplosion,
        GameEvent::Graze { .. } => Effect::Graze,
        GameEvent::Pickup => Effect::Pickup,
        GameEvent::PowerUp => Effect::PowerUp,
        GameEvent::Bomb { .. } => Effect::Bomb,
        GameEvent::Shockwave { count: 0, .. } | GameEvent::StageStart { .. } => return None,
        GameEvent::Shockwave { .. } => Effect::Shockwave,
        GameEvent::Hit { .. } => Effect::Hit,
        GameEvent::Death { .. } => Effect::Death,
        GameEvent::Extend => Effect::Extend,
        GameEvent::BossWarning { .. } => Effect::Warning,
        GameEvent::AttackStart { .. } => Effect::AttackStart,
        GameEvent::Bonus { .. } => Effect::Bonus,
        GameEvent::StageClear { .. } => Effect::StageClear,
    })
}
