//! Carrying out what was chosen.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    exchange,
    page::{Choice, Device, Page, Source, Stepper},
    state::{Menu, OpenPage},
};
use crate::{
    audio::Effect,
    bullets::TickClock,
    game::{self, Course, InputLatch, Replay, RunSetup, ShipKind},
    platform::transfer,
    storage::{DataDir, Notices, ReplayList, Scores, Settings, UnfinishedRuns, replay_file},
    ui::{Screen, Start, sounds::Sound},
};

pub(super) fn carry_out(world: &mut World) {
    let Some(choice) = world.resource_mut::<Menu>().choice.take() else { return };
    world.send_event(Sound(if choice == Choice::Back {
        Effect::MenuBack
    } else {
        Effect::MenuChoose
    }));
    let mut menu = world.resource_mut::<Menu>();
    match choice {
        Choice::Open(page) => {
            menu.pages.push(OpenPage::on(page));
            if let Page::Difficulty(_) = page {
                let last = world.resource::<Settings>().difficulty as usize;
                world
                    .resource_mut::<Menu>()
                    .pages
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.cursor = last);
            }
            if page == Page::Replays {
                ReplayList::refresh(world, Vec::new());
            }
        }
        Choice::Back => _ = menu.pages.pop(),
        Choice::Rebind(device, control) => menu.rebinding = Some((device, control)),
        Choice::Adjust(Stepper::Option(entry), up) => {
            entry.step(&mut world.resource_mut(), up);
        }
        Choice::Adjust(Stepper::Ship, up) => {
            let (ship, count) = (&mut world.resource_mut::<Settings>().ship, ShipKind::ALL.len());
            *ship = ShipKind::ALL[(*ship as usize + if up { 1 } else { count - 1 }) % count];
        }
        Choice::Adjust(stepper, up) => {
            _ = menu.pages.last_mut().map(|place| place.turn(stepper, up))
        }
        Choice::ResetBindings(Device::Keyboard) => {
            world.resource_mut::<Settings>().keys = default()
        }
        Choice::ResetBindings(Device::Pad) => world.resource_mut::<Settings>().pad = default(),
        Choice::Play(course, difficulty) => {
            let mut settings = world.resource_mut::<Settings>();
            (settings.seen_controls, settings.difficulty) = (true, difficulty);
            let ship = settings.ship;
            let seed = if let Course::Daily(day) = course { day } else { game::fresh_seed() };
            let setup = RunSetup { course, difficulty, ship, seed, ..default() };
            start(world, Start::Run(setup));
        }
        Choice::Watch(source) => match source.load(world) {
            Ok(replay) => start(world, Start::Replay(replay)),
            Err(error) => world.resource_mut::<Notices>().answer(error),
        },
        Choice::Restart => start(world, Start::Again),
        Choice::Jump(jump) => _ = world.send_event(jump),
        Choice::Delete(doomed) => {
            while menu.pages.pop_if(|open| open.page != Page::Replays).is_some() {}
            let paths = doomed.among(world.resource()).map(|it| it.path.clone()).collect();
            ReplayList::refresh(world, paths);
        }
        Choice::Upload => transfer::ask_for_upload(),
        Choice::Download(index) => exchange::download(world, index),
        Choice::Resume(wanted) => {
            menu.pages.clear();
            let Some(unfinished) = world.resource_mut::<UnfinishedRuns>().0.pop() else { return };
            match wanted.then(|| replay_file::load(&unfinished.path)) {
                Some(Ok(replay)) => return start(world, Start::Resume(replay.into(), unfinished)),
                Some(Err(error)) => world.resource_mut::<Notices>().answer(error),
                None => {}
            }
            unfinished.marker.remove();
        }
        Choice::Answer(button) => {
            world.resource_mut::<InputLatch>().press(button);
            world.resource_mut::<TickClock>().step();
        }
        Choice::Show(screen) => {
            menu.pages.clear();
            world.resource_mut::<NextState<Screen>>().set(screen);
        }
        Choice::Quit => _ = world.send_event(AppExit::Success),
    }
}

fn start(world: &mut World, start: Start) {
    world.send_event(start);
    world.resource_mut::<Menu>().pages.clear();
}

impl Source {
    pub fn load(self, world: &mut World) -> Result<Arc<Replay>, String> {
        let missing = || "There is no replay to watch.".to_owned();
        let path = match self {
            Self::LastRun => return Replay::so_far(world).map(Arc::new).ok_or_else(missing),
            Self::ReplayList(index) => {
                world.resource::<ReplayList>().all.get(index).map(|it| it.path.clone())
            }
            Self::Score(course, difficulty, place) => {
                let score = world.resource::<Scores>().table(course, difficulty).nth(place);
                score.map(|it| world.resource::<DataDir>().replays().join(&it.replay))
            }
        };
        replay_file::load(&path.ok_or_else(missing)?).map(Arc::new)
    }
}
