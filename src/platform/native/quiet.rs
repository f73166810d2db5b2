//! Keeps the drivers' own messages off standard error while a GPU or a sound device is
//! looked for.

#[cfg(target_os = "linux")]
static GAG: std::sync::Mutex<Option<gag::Gag>> = std::sync::Mutex::new(None);

/// Mesa and ALSA write to the descriptor itself, about everything that they try. Setting
/// `RUST_LOG` lets that through. So does a panic, from then on.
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
