//! The mixer: its limiter, its volumes and its changes of track.

use super::super::limiter::Limiter;
use super::super::{Effect, Mixer, Music, Track, frames};
use super::meter::{energy, largest_jump, peak, rms_level, side};
use super::{effects, playing, render, render_game};

#[test]
fn a_storm_of_effects_over_music_does_not_clip() {
    let mut mixer = playing(Track::Boss(4));
    mixer.set_intensity(1.0);
    let sound = render_game(&mut mixer, 3, |mixer| effects().for_each(|it| mixer.play(it)));
    let top = peak(&sound);
    assert!((0.85..0.91).contains(&top), "the peak is {top}");
    for channel in [0, 1].map(|it| side(&sound, it)) {
        let is_flat_top = |run: &[f32]| run.iter().all(|sample| sample.abs() > top - 1e-4);
        assert!(!channel.windows(3).any(is_flat_top));
    }
}

#[test]
fn the_limiter_catches_a_lone_spike_wherever_it_falls() {
    for spike_at in 0..130 {
        let mut limiter = Limiter::new();
        let input = (0..400).map(|frame| [0.5, if frame == spike_at { -20.0 } else { 0.5 }]);
        let output: Vec<f32> = input.flat_map(|frame| limiter.process(frame)).collect();
        assert!((0.8..0.91).contains(&peak(&output)), "spike at {spike_at}");
    }
}

#[test]
fn volume_zero_is_silence() {
    for volume in [0.0, -1.0, f32::NAN] {
        let mut mixer = playing(Track::Boss(4));
        mixer.play(Effect::Bomb);
        assert!(peak(&render(&mut mixer, 0.2)) > 0.1);
        mixer.set_volumes(volume, volume);
        render(&mut mixer, 0.03);
        assert_eq!(peak(&render(&mut mixer, 0.2)), 0.0);
    }
}

#[test]
fn each_volume_governs_only_its_own_sounds() {
    let mix = |track, effect: Option<Effect>, music, effects| {
        let mut mixer = Mixer::new(Music::default());
        mixer.set_volumes(music, effects);
        mixer.set_track(track);
        effect.into_iter().for_each(|effect| mixer.play(effect));
        render(&mut mixer, 0.2)
    };
    let (track, effect) = (Some(Track::Title), Some(Effect::Bomb));
    assert!(mix(track, effect, 1.0, 0.0) == mix(track, None, 1.0, 1.0));
    assert!(mix(track, effect, 0.0, 1.0) == mix(None, effect, 1.0, 1.0));
}

#[test]
fn the_output_does_not_depend_on_block_size() {
    let in_blocks_of = |block_frames: usize| {
        let mut mixer = playing(Track::Stage(1));
        let mut sound = vec![0.0; 2 * frames(1.0)];
        for half in sound.chunks_mut(2 * frames(0.5)) {
            effects().for_each(|effect| mixer.play(effect));
            half.chunks_mut(2 * block_frames).for_each(|block| mixer.fill(block));
            mixer.set_track(Some(Track::Boss(4)));
            mixer.set_volumes(0.8, 0.4);
            mixer.set_intensity(0.7);
        }
        sound
    };
    let whole = in_blocks_of(frames(0.5));
    for block_frames in [1, 37, 512] {
        assert!(in_blocks_of(block_frames) == whole, "blocks of {block_frames}");
    }
}

#[test]
fn asking_for_the_same_track_changes_nothing() {
    let [mut asked, mut left_alone] = [Track::Stage(2); 2].map(playing);
    for stage in [2, 2, 8] {
        asked.set_track(Some(Track::Stage(stage)));
        assert!(render(&mut asked, 0.3) == render(&mut left_alone, 0.3));
    }
}

#[test]
fn a_change_of_track_fades_out_and_starts_the_new_one_from_the_top() {
    let [mut changed, mut unchanged] = [Track::Title; 2].map(playing);
    assert!(render(&mut changed, 0.7) == render(&mut unchanged, 0.7));
    changed.set_track(None);
    let (fading, full) = (render(&mut changed, 0.35), render(&mut unchanged, 0.35));
    assert!(rms_level(&fading) > rms_level(&full) - 10.0, "the track stopped dead");
    assert!(energy(&fading) < 0.7 * energy(&full), "the track did not fade");
    assert!(largest_jump(&fading) <= largest_jump(&full));
    assert_eq!(peak(&render(&mut changed, 0.1)), 0.0);

    // It has the same history, but for the music.
    let mut fresh = Mixer::new(Music::default());
    for seconds in [0.7, 0.35, 0.1] {
        render(&mut fresh, seconds);
    }
    changed.set_track(Some(Track::Boss(4)));
    fresh.set_track(Some(Track::Boss(4)));
    assert!(render(&mut changed, 0.5) == render(&mut fresh, 0.5));
}
