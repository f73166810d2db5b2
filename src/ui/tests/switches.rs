//! The lab's switches.

use super::*;
use crate::{
    bullets::{Kernel, Removal},
    lab::{Layout, LayoutSwitch, Workload},
};

fn set(app: &mut App, change: impl FnOnce(&mut Switches)) -> Workload {
    change(&mut app.world_mut().resource_mut::<Switches>());
    app.update();
    while app.world().contains_resource::<LayoutSwitch>() {
        app.update();
    }
    *app.world().resource::<Workload>()
}

#[test]
fn a_count_that_a_layout_cannot_hold_comes_back_with_one_that_can() {
    let mut app = launched(60, tempfile::tempdir().unwrap().path());
    let asked = Layout::Entities.live_limit().0 + 50_000;
    set(&mut app, |it| it.workload.bullets = asked);
    assert_eq!(set(&mut app, |it| it.workload.layout = Layout::Entities).bullets, asked - 50_000);
    assert_eq!(set(&mut app, |it| it.workload.layout = Layout::Columns).bullets, asked);
}

#[test]
fn every_switch_that_is_not_the_default_is_named_and_reset() {
    let mut switches = Switches { workload: Workload::TITLE, ..Switches::new(default()) };
    assert!(switches.changes().is_empty());
    (switches.strategy.removal, switches.strategy.kernel) = (Removal::Swap, Kernel::Scalar);
    (switches.workload.layout, switches.workload.aged_heap) = (Layout::Pool, false);
    assert_eq!(switches.changes(), ["pool", "fresh heap", "swap", "no SIMD"]);
    switches.reset();
    assert_eq!((switches.workload, switches.strategy), (Workload::TITLE, default()));

    switches.workload = Workload { aged_heap: true, ..Workload::USUAL };
    assert_eq!(switches.changes(), ["storm"]);
    switches.reset();
    assert!(switches.changes().is_empty());
}
