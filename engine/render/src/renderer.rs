use std::sync::Arc;

use glam::{IVec3, UVec2};
use image::RgbaImage;
use packwright_client::Scene;
use packwright_mesh::{Moment, Record};
use wgpu::{TextureFormat, TextureUsages};

use crate::{
    Counts, Gpu, GpuError, Mesher,
    air::Air,
    camera::{Uniforms, View},
    layers::{LayerPass, Uploaded},
    pipelines::{DEPTH_FORMAT, Pipelines},
    sections::Sections,
    tables::Tables,
    world_pass::WorldPass,
};

/// The nearest part of the depth range is shared out among the layers, so that one pass draws the whole frame.
const LAYER_DEPTH: f32 = 0.05;
/// The next part is the hand's, so that no wall cuts into it. The world has the rest.
const HAND_DEPTH: f32 = 0.1;

pub struct Renderer {
    gpu: Gpu,
    mesher: Mesher,
    pipelines: Pipelines,
    tables: Option<Arc<Tables>>,
    /// What each animated texture shows.
    moments: Vec<Moment>,
    sections: Sections,
    pictures: Vec<Uploaded>,
    depth: Option<wgpu::Texture>,
}

impl Renderer {
    /// The format that [`picture`](Self::picture) needs.
    pub const OFF_SCREEN: TextureFormat = TextureFormat::Rgba8Unorm;

    /// `format` is that of what it will draw on, and must not convert to sRGB.
    pub fn new(gpu: &Gpu, format: TextureFormat, mesher: Mesher) -> Self {
        let (tables, moments, sections, pictures, depth) = Default::default();
        Self {
            gpu: gpu.clone(),
            mesher,
            pipelines: Pipelines::new(gpu, format),
            tables,
            moments,
            sections,
            pictures,
            depth,
        }
    }

    /// Takes in a scene's bake and changed sections. Every scene must come here, even one that is never drawn.
    pub fn prepare(&mut self, scene: &Scene<'_>) {
        if self.tables.take_if(|tables| !Arc::ptr_eq(&tables.baked, scene.baked)).is_some() {
            self.moments.clear();
        }
        let tables = self.tables.get_or_insert_with(|| Arc::new(Tables::new(&self.gpu, &self.pipelines, scene.baked)));
        self.sections.publish(&scene.work, self.mesher, &self.gpu, tables, &self.pipelines.arena_layout);
    }

    pub fn counts(&self) -> Counts {
        self.sections.counts()
    }

    /// The records that the GPU holds for a section.
    pub fn records(&self, position: IVec3) -> Result<Vec<Record>, GpuError> {
        self.sections.read_back(position, &self.gpu)
    }

    /// Draws a scene that has been prepared.
    pub fn draw(&mut self, scene: &Scene<'_>, target: &wgpu::Texture) {
        let Some(tables) = &self.tables else { return };
        let (gpu, size) = (&self.gpu, UVec2::new(target.width(), target.height()));
        self.depth.take_if(|depth| depth.size() != target.size());
        let depth = self
            .depth
            .get_or_insert_with(|| gpu.texture(size.extend(1), 1, DEPTH_FORMAT, TextureUsages::RENDER_ATTACHMENT));
        let window = size.as_vec2();
        let view = scene.camera.map(|camera| {
            let sky_share = self.sections.lights.levels_at(camera.eye).x / 15.0;
            View::new(camera, Air::new(scene.atmosphere, camera.horizon, sky_share), window)
        });
        view.iter().for_each(|view| self.sections.look(view, gpu));
        tables.animate(gpu, scene.atmosphere.tick(), &mut self.moments);
        gpu.queue.write_buffer(
            &self.pipelines.uniforms,
            0,
            bytemuck::bytes_of(&Uniforms::new(view.as_ref(), scene, window)),
        );

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
                    store: wgpu::StoreOp::Store,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth.create_view(&Default::default()),
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &tables.binding, &[]);
        pass.set_index_buffer(self.pipelines.quad_indices.slice(..), wgpu::IndexFormat::Uint16);
        if let Some(view) = &view {
            let (pipelines, sections) = (&self.pipelines, &self.sections);
            let mut world = WorldPass { gpu, pipelines, tables, sections, scene, view, pass: &mut pass };
            world.pass.set_viewport(0.0, 0.0, window.x, window.y, HAND_DEPTH, 1.0);
            world.draw();
            if let Some(hand) = scene.hand {
                world.pass.set_viewport(0.0, 0.0, window.x, window.y, LAYER_DEPTH, HAND_DEPTH);
                world.draw_hand(hand);
            }
        }
        self.pictures
            .retain(|old| scene.layers.iter().any(|it| it.picture.is_some_and(|picture| picture.id == old.id)));
        let slice = LAYER_DEPTH / scene.layers.len() as f32;
        for (nth, layer) in scene.layers.iter().enumerate() {
            let nearest = slice * (scene.layers.len() - 1 - nth) as f32;
            pass.set_viewport(0.0, 0.0, window.x, window.y, nearest, nearest + slice);
            LayerPass { gpu, pipelines: &self.pipelines, baked: &tables.baked, pass: &mut pass, window }
                .draw(layer, &mut self.pictures);
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }

    /// Something to draw on with no window.
    pub fn canvas(&self, size: UVec2) -> wgpu::Texture {
        self.gpu.texture(
            size.extend(1),
            1,
            Self::OFF_SCREEN,
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        )
    }

    /// Prepares and draws a scene with no window, and reads it back.
    pub fn picture(&mut self, scene: &Scene<'_>, size: UVec2) -> Result<RgbaImage, GpuError> {
        let target = self.canvas(size);
        self.prepare(scene);
        self.draw(scene, &target);
        let stride = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        let rows = self.gpu.read(u64::from(stride) * u64::from(size.y), |encoder, buffer| {
            encoder.copy_texture_to_buffer(
                target.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                target.size(),
            );
        })?;
        Ok(RgbaImage::from_fn(size.x, size.y, |x, y| {
            let [red, green, blue, alpha] = rows[(y * stride) as usize..].as_chunks().0[x as usize];
            // What was blended is premultiplied, and a PNG is not.
            let straight = |channel: u8| (u32::from(channel) * 255 / u32::from(alpha.max(1))).min(255) as u8;
            image::Rgba([straight(red), straight(green), straight(blue), alpha])
        }))
    }
}
