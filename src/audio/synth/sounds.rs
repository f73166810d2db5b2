//! Reads a `.sounds` file: named stacks of tones, and drum kits made of them.

use std::collections::BTreeMap;

use super::oscillator::Wave;
use super::text::{Error, Parsed, Source, setting};
use super::tone::Tone;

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
        self.0.get(name).ok_or_else(|| format!("there is no sound `{name}`"))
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
        self.0.entry(words[1]).or_default().extend(tones);
        Ok(())
    }
}
