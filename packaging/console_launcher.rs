//! `cachestorm.com` in the Windows archive. A terminal does not wait for a program that has no
//! console, as `cachestorm.exe` has not. It runs a `.com` in preference, and waits for that.

use std::{env, io, process};

fn main() -> io::Result<()> {
    let game = env::current_exe()?.with_file_name("cachestorm.exe");
    let status = process::Command::new(game).args(env::args_os().skip(1)).status()?;
    process::exit(status.code().unwrap_or(1))
}
