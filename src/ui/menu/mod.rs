//! The menus. One list at a time is open, worked by keys, pad or mouse.

mod pages;
#[cfg(test)]
mod tests;
mod view;

use bevy::{input::gamepad::GamepadConnectionEvent, prelude::*, window::WindowFocused};

use self::pages::{Choice, Page};
use super::{Screen, Wanted, wanted::ApplySet};
use crate::{
    bullets::TickClock,
    game::{self, Content, Difficulty, Phase, Run, RunSetup},
};

#[derive(Resource, Default)]
pub(super) struct Menu {
    page: Option<Page>,
    cursor: usize,
    difficulty: Difficulty,
    /// Made by a key or a click, and carried out before the next tick.
    choice: Option<Choice>,
}

impl Menu {
    pub fn is_open(&self) -> bool {
        self.page.is_some()
    }

    fn turn_to(&mut self, page: Option<Page>) {
        (self.page, self.cursor) = (page, 0);
    }
}

/// Works the menus, in `PreUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct MenuSet;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((logic, view::plugin));
}

fn logic(app: &mut App) {
    let work = (follow_run.run_if(resource_exists::<Run>), navigate, carry_out).chain();
    app.init_resource::<Menu>()
        .configure_sets(PreUpdate, MenuSet.after(bevy::input::InputSystem).before(ApplySet))
        .add_systems(PreUpdate, work.in_set(MenuSet));
}

/// Opens the page that the run calls for, and pauses when the player can no longer steer.
fn follow_run(
    mut menu: ResMut<Menu>,
    run: Res<Run>,
    mut focus: EventReader<WindowFocused>,
    mut pads: EventReader<GamepadConnectionEvent>,
) {
    let lost_focus = focus.read().last().is_some_and(|event| !event.focused);
    let lost_pad = pads.read().filter(|event| event.disconnected()).count() > 0;
    let page = match run.phase {
        Phase::Playing | Phase::Results if (lost_focus || lost_pad) && !run.setup.autopilot => {
            Page::Pause
        }
        Phase::Playing | Phase::Results => return,
        Phase::OfferingContinue => Page::Continue,
        Phase::GameOver | Phase::Ending | Phase::PracticeOver => Page::Over,
    };
    if menu.page != Some(page) {
        menu.turn_to(Some(page));
    }
}

fn navigate(
    mut menu: ResMut<Menu>,
    (keys, pads): (Res<ButtonInput<KeyCode>>, Query<&Gamepad>),
    (screen, content, run): (Res<Screen>, Res<Content>, Option<Res<Run>>),
) {
    use {GamepadButton as Pad, KeyCode as Key};
    let pressed = |any_key: &[Key], any_button: &[Pad]| {
        keys.any_just_pressed(any_key.iter().copied())
            || pads.iter().any(|pad| pad.any_just_pressed(any_button.iter().copied()))
    };
    let Some(page) = menu.page else {
        match *screen {
            Screen::Playing if pressed(&[Key::Escape], &[Pad::Start]) => {
                menu.turn_to(Some(Page::Pause))
            }
            Screen::Title | Screen::Lab
                if pressed(&[Key::Enter, Key::Escape], &[Pad::Start, Pad::South]) =>
            {
                menu.turn_to(Some(Page::Main));
            }
            _ => {}
        }
        return;
    };
    let items = page.items(&content, menu.difficulty, run.as_deref());
    if pressed(&[Key::ArrowDown, Key::KeyS], &[Pad::DPadDown]) {
        menu.cursor = (menu.cursor + 1) % items.len();
    }
    if pressed(&[Key::ArrowUp, Key::KeyW], &[Pad::DPadUp]) {
        menu.cursor = (menu.cursor + items.len() - 1) % items.len();
    }
    // Not the fire keys: they are being tapped at the moment when a game ends.
    if pressed(&[Key::Enter], &[Pad::South]) {
        menu.choice = items.get(menu.cursor).map(|&(_, choice)| choice);
    } else if pressed(&[Key::Escape], &[Pad::East, Pad::Start]) {
        menu.choice = page.back();
    }
}

fn carry_out(world: &mut World) {
    let mut menu = world.resource_mut::<Menu>();
    let difficulty = menu.difficulty;
    if let Some(choice) = menu.choice.take() {
        match choice {
            Choice::NextDifficulty => {
                menu.difficulty =
                    Difficulty::ALL[(difficulty as usize + 1) % Difficulty::ALL.len()];
            }
            Choice::Open(page) => menu.turn_to(Some(page)),
            _ => menu.turn_to(None),
        }
        let last = world.get_resource::<Run>().map(|run| run.setup);
        let mut wanted = world.resource_mut::<Wanted>();
        match choice {
            Choice::Play(course) => {
                wanted.run = Some(RunSetup {
                    course,
                    difficulty,
                    seed: game::fresh_seed(),
                    autopilot: false,
                });
            }
            Choice::Restart => wanted.run = last,
            Choice::Show(screen) => world.insert_resource(screen),
            Choice::Continue => game::continue_run(world),
            Choice::GiveUp => game::give_up(world),
            Choice::Quit => _ = world.send_event(AppExit::Success),
            Choice::Close | Choice::NextDifficulty | Choice::Open(_) => {}
        }
    }
    if world.contains_resource::<Run>() {
        let paused = world.resource::<Menu>().page == Some(Page::Pause);
        world.resource_mut::<TickClock>().set_paused(paused);
    }
}
