//! The title's count and deaths, chosen on machines that are modelled frame by frame.
//!
//! The figures of `SERVER` are near those in docs/performance.md. All the others are estimates from
//! each machine's memory bandwidth and cores, and were not measured. So each machine is also tried
//! with its columns and its heap objects a quarter faster and slower.

use super::*;
use crate::{
    bullets::{Key, MOST_TICKS_PER_FRAME, ShiftBudget},
    lab::measure::FrameCap,
};

#[derive(Clone, Copy, Debug)]
struct Machine {
    cache_bytes: f64,
    /// The count that its memory allows.
    most: usize,
    /// The display's rate, if frames wait for it.
    hertz: Option<f64>,
    /// Whether a frame that misses the display waits for its next turn, as with two buffers.
    is_strict: bool,
    /// The main thread's other work in a frame, and its waiting for a software rasteriser.
    work_ms: f64,
    raster_ms: f64,
    /// The share of the work that is done meanwhile, and so shortens that waiting.
    overlap: f64,
    /// Nanoseconds for each bullet, from the cache and from memory.
    tick: [f64; 2],
    sync: [f64; 2],
    heap_tick: [f64; 2],
    heap_sync: [f64; 2],
    shift: [f64; 2],
}

const DESKTOP: Machine = Machine {
    cache_bytes: 96e6,
    most: 10_000_000,
    hertz: Some(60.0),
    is_strict: false,
    work_ms: 0.8,
    raster_ms: 0.0,
    overlap: 0.0,
    tick: [0.3, 1.7],
    sync: [0.6, 1.2],
    heap_tick: [1.4, 4.5],
    heap_sync: [2.0, 4.5],
    shift: [0.5, 1.4],
};
const APPLE_LAPTOP: Machine = Machine {
    cache_bytes: 24e6,
    most: 8_000_000,
    hertz: Some(120.0),
    tick: [0.5, 1.0],
    sync: [0.6, 0.9],
    heap_tick: [1.5, 3.2],
    heap_sync: [2.0, 3.5],
    shift: [0.6, 0.9],
    ..DESKTOP
};
const TWO_CORE_LAPTOP: Machine = Machine {
    cache_bytes: 4e6,
    most: 4_000_000,
    work_ms: 3.0,
    tick: [2.5, 6.5],
    sync: [3.0, 5.5],
    heap_tick: [6.0, 18.0],
    heap_sync: [9.0, 22.0],
    shift: [1.5, 4.0],
    ..DESKTOP
};
const BROWSER: Machine = Machine {
    cache_bytes: 16e6,
    most: 2_400_000,
    is_strict: true,
    work_ms: 4.0,
    tick: [2.5, 4.0],
    sync: [8.0, 9.0],
    heap_tick: [7.0, 22.0],
    heap_sync: [14.0, 28.0],
    shift: [0.9, 2.0],
    ..DESKTOP
};
/// Two cores that also do the drawing.
const SERVER: Machine = Machine {
    cache_bytes: 16e6,
    hertz: None,
    work_ms: 2.0,
    raster_ms: 9.0,
    tick: [2.0, 3.5],
    sync: [4.0, 4.5],
    heap_tick: [5.0, 9.0],
    heap_sync: [8.0, 12.0],
    shift: [0.8, 1.4],
    ..DESKTOP
};

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Usual,
    Immediate { deaths: f64 },
    Heap,
}

impl Machine {
    fn ms(&self, [cached, uncached]: [f64; 2], bullets: usize, bytes_each: f64) -> f64 {
        let cached_share = (self.cache_bytes / (bullets as f64 * bytes_each)).min(1.0);
        (uncached + (cached - uncached) * cached_share) * bullets as f64 / 1e6
    }

    fn shift_ms(&self, rows: usize) -> f64 {
        self.ms(self.shift, rows, 32.0)
    }

    /// What the short run with no window would find. It has more objects where they are cheaper.
    fn probed_heap(&self) -> BulletCost {
        let bullets = ((2.5e6 / self.heap_tick[0]) as usize).min(2_000_000);
        let tick = self.ms(self.heap_tick, bullets, 152.0) / bullets as f64;
        BulletCost { tick, sync: 0.8 * tick }
    }

    /// Frames as the game's loop makes them, with every cost up to a twentieth off.
    fn frames(self, bullets: usize, side: Side) -> impl Iterator<Item = FrameSample> {
        let (mut tick, sync) = match side {
            Side::Heap => [self.heap_tick, self.heap_sync].map(|it| self.ms(it, bullets, 152.0)),
            _ => [self.tick, self.sync].map(|it| self.ms(it, bullets, 60.0)),
        }
        .into();
        if let Side::Immediate { deaths } = side {
            let shifting = deaths * self.shift_ms(bullets) / 2.0;
            assert!(shifting < ms(ShiftBudget::USUAL.time) / 2.0, "{shifting} ms of shifting");
            tick += shifting;
        }
        let mut owed = 0.0_f64;
        (0..).map(move |frame| {
            let noise = 1.0 + 0.05 * f64::from(Key::new(frame).signed());
            let ticks = owed.floor().min(MOST_TICKS_PER_FRAME as f64).min((150.0 / tick).ceil());
            let (ticking, sync) = (ticks * tick * noise, ticks.min(1.0) * sync * noise);
            let work = self.work_ms + ticking + sync;
            let whole = match self.hertz.map(|hertz| 1e3 / hertz) {
                Some(cap) if self.is_strict => (work / cap).ceil() * cap,
                Some(cap) => work.max(cap),
                None => work + (self.raster_ms * noise - self.overlap * work).max(0.0),
            };
            owed = owed.fract() + whole * 0.06 + 1e-9;
            FrameSample { time: FrameTime { whole, work }, ticks: ticks as u32, ticking, sync }
        })
    }

    /// The count that it ends on, and whether it has noticed a cap. `slowed` gives the machine as it
    /// is in each round.
    fn launch(self, slowed: impl Fn(u32) -> Self) -> (usize, bool) {
        let mut chooser = CountChooser::new(self.probed_heap(), self.most);
        let (mut bullets, mut cap) = (FIRST_COUNT, FrameCap::default());
        for round in 0..30 {
            for frame in slowed(round).frames(bullets, Side::Usual) {
                // As in the game, a software rasteriser is never taken for a cap.
                if self.raster_ms == 0.0 {
                    cap.record(frame.time);
                }
                bullets = chooser.record(frame, bullets, cap.frame_ms()).unwrap_or(bullets);
                if chooser.round.is_empty() {
                    break;
                }
            }
            if chooser.is_finished() {
                return (bullets, cap.frame_ms().is_some());
            }
        }
        panic!("{self:?} never settled");
    }

    fn frame_rate(self, bullets: usize, side: Side) -> f64 {
        let frames: Vec<_> = self.frames(bullets, side).skip(20).take(600).collect();
        assert!(frames.iter().all(|it| it.time.whole < 1e3), "{self:?} stalls at {bullets}");
        1e3 * frames.len() as f64 / frames.iter().map(|it| it.time.whole).sum::<f64>()
    }

    fn scaled(self, columns: f64, heap: f64) -> Self {
        let times = |costs: [f64; 2], factor: f64| costs.map(|it| it * factor);
        Self {
            tick: times(self.tick, columns),
            sync: times(self.sync, columns),
            heap_tick: times(self.heap_tick, heap),
            heap_sync: times(self.heap_sync, heap),
            ..self
        }
    }
}

#[test]
fn on_every_machine_the_title_is_smooth_and_each_switch_at_least_halves_the_frame_rate() {
    let machines = [
        ("desktop at 60 Hz", DESKTOP),
        ("desktop at 60 Hz, with two buffers", Machine { is_strict: true, ..DESKTOP }),
        ("desktop at 240 Hz", Machine { hertz: Some(240.0), ..DESKTOP }),
        ("desktop with no cap", Machine { hertz: None, ..DESKTOP }),
        ("Apple laptop", APPLE_LAPTOP),
        ("two-core laptop", TWO_CORE_LAPTOP),
        ("two-core laptop with no cap", Machine { hertz: None, ..TWO_CORE_LAPTOP }),
        ("browser", BROWSER),
        ("server", SERVER),
    ];
    let mut failures = Vec::new();
    for (name, machine) in machines {
        for (columns, heap) in [(1.0, 1.0), (0.8, 0.8), (1.25, 1.25), (0.8, 1.0), (1.0, 1.25)] {
            let machine = machine.scaled(columns, heap);
            let (bullets, is_capped) = machine.launch(|_| machine);
            assert_eq!(is_capped, machine.hertz.is_some(), "{name}");
            let deaths = deaths_for(bullets, |rows| machine.shift_ms(rows));
            let [usual, immediate, heap] = [Side::Usual, Side::Immediate { deaths }, Side::Heap]
                .map(|side| machine.frame_rate(bullets, side));
            let line =
                format!("{name}: {bullets} at {usual:.0} FPS, B {immediate:.0}, H {heap:.0}");
            println!("{line}");
            if usual < 29.9 || immediate > usual / 2.0 || heap > usual / 2.0 {
                failures.push(line);
            }
        }
    }
    assert_eq!(failures, [""; 0]);
}

#[test]
fn where_drawing_is_too_slow_for_thirty_frames_the_switches_still_show() {
    for (raster_ms, overlap) in [(20.0, 0.0), (25.0, 0.0), (30.0, 0.5), (35.0, 0.6)] {
        let machine = Machine { raster_ms, overlap, ..SERVER };
        let (bullets, _) = machine.launch(|_| machine);
        let [usual, heap] = [Side::Usual, Side::Heap].map(|side| machine.frame_rate(bullets, side));
        assert!(usual > 2.0 * heap && usual > 15.0, "{raster_ms}: {usual}, {heap}");
    }
}

#[test]
fn only_memory_limits_the_count() {
    let fast = DESKTOP.scaled(0.5, 0.5);
    assert!(matches!(fast.launch(|_| fast), (4_000_000.., true)));
    assert_eq!(Machine { most: 1_500_000, ..fast }.launch(|_| fast), (1_500_000, true));
}

#[test]
fn a_count_that_was_chosen_on_a_busy_machine_is_raised_only_if_it_is_soon_quiet() {
    let (busy, quiet) = (SERVER.scaled(6.0, 1.0), SERVER.launch(|_| SERVER).0);
    let busy_for = |rounds| SERVER.launch(|round| if round < rounds { busy } else { SERVER }).0;
    assert!(busy_for(4).abs_diff(quiet) < quiet / 5, "{} {quiet}", busy_for(4));
    assert!(busy_for(20) < quiet / 3);
}

#[test]
fn heap_objects_are_really_timed() {
    let BulletCost { tick, sync } = time_heap(20_000);
    assert!(0.0 < sync && sync < tick, "{sync} {tick}");
}
