//! Instanced drawing: one quad, and one draw call for each layer.
//!
//! `sync` copies what is in view into `Layers`, `gpu` uploads them, and `draw` issues the calls.

mod budget;
mod cull;
mod draw;
mod gpu;
mod instance;
mod layers;
pub(crate) mod offscreen;
mod palette;
mod pen;
mod pipeline;
mod ripple;
mod sync;
#[cfg(test)]
mod tests;
mod view;

use bevy::{
    prelude::*,
    render::{RenderApp, camera::CameraUpdateSystem},
};

pub(crate) use self::{
    budget::DrawBudget,
    layers::{Depth, DrawStats, Layers},
    pen::Pen,
    ripple::{Ripple, board, plugin as draw_ripple},
    sync::{SyncInputs, SyncSet},
    view::{DrawOptions, View},
};
pub use self::{palette::Palette, view::BulletCamera};
use crate::bullets::CleanupSet;

/// Draws every [`Bullet`](crate::Bullet) and [`Shot`](crate::Shot) that the [`BulletCamera`] can see.
///
/// Add it after `DefaultPlugins`. Its shader is embedded, so it needs no asset files.
/// Shots are drawn at z = 500 and bullets at z = 900.
///
/// It measures at launch how many the adapter can draw, between 20,000 and 2,000,000. With more
/// than that in view it draws a stable sample of them. All of them still move and collide.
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
    /// Draws up to `rows` of each table, instead of a measured number.
    pub fn with_draw_budget(rows: usize) -> Self {
        Self { budget: Some(rows.min(i32::MAX as usize)) }
    }
}

impl Plugin for BulletRenderPlugin {
    fn build(&self, app: &mut App) {
        let prepare = (view::measure_view, sync::gather_inputs, layers::clear_layers)
            .chain()
            .after(CameraUpdateSystem)
            .after(TransformSystem::TransformPropagate);
        app.init_resource::<Layers>()
            .init_resource::<View>()
            .init_resource::<SyncInputs>()
            .init_resource::<Palette>()
            .init_resource::<DrawOptions>()
            .insert_resource(self.budget.map(DrawBudget::fixed).unwrap_or_default())
            .configure_sets(PostUpdate, SyncSet.after(CleanupSet))
            .add_systems(PostUpdate, (prepare.before(SyncSet), sync::sync_tables.in_set(SyncSet)));
        if app.get_sub_app(RenderApp).is_some() {
            app.add_plugins((pipeline::plugin, gpu::plugin, draw::plugin, budget::plugin));
        }
    }

    fn finish(&self, app: &mut App) {
        if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
            render_app.init_resource::<pipeline::LayerPipeline>().init_resource::<gpu::GpuLayers>();
        }
    }
}
