//! Works out a file's encoding.

use std::borrow::Cow;

use encoding_rs::{EUC_JP, Encoding, SHIFT_JIS};

use crate::disk;

/// Decodes a file and drops its byte-order mark. It cannot fail: all of BulletML's own syntax is
/// ASCII, so a wrong guess can only garble comments and labels.
pub(in crate::pattern) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // Many old patterns have Japanese comments and declare nothing.
    disk::decode(bytes, declared(bytes).into_iter().chain([EUC_JP, SHIFT_JIS]))
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let rest = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
    let declaration = str::from_utf8(rest.split(|&byte| byte == b'>').next()?).ok()?;
    let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible())
}
