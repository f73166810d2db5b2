//! The sound effects, each a few layered tones.
//!
//! Good news rises and bad news falls. What repeats all game long is short, soft and nearly a
//! pure sine, and each such sound has a register to itself.

use super::oscillator::Wave::{Bell, Noise, Saw, Sine, Square, TwinSaw};
use super::voice::Tone;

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
    /// Stays last: [`Effect::COUNT`] counts up to it.
    MenuChoose,
}

impl Effect {
    pub(super) const COUNT: usize = Self::MenuChoose as usize + 1;

    /// Seconds before the effect can start again. This, not the number of requests, bounds how
    /// loud a crowd of them gets.
    pub(super) fn minimum_gap(self) -> f32 {
        match self {
            Self::MenuMove => 0.03,
            Self::Pickup | Self::Graze | Self::MenuChoose => 0.06,
            Self::Fire | Self::Struck | Self::Explosion => 0.08,
            Self::BigExplosion | Self::PowerUp | Self::Shockwave | Self::Hit => 0.25,
            Self::Bomb | Self::Death | Self::Extend | Self::AttackStart | Self::Bonus => 0.5,
            Self::Warning | Self::StageClear => 1.5,
        }
    }

    /// The largest change of pitch between repeats, as a fraction. Exact repeats tire the ear.
    pub(super) fn pitch_spread(self) -> f32 {
        match self {
            Self::Fire | Self::Graze | Self::Pickup => 0.03,
            Self::Struck | Self::Explosion | Self::BigExplosion => 0.12,
            _ => 0.0,
        }
    }

    pub(super) fn tones(self) -> &'static [Tone] {
        match self {
            Self::Fire => FIRE,
            Self::Struck => STRUCK,
            Self::Explosion => EXPLOSION,
            Self::BigExplosion => BIG_EXPLOSION,
            Self::Graze => GRAZE,
            Self::Pickup => PICKUP,
            Self::PowerUp => POWER_UP,
            Self::Bomb => BOMB,
            Self::Shockwave => SHOCKWAVE,
            Self::Hit => HIT,
            Self::Death => DEATH,
            Self::Extend => EXTEND,
            Self::Warning => WARNING,
            Self::AttackStart => ATTACK_START,
            Self::Bonus => BONUS,
            Self::StageClear => STAGE_CLEAR,
            Self::MenuMove => MENU_MOVE,
            Self::MenuChoose => MENU_CHOOSE,
        }
    }
}

// The arguments of `Tone::new` are the wave, hertz, seconds and gain.
const FIRE: &[Tone] = &[Tone::new(Sine, 900.0, 0.05, 0.055).bend_to(380.0)];
const STRUCK: &[Tone] =
    &[Tone::new(Sine, 290.0, 0.035, 0.06).bend_to(180.0), Tone::new(Noise, 350.0, 0.025, 0.07)];
const GRAZE: &[Tone] = &[Tone::new(Sine, 1900.0, 0.045, 0.05).bend_to(2600.0)];
const PICKUP: &[Tone] =
    &[Tone::new(Sine, 1175.0, 0.04, 0.08), Tone::new(Sine, 1568.0, 0.08, 0.08).after(0.035)];
const EXPLOSION: &[Tone] = &[
    Tone::new(Noise, 480.0, 0.28, 0.42).bend_to(90.0),
    Tone::new(Sine, 160.0, 0.18, 0.18).bend_to(50.0),
];
const BIG_EXPLOSION: &[Tone] = &[
    Tone::new(Noise, 420.0, 1.0, 0.7).bend_to(40.0).pan(-0.3),
    Tone::new(Noise, 300.0, 0.9, 0.6).bend_to(45.0).pan(0.3).after(0.11),
    Tone::new(Sine, 110.0, 0.8, 0.35).bend_to(30.0),
];
const BOMB: &[Tone] = &[
    Tone::new(Noise, 120.0, 1.4, 0.7).bend_to(1200.0).envelope(0.1, 0.3),
    Tone::new(TwinSaw, 330.0, 1.3, 0.22).bend_to(40.0),
    Tone::new(Sine, 90.0, 1.2, 0.35).bend_to(32.0),
];
const SHOCKWAVE: &[Tone] = &[
    Tone::new(Sine, 260.0, 0.45, 0.26).bend_to(45.0),
    Tone::new(Noise, 110.0, 0.5, 0.5).bend_to(600.0).envelope(0.06, 0.1),
];
const HIT: &[Tone] = &[
    Tone::new(Square, 1245.0, 0.18, 0.26).bend_to(415.0),
    Tone::new(Square, 880.0, 0.18, 0.22).bend_to(294.0),
    Tone::new(Noise, 900.0, 0.08, 0.3),
];
const DEATH: &[Tone] = &[
    Tone::new(TwinSaw, 740.0, 1.1, 0.3).bend_to(45.0).envelope(0.003, 0.35),
    Tone::new(Noise, 700.0, 0.9, 0.55).bend_to(50.0),
    Tone::new(Sine, 130.0, 0.7, 0.3).bend_to(35.0),
];
const POWER_UP: &[Tone] = &[
    Tone::new(Square, 392.0, 0.12, 0.17),
    Tone::new(Square, 587.3, 0.12, 0.17).after(0.06),
    Tone::new(Square, 784.0, 0.3, 0.17).after(0.12),
];
const EXTEND: &[Tone] = &[
    Tone::new(Bell, 587.3, 0.25, 0.24).pan(-0.3),
    Tone::new(Bell, 880.0, 0.25, 0.24).after(0.1),
    Tone::new(Bell, 987.8, 0.25, 0.24).after(0.2).pan(0.3),
    Tone::new(Bell, 1174.7, 0.7, 0.2).after(0.3),
    Tone::new(Bell, 1480.0, 0.7, 0.14).after(0.4),
];
const SIREN: Tone = Tone::new(TwinSaw, 233.0, 0.42, 0.3).bend_to(349.0).envelope(0.04, 0.8);
const WARNING: &[Tone] = &[SIREN, SIREN.after(0.6), SIREN.after(1.2)];
const ATTACK_START: &[Tone] = &[
    Tone::new(Saw, 165.0, 0.25, 0.24).bend_to(988.0).envelope(0.12, 0.4),
    Tone::new(Bell, 988.0, 0.5, 0.17).after(0.24).pan(-0.3),
    Tone::new(Bell, 1397.0, 0.5, 0.13).after(0.24).pan(0.3),
];
const BONUS: &[Tone] = &[
    Tone::new(Bell, 1318.5, 0.2, 0.18).pan(0.3),
    Tone::new(Bell, 1661.2, 0.2, 0.16).after(0.06).pan(-0.3),
    Tone::new(Bell, 1975.5, 0.55, 0.16).after(0.12),
];
const STAGE_CLEAR: &[Tone] = &[
    Tone::new(TwinSaw, 440.0, 0.3, 0.3),
    Tone::new(TwinSaw, 587.3, 0.3, 0.3).after(0.14),
    Tone::new(TwinSaw, 659.3, 0.3, 0.3).after(0.28),
    Tone::new(TwinSaw, 880.0, 1.4, 0.22).after(0.49),
    Tone::new(TwinSaw, 554.4, 1.4, 0.16).after(0.49).pan(-0.4),
    Tone::new(TwinSaw, 220.0, 1.4, 0.18).after(0.49).pan(0.4),
];
const MENU_MOVE: &[Tone] = &[Tone::new(Bell, 740.0, 0.05, 0.14)];
const MENU_CHOOSE: &[Tone] =
    &[Tone::new(Bell, 659.3, 0.08, 0.19), Tone::new(Bell, 987.8, 0.2, 0.19).after(0.06)];
