//! WebAssembly in a page. What this imports is in `web/site`.

pub(crate) mod console;
pub(crate) mod disk;
pub(crate) mod machine;
pub(crate) mod sound;
pub(crate) mod threads;
pub(crate) mod transfer;

pub(crate) fn quietly<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// A web page receives no signals.
pub(crate) mod signals {
    pub(crate) fn close_window_on_signal() {}

    pub(crate) fn catch() {}

    pub(crate) fn is_caught() -> bool {
        false
    }
}
