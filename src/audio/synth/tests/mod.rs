//! Tests that measure rendered audio, and the meters they share.

mod effects;
mod mixing;
mod music;
mod scores;

use super::Effect::{self, *};
use super::{Mixer, Track, frames};

const EFFECTS: [Effect; Effect::COUNT] = [
    Fire,
    Struck,
    Explosion,
    BigExplosion,
    Graze,
    Pickup,
    PowerUp,
    Bomb,
    Shockwave,
    Hit,
    Death,
    Extend,
    Warning,
    AttackStart,
    Bonus,
    StageClear,
    MenuMove,
    MenuChoose,
];

fn playing(track: Track) -> Mixer {
    let mut mixer = Mixer::new();
    mixer.set_track(Some(track));
    mixer
}

fn render(mixer: &mut Mixer, seconds: f32) -> Vec<f32> {
    render_frames(mixer, frames(seconds))
}

fn render_frames(mixer: &mut Mixer, count: usize) -> Vec<f32> {
    // Not zero, so that a sample which `fill` skips or adds to is noticed.
    let mut samples = vec![9.0; 2 * count];
    mixer.fill(&mut samples);
    assert!(samples.iter().all(|sample| sample.abs() <= 1.0), "a sample is out of range");
    samples
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

fn energy(samples: &[f32]) -> f64 {
    samples.iter().map(|&sample| f64::from(sample * sample)).sum()
}

/// In decibels relative to full scale.
fn rms_level(samples: &[f32]) -> f64 {
    10.0 * libm::log10(energy(samples) / samples.len() as f64)
}

/// The largest move of either channel from one frame to the next. A click is a large one.
fn largest_jump(samples: &[f32]) -> f32 {
    samples.windows(3).fold(0.0, |jump, window| jump.max((window[2] - window[0]).abs()))
}
