//! The lab's switches.

use super::*;
use crate::{
    bullets::{Kernel, Removal},
    lab::{Experiment, Layout, LayoutSwitch},
};

fn set(app: &mut App, change: impl FnOnce(&mut Switches)) -> Experiment {
    change(&mut app.world_mut().resource_mut::<Switches>());
    app.update();
    while app.world().contains_resource::<LayoutSwitch>() {
        app.update();
    }
    *app.world().resource::<Experiment>()
}

#[test]
fn a_count_that_a_layout_cannot_hold_comes_back_with_one_that_can() {
    let mut app = launched(60, tempfile::tempdir().unwrap().path());
    let asked = Layout::Entities.live_limit().0 + 50_000;
    set(&mut app, |it| it.experiment.bullets = asked);
    assert_eq!(set(&mut app, |it| it.experiment.layout = Layout::Entities).bullets, asked - 50_000);
    assert_eq!(set(&mut app, |it| it.experiment.layout = Layout::Columns).bullets, asked);
}

#[test]
fn every_switch_that_is_not_the_default_is_named_and_reset() {
    let mut switches =
        Switches { strategy: default(), experiment: Experiment::TITLE, dragging: false };
    assert!(switches.changes().is_empty());
    (switches.strategy.removal, switches.strategy.kernel) = (Removal::Swap, Kernel::Scalar);
    (switches.experiment.layout, switches.experiment.aged_heap) = (Layout::Pool, false);
    assert_eq!(switches.changes(), ["pool", "fresh heap", "swap", "no SIMD"]);
    switches.reset();
    assert_eq!((switches.experiment, switches.strategy), (Experiment::TITLE, default()));

    switches.experiment = Experiment { aged_heap: true, ..Experiment::USUAL };
    assert_eq!(switches.changes(), ["storm"]);
    switches.reset();
    assert!(switches.changes().is_empty());
}
