//! Reading the values of flags. Each error says what to type instead.

use bevy::math::UVec2;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{
    bullets::Kernel,
    lab::MOST_BULLETS,
    units::{parse_count, short_count},
};

pub(super) fn bullets(text: &str) -> Result<usize, String> {
    let count = parse_count(text)?;
    let most = short_count(MOST_BULLETS);
    match count {
        0 => Err(format!("give a count from 1 to {most}")),
        1..=MOST_BULLETS => Ok(count),
        _ => Err(format!("the limit is {most}; give a count from 1 to that")),
    }
}

pub(super) fn steps(text: &str) -> Result<u32, String> {
    let count = parse_count(text)?;
    let fits = (1..=1_000_000_000).contains(&count);
    fits.then_some(count as u32).ok_or_else(|| "give a count from 1 to 1000M".to_owned())
}

pub(super) fn churn(text: &str) -> Result<f32, String> {
    let percent = text.trim().trim_end_matches('%').parse().ok();
    percent
        .filter(|it| (0.0..=50.0).contains(it))
        .ok_or_else(|| "give 0 to 50, like 0.5".to_owned())
}

pub(super) fn fraction(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok();
    number.filter(|it| (0.0..=1.0).contains(it)).ok_or_else(|| "give 0 to 1, like 0.5".to_owned())
}

pub(super) fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=8192).contains(side));
    let sides = text.split_once(['x', 'X', '×']);
    sides
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)))
        .ok_or_else(|| "write it like 1280x720, with each side from 1 to 8192".to_owned())
}

pub(super) fn kernel(text: &str) -> Result<Kernel, String> {
    let available = Kernel::available();
    let names = available.iter().map(|kernel| kernel.name()).collect::<Vec<_>>().join(", ");
    let found = available.into_iter().find(|kernel| kernel.name().eq_ignore_ascii_case(text));
    found.ok_or_else(|| format!("this processor can run: {names}"))
}

/// A parser for a type on which deriving `ValueEnum` would put `clap` in the public API.
pub(super) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    values: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let named = move |text: String| {
        values.into_iter().find(|&it| text.eq_ignore_ascii_case(name(it))).unwrap_or(values[0])
    };
    PossibleValuesParser::new(values.map(name)).map(named)
}
