//! Measures the draw budget, once at launch, by drawing a table of specks in both ways.

use bevy::{
    core_pipeline::core_2d::CORE_2D_DEPTH_FORMAT,
    platform::time::Instant,
    prelude::*,
    render::{
        Render, RenderApp, RenderSet,
        render_resource::*,
        renderer::{RenderAdapterInfo, RenderDevice, RenderQueue},
    },
};

use super::{
    BulletView, Rows,
    batch::{Batch, BatchKey, Settings},
    budget::{ALLOWANCE, Budget, Costs, DrawBudget, LEAST},
    gpu::{GpuBatch, GpuLayers},
    pack::Format,
    pipeline::{Brush, LayerPipeline, PipelineKey},
    uniform::FrameUniform,
    upload::Uploader,
};
use crate::bullets::{
    Blend, Bullet, BulletColumns, Key, Layer, Projectile, Schema, Shape, Style, Tint,
};

/// The measurement draws no more than this.
const LARGEST_TRIAL: usize = 1_280_000;
/// The density image is timed with this many rows, and with `LEAST`.
const DENSITY_TRIAL: usize = 320_000;
/// Where the adapter's share of the time cannot be measured, any GPU is trusted with this many.
const TRUSTED_INSTANCES: usize = 200_000;
const TARGET_PIXELS: u32 = 1024;
const PIPELINE: PipelineKey =
    PipelineKey { brush: Brush::Density, blend: Blend::Alpha, samples: 1, hdr: false };

/// Waits until the adapter has drawn all that was submitted. In a browser wgpu cannot do that, so
/// only the processor's share is measured there, unless the app inserts an `AdapterWait` first.
#[derive(Resource, Clone, Copy)]
pub(crate) struct AdapterWait(pub fn(&RenderDevice));

impl AdapterWait {
    pub const POLL: Self = Self(|device| _ = device.poll(Maintain::Wait));
}

pub(super) fn plugin(app: &mut App) {
    // The renderer is also built without `platform`, which belongs to the game.
    let usual = (!cfg!(target_family = "wasm")).then_some(AdapterWait::POLL);
    let wait = app.world().get_resource().copied().or(usual);
    let budget = app.world().resource::<DrawBudget>().clone();
    let measure = (move || wait)
        .pipe(measure_budget)
        .run_if(|budget: Res<DrawBudget>| !budget.is_known())
        .in_set(RenderSet::PrepareResources);
    app.sub_app_mut(RenderApp).insert_resource(budget).add_systems(Render, measure);
}

fn measure_budget(
    In(wait): In<Option<AdapterWait>>,
    budget: Res<DrawBudget>,
    gpu: Res<GpuLayers>,
    adapter: Res<RenderAdapterInfo>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    layouts: Res<LayerPipeline>,
    cache: Res<PipelineCache>,
    mut pipelines: ResMut<SpecializedRenderPipelines<LayerPipeline>>,
) {
    let most_shapes = match wait {
        Some(_) => usize::MAX,
        // Bevy does not export the type that says so.
        None if format!("{:?}", adapter.device_type) == "Cpu" => {
            return budget.set_measured(budget.get());
        }
        None => TRUSTED_INSTANCES,
    };
    let ids = [Brush::Bullet(Format::Speck), Brush::Density]
        .map(|brush| pipelines.specialize(&cache, &layouts, PipelineKey { brush, ..PIPELINE }));
    let [Some(instances), Some(density)] = ids.map(|id| cache.get_render_pipeline(id)) else {
        return;
    };
    let to = Uploader { device: &device, queue: &queue, strategy: default() };
    let trial =
        |pipeline, instances| Trial::new(to, &layouts, pipeline, &gpu.quad, instances, wait);

    let (mut as_instances, mut count) = (trial(instances, usize::MAX), LEAST);
    let mut taken = as_instances.seconds(count);
    while taken < ALLOWANCE / 2.0 && count < LARGEST_TRIAL.min(most_shapes) {
        count *= 4;
        taken = as_instances.seconds(count);
    }
    let mut as_image = trial(density, 0);
    let [few, many] = [LEAST, DENSITY_TRIAL].map(|count| as_image.seconds(count));
    let row_in_image = (many - few).max(0.0) / (DENSITY_TRIAL - LEAST) as f64;
    let costs = Costs { instance: taken / count as f64, image: few, row_in_image };
    budget.set_measured(Budget::from_costs(costs, most_shapes));
}

/// A table of specks that takes the way of any other to a picture off screen.
struct Trial<'a> {
    to: Uploader<'a>,
    layouts: &'a LayerPipeline,
    pipeline: &'a RenderPipeline,
    quad: &'a Buffer,
    wait: Option<AdapterWait>,
    settings: Settings,
    specks: BulletColumns,
    batch: Batch,
    held: GpuBatch,
    color_and_depth: [TextureView; 2],
}

impl<'a> Trial<'a> {
    fn new(
        to: Uploader<'a>,
        layouts: &'a LayerPipeline,
        pipeline: &'a RenderPipeline,
        quad: &'a Buffer,
        instances: usize,
        wait: Option<AdapterWait>,
    ) -> Self {
        let (layer, side) = (Layer::bullets(), TARGET_PIXELS as f32);
        let key = BatchKey { table: layer.table, camera: Entity::PLACEHOLDER, is_overview: false };
        let (mut batch, rect) =
            (Batch::new(key, layer), Rect::from_center_size(Vec2::ZERO, Vec2::splat(side)));
        let clip_from_world = Mat4::from_scale(Vec3::splat(2.0 / side));
        batch.view = BulletView {
            rect,
            unclipped: rect,
            units_per_pixel: 1.0,
            clip_from_world,
            ..default()
        };
        let settings = Settings { budget: Budget::new(instances, instances), ..default() };
        let color_and_depth =
            [PIPELINE.format(), CORE_2D_DEPTH_FORMAT].map(|it| target(to.device, it));
        let (specks, held) = default();
        let mut trial = Self {
            to,
            layouts,
            pipeline,
            quad,
            wait,
            settings,
            specks,
            batch,
            held,
            color_and_depth,
        };
        // The first draw pays for the driver's own compilation.
        trial.draw(16, 0);
        trial
    }

    /// The better of two frames of `count` specks.
    fn seconds(&mut self, count: usize) -> f64 {
        self.draw(count, 1).min(self.draw(count, 2))
    }

    fn draw(&mut self, len: usize, now: u32) -> f64 {
        (self.specks.x.len()..len).for_each(|nth| speck(nth).push(&mut self.specks));
        let (to, batch, held) = (self.to, &mut self.batch, &mut self.held);
        let columns = Bullet::common(&self.specks);
        let started = Instant::now();
        let rows = Rows { layer: batch.layer, len, revision: 0, columns: Some(columns), art: None };
        batch.refill(&rows, &self.settings, &|pass| pass.add_columns(&columns));
        held.upload(batch, Some((columns, 0)), now, to, self.layouts);

        let frame = FrameUniform::plain(&batch.view);
        let frame = match held.density {
            Some(_) => frame.with_density(batch.grid.rect()),
            None => frame.with_rows(&held.rows),
        };
        let (_, frame) = frame.bind(to.device, self.layouts);
        let mut encoder = to.device.create_command_encoder(&default());
        let [color, depth] = &self.color_and_depth;
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            color_attachments: &[Some(RenderPassColorAttachment {
                view: color,
                resolve_target: None,
                ops: default(),
            })],
            depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(default()),
                stencil_ops: None,
            }),
            ..default()
        });
        pass.set_pipeline(self.pipeline);
        pass.set_bind_group(0, &*frame, &[]);
        pass.set_vertex_buffer(0, *self.quad.slice(..));
        if let Some(density) = &held.density {
            pass.set_bind_group(1, &*density.binding, &[]);
            pass.draw(0..4, 0..1);
        } else if let Some(rows) = held.rows.slice() {
            pass.set_vertex_buffer(1, *rows);
            pass.draw(0..4, 0..len as u32);
        }
        drop(pass);
        to.queue.submit([encoder.finish()]);
        self.wait.inspect(|wait| wait.0(to.device));
        started.elapsed().as_secs_f64()
    }
}

fn speck(index: usize) -> Bullet {
    let key = Key::new(index as u32);
    let position = Vec2::new(key.signed(), key.child(1).signed()) * TARGET_PIXELS as f32 / 2.0;
    Bullet::new(0, position, Vec2::X, Style::new(Shape::Orb, Tint::White, 0.5))
}

fn target(device: &RenderDevice, format: TextureFormat) -> TextureView {
    let texture = device.create_texture(&TextureDescriptor {
        label: Some("draw budget target"),
        size: Extent3d { width: TARGET_PIXELS, height: TARGET_PIXELS, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    });
    texture.create_view(&default())
}
