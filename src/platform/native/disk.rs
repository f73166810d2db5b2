//! Files: reading one within a limit, replacing one in a single step, and locking.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use tempfile::NamedTempFile;

pub(crate) fn usual_data_dir() -> PathBuf {
    let folders = directories::ProjectDirs::from("", "", "cachestorm");
    folders.map_or_else(|| PathBuf::from("."), |folders| folders.data_dir().to_owned())
}

/// Reads the first `most` bytes. Ask for one over a limit to learn whether a file is too large.
pub(crate) fn read_start(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    // Before opening, because opening a pipe can block for ever.
    expect_file(&fs::metadata(path)?)?;
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn expect_file(metadata: &fs::Metadata) -> io::Result<()> {
    match (metadata.is_file(), metadata.is_dir()) {
        (true, _) => Ok(()),
        (_, true) => Err(io::Error::other("it is a folder, not a file")),
        _ => Err(io::Error::other("it is not a regular file")),
    }
}

/// Whenever this is interrupted, the file holds either all of its old bytes or all of the new.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_in_steps(path, bytes, || {})
}

/// Fails as `replace` would, and changes nothing.
pub(crate) fn check_replaceable(path: &Path) -> io::Result<()> {
    draft_for(path).map(drop)
}

fn replace_in_steps(path: &Path, bytes: &[u8], mut after_step: impl FnMut()) -> io::Result<()> {
    let (mut draft, target) = draft_for(path)?;
    after_step();
    if let Ok(old) = fs::metadata(&target) {
        // Some file systems have no permissions to set.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    draft.as_file_mut().write_all(bytes)?;
    after_step();
    draft.as_file().sync_all()?;
    after_step();
    let mut draft = draft.into_temp_path();
    rename(&draft, &target)?;
    draft.disable_cleanup(true);
    after_step();
    // This makes the rename outlast a power cut. Not every system can open a folder.
    let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Makes an empty file beside the target, and returns both. A link is followed, so it stays a link.
fn draft_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::Error::other("it names a folder, not a file"));
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    fs::metadata(&target).iter().try_for_each(expect_file)?;
    let create = |name: &Path| File::create_new(name);
    let draft = tempfile::Builder::new().prefix(".draft-").make_in(folder_of(&target), create);
    // The full error would name a draft that nobody asked for.
    let plain = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => {
            io::Error::other(format!("there is no folder {}", folder_of(&target).display()))
        }
        kind => kind.into(),
    };
    Ok((draft.map_err(plain)?, target))
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while_denied(|| fs::rename(from, to))
}

/// On Windows a virus scanner holds a file for a moment after it is written. This waits up to half
/// a second in all.
fn retry_while_denied(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for milliseconds in [2, 4, 8, 16, 32, 64, 128, 256] {
        match attempt() {
            Err(error) if is_denied(&error) => {
                thread::sleep(Duration::from_millis(milliseconds));
            }
            result => return result,
        }
    }
    attempt()
}

fn is_denied(error: &io::Error) -> bool {
    // Windows' sharing and lock violations have no `ErrorKind`.
    error.kind() == io::ErrorKind::PermissionDenied
        || cfg!(windows) && matches!(error.raw_os_error(), Some(32 | 33))
}

/// The first of `numbered(1)`, `numbered(2)`... that is free. It is taken by creating it empty,
/// because another copy of the game may want it too.
pub(crate) fn claim_name(numbered: impl Fn(u32) -> PathBuf) -> io::Result<PathBuf> {
    create_folder_for(&numbered(1))?;
    for path in (1..).map(numbered) {
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => return created.map(|_| path),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

pub(crate) fn create_folder_for(path: &Path) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// `None` if there is nothing of that name.
pub(crate) fn size(path: &Path) -> Option<u64> {
    path.metadata().ok().map(|it| it.len())
}

/// A folder that cannot be read counts as empty.
pub(crate) fn list(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Hold this from reading a file until it is written, because another copy of the game may be
/// running. A folder that cannot be locked cannot be written either, which the write reports.
pub(crate) fn lock_folder(folder: &Path) -> Option<LockedFile> {
    let path = folder.join(".lock");
    let file = create_folder_for(&path).and_then(|()| File::create(&path));
    let file = file.or_else(|_| File::open(&path));
    file.ok().filter(|file| file.lock().is_ok()).map(LockedFile)
}

/// No other copy of the game can lock the file until this is dropped, or its process ends.
pub(crate) struct LockedFile(File);

impl LockedFile {
    /// If the bytes cannot be written, no file is left.
    pub fn create(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let mut file = File::create(path)?;
        // Some file systems have no locks, and the file is still of use there.
        let _ = file.try_lock();
        let written = file.write_all(bytes).and_then(|()| file.sync_all());
        written.map(|()| Self(file)).inspect_err(|_| _ = remove(path))
    }

    /// Opens and locks the file. `None` if it is missing, or someone holds it.
    pub fn open(path: &Path) -> Option<Self> {
        let file = path.is_file().then(|| File::open(path).ok())??;
        (!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then(|| Self(file))
    }

    /// The first `most` bytes of a file that nobody holds.
    pub fn peek(path: &Path, most: usize) -> Option<Vec<u8>> {
        // On Windows only the holder of the lock can read the file.
        let (held, mut bytes) = (Self::open(path)?, Vec::new());
        (&held.0).take(most as u64).read_to_end(&mut bytes).ok().map(|_| bytes)
    }
}

/// Unlocks explicitly: closing would not, while a child process that is starting shares the file.
impl Drop for LockedFile {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_each_step_of_a_save_the_file_is_wholly_old_or_wholly_new() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scores.toml");
        replace(&path, b"old").unwrap();
        let mut seen = Vec::new();
        replace_in_steps(&path, b"new", || seen.push(fs::read_to_string(&path).unwrap())).unwrap();
        assert_eq!(seen, ["old", "old", "old", "new"]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_rename_that_is_denied_for_a_moment_is_tried_again_and_nothing_else_is() {
        use io::ErrorKind::{NotFound, PermissionDenied};
        for (kind, failures, expected) in [
            (PermissionDenied, 3, (true, 4)),
            (PermissionDenied, 99, (false, 9)),
            (NotFound, 3, (false, 1)),
        ] {
            let mut attempts = 0;
            let result = retry_while_denied(|| {
                attempts += 1;
                if attempts <= failures { Err(kind.into()) } else { Ok(()) }
            });
            assert_eq!((result.is_ok(), attempts), expected);
        }
    }

    #[test]
    fn a_name_is_given_out_once() {
        let folder = tempfile::tempdir().unwrap();
        let numbered = |number| folder.path().join(format!("new/{number}.csv"));
        assert_eq!([(); 2].map(|()| claim_name(numbered).unwrap()), [1, 2].map(numbered));
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_only_regular_files_are_touched() {
        let folder = tempfile::tempdir().unwrap();
        let [real, link, socket] = ["real", "link", "socket"].map(|it| folder.path().join(it));
        fs::write(&real, "old").unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        replace(&link, b"new").unwrap();
        assert!(link.is_symlink() && fs::read(&real).unwrap() == b"new");

        let _listener = std::os::unix::net::UnixListener::bind(&socket).unwrap();
        for error in [replace(&socket, b"").unwrap_err(), read_start(&socket, 1).unwrap_err()] {
            assert_eq!(error.to_string(), "it is not a regular file");
        }
    }
}
