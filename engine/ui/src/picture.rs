//! A page's pixels, of which only those that change are painted again.

use std::sync::atomic::{AtomicU64, Ordering};

use anyrender::{ImageRenderer, PaintScene, recording::RenderCommand};
use anyrender_vello_cpu::VelloCpuImageRenderer;
use glam::{DVec2, UVec2};
use kurbo::{Affine, Rect};

use crate::damage::Recording;

/// Whole tiles are painted, so a copy of the picture that has missed some paintings is put right by the next.
const TILE: u32 = 16;
/// More are painted as one.
const MOST_REGIONS: usize = 12;

/// The least and greatest corners of a rectangle.
type Region = [UVec2; 2];

/// A painted page, as large as the window.
#[derive(Debug, Default)]
pub struct Picture {
    /// Differs from that of any other picture.
    pub id: u64,
    /// How often any of it has been painted.
    pub paintings: u64,
    pub size: UVec2,
    /// Premultiplied sRGB, row by row.
    pub pixels: Vec<u8>,
    /// Rectangles that together cover all that is not clear.
    pub painted: Vec<Region>,
    /// Those that the last painting covered.
    pub changed: Vec<Region>,
}

pub(crate) struct Painter {
    pub picture: Picture,
    recording: Recording,
    renderer: VelloCpuImageRenderer,
    renderer_size: UVec2,
    /// Row by row, whether each tile has any paint.
    tiles: Vec<bool>,
    scratch: Vec<u8>,
}

impl Default for Painter {
    fn default() -> Self {
        let (picture, recording, tiles, scratch) = Default::default();
        Self {
            picture,
            recording,
            renderer: VelloCpuImageRenderer::new(1, 1),
            renderer_size: UVec2::ONE,
            tiles,
            scratch,
        }
    }
}

/// Joins `new` with all that it meets.
fn add_region(regions: &mut Vec<Region>, mut new: Region) {
    let is_full = regions.len() >= MOST_REGIONS;
    while let Some(met) =
        regions.iter().position(|[min, max]| is_full || min.cmplt(new[1]).all() && new[0].cmplt(*max).all())
    {
        let [min, max] = regions.swap_remove(met);
        new = [new[0].min(min), new[1].max(max)];
    }
    regions.push(new);
}

impl Painter {
    pub(crate) fn paint(&mut self, recording: Vec<RenderCommand>, size: UVec2) {
        static PICTURES: AtomicU64 = AtomicU64::new(1);
        if self.picture.size != size {
            let (id, pixels) = (PICTURES.fetch_add(1, Ordering::Relaxed), vec![0; size.element_product() as usize * 4]);
            self.picture = Picture { id, size, pixels, ..Picture::default() };
            self.tiles = vec![false; ((size + TILE - 1) / TILE).element_product() as usize];
            self.recording = Recording::default();
        }
        let mut regions = Vec::new();
        for rect in self.recording.replace(recording) {
            let [min, max] = [
                (DVec2::new(rect.x0, rect.y0) / f64::from(TILE)).floor(),
                (DVec2::new(rect.x1, rect.y1) / f64::from(TILE)).ceil(),
            ]
            .map(|tile| tile.as_uvec2().saturating_mul(UVec2::splat(TILE)).min(size));
            if min.cmplt(max).all() {
                add_region(&mut regions, [min, max]);
            }
        }
        if !regions.is_empty() {
            let tiles_before = self.tiles.clone();
            regions.iter().for_each(|region| self.repaint(*region));
            if self.tiles != tiles_before {
                self.picture.painted = self.painted();
            }
            self.picture.changed = regions;
            self.picture.paintings += 1;
        }
    }

    fn repaint(&mut self, [min, max]: Region) {
        let (size, rect) = (max - min, Rect::new(min.x.into(), min.y.into(), max.x.into(), max.y.into()));
        let scene = anyrender::Scene { commands: self.recording.touching(rect), ..anyrender::Scene::new() };
        self.scratch.clear();
        self.scratch.resize(size.element_product() as usize * 4, 0);
        match std::mem::replace(&mut self.renderer_size, size) == size {
            true => self.renderer.reset(),
            false => self.renderer.resize(size.x, size.y),
        }
        self.renderer.render(|it| it.append_scene(scene, Affine::translate((-rect.x0, -rect.y0))), &mut self.scratch);

        let (width, across) = (self.picture.size.x as usize, self.picture.size.x.div_ceil(TILE) as usize);
        for (row, y) in self.scratch.chunks(size.x as usize * 4).zip(min.y..) {
            self.picture.pixels[(y as usize * width + min.x as usize) * 4..][..row.len()].copy_from_slice(row);
            let tiles = &mut self.tiles[(y / TILE) as usize * across + (min.x / TILE) as usize..];
            for (tile, pixels) in tiles.iter_mut().zip(row.chunks(TILE as usize * 4)) {
                *tile = *tile && y % TILE != 0 || pixels.iter().fold(0, |all, byte| all | byte) != 0;
            }
        }
    }

    /// Runs of tiles, each joined with the run above it if that is as long.
    fn painted(&self) -> Vec<Region> {
        let (size, mut regions) = (self.picture.size, Vec::<Region>::new());
        for (row, top) in self.tiles.chunks(size.x.div_ceil(TILE) as usize).zip((0..).step_by(TILE as usize)) {
            let mut left = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let [min, max] =
                    [UVec2::new(left, top), UVec2::new(left + run.len() as u32 * TILE, top + TILE).min(size)];
                match regions.last_mut() {
                    _ if !run[0] => {}
                    Some([start, end]) if start.x == min.x && *end == max.with_y(top) => *end = max,
                    _ => regions.push([min, max]),
                }
                left = max.x;
            }
        }
        regions
    }
}
