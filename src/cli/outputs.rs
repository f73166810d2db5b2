//! Checks every path that a command will write to, before it does any work.

use std::path::Path;

use super::{
    Failure,
    arguments::{Arguments, Command},
};
use crate::platform::disk;

const PICTURES: [&str; 10] =
    ["png", "svg", "jpg", "jpeg", "gif", "bmp", "webp", "tif", "tiff", "pdf"];

pub(super) fn check(arguments: &Arguments) -> Result<(), Failure> {
    if let Some(path) = &arguments.common.screenshot {
        check_picture("--screenshot", path, "png", "cannot save")?;
    }
    match &arguments.command {
        Some(Command::Play(play)) => {
            play.record.iter().try_for_each(|path| check_file("cannot record to", path))
        }
        Some(Command::Bench(bench)) => bench
            .plot
            .iter()
            .try_for_each(|path| check_picture("--plot", path, "svg", "cannot write")),
        _ => Ok(()),
    }
}

fn check_picture(flag: &str, path: &Path, format: &str, failure: &str) -> Result<(), Failure> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if extension != format && PICTURES.contains(&&*extension) {
        let (name, right) = (format.to_uppercase(), path.with_extension(format));
        return Err(Failure::Usage(format!(
            "{flag} writes only {name}; name the file {}",
            right.display()
        )));
    }
    // A picture is written in place, so it may go to a pipe or a device too.
    let is_stream = path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
    if is_stream { Ok(()) } else { check_file(failure, path) }
}

fn check_file(failure: &str, path: &Path) -> Result<(), Failure> {
    disk::check_replaceable(path)
        .map_err(|cause| Failure::Message(format!("{failure} {}: {cause}", path.display())))
}
