//! The names of keys and pad buttons, as people type them in `settings.toml`.

use bevy::{prelude::*, reflect::Typed};

use crate::suggest::did_you_mean;

/// What people type, in lower case and with no spaces, and Bevy's names for it.
type Aliases = &'static [(&'static [&'static str], &'static [&'static str])];

const KEYS: Aliases = &[
    (&["shift"], &["ShiftLeft", "ShiftRight"]),
    (&["ctrl", "control"], &["ControlLeft", "ControlRight"]),
    (&["alt", "option"], &["AltLeft", "AltRight"]),
    (&["super", "win", "windows", "cmd", "command"], &["SuperLeft", "SuperRight"]),
    (&["leftshift", "lshift"], &["ShiftLeft"]),
    (&["rightshift", "rshift"], &["ShiftRight"]),
    (&["leftctrl", "lctrl", "ctrlleft", "leftcontrol"], &["ControlLeft"]),
    (&["rightctrl", "rctrl", "ctrlright", "rightcontrol"], &["ControlRight"]),
    (&["leftalt", "lalt"], &["AltLeft"]),
    (&["rightalt", "ralt", "altgr"], &["AltRight"]),
    (&["esc"], &["Escape"]),
    (&["return"], &["Enter"]),
    (&["spacebar"], &["Space"]),
    (&["del"], &["Delete"]),
    (&[","], &["Comma"]),
    (&["."], &["Period"]),
    (&["/"], &["Slash"]),
    (&[";"], &["Semicolon"]),
    (&["'"], &["Quote"]),
    (&["["], &["BracketLeft"]),
    (&["]"], &["BracketRight"]),
    (&["\\"], &["Backslash"]),
    (&["-"], &["Minus"]),
    (&["="], &["Equal"]),
    (&["`"], &["Backquote"]),
];

/// Bevy calls a bumper `Trigger`, and a trigger `Trigger2`.
const BUTTONS: Aliases = &[
    (&["a", "cross"], &["South"]),
    (&["b", "circle"], &["East"]),
    (&["x", "square"], &["West"]),
    (&["y", "triangle"], &["North"]),
    (&["lb", "l1", "leftbumper"], &["LeftTrigger"]),
    (&["rb", "r1", "rightbumper"], &["RightTrigger"]),
    (&["lt", "l2"], &["LeftTrigger2"]),
    (&["rt", "r2"], &["RightTrigger2"]),
    (&["back"], &["Select"]),
];

pub(super) fn keys_named(word: &str) -> Result<Vec<&'static str>, String> {
    named::<KeyCode>("key", word, KEYS, &["", "key", "digit", "arrow"])
}

pub(super) fn buttons_named(word: &str) -> Result<Vec<&'static str>, String> {
    named::<GamepadButton>("button", word, BUTTONS, &["", "dpad"])
}

/// A name may leave out one of `prefixes`, as `C` does for `KeyC`.
fn named<T: Typed>(
    what: &str,
    word: &str,
    aliases: Aliases,
    prefixes: &[&str],
) -> Result<Vec<&'static str>, String> {
    let names = T::type_info().as_enum().map_or(&[][..], |it| it.variant_names());
    let mut typed = word.trim().to_lowercase();
    if typed.len() > 1 {
        typed.retain(|it| !" _-".contains(it));
    }
    let with = |prefix: &&str| {
        let full = format!("{prefix}{typed}");
        names.iter().find(|name| name.eq_ignore_ascii_case(&full)).map(|&name| vec![name])
    };
    let alias =
        || aliases.iter().find(|(typings, _)| typings.contains(&&*typed)).map(|it| it.1.to_vec());
    prefixes.iter().find_map(with).or_else(alias).ok_or_else(|| {
        let known =
            names.iter().chain(aliases.iter().flat_map(|it| it.0)).filter(|it| it.len() > 1);
        format!("there is no {what} \"{word}\"{}", did_you_mean(word, known.copied()))
    })
}
