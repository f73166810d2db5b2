//! The menus. One list at a time is open, worked by keys, pad or mouse.

mod navigate;
mod options;
mod pages;
mod records;
#[cfg(test)]
mod tests;
mod view;
mod words;

use bevy::{input::gamepad::GamepadConnectionEvent, prelude::*, window::WindowFocused};

use self::pages::{Choice, Device, Dial, Page};
use super::{Start, Wanted, play::Transport, wanted::ApplySet};
use crate::{
    audio::Effect,
    bullets::TickClock,
    game::{self, Course, Difficulty, InputLatch, Phase, Playback, Run, RunSetup},
    storage::{Control, DataDir, Notices, Settings, Shelf},
};

#[derive(Resource, Default)]
pub(super) struct Menu {
    /// The pages that led here, the open one last.
    trail: Vec<Place>,
    /// Made by a key or a click, and carried out before the next tick.
    choice: Option<Choice>,
    rebinding: Option<(Device, Control)>,
    /// Seconds for which keys are still ignored.
    grace: f32,
    /// For the speakers to take.
    pub sound: Option<Effect>,
}

#[derive(Clone, Copy)]
struct Place {
    page: Page,
    cursor: usize,
    /// Which part of a long list is shown.
    sheet: usize,
}

impl Place {
    fn on(page: Page) -> Self {
        Self { page, cursor: page.first_cursor(), sheet: 0 }
    }

    fn turn(&mut self, dial: Dial, up: bool) {
        let step = |at: usize, count: usize| (at + if up { 1 } else { count - 1 }) % count;
        match (dial, &mut self.page) {
            (Dial::Sheet(sheets), _) => return self.sheet = step(self.sheet, sheets),
            (Dial::ScoreCourse, Page::Scores(course, _)) => {
                *course =
                    if *course == Course::Campaign { Course::Endless } else { Course::Campaign };
            }
            (Dial::ScoreDifficulty, Page::Scores(_, difficulty)) => {
                *difficulty = Difficulty::ALL[step(*difficulty as usize, Difficulty::ALL.len())];
            }
            _ => {}
        }
        self.sheet = 0;
    }
}

impl Menu {
    pub fn is_open(&self) -> bool {
        !self.trail.is_empty()
    }

    pub fn is_rebinding(&self) -> bool {
        self.rebinding.is_some()
    }

    fn point_at(&mut self, index: usize) {
        if let Some(place) = self.trail.last_mut().filter(|place| place.cursor != index) {
            (place.cursor, self.sound) = (index, Some(Effect::MenuMove));
        }
    }

    fn began_with(&self, page: Page) -> bool {
        self.trail.first().is_some_and(|first| first.page == page)
    }
}

/// Works the menus, in `PreUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct MenuSet;

pub(super) fn plugin(app: &mut App) {
    let work = (
        follow_run.run_if(resource_exists::<Run>),
        pause_if_cut_off,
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

/// Pauses when the player can no longer steer.
fn pause_if_cut_off(
    mut menu: ResMut<Menu>,
    (run, playback): (Option<Res<Run>>, Option<Res<Playback>>),
    (mut focus, mut pads): (EventReader<WindowFocused>, EventReader<GamepadConnectionEvent>),
    mut has_focus: Local<bool>,
) {
    // A new window reports that it has no focus, which is not a loss.
    let had_focus = *has_focus;
    *has_focus = focus.read().last().map_or(had_focus, |event| event.focused);
    let lost_pad = pads.read().filter(|event| event.disconnected()).count() > 0;
    let is_steering =
        playback.is_none() && run.is_some_and(|it| it.is_live() && !it.setup.autopilot);
    if (lost_pad || had_focus && !*has_focus) && is_steering && !menu.is_open() {
        menu.trail = vec![Place::on(Page::Pause)];
    }
}

/// Opens the page that the run calls for.
fn follow_run(mut menu: ResMut<Menu>, run: Res<Run>, playback: Option<Res<Playback>>) {
    let page = match (playback, run.phase) {
        (Some(playback), _) if playback.verdict.is_some() => Page::Watched,
        (Some(_), _) => return,
        (_, Phase::OfferingContinue) => Page::Continue,
        _ if run.is_over() => Page::Over,

        _ if menu.began_with(Page::Continue) => return menu.trail.clear(),
        _ => return,
    };
    if menu.began_with(page) {
        return;
    }
    if !menu.began_with(Page::Continue) {
        menu.grace = navigate::GRACE_SECONDS;
    }
    menu.trail = vec![Place::on(page)];
}

fn carry_out(world: &mut World) {
    let mut menu = world.resource_mut::<Menu>();
    let Some(choice) = menu.choice.take() else { return };
    menu.sound = Some(Effect::MenuChoose);
    match choice {
        Choice::Open(page) => {
            menu.trail.push(Place::on(page));
            if page == Page::Replays {
                world.insert_resource(Shelf::read(&world.resource::<DataDir>().replays()));
            }
        }
        Choice::Back => _ = menu.trail.pop(),
        Choice::Rebind(device, control) => menu.rebinding = Some((device, control)),
        Choice::Adjust(Dial::Option(index), up) => {
            options::OPTIONS[index].step(&mut world.resource_mut(), up);
        }
        Choice::Adjust(dial, up) => _ = menu.trail.last_mut().map(|place| place.turn(dial, up)),
        Choice::ResetBindings(Device::Keyboard) => {
            world.resource_mut::<Settings>().keys = default()
        }
        Choice::ResetBindings(Device::Pad) => world.resource_mut::<Settings>().pad = default(),
        Choice::Play(course, difficulty) => {
            world.resource_mut::<Settings>().seen_controls = true;
            let setup = RunSetup { course, difficulty, seed: game::fresh_seed(), autopilot: false };
            start(world, Start::Run(setup));
        }
        Choice::Watch(source) => match source.load(world) {
            Ok(replay) => start(world, Start::Replay(replay)),
            Err(error) => world.resource_mut::<Notices>().answer(error),
        },
        Choice::Restart => match world.get_resource::<Playback>() {
            Some(playback) => start(world, Start::Replay(playback.replay.clone())),
            None => start(world, Start::Run(world.resource::<Run>().setup)),
        },
        Choice::Answer(button) => {
            world.resource_mut::<InputLatch>().press(button);
            world.resource_mut::<TickClock>().step();
        }
        Choice::Show(screen) => {
            menu.trail.clear();
            world.insert_resource(screen);
        }
        Choice::Quit => _ = world.send_event(AppExit::Success),
    }
}

fn start(world: &mut World, start: Start) {
    world.resource_mut::<Wanted>().start = Some(start);
    world.resource_mut::<Menu>().trail.clear();
}

fn hold_clock(menu: Res<Menu>, transport: Res<Transport>, mut clock: ResMut<TickClock>) {
    // Once the explosion is over the offer waits, or its replay would have to sit through it too.
    let offering = menu.began_with(Page::Continue) && menu.grace == 0.0;
    let stopped = menu.began_with(Page::Pause) || menu.began_with(Page::Watched);
    clock.set_paused(stopped || offering || transport.frozen);
}
