//! One line of a menu, and long lists of them.

use super::page::{Choice, Stepper};

#[derive(Clone)]
pub(crate) struct Item {
    pub label: String,
    /// Shown at the right, if it is not empty.
    pub value: String,
    pub choice: Choice,
}

pub(super) fn item(label: &str, choice: Choice) -> Item {
    Item { label: label.to_owned(), value: String::new(), choice }
}

pub(super) fn stepper(label: &str, value: String, stepper: Stepper) -> Item {
    Item { value, ..item(label, Choice::Adjust(stepper, true)) }
}

pub(super) fn one_part(list: impl IntoIterator<Item = Item>, part: usize) -> Vec<Item> {
    let list: Vec<_> = list.into_iter().collect();
    part_of(list.len(), |index| list[index].clone(), part)
}

/// A list that fits the window: all of a short one, or one part of a long one under a stepper.
pub(super) fn part_of(len: usize, item: impl Fn(usize) -> Item, part: usize) -> Vec<Item> {
    const ROWS: usize = 9;
    if len <= ROWS + 1 {
        return (0..len).map(item).collect();
    }
    let parts = len.div_ceil(ROWS);
    let part = part.min(parts - 1);
    let turn = stepper("Page", format!("{} / {parts}", part + 1), Stepper::Part(parts));
    [turn].into_iter().chain((part * ROWS..len).take(ROWS).map(item)).collect()
}
