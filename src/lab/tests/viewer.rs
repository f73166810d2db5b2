use std::{fs, path::Path};

use super::*;
use crate::bullets::{Tint, run_cleanup};

fn one_shot(color: &str) -> String {
    let bullet = format!("<bullet><!-- cachestorm color=\"{color}\" --></bullet>");
    let fire = format!("<fire><speed>1 + $rank</speed>{bullet}</fire>");
    format!("<bulletml>\n<action label=\"top\">{fire}</action>\n</bulletml>")
}

fn viewing(path: &Path) -> App {
    let mut app = App::new();
    app.add_plugins((BulletPlugin::default(), pattern::plugin, game::input_plugin, plugin))
        .insert_resource(Viewer::open(path.to_owned(), 0.0))
        .insert_resource(Viewer::ship());
    app
}

fn viewer(app: &mut App) -> Mut<'_, Viewer> {
    app.world_mut().resource_mut()
}

/// The tint and speed of each bullet, a few ticks after the file was looked at again.
fn after_reload(app: &mut App) -> Vec<(Tint, f32)> {
    viewer(app).reload_if_saved();
    app.update();
    run_cleanup(app.world_mut());
    run(app, 3);
    table(app).iter().map(|it| (it.style.tint(), it.velocity().length().round())).collect()
}

#[test]
fn a_save_reloads_and_a_broken_save_keeps_the_last_good_pattern() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("attack.xml");
    fs::write(&path, one_shot("red")).unwrap();
    let mut app = viewing(&path);
    assert_eq!(after_reload(&mut app), [(Tint::Red, 1.0)]);

    fs::write(&path, one_shot("blue").replace("speed>", "sped>")).unwrap();
    viewer(&mut app).rank = 1.0;
    viewer(&mut app).restart();
    assert_eq!(after_reload(&mut app), [(Tint::Red, 2.0)]);
    assert!(viewer(&mut app).error.as_ref().unwrap().contains("attack.xml:2:"));

    fs::remove_file(&path).unwrap();
    assert_eq!(after_reload(&mut app), [(Tint::Red, 2.0)]);
    fs::write(&path, one_shot("green")).unwrap();
    assert_eq!(after_reload(&mut app), [(Tint::Green, 2.0)]);
    assert_eq!(viewer(&mut app).error, None);
}

#[test]
fn aimed_shots_hit_the_ship_and_an_ended_pattern_starts_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("attack.xml");
    fs::write(&path, one_shot("red")).unwrap();
    let mut app = viewing(&path);
    app.update();
    run(&mut app, 500);
    assert_eq!(app.world().resource::<LabShip>().hits, 2);
}
