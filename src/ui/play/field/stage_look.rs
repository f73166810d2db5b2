//! The backdrop and the colour of the stage that is being played.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::places;
use crate::{
    bullets::Tint,
    game::{Content, Run},
};

#[derive(SystemParam)]
pub(crate) struct StageLook<'w> {
    pub run: Res<'w, Run>,
    pub content: Res<'w, Content>,
}

impl StageLook<'_> {
    pub fn tint(&self) -> Tint {
        places::tint(self.content.place_of(self.run.stage))
    }
}
