//! The experiments tab: its list of experiments, puzzles and benchmarks, and the one that is chosen.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{benchmarks, experiment, puzzle};
use crate::{
    game::{Content, RunSetup},
    lab::{
        effects::Effect,
        puzzles::{PUZZLES, Solution},
    },
    storage::Settings,
    ui::{
        Start,
        lab::{
            lessons,
            panel::widgets::{self, draw},
        },
        theme,
    },
};

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Effect(Effect),
    Puzzle(usize),
    Ladder,
    Sweep,
}

impl Default for Topic {
    fn default() -> Self {
        Self::Effect(Effect::ALL[0])
    }
}

impl Topic {
    /// The first of its section.
    fn first(self) -> Self {
        match self {
            Self::Effect(_) => default(),
            Self::Puzzle(_) => Self::Puzzle(0),
            Self::Ladder | Self::Sweep => Self::Ladder,
        }
    }
}

pub(crate) fn open_solution(world: &mut World, solution: Solution) {
    world.insert_resource(Topic::Puzzle(solution.puzzle));
    world.resource_mut::<puzzle::Puzzles>().open(solution);
}

pub(crate) fn show(
    InMut(ui): InMut<Ui>,
    content: Res<Content>,
    settings: Res<Settings>,
    mut topic: ResMut<Topic>,
    mut puzzles: ResMut<puzzle::Puzzles>,
    mut starts: EventWriter<Start>,
) {
    let (mut section, topic) = (topic.first(), &mut *topic);
    let sections = [
        (default(), "Guess and measure"),
        (Topic::Puzzle(0), "Puzzles"),
        (Topic::Ladder, "Benchmarks"),
    ];
    ui.spacing_mut().item_spacing.y = 3.0;
    widgets::sections(ui, &mut section, &sections, |ui, _| match *topic {
        Topic::Effect(chosen) => {
            Effect::ALL
                .into_iter()
                .for_each(|it| _ = ui.selectable_value(topic, Topic::Effect(it), it.title()));
            ui.label(theme::note(format!("With no window: bench --effect {}", chosen.name())));
            if let Some((boss, course)) = lessons::boss_of(&content, chosen)
                && ui.button(format!("Meet it in the game: {boss}")).clicked()
            {
                let (ship, difficulty) = (settings.ship, settings.difficulty);
                starts.write(Start::Run(RunSetup { course, ship, difficulty, ..default() }));
            }
        }
        Topic::Puzzle(_) => {
            for (nth, puzzle) in PUZZLES.iter().enumerate() {
                ui.horizontal(|ui| {
                    ui.selectable_value(
                        topic,
                        Topic::Puzzle(nth),
                        format!("{}. {}", nth + 1, puzzle.title),
                    );
                    if let Some((grade, color)) = puzzles
                        .saved_misses(nth, &settings)
                        .and_then(|it| puzzle::grade(puzzle, it))
                    {
                        ui.colored_label(color, grade);
                    }
                });
            }
        }
        Topic::Ladder | Topic::Sweep => {
            ui.selectable_value(topic, Topic::Ladder, "The ladder: one change at a time");
            ui.selectable_value(topic, Topic::Sweep, "The sweep: 1k to 10M bullets");
        }
    });
    if section != topic.first() {
        *topic = section;
    }
}

pub(crate) fn show_slide(world: &mut World, ui: &mut Ui) {
    let is_there = "the panel's resources always exist";
    match *world.resource() {
        Topic::Effect(effect) => {
            world.run_system_cached_with(experiment::show, (ui, effect)).expect(is_there)
        }
        Topic::Puzzle(nth) => {
            let wants_next = world.run_system_cached_with(puzzle::show, (ui, nth)).expect(is_there);
            world.insert_resource(Topic::Puzzle(nth + usize::from(wants_next)));
        }
        Topic::Ladder => draw(world, ui, benchmarks::show_ladder),
        Topic::Sweep => draw(world, ui, benchmarks::show_sweep),
    }
}
