//! Random spawns, despawns and switches, checked against a plain list, on two schemas.

use std::collections::HashSet;

use bevy::ecs::system::SystemState;
use proptest::{collection::vec, prelude::any, prop_oneof, proptest, strategy::Strategy as _};

use super::*;

const CAPACITY: usize = 400;

crate::projectile! {
    /// It has columns of its own, one of them signed.
    struct Coin in CoinColumns {
        serial: u32,
        worth: i32,
    }
}

trait Numbered: Projectile + PartialEq + std::fmt::Debug {
    fn numbered(serial: u32) -> Self;
    fn serial(&self) -> u32;
}

impl Numbered for Coin {
    fn numbered(serial: u32) -> Self {
        Self { serial, worth: -(serial as i32), ..bytemuck::Zeroable::zeroed() }
    }

    fn serial(&self) -> u32 {
        self.serial
    }
}

impl Numbered for Bullet {
    fn numbered(serial: u32) -> Self {
        Self { born: serial, vy: -(serial as f32), key: Key::new(serial), ..at(serial as usize) }
    }

    fn serial(&self) -> u32 {
        self.born
    }
}

#[derive(Clone, Debug)]
enum Step {
    Spawn {
        count: u32,
        tracked: bool,
    },
    /// Any id that was ever handed out, so often a stale one.
    Despawn(usize),
    /// Despawns each row whose serial divides by this, and tracks and spawns from some others.
    Visit(u32),
    Cleanup {
        mode: usize,
        kernel: usize,
        tight_budget: bool,
    },
}

fn steps() -> impl proptest::strategy::Strategy<Value = Vec<Step>> {
    let cleanup = |(mode, kernel, tight_budget)| Step::Cleanup { mode, kernel, tight_budget };
    let step = prop_oneof![
        3 => (1..150_u32, any::<bool>()).prop_map(|(count, tracked)| Step::Spawn { count, tracked }),
        4 => any::<usize>().prop_map(Step::Despawn),
        2 => (1..12_u32).prop_map(Step::Visit),
        3 => (0..4_usize, 0..4_usize, any::<bool>()).prop_map(cleanup),
    ];
    vec(step, 1..60)
}

struct Model<S> {
    /// Serials, in the order that an `ordered` table must keep.
    alive: Vec<u32>,
    next_serial: u32,
    /// Serials from here on were born since the last cleanup.
    first_newborn: u32,
    ids: Vec<(Id<S>, u32)>,
}

impl<S: Numbered> Model<S> {
    fn born(&mut self) -> S {
        self.next_serial += 1;
        if self.alive.len() < CAPACITY {
            self.alive.push(self.next_serial);
        }
        S::numbered(self.next_serial)
    }

    fn apply(&mut self, step: &Step, table: &mut TableCommands<S>) {
        match *step {
            Step::Spawn { count, tracked: false } => {
                (0..count).for_each(|_| table.spawn(self.born()))
            }
            Step::Spawn { count, tracked: true } => (0..count).for_each(|_| {
                let id = table.spawn_tracked(self.born());
                self.ids.extend(id.map(|id| (id, self.next_serial)));
            }),
            Step::Despawn(pick) if !self.ids.is_empty() => {
                let (id, serial) = self.ids[self.ids.len() - 1 - pick % self.ids.len().min(200)];
                assert_eq!(table.despawn(id), self.alive.contains(&serial));
                self.alive.retain(|&other| other != serial);
            }
            Step::Visit(divisor) => self.visit(divisor, table),
            Step::Despawn(_) | Step::Cleanup { .. } => {}
        }
        assert_eq!(table.population(), self.alive.len());
        for &(id, serial) in &self.ids {
            assert_eq!(table.get(id), self.alive.contains(&serial).then(|| S::numbered(serial)));
        }
    }

    fn visit(&mut self, divisor: u32, table: &mut TableCommands<S>) {
        let mut due: Vec<u32> =
            self.alive.iter().copied().filter(|&it| it < self.first_newborn).collect();
        table.visit(|mut row| {
            let serial = row.get().serial();
            due.swap_remove(due.iter().position(|&it| it == serial).expect("visited wrongly"));
            if serial % 7 == 1 {
                self.ids.push((row.id(), serial));
                row.spawn(self.born());
            }
            if serial % divisor == 0 {
                row.despawn();
                self.alive.retain(|&other| other != serial);
            }
        });
        assert_eq!(due, [0; 0], "rows were skipped");
    }

    fn check(&mut self, world: &World, removal: Removal) {
        let table = world.resource::<Table<S>>();
        assert!(table.buffer().is_empty());
        assert!(table.rows.each().all(|column| column.words().len() == table.len()));
        assert!(table.iter().all(|row| row == S::numbered(row.serial())), "a row was torn");

        let serials: Vec<u32> = table.iter().map(|row| row.serial()).collect();
        let mut found = serials.clone();
        if removal == Removal::Swap {
            found.sort_unstable();
            self.alive.sort_unstable();
        }
        assert_eq!(found, self.alive);
        (self.alive, self.first_newborn) = (serials, self.next_serial + 1);

        let found: HashSet<_> = self.ids.iter().filter(|it| table.get(it.0).is_some()).collect();
        let serials: HashSet<_> = found.iter().map(|it| it.1).collect();
        assert_eq!(found.len(), serials.len(), "a row has two ids");
        assert_eq!(found.len(), table.ids.tracked());
    }
}

fn matches_the_model<S: Numbered>(steps: &[Step]) {
    let mut app = App::new();
    app.init_resource::<Strategy>().add_plugins(tick::plugin);
    app.add_plugins(TablePlugin::<S>::with_max_rows(CAPACITY));
    let world = app.world_mut();
    let mut state = SystemState::<TableCommands<S>>::new(world);
    let mut model = Model { alive: Vec::new(), next_serial: 0, first_newborn: 0, ids: Vec::new() };
    let kernels = Kernel::available();
    for step in steps.iter().chain([&Step::Cleanup { mode: 0, kernel: 0, tight_budget: false }]) {
        if let Step::Cleanup { mode, kernel, tight_budget } = *step {
            let removal = world.resource::<Strategy>().removal;
            let shift_budget =
                if tight_budget { ShiftBudget::rows(500) } else { ShiftBudget::UNLIMITED };
            let kernel = kernels[kernel % kernels.len()];
            world.insert_resource(Strategy { kernel, shift_budget, ..all_modes()[mode] });
            run_cleanup(world);
            model.check(world, removal);
        }
        model.apply(step, &mut state.get_mut(world));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn bullets_match_the_model(steps in steps()) {
        matches_the_model::<Bullet>(&steps);
    }

    #[test]
    fn coins_match_the_model(steps in steps()) {
        matches_the_model::<Coin>(&steps);
    }
}
