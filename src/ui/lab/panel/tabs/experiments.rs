//! The experiments tab. Each shows its loops and asks for a guess, and only then is it measured.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use super::measure::ThisMachine;
use crate::{
    game::{Content, RunSetup},
    lab::{
        effects::{self, Effect, Point},
        measure,
    },
    storage::{DataDir, Settings},
    ui::{
        Start,
        lab::{
            jobs::{Jobs, Purpose},
            lessons,
            panel::{export::Export, plots, slide, widgets},
        },
        theme,
    },
    units::three_figures,
};

#[derive(Resource)]
pub(crate) struct ExperimentsTab {
    pub chosen: Effect,
    runs: HashMap<Effect, Run>,
    shows_source: bool,
    export: Export,
}

/// An experiment that has been started.
struct Run {
    /// The index of the user's guess. `None` if they skipped guessing.
    guess: Option<usize>,
    /// The measurements so far, sorted by setting.
    points: Vec<Point>,
    /// The slider's position, as an index into the effect's settings.
    control: usize,
}

impl Default for ExperimentsTab {
    fn default() -> Self {
        Self {
            chosen: Effect::ALL[0],
            runs: HashMap::new(),
            shows_source: false,
            export: Export::default(),
        }
    }
}

pub(crate) fn show(
    InMut(ui): InMut<Ui>,
    jobs: Res<Jobs>,
    content: Res<Content>,
    settings: Res<Settings>,
    mut tab: ResMut<ExperimentsTab>,
    mut starts: EventWriter<Start>,
) {
    let tab = &mut *tab;
    for effect in Effect::ALL {
        tab.shows_source &= !ui.selectable_value(&mut tab.chosen, effect, effect.title()).changed();
    }
    ui.separator();
    ui.label(theme::note(format!(
            "The loops do the same work, and give the same checksum. With no window:\ncachestorm bench --effect {}",
            tab.chosen.name()
        )));
    if let Some(progress) = jobs.progress() {
        widgets::progress(ui, progress);
    } else if let Some((boss, course)) = lessons::boss_of(&content, tab.chosen)
        && ui.button(format!("Meet it in the game: {boss}")).clicked()
    {
        let (ship, difficulty) = (settings.ship, settings.difficulty);
        starts.write(Start::Run(RunSetup { course, ship, difficulty, ..RunSetup::default() }));
    }
}

pub(crate) fn show_slide(
    InMut(ui): InMut<Ui>,
    mut jobs: ResMut<Jobs>,
    machine: Res<ThisMachine>,
    data_dir: Res<DataDir>,
    mut tab: ResMut<ExperimentsTab>,
) {
    let (tab, jobs) = (&mut *tab, &mut *jobs);
    let effect = tab.chosen;
    for point in jobs.result(Purpose::Effect).iter().flat_map(|it| &it.effects) {
        tab.runs.entry(point.effect).and_modify(|run| run.record(point));
    }
    slide::title(ui, effect.title());
    let Some(run) = tab.runs.get_mut(&effect) else { return ask(ui, tab, jobs) };
    ui.horizontal(|ui| {
        ui.selectable_value(&mut tab.shows_source, false, "Result");
        ui.selectable_value(&mut tab.shows_source, true, "Source");
        if ui.add_enabled(jobs.progress().is_none(), egui::Button::new("Run again")).clicked() {
            start(jobs, effect, effect.settings());
        }
        let chart = || measure::effect_chart(effect, &run.points, &machine);
        tab.export.buttons(ui, &data_dir.0, effect.name(), &run.points, chart);
    });
    tab.export.report(ui);
    if tab.shows_source { show_source(ui, effect) } else { run.show(ui, effect, jobs, &machine) }
}

fn ask(ui: &mut Ui, tab: &mut ExperimentsTab, jobs: &mut Jobs) {
    let effect = tab.chosen;
    ui.label(effect.question());
    ui.horizontal_wrapped(|ui| {
        let guesses = effect.guesses().into_iter().enumerate().map(|(nth, text)| (Some(nth), text));
        for (guess, text) in guesses.chain([(None, "Just show it")]) {
            let button = egui::Button::new(text).fill(if guess.is_some() {
                theme::LIT
            } else {
                theme::RAISED
            });
            if ui.add_enabled(jobs.progress().is_none(), button).clicked() {
                tab.runs.insert(
                    effect,
                    Run { guess, points: Vec::new(), control: effect.settings().len() - 1 },
                );
                start(jobs, effect, effect.settings());
            }
        }
    });
    show_source(ui, effect);
}

fn start(jobs: &mut Jobs, effect: Effect, settings: &[usize]) {
    let runs: Vec<_> = settings.iter().map(|&it| (effect, it)).collect();
    jobs.start(Purpose::Effect, async move |progress| measure::run_effects(&runs, progress).await);
}

fn show_source(ui: &mut Ui, effect: Effect) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for line in effect.source().lines().skip_while(|it| it.is_empty() || it.starts_with("use ")) {
        let color = if line.trim_start().starts_with("//") { theme::GREEN } else { theme::INK };
        ui.label(RichText::new(line).monospace().color(color));
    }
}

impl Run {
    fn record(&mut self, point: &Point) {
        match self
            .points
            .iter_mut()
            .find(|it| (it.setting, it.variant) == (point.setting, point.variant))
        {
            Some(earlier) => earlier.clone_from(point),
            None => self.points.insert(
                self.points.partition_point(|it| it.setting <= point.setting),
                point.clone(),
            ),
        }
    }

    fn show(&mut self, ui: &mut Ui, effect: Effect, jobs: &mut Jobs, machine: &ThisMachine) {
        let (control, settings) = (effect.control(), effect.settings());
        let chart = measure::effect_chart(effect, &self.points, machine);
        plots::chart(ui, &chart, 300.0, Some(settings[self.control] as f64));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().slider_width = 170.0;
            let slider = ui.add(
                egui::Slider::new(&mut self.control, 0..=settings.len() - 1).show_value(false),
            );
            if slider.on_hover_text("It is measured again where you let go.").drag_stopped() {
                start(jobs, effect, &[settings[self.control]]);
            }
            ui.label(format!("{}:", (control.print)(settings[self.control])));
            let here = self.points.iter().filter(|it| it.setting == settings[self.control]);
            for (point, series) in here.zip(&chart.series) {
                let [red, green, blue] = series.color;
                ui.colored_label(
                    egui::Color32::from_rgb(red, green, blue),
                    format!("{} ns", three_figures(point.ns_per_item)),
                );
            }
        });
        if effects::checksums_differ(&self.points) {
            ui.colored_label(theme::RED, "The checksums differ: these loops did different work.");
        }
        let Some(verdict) = effects::verdict(effect, &self.points) else { return };
        let guessed = match self.guess {
            Some(guess) if guess == verdict.right_guess => "You guessed right. ".to_owned(),
            Some(guess) => format!("You guessed \"{}\". ", effect.guesses()[guess]),
            None => String::new(),
        };
        ui.colored_label(
            if verdict.shows { theme::GREEN } else { theme::AMBER },
            guessed + &verdict.sentence,
        );
        ui.label(RichText::new(effect.lesson()).size(20.0));
    }
}
