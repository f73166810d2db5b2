//! The exercises and their answers, built as a student builds them.

use std::{fs, path::Path, process::Command};

fn run(source: &Path) -> String {
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join("exercise");
    let built =
        Command::new("rustc").arg("-O").arg(source).arg("-o").arg(&binary).output().unwrap();
    assert!(
        built.status.success() && built.stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&built.stderr)
    );
    let output = Command::new(binary).output().unwrap();
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
}

#[test]
fn every_answer_keeps_its_checksum_and_a_wrong_one_is_told() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/exercises");
    let answers = Vec::from_iter(fs::read_dir(folder.join("answers")).unwrap().map(Result::unwrap));
    assert_eq!(answers.len(), 5);
    for answer in answers {
        assert!(run(&answer.path()).starts_with("The checksum is right."), "{answer:?}");
        let exercise = fs::read_to_string(folder.join(answer.file_name())).unwrap();
        let wrong = Path::new(env!("CARGO_TARGET_TMPDIR")).join("wrong.rs");
        fs::write(&wrong, exercise.replace("    slow(input)", "    slow(input) ^ 1")).unwrap();
        assert!(run(&wrong).contains("the checksum has changed"), "{answer:?}");
    }
}
