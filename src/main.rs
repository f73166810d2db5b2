//! The `cachestorm` binary.

#![cfg_attr(no_console, windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    cachestorm::run()
}
