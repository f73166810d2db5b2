//! Works out a file's encoding.

use std::borrow::Cow;

use encoding_rs::{EUC_JP, Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes a file and drops its byte-order mark. It cannot fail: all of BulletML's own syntax is
/// ASCII, so a wrong guess can only garble comments and labels.
pub(in crate::pattern) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Some((encoding, mark)) = Encoding::for_bom(bytes).or_else(|| unmarked_utf16(bytes)) {
        return encoding.decode_without_bom_handling(&bytes[mark..]).0;
    }
    // UTF-8 goes before the declaration, which editors leave alone when they convert a file.
    // Other text is almost never valid UTF-8 by accident. Many old patterns have Japanese comments
    // and declare nothing.
    [Some(UTF_8), declared(bytes), Some(EUC_JP), Some(SHIFT_JIS)]
        .into_iter()
        .flatten()
        .find_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes))
        .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
}

/// A file starts with an ASCII character, which UTF-16 pairs with a zero byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    match bytes {
        [0, 1..=127, ..] => Some((UTF_16BE, 0)),
        [1..=127, 0, ..] => Some((UTF_16LE, 0)),
        _ => None,
    }
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let rest = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
    let declaration = str::from_utf8(rest.split(|&byte| byte == b'>').next()?).ok()?;
    let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible())
}
