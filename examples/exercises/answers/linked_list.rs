//! A model answer to exercise 4.

#[allow(dead_code)]
#[path = "../linked_list.rs"]
mod exercise;

/// Each link is a miss that must finish before the next can start. So follow them only once, and copy
/// the armour into an array in the snake's own order.
fn answer(segments: &[exercise::Segment]) -> u64 {
    let walk = std::iter::successors(Some(segments[0]), |it| Some(segments[it.next as usize]));
    let armour: Vec<u32> = walk.take(segments.len()).map(|it| it.armour).collect();
    let mut shock = 0_u64;
    for tick in 0..exercise::TICKS {
        for armour in &armour {
            shock = shock.rotate_left(5) ^ u64::from(armour + tick);
        }
    }
    shock
}

fn main() {
    exercise::race(answer);
}
