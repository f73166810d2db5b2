//! A measured value with its spread, and ratios that say how far they can be trusted.

use super::timing::percentile;
use crate::units::times;

/// A ratio whose range is wider than this multiple says nothing.
const WIDEST_RANGE: f64 = 2.5;

/// The quartiles of some samples.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spread {
    pub low: f64,
    pub median: f64,
    pub high: f64,
}

impl Spread {
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Self {
        let mut samples = Vec::from_iter(samples);
        let [low, median, high] = [0.25, 0.5, 0.75].map(|share| percentile(&mut samples, share));
        Self { low, median, high }
    }

    pub fn scaled(self, by: f64) -> Self {
        Self { low: self.low * by, median: self.median * by, high: self.high * by }
    }

    /// Whether a ratio of two such would be narrow enough to show.
    pub fn is_tight(self) -> bool {
        self.high < WIDEST_RANGE.sqrt() * self.low
    }
}

/// How many times as long one thing took as another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ratio {
    /// Its ends set the lower quartile of one side against the upper of the other.
    Known(Spread),
    TooBusy,
    TooQuick,
}

impl Ratio {
    pub fn of(first: Spread, second: Spread) -> Self {
        let (low, high) = (first.low / second.high, first.high / second.low);
        match () {
            _ if first.low <= 0.0 || second.low <= 0.0 => Self::TooQuick,
            // Noise cannot hide a gap that is much larger than the noise.
            _ if high > WIDEST_RANGE * low && low.max(high.recip()) < 5.0 * high / low => {
                Self::TooBusy
            }
            _ => Self::Known(Spread { low, median: first.median / second.median, high }),
        }
    }

    /// `3.4× (3.1–3.8)`, or why there is no figure.
    pub fn text(self) -> String {
        match self {
            Self::Known(Spread { low, median, high }) => {
                let [low, high] = [low, high].map(|it| times(it).replace('×', ""));
                format!("{} ({low}–{high})", times(median))
            }
            Self::TooBusy => "too busy to tell".to_owned(),
            Self::TooQuick => "too quick to time".to_owned(),
        }
    }

    /// Whether the second thing is the faster. `None` if the spread allows either.
    pub fn is_gain(self) -> Option<bool> {
        let Self::Known(Spread { low, high, .. }) = self else { return None };
        (low > 1.0 || high < 1.0).then_some(low > 1.0)
    }

    /// What the second thing is against the first: `3.4× (3.1–3.8) faster`, for example.
    pub fn change(self) -> String {
        match (self, self.is_gain()) {
            (Self::Known(_), Some(true)) => format!("{} faster", self.text()),
            (Self::Known(it), Some(false)) => {
                let [low, median, high] = [it.high, it.median, it.low].map(f64::recip);
                format!("{} slower", Self::Known(Spread { low, median, high }).text())
            }
            (Self::Known(_), None) => format!("no clear change: {}", self.text()),
            (Self::TooBusy, _) => "the machine is too busy to tell".to_owned(),
            (Self::TooQuick, _) => "too quick for this clock to time".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_has_its_spread_and_noise_or_a_coarse_clock_gives_no_figure() {
        let change = |first: [f64; 3], second: [f64; 3]| {
            Ratio::of(Spread::of(first), Spread::of(second)).change()
        };
        let steady = [1.0, 1.0, 1.25];
        assert_eq!(change([4.0, 3.0, 5.0], steady), "4.0× (2.4–5.0) faster");
        assert_eq!(change(steady, [4.0, 3.0, 5.0]), "4.0× (2.4–5.0) slower");
        assert_eq!(change(steady, steady), "no clear change: 1.0× (0.8–1.2)");
        assert_eq!(change([9.0, 28.0, 76.0], steady), "the machine is too busy to tell");
        assert_eq!(change([200.0, 500.0, 600.0], steady), "500× (160–600) faster");
        for (first, second) in [([0.0; 3], [0.0; 3]), (steady, [0.0, 0.1, 0.1]), ([0.0; 3], steady)]
        {
            assert_eq!(change(first, second), "too quick for this clock to time");
        }
    }
}
