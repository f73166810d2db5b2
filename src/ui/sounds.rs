//! Chooses the music for each screen, and the sound for each event.

use bevy::prelude::*;

use super::{
    Screen,
    play::runs::{Resuming, Seeking},
};
use crate::{
    audio::{Effect, Music, MusicError, MusicFiles, SharedMixer, Track},
    game::{Arena, AttackResult, Boss, Content, FIELD, GameEvent, Gauge, Phase, Run, Tide},
    storage::{Notices, Settings},
};

/// Asks for a sound effect that no `GameEvent` causes, such as a menu's.
#[derive(Event)]
pub(super) struct Sound(pub Effect);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SharedMixer>()
        .add_event::<Sound>()
        // In `First`, before a replay opened at launch replaces the content from `--assets`.
        .add_systems(First, load_own_music.run_if(resource_changed::<Content>))
        .add_systems(Update, play_sounds);
}

/// Loads the music in the `--assets` folder. A mistake leaves the last good music in use.
fn load_own_music(
    content: Res<Content>,
    mixer: Res<SharedMixer>,
    mut notices: ResMut<Notices>,
    mut last_read: Local<Option<Result<MusicFiles, MusicError>>>,
) {
    let Some(read) = content.folder.as_deref().map(MusicFiles::overlaid) else { return };
    if read == *last_read.get_or_insert(Ok(default())) {
        return;
    }
    read.iter().flat_map(|files| &files.ignored).for_each(|it| notices.add(it.clone()));
    match read.as_ref().map_err(Clone::clone).and_then(Music::load) {
        Ok(music) => mixer.set_music(music),
        Err(error) => notices.interrupt(format!("{error}. The last good music is in use.")),
    }
    *last_read = Some(read);
}

/// The music's intensity outside a run: enough for the layers that give the themes their harmony.
const IDLE_INTENSITY: f32 = 0.6;

fn play_sounds(
    mixer: Res<SharedMixer>,
    mut events: EventReader<GameEvent>,
    mut sounds: EventReader<Sound>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
    run: Option<Res<Run>>,
    boss: Option<Single<&Boss>>,
    gauge: Option<Res<Gauge>>,
    tide: Option<Res<Tide>>,
    arena: Option<Res<Arena>>,
    seeking: Option<Res<Seeking>>,
    resuming: Option<Res<Resuming>>,
) {
    let track = match (&run, boss) {
        (None, _) => (*screen.get() == Screen::Title).then_some(Track::Title),
        (Some(run), _) if run.phase == Phase::Ending => Some(Track::Ending),
        (Some(run), _) if !run.is_live() => None,
        (Some(_), Some(boss)) if boss.kind.is_midboss() => Some(Track::Midboss),
        (Some(run), Some(_)) => Some(Track::Boss(run.stage)),
        (Some(run), None) => Some(Track::Stage(run.stage)),
    };
    let fill = gauge
        .filter(|_| run.is_some_and(|it| it.is_live() && it.has_commit_rules()))
        .map(|it| it.fill());
    let view = arena.map_or(FIELD, |it| it.view);

    let mut mixer = mixer.lock();
    mixer.set_volumes(settings.music_volume.share(), settings.effects_volume.share());
    mixer.set_track(track);
    // In Swarm the music swells with the player's share of all the units.
    let share =
        tide.map(|it| (0.3 + 3.0 * it.now[1] as f32 / (it.now[0] + it.now[1] + 1) as f32).min(1.0));
    mixer.set_intensity(share.or(fill).unwrap_or(IDLE_INTENSITY));
    sounds.read().for_each(|sound| mixer.play(sound.0));
    for (effect, at) in
        events.read().filter_map(effect).filter(|_| seeking.is_none() && resuming.is_none())
    {
        mixer.play_at(
            effect,
            at.map_or(0.0, |at| ((at.x - view.center().x) / view.half_size().x).clamp(-1.0, 1.0)),
        );
    }
}

/// The sound for `event`, and where on the field it comes from, if anywhere.
fn effect(event: &GameEvent) -> Option<(Effect, Option<Vec2>)> {
    Some(match *event {
        GameEvent::Struck { at } => (Effect::Struck, Some(at)),
        GameEvent::Carved { at } => (Effect::Carve, Some(at)),
        GameEvent::LimbCut { at } => (Effect::LimbCut, Some(at)),
        GameEvent::Explosion { at, radius } if radius > 23.0 => (Effect::BigExplosion, Some(at)),
        GameEvent::Explosion { at, .. } => (Effect::Explosion, Some(at)),
        GameEvent::Graze { at } => (Effect::Graze, Some(at)),
        GameEvent::Hit { at } => (Effect::Hit, Some(at)),
        GameEvent::Death { at } => (Effect::Death, Some(at)),
        GameEvent::Committed { size, .. } => (Effect::Commit(Gauge::tier_of(size)), None),
        GameEvent::NestOpened { at } => (Effect::AttackStart, Some(at)),
        GameEvent::Parried { at } => (Effect::Bonus, Some(at)),
        GameEvent::Fired => (Effect::Fire, None),
        GameEvent::Marked => (Effect::Mark, None),
        GameEvent::Burst { .. } => (Effect::BodyBurst, None),
        GameEvent::LaserWarning => (Effect::LaserWarning, None),
        GameEvent::LaserFired => (Effect::LaserFire, None),
        GameEvent::Pickup => (Effect::Pickup, None),
        GameEvent::PowerUp | GameEvent::GaugeFull => (Effect::PowerUp, None),
        GameEvent::Bomb { .. } => (Effect::Bomb, None),
        GameEvent::Shockwave { count: 1.., .. } => (Effect::Shockwave, None),
        GameEvent::Extend => (Effect::Extend, None),
        GameEvent::BossWarning { .. } => (Effect::Warning, None),
        GameEvent::AttackStart { .. } => (Effect::AttackStart, None),
        GameEvent::Bonus { .. } => (Effect::Bonus, None),
        GameEvent::BonusLost | GameEvent::AttackEnd(AttackResult { is_beaten: false, .. }) => {
            (Effect::BonusLost, None)
        }
        GameEvent::StageClear { .. } => (Effect::StageClear, None),
        _ => return None,
    })
}

#[test]
fn a_folders_music_is_played_and_a_mistake_in_it_is_shown() {
    let assets = tempfile::tempdir().unwrap();
    std::fs::create_dir(assets.path().join("music")).unwrap();
    let mut app = App::new();
    app.init_resource::<SharedMixer>()
        .init_resource::<Notices>()
        .add_systems(First, load_own_music);
    let mut is_heard_after = |song: &str| {
        std::fs::write(assets.path().join("music/title.song"), song).unwrap();
        app.insert_resource(Content::overlaid(assets.path()).unwrap()).update();
        let (mut mixer, mut samples) =
            (app.world().resource::<SharedMixer>().lock(), vec![0.0; 20_000]);
        mixer.set_track(Some(Track::Title));
        mixer.fill(&mut samples);
        samples.iter().any(|it| it.abs() > 0.01)
    };
    assert!(!is_heard_after("song\nchords a C\nplay a"));
    assert!(is_heard_after("song\npart p flute\nchords a C\ntune t a4:16\nplay a p=t"));
    assert!(is_heard_after("song\nplay a"));
    assert!(app.world().resource::<Notices>().all.concat().contains("title.song:2: there are no"));
}
