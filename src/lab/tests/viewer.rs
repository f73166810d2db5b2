use std::{fs, path::Path};

use super::*;
use crate::bullets::{Tint, run_cleanup};

fn one_shot(color: &str) -> String {
    let bullet = format!("<bullet><!-- cachestorm color=\"{color}\" --></bullet>");
    let fire = format!("<fire><speed>1 + $rank</speed>{bullet}</fire>");
    format!("<bulletml>\n<action label=\"top\">{fire}</action>\n</bulletml>")
}

fn viewing(path: &Path) -> App {
    viewing_subject(Subject::of_file(path).unwrap())
}

fn viewing_subject(subject: Subject) -> App {
    let mut app = App::new();
    app.add_plugins((AssetPlugin::default(), BulletPlugin::default(), game::plugin, plugin))
        .insert_resource(Viewer::new(subject, 0.0));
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

#[test]
fn an_attack_has_its_boss_and_its_behaviour_and_follows_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("stages/1-l1.ron");
    fs::create_dir(folder.path().join("stages")).unwrap();
    let save = |x: i32, more: &str| {
        let attack = format!(
            "name: \"A\", pattern: \"dram/petri-dish.xml\", health: 9, seconds: 9, movement: Hold(x: {x}, y: 99){more}"
        );
        let boss = format!("boss: (name: \"B\", kind: ForkBomb, attacks: [({attack})])");
        fs::write(&file, format!("(name: \"\", motto: \"\", {boss})")).unwrap();
    };
    save(-80, "");
    let content = game::Content::overlaid(folder.path()).unwrap();
    let mut app = viewing_subject(Subject::Attack { content, stage: 0, attack: 0 });
    let mut boss_and_spores = || {
        after_reload(&mut app);
        run(&mut app, 200);
        let world = app.world_mut();
        let x = world.query::<&game::Opponent>().single(world).unwrap().position.x.round();
        (x, !world.resource::<Table<game::Spore>>().is_empty())
    };
    assert_eq!(boss_and_spores(), (-80.0, false));
    save(120, ", behaviour: Spores");
    assert_eq!(boss_and_spores(), (120.0, true));
}
