//! Reading TOML that has mistakes in it, so that one bad line does not cost all the others.

use toml::{Table, Value};

/// A file with more bad lines than this is something other than a slip of the hand.
const MOST_REPAIRS: usize = 30;
const MOST_BYTES_PARSED: usize = 2 << 20;

/// The table, and the numbers of the lines that had to be left out. A bare value, as in
/// `shake = False`, becomes a string. The error is the first mistake, if nothing could be read.
pub(super) fn parse(text: &str) -> Result<(Table, Vec<usize>), String> {
    let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
    let (mut dropped, mut first_mistake) = (Vec::new(), None);
    // Each repair costs a parse, so a large file gets fewer.
    for _ in 0..=MOST_REPAIRS.min(MOST_BYTES_PARSED / text.len().max(1)) {
        let (mut index, cause) = match parse_lines(&lines) {
            Ok(table) if table.is_empty() && !dropped.is_empty() => break,
            Ok(table) => return Ok((table, dropped)),
            Err(mistake) => mistake,
        };
        // A bracket that is left open is noticed only on the next line that has anything on it.
        if lines[index].contains('=') || lines[index].starts_with('[') {
            index = parse_lines(&lines[..index]).err().map_or(index, |(earlier, _)| earlier);
        }
        first_mistake.get_or_insert_with(|| format!("line {}: {cause}", index + 1));
        lines[index] = with_quotes(&lines[index]).unwrap_or_else(|| {
            dropped.push(index + 1);
            String::new()
        });
    }
    Err(first_mistake.unwrap_or_default())
}

/// The error is the index of the line, and the cause.
fn parse_lines(lines: &[String]) -> Result<Table, (usize, String)> {
    let text = lines.join("\n");
    text.trim_end().parse().map_err(|error: toml::de::Error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        (before.filter(|&byte| byte == b'\n').count(), error.message().to_owned())
    })
}

fn with_quotes(line: &str) -> Option<String> {
    let (key, value) = line.split('#').next()?.split_once('=')?;
    let is_bare = !value.contains(['"', '\'', '[', '{', '\0']);
    is_bare.then(|| format!("{} = {}", key.trim(), Value::from(value.trim())))
}
