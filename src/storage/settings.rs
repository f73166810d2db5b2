//! `settings.toml`.

use std::path::Path;

use bevy::{
    prelude::*,
    reflect::{TypeInfo, Typed},
};
use serde::{Deserialize, Serialize};
use toml::Value;

use super::{Notices, bindings::Bindings, files};

const FILE: &str = "settings.toml";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Quality {
    /// Low on a software renderer, and otherwise high.
    Auto,
    Low,
    High,
}

/// Amounts are percentages.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    pub music_volume: u32,
    pub effects_volume: u32,
    pub auto_fire: bool,
    pub dead_zone: u32,
    pub fullscreen: bool,
    /// Off by default, so that the frame rate shows all that a mode saves.
    pub vsync: bool,
    pub ui_scale: u32,
    pub quality: Quality,
    pub color_blind: bool,
    pub flashes: bool,
    pub shake: bool,
    pub seen_controls: bool,
    pub keys: Bindings<KeyCode>,
    pub pad: Bindings<GamepadButton>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            music_volume: 60,
            effects_volume: 70,
            auto_fire: false,
            dead_zone: 20,
            fullscreen: false,
            vsync: false,
            ui_scale: 100,
            quality: Quality::Auto,
            color_blind: false,
            flashes: true,
            shake: true,
            seen_controls: false,
            keys: default(),
            pad: default(),
        }
    }
}

impl Settings {
    pub const MOST_DEAD_ZONE: u32 = 60;
    pub const UI_SCALES: (u32, u32) = (70, 130);

    /// Takes the file's values one at a time, so that a bad one costs only itself.
    pub(super) fn load(folder: &Path, notices: &mut Notices) -> Self {
        let path = folder.join(FILE);
        let (mut settings, mut mistakes) = (Self::default(), Vec::new());
        for (key, value) in files::read(&path, notices) {
            let entries = match value {
                Value::Table(table) => {
                    table.into_iter().map(|(it, value)| (Some(it), value)).collect()
                }
                value => vec![(None, value)],
            };
            for (inner, value) in entries {
                match settings.with(&key, inner.as_deref(), value) {
                    Ok(changed) => settings = changed,
                    Err(cause) => {
                        let inner = inner.map_or(String::new(), |inner| format!(".{inner}"));
                        mistakes.push(format!("`{key}{inner}` is ignored: {cause}"));
                    }
                }
            }
        }
        if !mistakes.is_empty() {
            notices.add(format!("{}: {}.", path.display(), mistakes.join("; ")));
        }
        settings
    }

    fn with(&self, key: &str, inner: Option<&str>, value: Value) -> Result<Self, String> {
        let mut all = Value::try_from(self).map_err(|error| error.to_string())?;
        let mut path = [key].into_iter().chain(inner);
        let slot = path.try_fold(&mut all, |table, name| table.get_mut(name.to_lowercase()));
        let slot = slot.ok_or("there is no such setting")?;
        *slot = match respell(value) {
            single @ Value::String(_) if slot.is_array() => Value::Array(vec![single]),
            value => value,
        };
        let changed: Self = all.try_into().map_err(|error: toml::de::Error| {
            // What follows can be a list of two hundred key names.
            error.message().split(", expected one of").next().unwrap_or_default().trim().to_owned()
        })?;
        let amounts = [
            (changed.music_volume, (0, 100)),
            (changed.effects_volume, (0, 100)),
            (changed.dead_zone, (0, Self::MOST_DEAD_ZONE)),
            (changed.ui_scale, Self::UI_SCALES),
        ];
        match amounts.into_iter().find(|&(amount, (least, most))| !(least..=most).contains(&amount))
        {
            Some((_, (least, most))) => Err(format!("it must be from {least} to {most}")),
            None => Ok(changed),
        }
    }

    pub(super) fn save(&self, folder: &Path, notices: &mut Notices) {
        let (path, mut mistakes) = (folder.join(FILE), Notices::default());
        Self::load(folder, &mut mistakes);
        // The lines that were ignored are about to go, so the file that has them is kept.
        if !mistakes.0.is_empty() && path.exists() {
            files::keep_aside(&path, |from, to| std::fs::copy(from, to).map(drop));
        }
        files::write(&path, self, notices);
    }
}

/// Gives a word the letter case that the reader expects.
fn respell(value: Value) -> Value {
    let variants =
        |info: &TypeInfo| info.as_enum().map(|it| it.variant_names().to_vec()).unwrap_or_default();
    match value {
        Value::Array(values) => Value::Array(values.into_iter().map(respell).collect()),
        Value::String(word) => {
            let names = [
                variants(KeyCode::type_info()),
                variants(GamepadButton::type_info()),
                vec!["auto", "low", "high"],
            ];
            let known =
                names.concat().into_iter().find(|name| name.eq_ignore_ascii_case(word.trim()));
            Value::String(known.map_or(word, str::to_owned))
        }
        other => other,
    }
}
