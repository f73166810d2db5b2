//! The form of an arena file, which Swarm is played in. `docs/swarm.md` describes each field.

use bevy::math::{IVec2, Rect, Vec2};
use serde::Deserialize;

use super::number::Whole;
use crate::bullets::TICKS_PER_SECOND;

/// The fewest and the most letters across and up. A boss needs the room of the least.
const LEAST_SIZE: IVec2 = IVec2::new(24, 24);
const MOST_SIZE: IVec2 = IVec2::new(96, 64);
const MOST_NESTS: usize = 16;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ArenaPlan {
    /// Its path under `assets/`.
    #[serde(skip)]
    pub file: String,
    pub name: String,
    pub motto: String,
    /// When the last boss comes. The first comes at half of that.
    pub(super) minutes: Whole<1, 30>,
    /// The nests wait while there are this many hostile units.
    pub most_units: Whole<1_000, 3_000_000>,
    /// The units that a fully grown nest pours in a second, on Normal.
    pub pour: Whole<0, 30_000>,
    /// The percentage of its time that a nest spends pouring each kind.
    pub runners: Whole<0, 50>,
    pub brutes: Whole<0, 50>,
    /// The numbers of the stages that lend their midboss and their boss. They are not names, so that
    /// a user's stage may replace any of the built-in ones.
    pub midboss: Whole<1, 1_000>,
    pub boss: Whole<1, 1_000>,
    /// From the top down.
    pub(super) map: Vec<String>,
}

impl ArenaPlan {
    /// The width of one letter of the map, in world units.
    pub const TILE: f32 = 24.0;
    pub const WALL: char = '#';
    pub const NEST: char = 'N';
    pub const START: char = 'S';

    pub fn ticks(&self) -> u32 {
        self.minutes.get() * 60 * TICKS_PER_SECOND
    }

    fn size(&self) -> IVec2 {
        IVec2::new(
            self.map.first().map_or(0, |it| it.chars().count()) as i32,
            self.map.len() as i32,
        )
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_center_size(Vec2::ZERO, self.size().as_vec2() * Self::TILE)
    }

    /// The middle of each tile that has this letter.
    pub fn tiles(&self, letter: char) -> impl Iterator<Item = Vec2> {
        let corner = self.bounds().max * Vec2::new(-1.0, 1.0);
        (0..).zip(&self.map).flat_map(move |(y, line)| {
            let found = (0..).zip(line.chars()).filter(move |&(_, it)| it == letter);
            found
                .map(move |(x, _)| corner + Vec2::new(x as f32 + 0.5, -0.5 - y as f32) * Self::TILE)
        })
    }

    /// What keeps it from being played: an address in its file, and the cause.
    pub(super) fn mistake(&self, stages: usize) -> Option<(String, String)> {
        let size = self.size();
        for (index, line) in self.map.iter().enumerate() {
            let is_known = |it: &char| ['.', Self::WALL, Self::NEST, Self::START].contains(it);
            let cause = match (line.chars().find(|it| !is_known(it)), line.chars().count()) {
                (Some(letter), _) => {
                    format!("a map has only `.`, `#`, `N` and `S`, and not {letter:?}")
                }
                (_, len) if len != size.x as usize => {
                    format!("this line has {len} letters, and the first has {}", size.x)
                }
                _ => continue,
            };
            return Some((format!("map/{index}"), cause));
        }
        let [starts, nests] = [Self::START, Self::NEST].map(|it| self.tiles(it).count());
        let cause = if size.clamp(LEAST_SIZE, MOST_SIZE) != size {
            let [size, least, most] =
                [size, LEAST_SIZE, MOST_SIZE].map(|it| format!("{} by {}", it.x, it.y));
            format!("the map is {size} letters, and must be from {least} to {most}")
        } else if starts != 1 {
            format!("the map needs one `S`, where the ship starts, and has {starts}")
        } else if !(1..=MOST_NESTS).contains(&nests) {
            format!("the map needs from 1 to {MOST_NESTS} nests, each an `N`, and has {nests}")
        } else {
            let lenders = [("midboss", self.midboss.get()), ("boss", self.boss.get())];
            let (field, number) = lenders.into_iter().find(|it| it.1 as usize > stages)?;
            return Some((
                field.to_owned(),
                format!("there is no stage {number}: the last is {stages}"),
            ));
        };
        Some(("map".to_owned(), cause))
    }
}
