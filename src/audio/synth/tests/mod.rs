//! Tests that read the scores and measure rendered audio.

mod effects;
mod files;
mod meter;
mod mixing;
mod music;
mod report;
mod scores;

use super::effect::EFFECTS;
use super::song::Song;
use super::{Effect, Mixer, Music, Track, frames};

/// Each with the name of its file.
fn songs() -> impl Iterator<Item = (String, Song)> {
    let name = |track| match track {
        Track::Stage(index) => format!("stage-{}.song", index + 1),
        Track::Boss(index) => format!("boss-{}.song", index + 1),
        other => format!("{other:?}.song").to_lowercase(),
    };
    Music::default().songs.into_iter().map(move |(track, song)| (name(track), song))
}

fn effects() -> impl Iterator<Item = Effect> {
    EFFECTS.iter().map(|it| it.effect)
}

fn playing(track: Track) -> Mixer {
    let mut mixer = Mixer::new(Music::default());
    mixer.set_track(Some(track));
    mixer
}

fn render(mixer: &mut Mixer, seconds: f32) -> Vec<f32> {
    // Not zero, so that a sample which `fill` skips or adds to is noticed.
    let mut samples = vec![9.0; 2 * frames(seconds)];
    mixer.fill(&mut samples);
    assert!(samples.iter().all(|sample| sample.abs() <= 1.0), "a sample is out of range");
    samples
}

/// Calls `request` before each of a game's frames.
fn render_game(mixer: &mut Mixer, seconds: usize, request: impl Fn(&mut Mixer)) -> Vec<f32> {
    let frame = |_| {
        request(mixer);
        render(mixer, 1.0 / 60.0)
    };
    (0..60 * seconds).flat_map(frame).collect()
}
