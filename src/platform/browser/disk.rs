//! Files, as the page keeps them in the browser's database. A folder is only a part of their names.

use std::{
    io,
    path::{Path, PathBuf},
};

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = readFile)]
    fn read_file(name: &str, most: usize) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = writeFile)]
    fn write_file(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = removeFile)]
    fn remove_file(name: &str);
    #[wasm_bindgen(js_name = fileSize)]
    fn file_size(name: &str) -> Option<usize>;
    #[wasm_bindgen(js_name = fileNames)]
    fn file_names() -> Vec<String>;
    #[wasm_bindgen(js_name = isLocked)]
    fn is_locked(name: &str) -> bool;
    fn lock(name: &str);
    fn unlock(name: &str);
}

pub(crate) fn usual_data_dir() -> PathBuf {
    PathBuf::new()
}

pub(crate) fn read_start(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let missing = || io::Error::new(io::ErrorKind::NotFound, "there is no such file");
    read_file(&path.to_string_lossy(), most).ok_or_else(missing)
}

/// A write fails only after this has returned, so the page itself reports that and tries again.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_file(&path.to_string_lossy(), bytes);
    Ok(())
}

pub(crate) fn check_replaceable(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn create_folder_for(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    replace(to, &read_start(from, usize::MAX)?)?;
    remove(from)
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    remove_file(&path.to_string_lossy());
    Ok(())
}

pub(crate) fn size(path: &Path) -> Option<u64> {
    file_size(&path.to_string_lossy()).map(|bytes| bytes as u64)
}

pub(crate) fn list(folder: &Path) -> impl Iterator<Item = PathBuf> {
    file_names().into_iter().map(PathBuf::from).filter(move |path| path.parent() == Some(folder))
}

pub(crate) fn claim_name(numbered: impl Fn(u32) -> PathBuf) -> io::Result<PathBuf> {
    let free = (1..).map(numbered).find(|path| size(path).is_none());
    let path = free.ok_or(io::ErrorKind::AlreadyExists)?;
    replace(&path, &[]).map(|()| path)
}

/// A page cannot wait for a lock. Tabs tell each other of every write instead.
pub(crate) fn lock_folder(_: &Path) -> Option<LockedFile> {
    None
}

pub(crate) struct LockedFile(String);

impl LockedFile {
    pub fn create(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        replace(path, bytes).map(|()| Self::lock(path))
    }

    pub fn open(path: &Path) -> Option<Self> {
        Self::peek(path, 0).map(|_| Self::lock(path))
    }

    pub fn peek(path: &Path, most: usize) -> Option<Vec<u8>> {
        read_start(path, most).ok().filter(|_| !is_locked(&path.to_string_lossy()))
    }

    fn lock(path: &Path) -> Self {
        let name = path.to_string_lossy().into_owned();
        lock(&name);
        Self(name)
    }
}

impl Drop for LockedFile {
    fn drop(&mut self) {
        unlock(&self.0);
    }
}
