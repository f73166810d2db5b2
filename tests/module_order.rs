//! A module uses only those that come before it.

use std::fs;

use walkdir::WalkDir;

const ORDER: [&str; 11] = [
    "units", "disk", "bullets", "pattern", "render", "game", "lab", "storage", "audio", "ui", "cli",
];

/// The first name of each path that starts at the crate's root, in a file `depth` modules down.
fn roots(source: &str, depth: usize) -> Vec<String> {
    let code: String = source.lines().filter_map(|line| line.split("//").next()).collect();
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let name = |path: &str| path.trim().chars().take_while(|it| it.is_alphanumeric()).collect();
    let mut found = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let Some(group) = rest.strip_prefix('{') else {
            found.push(name(rest));
            continue;
        };
        let (mut open, mut start) = (0, 0);
        for (at, character) in group.char_indices() {
            match (character, open) {
                ('{', _) => open += 1,
                (',' | '}', 0) => {
                    found.push(name(&group[start..at]));
                    start = at + 1;
                    if character == '}' {
                        break;
                    }
                }
                ('}', _) => open -= 1,
                _ => {}
            }
        }
    }
    found.retain(|name: &String| !name.is_empty());
    found
}

#[test]
fn every_way_of_naming_a_module_is_seen() {
    let source =
        "use crate::{ui::{a, b}, lab,\n};\n// crate::cli\ncrate::game::f(super::super::audio::G)";
    assert_eq!(roots(source, 2), ["ui", "lab", "game", "audio"]);
}

#[test]
fn no_module_uses_a_later_one() {
    let place = |name: &str| ORDER.iter().position(|&module| module == name);
    for entry in WalkDir::new("src").min_depth(1) {
        let path = entry.unwrap().into_path();
        let parts: Vec<_> =
            path.with_extension("").iter().skip(1).map(|it| it.display().to_string()).collect();
        if path.is_dir() || ["lib", "main"].contains(&&*parts[0]) {
            continue;
        }
        let own =
            place(&parts[0]).unwrap_or_else(|| panic!("{} has no place in the order", parts[0]));
        let source = fs::read_to_string(&path).unwrap();
        // In a file's own test module, `super` is the file.
        let depth = parts.iter().filter(|&part| part != "mod").count();
        for used in roots(&source.replace("use super::*;", ""), depth) {
            // A name from the crate's root would hide which module it belongs to.
            assert!(
                place(&used).is_some_and(|it| it <= own),
                "{} uses crate::{used}",
                path.display()
            );
        }
    }
}
