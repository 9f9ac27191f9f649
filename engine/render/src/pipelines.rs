use std::ops::Range;

use wgpu::{
    BindingType, BufferBindingType, BufferUsages, CompareFunction, PrimitiveTopology, ShaderStages,
    util::DrawIndexedIndirectArgs,
};

use crate::{Gpu, camera::Uniforms};

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// As many as 16-bit indices reach.
const QUADS_PER_DRAW: u32 = 1 << 14;
const SHADER: &str = concat!(
    include_str!("shaders/frame.wgsl"),
    include_str!("shaders/sections.wgsl"),
    include_str!("shaders/target.wgsl"),
    include_str!("shaders/figures.wgsl"),
    include_str!("shaders/sky.wgsl"),
    include_str!("shaders/layers.wgsl"),
);

pub(crate) struct Pipelines {
    pub uniforms: wgpu::Buffer,
    /// Two triangles for each four vertices.
    pub quad_indices: wgpu::Buffer,
    pub tables_layout: wgpu::BindGroupLayout,
    pub arena_layout: wgpu::BindGroupLayout,
    pub page_layout: wgpu::BindGroupLayout,
    pub sky: wgpu::RenderPipeline,
    pub solid: wgpu::RenderPipeline,
    pub translucent: wgpu::RenderPipeline,
    pub outline: wgpu::RenderPipeline,
    pub cracks: wgpu::RenderPipeline,
    pub figure: wgpu::RenderPipeline,
    pub rain: wgpu::RenderPipeline,
    pub item: wgpu::RenderPipeline,
    pub rectangle: wgpu::RenderPipeline,
    pub page: wgpu::RenderPipeline,
}

/// The draws that cover a range of quads or records.
pub(crate) fn quad_draws(quads: Range<u32>, instances: Range<u32>) -> impl Iterator<Item = DrawIndexedIndirectArgs> {
    quads.clone().step_by(QUADS_PER_DRAW as usize).map(move |start| DrawIndexedIndirectArgs {
        index_count: (quads.end - start).min(QUADS_PER_DRAW) * 6,
        instance_count: instances.end - instances.start,
        first_index: 0,
        base_vertex: start as i32 * 4,
        first_instance: instances.start,
    })
}

pub(crate) fn draw_directly(pass: &mut wgpu::RenderPass<'_>, draw: &DrawIndexedIndirectArgs) {
    let instances = draw.first_instance..draw.first_instance + draw.instance_count;
    pass.draw_indexed(0..draw.index_count, draw.base_vertex, instances);
}

/// What sets one pipeline apart from the others.
#[derive(Clone, Copy)]
struct Recipe<'a> {
    shaders: [&'a str; 2],
    second_group: Option<&'a wgpu::BindGroupLayout>,
    /// How many `vec4f` each instance has.
    attributes: usize,
    topology: PrimitiveTopology,
    blends: bool,
    writes_depth: bool,
    depth_test: CompareFunction,
}

impl Pipelines {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let uniform = (ShaderStages::VERTEX_FRAGMENT, buffer(BufferBindingType::Uniform));
        let storage = (ShaderStages::VERTEX, buffer(BufferBindingType::Storage { read_only: true }));
        let texture = |view_dimension| {
            let sample_type = wgpu::TextureSampleType::Float { filterable: true };
            (ShaderStages::FRAGMENT, BindingType::Texture { sample_type, view_dimension, multisampled: false })
        };
        let sampler = (ShaderStages::FRAGMENT, BindingType::Sampler(wgpu::SamplerBindingType::Filtering));
        let tables_layout = layout(gpu, &[uniform, storage, texture(wgpu::TextureViewDimension::D2Array), sampler]);
        let (arena_layout, page_layout) =
            (layout(gpu, &[storage]), layout(gpu, &[texture(wgpu::TextureViewDimension::D2)]));

        let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("draw"),
            source: wgpu::ShaderSource::Wgsl(SHADER.into()),
        });
        let build = |recipe: Recipe<'_>| recipe.build(gpu, &module, &tables_layout, format);
        let blended = Recipe {
            shaders: ["translucent_vertex", "surface_fragment"],
            second_group: None,
            attributes: 0,
            topology: PrimitiveTopology::TriangleList,
            blends: true,
            writes_depth: false,
            depth_test: CompareFunction::LessEqual,
        };
        let translucent = Recipe { second_group: Some(&arena_layout), ..blended };
        let flat = Recipe {
            attributes: 2,
            topology: PrimitiveTopology::TriangleStrip,
            depth_test: CompareFunction::Always,
            ..blended
        };
        let posed = Recipe { attributes: 4, writes_depth: true, ..blended };
        let indices: Vec<u16> =
            (0..QUADS_PER_DRAW as u16).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner)).collect();
        Self {
            uniforms: gpu.blank_buffer(size_of::<Uniforms>() as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST),
            quad_indices: gpu.buffer_of(&indices, BufferUsages::INDEX),
            sky: build(Recipe { shaders: ["sky_vertex", "sky_fragment"], blends: false, ..blended }),
            solid: build(Recipe {
                shaders: ["solid_vertex", "surface_fragment"],
                blends: false,
                writes_depth: true,
                ..translucent
            }),
            translucent: build(translucent),
            outline: build(Recipe {
                shaders: ["outline_vertex", "outline_fragment"],
                topology: PrimitiveTopology::LineList,
                ..blended
            }),
            cracks: build(Recipe { shaders: ["crack_vertex", "crack_fragment"], ..translucent }),
            figure: build(Recipe { shaders: ["figure_vertex", "surface_fragment"], ..posed }),
            rain: build(Recipe {
                shaders: ["rain_vertex", "rain_fragment"],
                attributes: 1,
                topology: PrimitiveTopology::TriangleStrip,
                ..blended
            }),
            item: build(Recipe { shaders: ["item_vertex", "surface_fragment"], ..posed }),
            rectangle: build(Recipe { shaders: ["rectangle_vertex", "rectangle_fragment"], ..flat }),
            page: build(Recipe {
                shaders: ["rectangle_vertex", "page_fragment"],
                second_group: Some(&page_layout),
                ..flat
            }),
            tables_layout,
            arena_layout,
            page_layout,
        }
    }
}

fn layout(gpu: &Gpu, bindings: &[(ShaderStages, BindingType)]) -> wgpu::BindGroupLayout {
    let entry = |(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

impl Recipe<'_> {
    fn build(
        self,
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        first_group: &wgpu::BindGroupLayout,
        format: wgpu::TextureFormat,
    ) -> wgpu::RenderPipeline {
        let groups: Vec<_> = [first_group].into_iter().chain(self.second_group).map(Some).collect();
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups,
            ..Default::default()
        });
        let attributes = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4];
        let instances = [Some(wgpu::VertexBufferLayout {
            array_stride: 16 * self.attributes as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &attributes[..self.attributes],
        })];
        let blend = self.blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let cull_mode = (self.topology == PrimitiveTopology::TriangleList).then_some(wgpu::Face::Back);
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.shaders[0]),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.shaders[0]),
                compilation_options: Default::default(),
                buffers: &instances[..self.attributes.min(1)],
            },
            primitive: wgpu::PrimitiveState { topology: self.topology, cull_mode, ..Default::default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(self.writes_depth),
                depth_compare: Some(self.depth_test),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(self.shaders[1]),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
