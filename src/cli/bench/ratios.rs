//! The ratios under `bench`'s table for one count.

use std::io::{self, Write};

use clap::ValueEnum;

use crate::{
    bullets::{Kernel, Mode, Removal},
    lab::{
        Layout,
        measure::{Outcome, Report},
    },
    units::times,
};

fn ratio(slow: Option<&Outcome>, fast: Option<&Outcome>) -> Option<String> {
    Some(times(slow?.ns_per_bullet / fast?.ns_per_bullet))
}

/// Each side of a ratio is its fastest result in this run.
pub(super) fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let columns = |mode: Mode, removal: Removal| {
        report.best(|it| (it.layout, it.mode, it.removal) == (Layout::Columns, mode, removal))
    };
    let alone = |removal: Removal| {
        let wanted = (Layout::Columns, Mode::Buffered, removal, 1);
        report.best(|it| (it.layout, it.mode, it.removal, it.threads) == wanted)
    };
    let removals = [Removal::Ordered, Removal::Swap];
    let sides = [
        ("one thread", removals.map(alone)),
        ("best threads", removals.map(|it| columns(Mode::Buffered, it))),
    ];
    for (threads, buffered) in sides {
        let ratios =
            [0, 1].map(|nth| ratio(columns(Mode::Immediate, removals[nth]), buffered[nth]));
        if ratios.iter().any(Option::is_some) {
            let [ordered, swap] = ratios.map(|it| it.unwrap_or_else(|| "not run".to_owned()));
            writeln!(out, "Buffered against immediate, {threads}: ordered {ordered}, swap {swap}")?;
        }
    }
    if let Some(it) = alone(Removal::Ordered) {
        let ratio = it.cleanup_ms / it.copy_within_ms;
        writeln!(out, "Ordered cleanup against a bare copy_within, one thread: {ratio:.2}×")?;
    }
    // Under `ordered`, only a rival that keeps order too does the same job.
    for removal in removals {
        let against = |&layout: &Layout| {
            let is_fair = |it: &Outcome| removal == Removal::Swap || it.removal == removal;
            let rival =
                report.best(|it| it.layout == layout && layout != Layout::Columns && is_fair(it));
            Some(format!("{} {}", layout.name(), ratio(rival, columns(Mode::Buffered, removal))?))
        };
        let margins: Vec<_> = Layout::value_variants().iter().filter_map(against).collect();
        if !margins.is_empty() {
            writeln!(out, "Columns, buffered, {removal} against: {}", margins.join(", "))?;
        }
    }
    factors(report).map_or(Ok(()), |line| writeln!(out, "{line}"))
}

/// Splits the gain from heap objects to the default mode into layout, SIMD and threads.
fn factors(report: &Report) -> Option<String> {
    let find = |layout: Layout, is_scalar: bool, is_alone: bool| {
        report.best(|it| {
            (it.layout, it.mode, it.removal) == (layout, Mode::Buffered, Removal::Ordered)
                && (it.kernel == Kernel::Scalar.name()) == is_scalar
                && (it.threads == 1 || !is_alone)
        })
    };
    let [boxed, scalar] = [find(Layout::Boxed, false, true), find(Layout::Columns, true, true)];
    let [simd, all] = [true, false].map(|is_alone| find(Layout::Columns, false, is_alone));
    let (layout, simd, threads) = (ratio(boxed, scalar)?, ratio(scalar, simd)?, ratio(simd, all)?);
    Some(format!(
        "From heap objects to the default mode: layout {layout}, SIMD {simd}, threads {threads}"
    ))
}
