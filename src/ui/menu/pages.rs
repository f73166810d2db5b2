//! What each menu says and offers.

use crate::{
    bullets::TICKS_PER_SECOND,
    game::{Content, Course, Difficulty, Phase, Run},
    ui::Screen,
    units::grouped,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Page {
    Main,
    Stages,
    Attacks(usize),
    Pause,
    Continue,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Open(Page),
    Close,
    NextDifficulty,
    Play(Course),
    Restart,
    Continue,
    GiveUp,
    Show(Screen),
    Quit,
}

impl Page {
    pub fn items(
        self,
        content: &Content,
        difficulty: Difficulty,
        run: Option<&Run>,
    ) -> Vec<(String, Choice)> {
        let item = |label: &str, choice: Choice| (label.to_owned(), choice);
        let title = item("Back to the title", Choice::Show(Screen::Title));
        let back = self.back().map(|choice| item("Back", choice));
        match self {
            Self::Main => vec![
                item("Campaign", Choice::Play(Course::Campaign)),
                item("Thrash: the endless storm", Choice::Play(Course::Endless)),
                item("Practice", Choice::Open(Self::Stages)),
                (format!("Difficulty: {}", difficulty.name()), Choice::NextDifficulty),
                item("Lab", Choice::Show(Screen::Lab)),
                item("Quit", Choice::Quit),
            ],
            Self::Stages => {
                let stages = content.stages.iter().enumerate();
                stages
                    .map(|(index, it)| item(&it.name, Choice::Open(Self::Attacks(index))))
                    .chain(back)
                    .collect()
            }
            Self::Attacks(stage) => {
                let attacks = content.stages[stage].attacks().enumerate();
                let attacks = attacks.map(|(attack, it)| {
                    item(&it.name, Choice::Play(Course::Attack { stage, attack }))
                });
                [item("The whole stage", Choice::Play(Course::Stage(stage)))]
                    .into_iter()
                    .chain(attacks)
                    .chain(back)
                    .collect()
            }
            Self::Pause => {
                vec![item("Resume", Choice::Close), item("Restart", Choice::Restart), title]
            }
            Self::Continue => {
                let left = run.map_or(0, |run| run.continues_left);
                vec![
                    (format!("Continue ({left} left)"), Choice::Continue),
                    item("Give up", Choice::GiveUp),
                ]
            }
            Self::Over => vec![item("Play again", Choice::Restart), title],
        }
    }

    /// What Escape does.
    pub fn back(self) -> Option<Choice> {
        match self {
            Self::Main | Self::Pause => Some(Choice::Close),
            Self::Stages => Some(Choice::Open(Self::Main)),
            Self::Attacks(_) => Some(Choice::Open(Self::Stages)),
            Self::Continue => None,
            Self::Over => Some(Choice::Show(Screen::Title)),
        }
    }

    /// A title, and the lines under it.
    pub fn heading(self, content: &Content, run: Option<&Run>) -> (String, String) {
        const CONTROLS: &str = "Arrows move  ·  Z fires  ·  Shift focuses  ·  X flushes";
        let (title, text) = match (self, run) {
            (Self::Stages, _) => ("Practice", String::new()),
            (Self::Attacks(stage), _) => (&*content.stages[stage].name, String::new()),
            (Self::Pause, _) => ("Paused", CONTROLS.to_owned()),
            (Self::Continue, _) => {
                ("Out of lives", "A continue refills your stock, and costs your score.".to_owned())
            }
            (Self::Over, Some(run)) => match run.phase {
                Phase::Ending => (
                    "Process exited with 0",
                    format!("The last page is home, and every line is warm.\n\n{}", results(run)),
                ),
                Phase::PracticeOver => ("Cleared", results(run)),
                _ => ("Game over", results(run)),
            },
            (Self::Main | Self::Over, _) => ("CACHESTORM", CONTROLS.to_owned()),
        };
        (title.to_owned(), text)
    }
}

fn results(run: &Run) -> String {
    let (tally, seconds) = (run.tally, run.tally.ticks / TICKS_PER_SECOND);
    format!(
        "Score {} in {}:{:02}\nGraze {}  ·  Deaths {}  ·  Flushes {}\nFlawless attacks {} of {}",
        grouped(run.score),
        seconds / 60,
        seconds % 60,
        grouped(tally.graze.into()),
        tally.deaths,
        tally.bombs_used,
        tally.bonuses,
        tally.attacks_faced,
    )
}
