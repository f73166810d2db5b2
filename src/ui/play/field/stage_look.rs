//! The backdrop and the colour of the stage that is being played.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::places;
use crate::{
    bullets::Tint,
    game::{Content, Place, Run},
};

#[derive(SystemParam)]
pub(crate) struct StageLook<'w> {
    pub run: Res<'w, Run>,
    content: Res<'w, Content>,
}

impl StageLook<'_> {
    /// The backdrop of `stage`. If its file names none, its number chooses one.
    pub fn place_of(&self, stage: usize) -> Place {
        use Place::*;
        self.content.stages[stage].place.unwrap_or([Cells, Lanes, Ring, Banks, Platter][stage % 5])
    }

    pub fn tint(&self) -> Tint {
        places::tint(self.place_of(self.run.stage))
    }
}
