//! A room: eight delays that feed one another (a feedback delay network).

use super::voice::Bus;
use super::{BLOCK, FRAME_SECONDS, flush};

/// In frames. Primes, so that the reflections seldom coincide.
const DELAYS: [usize; 8] = [743, 1051, 1327, 1619, 2011, 2423, 2903, 3469];
const CAPACITY: usize = 4096;

/// A one-pole low-pass in each delay: air takes the treble first.
const DULLING: f32 = 0.55;

/// A one-pole high-pass near 220 Hz at the way in: reverberating bass is mud.
const RUMBLE: f32 = 0.03;

pub(super) struct Reverb {
    history: Vec<[f32; 8]>,
    cursor: usize,
    feedback: [f32; 8],
    dulled: [f32; 8],
    rumble: f32,
}

impl Reverb {
    /// `seconds` is the time that a sound takes to fall by 60 dB.
    pub(super) fn new(seconds: f32) -> Self {
        let history = vec![[0.0; 8]; CAPACITY];
        Self { history, cursor: 0, feedback: feedback(seconds), dulled: [0.0; 8], rumble: 0.0 }
    }

    pub(super) fn reset(&mut self, seconds: f32) {
        self.history.fill([0.0; 8]);
        (self.feedback, self.dulled, self.rumble) = (feedback(seconds), [0.0; 8], 0.0);
    }

    pub(super) fn process(&mut self, bus: &mut Bus) {
        for at in 0..BLOCK {
            self.rumble = flush(self.rumble + RUMBLE * (bus.room[at] - self.rumble));
            let mut lines = [0.0; 8];
            for (line, out) in lines.iter_mut().enumerate() {
                let old = self.history[self.cursor.wrapping_sub(DELAYS[line]) % CAPACITY][line];
                self.dulled[line] = flush(self.dulled[line] + DULLING * (old - self.dulled[line]));
                *out = self.dulled[line] * self.feedback[line];
            }
            bus.dry[0][at] += 0.5 * (lines[0] - lines[3] + lines[4] - lines[7]);
            bus.dry[1][at] += 0.5 * (lines[1] - lines[2] + lines[5] - lines[6]);
            let entering = bus.room[at] - self.rumble;
            self.history[self.cursor] = scatter(lines).map(|line| line + entering);
            self.cursor = (self.cursor + 1) % CAPACITY;
        }
    }
}

fn feedback(seconds: f32) -> [f32; 8] {
    DELAYS.map(|delay| libm::powf(0.001, delay as f32 * FRAME_SECONDS / seconds))
}

/// A Hadamard transform: every delay feeds every other, and no energy is gained or lost.
fn scatter(lines: [f32; 8]) -> [f32; 8] {
    let pass = |[a, b, c, d, e, f, g, h]: [f32; 8]| {
        [a + e, a - e, b + f, b - f, c + g, c - g, d + h, d - h]
    };
    pass(pass(pass(lines))).map(|line| line * 0.125_f32.sqrt())
}
