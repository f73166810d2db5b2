//! The instruments that the tracks share. The score replaces the pitch and length of all but
//! the drums.

use super::oscillator::Wave::{self, Bell, Hiss, Noise, Saw, Sine, Square, TwinSaw};
use super::voice::Tone;

const fn pitched(wave: Wave, gain: f32) -> Tone {
    Tone::new(wave, 440.0, 1.0, gain)
}

pub(super) const GLASS_LEAD: Tone = pitched(Bell, 0.17).envelope(0.004, 0.4);
pub(super) const CHIP_LEAD: Tone = pitched(Square, 0.105).envelope(0.006, 0.5).brightness(5.0);
pub(super) const NEON_LEAD: Tone = pitched(TwinSaw, 0.18).envelope(0.012, 0.7);
pub(super) const HOLLOW_LEAD: Tone = pitched(Square, 0.115).envelope(0.03, 0.9).brightness(3.0);
pub(super) const MURKY_LEAD: Tone = pitched(TwinSaw, 0.2).envelope(0.06, 1.4).brightness(4.0);

pub(super) const ROUND_BASS: Tone = pitched(Square, 0.11).envelope(0.006, 0.45).brightness(4.0);
pub(super) const PLUCKED_BASS: Tone = pitched(Saw, 0.22).envelope(0.004, 0.14).brightness(11.0);
pub(super) const GROWLING_BASS: Tone = pitched(TwinSaw, 0.18).envelope(0.006, 0.5).brightness(8.0);

pub(super) const ARPEGGIO: Tone = pitched(Saw, 0.075).envelope(0.003, 0.07).pan(-0.4);
pub(super) const PAD: Tone = pitched(TwinSaw, 0.032).envelope(0.3, 2.0).brightness(3.0);

pub(super) const KICK: &[Tone] = &[
    Tone::new(Sine, 105.0, 0.16, 0.3).bend_to(38.0).envelope(0.001, 0.05),
    // The beater, which is all that a small speaker plays of a kick.
    Tone::new(Sine, 420.0, 0.012, 0.14).bend_to(90.0).envelope(0.001, 0.008),
];
pub(super) const SNARE: &[Tone] = &[
    Tone::new(Noise, 1100.0, 0.15, 0.24).envelope(0.001, 0.035),
    Tone::new(Sine, 220.0, 0.09, 0.13).bend_to(160.0),
];
pub(super) const HAT: &[Tone] =
    &[Tone::new(Hiss, 2200.0, 0.05, 0.12).envelope(0.001, 0.014).pan(0.3)];
