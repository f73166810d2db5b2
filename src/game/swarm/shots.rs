//! What the ship's shots do to the swarm and to the walls.

use bevy::prelude::*;

use super::{
    grids::{CELL, FULL_CELL, Grids, effect},
    hazards::Hazards,
    terrain::Terrain,
    upgrades::{Upgrade, Upgrades},
};
use crate::{
    bullets::{Projectile, Shot, TableCommands, WallContact, Zone},
    game::{Flight, GameEvent, Ship},
};

/// A shot flies this far. Each jammed cell on its way costs it this much more, or half for a beam.
const RANGE: f32 = 340.0;
const RANGE_PER_JAMMED_CELL: f32 = 60.0;
const TUNNEL_RADIUS: f32 = 4.5;
const WEAR: u8 = 14;
/// With `Upgrade::Turncoat`, one shot in this many turns units. If all did, nobody would need a loop.
const TURNCOAT_SHOTS: u32 = 6;

pub(super) fn cut_tunnels(
    mut shots: TableCommands<Shot>,
    mut grids: ResMut<Grids>,
    mut terrain: ResMut<Terrain>,
    mut hazards: ResMut<Hazards>,
    upgrades: Res<Upgrades>,
    ship: Res<Ship>,
    mut events: EventWriter<GameEvent>,
) {
    let (now, gun, has) = (shots.now(), &ship.kind.gun, |it| upgrades.has(it));
    let life = (RANGE / gun.shot_speed) as u32;
    let harm = if has(Upgrade::Drill) { effect::BLAST } else { effect::SHOT };
    let drag = RANGE_PER_JAMMED_CELL * if gun.flight == Flight::Beam { 0.5 } else { 1.0 };
    // Every shot sees the walls and the counts as the tick found them, so their order cannot matter.
    let mut struck = Vec::new();
    shots.visit(|mut row| {
        let mut shot = row.get();
        if shot.expires > now + life {
            shot = shot.expiring_in(now, life);
            if has(Upgrade::RearGun) {
                let behind = 2.0 * ship.position - shot.position();
                let rear = Shot { x: behind.x, y: behind.y, ..shot.child(now, 0) };
                row.spawn(rear.with_velocity(-shot.velocity()).lasting(life));
            }
            // The muzzle may have reached into a wall, whose near side must be dug first.
            let muzzle = shot.position() - ship.previous;
            if let Some((_, travel)) =
                terrain.walls.deflect(ship.previous, muzzle, WallContact::Stop)
            {
                (shot.x, shot.y) = (ship.previous + travel).into();
            }
        }
        let (from, velocity) = (shot.position(), shot.velocity());
        let stop = terrain.walls.deflect(from, velocity, WallContact::Stop);
        let travel = stop.map_or(velocity, |(_, travel)| travel);
        let turns =
            has(Upgrade::Turncoat) && shot.key.child(TURNCOAT_SHOTS).below(TURNCOAT_SHOTS) == 0;
        let effect = if turns { effect::TURN } else { harm };
        grids.stamp(Zone::Capsule { from, to: from + travel, radius: TUNNEL_RADIUS }, effect);

        let steps = (travel.length() / CELL) as u32 + 1;
        let met = (1..=steps)
            .map(|it| grids.hostile.at(from + travel * (it as f32 / steps as f32)).weight());
        let jammed = met.sum::<u32>() as f32 / FULL_CELL as f32;
        shot.expires =
            shot.expires.saturating_sub((jammed * drag / gun.shot_speed) as u32).max(now);
        if shot.expires == now && jammed > 1.0 && has(Upgrade::ChainReaction) {
            hazards.explode(from + travel, shot.key);
        }
        if stop.is_some() || terrain.walls.is_solid(from) {
            struck
                .push(grids.blocks().of(from + travel + velocity.normalize_or_zero() * CELL / 2.0));
            // A shot bounces only in the first ticks of its life, or it might never end.
            let bounce = terrain.walls.deflect(from, velocity, WallContact::Bounce);
            match bounce.filter(|_| has(Upgrade::Ricochet) && shot.age(now) < 2 * life) {
                Some((at, velocity)) => {
                    shot = Shot { x: at.x, y: at.y, ..shot }
                        .with_velocity(velocity)
                        .expiring_in(now, life)
                }
                None => return row.despawn(),
            }
        }
        row.set(shot);
    });
    struck.sort_unstable_by_key(IVec2::to_array);
    for block in struck {
        if terrain.wear(block, if has(Upgrade::Drill) { u8::MAX } else { WEAR }) {
            events.write(GameEvent::Carved { at: grids.blocks().center(block) });
        }
    }
}
