//! A set-associative cache that evicts the least recently used line, for showing in slow motion.
//!
//! It has one level and no prefetcher, and treats a write as a read, as cachegrind does.

use super::layouts::Access;
pub(crate) use crate::bullets::LINE_BYTES;

/// Accesses as `valgrind --tool=lackey --trace-mem=yes` prints loads, which other simulators can read.
pub(crate) fn valgrind_trace(accesses: impl Iterator<Item = Access>) -> String {
    accesses.map(|it| format!(" L {:08x},{}\n", it.address, it.bytes)).collect()
}

/// The address of each cache line that the bytes lie in, in order, with a mask of its bytes used.
pub(super) fn lines_of(address: usize, bytes: usize) -> impl Iterator<Item = (usize, u64)> {
    let (mut at, end) = (address, address.saturating_add(bytes));
    std::iter::from_fn(move || {
        (at < end).then(|| {
            let offset = at % LINE_BYTES;
            let (line, length) = (at - offset, (end - at).min(LINE_BYTES - offset));
            at += length;
            (line, u64::MAX >> (LINE_BYTES - length) << offset)
        })
    })
}

#[derive(Clone, Debug)]
pub(crate) struct CacheModel {
    /// By set, and then by way. A line keeps its way until it is evicted, so a picture holds still.
    sets: Vec<Vec<Option<Line>>>,
    totals: Totals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// The address of the line's first byte.
    pub address: usize,
    /// Bit n is set if byte n has been used since the fetch.
    pub used: u64,
    /// The count of accesses when it was last used.
    last_use: u64,
}

/// What an access did to one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Touch {
    /// The address of the line's first byte.
    pub line: usize,
    pub hit: bool,
    pub evicted: Option<Line>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    /// An access that lies across two lines counts as two.
    pub accesses: u64,
    pub misses: u64,
    pub bytes_fetched: u64,
    /// A byte counts once for each fetch, so this is at most `bytes_fetched`.
    pub bytes_used: u64,
}

impl CacheModel {
    /// An empty cache, with at least one set and one way.
    pub fn new(sets: usize, ways: usize) -> Self {
        Self { sets: vec![vec![None; ways.max(1)]; sets.max(1)], totals: Totals::default() }
    }

    /// A touch for each line that the bytes lie in, by rising address.
    pub fn access(&mut self, address: usize, bytes: usize) -> Vec<Touch> {
        lines_of(address, bytes).map(|(line, used)| self.touch(line, used)).collect()
    }

    /// The resident lines, by set and then by way.
    pub fn sets(&self) -> &[Vec<Option<Line>>] {
        &self.sets
    }

    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// Uses some bytes of the line that starts at `address`.
    pub(super) fn touch(&mut self, address: usize, used: u64) -> Touch {
        let set = address / LINE_BYTES % self.sets.len();
        let (ways, totals) = (&mut self.sets[set], &mut self.totals);
        let found = ways.iter().position(|way| way.is_some_and(|it| it.address == address));
        // `None` sorts first, so an empty way is filled before anything is evicted.
        let oldest = || (0..ways.len()).min_by_key(|&way| ways[way].map(|it| it.last_use));
        let way = found.or_else(oldest).unwrap_or(0);

        let mut evicted = None;
        if found.is_none() {
            evicted = ways[way].take();
            totals.misses += 1;
            totals.bytes_fetched += LINE_BYTES as u64;
        }
        let before = ways[way].map_or(0, |it| it.used);
        totals.accesses += 1;
        totals.bytes_used += u64::from((used & !before).count_ones());
        ways[way] = Some(Line { address, used: before | used, last_use: totals.accesses });
        Touch { line: address, hit: found.is_some(), evicted }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hits(cache: &mut CacheModel, lines: &[usize]) -> Vec<bool> {
        lines.iter().map(|line| cache.access(line * LINE_BYTES, 1)[0].hit).collect()
    }

    #[test]
    fn packed_rows_use_all_that_is_fetched_and_wide_rows_a_quarter() {
        let totals = |row_bytes: usize| {
            let mut cache = CacheModel::new(2, 2);
            (0..32).for_each(|row| _ = cache.access(row * row_bytes, 16));
            cache.totals()
        };
        let packed = Totals { accesses: 32, misses: 8, bytes_fetched: 512, bytes_used: 512 };
        assert_eq!(totals(16), packed);
        assert_eq!(totals(64), Totals { misses: 32, bytes_fetched: 2048, ..packed });
    }

    #[test]
    fn a_trace_has_valgrinds_form() {
        let accesses = [(0x4f6_b868, 8), (0x7fff_000a_bcde, 20)]
            .map(|(address, bytes)| Access { address, bytes });
        assert_eq!(valgrind_trace(accesses.into_iter()), " L 04f6b868,8\n L 7fff000abcde,20\n");
    }

    #[test]
    fn an_access_is_split_at_the_ends_of_lines() {
        let mut cache = CacheModel::new(4, 1);
        assert!(cache.access(5, 0).is_empty());
        let lines: Vec<_> = cache.access(60, 70).iter().map(|it| it.line).collect();
        assert_eq!(lines, [0, 64, 128]);
        let used: Vec<_> = cache.sets().iter().map(|ways| ways[0].map(|it| it.used)).collect();
        assert_eq!(used, [Some(0xf << 60), Some(u64::MAX), Some(0b11), None]);
        // Two of these four bytes have been counted already.
        assert!(cache.access(128, 4)[0].hit);
        assert_eq!(cache.totals().bytes_used, 72);
    }

    #[test]
    fn the_least_recently_used_line_gives_up_its_way() {
        let mut cache = CacheModel::new(1, 2);
        assert_eq!(hits(&mut cache, &[0, 1, 0]), [false, false, true]);
        let evicted = cache.access(128, 1)[0].evicted.unwrap();
        assert_eq!((evicted.address, evicted.used), (64, 1));
        assert_eq!(Vec::from_iter(cache.sets()[0].iter().flatten().map(|it| it.address)), [0, 128]);
        // A line that comes back starts unused.
        cache.access(65, 1);
        assert_eq!(cache.sets()[0][0].map(|it| (it.address, it.used)), Some((64, 0b10)));
    }

    #[test]
    fn lines_of_one_set_evict_each_other_while_the_rest_is_empty() {
        assert_eq!(hits(&mut CacheModel::new(4, 2), &[0, 4, 8, 0, 4, 8]), [false; 6]);
        assert_eq!(hits(&mut CacheModel::new(4, 2), &[0, 1, 2, 0, 1, 2])[3..], [true; 3]);
    }
}

#[cfg(test)]
mod cachegrind {
    use std::{env, fs, hint::black_box, process, ptr};

    use super::*;

    /// Holds a layout, a count and a number of passes in the run that cachegrind watches.
    const CHILD: &str = "CACHESTORM_CACHEGRIND_CHILD";
    const SETS: usize = 64;
    const WAYS: usize = 8;
    const PASSES: [u64; 2] = [10, 210];
    /// Misses in a pass. Cachegrind also sees a few lines of stack, which the model is not told
    /// of, and each of those can make a full set miss on all of its lines.
    const TOLERANCE: u64 = 40;

    type Access = (usize, usize);

    fn place<T>(value: &T) -> Access {
        (ptr::from_ref(value).addr(), size_of::<T>())
    }

    fn fly(bullet: &mut [f32; 4]) {
        (bullet[0], bullet[1]) = (bullet[0] + bullet[2], bullet[1] + bullet[3]);
    }

    /// Moves real bullets, and lists what one pass reads and writes.
    fn run(layout: &str, count: usize, passes: u64) -> Vec<Access> {
        let repeat = |pass: &mut dyn FnMut()| (0..passes).for_each(|_| black_box(&mut *pass)());
        match layout {
            "columns" => {
                let [mut x, mut y, vx, vy] = [(); 4].map(|()| vec![1.0_f32; count]);
                repeat(&mut || {
                    for ((x, vx), (y, vy)) in x.iter_mut().zip(&vx).zip(y.iter_mut().zip(&vy)) {
                        (*x, *y) = (*x + vx, *y + vy);
                    }
                });
                (0..count).flat_map(|row| [&x, &vx, &y, &vy].map(|it| place(&it[row]))).collect()
            }
            "16-byte-rows" | "64-byte-rows" => {
                let step = if layout == "16-byte-rows" { 1 } else { 4 };
                let mut rows = vec![[1.0; 4]; count * step];
                repeat(&mut || rows.iter_mut().step_by(step).for_each(fly));
                rows.iter().step_by(step).map(place).collect()
            }
            _ => {
                let mut boxes: Vec<_> = (0..count).map(|_| Box::new([1.0; 4])).collect();
                let mut random = 1_u64;
                for last in 1..count {
                    random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                    boxes.swap(last, (random >> 33) as usize % (last + 1));
                }
                repeat(&mut || boxes.iter_mut().for_each(|it| fly(it)));
                boxes.iter().flat_map(|it| [place(it), place(&**it)]).collect()
            }
        }
    }

    /// The misses that the model counts and those that cachegrind does, at the same addresses.
    fn misses(layout: &str, count: usize, passes: u64) -> [u64; 2] {
        let file = env::temp_dir().join(format!("cachestorm-cachegrind-{}", process::id()));
        let output = process::Command::new("valgrind")
            .args(["--tool=cachegrind", "--cache-sim=yes", "--LL=8388608,16,64"])
            .arg(format!("--D1={},{WAYS},{LINE_BYTES}", SETS * WAYS * LINE_BYTES))
            .arg(format!("--cachegrind-out-file={}", file.display()))
            .arg(env::current_exe().unwrap())
            .args(["the_model_counts_the_misses_that_cachegrind_does", "--ignored", "--nocapture"])
            .env(CHILD, format!("{layout} {count} {passes:03}"))
            .output()
            .expect("valgrind should be installed");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let numbers = |text: &str, label: &str| -> Vec<usize> {
            let line = text.lines().find_map(|line| line.split_once(label)).unwrap().1;
            line.split_whitespace().map(|it| it.parse().unwrap()).collect()
        };
        // Ir I1mr ILmr Dr D1mr DLmr Dw D1mw DLmw
        let summary = numbers(&fs::read_to_string(&file).unwrap(), "summary:");
        fs::remove_file(file).unwrap();

        let accesses = numbers(&String::from_utf8_lossy(&output.stdout), "accesses:");
        let mut cache = CacheModel::new(SETS, WAYS);
        for _ in 0..passes {
            accesses.chunks(2).for_each(|it| _ = cache.access(it[0], it[1]));
        }
        [cache.totals().misses, (summary[4] + summary[7]) as u64]
    }

    #[test]
    #[ignore = "needs valgrind"]
    fn the_model_counts_the_misses_that_cachegrind_does() {
        if let Ok(job) = env::var(CHILD) {
            let job: Vec<_> = job.split(' ').collect();
            let accesses = run(job[0], job[1].parse().unwrap(), job[2].parse().unwrap());
            let text: String =
                accesses.iter().map(|(at, bytes)| format!(" {at} {bytes}")).collect();
            return println!("accesses:{text}");
        }
        println!("\n{:<15} {:>7} {:>9} {:>10}", "layout", "bullets", "model", "cachegrind");
        // The smaller counts partly fit in the cache, so that sets and eviction decide.
        let layouts = [
            ("columns", 2_200),
            ("16-byte-rows", 2_200),
            ("64-byte-rows", 550),
            ("shuffled-boxes", 1_100),
        ];
        for (layout, few) in layouts {
            for count in [few, 10_000] {
                // The difference of two runs leaves out the set-up.
                let [short, long] = PASSES.map(|passes| misses(layout, count, passes));
                let [model, cachegrind] = [0, 1].map(|it| long[it].saturating_sub(short[it]));
                println!("{layout:<15} {count:>7} {model:>9} {cachegrind:>10}");
                assert!(model.abs_diff(cachegrind) <= TOLERANCE * (PASSES[1] - PASSES[0]));
            }
        }
    }
}
