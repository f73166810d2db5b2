//! The `cachestorm` binary.

fn main() -> std::process::ExitCode {
    cachestorm::run()
}
