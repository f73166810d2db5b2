//! `--labels`: lists the text on screen, so that a test can find a control by its name.

use std::{path::PathBuf, time::Duration};

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet, egui::Shape};

use crate::platform::disk;

/// A text, and the left, top, right and bottom of its box in pixels.
type Label = (String, [f32; 4]);

/// Keeps a JSON list of labels in the file.
pub(super) fn write_to(app: &mut App, path: PathBuf) {
    let write = move |In(labels): In<Vec<Label>>| {
        let json = serde_json::to_vec(&labels).unwrap_or_default();
        if let Err(cause) = disk::replace(&path, &json) {
            warn_once!("cannot write {}: {cause}", path.display());
        }
    };
    let system = list.pipe(write).run_if(on_real_timer(Duration::from_millis(100)));
    let system = system.after(EguiPostUpdateSet::EndPass);
    app.add_systems(PostUpdate, system.before(EguiPostUpdateSet::ProcessOutput));
}

fn list(
    egui: Query<&EguiFullOutput>,
    overlay: Query<(&Text, &ComputedNode, &GlobalTransform)>,
) -> Vec<Label> {
    let mut labels = Vec::new();
    for output in egui.iter().flat_map(|it| &it.0) {
        for clipped in &output.shapes {
            if let Shape::Text(text) = &clipped.shape {
                let rect = text.galley.rect.translate(text.pos.to_vec2()) * output.pixels_per_point;
                let edges = [rect.left(), rect.top(), rect.right(), rect.bottom()];
                labels.push((text.galley.text().to_owned(), edges));
            }
        }
    }
    for (text, node, place) in &overlay {
        let Rect { min, max } = Rect::from_center_size(place.translation().truncate(), node.size());
        labels.push((text.0.clone(), [min.x, min.y, max.x, max.y]));
    }
    labels
}
