//! Notices a cap on the frame rate. macOS and browsers always have one, and do not say so.

/// Frames are timed in this many spans of at least this length. One frame's time jitters, and a
/// span's mean does not.
const SPANS: usize = 4;
const SPAN_MS: f64 = 150.0;
/// Under a cap, the slowest span's frames take at most this multiple of the fastest's.
const STEADY: f64 = 1.03;
/// Frames that work for more than this share of their time may be held back by the work itself.
const MOST_BUSY: f64 = 0.92;
/// Displays run at 30 to 500 Hz.
const CAP_MS: std::ops::Range<f64> = 1.9..35.0;

/// One frame, in milliseconds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FrameTime {
    pub whole: f64,
    /// The part that the main thread did not spend waiting for the adapter or the display.
    pub work: f64,
}

impl FrameTime {
    pub fn busy_share(self) -> f64 {
        (self.work / self.whole).min(1.0)
    }
}

impl std::ops::Add for FrameTime {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { whole: self.whole + other.whole, work: self.work + other.work }
    }
}

#[derive(Clone, Copy, Default)]
struct Span {
    frames: f64,
    sum: FrameTime,
    most_work: f64,
}

/// Detects a cap: a frame rate that holds steady while frames have time to spare.
#[derive(Default)]
pub(crate) struct FrameCap {
    frame_ms: Option<f64>,
    spans: Vec<Span>,
    current: Span,
}

impl FrameCap {
    /// A frame's time at the cap, if there is one. It is remembered while work makes frames longer.
    pub fn frame_ms(&self) -> Option<f64> {
        self.frame_ms
    }

    pub fn record(&mut self, frame: FrameTime) {
        let Span { frames, sum, most_work } = &mut self.current;
        (*frames, *sum, *most_work) = (*frames + 1.0, *sum + frame, most_work.max(frame.work));
        if sum.whole < SPAN_MS {
            return;
        }
        self.spans.insert(0, std::mem::take(&mut self.current));
        self.spans.truncate(SPANS);
        let means = self.spans.iter().map(|span| span.sum.whole / span.frames);
        let fastest = means.clone().fold(f64::INFINITY, f64::min);
        let slowest = means.clone().fold(0.0, f64::max);
        let has_time_to_spare = self.spans.iter().all(|it| it.sum.busy_share() < MOST_BUSY);
        if self.spans.len() == SPANS
            && has_time_to_spare
            && slowest < STEADY * fastest
            && CAP_MS.contains(&slowest)
        {
            // Frames that miss the known cap lower the rate too, and are no sign of a new one.
            let missed =
                self.frame_ms.filter(|&cap| self.spans.iter().any(|it| it.most_work > cap));
            let mean = means.sum::<f64>() / SPANS as f64;
            self.frame_ms = Some(missed.map_or(mean, |cap| cap.min(mean)));
        } else {
            self.frame_ms.take_if(|cap| slowest * STEADY < *cap);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bullets::Key;

    /// The rate of the cap after two seconds of frames whose ends are told up to `jitter` late.
    fn after(cap: &mut FrameCap, whole: f64, work: f64, jitter: f64) -> Option<f64> {
        let late = |frame: u32| jitter * f64::from(Key::new(frame).fraction());
        for frame in 0..(2e3 / whole) as u32 {
            cap.record(FrameTime { whole: whole + late(frame + 1) - late(frame), work });
        }
        cap.frame_ms().map(|ms| (1e2 / ms).round() * 10.0)
    }

    #[test]
    fn a_cap_is_noticed_through_jitter_kept_under_load_and_forgotten_when_it_is_lifted() {
        let cap = &mut FrameCap::default();
        assert_eq!(after(cap, 1e3 / 60.0, 5.0, 2.0), Some(60.0));
        assert_eq!(after(cap, 140.0, 138.0, 2.0), Some(60.0));
        assert_eq!(after(cap, 1e3 / 240.0, 1.0, 1.0), Some(240.0));
        assert_eq!(after(cap, 1e3 / 120.0, 6.0, 1.0), Some(240.0));
        assert_eq!(after(cap, 1e3 / 120.0, 1.0, 1.0), Some(120.0));
        assert_eq!(after(cap, 1.1, 1.0, 0.0), None);
    }

    #[test]
    fn steady_work_and_a_slow_or_uneven_adapter_are_no_cap() {
        let cap = &mut FrameCap::default();
        assert_eq!(after(cap, 20.0, 19.0, 0.0), None);
        assert_eq!(after(cap, 60.0, 10.0, 0.0), None);
        for frame in 0..100 {
            cap.record(FrameTime { whole: 20.0 + f64::from(frame / 7 % 3), work: 5.0 });
            assert_eq!(cap.frame_ms(), None);
        }
    }
}
