//! The system that steps every script, and the host that turns their shots into rows.

use std::sync::Arc;

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use super::{
    Fault, Pattern, Scripts,
    error::{FaultCause, Place},
    limits::{MAX_LASERS, MAX_SCRIPTS, MAX_WORK_PER_TICK},
    program::LaserKind,
    run::{Body, FiredShot, Host, Script, Status},
    scripts::{Axes, Probe, Running, Traced},
};
use crate::bullets::{
    Bullet, BulletCommands, Id, Key, Laser, LaserPlugin, LaserSet, Lasers, Tick, prefetch_whole,
};

/// Scripted rows lie scattered among the plain ones, so each is fetched this many scripts early.
const PREFETCH_AHEAD: usize = 8;
/// A straight laser's length: from any corner of the game's field, past the opposite one.
const LASER_REACH: f32 = 760.0;

/// Steps every pattern, in [`Tick`]. Sweep the bullets after it: each acts, and then moves.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ScriptSet;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(LaserPlugin::default())
        .init_resource::<Scripts>()
        .configure_sets(Tick, LaserSet.in_set(ScriptSet).after(step_scripts))
        .add_systems(Tick, (step_scripts, report_laser_flood.after(LaserSet)).in_set(ScriptSet));
}

pub(super) fn step_scripts(
    mut scripts: ResMut<Scripts>,
    bullets: BulletCommands,
    mut lasers: ResMut<Lasers>,
) {
    let most_bullets = scripts.most_bullets();
    let Scripts {
        emitters,
        bullets: scripted,
        newborn,
        target,
        targets,
        fault,
        probe,
        last_laser,
        population,
        ..
    } = &mut *scripts;
    let room = MAX_SCRIPTS - scripted.len();
    let allowance = MAX_WORK_PER_TICK;
    let mut shared = Shared {
        bullets,
        lasers: &mut lasers,
        newborn,
        room,
        allowance,
        most_bullets,
        target: *target,
        targets,
        fault,
        probe,
        last_laser,
    };

    emitters.retain_mut(|(_, emitter)| shared.step_emitter(emitter));
    let mut index = 0;
    while index < scripted.len() {
        // A large sweep has pushed the scripts themselves out of the cache too.
        if let Some(later) = scripted.get(index + 3 * PREFETCH_AHEAD) {
            prefetch_whole(later);
        }
        if let Some(&(id, _)) = scripted.get(index + 2 * PREFETCH_AHEAD) {
            shared.bullets.prefetch_id(id);
        }
        if let Some((id, later)) = scripted.get(index + PREFETCH_AHEAD) {
            shared.bullets.prefetch_motion(*id, later.script.needs_position());
        }
        let (id, running) = &mut scripted[index];
        if shared.step_bullet(*id, running) {
            index += 1;
        } else {
            scripted.swap_remove(index);
            shared.room += 1;
        }
    }
    *population = shared.bullets.population();
    scripted.append(newborn);
}

/// Reports beams that pass the bullet limit. Their pieces are laid long after they are fired.
pub(super) fn report_laser_flood(mut scripts: ResMut<Scripts>, bullets: BulletCommands) {
    let population = bullets.population();
    if population > scripts.population
        && population >= scripts.most_bullets()
        && let Some((file, place)) = scripts.last_laser.clone()
    {
        scripts.fault.get_or_insert(Fault { file, place, cause: FaultCause::TooManyPieces });
    }
}

/// What all scripts share during one tick.
struct Shared<'a, 'w, 's> {
    bullets: BulletCommands<'w, 's>,
    lasers: &'a mut Lasers,
    newborn: &'a mut Vec<(Id, Running)>,
    /// How many more scripts fit under the cap.
    room: usize,
    allowance: u32,
    most_bullets: usize,
    target: Option<Vec2>,
    targets: &'a EntityHashMap<Vec2>,
    fault: &'a mut Option<Fault>,
    probe: &'a mut Option<Probe>,
    last_laser: &'a mut Option<(Arc<str>, Place)>,
}

impl Shared<'_, '_, '_> {
    fn report(&mut self, pattern: &Pattern, place: Place, cause: FaultCause) {
        self.fault.get_or_insert_with(|| Fault { file: pattern.name.clone(), place, cause });
    }

    /// Returns whether the script goes on.
    fn step_emitter(&mut self, emitter: &mut Running) -> bool {
        let goes_on = emitter.script.skip_if_waiting() || self.step(emitter) == Status::Running;
        let ([x, y], [dx, dy]) = (emitter.body.position, emitter.body.velocity());
        emitter.body.position = [x + dx, y + dy];
        goes_on
    }

    /// Returns whether the script goes on.
    #[inline]
    fn step_bullet(&mut self, id: Id, running: &mut Running) -> bool {
        if !self.bullets.contains(id) {
            return false;
        }
        if running.script.skip_if_waiting() {
            return true;
        }
        if running.script.needs_position() {
            running.body.position =
                running.axes.to_field(self.bullets.position(id).unwrap_or_default());
        }
        let status = self.step(running);
        if status == Status::Vanished {
            self.bullets.despawn(id);
        } else {
            self.bullets.set_velocity(id, running.axes.to_world(running.body.velocity()));
        }
        status == Status::Running
    }

    #[inline]
    fn step(&mut self, running: &mut Running) -> Status {
        let Running { script, body, pattern, rank, key, keys_taken, axes, aim } = running;
        let (rank, key, axes, aim, position) = (*rank, *key, *axes, *aim, body.position);
        let mut firer = Firer { shared: self, pattern, rank, key, keys_taken, axes, aim, position };
        script.step(pattern, body, &mut firer).unwrap_or_else(|fault| {
            self.fault.get_or_insert(fault);
            Status::Finished
        })
    }
}

/// The host of one script.
struct Firer<'f, 'a, 'w, 's> {
    shared: &'f mut Shared<'a, 'w, 's>,
    pattern: &'f Arc<Pattern>,
    rank: f64,
    key: Key,
    keys_taken: &'f mut u32,
    axes: Axes,
    aim: Option<Entity>,
    position: [f32; 2],
}

impl Firer<'_, '_, '_, '_> {
    fn next_key(&mut self) -> Key {
        *self.keys_taken = self.keys_taken.wrapping_add(1);
        self.key.child(*self.keys_taken)
    }
}

impl Host for Firer<'_, '_, '_, '_> {
    fn rank(&self) -> f64 {
        self.rank
    }

    fn random(&mut self) -> f64 {
        match self.shared.probe {
            Some(probe) => probe.rand,
            None => self.next_key().fraction().into(),
        }
    }

    fn target(&self) -> [f32; 2] {
        let target = match self.aim {
            Some(entity) => self.shared.targets.get(&entity).copied(),
            None => self.shared.target,
        };
        let [x, y] = self.position;
        target.map_or([x, y + 1e3], |target| self.axes.to_field(target))
    }

    fn fire(&mut self, &Body { position, .. }: &Body, shot: FiredShot) {
        let (script, FiredShot { direction, speed, look, address, .. }) =
            (Script::bullet(&shot), shot);
        let (key, body) = (self.next_key(), Body::new(position, direction, speed));
        let (axes, place) = (self.axes, || self.pattern.places[address as usize]);
        if let Some(probe) = self.shared.probe {
            probe.shots.push(Traced { position, direction, speed });
        }
        if self.shared.bullets.population() >= self.shared.most_bullets {
            self.shared.report(self.pattern, place(), FaultCause::TooManyBullets);
        }
        let laser = look.laser.filter(|_| self.shared.lasers.len() < MAX_LASERS);
        if laser != look.laser {
            self.shared.report(self.pattern, place(), FaultCause::TooManyLasers);
        }
        if laser.is_some() {
            *self.shared.last_laser = Some((self.pattern.name.clone(), place()));
        }
        if let Some(script) = script.as_ref().filter(|_| self.shared.room == 0) {
            self.shared.report(
                self.pattern,
                script.place(self.pattern),
                FaultCause::TooManyScripts,
            );
        }

        let (shared, from) = (&mut *self.shared, axes.to_world(position));
        let (now, velocity) = (shared.bullets.now(), axes.to_world(body.velocity()));
        let bullet = Bullet { key, ..Bullet::new(now, from, velocity, look.style) };
        match (laser, script.filter(|_| shared.room > 0)) {
            (None, None) => shared.bullets.spawn(bullet),
            (Some(LaserKind::Straight), _) => {
                let ahead = axes.to_world(Body::new(position, direction, 1.0).velocity());
                let mut laser = Laser::new(from, from + ahead * LASER_REACH, look.style);
                (laser.warning, laser.lasts) = (look.warning.into(), look.lasts.into());
                shared.lasers.fire(laser);
            }
            (_, script) => {
                let Some(id) = shared.bullets.spawn_tracked(bullet) else { return };
                if laser.is_some() {
                    shared.lasers.trail(id, look.lasts.into());
                }
                let Some(script) = script else { return };
                let (pattern, rank, aim) = (self.pattern.clone(), self.rank, self.aim);
                let running =
                    Running { script, body, pattern, rank, key, keys_taken: 0, axes, aim };
                shared.newborn.push((id, running));
                shared.room -= 1;
            }
        }
    }

    fn work_allowance(&mut self) -> &mut u32 {
        &mut self.shared.allowance
    }
}
