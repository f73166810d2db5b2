//! Reads a `.sounds` file: named stacks of tones, and drum kits made of them.

use std::collections::BTreeMap;

use super::oscillator::Wave;
use super::text::{Error, Parsed, Source, setting};
use super::tone::Tone;
use crate::suggest::did_you_mean;

/// The most tones in a sound or kit. Kits can be made of kits, and so could double without end.
const MOST_TONES: usize = 96;

/// Each tone, with the letter that strikes it if it is a drum's.
pub(super) type Sound = Vec<(Option<char>, Tone)>;

#[derive(Default)]
pub(super) struct Sounds<'a>(BTreeMap<&'a str, Sound>);

impl<'a> Sounds<'a> {
    pub(super) fn parse(source: Source<'a>) -> Result<Self, Error> {
        let mut sounds = Self::default();
        source.read(|words| sounds.take(words))?;
        Ok(sounds)
    }

    pub(super) fn get(&self, name: &str) -> Parsed<&Sound> {
        self.0.get(name).ok_or_else(|| {
            let hint = did_you_mean(name, self.0.keys().copied());
            format!("there is no sound `{name}`{hint}")
        })
    }

    fn take(&mut self, words: &[&'a str]) -> Parsed<()> {
        let mut tones = Vec::new();
        match *words {
            ["tone", _, wave, ref settings @ ..] => {
                let mut tone = Tone::new(Wave::parse(wave)?);
                for word in settings {
                    let (key, value) = setting(word)?;
                    tone.set(key, value)?;
                }
                tones.push((None, tone));
            }
            ["kit", _, ref drums @ ..] => {
                for word in drums {
                    let (key, name) = setting(word)?;
                    let letter = key.parse().ok().filter(char::is_ascii_lowercase);
                    let letter = letter.ok_or_else(|| format!("`{key}` is not a small letter"))?;
                    tones.extend(self.get(name)?.iter().map(|it| (Some(letter), it.1)));
                }
            }
            _ => return Err("expected `tone NAME WAVE ...` or `kit NAME ...`".into()),
        }
        let sound = self.0.entry(words[1]).or_default();
        if sound.len() + tones.len() > MOST_TONES {
            return Err(format!("`{}` is over the limit of {MOST_TONES} tones", words[1]));
        }
        sound.extend(tones);
        Ok(())
    }
}
