//! Reading the RON of a stage or an arena, and saying what is wrong with it in its author's terms.

use ron::{
    Error, Options,
    error::{Position, SpannedError},
    extensions::Extensions,
};

use serde::de::DeserializeOwned;

use super::body::MOST_PARTS;
use crate::{encoding, suggest::did_you_mean};

/// `ron` counts four levels for a limb on a limb, and some more for what is around the body.
const MOST_LEVELS: usize = 4 * MOST_PARTS + 32;
/// The most characters of a word that a message quotes.
const MOST_QUOTED: usize = 24;

pub(super) const BACKSLASH: &str = "a path has `/` between its folders, and no backslash";
const COMMA_IN_NUMBER: &str = "a number has no comma in it: write 0.5, and 1000 or 1_000";
const COMMENT: &str = "a comment starts with `//`";

pub(super) struct Mistake {
    pub line: usize,
    pub cause: String,
}

/// A stage file's text. Stored stages may write `é` as `\xe9`, which `ron` no longer reads, so
/// such an escape is turned into `\u{e9}`.
pub(super) fn text_of(bytes: &[u8]) -> String {
    let respell = |piece: &str| {
        let mut parts = piece.split("\\x");
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |text, part| match part.get(..2).map(|it| u8::from_str_radix(it, 16)) {
            Some(Ok(code @ 0x80..)) => text + &format!("\\u{{{code:x}}}{}", &part[2..]),
            _ => text + "\\x" + part,
        })
    };
    encoding::text(bytes).split("\\\\").map(respell).collect::<Vec<_>>().join("\\\\")
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Mistake> {
    let options = Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MOST_LEVELS);
    options.from_str(text).map_err(|SpannedError { code, span }| {
        let (before, after) = text.split_at(offset_of(span.end, text));
        unclosed_text(&code, before).unwrap_or_else(|| {
            let cause = wrong_meaning(&code, before, after)
                .or_else(|| slip(before, after))
                .unwrap_or_else(|| wrong_syntax(&code, after));
            Mistake { line: span.end.line, cause }
        })
    })
}

fn offset_of(Position { line, col }: Position, text: &str) -> usize {
    let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    start + text[start..].chars().take(col - 1).map(char::len_utf8).sum::<usize>()
}

/// A string with no closing quote runs on to the next one's opening quote, often lines later.
fn unclosed_text(error: &Error, before: &str) -> Option<Mistake> {
    let up_to_opening = match error {
        Error::ExpectedStringEnd => before,
        Error::ExpectedComma => before.strip_suffix('"')?.rsplit_once('"')?.0,
        _ => return None,
    };
    let cause = "a text starts on this line, and has no straight quote (\") at its end".to_owned();
    Some(Mistake { line: 1 + up_to_opening.matches('\n').count(), cause })
}

/// Explains an error in RON that is well-formed, but does not describe a stage.
fn wrong_meaning(error: &Error, before: &str, after: &str) -> Option<String> {
    let unknown = |what: &str, found: &str, known: &[&str]| {
        let hint = did_you_mean(found, known.iter().copied());
        let hint = if hint.is_empty() { format!("; expected {}", known.join(", ")) } else { hint };
        format!("unknown {what} `{}`{hint}", found.chars().take(MOST_QUOTED).collect::<String>())
    };
    // In a list of numbers, a comma between two digits is as it should be.
    let is_field = before.trim_end_matches(|it| matches!(it, '0'..='9' | '-' | ' ')).ends_with(':');
    Some(match error {
        Error::Message(_) if is_field && after.strip_prefix(',').is_some_and(starts_with_digit) => {
            COMMA_IN_NUMBER.to_owned()
        }
        Error::Message(cause) => cause.clone(),
        Error::NoSuchEnumVariant { expected, found, .. } => unknown("name", found, expected),
        Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        Error::MissingStructField { field, .. } => {
            format!("the field `{field}` is missing before this closing bracket")
        }
        Error::DuplicateStructField { field, .. } => format!("the field `{field}` is given twice"),
        Error::ExpectedDifferentLength { found, .. } => {
            format!("there are too few values between these brackets: only {found}")
        }
        Error::InvalidEscape(_) => format!("{BACKSLASH}; in other texts, write it as `\\\\`"),
        Error::ExceededRecursionLimit => {
            format!("limbs nest so deep that the body is over the limit of {MOST_PARTS} parts")
        }
        _ => return None,
    })
}

/// Explains a stray character, such as word processors, web pages and other formats leave.
fn slip(before: &str, after: &str) -> Option<String> {
    let follows_digit_and = |mark: char| {
        before.strip_suffix(mark).is_some_and(|it| it.ends_with(|it: char| it.is_ascii_digit()))
    };
    let next = after.chars().next()?;
    let code = format!("U+{:04X}", next as u32);
    Some(match next {
        '0'..='9' if follows_digit_and(',') => COMMA_IN_NUMBER.to_owned(),
        '0'..='9' if follows_digit_and(' ') => {
            "a comma is missing between two numbers, or one has a space in it".to_owned()
        }
        '\u{a0}' | '\u{2007}' | '\u{202f}' => {
            format!("there is a no-break space ({code}) here; replace it with a plain space")
        }
        '\u{2000}'..='\u{200d}' | '\u{2060}' | '\u{3000}' | '\u{feff}' => {
            format!("there is an invisible character ({code}) here; replace it with a plain space")
        }
        '‘'..='‟' | '«' | '»' => {
            format!("{next} is a curly quote; put a text between straight ones (\")")
        }
        '\'' => "put a text between double quotes (\"), and not single ones".to_owned(),
        '‐'..='―' | '−' => format!("{next} ({code}) is not the keyboard's minus sign (-)"),
        '#' => COMMENT.to_owned(),
        _ if !next.is_ascii() && !next.is_alphabetic() => {
            format!("{next} ({code}) can stand only in a text or a comment")
        }
        _ => return None,
    })
}

fn wrong_syntax(error: &Error, after: &str) -> String {
    let expected = match error {
        Error::ExpectedAttribute | Error::UnexpectedChar(_) => return COMMENT.to_owned(),
        Error::UnclosedBlockComment => return "a `/*` comment has no `*/`".to_owned(),
        Error::ExpectedDifferentStructName { found, .. } => {
            return format!("expected `(`, found `{found}`");
        }
        Error::Eof => "a closing bracket",
        Error::ExpectedArray => "a list between `[` and `]`",
        Error::ExpectedArrayEnd => "`]`",
        Error::ExpectedBoolean => "`true` or `false`",
        Error::ExpectedComma => "a comma or a closing bracket",
        Error::ExpectedFloat | Error::FloatUnderscore | Error::UnderscoreAtBeginning => "a number",
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => "a name, with no quotes",
        Error::ExpectedMapColon => "`:` after a field's name",
        Error::ExpectedString => "a text between quotes (\")",
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => "`(`",
        Error::ExpectedStructLikeEnd | Error::ExpectedOptionEnd => "`)`",
        Error::TrailingCharacters => "nothing after the bracket that closes the stage",
        other => return other.to_string(),
    };
    let word = after.split_whitespace().next().unwrap_or_default();
    match word.chars().take(MOST_QUOTED).collect::<String>() {
        word if word.is_empty() => format!("expected {expected}, but the file ends"),
        word => format!("expected {expected}, found `{word}`"),
    }
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|it: char| it.is_ascii_digit())
}
