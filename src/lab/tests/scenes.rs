use super::*;
use crate::bullets::{Removal, TickClock};
use crate::lab::colony::ColonySpore;

#[test]
fn the_storm_holds_its_count_and_churn_with_deaths_all_over_the_rows() {
    for (churn, removal) in [(0.5, Removal::Ordered), (0.5, Removal::Swap), (4.0, Removal::Ordered)]
    {
        let storm = Workload { churn, ..workload(Scene::Storm, Layout::Columns, 100_000) };
        let mut app = headless(storm, Strategy { removal, ..default() });
        run(&mut app, 230);
        let before = table(&app).totals().despawned;
        let (mut by_quarter, mut neighbours) = ([0.0_f32; 4], 0.0);
        for _ in 0..200 {
            let next = app.world().resource::<TickClock>().now() + 1;
            let expires = &table(&app).columns().expires;
            for row in (1..expires.len()).filter(|&row| expires[row] <= next) {
                by_quarter[row * 4 / expires.len()] += 1.0;
                neighbours += f32::from(expires[row - 1] <= next);
            }
            run(&mut app, 1);
            assert_eq!(table(&app).len(), 100_000);
        }
        let died = (table(&app).totals().despawned - before) as f32;
        assert!((died / 200.0 / 1e3 / churn - 1.0).abs() < 0.08, "{died} died at {churn}%");
        assert!(by_quarter.iter().all(|it| (0.2..0.3).contains(&(it / died))), "{by_quarter:?}");
        assert!(neighbours / died < 0.1, "deaths come in runs: {neighbours} of {died}");
    }
}

#[test]
fn a_burst_kills_up_to_half_the_rows_in_one_tick() {
    let mut app = headless(workload(Scene::Burst, Layout::Columns, 50_000), Strategy::default());
    let mut worst: f32 = 0.0;
    for _ in 0..2_000 {
        let (alive, before) = (table(&app).len(), table(&app).totals().despawned);
        run(&mut app, 1);
        worst = worst.max((table(&app).totals().despawned - before) as f32 / alive.max(1) as f32);
    }
    assert!((0.33..=0.5).contains(&worst), "{worst}");
}

#[test]
fn a_lull_leaves_a_pool_mostly_empty() {
    let mut app = headless(workload(Scene::Lull, Layout::Pool, 10_000), Strategy::default());
    run(&mut app, 200);
    let mut slots = 0;
    memory::trace(app.world_mut(), &mut |_| slots += 1);
    assert_eq!((slots, app.world().resource::<RivalTotals>().alive), (100_000, 10_000));
}

#[test]
fn the_colony_booms_and_crashes_on_food_alone() {
    for bullets in [1_000, 20_000, 120_000] {
        let mut app =
            headless(workload(Scene::Colony, Layout::Columns, bullets), Strategy::default());
        let mut census = |_| {
            run(&mut app, 50);
            app.world().resource::<Table<ColonySpore>>().len()
        };
        let counts: Vec<usize> = (0..100).map(&mut census).collect();
        let (mut crashes, mut peak, mut trough, mut booming) = (0, 0, 0, true);
        for &count in &counts {
            (peak, trough) = (peak.max(count), trough.min(count));
            if booming && count * 3 < peak {
                (crashes, booming, trough) = (crashes + 1, false, count);
            } else if !booming && count > trough * 3 {
                (booming, peak) = (true, count);
            }
        }
        let totals = app.world().resource::<Table<ColonySpore>>().totals();
        assert!(crashes >= 3 && counts.iter().all(|&count| count < 2 * bullets), "{counts:?}");
        assert!(totals.duplicates > 0 && totals.refused == 0, "{totals:?}");
    }
}

#[test]
fn a_window_never_runs_more_than_a_layout_can_bear() {
    let most = |scene, layout| workload(scene, layout, MOST_BULLETS).within_limits();
    assert_eq!(most(Scene::Storm, Layout::Columns).bullets, MOST_BULLETS);
    assert_eq!(most(Scene::Burst, Layout::Sprites).bullets, 100_000);
    assert_eq!(
        most(Scene::Colony, Layout::Boxed),
        workload(Scene::Colony, Layout::Columns, 500_000)
    );
}

#[test]
fn the_crowd_keeps_out_of_the_walls_and_reaches_the_ship() {
    let crowd = Workload { churn: 0.1, ..workload(Scene::Crowd, Layout::Columns, 60_000) };
    let mut app = headless(crowd, Strategy::default());
    run(&mut app, 900);
    let maze = &app.world().resource::<Crowd>().maze;
    let mut walls = maze.iter().map(|it| crate::bullets::Zone::Capsule {
        from: it.from,
        to: it.to,
        radius: it.radius,
    });
    assert!(walls.all(|wall| table(&app).iter_in(wall).count() == 0));
    let near = table(&app).iter().filter(|it| it.position().length() < 600.0).count();
    assert!(table(&app).len() == 60_000 && near > 1_000, "{near}");
}
