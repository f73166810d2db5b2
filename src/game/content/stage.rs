//! The form of a stage file. `docs/stages.md` describes each field.

use serde::{Deserialize, Deserializer, de::Error};

use super::{
    Behaviour, BossKind, Effect, EnemyKind, Path, Place,
    address::addressed,
    body::{self, BodyPlan},
    motion::Movement,
    number::{Real, Whole},
};
use crate::bullets::{TICKS_PER_SECOND, Tint};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stage {
    /// Its path under `assets/`.
    #[serde(skip)]
    pub file: String,
    /// What cannot play as written, as `file:line: cause`. Only `--assets` stages are checked.
    #[serde(skip)]
    pub flaws: Vec<String>,
    pub name: String,
    /// A line to show under the name.
    pub motto: String,
    #[serde(default)]
    pub place: Option<Place>,
    /// Whether the stage lies outside the campaign, and is unlocked by clearing the campaign.
    #[serde(default)]
    pub extra: bool,
    /// With `None`, the stage plays as in the first release: nothing is marked or committed.
    #[serde(default)]
    pub garbage: Option<GarbagePlan>,
    #[serde(default, deserialize_with = "not_too_many")]
    pub opening: Vec<Wave>,
    #[serde(default)]
    pub midboss: Option<Fight>,
    #[serde(default, deserialize_with = "not_too_many")]
    pub closing: Vec<Wave>,
    pub boss: Fight,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GarbagePlan {
    /// More specks flow in while there are fewer than this.
    pub specks: Whole<0, 1_000_000>,
    pub colors: (Tint, Tint, Tint),
}

impl Stage {
    pub fn fights(&self) -> impl Iterator<Item = &Fight> {
        self.midboss.iter().chain([&self.boss])
    }

    /// The midboss's attacks, and then the boss's.
    pub fn attacks(&self) -> impl Iterator<Item = &Attack> {
        self.fights().flat_map(|fight| &fight.attacks)
    }

    /// How many attacks the midboss has, which is also the index of the boss's first attack.
    pub fn midboss_attacks(&self) -> usize {
        self.midboss.as_ref().map_or(0, |fight| fight.attacks.len())
    }

    /// The fight that the `index`th attack belongs to.
    pub fn owner(&self, index: usize) -> &Fight {
        self.midboss.as_ref().filter(|_| index < self.midboss_attacks()).unwrap_or(&self.boss)
    }

    /// The `index`th attack, or past the end, the last.
    pub fn attack(&self, index: usize) -> &Attack {
        self.attacks().take(index + 1).last().expect("a fight has an attack")
    }

    pub fn waves(&self) -> impl Iterator<Item = &Wave> {
        self.opening.iter().chain(&self.closing)
    }

    /// All of its text that is shown.
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        let fights = self.fights().flat_map(|fight| fight.lines.iter().chain([&fight.name]));
        [&self.name, &self.motto].into_iter().chain(fights).chain(self.attacks().map(|it| &it.name))
    }

    pub fn pattern_names(&self) -> impl Iterator<Item = &String> {
        self.addressed_patterns().map(|(_, name)| name)
    }

    /// The `addressed_` methods pair each value with its address, for `Content::locate`.
    pub fn addressed_fights(&self) -> impl Iterator<Item = (&'static str, &Fight)> {
        self.midboss.iter().map(|fight| ("midboss", fight)).chain([("boss", &self.boss)])
    }

    pub fn addressed_attacks(&self) -> impl Iterator<Item = (String, &Attack)> {
        self.addressed_fights()
            .flat_map(|(at, fight)| addressed(format!("{at}/attacks"), &fight.attacks))
    }

    pub fn addressed_bodies(&self) -> impl Iterator<Item = (String, &BodyPlan)> {
        self.addressed_fights()
            .filter_map(|(at, fight)| Some((format!("{at}/body"), fight.body.as_ref()?)))
    }

    pub fn addressed_waves(&self) -> impl Iterator<Item = (String, &Wave)> {
        addressed("opening", &self.opening).chain(addressed("closing", &self.closing))
    }

    pub fn addressed_patterns(&self) -> impl Iterator<Item = (String, &String)> {
        let of_waves = self
            .addressed_waves()
            .filter_map(|(at, wave)| Some((at + "/pattern", wave.pattern.as_ref()?)));
        let of_attacks = self.addressed_attacks().map(|(at, it)| (at + "/pattern", &it.pattern));
        let guns = self.addressed_bodies().flat_map(|(at, body)| {
            let parts = body.parts().into_iter();
            parts.filter_map(move |(part, it)| Some((format!("{at}/{part}/gun"), it.gun.as_ref()?)))
        });
        of_waves.chain(of_attacks).chain(guns)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wave {
    /// When the wave starts, in seconds into its section.
    at: Real<0, 600>,
    pub kind: EnemyKind,
    #[serde(default)]
    pub count: Whole<1, 200>,
    /// Ticks from one member to the next.
    #[serde(default)]
    pub every: Whole<0, 600>,
    pub path: Path,
    /// How far each member is to the right of the one before.
    #[serde(default)]
    pub spacing: Real<-480, 480>,
    #[serde(default)]
    pub side: Side,
    #[serde(default)]
    pub pattern: Option<String>,
}

impl Wave {
    pub fn start(&self) -> u32 {
        (self.at.0 * TICKS_PER_SECOND as f32) as u32
    }

    /// How far to the right of the path that member is.
    pub fn shift(&self, member: u32) -> f32 {
        member as f32 * self.spacing.0
    }

    pub fn last_entry(&self) -> u32 {
        self.start() + (self.count.get() - 1) * self.every.get()
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(crate) enum Side {
    #[default]
    AsWritten,
    Mirrored,
    Both,
}

impl Side {
    pub fn mirrorings(self) -> &'static [bool] {
        match self {
            Self::AsWritten => &[false],
            Self::Mirrored => &[true],
            Self::Both => &[false, true],
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fight {
    pub name: String,
    pub kind: BossKind,
    #[serde(default, deserialize_with = "body::within_limits")]
    pub body: Option<BodyPlan>,
    /// What the boss says before its first attack.
    #[serde(default)]
    pub lines: Vec<String>,
    #[serde(default)]
    pub experiment: Option<Effect>,
    #[serde(deserialize_with = "at_least_one")]
    pub attacks: Vec<Attack>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Attack {
    pub name: String,
    pub pattern: String,
    /// How many shots beat the attack.
    pub health: Whole<1, 1_000_000>,
    seconds: Whole<1, 600>,
    pub movement: Movement,
    #[serde(default)]
    pub behaviour: Option<Behaviour>,
    /// Ticks by which a twin's pattern starts late.
    #[serde(default)]
    pub twin_delay: Whole<0, 600>,
}

impl Attack {
    pub fn ticks(&self) -> u32 {
        self.seconds.get() * TICKS_PER_SECOND
    }
}

fn at_least_one<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Attack>, D::Error> {
    let attacks = Vec::deserialize(input)?;
    if attacks.is_empty() { Err(D::Error::custom("a boss needs an attack")) } else { Ok(attacks) }
}

fn not_too_many<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Wave>, D::Error> {
    const MOST: usize = 5_000;
    let waves = Vec::<Wave>::deserialize(input)?;
    match waves.iter().map(|wave| wave.count.get() as usize * wave.side.mirrorings().len()).sum() {
        0..=MOST => Ok(waves),
        count => {
            Err(D::Error::custom(format!("{count} enemies are over a section's limit of {MOST}")))
        }
    }
}

impl Fight {
    /// The patterns that its limbs fire, in every attack.
    pub fn guns(&self) -> impl Iterator<Item = &String> {
        self.body.iter().flat_map(BodyPlan::parts).filter_map(|(_, part)| part.gun.as_ref())
    }
}
