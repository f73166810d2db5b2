//! A model answer to exercise 1.

#[allow(dead_code)]
#[path = "../hot_cold.rs"]
mod exercise;

/// The two hot fields get a column each, so that every fetched byte is used, and SIMD can load them.
fn answer(input: &[exercise::Bullet]) -> u64 {
    let (mut x, vx): (Vec<_>, Vec<_>) = input.iter().map(|it| (it.x, it.vx)).unzip();
    let mut checksum = 0_u64;
    for _ in 0..exercise::TICKS {
        let mut on_screen = 0_u32;
        for (x, vx) in x.iter_mut().zip(&vx) {
            *x += vx;
            on_screen += u32::from(x.abs() < 1 << 20);
        }
        checksum = checksum.wrapping_mul(31).wrapping_add(u64::from(on_screen));
    }
    checksum
}

fn main() {
    exercise::race(answer);
}
