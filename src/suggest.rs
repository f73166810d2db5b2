//! Finds the name that a misspelt one was meant to be.

/// Comparing two names costs the product of their lengths, so only this much of each counts.
const COMPARED_CHARACTERS: usize = 48;

/// The end of a message: the known name that is fewest edits away, ignoring case, or nothing if
/// none is near. The first wins a tie.
pub(crate) fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let key = |name: &str| -> String {
        name.chars().take(COMPARED_CHARACTERS).flat_map(char::to_lowercase).collect()
    };
    let wanted = key(name);
    let edits = known.into_iter().map(|it| (strsim::osa_distance(&wanted, &key(it)), it));
    let most = (wanted.chars().count() / 3).clamp(1, 4);
    let nearest = edits.min_by_key(|&(edits, _)| edits).filter(|&(edits, _)| edits <= most);
    nearest.map(|(_, meant)| format!("; did you mean \"{meant}\"?")).unwrap_or_default()
}

/// Looks `name` up among the choices for `what`. Failing that, it says what was probably meant, or
/// else that it is not part of `language`.
pub(crate) fn choose<T: Copy>(
    language: &str,
    what: &str,
    name: &str,
    choices: &[(&str, T)],
) -> Result<T, String> {
    if let Some(&(_, value)) = choices.iter().find(|(known, _)| *known == name) {
        return Ok(value);
    }
    let hint = did_you_mean(name, choices.iter().map(|&(known, _)| known));
    let hint = if hint.is_empty() { format!("; it is not part of {language}") } else { hint };
    Err(format!("unknown {what} \"{name}\"{hint}"))
}
