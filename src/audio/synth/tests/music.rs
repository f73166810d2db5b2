use super::super::Track::{self, Boss, Stage, Title};
use super::super::frames;
use super::super::sequencer::Sequencer;
use super::super::song::{Part, Song};
use super::super::tracks::SCORES;
use super::{largest_jump, peak, playing, render_frames, rms_level};

const TRACKS: [Track; 7] = [Title, Stage(0), Stage(1), Stage(2), Stage(3), Stage(4), Boss];

fn song(track: Track) -> Song {
    Song::arrange(SCORES[track.index()]).unwrap()
}

/// One test, because rendering the whole of every track is the costly part.
#[test]
fn each_track_keeps_its_level_and_loops_cleanly() {
    for track in TRACKS {
        let length = song(track).length;
        let sound = render_frames(&mut playing(track), length + frames(5.0));
        let seam = 2 * length;
        let (first_pass, second_pass) = sound.split_at(seam);

        let level = rms_level(first_pass);
        assert!((-25.0..-19.0).contains(&level), "{track:?} is at {level} dB");
        assert!(peak(&sound) < 0.65, "{track:?} leaves no room for effects");

        // The window takes in the limiter's delay of 128 frames, and the first drum strokes.
        let jump = largest_jump(&sound[seam - 200..seam + 300]);
        assert!(jump < 0.05, "{track:?} jumps by {jump} at the loop point");
        let around_seam = &sound[seam - 2 * frames(0.5)..seam + 2 * frames(0.5)];
        for window in around_seam.chunks_exact(2 * frames(0.01)) {
            assert!(rms_level(window) > -45.0, "{track:?} has a gap at the loop point");
        }

        // The second pass opens under the echo of the first, which takes a while to die.
        let pairs = first_pass.iter().zip(second_pass).skip(2 * frames(4.0));
        let difference: Vec<f32> = pairs.map(|(first, second)| first - second).collect();
        assert!(peak(&difference) < 1e-3, "{track:?} does not repeat");
    }
}

#[test]
fn each_part_of_each_track_is_heard() {
    for track in TRACKS {
        for part in [Part::Melody, Part::Bass, Part::Drums] {
            let mut solo = song(track);
            solo.cues.retain(|cue| cue.part == part);
            let mut sequencer = Sequencer::new();
            let sound: Vec<f32> =
                (0..frames(3.0)).flat_map(|_| sequencer.next_frame(&solo)).collect();
            let level = rms_level(&sound);
            assert!((-33.0..-20.0).contains(&level), "{track:?} {part:?} is at {level} dB");
        }
    }
}
