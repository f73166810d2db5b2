//! Keeps the drivers' own messages off standard error while a GPU or a sound device is
//! looked for.

#[cfg(target_os = "linux")]
static GAG: std::sync::Mutex<Option<gag::Gag>> = std::sync::Mutex::new(None);

/// Runs `work` with standard error silenced, since Mesa and ALSA log all that they try there.
/// Setting `RUST_LOG` turns the silencing off, and a panic ends it.
#[cfg(target_os = "linux")]
pub(crate) fn quietly<T>(work: impl FnOnce() -> T) -> T {
    static HOOK: std::sync::Once = std::sync::Once::new();
    let set = |gag| GAG.lock().map(|mut held| *held = gag).unwrap_or_default();
    HOOK.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            set(None);
            usual(panic);
        }));
    });
    set(std::env::var_os("RUST_LOG").is_none().then(gag::Gag::stderr).and_then(Result::ok));
    let result = work();
    set(None);
    result
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn quietly<T>(work: impl FnOnce() -> T) -> T {
    work()
}
