//! The sound effects, and how often each may repeat. Their tones are in `effects.sounds`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Fire,
    Struck,
    Explosion,
    BigExplosion,
    Graze,
    Pickup,
    PowerUp,
    Bomb,
    Shockwave,
    Hit,
    Death,
    Extend,
    Warning,
    AttackStart,
    Bonus,
    StageClear,
    MenuMove,
    MenuChoose,
    MenuBack,
    /// Climbs the music's chord as the intensity rises.
    Mark,
    /// A commit of size 0 to 3. Larger sizes sound as 3.
    Commit(u8),
    Carve,
    LimbCut,
    BodyBurst,
    LaserWarning,
    LaserFire,
    BonusLost,
    Speech,
    Rewind,
}

pub(super) struct Entry {
    pub(super) effect: Effect,
    /// Its sound in `effects.sounds`.
    pub(super) name: &'static str,
    /// Seconds before it can start again. This, not the number of requests, bounds how loud a
    /// crowd of them gets.
    pub(super) gap: f32,
    /// The largest change of pitch between repeats, in semitones. Exact repeats tire the ear.
    pub(super) spread: f32,
}

const fn entry(effect: Effect, name: &'static str, gap: f32, spread: f32) -> Entry {
    Entry { effect, name, gap, spread }
}

/// The most frequent effects come first, because `Effect::index` searches from the start.
pub(super) const EFFECTS: [Entry; 32] = [
    entry(Effect::Struck, "struck", 0.08, 2.0),
    entry(Effect::Mark, "mark", 0.06, 0.0),
    entry(Effect::Carve, "carve", 0.095, 2.5),
    entry(Effect::Graze, "graze", 0.06, 0.5),
    entry(Effect::Pickup, "pickup", 0.06, 0.0),
    entry(Effect::Explosion, "explosion", 0.11, 2.0),
    entry(Effect::Fire, "fire", 0.08, 0.5),
    entry(Effect::BigExplosion, "big-explosion", 0.35, 2.0),
    entry(Effect::PowerUp, "power-up", 0.25, 0.0),
    entry(Effect::Bomb, "bomb", 0.5, 0.0),
    entry(Effect::Shockwave, "shockwave", 0.25, 0.0),
    entry(Effect::Hit, "hit", 0.25, 0.0),
    entry(Effect::Death, "death", 0.5, 0.0),
    entry(Effect::Extend, "extend", 0.5, 0.0),
    entry(Effect::Warning, "warning", 1.5, 0.0),
    entry(Effect::AttackStart, "attack-start", 0.5, 0.0),
    entry(Effect::Bonus, "bonus", 0.5, 0.0),
    entry(Effect::StageClear, "stage-clear", 1.5, 0.0),
    entry(Effect::MenuMove, "menu-move", 0.03, 0.0),
    entry(Effect::MenuChoose, "menu-choose", 0.06, 0.0),
    entry(Effect::MenuBack, "menu-back", 0.06, 0.0),
    entry(Effect::Commit(0), "commit-0", 0.15, 0.0),
    entry(Effect::Commit(1), "commit-1", 0.25, 0.0),
    entry(Effect::Commit(2), "commit-2", 0.5, 0.0),
    entry(Effect::Commit(3), "commit-3", 0.8, 0.0),
    entry(Effect::LimbCut, "limb-cut", 0.2, 1.5),
    entry(Effect::BodyBurst, "body-burst", 1.5, 0.0),
    entry(Effect::LaserWarning, "laser-warning", 0.4, 0.0),
    entry(Effect::LaserFire, "laser-fire", 0.3, 0.7),
    entry(Effect::BonusLost, "bonus-lost", 0.5, 0.0),
    entry(Effect::Speech, "speech", 0.045, 2.0),
    entry(Effect::Rewind, "rewind", 0.4, 0.0),
];

impl Effect {
    /// Its place in [`EFFECTS`].
    pub(super) fn index(self) -> Option<usize> {
        let effect = if let Self::Commit(size) = self { Self::Commit(size.min(3)) } else { self };
        EFFECTS.iter().position(|it| it.effect == effect)
    }

    /// Semitones that it climbs as the intensity goes from 0 to 1.
    pub(super) fn climb(self) -> f32 {
        if self == Self::Mark { 22.0 } else { 0.0 }
    }

    /// The gain to which the music dips, to make room for it.
    pub(super) fn music_gain(self) -> f32 {
        match self {
            Self::Commit(2) | Self::Death => 0.65,
            Self::Commit(3) | Self::BodyBurst => 0.4,
            _ => 1.0,
        }
    }
}
