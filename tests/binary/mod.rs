//! Running the binary with no display.

use assert_cmd::Command;

pub const BINARY: &str = env!("CARGO_BIN_EXE_cachestorm");

/// The exit status, standard output and standard error.
pub fn run(arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(BINARY);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("RUST_BACKTRACE", "1");
    let output = command.args(arguments.split_whitespace()).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(!errors.contains("panicked") && !errors.contains("backtrace"), "{errors}");
    (output.status.code().unwrap(), out, errors)
}
