//! What people who write patterns and stages are told.

mod binary;

use std::fs;

use binary::run;
use tempfile::TempDir;

/// A stage of one attack, named `name`, whose top action is `steps`.
fn folder(name: &str, steps: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let attack =
        "(name: \"A\", pattern: \"p.xml\", health: 9999, seconds: 4, movement: Hold(x: 0, y: 130))";
    let files = [
        (
            "stages/1-l1.ron",
            format!(
                "(name: \"{name}\", motto: \"\", boss: (name: \"B\", kind: ForkBomb, attacks: [{attack}]))"
            ),
        ),
        ("patterns/p.xml", format!("<bulletml>\n<action label='top'>{steps}</action></bulletml>")),
    ];
    for (path, text) in files.map(|(path, text)| (folder.path().join(path), text)) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn repeat(times: u32, steps: &str) -> String {
    format!("<repeat><times>{times}</times><action>{steps}</action></repeat>")
}

#[test]
fn a_fault_at_one_rank_is_found_by_both_checks_and_reported_in_play() {
    let folder = folder("X", &repeat(999_999, "<wait>2 - 1.5 * $rank</wait>"));
    let path = folder.path().display();
    for check in [format!("pattern check {path}/patterns/p.xml"), format!("stage check {path}")] {
        let (status, _, errors) = run(&check);
        assert!(
            status == 1 && errors.contains("p.xml:2:") && errors.contains("Lunatic"),
            "{errors}"
        );
        assert_eq!([0.5, 0.9].map(|rank| run(&format!("{check} --rank {rank}")).0), [0, 1]);
    }
    let play = |difficulty| {
        run(&format!("play --headless --assets {path} --stage 1 --difficulty {difficulty}")).2
    };
    assert_eq!(play("hard"), "");
    assert!(
        play("lunatic").contains("p.xml:2:") && play("lunatic").matches("500000 steps").count() < 3
    );
}

#[test]
fn a_flood_names_its_line_and_a_full_table_is_reported() {
    let volley = repeat(100_000, "\n<fire><speed>0</speed><bullet/></fire>");
    let folder = folder("X", &repeat(999, &format!("{volley}<wait>1</wait>")));
    let (status, out, errors) = run(&format!(
        "play --headless --assets {} --stage 1 --attack 1 --ticks 120",
        folder.path().display()
    ));
    assert!(status == 0 && errors.contains("p.xml:3:23: more than 1000000 bullets"), "{errors}");
    assert!(errors.contains("reached its capacity"), "{errors}");
    assert!(out.contains("\"peak_bullets\":1000000,"), "{out}");
}

#[test]
fn beams_that_pass_the_limit_of_bullets_fail_both_checks() {
    let turn = "<changeDirection><direction type='sequence'>20</direction><term>999</term>\
        </changeDirection><wait>999</wait>";
    let look = "<!-- cachestorm laser='curved' size='1' lasts='600' -->";
    let beam =
        format!("<fire><speed>9</speed>\n<bullet>{look}<action>{turn}</action></bullet></fire>");
    let folder = folder("X", &(repeat(1_000, &beam) + "<wait>999</wait>"));
    let path = folder.path().display();
    for check in [format!("pattern check {path}/patterns/p.xml"), format!("stage check {path}")] {
        let (status, _, errors) = run(&check);
        assert!(status == 1 && errors.contains("p.xml:3:1: more than 1000000 bullets"), "{errors}");
    }
}

#[test]
fn stage_check_passes_what_runs_and_warns_of_what_is_dull_or_cannot_be_shown() {
    let folder = folder("Café 弾, at the end of the bus", "<wait>9</wait>");
    fs::write(folder.path().join("patterns/spare.xml"), "").unwrap();
    fs::write(folder.path().join("stages/2-l2.ron.txt"), "").unwrap();
    let (status, out, errors) = run(&format!("stage check {}", folder.path().display()));
    assert_eq!((status, out.as_str()), (0, "stage 1, attack 1, A: ok\n"));
    for expected in [
        "lacks U+5F3E, which",
        "1-l1.ron:1: a text of over 22 letters",
        "do not rise",
        "sits still",
        "spare.xml: no stage uses it",
        "2-l2.ron.txt: it is not read",
    ] {
        assert!(errors.contains(expected), "{expected}: {errors}");
    }
}

#[test]
fn a_folder_that_changes_only_a_gun_has_its_attacks_checked() {
    let folder = tempfile::tempdir().unwrap();
    let guns = folder.path().join("patterns/guns");
    fs::create_dir_all(&guns).unwrap();
    let endless = repeat(999_999, "<wait>0</wait>");
    let pattern = format!("<bulletml><action label='top'>{endless}</action></bulletml>");
    fs::write(guns.join("aimed.xml"), pattern).unwrap();
    let (status, _, errors) = run(&format!("stage check {} --rank 0", folder.path().display()));
    assert!(status == 1 && errors.contains("aimed.xml:1:"), "{errors}");
}

#[test]
fn a_flaw_fails_the_check_and_is_a_warning_in_play() {
    let folder = folder("X", "<wait>9</wait>");
    let (path, file) = (folder.path().display(), folder.path().join("stages/1-l1.ron"));
    let with_body = |solid: &str| {
        let body = format!(
            "(cells: 900_000, core: 20, color: Red, trim: Red,\narmour: [(solid: [{solid}])])"
        );
        let stage = fs::read_to_string(&file).unwrap();
        let (start, end) = (stage.find("ForkBomb").unwrap(), stage.find("attacks").unwrap());
        fs::write(&file, format!("{}ForkBomb, body: {body}, {}", &stage[..start], &stage[end..]))
            .unwrap();
        run(&format!("stage check {path} --rank 0"))
    };
    let (status, _, errors) = with_body("Disc(0, 0, 40)");
    assert!(
        status == 0 && errors.contains("1-l1.ron:1: this body has room for only 5"),
        "{errors}"
    );

    let flaw = format!("{}:2: a polygon needs three corners", file.display());
    let (status, out, errors) = with_body("Polygon([])");
    assert!(status == 1 && out.is_empty() && errors.contains(&flaw), "{errors}");
    let (status, _, errors) = run(&format!("play --headless --assets {path} --ticks 9"));
    assert!(status == 0 && errors.contains(&flaw), "{errors}");
}

#[test]
fn a_folder_of_music_is_checked() {
    let folder = tempfile::tempdir().unwrap();
    let music = folder.path().join("music");
    fs::create_dir(&music).unwrap();
    fs::write(music.join("theme.ogg"), "").unwrap();
    let check = |song: &str| {
        fs::write(music.join("stage-1.song"), song).unwrap();
        run(&format!("stage check {}", folder.path().display()))
    };
    let (status, out, errors) = check("song\nchords a C\nplay a");
    assert!(status == 0 && out == "music: ok\n" && errors.contains("theme.ogg: it is not played"));
    let (status, _, errors) = check("song\npart lead flut");
    assert!(status == 1 && errors.contains("stage-1.song:2: there is no sound `flut`; did you"));
}
