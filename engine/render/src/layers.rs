//! Pages, and the items on them.

use std::ops::Range;

use glam::{Affine3A, Mat4, UVec2, Vec2, Vec3, Vec4};
use packwright_client::{Icon, Layer, Miniature, Swatch};
use packwright_mesh::Baked;
use packwright_ui::Picture;
use wgpu::{BufferUsages, TextureUsages};

use crate::{
    Gpu, digits, durability,
    pipelines::{Pipelines, draw_directly, quad_draws},
};

const DIM: Vec4 = Vec4::new(0.02, 0.02, 0.04, 0.55);
const COUNT_EDGE: Vec4 = Vec4::new(0.08, 0.07, 0.1, 1.0);

/// A picture on the GPU. Only what has been repainted is uploaded again.
pub(crate) struct Uploaded {
    pub id: u64,
    paintings: u64,
    texture: wgpu::Texture,
    binding: wgpu::BindGroup,
}

/// The rows of a pose, and then where it is drawn, how large, and whether it is shaded.
type Instance = [Vec4; 4];

fn instance(pose: Affine3A, centre: Vec2, size: f32, is_side_lit: bool) -> Instance {
    let pose = Mat4::from(pose);
    [pose.row(0), pose.row(1), pose.row(2), centre.round().extend(size).extend(is_side_lit.into())]
}

pub(crate) struct LayerPass<'a, 'b> {
    pub gpu: &'a Gpu,
    pub pipelines: &'a Pipelines,
    pub baked: &'a Baked,
    pub pass: &'a mut wgpu::RenderPass<'b>,
    pub window: Vec2,
}

impl LayerPass<'_, '_> {
    /// `uploaded` are the pictures of the last frame.
    pub(crate) fn draw(&mut self, layer: &Layer<'_>, uploaded: &mut Vec<Uploaded>) {
        self.pass.set_pipeline(&self.pipelines.rectangle);
        self.rectangles(layer.dims.then_some(([Vec2::ZERO, self.window], DIM)));
        if let Some(picture) = layer.picture.filter(|picture| !picture.painted.is_empty()) {
            self.pass.set_pipeline(&self.pipelines.page);
            let binding = self.upload(picture, uploaded);
            self.pass.set_bind_group(1, binding, &[]);
            self.rectangles(picture.painted.iter().map(|corners| (corners.map(|it| it.as_vec2()), Vec4::ONE)));
        }
        layer.miniatures.iter().for_each(|miniature| self.miniature(miniature));
        for icons in layer.icons.chunk_by(|a, b| a.clip == b.clip) {
            self.clip_to(icons[0].clip);
            self.items(icons);
            self.pass.set_pipeline(&self.pipelines.rectangle);
            self.rectangles(icons.iter().flat_map(durability::bar));
            let squares: Vec<[Vec2; 2]> = icons.iter().flat_map(digits::squares).collect();
            let edges =
                squares.iter().map(|&[min, max]| ([min - (max - min) * 0.67, max + (max - min) * 0.67], COUNT_EDGE));
            self.rectangles(edges.chain(squares.iter().map(|square| (*square, Vec4::ONE))));
        }
        self.clip_to(None);
        self.pass.set_pipeline(&self.pipelines.rectangle);
        self.rectangles(layer.swatches.iter().map(|Swatch { corners, color }| {
            let color = Vec4::from(color.map(f32::from)) / 255.0;
            (*corners, (color.truncate() * color.w).extend(color.w))
        }));
    }

    fn clip_to(&mut self, clip: Option<[Vec2; 2]>) {
        let [min, max] = clip.unwrap_or([Vec2::ZERO, self.window]).map(|it| it.round().min(self.window).as_uvec2());
        self.pass.set_scissor_rect(min.x, min.y, max.x.saturating_sub(min.x), max.y.saturating_sub(min.y));
    }

    fn upload<'c>(&self, picture: &Picture, all: &'c mut Vec<Uploaded>) -> &'c wgpu::BindGroup {
        let place = all.iter().position(|it| it.id == picture.id).unwrap_or_else(|| {
            let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
            let texture = self.gpu.texture(picture.size.extend(1), 1, wgpu::TextureFormat::Rgba8Unorm, usage);
            let view = texture.create_view(&Default::default());
            let binding = self.gpu.bind(&self.pipelines.page_layout, [wgpu::BindingResource::TextureView(&view)]);
            all.push(Uploaded { id: picture.id, paintings: 0, texture, binding });
            all.len() - 1
        });
        let Uploaded { paintings, texture, binding, .. } = &mut all[place];
        let regions: &[[UVec2; 2]] = match picture.paintings - std::mem::replace(paintings, picture.paintings) {
            0 => &[],
            1 => &picture.changed,
            _ => &picture.painted,
        };
        for [min, max] in regions {
            let corner = wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: min.x, y: min.y, z: 0 },
                ..texture.as_image_copy()
            };
            let offset = u64::from(min.y * picture.size.x + min.x) * 4;
            let layout =
                wgpu::TexelCopyBufferLayout { offset, bytes_per_row: Some(picture.size.x * 4), rows_per_image: None };
            let size = wgpu::Extent3d { width: max.x - min.x, height: max.y - min.y, depth_or_array_layers: 1 };
            self.gpu.queue.write_texture(corner, &picture.pixels, layout, size);
        }
        binding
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
        let posed = icons.iter().map(|icon| {
            let item = self.baked.item(icon.item);
            (item.quads.clone(), instance(item.gui_pose, icon.centre, icon.size, item.side_lit))
        });
        self.models(posed.collect());
    }

    fn miniature(&mut self, Miniature { blocks, bounds: [min, max], turn, area }: &Miniature) {
        let Some(seen) = area.seen() else { return };
        let (min, max) = (min.as_vec3(), max.as_vec3() + 1.0);
        let fit = Affine3A::from_scale_rotation_translation(Vec3::splat(min.distance(max).recip()), *turn, Vec3::ZERO);
        let posed = blocks.iter().map(|(cell, state)| {
            let pose = fit * Affine3A::from_translation(cell.as_vec3() - min.midpoint(max));
            let quads = self.baked.geometries()[self.baked.key(*state, *cell) as usize].quads();
            (quads, instance(pose, area.centre(), area.size().min_element(), true))
        });
        let mut posed = Vec::from_iter(posed);
        posed.sort_by_key(|(quads, _)| (quads.start, quads.end));
        self.clip_to(Some(seen));
        self.models(posed);
    }

    /// Each is a range of the quad table. Neighbours that have the same are drawn together.
    fn models(&mut self, all: Vec<(Range<u32>, Instance)>) {
        if all.is_empty() {
            return;
        }
        let (instances, mut first) = (Vec::from_iter(all.iter().map(|(_, it)| *it)), 0);
        self.pass.set_pipeline(&self.pipelines.item);
        self.pass.set_vertex_buffer(0, self.gpu.buffer_of(&instances, BufferUsages::VERTEX).slice(..));
        for alike in all.chunk_by(|a, b| a.0 == b.0) {
            quad_draws(alike[0].0.clone(), first..first + alike.len() as u32)
                .for_each(|draw| draw_directly(self.pass, &draw));
            first += alike.len() as u32;
        }
    }
}
