//! What a behaviour does when its table has no room for all that it would add.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::state::BehaviourState;
use crate::{
    bullets::{Bullet, Key, Projectile, TableCommands},
    game::{Content, Faults, Rules, Run},
};

#[derive(SystemParam)]
pub(super) struct Overflow<'w> {
    content: Res<'w, Content>,
    run: Res<'w, Run>,
    faults: ResMut<'w, Faults>,
}

impl Overflow<'_> {
    /// Call it before adding `rows_each` rows for each of `sources`. If they will not all fit, it
    /// tells the author, and sorts the sources so that the same ones are refused in every mode.
    pub fn prepare<S: Projectile, T>(
        &mut self,
        state: &mut BehaviourState,
        table: &TableCommands<S>,
        what: &str,
        sources: &mut [T],
        rows_each: usize,
        bullet_of: impl Fn(&T) -> Bullet,
    ) {
        let most = table.table().max_rows();
        if table.population() + sources.len() * rows_each <= most {
            return;
        }
        if self.run.setup.rules >= Rules::THIRD {
            sources.sort_unstable_by_key(|it| rank(bullet_of(it)));
        }
        if !std::mem::replace(&mut state.has_overflowed, true) {
            let stage = &self.content.stages[self.run.stage];
            let (address, _) = stage.addressed_attacks().nth(state.attack).expect("it is on");
            let place = self.content.locate(&stage.file, &format!("{address}/behaviour"));
            self.faults.add(format!(
                "{place}: this behaviour makes more than {most} {what} at once; \
                 does its pattern tag too many bullets?"
            ));
        }
    }
}

fn rank(bullet: Bullet) -> (Key, [u32; 4]) {
    (bullet.key, [bullet.x, bullet.y, bullet.vx, bullet.vy].map(f32::to_bits))
}
