//! Instanced drawing: one quad, and one draw call for each layer.
//!
//! `sync` prepares what is in view, `gpu` takes it to the adapter, and `draw` issues the calls.
//! What is uploaded depends on how much of a table is in view:
//!
//! | In view | What is uploaded | Where |
//! |---|---|---|
//! | Much of the table | Every row, in 8 to 20 bytes | `pack`, `upload` |
//! | Few of its rows | Those rows, packed in the same way | `cull` |
//! | Too many for the adapter | The largest and nearest rows, and a density image of the rest | `plan`, `density` |

mod batch;
mod budget;
mod cull;
mod density;
mod draw;
mod gpu;
mod layers;
mod light;
mod measure_budget;
#[cfg(feature = "game")]
pub(crate) mod offscreen;
mod pack;
mod palette;
mod pen;
mod pipeline;
mod plan;
mod sheet;
mod staging;
mod sync;
#[cfg(test)]
mod tests;
mod uniform;
mod upload;
mod view;
mod warnings;

use bevy::{
    prelude::*,
    render::{RenderApp, camera::CameraUpdateSystem},
};

pub(crate) use self::{
    batch::Rows,
    budget::DrawBudget,
    cull::{PIECE, Pass},
    layers::{DrawStats, Layers},
    measure_budget::AdapterWait,
    sync::SyncInputs,
};
pub use self::{
    layers::Strokes,
    palette::Palette,
    pen::Pen,
    sync::SyncSet,
    view::{BulletCamera, BulletView, DrawOptions},
};
use crate::bullets::{CleanupSet, Lasers};

/// Draws the rows of every table that each [`BulletCamera`] can see.
///
/// Add it after `DefaultPlugins`. Its shader is embedded, so it needs no asset files.
/// Each table's [`Appearance`](crate::Appearance) gives its depth and its art.
///
/// Every row in view counts towards the picture. At launch the plugin measures what an instance
/// costs, and what a density image does, each with its upload. Where the image is the cheaper, or
/// the instances would take over 25 ms, the smallest rows are added up into it, keeping their
/// colours. [`DrawOptions::near_player`] names rows that are instances regardless. A browser does not
/// tell when the GPU has finished, so there the budget is at most 200,000, unless you give one.
///
/// ```no_run
/// use bevy::prelude::*;
/// use cachestorm::{BulletPlugin, BulletRenderPlugin};
///
/// let draw_all = BulletRenderPlugin::with_draw_budget(usize::MAX);
/// App::new().add_plugins((DefaultPlugins, BulletPlugin::default(), draw_all)).run();
/// ```
#[derive(Debug, Default)]
pub struct BulletRenderPlugin {
    budget: Option<usize>,
}

impl BulletRenderPlugin {
    /// Draws up to `rows` of each table as instances, however small they are, instead of a
    /// measured number. Any others go into the density image.
    pub fn with_draw_budget(rows: usize) -> Self {
        Self { budget: Some(rows) }
    }
}

impl Plugin for BulletRenderPlugin {
    fn build(&self, app: &mut App) {
        let prepare = (view::measure_views, sync::gather_inputs)
            .chain()
            .after(CameraUpdateSystem)
            .after(TransformSystem::TransformPropagate);
        app.init_resource::<Layers>()
            .init_resource::<SyncInputs>()
            .init_resource::<Palette>()
            .init_resource::<DrawOptions>()
            .insert_resource(self.budget.map(DrawBudget::fixed).unwrap_or_default())
            .add_systems(First, layers::begin_frame)
            .configure_sets(PostUpdate, SyncSet.after(CleanupSet))
            .add_systems(PostUpdate, (prepare.before(SyncSet), sync::sync_tables.in_set(SyncSet)))
            .add_systems(
                PostUpdate,
                warnings::draw.run_if(resource_exists::<Lasers>).in_set(SyncSet),
            );
        if app.get_sub_app(RenderApp).is_some() {
            app.add_plugins((pipeline::plugin, gpu::plugin, draw::plugin, measure_budget::plugin));
        }
    }

    fn finish(&self, app: &mut App) {
        if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
            render_app.init_resource::<pipeline::LayerPipeline>().init_resource::<gpu::GpuLayers>();
        }
    }
}
