//! Deliberate bugs: what immediate mutation does to a plain list when it is written without care.
//! The real table does not allow any of them.

use super::{RowView, Snapshot, snapshot::specimen};
use crate::bullets::Bullet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bug {
    Bystander,
    SkippedRow,
    EarlyNewborn,
}

impl Bug {
    pub const ALL: [Self; 3] = [Self::Bystander, Self::SkippedRow, Self::EarlyNewborn];

    pub fn name(self) -> &'static str {
        ["Double remove", "Skipped row", "Early newborn"][self as usize]
    }
}

/// Runs the buggy code. Each explanation names the bullets that it really affected.
pub(crate) fn demonstrate(bug: Bug) -> Vec<Snapshot> {
    let rows = (0..12).map(|serial| specimen(serial, 0, if serial == 3 { 1 } else { 9 })).collect();
    match bug {
        Bug::Bystander => remove_twice(rows),
        Bug::SkippedRow => remove_while_walking(rows),
        Bug::EarlyNewborn => spawn_while_walking(rows),
    }
}

fn remove_twice(mut rows: Vec<Bullet>) -> Vec<Snapshot> {
    let noted = 3;
    let start = format!("Two systems both note that row {noted}, {}, must go.", name(rows[noted]));
    let mut phases = vec![phase("Start", start, &rows)];
    let victim = name(rows.swap_remove(noted));
    let moved = name(rows[noted]);
    let hit = format!("The first swap-removes {victim}, and {moved} takes row {noted}.");
    phases.push(phase("Hit", hit, &rows));
    let bystander = name(rows.swap_remove(noted));
    let bomb =
        format!("The second removes row {noted} again. That kills {bystander}, a bystander.");
    phases.push(phase("Bomb", bomb, &rows));
    phases
}

fn remove_while_walking(mut rows: Vec<Bullet>) -> Vec<Snapshot> {
    let before = rows.clone();
    let start = "A forward loop will move each row, and swap-remove any that expires in tick 1.";
    let mut row = 0;
    while row < rows.len() {
        rows[row].x += rows[row].vx;
        if rows[row].expires <= 1 {
            rows.swap_remove(row);
        }
        row += 1;
    }
    let skipped: String =
        rows.iter().filter(|it| before.contains(it)).map(|&it| name(it)).collect();
    let sweep =
        format!("{skipped} was swapped into a row that the loop had passed. It never moved.");
    vec![phase("Start", start.to_owned(), &before), phase("Sweep", sweep, &rows)]
}

fn spawn_while_walking(mut rows: Vec<Bullet>) -> Vec<Snapshot> {
    let start =
        "A loop will move each row. Row 5 fires a child, straight onto the end of the list.";
    let mut phases = vec![phase("Start", start.to_owned(), &rows)];
    let child = specimen(12, 1, 9);
    let mut row = 0;
    while row < rows.len() {
        rows[row].x += rows[row].vx;
        if row == 5 {
            rows.push(child);
            phases.push(phase(
                "Fire",
                format!("{} is born at x = {}.", name(child), child.x),
                &rows,
            ));
        }
        row += 1;
    }
    let moved_to = rows[rows.len() - 1].x;
    let sweep =
        format!("The loop reached {} too. It is at x = {moved_to}, a tick early.", name(child));
    phases.push(phase("Sweep", sweep, &rows));
    phases
}

fn name(bullet: Bullet) -> char {
    RowView::plain(bullet).name
}

fn phase(title: &'static str, explanation: String, rows: &[Bullet]) -> Snapshot {
    let rows = rows.iter().copied().map(RowView::plain).collect();
    Snapshot { title, explanation, rows, ..Snapshot::default() }
}
