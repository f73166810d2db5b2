//! Sync: once a frame, after cleanup, the rows that a camera can see are handed to the renderer.
//!
//! Nothing here is told of a despawn. The row is simply no longer in the columns, so it is not handed
//! over, and the GPU draws one instance fewer. `sync_tables` is the loop over the tables.

use bevy::{platform::time::Instant, prelude::*};

use super::{
    BulletView, DrawBudget, DrawOptions, DrawStats, Layers, Palette, Pass, Rows,
    batch::{BatchKey, Settings},
    sheet,
};
use crate::bullets::{Layer, Strategy, tables};

/// Prepares rows for the renderer, in `PostUpdate`. When it starts, cleanup has run and each
/// [`BulletView`] is current.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SyncSet;

/// `gpu.rs` then uploads what this has prepared, and `draw.rs` draws it with one instanced call.
pub(super) fn sync_tables(world: &mut World) {
    world.resource_scope(|world, mut layers: Mut<Layers>| {
        let inputs = world.resource::<SyncInputs>();
        for table in tables(world) {
            let Some(layer) = table.layer(world) else { continue };
            let (len, revision, columns) = (table.len(), table.revision(), table.common_columns());
            let art = layer.sheet.and_then(|sheet| sheet::art(sheet, world));
            let rows = Rows { layer, len, revision, columns: Some(columns), art };
            inputs.fill(&mut layers, &rows, |pass| pass.add_columns(&columns));
        }
    });
}

/// What every table of one frame is synced against.
#[derive(Resource, Default)]
pub(crate) struct SyncInputs {
    /// Each camera that draws bullets.
    views: Vec<(Entity, BulletView)>,
    settings: Settings,
}

pub(super) fn gather_inputs(
    views: Query<(Entity, &BulletView)>,
    options: Res<DrawOptions>,
    budget: Res<DrawBudget>,
    palette: Res<Palette>,
    strategy: Res<Strategy>,
    mut inputs: ResMut<SyncInputs>,
    mut layers: ResMut<Layers>,
) {
    let drawing = views.iter().filter(|(_, view)| view.is_active && options.bullets);
    inputs.views.clear();
    inputs.views.extend(drawing.map(|(camera, &view)| (camera, view)));
    inputs.settings = Settings {
        budget: budget.get(),
        near_player: options.near_player,
        palette: palette.clone(),
        strategy: *strategy,
    };
    layers.stats = DrawStats { upload: layers.stats.upload, ..default() };
}

impl SyncInputs {
    /// Brings one table's batch up to date for each camera. A batch is what one draw call shows.
    ///
    /// If neither the table nor the view has changed, the batch is kept, since the shader does the
    /// interpolation. Otherwise `add_rows` is called, and must give every row to the pass.
    pub fn fill(&self, layers: &mut Layers, rows: &Rows, add_rows: impl Fn(&Pass)) {
        let (layer, started) = (rows.layer, Instant::now());
        for &(camera, view) in self.views.iter().filter(|_| rows.len > 0) {
            let overview = layer.overview.map(|it| {
                (true, Layer { z: it.z, opacity: it.opacity, ..layer }, view.through(it))
            });
            let copies = [(false, layer, view)].into_iter().chain(overview);
            for (is_overview, layer, view) in copies.filter(|(.., view)| !view.rect.is_empty()) {
                let batch =
                    layers.batch(BatchKey { table: layer.table, camera, is_overview }, layer);
                batch.view = view;

                if !batch.is_current(rows, &self.settings) {
                    batch.refill(rows, &self.settings, &add_rows);
                }
                let (instanced, in_density) = (batch.census().instanced, batch.census().in_density);
                layers.stats.instanced += instanced;
                layers.stats.in_density += in_density;
            }
        }
        layers.stats.sync += started.elapsed();
    }
}
