use std::time::Duration;

use bevy::time::TimeUpdateStrategy;

use super::*;

#[test]
fn a_server_runs_slows_pauses_and_clears() {
    let mut app = server(default());
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)))
        .add_systems(Tick, fly)
        .update();
    change(&mut app, |it| it.spawn(bolt(0, [0.0; 2], [1.0, 0.0])));
    let after_a_second = |app: &mut App| {
        (0..20).for_each(|_| app.update());
        rows(app)[0].x
    };
    assert_eq!(after_a_second(&mut app), 60.0);
    app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.25);
    assert_eq!(after_a_second(&mut app), 75.0);
    app.world_mut().resource_mut::<TickClock>().set_paused(true);
    assert_eq!(after_a_second(&mut app), 75.0);
    reset_tables(app.world_mut());
    assert_eq!(rows(&app), []);
}

#[test]
fn after_a_restore_the_same_rows_and_ids_come_again_pending_ones_included() {
    #[derive(Resource, Default)]
    struct Ids(Vec<Id<Bolt>>);
    fn fire(mut bolts: TableCommands<Bolt>, mut ids: ResMut<Ids>) {
        let now = bolts.now();
        let next = Bolt { born: now, ..bolt(now, [0.0; 2], [1.0, 0.0]) };
        ids.0.extend(bolts.spawn_tracked(next.lasting(3 + now % 7)));
    }
    for (take, mut app) in
        [Snapshot::of::<Bolt>, Snapshot::of_all].into_iter().cycle().zip(every_mode())
    {
        tick(app.init_resource::<Ids>().add_systems(Tick, (fly, fire).chain()), 20);
        let doomed = app.world().resource::<Ids>().0[19];
        let pending = change(&mut app, |it| {
            it.despawn(doomed);
            it.spawn_tracked(bolt(999, [0.0; 2], [0.0, 1.0])).unwrap()
        });
        let snapshot = take(app.world());
        let play_on = |app: &mut App| {
            tick(app.insert_resource(Ids::default()), 2);
            let found = change(app, |it| (it.get(doomed), it.get(pending).map(|it| it.y)));
            assert_eq!(found, (None, Some(2.0)));
            tick(app, 10);
            (rows(app), app.world().resource::<Ids>().0.clone())
        };
        let first = play_on(&mut app);
        change(&mut app, |it| it.despawn_in(Zone::Box(WORLD)));
        snapshot.restore(app.world_mut());
        assert_eq!(play_on(&mut app), first);
    }
}
