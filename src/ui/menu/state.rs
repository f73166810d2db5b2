//! Which pages are open, and where the cursor is.

use bevy::prelude::*;

use super::page::{Choice, Device, Page, Stepper};
use crate::{
    audio::Effect,
    game::{Course, Difficulty},
    storage::Control,
    ui::sounds::Sound,
};

#[derive(Resource, Default)]
pub(crate) struct Menu {
    /// The pages that led here, the open one last.
    pub pages: Vec<OpenPage>,
    /// The choice that a key or a click has made. It is carried out before the next tick.
    pub choice: Option<Choice>,
    pub rebinding: Option<(Device, Control)>,
    /// Seconds for which keys are still ignored.
    pub grace: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct OpenPage {
    pub page: Page,
    pub cursor: usize,
    /// Which part of a long list is shown.
    pub part: usize,
}

impl OpenPage {
    pub fn on(page: Page) -> Self {
        Self { page, cursor: 0, part: 0 }
    }

    pub fn turn(&mut self, stepper: Stepper, up: bool, arenas: usize) {
        let step = |at: usize, count: usize| (at + if up { 1 } else { count - 1 }) % count;
        match (stepper, &mut self.page) {
            (Stepper::Part(parts), _) => return self.part = step(self.part, parts),
            (Stepper::ScoreCourse, Page::Scores(course, _)) => {
                let others =
                    [Course::Campaign, Course::Endless, Course::todays_daily(), Course::Extra];
                let swarms = (0..arenas).map(Course::Swarm).chain([Course::todays_swarm()]);
                let all = Vec::from_iter(others.into_iter().chain(swarms));
                let place = all.iter().position(|&it| it == course.as_of_today());
                *course = all[step(place.unwrap_or(0), all.len())];
            }
            (Stepper::ScoreDifficulty, Page::Scores(_, difficulty)) => {
                *difficulty = Difficulty::ALL[step(*difficulty as usize, Difficulty::ALL.len())];
            }
            _ => {}
        }
        self.part = 0;
    }
}

impl Menu {
    pub fn is_open(&self) -> bool {
        !self.pages.is_empty()
    }

    pub fn is_rebinding(&self) -> bool {
        self.rebinding.is_some()
    }

    pub fn point_at(&mut self, index: usize, sounds: &mut EventWriter<Sound>) {
        if let Some(place) = self.pages.last_mut().filter(|place| place.cursor != index) {
            place.cursor = index;
            sounds.write(Sound(Effect::MenuMove));
        }
    }

    /// Closes the pages about a run, which are out of date once it is left or jumps in time.
    pub fn close_pages_of_run(&mut self) {
        if [Page::Pause, Page::Over, Page::Continue, Page::Upgrade, Page::Watched]
            .into_iter()
            .any(|it| self.began_with(it))
        {
            *self = Self::default();
        }
    }

    pub fn began_with(&self, page: Page) -> bool {
        self.pages.first().is_some_and(|first| first.page == page)
    }
}
