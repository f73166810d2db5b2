//! Linux, Windows and macOS.

pub(crate) mod console;
pub(crate) mod disk;
pub(crate) mod machine;
mod quiet;
mod samples;
pub(crate) mod signals;
pub(crate) mod sound;
pub(crate) mod threads;
pub(crate) mod transfer;

pub(crate) use self::quiet::quietly;
