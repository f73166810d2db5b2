//! Turning a file's bytes into text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes by the byte order mark if there is one, and otherwise as UTF-8.
///
/// The fallbacks are for files that the first release opened (see `tests/samples/v1/assets`):
/// UTF-16 with no mark, text in one of the `legacy` encodings, and Latin-1.
pub(crate) fn decode<'a>(bytes: &'a [u8], legacy: &[&'static Encoding]) -> Cow<'a, str> {
    let fits = |it: &&'static Encoding| {
        it.decode_without_bom_handling_and_without_replacement(bytes).is_some()
    };
    let unmarked = match bytes {
        [0, 1..=127, ..] => UTF_16BE,
        [1..=127, 0, ..] => UTF_16LE,
        _ => [UTF_8].iter().chain(legacy).copied().find(fits).unwrap_or(WINDOWS_1252),
    };
    unmarked.decode(bytes).0
}

/// A text file in any usual encoding, with `\n` for every line ending.
pub(crate) fn text(bytes: &[u8]) -> String {
    decode(bytes, &[]).replace("\r\n", "\n").replace('\r', "\n")
}
