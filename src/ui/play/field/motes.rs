//! The motes that show a commit.

use bevy::prelude::*;

use crate::{
    bullets::{Projectile, Shape, Style, TableCommands, TablePlugin, Tick, Tint},
    game::{Cancelled, Committed, GameSet, Run, Ship},
    projectile,
    storage::Settings,
};

const MOST_MOTES: usize = 200_000;

projectile! {
    /// A dot that flies into the ship from where a row was removed. It is outside the state hash.
    pub(super) struct Mote in MoteColumns {}
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(TablePlugin::<Mote>::with_max_rows(MOST_MOTES)).add_systems(
        Tick,
        draw_in.run_if(resource_exists::<Run>).after(GameSet).ambiguous_with_all(),
    );
}

/// Each mote spirals in, ever faster, and arrives as it expires.
fn draw_in(
    mut motes: TableCommands<Mote>,
    mut committed: ResMut<Committed>,
    mut cancelled: ResMut<Cancelled>,
    ship: Res<Ship>,
    settings: Res<Settings>,
) {
    let now = motes.now();
    let tints = if settings.flashes {
        [Tint::Yellow, Tint::Yellow, Tint::White]
    } else {
        [Tint::Orange; 3]
    };
    let all =
        committed.0.drain(..).map(|at| (at, 0.25)).chain(cancelled.0.drain(..).map(|at| (at, 1.0)));
    motes.spawn_batch(all.map(|(at, radius)| {
        let mote = Mote::new(now, at, Vec2::ZERO, Style::new(Shape::Orb, Tint::White, radius));
        let style = mote.style.with_tint(tints[mote.key.below(3) as usize]);
        mote.with_style(style)
            .lasting(14 + mote.key.child(1).below(8) + (at.distance(ship.position) / 14.0) as u32)
    }));
    motes.par_chunks_mut(|all| {
        for row in 0..all.x.len() {
            let inwards = ship.position - Vec2::new(all.x[row], all.y[row]);
            let (age, left) =
                ((now - all.born[row]) as f32, (1 + all.expires[row].saturating_sub(now)) as f32);
            let eagerness = (2.0 * age / (age + left)).min(1.0);
            (all.vx[row], all.vy[row]) =
                ((inwards / left + inwards.perp() * 0.07) * eagerness).into();
        }
    });
    motes.sweep(Rect::from_center_half_size(ship.position, Vec2::splat(2e3)), Rect::EMPTY, |_| {});
}
