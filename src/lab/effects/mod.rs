//! Ten experiments, each on one effect of the memory system or the processor.
//!
//! A file named for an experiment holds its words and its set-up. What is timed is in `loops`.

mod blocking;
mod branches;
mod bullet;
mod chain;
mod conflict_misses;
mod definition;
mod effect;
mod false_sharing;
mod fragmentation;
mod hot_cold;
mod loops;
mod pages;
mod point;
mod pointer_chase;
mod race;
mod random;
mod stride;
#[cfg(test)]
mod tests;
mod verdict;
mod working_set;

pub(crate) use self::{
    effect::Effect,
    point::{Point, checksums_differ, measure},
    verdict::verdict,
};
