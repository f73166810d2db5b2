//! The effects, alone and in crowds.

use super::super::effect::EFFECTS;
use super::super::harmony::{Chord, nearest_note};
use super::super::soundboard::EFFECT_VOICES;
use super::super::{Effect, Mixer, Music, Track, frames};
use super::meter::{balance, crossing_rate, energy, loudness, peak};
use super::{effects, playing, render, render_game};

/// Its volume faders have opened.
fn ready() -> Mixer {
    let mut mixer = Mixer::new(Music::default());
    render(&mut mixer, 0.05);
    mixer
}

fn alone(effect: Effect, pan: f32, seconds: f32) -> Vec<f32> {
    let mut mixer = ready();
    mixer.play_at(effect, pan);
    render(&mut mixer, seconds)
}

#[test]
fn each_effect_is_audible_and_dies_away_to_silence() {
    for effect in effects() {
        let sound = alone(effect, 0.0, 6.0);
        assert!((0.025..0.8).contains(&peak(&sound)), "{effect:?} peaks at {}", peak(&sound));
        assert_eq!(peak(&sound[2 * frames(5.8)..]), 0.0, "{effect:?} does not end");
        let end = sound.iter().rposition(|&sample| sample != 0.0).unwrap();
        assert!(peak(&sound[end - 8..]) < 0.002, "{effect:?} is cut off");
    }
}

#[test]
fn no_two_effects_are_alike() {
    let sounds: Vec<_> = effects().map(|effect| (effect, alone(effect, 0.0, 0.5))).collect();
    for (index, (first, a)) in sounds.iter().enumerate() {
        for (second, b) in &sounds[..index] {
            let product: f64 = a.iter().zip(b).map(|(a, b)| f64::from(a * b)).sum();
            let correlation = product / (energy(a) * energy(b)).sqrt();
            assert!(correlation.abs() < 0.7, "{first:?} and {second:?}: {correlation}");
        }
    }
}

#[test]
fn effects_are_heard_where_they_happen() {
    for effect in [Effect::Struck, Effect::Mark, Effect::Explosion, Effect::LaserFire] {
        let sounds = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|pan| alone(effect, pan, 0.1));
        for (sound, lean) in sounds.iter().zip([-9.5, -3.7, 0.0, 3.7, 9.5]) {
            assert!((balance(sound) - lean).abs() < 1.0, "{effect:?}: {}", balance(sound));
            assert!((loudness(sound) - loudness(&sounds[2])).abs() < 0.5, "{effect:?}");
        }
        assert!(alone(effect, f32::NAN, 0.1) == sounds[2]);
        assert!(alone(effect, f32::INFINITY, 0.1) == sounds[4]);
    }
}

#[test]
fn a_thousand_requests_sound_like_one_at_their_middle() {
    for effect in effects() {
        let mut mixer = ready();
        (0..1000).for_each(|index| mixer.play_at(effect, [0.0, 1.0][index % 2]));
        assert!(render(&mut mixer, 0.1) == alone(effect, 0.5, 0.1), "{effect:?}");
    }
}

#[test]
fn a_thousand_hits_every_frame_stay_soft_and_under_the_music() {
    let mut mixer = ready();
    mixer.set_intensity(1.0);
    let sound = render_game(&mut mixer, 3, |mixer| {
        for effect in [Effect::Struck, Effect::Mark, Effect::Carve] {
            (0..1000).for_each(|index| mixer.play_at(effect, index as f32 / 500.0 - 1.0));
        }
    });
    for second in sound.chunks(sound.len() / 3) {
        assert!((-34.0..-27.0).contains(&loudness(second)), "{} LUFS", loudness(second));
        assert!(peak(second) < 0.2, "the peak is {}", peak(second));
        assert!(crossing_rate(second) < 2000.0, "it is shrill: {}", crossing_rate(second));
    }
}

#[test]
fn marks_climb_the_musics_chord_with_the_intensity() {
    let notes = [0.0, 0.25, 0.5, 0.75, 1.0].map(|intensity| {
        let mut mixer = playing(Track::Stage(3));
        mixer.set_volumes(0.0, 1.0);
        mixer.set_intensity(intensity);
        render(&mut mixer, 0.05);
        mixer.play(Effect::Mark);
        nearest_note(crossing_rate(&render(&mut mixer, 0.055)[2 * frames(0.005)..]))
    });
    assert!(notes.is_sorted_by(|a, b| a < b), "{notes:?}");
    assert!(notes.iter().all(|&it| Chord::parse("Fm").unwrap().triad_has(it)), "{notes:?}");
}

#[test]
fn larger_commits_are_grander() {
    let levels = [0, 1, 2, 3].map(|size| loudness(&alone(Effect::Commit(size), 0.0, 2.0)));
    assert!(levels.windows(2).all(|it| it[1] > it[0] + 2.5), "{levels:?}");
    assert!(alone(Effect::Commit(255), 0.0, 0.3) == alone(Effect::Commit(3), 0.0, 0.3));
}

#[test]
fn the_gaps_leave_a_voice_for_every_tone() {
    let mut needed = 0.0;
    for (sound, entry) in Music::default().effects.iter().zip(&EFFECTS) {
        let lives = sound.iter().map(|(_, tone)| tone.delay + tone.length + tone.release);
        needed += lives.map(|life| (life / entry.gap).ceil()).sum::<f32>();
    }
    assert!(needed <= EFFECT_VOICES as f32, "{needed} voices are needed");
}
