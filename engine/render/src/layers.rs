//! Pages, and the items on them.

use glam::{Mat4, UVec2, Vec2, Vec4};
use packwright_client::{Icon, Layer};
use packwright_mesh::Baked;
use packwright_ui::Picture;
use wgpu::{BufferUsages, TextureUsages};

use crate::{
    Gpu, digits, durability,
    pipelines::{Pipelines, draw_directly, quad_draws},
};

const DIM: Vec4 = Vec4::new(0.02, 0.02, 0.04, 0.55);
const COUNT_EDGE: Vec4 = Vec4::new(0.08, 0.07, 0.1, 1.0);

/// A picture on the GPU. It is uploaded again only when it has been repainted.
pub(crate) struct Uploaded {
    stamp: u64,
    texture: wgpu::Texture,
    binding: wgpu::BindGroup,
}

pub(crate) struct LayerPass<'a, 'b> {
    pub gpu: &'a Gpu,
    pub pipelines: &'a Pipelines,
    pub baked: &'a Baked,
    pub pass: &'a mut wgpu::RenderPass<'b>,
    pub window: Vec2,
}

impl LayerPass<'_, '_> {
    /// `uploaded` is what this layer showed in the last frame.
    pub(crate) fn draw(&mut self, layer: &Layer<'_>, uploaded: &mut Option<Uploaded>) {
        self.pass.set_pipeline(&self.pipelines.rectangle);
        self.rectangles(layer.dims.then_some(([Vec2::ZERO, self.window], DIM)));
        if let Some(picture) = layer.picture.filter(|picture| !picture.painted.is_empty()) {
            self.pass.set_pipeline(&self.pipelines.page);
            let binding = self.upload(picture, uploaded);
            self.pass.set_bind_group(1, binding, &[]);
            self.rectangles(picture.painted.iter().map(|corners| (corners.map(|it| it.as_vec2()), Vec4::ONE)));
        }
        if !layer.icons.is_empty() {
            self.items(&layer.icons);
            self.pass.set_pipeline(&self.pipelines.rectangle);
            self.rectangles(layer.icons.iter().flat_map(durability::bar));
            let squares: Vec<[Vec2; 2]> = layer.icons.iter().flat_map(digits::squares).collect();
            let edges =
                squares.iter().map(|&[min, max]| ([min - (max - min) * 0.67, max + (max - min) * 0.67], COUNT_EDGE));
            self.rectangles(edges.chain(squares.iter().map(|square| (*square, Vec4::ONE))));
        }
    }

    fn upload<'c>(&self, picture: &Picture, slot: &'c mut Option<Uploaded>) -> &'c wgpu::BindGroup {
        slot.take_if(|old| UVec2::new(old.texture.width(), old.texture.height()) != picture.size);
        let uploaded = slot.get_or_insert_with(|| {
            let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
            let texture = self.gpu.texture(picture.size.extend(1), 1, wgpu::TextureFormat::Rgba8Unorm, usage);
            let view = texture.create_view(&Default::default());
            Uploaded {
                stamp: 0,
                texture,
                binding: self.gpu.bind(&self.pipelines.page_layout, [wgpu::BindingResource::TextureView(&view)]),
            }
        });
        if std::mem::replace(&mut uploaded.stamp, picture.stamp) != picture.stamp {
            self.gpu.fill(&uploaded.texture, 0, &picture.pixels);
        }
        &uploaded.binding
    }

    fn rectangles(&mut self, all: impl IntoIterator<Item = ([Vec2; 2], Vec4)>) {
        let instances: Vec<[Vec4; 2]> =
            all.into_iter().map(|([min, max], colour)| [(min, max).into(), colour]).collect();
        if !instances.is_empty() {
            self.pass.set_vertex_buffer(0, self.gpu.buffer_of(&instances, BufferUsages::VERTEX).slice(..));
            self.pass.draw(0..4, 0..instances.len() as u32);
        }
    }

    fn items(&mut self, icons: &[Icon]) {
        let instance = |icon: &Icon| {
            let item = self.baked.item(icon.item);
            let pose = Mat4::from(item.gui_pose);
            [pose.row(0), pose.row(1), pose.row(2), icon.centre.round().extend(icon.size).extend(item.side_lit.into())]
        };
        let instances: Vec<[Vec4; 4]> = icons.iter().map(instance).collect();
        self.pass.set_pipeline(&self.pipelines.item);
        self.pass.set_vertex_buffer(0, self.gpu.buffer_of(&instances, BufferUsages::VERTEX).slice(..));
        for (number, icon) in (0..).zip(icons) {
            quad_draws(self.baked.item(icon.item).quads.clone(), number..number + 1)
                .for_each(|draw| draw_directly(self.pass, &draw));
        }
    }
}
