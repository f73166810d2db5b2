//! Where a run is, and the colour of that.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::places;
use crate::{
    bullets::Tint,
    game::{Content, Place, Run},
};

#[derive(SystemParam)]
pub(super) struct Whereabouts<'w> {
    pub run: Res<'w, Run>,
    content: Res<'w, Content>,
}

impl Whereabouts<'_> {
    /// A stage that names no place takes the one of its number.
    pub fn place_of(&self, stage: usize) -> Place {
        use Place::*;
        self.content.stages[stage].place.unwrap_or([Cells, Lanes, Ring, Banks, Platter][stage % 5])
    }

    pub fn tint(&self) -> Tint {
        places::tint(self.place_of(self.run.stage))
    }
}
