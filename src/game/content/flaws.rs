//! Flaws: values in a stage file that are within their ranges, and yet cannot play as written.
//!
//! Such a stage still opens, because people have stored some. Play warns, and `stage check` fails.

use super::{BodyPlan, Figure, Outline, Stage, Wave, address::addressed, body::REACH};

/// An address in the stage's file, and the cause.
type Flaw = (String, String);

pub(super) fn flaws(stage: &Stage) -> impl Iterator<Item = Flaw> {
    let of_waves = stage.addressed_waves().filter_map(|(at, wave)| Some((at, of_wave(wave)?)));
    of_waves.chain(stage.addressed_bodies().flat_map(|(at, body)| of_body(&at, body)))
}

fn of_wave(wave: &Wave) -> Option<String> {
    let is_unseen = |&member: &u32| wave.path.last_age_on_field(wave.shift(member)).is_none();
    let (count, unseen) = (wave.count.get(), (0..wave.count.get()).filter(is_unseen).count());
    let cause = if count == 1 { "its path stays" } else { "its path and `spacing` put them" };
    (unseen > 0)
        .then(|| format!("{unseen} of this wave's {count} never come: {cause} off the field"))
}

fn of_body(address: &str, body: &BodyPlan) -> Vec<Flaw> {
    let (parts, mut flaws) = (body.parts(), Vec::new());
    if parts.is_empty() {
        flaws.push((address.to_owned(), "this body has no armour and no limb, so no cells".into()));
    }
    for (index, (at, part)) in parts.into_iter().enumerate() {
        let (at, before) = (format!("{address}/{at}"), flaws.len());
        let lists = [("solid", &part.solid), ("holes", &part.holes), ("inlay", &part.inlay)];
        for (list, figures) in lists {
            for (at, figure) in addressed(format!("{at}/{list}"), figures) {
                if let Figure::Polygon(corners) = figure
                    && corners.len() < 3
                {
                    let count = corners.len();
                    flaws
                        .push((at, format!("a polygon needs three corners, and this has {count}")));
                }
            }
        }
        let is_armour = index < body.armour.len();
        let outline = Outline::of(part, is_armour.then(|| body.socket()));
        if outline.is_cut_off() {
            let cause =
                format!("this part is cut off at the limit of {REACH} units from its joint");
            flaws.push((at, cause));
        } else if outline.is_empty() && flaws.len() == before {
            let socket = if is_armour { " and the core's socket" } else { "" };
            let cause =
                format!("this part has no cells: no area is left outside its holes{socket}");
            flaws.push((at, cause));
        }
    }
    flaws
}
