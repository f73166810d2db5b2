//! The whole idea in plain Bevy, with nothing from this crate: bullets as columns, a mutation
//! buffer, and a cleanup in `PostUpdate`. With no window, it compares the two modes, and then
//! columns with heap objects.

use std::time::{Duration, Instant};

use bevy::prelude::*;

const BULLETS: u32 = 100_000;
const FRAMES: u32 = 100;
const EDGE: f32 = 1_000.0;

/// A bullet is a row: the same index in each column. A loop that needs only some of the columns
/// fetches only those, and uses every byte of every cache line.
#[derive(Resource, Default, PartialEq)]
struct Bullets {
    x: Vec<f32>,
    vx: Vec<f32>,
    /// Cold: only drawing would read it.
    color: Vec<u32>,
}

impl Bullets {
    fn push(&mut self, x: f32, vx: f32, color: u32) {
        self.x.push(x);
        self.vx.push(vx);
        self.color.push(color);
    }

    /// Keeps the order by shifting every later row down, so removing many is quadratic.
    fn remove(&mut self, row: usize) {
        self.x.remove(row);
        self.vx.remove(row);
        self.color.remove(row);
    }
}

/// What systems have asked for in this frame. The bullets hold still until `cleanup`.
#[derive(Resource, Default)]
struct MutationBuffer {
    spawns: Bullets,
    despawns: Vec<usize>,
}

#[derive(Resource, Clone, Copy, Debug)]
enum Mode {
    Buffered,
    /// Skips the buffer, and changes the columns at once.
    Immediate,
}

fn fly(mut bullets: ResMut<Bullets>, mut buffer: ResMut<MutationBuffer>, mode: Res<Mode>) {
    let Bullets { x, vx, .. } = &mut *bullets;
    for (x, vx) in x.iter_mut().zip(vx) {
        *x += *vx;
    }
    // Last to first, or an immediate removal would shift the next row out from under the loop.
    for row in (0..bullets.x.len()).rev() {
        if bullets.x[row].abs() > EDGE {
            match *mode {
                Mode::Buffered => buffer.despawns.push(row),
                Mode::Immediate => bullets.remove(row),
            }
        }
    }
}

/// Replaces the bullets that have left.
fn fire(
    mut bullets: ResMut<Bullets>,
    mut buffer: ResMut<MutationBuffer>,
    mode: Res<Mode>,
    mut serial: Local<u32>,
) {
    let alive = bullets.x.len() - buffer.despawns.len();
    for _ in alive..BULLETS as usize {
        *serial += 1;
        let (x, vx) = (scatter(*serial) * EDGE, scatter(!*serial) * 20.0);
        match *mode {
            Mode::Buffered => buffer.spawns.push(x, vx, *serial),
            Mode::Immediate => bullets.push(x, vx, *serial),
        }
    }
}

/// Applies the buffer in bulk: one pass over each column, however many rows go.
fn cleanup(mut bullets: ResMut<Bullets>, mut buffer: ResMut<MutationBuffer>) {
    let MutationBuffer { spawns, despawns } = &mut *buffer;
    // In a larger game, two systems could have despawned the same row.
    despawns.sort_unstable();
    despawns.dedup();
    apply(&mut bullets.x, despawns, &mut spawns.x);
    apply(&mut bullets.vx, despawns, &mut spawns.vx);
    apply(&mut bullets.color, despawns, &mut spawns.color);
    despawns.clear();
}

/// Slides each run of survivors down over the holes before it, and appends the newborns.
fn apply<T: Copy>(column: &mut Vec<T>, holes: &[usize], spawns: &mut Vec<T>) {
    for (earlier_holes, &hole) in holes.iter().enumerate() {
        let end = holes.get(earlier_holes + 1).copied().unwrap_or(column.len());
        column.copy_within(hole + 1..end, hole - earlier_holes);
    }
    column.truncate(column.len() - holes.len());
    column.append(spawns);
}

/// A number from -1 to 1 that looks random, and is the same in every run.
fn scatter(serial: u32) -> f32 {
    let mixed = serial.wrapping_mul(0x9e37_79b9);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) as i32 as f32 / i32::MAX as f32
}

/// Returns the bullets that are left, and the time that a frame took.
fn run(mode: Mode) -> (Bullets, Duration) {
    let mut app = App::new();
    app.insert_resource(mode)
        .init_resource::<Bullets>()
        .init_resource::<MutationBuffer>()
        .add_systems(Update, (fly, fire).chain())
        .add_systems(PostUpdate, cleanup);
    // The first frame fills the columns.
    app.update();
    let frame = time(|| app.update());
    println!("{mode:?}: {frame:.2?} a frame");
    (std::mem::take(&mut app.world_mut().resource_mut()), frame)
}

/// The usual game object: the same two hot fields, among others, in an allocation of its own.
struct Object {
    x: f32,
    vx: f32,
    _sprite_and_sound: [u32; 30],
}

/// Moves the same bullets in both layouts. The work is equal, and only the memory differs.
fn race_heap_objects(mut columns: Bullets) {
    let mut heap: Vec<_> = columns
        .x
        .iter()
        .map(|_| Box::new(Object { x: 0.0, vx: 0.0, _sprite_and_sound: [0; 30] }))
        .collect();
    // Long play leaves objects in no order, because each newborn takes the place of some death.
    heap.sort_by_key(|it| scatter(std::ptr::from_ref(&**it).addr() as u32).to_bits());
    for (row, object) in heap.iter_mut().enumerate() {
        (object.x, object.vx) = (columns.x[row], columns.vx[row]);
    }
    let in_columns = time(|| columns.x.iter_mut().zip(&columns.vx).for_each(|(x, vx)| *x += vx));
    let on_heap = time(|| heap.iter_mut().for_each(|it| it.x += it.vx));
    assert!(heap.iter().map(|it| &it.x).eq(&columns.x), "the layout changed the outcome");
    let ratio = on_heap.div_duration_f64(in_columns);
    println!(
        "Columns moved them {ratio:.0} times as fast as heap objects: that is locality, and SIMD."
    );
}

/// The mean time of a frame.
fn time(mut frame: impl FnMut()) -> Duration {
    let started = Instant::now();
    (0..FRAMES).for_each(|_| std::hint::black_box(&mut frame)());
    started.elapsed() / FRAMES
}

fn main() {
    let (buffered, buffered_frame) = run(Mode::Buffered);
    let (immediate, immediate_frame) = run(Mode::Immediate);
    assert!(buffered == immediate, "the mode changed the outcome");
    let replaced = buffered.color.iter().max().map_or(0, |newest| newest - BULLETS);
    println!("Both replaced {replaced} of {BULLETS} bullets, and reached the same state.");
    println!(
        "Buffering was {:.0} times as fast: that is linear against quadratic work.",
        immediate_frame.div_duration_f64(buffered_frame)
    );
    race_heap_objects(buffered);
}

#[test]
fn both_modes_reach_one_state() {
    main();
}
