//! Reading TOML that has mistakes in it, so that one bad line does not cost all the others.

use toml::{Table, Value};

/// A file with more bad lines than this is something other than a slip of the hand.
const MOST_REPAIRS: usize = 30;

/// The table, and the numbers of the lines that had to be left out. A bare value, as in
/// `shake = False`, becomes a string. The error is the first mistake, if nothing could be read.
pub(super) fn parse(text: &str) -> Result<(Table, Vec<usize>), String> {
    let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
    let (mut dropped, mut first_mistake) = (Vec::new(), None);
    for _ in 0..=MOST_REPAIRS {
        let text = lines.join("\n");
        let error = match text.parse::<Table>() {
            Ok(table) if table.is_empty() && !dropped.is_empty() => break,
            Ok(table) => return Ok((table, dropped)),
            Err(error) => error,
        };
        let offset = error.span().map_or(0, |span| span.start);
        let index = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        first_mistake.get_or_insert_with(|| format!("line {}: {}", index + 1, error.message()));
        lines[index] = with_quotes(&lines[index]).unwrap_or_else(|| {
            dropped.push(index + 1);
            String::new()
        });
    }
    Err(first_mistake.unwrap_or_default())
}

fn with_quotes(line: &str) -> Option<String> {
    let (key, value) = line.split('#').next()?.split_once('=')?;
    let is_bare = !value.contains(['"', '\'', '[', '{']);
    is_bare.then(|| format!("{} = {}", key.trim(), Value::from(value.trim())))
}
