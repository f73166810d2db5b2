//! `hot-cold`: a struct that grows.

use super::{
    bullet::{Bullet, checksum},
    definition::{Control, Definition, Question},
    loops::hot_cold::{Split, Whole, fly_split, fly_whole},
    race::{Finish, Race, finishes},
};

const BULLETS: usize = 1 << 18;

pub(super) static DEFINITION: Definition = Definition {
    name: "hot-cold",
    title: "A struct that grows",
    lesson: "Moving needs 16 bytes of a bullet, but the cache fetches whole lines. Every field \
             that is added to the struct spreads the hot bytes over more memory, though the loop \
             never reads it. With the cold fields in an array of their own, they cost the loop \
             nothing.",
    question: Question {
        scene: "A bullet has grown to 256 bytes, of which moving uses 16. One table keeps whole \
                structs, and the other keeps those 16 bytes in an array of their own.",
        setting: 256,
        slow: 1,
        fast: 0,
        if_absent: "a cache may be large enough to hold all of the structs",
    },
    control: Control::bytes("Size of a bullet"),
    settings: &[16, 32, 48, 64, 96, 128, 192, 256],
    bytes_per_unit: BULLETS,
    has_cache_marks: true,
    variants: &["split", "one struct"],
    source: include_str!("loops/hot_cold.rs"),
    run,
};

fn run(size: usize) -> Vec<Finish> {
    match size - size_of::<Bullet>() {
        0 => run_with::<0>(),
        16 => run_with::<16>(),
        32 => run_with::<32>(),
        48 => run_with::<48>(),
        80 => run_with::<80>(),
        112 => run_with::<112>(),
        176 => run_with::<176>(),
        240 => run_with::<240>(),
        _ => unreachable!("{size} is not a setting"),
    }
}

fn run_with<const COLD: usize>() -> Vec<Finish> {
    let bullets = || Bullet::many(COLD, BULLETS);
    let mut split = Split { hot: bullets().collect(), _cold: vec![[0; COLD]; BULLETS] };
    let mut whole: Vec<_> = bullets().map(|hot| Whole { hot, _cold: [0; COLD] }).collect();
    let ns =
        Race::warm(BULLETS).time([&mut || fly_split(&mut split), &mut || fly_whole(&mut whole)]);
    finishes(ns, [checksum(&split.hot), checksum(whole.iter().map(|it| &it.hot))])
}
