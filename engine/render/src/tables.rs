//! A bake, on the GPU.

use std::sync::Arc;

use glam::UVec3;
use packwright_mesh::{Atlas, Baked, Moment};
use wgpu::{BindingResource, BufferUsages, TextureUsages};

use crate::{Gpu, pipelines::Pipelines};

pub(crate) struct Tables {
    pub baked: Arc<Baked>,
    pub geometries: wgpu::Buffer,
    /// The frame's uniforms, the quads and the atlas.
    pub binding: wgpu::BindGroup,
    atlas: wgpu::Texture,
}

impl Tables {
    pub(crate) fn new(gpu: &Gpu, pipelines: &Pipelines, baked: &Arc<Baked>) -> Self {
        let atlas = baked.atlas();
        let size = UVec3::new(atlas.size(), atlas.size(), atlas.layers());
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let texture = gpu.texture(size, Atlas::MIP_LEVELS, wgpu::TextureFormat::Rgba8Unorm, usage);
        (0..Atlas::MIP_LEVELS).for_each(|level| gpu.fill(&texture, level, atlas.level(level).as_flattened()));
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2Array),
            ..Default::default()
        });
        // Blending two levels doubles the cost of a pixel, which only a real GPU can spare.
        let mipmap_filter =
            if gpu.is_software() { wgpu::MipmapFilterMode::Nearest } else { wgpu::MipmapFilterMode::Linear };
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor { mipmap_filter, ..Default::default() });
        let quads = gpu.buffer_of(baked.quads(), BufferUsages::STORAGE);
        let resources = [
            pipelines.uniforms.as_entire_binding(),
            quads.as_entire_binding(),
            BindingResource::TextureView(&view),
            BindingResource::Sampler(&sampler),
        ];
        let geometries = gpu.buffer_of(baked.geometries(), BufferUsages::STORAGE);
        Self {
            baked: baked.clone(),
            geometries,
            binding: gpu.bind(&pipelines.tables_layout, resources),
            atlas: texture,
        }
    }

    /// Repaints the animated textures that have moved on. `shown` is what it last painted, and is empty at first.
    pub(crate) fn animate(&self, gpu: &Gpu, tick: u64, shown: &mut Vec<Moment>) {
        let reels = self.baked.atlas().reels();
        shown.extend(reels[shown.len()..].iter().map(|reel| reel.moment(0)));
        for (reel, shown) in reels.iter().zip(shown) {
            let moment = reel.moment(tick);
            if std::mem::replace(shown, moment) == moment {
                continue;
            }
            for mip_level in 0..Atlas::MIP_LEVELS {
                let ((width, texels), at) = (reel.texels(moment, mip_level), reel.region.origin >> mip_level);
                let origin = wgpu::Origin3d { x: at.x, y: at.y, z: reel.region.layer };
                let corner = wgpu::TexelCopyTextureInfo { mip_level, origin, ..self.atlas.as_image_copy() };
                let size = wgpu::Extent3d { width, height: texels.len() as u32 / width, depth_or_array_layers: 1 };
                gpu.fill_box(corner, size, texels.as_flattened());
            }
        }
    }
}
