//! A tiny world on the real table, buffer and cleanup, with a snapshot between its systems.

use bevy::prelude::*;

use super::{RowView, Snapshot, snapshot::specimen};
use crate::bullets::{
    AfterTick, Bullet, BulletCommands, BulletPlugin, Id, Mode, Projectile, Removal, Strategy,
    Table, Tick, run_cleanup, run_one_tick,
};

const POPULATION: usize = 12;

pub(crate) struct Inspector {
    world: World,
}

#[derive(Resource, Default)]
struct Log {
    phases: Vec<Snapshot>,
    ids: Vec<Id>,
    victim: Option<Id>,
    serial: u32,
}

impl Default for Inspector {
    fn default() -> Self {
        let mut app = App::new();
        app.add_plugins(BulletPlugin::default()).init_resource::<Log>();
        let phases = (
            snapshot("Start", |_| "The table is committed, and the buffer is empty."),
            sweep,
            snapshot("Sweep", |strategy| match (strategy.mode, strategy.removal) {
                (Mode::Buffered, _) => "Every x moves on. Expired rows are only marked.",
                (_, Removal::Ordered) => "Every x moves on. Each expiry shifts all later rows.",
                (_, Removal::Swap) => "Every x moves on. The last row fills each expiry's hole.",
            }),
            despawn_victim,
            snapshot("Hit", |_| "A bullet hits the ship, and is despawned by its id."),
            despawn_victim,
            snapshot("Bomb", |_| "A second system despawns the same id. Nothing changes."),
            refill,
            snapshot("Fire", |strategy| match strategy.mode {
                Mode::Buffered => "Newborns wait in the buffer, numbered on from the last row.",
                Mode::Immediate => {
                    "Newborns join the end at once. Passes skip them until next tick."
                }
            }),
        );
        let cleanup = snapshot("Cleanup", |strategy| match (strategy.mode, strategy.removal) {
            (Mode::Immediate, _) => "Nothing is left to do: each call has already paid.",
            (_, Removal::Ordered) => {
                "One pass closes every gap, newborns follow, ids are repaired."
            }
            (_, Removal::Swap) => "Newborns drop into the holes, and their ids are repaired.",
        });
        app.add_systems(Tick, phases.chain()).add_systems(AfterTick, cleanup);
        let mut world = std::mem::take(app.world_mut());
        world.run_system_cached(refill).expect("the table exists");
        run_cleanup(&mut world);
        Self { world }
    }
}

impl Inspector {
    /// Runs one more tick, and returns its phases.
    pub fn tick(&mut self, strategy: Strategy) -> Vec<Snapshot> {
        self.world.insert_resource(strategy);
        self.world.resource_scope(|world, mut log: Mut<Log>| {
            let table = world.resource::<Table>();
            log.ids.retain(|&id| table.get(id).is_some());
            // The victim has the longest to live, so that the sweep does not despawn it first.
            let expiry = |id: &Id| table.get(*id).map(|bullet| bullet.expires);
            log.victim = log.ids.iter().copied().max_by_key(expiry);
        });
        run_one_tick(&mut self.world);
        std::mem::take(&mut self.world.resource_mut::<Log>().phases)
    }
}

fn sweep(mut bullets: BulletCommands) {
    bullets.sweep(Rect::new(-999.0, -999.0, 999.0, 999.0), Rect::EMPTY, |_| {});
}

fn despawn_victim(mut bullets: BulletCommands, log: Res<Log>) {
    if let Some(victim) = log.victim {
        bullets.despawn(victim);
    }
}

fn refill(mut bullets: BulletCommands, mut log: ResMut<Log>) {
    for _ in bullets.population()..POPULATION {
        let serial = log.serial;
        log.serial += 1;
        let bullet = specimen(serial, bullets.now(), 1 + (serial * 5 + 2) % 7);
        if serial % 3 == 1 {
            log.ids.extend(bullets.spawn_tracked(bullet));
        } else {
            bullets.spawn(bullet);
        }
    }
}

fn snapshot(
    title: &'static str,
    explain: fn(Strategy) -> &'static str,
) -> impl Fn(Res<Table>, ResMut<Log>) {
    move |table, mut log| {
        let (buffer, all) = (table.buffer(), Bullet::common(table.columns()));
        let view = |(row, bullet): (usize, Bullet)| {
            let id = log.ids.iter().find(|&&id| table.mapped_row(id) == Some(row));
            let (id, is_despawned) =
                (id.map(|id| format!("{id:?}")), buffer.pending_despawns().contains(row));
            RowView { id, is_despawned, ..RowView::plain(bullet) }
        };
        let entry = |&id: &Id| {
            let place = table.mapped_row(id).map_or("stale".to_owned(), |row| format!("row {row}"));
            (format!("{id:?}"), place)
        };
        let phase = Snapshot {
            title,
            explanation: explain(table.strategy()).to_owned(),
            rows: (0..table.len()).map(|row| view((row, all.bullet(row)))).collect(),
            pending: (table.len()..).zip(buffer.pending_inserts()).map(view).collect(),
            id_map: log.ids.iter().map(entry).collect(),
        };
        log.phases.push(phase);
    }
}
