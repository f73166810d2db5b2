//! The XML of a pattern file, as a flat run of nodes that know where they stand.
//!
//! `quick_xml` reads it because it is as lenient as old pattern files need, does not recurse, and
//! expands no entity that a DOCTYPE declares.

use std::borrow::Cow;

use encoding_rs::{EUC_JP, Encoding, SHIFT_JIS, UTF_8};
use quick_xml::{
    Error, Reader, XmlVersion,
    errors::SyntaxError,
    escape::unescape,
    events::{BytesStart, BytesText, Event, attributes::AttrError},
    name::QName,
};

use super::{look, source::Mistake};
use crate::{encoding, pattern::limits::MAX_ATTRIBUTES};

/// Old patterns are often Japanese and declare nothing. Read as anything else, the full-width
/// spaces in their expressions would not be white space.
pub(in crate::pattern) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let declared = match Reader::from_reader(bytes.trim_ascii_start()).read_event() {
        Ok(Event::Decl(it)) => it.encoding().and_then(|label| Encoding::for_label(&label.ok()?)),
        _ => None,
    };
    let declared = declared.filter(|it| it.is_ascii_compatible()).unwrap_or(UTF_8);
    encoding::decode(bytes, &[declared, EUC_JP, SHIFT_JIS])
}

pub(super) enum Node<'a> {
    Open(Tag),
    /// A closing tag, with the element's name.
    Close(&'a str),
    /// The text between two other nodes. A comment becomes spaces, so that offsets stay true.
    Text(String),
    /// The inside of a comment that gives a bullet its look.
    Look(&'a str),
    End,
}

pub(super) struct Tag {
    pub name: String,
    pub attributes: Vec<Attribute>,
    /// As in `<vanish/>`.
    pub closes_itself: bool,
}

pub(super) struct Attribute {
    pub name: String,
    pub value: String,
    pub name_offset: usize,
    pub value_offset: usize,
}

/// A name, less its namespace prefix.
pub(super) fn local(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, local)| local)
}

pub(super) struct Nodes<'a> {
    text: &'a str,
    /// Where the next node starts.
    offset: usize,
}

impl<'a> Nodes<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    /// The next node, and its offset. Text that is only white space is passed over.
    pub fn next(&mut self) -> Result<(usize, Node<'a>), Mistake> {
        let (text_start, mut text) = (self.offset, String::new());
        loop {
            let start = self.offset;
            let (event, raw) =
                first_event(&self.text[start..]).map_err(|it| Mistake::at(start, it))?;
            let inside = |open: &str, close: &str| &raw[open.len()..raw.len() - close.len()];
            let node = match event {
                Event::Start(ref tag) | Event::Empty(ref tag) => {
                    Some(Node::Open(read_tag(tag, raw, start)?))
                }
                Event::End(_) => Some(Node::Close(inside("</", ">").trim_end())),
                Event::Eof => Some(Node::End),
                Event::Comment(_) if look::settings_start(inside("<!--", "-->")).is_some() => {
                    Some(Node::Look(inside("<!--", "-->")))
                }
                _ => None,
            };
            match (node, event) {
                (Some(_), _) if !text.trim().is_empty() => {
                    return Ok((text_start, Node::Text(text)));
                }
                (Some(node), _) => {
                    self.offset += raw.len();
                    return Ok((start, node));
                }
                (_, Event::Text(_)) => text += raw,
                (_, Event::CData(_)) => text += inside("<![CDATA[", "]]>"),
                (_, Event::GeneralRef(_)) => {
                    let cause =
                        format!("entities such as {raw} are not expanded; write the value itself");
                    text += &unescape(raw).map_err(|_| Mistake::at(start, cause))?;
                }
                _ => text.extend(std::iter::repeat_n(' ', raw.len())),
            }
            self.offset += raw.len();
        }
    }
}

/// The first XML event in `text`, and the part of `text` that it covers.
fn first_event(text: &str) -> Result<(Event<'_>, &str), String> {
    let starts = |start: &str| text.starts_with(start);
    if starts("<!") && !starts("<!--") && !starts("<![CDATA[") {
        let length = declaration_length(text).ok_or("this DOCTYPE is never closed with >")?;
        return Ok((Event::DocType(BytesText::new("")), &text[..length]));
    }
    // The reader would drop this as a byte order mark, and the offsets would slip.
    if starts("\u{feff}") {
        return Ok((Event::Text(BytesText::new("")), "\u{feff}"));
    }
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_unmatched_ends = true;
    let event = reader.read_event().map_err(|error| match error {
        Error::Syntax(SyntaxError::UnclosedComment) => "this <!-- is never closed with -->".into(),
        Error::Syntax(SyntaxError::UnclosedTag) => UNCLOSED_TAG.into(),
        Error::Syntax(
            SyntaxError::UnclosedSingleQuotedAttributeValue
            | SyntaxError::UnclosedDoubleQuotedAttributeValue,
        ) => UNCLOSED_QUOTE.into(),
        other => format!("not valid XML: {other}"),
    })?;
    Ok((event, &text[..text.len() - reader.into_inner().len()]))
}

/// The first release skipped any `<!...>` whose brackets and quotes pair up: a garbled DOCTYPE, or
/// a comment that has lost a dash. The reader would refuse those files.
fn declaration_length(text: &str) -> Option<usize> {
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

const UNCLOSED_TAG: &str = "this tag is never closed with >";
const UNCLOSED_QUOTE: &str = "a quote in this tag is never closed";

/// `raw` is the tag as it was written, at `start`.
fn read_tag(tag: &BytesStart, raw: &str, start: usize) -> Result<Tag, Mistake> {
    let mistake = |cause: &dyn ToString| Mistake::at(start, cause.to_string());
    if let Some((own, _)) = raw[1..].split_once('<') {
        let is_quoted = own.matches(['"', '\'']).count() % 2 == 1;
        return Err(mistake(&if is_quoted { UNCLOSED_QUOTE } else { UNCLOSED_TAG }));
    }
    let offset_of = |part: &[u8]| start + (part.as_ptr().addr() - raw.as_ptr().addr());
    let name_of = |name: QName| String::from_utf8_lossy(name.0).into_owned();
    let mut attributes = Vec::new();
    for (count, attribute) in tag.attributes().enumerate() {
        if count == MAX_ATTRIBUTES {
            return Err(mistake(&format!("an element has more than {MAX_ATTRIBUTES} attributes")));
        }
        let it = attribute.map_err(|error| {
            let (position, cause) = match error {
                AttrError::ExpectedEq(at) => (at, "expected = after the attribute's name"),
                AttrError::Duplicated(at, _) => (at, "this attribute is given twice"),
                AttrError::ExpectedValue(at)
                | AttrError::UnquotedValue(at)
                | AttrError::ExpectedQuote(at, _) => (at, "expected a quote"),
            };
            Mistake::at(start + "<".len() + position, format!("not valid XML: {cause}"))
        })?;
        let value = it.normalized_value(XmlVersion::Implicit1_0);
        let value = value.map_err(|cause| mistake(&format!("not valid XML: {cause}")))?;
        if it.key.as_namespace_binding().is_none() {
            let (name_offset, value_offset) = (offset_of(it.key.0), offset_of(&it.value));
            let (name, value) = (name_of(it.key), value.into_owned());
            attributes.push(Attribute { name, value, name_offset, value_offset });
        }
    }
    Ok(Tag { name: name_of(tag.name()), attributes, closes_itself: raw.ends_with("/>") })
}
