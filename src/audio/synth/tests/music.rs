//! The themes as they sound, ahead of the limiter. These take excerpts; `report` takes every bar.

use super::super::harmony::Chord;
use super::super::sequencer::{Sequencer, frame_of};
use super::super::song::Song;
use super::super::{BLOCK, frames};
use super::meter::{balance, energy, largest_jump, loudness, peak, rms_level};
use super::{Track, playing, render, songs};

pub(super) fn excerpt(song: &Song, first_bar: usize, bars: usize, intensity: f32) -> Vec<f32> {
    let mut sequencer = Sequencer::new();
    sequencer.cue(song, first_bar as u64, intensity);
    let mut samples = Vec::new();
    for _ in 0..frame_of(song, bars as u64, 0.0) as usize / BLOCK {
        let [left, right] = sequencer.next_block(song, intensity);
        (0..BLOCK).for_each(|at| samples.extend([left[at], right[at]]));
    }
    samples
}

#[test]
fn the_themes_are_evenly_loud_and_leave_room_for_effects() {
    for (file, song) in songs() {
        // A bar from each section after the introduction, at a different place in each.
        let bars = song.sections.iter().enumerate().skip(1).map(|(at, it)| it.first_bar + at % 3);
        let [bare, full] = [0.0, 1.0].map(|intensity| {
            bars.clone().flat_map(|bar| excerpt(&song, bar, 1, intensity)).collect::<Vec<_>>()
        });
        let (level, added) = (loudness(&bare), loudness(&full) - loudness(&bare));
        assert!((-22.0..-20.0).contains(&level), "{file} is at {level} LUFS");
        assert!((0.8..3.0).contains(&added), "{file}'s layers add {added} dB");
        assert!(peak(&full) < 0.7, "{file} peaks at {}", peak(&full));
        assert!(balance(&full).abs() < 1.5, "{file} leans by {} dB", balance(&full));
    }
}

#[test]
fn each_layer_of_each_theme_is_heard_in_its_turn() {
    for (file, song) in songs() {
        let bar = song.sections[2].first_bar + 4;
        let mixes = [0.0, 0.33, 0.63, 1.0].map(|intensity| excerpt(&song, bar, 1, intensity));
        for (pair, layer) in mixes.windows(2).zip(1..) {
            let added: Vec<f32> = pair[0].iter().zip(&pair[1]).map(|(a, b)| b - a).collect();
            let below = loudness(&pair[0]) - loudness(&added);
            assert!((3.0..17.0).contains(&below), "{file}: layer {layer} is {below} dB down");
        }
    }
}

#[test]
fn layers_fade_in_and_out() {
    let [mut bare, mut moved] = [Track::Stage(0); 2].map(playing);
    let mut difference = |intensity, seconds| {
        moved.set_intensity(intensity);
        let (bare, moved) = (render(&mut bare, seconds), render(&mut moved, seconds));
        let layers: Vec<f32> = bare.iter().zip(moved).map(|(a, b)| b - a).collect();
        energy(&layers) / f64::from(seconds)
    };
    assert_eq!(difference(f32::NAN, 0.7), 0.0);
    let [opening, _, open] = [0.1, 0.6, 0.7].map(|seconds| difference(1.0, seconds));
    let [closing, _, closed] = [0.7, 4.0, 0.7].map(|seconds| difference(0.0, seconds));
    assert!(opening < 0.05 * open && closing > 0.3 * open && closed < 0.001 * open);
}

#[test]
fn no_loop_has_a_click_or_a_gap_at_its_seam() {
    for (file, mut song) in songs() {
        // A drum's stroke is a click on purpose, and would hide one that is not.
        song.parts.iter_mut().for_each(|part| part.sound.retain(|it| it.0.is_none()));
        let sound = excerpt(&song, song.bars() - 1, 2, 1.0);
        let (seam, near) = (sound.len() / 4 * 2, 4 * BLOCK);
        let elsewhere =
            largest_jump(&sound[..seam - near]).max(largest_jump(&sound[seam + near..]));
        let jump = largest_jump(&sound[seam - near..seam + near]);
        assert!(jump <= elsewhere, "{file} jumps by {jump}, and elsewhere by {elsewhere}");
        let around = &sound[seam - 2 * frames(0.1)..seam + 2 * frames(0.1)];
        assert!(around.chunks(2 * frames(0.02)).all(|it| rms_level(it) > -50.0), "{file}");

        let (again, first) = (loudness(&sound[seam..]), loudness(&excerpt(&song, 0, 1, 1.0)));
        assert!((again - first).abs() < 3.0, "{file} comes round at {again}, not {first} LUFS");
    }
}

#[test]
fn effects_keep_the_key_while_the_world_is_stopped() {
    let (_, song) = songs().find(|(file, _)| file == "boss-5.song").unwrap();
    let mut sequencer = Sequencer::new();
    sequencer.cue(&song, 1, 0.0);
    assert_eq!(song.chord(song.steps_per_bar + 10), None);
    assert_eq!(sequencer.chord_in(&song, 1.0), Chord::parse("Cm").ok());
}
