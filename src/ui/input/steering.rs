//! Turns keys and pads into the input of the next tick.

use bevy::prelude::*;

use super::keyboard::{Inputs, KeyboardOwner};
use crate::{
    game::{InputLatch, TickInput},
    storage::Control,
    ui::screen::InputStep,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, latch_input.in_set(InputStep::Play));
}

/// Which pad flies: the one that was used last.
#[derive(Default)]
struct ActivePad {
    pad: Option<Entity>,
    /// The pads whose sticks were outside the dead zone in the last frame. A worn stick that rests
    /// there must not keep taking the ship.
    leaning: Vec<Entity>,
}

impl ActivePad {
    fn update<'a>(&mut self, inputs: &'a Inputs) -> Option<&'a Gamepad> {
        let was_leaning = std::mem::take(&mut self.leaning);
        for (entity, pad) in &inputs.pads {
            let leans =
                past_dead_zone(pad.left_stick(), inputs.settings.dead_zone.share()) != Vec2::ZERO;
            self.leaning.extend(leans.then_some(entity));
            if pad.get_just_pressed().next().is_some() || leans && !was_leaning.contains(&entity) {
                self.pad = Some(entity);
            }
        }
        inputs.pads.get(self.pad?).ok().map(|(_, pad)| pad)
    }
}

fn latch_input(
    inputs: Inputs,
    owner: Res<KeyboardOwner>,
    mut latch: ResMut<InputLatch>,
    mut active: Local<ActivePad>,
) {
    let (pad, settings) = (active.update(&inputs), &inputs.settings);
    if *owner != KeyboardOwner::Play {
        return latch.hold(TickInput::default());
    }
    let down = |control| inputs.down(control, pad);
    let axis = |less: Control, more: Control| f32::from(down(more)) - f32::from(down(less));
    let steps = Vec2::new(axis(Control::Left, Control::Right), axis(Control::Down, Control::Up));
    let stick =
        past_dead_zone(pad.map_or(Vec2::ZERO, Gamepad::left_stick), settings.dead_zone.share());
    // With auto-fire on, holding the button stops the firing.
    let fire = u8::from(down(Control::Fire) != settings.auto_fire) * TickInput::FIRE;
    let focus = u8::from(down(Control::Focus)) * TickInput::FOCUS;
    latch.hold(TickInput::new(steps + stick, fire | focus));
    latch.press(u8::from(inputs.tapped(Control::Flush)) * TickInput::BOMB);
    latch.press(u8::from(inputs.tapped(Control::Commit)) * TickInput::COMMIT);
    let skips = inputs.tapped(Control::Fire) || inputs.any_tapped(&[KeyCode::Enter], &[]);
    latch.press(u8::from(skips) * TickInput::SKIP);
}

/// The travel outside the dead zone is stretched to go from 0 to 1.
fn past_dead_zone(stick: Vec2, dead: f32) -> Vec2 {
    stick.normalize_or_zero() * ((stick.length() - dead) / (1.0 - dead)).clamp(0.0, 1.0)
}
