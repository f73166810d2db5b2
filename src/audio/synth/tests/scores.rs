//! What can be told from the notes alone: length, form, repetition and harmony.

use std::collections::BTreeSet;

use super::super::FRAME_SECONDS;
use super::super::pattern::Key;
use super::super::sequencer::{LAYERS, first_crowded_bar, frame_of};
use super::super::song::{Note, Song};
use super::songs;

pub(super) fn seconds(song: &Song) -> f32 {
    frame_of(song, song.bars() as u64, 0.0) as f32 * FRAME_SECONDS
}

fn notes(song: &Song, bar: usize) -> Vec<Note> {
    let mut notes = Vec::new();
    song.notes(bar, |note| notes.push(note));
    notes
}

/// The notes of the parts that are playing a written tune.
fn melody(song: &Song, bar: usize) -> Vec<Note> {
    let section = song.sections.iter().rfind(|it| it.first_bar <= bar).unwrap();
    let is_tune = |(pattern, _): (usize, i32)| {
        song.patterns[pattern].bars.iter().flatten().any(|it| matches!(it.key, Key::Note(_)))
    };
    notes(song, bar)
        .into_iter()
        .filter(|it| section.entries[it.part].is_some_and(is_tune))
        .collect()
}

/// Each bar as it is heard with no layers, in a form that can be compared.
fn bars(song: &Song) -> Vec<String> {
    let heard = |note: &Note| song.parts[note.part].layer == 0;
    let bar = |bar| format!("{:?}", notes(song, bar).into_iter().filter(heard).collect::<Vec<_>>());
    (0..song.bars()).map(bar).collect()
}

pub(super) fn distinct_share(song: &Song) -> f32 {
    BTreeSet::from_iter(bars(song)).len() as f32 / song.bars() as f32
}

/// The melody's different bars, whichever part plays them and in whichever key.
pub(super) fn melodic_bars(song: &Song) -> BTreeSet<Vec<(i32, u32)>> {
    let shape = |notes: Vec<Note>| {
        let first = notes.first()?;
        let line = notes.iter().filter(|it| it.part == first.part);
        Some(line.map(|it| (it.pitch - first.pitch, it.start.to_bits())).collect())
    };
    (0..song.bars()).filter_map(|bar| shape(melody(song, bar))).collect()
}

#[test]
fn each_theme_lasts_two_minutes_and_has_sections_and_a_melody() {
    for (file, song) in songs() {
        assert!(seconds(&song) >= 120.0, "{file} lasts {} s", seconds(&song));
        assert!(song.sections.len() >= 6, "{file}");
        let has_melody =
            |&bar: &usize| melody(&song, bar).iter().any(|note| song.parts[note.part].layer == 0);
        assert!(10 * (0..song.bars()).filter(has_melody).count() >= 8 * song.bars(), "{file}");
        let layers = BTreeSet::from_iter(song.parts.iter().map(|it| it.layer));
        assert_eq!(layers.len(), LAYERS, "{file}");
    }
}

#[test]
fn no_theme_repeats_itself_much() {
    for (file, song) in songs() {
        assert!(distinct_share(&song) >= 0.75, "{file}: {}", distinct_share(&song));
        assert!(melodic_bars(&song).len() >= 20, "{file}: {}", melodic_bars(&song).len());
        let bars = bars(&song);
        assert!(!bars.windows(3).any(|it| it[0] == it[1] && it[1] == it[2]), "{file}");
    }
}

#[test]
fn no_theme_shares_much_of_its_melody_with_another() {
    let melodies: Vec<_> = songs().map(|(file, song)| (file, melodic_bars(&song))).collect();
    for (index, (file, ours)) in melodies.iter().enumerate() {
        for (other, theirs) in &melodies[..index] {
            let shared = ours.intersection(theirs).filter(|bar| bar.len() > 2).count();
            assert!(3 * shared < ours.len(), "{file} and {other} share {shared} bars");
        }
    }
}

#[test]
fn the_stages_get_slower_and_their_rooms_larger() {
    let stages: Vec<_> = songs().filter(|it| it.0.starts_with("stage")).map(|it| it.1).collect();
    assert!(stages.windows(2).all(|it| it[0].tempo > it[1].tempo && it[0].room < it[1].room));
}

/// A semitone above a note of the chord is the interval that is heard as a mistake.
#[test]
fn no_melody_dwells_on_a_note_that_grates_against_its_chord() {
    for (file, song) in songs() {
        for bar in 0..song.bars() {
            for note in melody(&song, bar) {
                let steps = note.start as usize..note.end as usize;
                let chords = steps.filter_map(|step| song.chord(bar * song.steps_per_bar + step));
                let grating = chords.filter(|it| it.triad_has(note.pitch - 1)).count();
                assert!(grating < song.steps_per_beat, "{file}, bar {}: {note:?}", bar + 1);
            }
        }
    }
}

#[test]
fn there_is_room_for_every_note() {
    for (file, song) in songs() {
        assert_eq!(first_crowded_bar(&song), None, "{file}");
    }
}
