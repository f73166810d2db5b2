//! The answer to an experiment's question, from what was measured.

use bevy::tasks::available_parallelism;

use super::{
    definition::Definition,
    effect::{Effect, GUESSES},
    point::Point,
};
use crate::lab::spread::Ratio;

#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    /// An index into [`Effect::guesses`]. `None` if the times were too uneven to judge by.
    pub right_guess: Option<usize>,
    /// Whether this machine has the effect at all.
    pub shows: bool,
    pub sentence: String,
}

/// `None` until `points` has both measurements that the question compares. The latest ones count.
pub(crate) fn verdict(effect: Effect, points: &[Point]) -> Option<Verdict> {
    verdict_with_cores(effect, points, available_parallelism())
}

pub(super) fn verdict_with_cores(
    effect: Effect,
    points: &[Point],
    cores: usize,
) -> Option<Verdict> {
    let Definition { question, variants, control, .. } = effect.definition();
    let (slow, fast) = (variants[question.slow], variants[question.fast]);
    let ns = |variant: &str| {
        let wanted = (effect, variant, question.setting);
        let point = points.iter().rfind(|it| (it.effect, it.variant, it.setting) == wanted)?;
        Some(point.spread())
    };
    let (slow_ns, fast_ns) = (ns(slow)?, ns(fast)?);
    let ratio = Ratio::of(slow_ns, fast_ns);
    let Ratio::Known(known) = ratio else {
        let sentence = format!("There is no answer: {}. Run it again.", ratio.change());
        return Some(Verdict { right_guess: None, shows: false, sentence });
    };
    // Judged as it is printed, so that "3.0×" is never marked as less than three.
    let printed = (known.median * 10.0).round() / 10.0;
    let right_guess = GUESSES.iter().rposition(|&(from, _)| printed >= from);

    let absent = effect.obstacle(cores).or((right_guess == Some(0)).then_some(question.if_absent));
    let figures = format!(
        "\"{slow}\" took {} as long as \"{fast}\", {:.2} ns a bullet against {:.2} ({}: {})",
        ratio.text(),
        slow_ns.median,
        fast_ns.median,
        control.label.to_lowercase(),
        (control.print)(question.setting),
    );
    let sentence = match absent {
        Some(reason) => format!("The effect does not show on this machine: {figures}; {reason}."),
        None => format!("On this machine {figures}."),
    };
    Some(Verdict { right_guess, shows: absent.is_none(), sentence })
}
