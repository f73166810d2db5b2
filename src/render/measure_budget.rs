//! Measures the draw budget, once at launch.

use std::time::Duration;

use bevy::{
    core_pipeline::core_2d::CORE_2D_DEPTH_FORMAT,
    platform::time::Instant,
    prelude::*,
    render::{
        Render, RenderApp, RenderSet,
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
    },
};

use super::{
    BulletView,
    budget::{DrawBudget, LEAST},
    gpu::GpuLayers,
    pipeline::{Brush, LayerPipeline, PipelineKey},
    uniform::FrameUniform,
    upload::{GpuRows, Uploader},
};
use crate::bullets::{Blend, Bullet, Key, Shape, Style, Tint};

/// The time that one layer may take to draw.
const ALLOWANCE: Duration = Duration::from_millis(25);
/// The measurement draws no more than this.
const LARGEST_TRIAL: usize = 1_280_000;
const TARGET_PIXELS: u32 = 1024;
const PIPELINE: PipelineKey =
    PipelineKey { brush: Brush::Bullet, blend: Blend::Alpha, samples: 1, hdr: false };

/// Waits until the adapter has drawn all that was submitted. In a browser wgpu cannot do that,
/// so there the budget stays at `LEAST`, unless the app inserts an `AdapterWait` of its own first.
#[derive(Resource, Clone, Copy)]
pub(crate) struct AdapterWait(pub fn(&RenderDevice));

impl AdapterWait {
    pub const POLL: Self = Self(|device| _ = device.poll(Maintain::Wait));
}

pub(super) fn plugin(app: &mut App) {
    // The renderer is also built without `platform`, which belongs to the game.
    let usual = (!cfg!(target_family = "wasm")).then_some(AdapterWait::POLL);
    let Some(wait) = app.world().get_resource().copied().or(usual) else { return };
    let budget = app.world().resource::<DrawBudget>().clone();
    let measure = measure_budget
        .run_if(|budget: Res<DrawBudget>| !budget.is_known())
        .in_set(RenderSet::PrepareResources);
    app.sub_app_mut(RenderApp)
        .insert_resource(budget)
        .insert_resource(wait)
        .add_systems(Render, measure);
}

/// Draws more and more tiny bullets off screen, until that takes long enough to scale from.
fn measure_budget(
    budget: Res<DrawBudget>,
    wait: Res<AdapterWait>,
    gpu: Res<GpuLayers>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    pipeline: Res<LayerPipeline>,
    cache: Res<PipelineCache>,
    mut pipelines: ResMut<SpecializedRenderPipelines<LayerPipeline>>,
) {
    let id = pipelines.specialize(&cache, &pipeline, PIPELINE);
    let Some(compiled) = cache.get_render_pipeline(id) else { return };
    let view = BulletView { units_per_pixel: 2.0 / TARGET_PIXELS as f32, ..default() };
    let (_, frame) = FrameUniform::plain(&view).bind(&device, &pipeline);
    let (color, depth) =
        (target(&device, PIPELINE.format()), target(&device, CORE_2D_DEPTH_FORMAT));

    let (mut specks, mut rows) = (Vec::new(), GpuRows::default());
    let mut time = |count: usize| {
        if specks.len() < count {
            specks.extend((specks.len()..count).map(speck));
            let to = Uploader { device: &device, queue: &queue, strategy: default() };
            rows.write_lists(to, [&specks[..]].into_iter());
        }
        let mut encoder = device.create_command_encoder(&default());
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            color_attachments: &[Some(RenderPassColorAttachment {
                view: &color,
                resolve_target: None,
                ops: default(),
            })],
            depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(default()),
                stencil_ops: None,
            }),
            ..default()
        });
        pass.set_pipeline(compiled);
        pass.set_bind_group(0, &*frame, &[]);
        for (slot, buffer) in (0..).zip([gpu.quad.slice(..)].into_iter().chain(rows.columns())) {
            pass.set_vertex_buffer(slot, *buffer);
        }
        pass.draw(0..4, 0..count as u32);
        drop(pass);
        let started = Instant::now();
        queue.submit([encoder.finish()]);
        wait.0(&device);
        started.elapsed()
    };

    // The first draw pays for the driver's own compilation.
    time(16);
    let mut count = LEAST;
    let mut taken = time(count).min(time(count));
    while taken < ALLOWANCE / 2 && count < LARGEST_TRIAL {
        count *= 4;
        taken = time(count).min(time(count));
    }
    let affordable = count as f64 * ALLOWANCE.div_duration_f64(taken);
    budget.set_measured(affordable as usize);
}

/// A bullet at a random place in clip space, which the shader draws at its smallest size.
fn speck(index: usize) -> Bullet {
    let key = Key::new(index as u32);
    let position = Vec2::new(key.signed(), key.child(1).signed());
    Bullet::new(0, position, Vec2::X, Style::new(Shape::Orb, Tint::White, 0.0))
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
