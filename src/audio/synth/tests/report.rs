//! Measures every theme in full, for the table in `docs/music.md`.

use std::{env, fs, path::Path, time::Instant};

use super::super::SAMPLE_RATE;
use super::meter::{decibels, energy, loudness, peak};
use super::music::excerpt;
use super::scores::{distinct_share, melodic_bars, seconds};
use super::{Mixer, Music, Track, effects, playing, render_game, songs};

#[test]
#[ignore = "renders an hour of music"]
fn every_theme_in_full() {
    for (file, song) in songs() {
        let bare = loudness(&excerpt(&song, 0, song.bars(), 0.0));
        let start = Instant::now();
        let sound = excerpt(&song, 0, song.bars(), 1.0);
        let cpu = 100.0 * start.elapsed().as_secs_f32() / seconds(&song);
        let mixed =
            |sign: f32| -> Vec<f32> { sound.chunks(2).map(|it| it[0] + sign * it[1]).collect() };
        println!(
            "| `{}` | {:.0} | {bare:.1} | {:.1} | {:.1} | {:.0} | {:.0}% | {} | {cpu:.2}% |",
            file.trim_end_matches(".song"),
            seconds(&song),
            loudness(&sound),
            decibels(f64::from(peak(&sound)).powi(2)),
            decibels(energy(&mixed(-1.0)) / energy(&mixed(1.0))),
            100.0 * distinct_share(&song),
            melodic_bars(&song).len(),
        );
        assert!((bare + 21.0).abs() < 0.5 && peak(&sound) < 0.7, "{file}");
        if let Some(folder) = env::var_os("MUSIC_OUT") {
            fs::write(Path::new(&folder).join(file).with_extension("wav"), wav(&sound)).unwrap();
        }
    }

    let start = Instant::now();
    let _mixer = Mixer::new(Music::default());
    println!("Mixer::new: {:.1?}", start.elapsed());
    for (what, count) in [("a theme", 0), ("and three crowds", 3), ("and all effects", usize::MAX)]
    {
        let mut mixer = playing(Track::Boss(4));
        mixer.set_intensity(1.0);
        let start = Instant::now();
        render_game(&mut mixer, 20, |mixer| {
            for (effect, index) in effects().take(count).zip(0..) {
                (0..if index < 3 { 1000 } else { 1 }).for_each(|_| mixer.play(effect));
            }
        });
        println!("The mixer, {what}: {:.2}%", 100.0 * start.elapsed().as_secs_f32() / 20.0);
    }
}

fn wav(samples: &[f32]) -> Vec<u8> {
    let size = 2 * samples.len() as u32;
    // Two 16-bit fields to a word: PCM in two channels, and four bytes a frame of 16-bit samples.
    let format = [16, 1 | (2 << 16), SAMPLE_RATE, 4 * SAMPLE_RATE, 4 | (16 << 16)];
    let mut bytes = [*b"RIFF", (size + 36).to_le_bytes(), *b"WAVE", *b"fmt "].concat();
    bytes.extend(format.map(u32::to_le_bytes).concat());
    bytes.extend([*b"data", size.to_le_bytes()].concat());
    bytes.extend(samples.iter().flat_map(|sample| ((sample * 32_767.0) as i16).to_le_bytes()));
    bytes
}
