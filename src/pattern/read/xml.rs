//! Makes a file fit for the XML parser, and translates that parser's errors.
//!
//! The parser is strict where old pattern files are not: about what comes before the declaration
//! or after the root, and about `--` in comments. It also recurses, and expands the entities that
//! a DOCTYPE declares. So one pass measures the nesting and blanks all that carries no meaning.
//! A space replaces each byte, which keeps offsets valid for the original text.

use roxmltree::{Document, Error};

use super::{
    look,
    source::{Mistake, Source},
};
use crate::pattern::limits::{MAX_ATTRIBUTES, MAX_NAMESPACE_PREFIXES, MAX_XML_DEPTH};

/// Returns the text with only its root element, less ordinary comments, left in.
pub(super) fn strip(source: &mut Source) -> Result<String, Mistake> {
    let text = source.text;
    let mut kept = String::with_capacity(text.len());
    let mut depth = 0_usize;
    let mut root_closed = false;
    while kept.len() < text.len() {
        let offset = kept.len();
        let rest = &text[offset..];
        let (piece, length) = first_piece(rest).map_err(|cause| Mistake::at(offset, cause))?;
        let keep = match piece {
            Piece::Ignored => false,
            Piece::Look if depth == 0 => return Err(Mistake::at(offset, look::MISPLACED)),
            Piece::Text if rest[..length].trim().is_empty() => false,
            _ if root_closed => {
                source.warn_of(Mistake::at(offset, "everything after </bulletml> is ignored"));
                break;
            }
            _ => true,
        };
        match piece {
            Piece::Open | Piece::Empty if depth == MAX_XML_DEPTH => {
                let cause = format!("elements nest more than {MAX_XML_DEPTH} deep");
                return Err(Mistake::at(offset, cause));
            }
            Piece::Open => depth += 1,
            Piece::Close => depth = depth.saturating_sub(1),
            _ => {}
        }
        root_closed |= depth == 0 && matches!(piece, Piece::Close | Piece::Empty);
        if keep {
            // The parser would shorten CRLF to LF, and so shift the offsets inside expressions.
            kept.push_str(&rest[..length].replace('\r', " "));
        } else {
            kept.extend(std::iter::repeat_n(' ', length));
        }
    }
    if let Some((offset, _)) = kept.match_indices("xmlns:").nth(MAX_NAMESPACE_PREFIXES) {
        let cause = format!("more than {MAX_NAMESPACE_PREFIXES} namespace prefixes");
        return Err(Mistake::at(offset, cause));
    }
    Ok(kept)
}

#[derive(Clone, Copy)]
enum Piece {
    Open,
    Close,
    Empty,
    Text,
    Look,
    Ignored,
}

/// What `text` starts with, and how many bytes that takes.
fn first_piece(text: &str) -> Result<(Piece, usize), String> {
    let through = |open: &str, close: &str| match text[open.len()..].find(close) {
        Some(inside) => Ok(open.len() + inside + close.len()),
        None => Err(format!("this {open} is never closed with {close}")),
    };
    if text.starts_with("<!--") {
        let length = through("<!--", "-->")?;
        let is_look = look::settings_start(&text[4..length - 3]).is_some();
        Ok((if is_look { Piece::Look } else { Piece::Ignored }, length))
    } else if text.starts_with("<![CDATA[") {
        Ok((Piece::Text, through("<![CDATA[", "]]>")?))
    } else if text.starts_with("<?") {
        Ok((Piece::Ignored, through("<?", "?>")?))
    } else if text.starts_with("<!") {
        Ok((Piece::Ignored, doctype_length(text).ok_or("this DOCTYPE is never closed with >")?))
    } else if text.starts_with('<') {
        tag(text)
    } else {
        Ok((Piece::Text, text.find('<').unwrap_or(text.len())))
    }
}

fn tag(text: &str) -> Result<(Piece, usize), String> {
    let mut length = 1;
    for _ in 0..=MAX_ATTRIBUTES {
        let stop = text[length..].find(['"', '\'', '<', '>']).map(|found| length + found);
        let Some(stop) = stop.filter(|&stop| !text[stop..].starts_with('<')) else {
            return Err("this tag is never closed with >".into());
        };
        match &text[stop..=stop] {
            ">" if text.starts_with("</") => return Ok((Piece::Close, stop + 1)),
            ">" if text[..stop].ends_with('/') => return Ok((Piece::Empty, stop + 1)),
            ">" => return Ok((Piece::Open, stop + 1)),
            quote => {
                let value = text[stop + 1..].split_once(quote).map(|(value, _)| value);
                let value = value.filter(|value| !value.contains('<'));
                length = stop + 2 + value.ok_or("a quote in this tag is never closed")?.len();
            }
        }
    }
    Err(format!("an element has more than {MAX_ATTRIBUTES} attributes"))
}

/// A DOCTYPE can hold declarations of its own, each with quotes and angle brackets.
fn doctype_length(text: &str) -> Option<usize> {
    let (mut length, mut open) = (0, 0);
    loop {
        length += text[length..].find(['"', '\'', '<', '>'])?;
        let rest = &text[length..];
        match &rest[..1] {
            "<" if rest.starts_with("<!--") => length += rest.find("-->")? + 2,
            "<" => open += 1,
            ">" if open == 1 => return Some(length + 1),
            ">" => open -= 1,
            quote => length += 1 + rest[1..].find(quote)?,
        }
        length += 1;
    }
}

/// Parses what [`strip`] returned.
pub(super) fn parse(stripped: &str) -> Result<Document<'_>, Mistake> {
    Document::parse(stripped).map_err(|error| {
        let end = stripped.trim_end().len();
        let cause = match &error {
            Error::NoRootNode => return Mistake::at(0, "the file has no <bulletml> element"),
            Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
                return Mistake::at(end, "the file ends before </bulletml>");
            }
            Error::UnexpectedCloseTag(open, found, _) => {
                format!("expected </{open}>, found </{found}>")
            }
            Error::UnknownEntityReference(name, _) => {
                format!("entities such as &{name}; are not expanded; write the value itself")
            }
            // Its own position counts in the stripped text, so it would mislead.
            _ => format!("not valid XML: {error}").replace(&format!(" at {}", error.pos()), ""),
        };
        Mistake::at(offset_of(error.pos(), stripped), cause)
    })
}

fn offset_of(position: roxmltree::TextPos, text: &str) -> usize {
    let lines_before = text.split_inclusive('\n').take(position.row as usize - 1);
    let line_start: usize = lines_before.map(str::len).sum();
    let characters_before = text[line_start..].chars().take(position.col as usize - 1);
    line_start + characters_before.map(char::len_utf8).sum::<usize>()
}
