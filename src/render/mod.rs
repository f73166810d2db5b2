//! Instanced drawing: one quad, and one draw call for each layer.
//!
//! `sync` copies what is in view into `Layers`, `gpu` uploads them, and `draw` issues the calls.

mod budget;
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
    layers::{Depth, DrawOptions, DrawStats, Layers},
    pen::Pen,
    ripple::{Ripple, plugin as draw_ripple},
    sync::{Canvas, draw_table},
    view::View,
};
pub use self::{palette::Palette, view::BulletCamera};
use crate::bullets::{Bullet, CleanupSet, Shot};

/// Draws every [`Bullet`] and [`Shot`] that the [`BulletCamera`] can see.
///
/// Add it after `DefaultPlugins`. Its shader is embedded, so it needs no asset files.
/// Shots are drawn at z = 500 and bullets at z = 900.
pub struct BulletRenderPlugin;

/// Fills the layers, in `PostUpdate`. When it starts, tables are committed and `View` is current.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SyncSet;

impl Plugin for BulletRenderPlugin {
    fn build(&self, app: &mut App) {
        let prepare = (view::measure_view, layers::clear_layers)
            .after(CameraUpdateSystem)
            .after(TransformSystem::TransformPropagate);
        let tables = (draw_table::<Shot>(Depth::Shots), draw_table::<Bullet>(Depth::Bullets));
        app.init_resource::<Layers>()
            .init_resource::<View>()
            .init_resource::<Palette>()
            .init_resource::<DrawOptions>()
            .init_resource::<DrawBudget>()
            .configure_sets(PostUpdate, SyncSet.after(CleanupSet))
            .add_systems(PostUpdate, (prepare.before(SyncSet), tables.in_set(SyncSet)));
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
