//! Finds the name that a misspelt one was meant to be.

/// Comparing two names costs the product of their lengths, so only this much of each counts.
const COMPARED_CHARACTERS: usize = 48;

/// The known name that is fewest edits away, ignoring case. The first wins a tie.
pub(in crate::pattern) fn nearest<'a>(
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let key = |name: &str| -> String {
        name.chars().take(COMPARED_CHARACTERS).flat_map(char::to_lowercase).collect()
    };
    let wanted = key(name);
    known.into_iter().min_by_key(|candidate| strsim::osa_distance(&wanted, &key(candidate)))
}

/// Looks `name` up among the choices for `what`, or says what was probably meant.
pub(super) fn choose<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T, String> {
    if let Some(&(_, value)) = choices.iter().find(|(known, _)| *known == name) {
        return Ok(value);
    }
    let meant = nearest(name, choices.iter().map(|&(known, _)| known)).unwrap_or_default();
    Err(format!("unknown {what} \"{name}\"; did you mean \"{meant}\"?"))
}
