//! The binary as scripts use it, with no display.

mod binary;

use std::{fs, process::Stdio};

use binary::{BINARY, run};
use serde_json::Value;

fn json(arguments: &str) -> Value {
    let (status, out, errors) = run(&format!("{arguments} --format json"));
    assert_eq!(status, 0, "{errors}");
    serde_json::from_str(&out).unwrap()
}

#[test]
fn bench_json_has_every_field_and_one_hash() {
    let lists = "--mode buffered,immediate --removal ordered,swap --threads 1,2";
    let report = json(&format!("bench --bullets 2k --layout columns,boxed,hecs --ticks 5 {lists}"));
    assert!(report["machine"]["cores"].as_u64().unwrap() >= 1);
    let results = report["results"].as_array().unwrap();
    // An ECS has one mode and one removal.
    assert_eq!(results.len(), 8 + 8 + 2);
    for result in results {
        assert_eq!(
            (&result["bullets"], &result["state_hash"]),
            (&2000.into(), &results[0]["state_hash"])
        );
        for name in
            ["ns_per_bullet", "p99_ms", "bytes_per_bullet", "floor_ns_per_bullet", "threads"]
        {
            assert!(result[name].as_f64().unwrap() > 0.0, "{name}");
        }
    }
    let cell = |it: &Value| {
        ["layout", "mode", "removal"].map(|name| it[name].as_str().unwrap().to_owned())
    };
    assert_eq!(cell(&results[2]), ["columns", "immediate", "ordered"]);
    assert_eq!(cell(&results[17]), ["hecs", "buffered", "swap"]);
}

#[test]
fn bench_render_draws_the_same_bullets_on_both_sides_and_names_the_adapter() {
    let report =
        json("bench --render --bullets 20k --removal swap --threads 2 --ticks 2 --size 320x180");
    let frames = report["frames"].as_array().unwrap();
    let number = |nth: usize, name: &str| frames[nth][name].as_f64().unwrap();
    for (nth, layout, least, most) in [
        (0, "columns", 20e3, 20e3),
        (1, "sprites", 20e3, 20e3),
        (2, "columns", 100.0, 400.0),
        (3, "sprites", 100.0, 400.0),
    ] {
        assert!(frames[nth]["layout"] == layout && frames[nth]["adapter"] != "");
        assert!((least..=most).contains(&number(nth, "drawn")), "{}", frames[nth]);
        assert!(0.0 < number(nth, "tick_ms") && number(nth, "tick_ms") < number(nth, "cpu_ms"));
        assert_eq!(frames[nth]["state_hash"], frames[nth ^ 1]["state_hash"]);
    }
    let in_window = |it: &&Value| it["as_in_window"] == true && it["percent_in_view"] == 100;
    let in_window: Vec<_> = frames.iter().filter(in_window).collect();
    assert!(in_window[0]["layout"] == "columns" && in_window[1]["layout"] == "entities");
    assert!(
        in_window
            .iter()
            .all(|it| it["drawn"] == 20_000 && it["state_hash"] == frames[0]["state_hash"])
    );
    assert!(frames[0]["path"] == "instances" && frames[0]["uploaded_bytes"] == 20_000 * 8);
    assert!(number(0, "columns_copy_ms") > 0.0);
    for name in ["sync_ms", "copy_ms", "tickless_cpu_ms", "empty_frame_ms"] {
        assert!((0..frames.len()).all(|nth| number(nth, name) > 0.0), "{name}");
    }
}

#[test]
fn bench_runs_an_effect_and_draws_it_in_the_light_theme() {
    let folder = tempfile::tempdir().unwrap();
    let chart = folder.path().join("branches.svg");
    let report = json(&format!("bench --effect branches --theme light --plot {}", chart.display()));
    let points = report["effects"].as_array().unwrap();
    assert!(report["results"] == Value::Array(Vec::new()) && points.len() >= 4);
    for same_size in points.chunk_by(|a, b| a["bytes"] == b["bytes"]) {
        assert!(same_size.len() >= 2 && same_size[0]["variant"] != same_size[1]["variant"]);
        assert!(same_size.iter().all(|it| it["checksum"] == same_size[0]["checksum"]));
        assert!(
            same_size
                .iter()
                .all(|it| it["effect"] == "branches" && it["ns_per_item"].as_f64() > Some(0.0))
        );
    }
    let svg = fs::read_to_string(chart).unwrap();
    assert!(svg.contains("#FFFFFF") && svg.contains(points[1]["variant"].as_str().unwrap()));
}

#[test]
fn bench_skips_a_quadratic_cell_and_says_so() {
    let report = json("bench --bullets 1M --layout columns --mode immediate --removal ordered");
    assert_eq!(report["results"], Value::Array(Vec::new()));
    assert!(report["skipped"][0]["reason"].as_str().unwrap().contains("--patient"));
}

#[test]
fn bench_prints_both_ratios_csv_and_a_chart() {
    let (_, table, _) = run("bench --bullets 1_500 --layout columns --churn 2% --ticks 3");
    let ratios = table.lines().find(|line| line.starts_with("Buffered against immediate")).unwrap();
    assert_eq!(ratios.matches('×').count(), 2, "{ratios}");

    let folder = tempfile::tempdir().unwrap();
    let chart = folder.path().join("sweep.svg");
    let flags =
        "--bullets 1k,3k --layout rows,packed-rows --ticks 3 --mode buffered --removal swap";
    let (status, csv, _) =
        run(&format!("bench {flags} --threads 1 --format csv --plot {}", chart.display()));
    assert_eq!((status, csv.lines().count()), (0, 5));
    assert!(csv.starts_with("layout,mode,removal,"));
    let svg = fs::read_to_string(chart).unwrap();
    assert!(
        svg.starts_with("<svg")
            && svg.trim_end().ends_with("</svg>")
            && svg.contains("packed-rows")
    );
}

#[test]
fn wrong_usage_exits_2_and_says_what_to_do() {
    for (arguments, advice) in [
        ("lab --bullets 11M", "the limit is 10M"),
        ("bench --bullets 0", "N,...>': give a count from 1"),
        ("bench --plot chart.png", "name the file chart.svg"),
        ("--screenshot last.JPG", "name the file last.png"),
        ("bench --bullets lots", "like 250000"),
        ("lab --layout sprites --bullets 1M", "the limit here is 100k"),
        ("lab --layout hecs", "only in bench"),
        ("lab --scene colony --layout rows", "only on columns"),
        ("bench --layout sprites", "bench --render"),
        ("bench --render --layout hecs", "never drawn"),
        ("bench --effect strde", "stride"),
        ("bench --scene colony", "no fixed count"),
        ("bench --scene lull --bullets 2M", "the limit for this scene is 1M"),
        ("lab --tour 0", "1..=8"),
        ("bench --churn 0,5", "like 0.5"),
        ("--size 0x0", "like 1280x720"),
        ("--mode buffered,immediate", "only bench takes a list"),
        ("play --stage 7 --headless", "from 1 to 6"),
        ("play --stage 1 --endless", "cannot be used"),
        ("pattern trace x.xml --rank 7", "0 to 1"),
    ] {
        let (status, out, errors) = run(arguments);
        assert!(status == 2 && out.is_empty() && errors.contains(advice), "{arguments}: {errors}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_gives_a_short_message() {
    let (status, _, errors) = run("");
    assert!(
        status == 1 && errors.contains("no display") && errors.lines().count() == 1,
        "{errors}"
    );
}

#[test]
fn a_closed_pipe_is_not_a_failure() {
    for arguments in ["bench --bullets 1k --ticks 1", "pattern trace tests/patterns/flower.xml"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(BINARY);
        let output = command
            .args(arguments.split(' '))
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}

#[test]
fn pattern_trace_is_the_same_in_every_mode() {
    let trace = |flags: &str| {
        run(&format!("pattern trace tests/patterns/flower.xml --ticks 200 {flags}")).1
    };
    let usual = trace("");
    assert!(usual.starts_with("tick,x,y,direction,speed\n") && usual.lines().count() == 10);
    assert_eq!(trace("--mode immediate --removal swap"), usual);
}

#[test]
fn pattern_check_reports_every_file() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, action: &str| {
        let path = folder.path().join(name);
        fs::write(&path, format!("<bulletml>\n<action label=\"top\">{action}</action></bulletml>"))
            .unwrap();
        path.display().to_string()
    };
    let typo = write("typo.xml", "<wiat>1</wiat>");
    let endless = write("endless.xml", "<actionRef label=\"top\"/>");
    let (status, out, errors) =
        run(&format!("pattern check {typo} {endless} gone.xml tests/patterns/relay.xml"));
    assert_eq!((status, out.as_str()), (1, "tests/patterns/relay.xml: ok\n"));
    for expected in ["typo.xml:2:21:", "wait", "endless.xml:2:", "gone.xml:", "3 of 4"] {
        assert!(errors.contains(expected), "{expected}: {errors}");
    }
}

#[test]
fn headless_play_prints_one_summary_whatever_the_mode() {
    let play =
        |flags: &str| run(&format!("play --headless --autopilot --stage 2 --ticks 900 {flags}")).1;
    let usual = play("--seed 4");
    let summary: Value = serde_json::from_str(&usual).unwrap();
    let fields: Vec<_> = summary.as_object().unwrap().keys().collect();
    assert_eq!(
        fields,
        [
            "bombs_used",
            "cleared",
            "commits",
            "deaths",
            "largest_commit",
            "median_rows",
            "peak_bullets",
            "peak_rows",
            "score",
            "state_hash",
            "ticks"
        ]
    );
    assert_eq!((&summary["ticks"], &summary["cleared"]), (&900.into(), &false.into()));
    assert_eq!(play("--seed 4 --mode immediate --removal swap --threads 1"), usual);
    assert_ne!(play("--seed 5"), usual);
}

#[test]
fn a_recorded_run_verifies_without_the_assets_that_it_was_played_on() {
    let folder = tempfile::tempdir().unwrap();
    let (assets, file) = (folder.path().join("mod"), folder.path().join("run.replay"));
    fs::create_dir_all(assets.join("patterns/l1")).unwrap();
    fs::copy("tests/patterns/flower.xml", assets.join("patterns/l1/next-line.xml")).unwrap();
    let play = "play --headless --autopilot --stage 1 --attack 2 --ticks 700";
    let (status, played, errors) =
        run(&format!("{play} --assets {} --record {}", assets.display(), file.display()));
    assert!(status == 0 && played != run(play).1, "{errors}");
    fs::remove_dir_all(assets).unwrap();
    let verify = format!("replay {} --verify --mode immediate --removal swap", file.display());
    assert_eq!(run(&verify), (0, played, String::new()));
}

#[test]
fn a_file_that_cannot_be_used_exits_1_and_is_named() {
    for (arguments, cause) in [
        ("replay gone.replay", "gone.replay cannot be read"),
        ("replay Cargo.toml --verify", "Cargo.toml is not a Cachestorm replay"),
        ("replay src --verify", "it is a folder"),
        (
            "play --record gone/run.replay",
            "cannot record to gone/run.replay: there is no folder gone",
        ),
        ("play --headless --record new/", "new/: it names a folder"),
        ("bench --plot gone/chart.svg", "there is no folder gone"),
        ("--screenshot src", "cannot save src: it is a folder"),
        ("play --headless --assets gone", "gone: no such folder"),
        ("--assets src", "src: it has no stages or patterns folder"),
    ] {
        let (status, out, errors) = run(arguments);
        assert!(status == 1 && out.is_empty() && errors.contains(cause), "{arguments}: {errors}");
    }
}

#[test]
fn the_daily_is_thrash_on_the_seed_of_todays_date() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("daily.replay");
    let play = |flags: &str| run(&format!("play --endless --headless --ticks 5 {flags}"));
    let today = || jiff::Timestamp::now().strftime("%Y%m%d").to_string();
    // Midnight may pass as it runs.
    let (before, (status, printed, _), after) =
        (today(), play(&format!("--daily --record {}", path.display())), today());
    let recorded = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    let day =
        [before, after].into_iter().find(|day| recorded.contains(&format!("\"daily\":{day}")));
    assert_eq!((status, printed), (0, play(&format!("--seed {}", day.unwrap())).1));
    assert_eq!((play("--daily --seed 1").0, run("play --daily --headless").0), (2, 2));
}
