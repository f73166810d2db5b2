//! The menus. One list at a time is open, worked by keys, pad or mouse.

mod navigate;
mod options;
mod pages;
#[cfg(test)]
mod tests;
mod view;
mod words;

use bevy::{input::gamepad::GamepadConnectionEvent, prelude::*, window::WindowFocused};

use self::pages::{Choice, Device, Dial, Page};
use super::{Wanted, wanted::ApplySet};
use crate::{
    audio::Effect,
    bullets::TickClock,
    game::{self, Difficulty, Phase, Run, RunSetup},
    storage::{Control, DataDir, Notices, Scores, Settings},
};

#[derive(Resource, Default)]
pub(super) struct Menu {
    /// The pages that led here, the open one last, each with its cursor.
    trail: Vec<(Page, usize)>,
    /// Made by a key or a click, and carried out before the next tick.
    choice: Option<Choice>,
    rebinding: Option<(Device, Control)>,
    /// Seconds for which keys are still ignored.
    grace: f32,
    /// For the speakers to take.
    pub sound: Option<Effect>,
}

impl Menu {
    pub fn is_open(&self) -> bool {
        !self.trail.is_empty()
    }

    pub fn is_rebinding(&self) -> bool {
        self.rebinding.is_some()
    }

    fn point_at(&mut self, index: usize) {
        if let Some((_, cursor)) = self.trail.last_mut().filter(|(_, cursor)| *cursor != index) {
            (*cursor, self.sound) = (index, Some(Effect::MenuMove));
        }
    }

    fn began_with(&self, page: Page) -> bool {
        self.trail.first().is_some_and(|&(first, _)| first == page)
    }
}

/// Works the menus, in `PreUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct MenuSet;

pub(super) fn plugin(app: &mut App) {
    let work = (
        follow_run.run_if(resource_exists::<Run>),
        navigate::navigate,
        navigate::capture,
        carry_out,
        hold_clock.run_if(resource_exists::<Run>),
    );
    app.init_resource::<Menu>()
        .add_plugins(view::plugin)
        .configure_sets(PreUpdate, MenuSet.after(bevy::input::InputSystem).before(ApplySet))
        .add_systems(PreUpdate, work.chain().in_set(MenuSet));
}

/// Opens the page that the run calls for, and pauses when the player can no longer steer.
fn follow_run(
    mut menu: ResMut<Menu>,
    run: Res<Run>,
    (mut focus, mut pads): (EventReader<WindowFocused>, EventReader<GamepadConnectionEvent>),
    (mut scores, mut notices, folder): (ResMut<Scores>, ResMut<Notices>, Res<DataDir>),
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
    if menu.began_with(page) {
        return;
    }
    // A continue resets the score, so it is recorded when one is offered, and then not again.
    if page != Page::Pause && !menu.began_with(Page::Continue) {
        scores.record(&run, &folder.0, &mut notices);
        menu.grace = navigate::GRACE_SECONDS;
    }
    menu.trail = vec![(page, 0)];
}

fn carry_out(world: &mut World) {
    let mut menu = world.resource_mut::<Menu>();
    let Some(choice) = menu.choice.take() else { return };
    menu.sound = Some(Effect::MenuChoose);
    match choice {
        Choice::Open(page) => menu.trail.push((page, page.first_cursor())),
        Choice::Back => _ = menu.trail.pop(),
        Choice::Rebind(device, control) => menu.rebinding = Some((device, control)),
        Choice::Adjust(Dial::ScoreTable(shown), up) => {
            let next =
                Difficulty::ALL[(shown as usize + if up { 1 } else { 3 }) % Difficulty::ALL.len()];
            menu.trail.pop();
            menu.trail.push((Page::Scores(next), 0));
        }
        Choice::Adjust(Dial::Option(index), up) => {
            options::OPTIONS[index].step(&mut world.resource_mut(), up)
        }
        Choice::ResetBindings(Device::Keyboard) => {
            world.resource_mut::<Settings>().keys = default()
        }
        Choice::ResetBindings(Device::Pad) => world.resource_mut::<Settings>().pad = default(),
        Choice::Play(course, difficulty) => {
            world.resource_mut::<Settings>().seen_controls = true;
            let setup = RunSetup { course, difficulty, seed: game::fresh_seed(), autopilot: false };
            world.resource_mut::<Wanted>().run = Some(setup);
        }
        Choice::Restart => {
            world.resource_mut::<Wanted>().run = world.get_resource::<Run>().map(|run| run.setup)
        }
        Choice::Continue => game::continue_run(world),
        Choice::GiveUp => game::give_up(world),
        Choice::Show(screen) => world.insert_resource(screen),
        Choice::Quit => _ = world.send_event(AppExit::Success),
    }
    if matches!(choice, Choice::Play(..) | Choice::Restart | Choice::Continue | Choice::Show(_)) {
        world.resource_mut::<Menu>().trail.clear();
    }
}

fn hold_clock(menu: Res<Menu>, mut clock: ResMut<TickClock>) {
    clock.set_paused(menu.began_with(Page::Pause));
}
