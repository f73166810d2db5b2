//! The tuned cleanup against the plain one.

use bevy::ecs::system::SystemState;
use proptest::{collection::vec, prelude::any, prop_oneof, proptest};

use super::*;
use crate::bullets::cleanup::apply_plainly;

/// How many rows a tick spawns, and how many in a thousand it then despawns.
type Churn = (u32, u32);

/// After each tick: the rows, and what each id that was ever given out now finds.
fn history(
    strategy: Strategy,
    ticks: &[Churn],
    clean: fn(&mut World),
) -> Vec<(Vec<usize>, Vec<Option<Bullet>>)> {
    let mut app = App::new();
    app.insert_resource(strategy).add_plugins(BulletPlugin::default());
    let (mut serials, mut ids) = (0.., Vec::new());
    let run = |(tick, &(spawns, permille)): (u32, &Churn)| {
        let mut state = SystemState::<BulletCommands>::new(app.world_mut());
        let mut bullets = state.get_mut(app.world_mut());
        let is_doomed = |serial: usize| Key::new(tick).child(serial as u32).below(1000) < permille;
        for serial in serials.by_ref().take(spawns as usize) {
            let bullet = Bullet { born: serial as u32, ..at(serial) };
            if serial % 5 != 0 {
                bullets.spawn(bullet);
                continue;
            }
            let id = bullets.spawn_tracked(bullet).unwrap();
            ids.push(id);
            if is_doomed(serial) {
                bullets.despawn(id);
            }
        }
        bullets.visit(|row| {
            if is_doomed(row.get().x as usize) {
                row.despawn();
            }
        });
        clean(app.world_mut());
        let table = app.world().resource::<Table>();
        assert!(table.iter().all(|it| it == Bullet { born: it.x as u32, ..at(it.x as usize) }));
        let rows = if strategy.removal == Removal::Ordered { xs(&app) } else { sorted_xs(&app) };
        (rows, ids.iter().map(|&id| table.get(id)).collect())
    };
    (0..).zip(ticks).map(run).collect()
}

fn plainly(world: &mut World) {
    apply_plainly(&mut world.resource_mut::<Table>());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_tuned_cleanup_leaves_the_rows_and_ids_that_the_plain_one_does(
        ticks in vec((0..1500_u32, prop_oneof![0..6_u32, 0..=1000_u32]), 1..7),
        two_threads in any::<bool>(),
    ) {
        let expected = history(default(), &ticks, plainly);
        for removal in [Removal::Ordered, Removal::Swap] {
            for kernel in Kernel::available() {
                let strategy = Strategy { removal, kernel, ..default() };
                let strategy = threaded(strategy, 1 + usize::from(two_threads));
                assert!(history(strategy, &ticks, run_cleanup) == expected, "{strategy:?}");
            }
        }
    }
}
