//! What an X server knows and winit does not pass on.

use std::sync::LazyLock;

use x11rb::{
    protocol::xproto::{AtomEnum, ConnectionExt},
    rust_connection::RustConnection,
};

/// The connection to the X server. Under Wayland that is XWayland, which has the same keyboard.
static SERVER: LazyLock<Option<RustConnection>> =
    LazyLock::new(|| x11rb::connect(None).ok().map(|(connection, _)| connection));

/// What `count` keys type with no modifier, from Linux's scan code `first`. Only Latin-1 is known.
pub(crate) fn characters(first: u8, count: u8) -> Option<Vec<Option<char>>> {
    let reply = SERVER.as_ref()?.get_keyboard_mapping(first + 8, count).ok()?.reply().ok()?;
    let symbols = reply.keysyms.chunks(usize::from(reply.keysyms_per_keycode).max(1));
    Some(symbols.map(|all| u8::try_from(all[0]).ok().map(char::from)).collect())
}

/// Asks the server, because winit only remembers what it last asked the window manager for.
pub(super) fn is_fullscreen(window: u32) -> Option<bool> {
    let server = SERVER.as_ref()?;
    let atom =
        |name: &str| Some(server.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom);
    let (state, fullscreen) = (atom("_NET_WM_STATE")?, atom("_NET_WM_STATE_FULLSCREEN")?);
    let reply =
        server.get_property(false, window, state, AtomEnum::ATOM, 0, 64).ok()?.reply().ok()?;
    Some(reply.value32().is_some_and(|mut all| all.any(|it| it == fullscreen)))
}
