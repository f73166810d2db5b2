//! The render pipeline: one for bullets and one for strokes.

use bevy::{
    asset::{load_internal_asset, weak_handle},
    core_pipeline::core_2d::CORE_2D_DEPTH_FORMAT,
    prelude::*,
    render::{
        RenderApp,
        render_resource::{binding_types::uniform_buffer_sized, *},
        renderer::RenderDevice,
        view::ViewTarget,
    },
};

const SHADER: Handle<Shader> = weak_handle!("6b1f0c52-3d7e-4a89-9c14-e2a5d8f7b630");

pub(super) fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "../../assets/shaders/layers.wgsl", Shader::from_wgsl);
    app.sub_app_mut(RenderApp).init_resource::<SpecializedRenderPipelines<LayerPipeline>>();
}

#[derive(Resource)]
pub(super) struct LayerPipeline {
    pub frame_layout: BindGroupLayout,
}

impl FromWorld for LayerPipeline {
    fn from_world(world: &mut World) -> Self {
        let frame = uniform_buffer_sized(false, None);
        let entries = BindGroupLayoutEntries::single(ShaderStages::VERTEX_FRAGMENT, frame);
        let device = world.resource::<RenderDevice>();
        Self { frame_layout: device.create_bind_group_layout("layer frame", &entries) }
    }
}

/// A pipeline must match its pass in sample count and colour format.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PipelineKey {
    pub strokes: bool,
    pub samples: u32,
    pub hdr: bool,
}

impl PipelineKey {
    pub fn format(self) -> TextureFormat {
        if self.hdr { ViewTarget::TEXTURE_FORMAT_HDR } else { TextureFormat::bevy_default() }
    }
}

impl SpecializedRenderPipeline for LayerPipeline {
    type Key = PipelineKey;

    fn specialize(&self, key: PipelineKey) -> RenderPipelineDescriptor {
        use VertexFormat::{Float32x2, Uint32};
        let quad = VertexBufferLayout::from_vertex_formats(VertexStepMode::Vertex, [Float32x2]);
        let fields = [Float32x2, Float32x2, Uint32, Uint32];
        let instances = VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, fields);
        let brush = if key.strokes { "stroke" } else { "bullet" };
        RenderPipelineDescriptor {
            label: Some(format!("{brush} layer").into()),
            layout: vec![self.frame_layout.clone()],
            vertex: VertexState {
                shader: SHADER,
                shader_defs: Vec::new(),
                entry_point: format!("{brush}_vertex").into(),
                buffers: vec![quad, instances.offset_locations_by(1)],
            },
            fragment: Some(FragmentState {
                shader: SHADER,
                shader_defs: Vec::new(),
                entry_point: format!("{brush}_fragment").into(),
                targets: vec![Some(ColorTargetState {
                    format: key.format(),
                    blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    write_mask: ColorWrites::ALL,
                })],
            }),
            primitive: PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..default() },
            depth_stencil: Some(DepthStencilState {
                format: CORE_2D_DEPTH_FORMAT,
                depth_write_enabled: false,
                depth_compare: CompareFunction::Always,
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState { count: key.samples, ..default() },
            push_constant_ranges: Vec::new(),
            zero_initialize_workgroup_memory: false,
        }
    }
}
