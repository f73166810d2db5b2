//! The arguments that came in, and the text that goes out.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
};

use bevy::{
    app::PluginGroupBuilder,
    log::{
        LogPlugin,
        tracing_subscriber::{EnvFilter, fmt},
    },
};

/// It does not return if they are wrong, or ask for help.
pub(crate) fn arguments<T: clap::Parser>() -> Option<T> {
    // The packaged program has no console of its own, and a double click gives it none to share.
    #[cfg(windows)]
    let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
    Some(T::parse())
}

/// Logs warnings, or what `RUST_LOG` asks for. Bevy's own plugin would write colour codes to a file.
pub(crate) fn with_log(plugins: PluginGroupBuilder, filter: &str) -> PluginGroupBuilder {
    let usual = |_| EnvFilter::new(format!("warn,{filter}"));
    let log = fmt().with_env_filter(EnvFilter::try_from_default_env().unwrap_or_else(usual));
    let log = if io::stderr().is_terminal() { log } else { log.with_ansi(false) };
    let _ = log.with_writer(io::stderr).try_init();
    plugins.disable::<LogPlugin>()
}

/// A command's result.
pub(crate) fn print(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

/// Like `eprintln!`, which would panic on a closed pipe.
pub(crate) fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Why the program is about to end.
pub(crate) fn tell_error(cause: impl Display) {
    tell(format_args!("error: {cause}"));
    #[cfg(windows)]
    if std::os::windows::io::AsRawHandle::as_raw_handle(&io::stderr()).is_null() {
        use winsafe::{HWND, co::MB};
        let text = format!("Cachestorm stopped: {cause}");
        let _ = HWND::GetDesktopWindow().MessageBox(&text, "Cachestorm", MB::ICONERROR);
    }
}
