//! Numbers that check their range as they are read, so that a bad one is reported with its line.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f32")]
pub(crate) struct Real<const MIN: i32, const MAX: i32>(pub f32);

impl<const MIN: i32, const MAX: i32> TryFrom<f32> for Real<MIN, MAX> {
    type Error = String;

    fn try_from(value: f32) -> Result<Self, String> {
        match (MIN as f32..=MAX as f32).contains(&value) {
            true => Ok(Self(value)),
            false => Err(format!("expected a number from {MIN} to {MAX}, found {value}")),
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Whole<const MIN: u32, const MAX: u32>(u32);

impl<const MIN: u32, const MAX: u32> Whole<MIN, MAX> {
    pub fn at_most(self, most: u32) -> Self {
        Self(self.0.min(most).max(MIN))
    }

    pub fn get(self) -> u32 {
        self.0
    }
}

impl<const MIN: u32, const MAX: u32> Default for Whole<MIN, MAX> {
    fn default() -> Self {
        Self(MIN)
    }
}

impl<const MIN: u32, const MAX: u32> TryFrom<f64> for Whole<MIN, MAX> {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        match value.fract() == 0.0 && (MIN.into()..=MAX.into()).contains(&value) {
            true => Ok(Self(value as u32)),
            false => Err(format!("expected a whole number from {MIN} to {MAX}, found {value}")),
        }
    }
}
