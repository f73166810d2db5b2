//! The `.replay` format.

use std::{
    io::{Read, Write},
    sync::LazyLock,
};

use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use super::*;
use crate::game::{self, RunSetup};
use replay_file::{decode, encode};

fn short_run() -> game::Replay {
    let setup =
        RunSetup { course: Course::Attack { stage: 1, attack: 2 }, autopilot: true, ..default() };
    game::headless::play_headless(setup, default(), default(), |ticks| ticks >= 700).result.1
}

static SHORT: LazyLock<(game::Summary, Vec<u8>)> = LazyLock::new(|| {
    let run = short_run();
    (run.summary, encode(&run, 0))
});

fn error(bytes: &[u8]) -> String {
    decode(bytes).err().unwrap().to_string()
}

/// The header and the unpacked body.
fn parts(file: &[u8]) -> (Vec<u8>, Vec<u8>) {
    let (header, packed) =
        file[20..].split_at(u32::from_le_bytes(file[16..20].try_into().unwrap()) as usize);
    let mut body = Vec::new();
    ZlibDecoder::new(packed).read_to_end(&mut body).unwrap();
    (header.to_vec(), body)
}

/// A file with a right checksum, so that the checks behind that one are reached.
fn sealed(version: u32, header: &[u8], body: &[u8]) -> Vec<u8> {
    let start = [&version.to_le_bytes(), &(header.len() as u32).to_le_bytes(), header].concat();
    let mut packer = ZlibEncoder::new(start, Compression::fast());
    packer.write_all(body).unwrap();
    let checked = packer.finish().unwrap();
    [&b"CSREPLAY"[..], &crc32fast::hash(&checked).to_le_bytes(), &checked].concat()
}

#[test]
fn a_replay_comes_back_as_it_was_written() {
    let written = short_run();
    let read = decode(&encode(&written, 5)).unwrap();
    assert_eq!((read.setup, read.summary), (written.setup, written.summary));
    assert!(read.recording == written.recording && read.content.sources == written.content.sources);
}

#[test]
fn the_starts_of_stages_are_stored_and_one_that_does_not_follow_is_found_out() {
    let stage = |name| {
        let text = "(name: \"S\", motto: \"\", boss: (name: \"B\", kind: Spinlock, attacks: [(name: \"A\", \
            pattern: \"p.xml\", health: 1, seconds: 1, movement: Hold(x: 0, y: 200))]))";
        (name, text)
    };
    let pattern = ("patterns/p.xml", "<bulletml><action label='top'/></bulletml>");
    let files = [stage("stages/1.ron"), stage("stages/2.ron"), pattern];
    let files = files.map(|(path, text)| (path.to_owned(), text.as_bytes().to_vec().into())).into();
    let content = game::Content::load(&files, default()).unwrap();
    let run = game::headless::play_headless(default(), content, default(), |_| false).result.1;
    let (header, body) = parts(&encode(&run, 0));
    let with_lives = |lives: u8| {
        let at = body.windows(9).position(|it| it == b"\"lives\":3").unwrap();
        decode(&sealed(2, &header, &[&body[..at + 8], &[lives], &body[at + 9..]].concat()))
    };
    let verdict =
        |lives| game::headless::verify(with_lives(lives).unwrap().into(), default()).result;
    assert_eq!(verdict(b'3'), Ok(run.summary));
    assert_eq!(verdict(b'8'), Err(game::Desync { tick: run.recording.stage_starts[0].tick }));
    assert!(with_lives(b'0').err().unwrap().to_string().contains("no run can reach"));
}

#[test]
fn each_kind_of_wrong_file_is_named() {
    let file = sample("thrash.replay");
    let (header, body) = parts(&file);
    let edited = |from: &str, to: &str| {
        sealed(1, String::from_utf8_lossy(&header).replace(from, to).as_bytes(), &body)
    };
    for (bytes, cause) in [
        (vec![], "is empty"),
        (sample("scores.toml"), "not a Cachestorm replay"),
        (file[..file.len() - 1].to_vec(), "cut short"),
        ([file.clone(), vec![0; 64 << 20]].concat(), "64 MiB"),
        (sealed(3, b"", b""), "newer version of the game (format version 3)"),
        (edited("\"rules\":1", "\"rules\":9"), "newer version of the game (rules version 9)"),
        (edited("\"inputs\":", "\"inputs\":99999999999"), "more than a day"),
        (sealed(1, &header, &vec![0; 100 << 20]), "16 MiB"),
    ] {
        assert!(error(&bytes).contains(cause), "{cause}: {}", error(&bytes));
    }
}

#[test]
fn the_list_has_the_newest_first_and_the_unreadable_last() {
    let (folder, run) = (tempfile::tempdir().unwrap(), short_run());
    let files = [
        ("a.replay", encode(&run, 2)),
        ("b.replay", encode(&run, 1)),
        ("c.replay", vec![1]),
        ("d.txt", vec![]),
    ];
    let folder = DataDir(folder.path().to_owned());
    fs::create_dir(folder.replays()).unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.replays().join(name), bytes).unwrap());
    let times = replay_list::read(&folder, &default())
        .into_iter()
        .map(|it| it.header.map(|it| it.played_at));
    assert_eq!(Vec::from_iter(times), [Some(2), Some(1), None]);
}

#[test]
fn practice_is_listed_by_the_names_in_its_own_file() {
    let samples = DataDir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1/data"));
    let list = replay_list::read(&samples, &default());
    let title = |name: &str| &list.iter().find(|it| it.path.ends_with(name)).unwrap().title;
    assert_eq!(
        ["attack-1-2-prefetch.replay", "stage-2-normal.replay", "thrash-easy.replay"].map(title),
        ["Next Line", "L2", "Thrash"]
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_damage_is_refused(bytes in damaged(sample("thrash.replay"))) {
        prop_assert!(decode(&bytes).is_err() || bytes == sample("thrash.replay"));
    }

    #[test]
    fn a_wrong_header_or_body_under_a_right_checksum_never_verifies_as_another_run(
        header in damaged(parts(&SHORT.1).0),
        body in damaged(parts(&SHORT.1).1),
    ) {
        let (right_header, right_body) = parts(&SHORT.1);
        for file in [sealed(2, &header, &right_body), sealed(2, &right_header, &body)] {
            let Ok(replay) = decode(&file) else { continue };
            // It may still verify: the change can be to the date, or to an input that had no effect.
            if let Ok(summary) = game::headless::verify(replay.into(), default()).result {
                prop_assert_eq!(summary, SHORT.0);
            }
        }
    }
}
