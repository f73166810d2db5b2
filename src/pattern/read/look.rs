//! A bullet's look: `<!-- cachestorm shape="rice" color="pink" size="5" tag="1" -->`.
//!
//! It is a comment because libBulletML aborts on a processing instruction or an unknown element,
//! and an extra attribute would not be valid against the DTD.

use super::source::Mistake;
use crate::bullets::{Laser, Shape, Style, Tint};
use crate::pattern::program::{LaserKind, Look};
use crate::suggest::choose;

pub(super) const MISPLACED: &str = "a cachestorm look must stand directly inside a <bullet>";

const LOOKS: &str = "the looks that docs/patterns.md lists";
const MIN_RADIUS: f32 = 1.0;

/// Neighbours contrast, since a file's bullets take these in order.
const DEFAULT_TINTS: [Tint; 8] = [
    Tint::Pink,
    Tint::Cyan,
    Tint::Orange,
    Tint::Violet,
    Tint::Lime,
    Tint::Red,
    Tint::Blue,
    Tint::Yellow,
];

/// The counts of shapes and tints share no factor, so every pair appears before one repeats.
const DEFAULT_SHAPES: [Shape; 5] =
    [Shape::Orb, Shape::Rice, Shape::Diamond, Shape::Ring, Shape::Drop];

const DEFAULT_RADIUS: f32 = 5.0;

/// The look of a file's `index`th `<bullet>`, until it says otherwise.
pub(super) fn default_look(index: usize) -> Look {
    let shape = DEFAULT_SHAPES[index % DEFAULT_SHAPES.len()];
    let style = Style::new(shape, DEFAULT_TINTS[index % DEFAULT_TINTS.len()], DEFAULT_RADIUS);
    Look { style, laser: None, warning: Laser::USUAL_WARNING, lasts: Laser::USUAL_LASTS }
}

/// Where the settings begin, if this comment is a look. Prose about the game has no `=` after its
/// second word, and stays an ordinary comment.
pub(super) fn settings_start(comment: &str) -> Option<usize> {
    let (word, settings) = comment.trim_start().split_at_checked("cachestorm".len())?;
    let settings = settings.strip_prefix(':').unwrap_or(settings);
    let (key, _) = settings.split_once('=')?;
    let is_look = word.eq_ignore_ascii_case("cachestorm") && key.split_whitespace().count() <= 1;
    is_look.then_some(comment.len() - settings.len())
}

#[derive(Clone, Copy)]
enum Attribute {
    Shape,
    Color,
    Size,
    Tag,
    Laser,
    Warning,
    Lasts,
}

const ATTRIBUTES: [(&str, Attribute); 7] = [
    ("shape", Attribute::Shape),
    ("color", Attribute::Color),
    ("size", Attribute::Size),
    ("tag", Attribute::Tag),
    ("laser", Attribute::Laser),
    ("warning", Attribute::Warning),
    ("lasts", Attribute::Lasts),
];
const LASERS: [(&str, LaserKind); 2] =
    [("straight", LaserKind::Straight), ("curved", LaserKind::Curved)];
const MOST_LASER_TICKS: u16 = 600;

/// Applies the settings in `comment`, which starts at byte `offset` of the file, to `look`.
pub(super) fn parse(comment: &str, offset: usize, mut look: Look) -> Result<Look, Mistake> {
    let style = look.style;
    let (mut shape, mut tint) = (style.shape(), style.tint());
    let (mut radius, mut tag) = (style.radius(), style.tag());
    let at = |rest: &str, cause: String| Mistake::at(offset + comment.len() - rest.len(), cause);
    let mut rest = comment[settings_start(comment).unwrap_or_default()..].trim_start();
    while !rest.is_empty() {
        let malformed = || at(rest, "expected a setting such as shape=\"rice\"".into());
        let (name, quoted) = rest.split_once('=').ok_or_else(malformed)?;
        let quoted = quoted.trim_start();
        let inside = quoted.strip_prefix(['"', '\'']).ok_or_else(malformed)?;
        let (value, after) = inside.split_once(&quoted[..1]).ok_or_else(malformed)?;
        let bad_value = |cause| at(inside, cause);
        match choose(LOOKS, "setting", name.trim(), &ATTRIBUTES).map_err(|cause| at(rest, cause))? {
            Attribute::Shape => {
                let shapes = Shape::ALL.map(|shape| (shape.name(), shape));
                shape = choose(LOOKS, "shape", value, &shapes).map_err(bad_value)?;
            }
            Attribute::Color => {
                let tints = Tint::ALL.map(|tint| (tint.name(), tint));
                tint = choose(LOOKS, "color", value, &tints).map_err(bad_value)?;
            }
            Attribute::Size => radius = parse_radius(value).map_err(bad_value)?,
            Attribute::Tag => tag = parse_tag(value).map_err(bad_value)?,
            Attribute::Laser => {
                look.laser = Some(choose(LOOKS, "laser", value, &LASERS).map_err(bad_value)?)
            }
            Attribute::Warning => {
                look.warning = parse_ticks("warning", value).map_err(bad_value)?
            }
            Attribute::Lasts => look.lasts = parse_ticks("lasts", value).map_err(bad_value)?,
        }
        rest = after.trim_start();
    }
    Ok(Look { style: Style::new(shape, tint, radius).with_tag(tag), ..look })
}

fn parse_radius(value: &str) -> Result<f32, String> {
    let max = Style::MAX_RADIUS;
    let radius = value.trim().parse().ok().filter(|radius| (MIN_RADIUS..=max).contains(radius));
    radius
        .ok_or_else(|| format!("size must be a number from {MIN_RADIUS} to {max}, not \"{value}\""))
}

fn parse_tag(value: &str) -> Result<u8, String> {
    let tag = value.trim().parse();
    tag.map_err(|_| format!("tag must be a whole number from 0 to 255, not \"{value}\""))
}

fn parse_ticks(setting: &str, value: &str) -> Result<u16, String> {
    let ticks = value.trim().parse().ok().filter(|ticks| (1..=MOST_LASER_TICKS).contains(ticks));
    ticks.ok_or_else(|| format!("{setting} must be a whole number of ticks from 1 to {MOST_LASER_TICKS}, not \"{value}\""))
}
