//! Posing each part, and keeping every cell at its place on its part.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    pose::Pose,
    state::{Body, Cell},
};
use crate::{
    bullets::{Key, TICKS_PER_SECOND, TableCommands, heading},
    game::{Boss, FIELD, Opponent, Ship, content::Motion, enemies::boss::Twin},
};

/// The share of the way to its slot that a cell covers in a tick, so new cells visibly fly in.
const EASING: f32 = 0.25;
/// How far ahead `Motion::Lead` looks, in ticks.
const LEAD_TICKS: f32 = 30.0;
/// How far a part's swing or slide lags behind its parent's, as a share of the period.
const LAG_TURNS: f32 = 0.11;

pub(super) fn pose_parts(
    mut body: ResMut<Body>,
    lead: Single<&Opponent, With<Boss>>,
    twin: Query<&Opponent, With<Twin>>,
    ship: Res<Ship>,
) {
    let body = &mut *body;
    (body.age, body.center) = (body.age + 1, lead.position);
    body.shaken = body.shaken.map(|ticks| ticks.saturating_sub(1));
    body.guess = (body.guess + ship.drift.x * 0.02).clamp(-1.0, 1.0);
    let seconds = body.age as f32 / TICKS_PER_SECOND as f32;
    for (index, part) in body.blueprint.parts.iter().enumerate() {
        let base = part.parent.map(|parent| body.parts[parent].pose).unwrap_or_else(|| {
            let core = twin.iter().find(|_| part.is_twins).unwrap_or(*lead).position;
            let (key, shaken) = (Key::new(body.age), body.shaken[usize::from(part.is_twins)]);
            let shake = Vec2::new(key.signed(), key.child(1).signed()) * shaken as f32;
            Pose::at(core + shake).mirrored_if(part.is_twins)
        });
        let state = &mut body.parts[index];
        let turns =
            |period: f32| heading(TAU * (seconds / period - LAG_TURNS * part.generation as f32));
        let (mut joint, mut degrees, mut wanted_shift) = (part.joint, part.degrees, 0.0);
        match part.motion {
            Some(Motion::Swing { degrees: reach, seconds }) => {
                degrees += reach.0 * turns(seconds.0).y
            }
            Some(Motion::Spin(speed)) => degrees += speed.0 * seconds % 360.0,
            Some(Motion::Slide { x, y, seconds }) => {
                joint += Vec2::new(x.0, y.0) * (0.5 - 0.5 * turns(seconds.0).x)
            }
            Some(Motion::Lead(reach)) => {
                wanted_shift = (ship.position.x + ship.drift.x * LEAD_TICKS - base.origin.x)
                    .clamp(-reach.0, reach.0);
            }
            Some(Motion::Guess(reach)) => {
                wanted_shift = reach.0 * (3.0 * body.guess).clamp(-1.0, 1.0)
            }
            None => {}
        }
        state.shift += (wanted_shift - state.shift) * 0.06;
        state.pose = base.mirrored_if(part.is_mirrored).child(joint, degrees);
        state.pose.origin.x += state.shift;
    }
}

/// A part's cells mostly lie together in the table, so each run of them is one loop that vectorises.
pub(super) fn steer_cells(mut cells: TableCommands<Cell>, body: Res<Body>) {
    cells.par_chunks_mut(
        #[inline(always)]
        |all| {
            let mut first = 0;
            while let Some(&part) = all.part.get(first) {
                let (rows, pose) = (
                    first..first + run_of(part, &all.part[first..]),
                    body.parts[part as usize].pose,
                );
                let homes = all.home_x[rows.clone()].iter().zip(&all.home_y[rows.clone()]);
                let places = all.x[rows.clone()].iter().zip(&all.y[rows.clone()]);
                let velocities = all.vx[rows.clone()].iter_mut().zip(&mut all.vy[rows.clone()]);
                for (((&home_x, &home_y), (&x, &y)), (vx, vy)) in homes.zip(places).zip(velocities)
                {
                    (*vx, *vy) =
                        ((pose.place(Vec2::new(home_x, home_y)) - Vec2::new(x, y)) * EASING).into();
                }
                first = rows.end;
            }
        },
    );
}

/// How many entries at the start of `parts` equal `part`.
#[inline(always)]
fn run_of(part: u32, parts: &[u32]) -> usize {
    let mut whole = 0;
    // A plain loop, because an iterator's `fold` would be compiled without the kernel's vectors.
    for block in parts.as_chunks::<32>().0 {
        if block.iter().fold(0, |any, it| any | it ^ part) != 0 {
            break;
        }
        whole += block.len();
    }
    whole + parts[whole..].iter().take_while(|&&it| it == part).count()
}

pub(super) fn move_cells(mut cells: TableCommands<Cell>) {
    cells.sweep(FIELD.inflate(1e6), Rect::EMPTY, |_| {});
}
