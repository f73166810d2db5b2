//! Works out directions and speeds, and remembers them for `type="sequence"`.

use super::{body::Body, context::Context, control::Control, host::Host};
use crate::pattern::{
    expression::bounded,
    program::{Basis, Launch, Setting},
};

const DEFAULT_SPEED: f64 = 1.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Aiming {
    /// What `type="sequence"` adds to. Shots set these, and so do changes that are not sequences.
    last_direction: Option<f64>,
    last_speed: Option<f64>,
    /// What the shot in the making has been given so far.
    shot_direction: Option<f64>,
    shot_speed: Option<f64>,
}

impl Aiming {
    pub(super) fn start_shot(
        &mut self,
        launch: &Launch,
        control: &Control,
        context: &mut Context<impl Host>,
    ) {
        (self.shot_direction, self.shot_speed) = (None, None);
        self.adjust_shot(launch, control, context);
    }

    /// Applies a bullet's own settings over those of its fire, and returns direction and speed.
    pub(super) fn finish_shot(
        &mut self,
        launch: &Launch,
        control: &Control,
        context: &mut Context<impl Host>,
    ) -> (f64, f64) {
        self.adjust_shot(launch, control, context);
        (
            *self.shot_direction.get_or_insert_with(|| *self.last_direction.insert(context.aim())),
            *self.shot_speed.get_or_insert_with(|| *self.last_speed.insert(DEFAULT_SPEED)),
        )
    }

    fn adjust_shot(
        &mut self,
        launch: &Launch,
        control: &Control,
        context: &mut Context<impl Host>,
    ) {
        if let Some(Setting { mode, value }) = launch.speed {
            let value = context.number(value, control);
            self.shot_speed = Some(self.speed(mode, value, context.body));
        }
        if let Some(Setting { mode, value }) = launch.direction {
            let value = context.number(value, control);
            self.shot_direction = Some(self.direction(mode, value, context));
        }
    }

    #[inline]
    pub(super) fn direction(
        &mut self,
        mode: Basis,
        value: f64,
        context: &Context<impl Host>,
    ) -> f64 {
        let direction = match mode {
            Basis::Aim => value + context.aim(),
            Basis::Absolute if context.program.horizontal => value - 90.0,
            Basis::Absolute => value,
            Basis::Relative => value + context.body.direction,
            Basis::Sequence => {
                self.last_direction.map_or_else(|| context.aim(), |last| value + last)
            }
        };
        *self.last_direction.insert(within_one_turn(direction))
    }

    pub(super) fn speed(&mut self, mode: Basis, value: f64, body: &Body) -> f64 {
        let speed = match mode {
            Basis::Absolute | Basis::Aim => value,
            Basis::Relative => value + body.speed,
            Basis::Sequence => self.last_speed.map_or(DEFAULT_SPEED, |last| value + last),
        };
        *self.last_speed.insert(bounded(speed))
    }
}

/// Brings a direction into 0 to 360. Whole turns clockwise give 360 rather than 0, as in
/// libBulletML: the two send a later half turn opposite ways.
#[inline]
fn within_one_turn(degrees: f64) -> f64 {
    match degrees {
        0.0..=360.0 => degrees,
        -360.0..0.0 => degrees + 360.0,
        ..=720.0 if degrees > 360.0 => degrees - 360.0,
        _ => match libm::fmod(bounded(degrees), 360.0) {
            rest if rest < 0.0 || (rest == 0.0 && degrees > 0.0) => rest + 360.0,
            rest => rest.abs(),
        },
    }
}
