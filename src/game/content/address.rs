//! Finding the line of a value in a stage file, from an address such as `boss/attacks/0/pattern`.
//!
//! `ron` gives a line only with an error, so the file is read again and made to fail at that value.

use std::fmt;

use ron::{Options, error::SpannedResult};
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// Pairs each of `items` with its address. `list` is the address of the list itself.
pub(super) fn addressed<T>(
    list: impl fmt::Display,
    items: &[T],
) -> impl Iterator<Item = (String, &T)> {
    items.iter().enumerate().map(move |(index, item)| (format!("{list}/{index}"), item))
}

/// `text` must have loaded as a stage, which has bounded its depth.
pub(super) fn line_of(address: &str, text: &str) -> usize {
    let options = Options::default().without_recursion_limit();
    let found: SpannedResult<()> = options.from_str_seed(text, Seeker(address));
    found.err().map_or(1, |error| error.span.end.line)
}

/// Walks down to a value, and fails there. It holds what is left of the address.
#[derive(Clone, Copy)]
struct Seeker<'a>(&'a str);

impl<'a> Seeker<'a> {
    /// The field or the index to go into, and the seeker for what is in it.
    fn step(self) -> (&'a str, Self) {
        let (step, rest) = self.0.split_once('/').unwrap_or((self.0, ""));
        (step, Self(rest))
    }
}

impl<'de> DeserializeSeed<'de> for Seeker<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        if self.0.is_empty() { Err(Error::custom("here")) } else { input.deserialize_any(self) }
    }
}

impl<'de> Visitor<'de> for Seeker<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        self.deserialize(input)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let (index, inner) = self.step();
        for _ in 0..index.parse().unwrap_or(0) {
            list.next_element::<IgnoredAny>()?;
        }
        list.next_element_seed(inner).map(drop)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let (wanted, inner) = self.step();
        while let Some(name) = fields.next_key::<&str>()? {
            if name == wanted {
                return fields.next_value_seed(inner);
            }
            fields.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
