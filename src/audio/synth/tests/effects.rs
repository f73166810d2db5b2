use super::super::mixer::EFFECT_VOICES;
use super::super::voice::RELEASE;
use super::super::{Effect, Mixer, frames};
use super::{EFFECTS, energy, peak, render, rms_level};

fn alone(effect: Effect) -> Vec<f32> {
    let mut mixer = Mixer::new();
    // Lets the volume faders open.
    render(&mut mixer, 0.05);
    mixer.play(effect);
    render(&mut mixer, 2.2)
}

#[test]
fn each_effect_is_audible_and_dies_away_to_silence() {
    for effect in EFFECTS {
        let sound = alone(effect);
        assert!(peak(&sound) > 0.025, "{effect:?} is too quiet");
        assert_eq!(peak(&sound[2 * frames(2.0)..]), 0.0, "{effect:?} does not end");
        let end = sound.iter().rposition(|&sample| sample != 0.0).unwrap();
        assert!(peak(&sound[end - 8..]) < 0.002, "{effect:?} is cut off");
    }
}

#[test]
fn no_two_effects_are_alike() {
    let sounds = EFFECTS.map(|effect| (effect, alone(effect)));
    for (index, (first, a)) in sounds.iter().enumerate() {
        for (second, b) in &sounds[..index] {
            let product: f64 = a.iter().zip(b).map(|(a, b)| f64::from(a * b)).sum();
            let correlation = product / (energy(a) * energy(b)).sqrt();
            assert!(correlation.abs() < 0.5, "{first:?} and {second:?}: {correlation}");
        }
    }
}

#[test]
fn constant_firing_and_grazing_stay_quiet() {
    let mut mixer = Mixer::new();
    let mut sound = Vec::new();
    for _ in 0..120 {
        for effect in [Effect::Fire, Effect::Struck, Effect::Graze] {
            mixer.play(effect);
        }
        sound.extend(render(&mut mixer, 1.0 / 60.0));
    }
    let level = rms_level(&sound[sound.len() / 2..]);
    assert!((-42.0..-32.0).contains(&level), "{level} dB");
}

#[test]
fn a_thousand_requests_sound_like_one() {
    for effect in EFFECTS {
        let [once, crowd] = [1, 1000].map(|requests| {
            let mut mixer = Mixer::new();
            (0..requests).for_each(|_| mixer.play(effect));
            render(&mut mixer, 0.1)
        });
        assert!(once == crowd, "{effect:?}");
    }
}

#[test]
fn the_gaps_leave_a_voice_for_every_tone() {
    let most_at_once = |effect: Effect| -> f32 {
        let lives = effect.tones().iter().map(|tone| tone.delay + tone.seconds + RELEASE);
        lives.map(|life| (life / effect.minimum_gap()).ceil()).sum()
    };
    let needed: f32 = EFFECTS.into_iter().map(most_at_once).sum();
    assert!(needed <= EFFECT_VOICES as f32, "{needed} voices are needed");
}
