use std::{cmp::Reverse, fmt};

use etagere::{AtlasAllocator, size2};
use glam::{UVec2, Vec2};
use packwright_content::{Generation, ModelEdits, TextureId};
use rayon::prelude::*;

use crate::{
    Reel,
    mips::{Picture, mips},
    quad::TOLERANCE,
};

/// Textures start at multiples of this, so that no texel of any mip level is shared by two.
const GRID: u32 = 1 << (Atlas::MIP_LEVELS - 1);
/// How far UVs stay within a face's part of its texture, in texels, so that rounding never reads past it.
const INSET: f32 = 1.0 / 64.0;

/// The textures that models use, packed into the square layers of a 2D texture array.
///
/// Texels are sRGB with straight alpha. Sample the nearest texel of a level; blending between levels is safe. Clear
/// texels have the colour of those around them, and cutouts keep their coverage if alpha is tested against one half.
pub struct Atlas {
    size: u32,
    layers: u32,
    levels: Vec<Vec<[u8; 4]>>,
    regions: Vec<Option<Region>>,
    reels: Vec<Reel>,
}

/// Where a texture is, in texels of the first mip level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region {
    pub layer: u32,
    pub origin: UVec2,
    pub size: UVec2,
}

impl Atlas {
    pub const MIP_LEVELS: u32 = 5;
    /// A texture larger than this is halved until it fits.
    pub const MAX_SIZE: u32 = 4096;

    pub(crate) fn new(generation: &Generation, edits: &ModelEdits) -> Self {
        let textures = generation.textures.values();
        let first_frame = |id: usize| (id, mips(&textures[id], &textures[id].pixels, textures[id].opacity()));
        let chains: Vec<_> = used_textures(generation, edits).into_par_iter().map(first_frame).collect();
        let (size, packed) = pack(&chains.iter().map(|(_, chain)| chain[0].size).collect::<Vec<_>>());
        let layers = packed.iter().map(|region| region.layer + 1).max().unwrap_or(1);
        let paint = |level: u32| {
            let size = (size >> level) as usize;
            let mut texels = vec![[0; 4]; size * size * layers as usize];
            for ((_, chain), region) in chains.iter().zip(&packed) {
                let Picture { size: extent, pixels } = &chain[level as usize];
                let origin = (region.origin >> level).as_usizevec2();
                for (y, row) in pixels.chunks(extent.x as usize).enumerate() {
                    let start = (region.layer as usize * size + origin.y + y) * size + origin.x;
                    texels[start..][..row.len()].copy_from_slice(row);
                }
            }
            texels
        };
        let levels = (0..Self::MIP_LEVELS).into_par_iter().map(paint).collect();
        let mut regions = vec![None; textures.len()];
        chains.iter().zip(packed).for_each(|(&(id, _), region)| regions[id] = Some(region));
        let reel = |id: usize| Some(Reel::new(&textures[id], textures[id].animation.as_ref()?, regions[id]?));
        let reels = (0..textures.len()).into_par_iter().filter_map(reel).collect();
        Self { size, layers, levels, regions, reels }
    }

    /// The width and height of a layer: a power of two, at least 16.
    pub fn size(&self) -> u32 {
        self.size
    }

    pub fn layers(&self) -> u32 {
        self.layers
    }

    /// The texels of one mip level, whose layers are `size() >> level` wide: layer by layer, row by row from the top.
    pub fn level(&self, level: u32) -> &[[u8; 4]] {
        &self.levels[level as usize]
    }

    /// The animated textures. The levels hold the first frame of each.
    pub fn reels(&self) -> &[Reel] {
        &self.reels
    }

    /// None if no model uses the texture.
    pub fn region(&self, texture: TextureId) -> Option<Region> {
        *self.regions.get(texture.0 as usize)?
    }
}

impl fmt::Debug for Atlas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Atlas({0}×{0}×{1})", self.size, self.layers)
    }
}

impl Region {
    /// Takes a face's UVs into the layer. Those outside the texture wrap if they can as a whole, or else are clamped.
    pub(crate) fn texels(self, uvs: [Vec2; 4]) -> [Vec2; 4] {
        let (min, max) = (uvs[0].min(uvs[2]), uvs[0].max(uvs[2]));
        let tile = (max - TOLERANCE).floor();
        let outside = min.cmplt(Vec2::ZERO) | max.cmpgt(Vec2::ONE);
        let wrap = Vec2::select(outside & min.cmpge(tile - TOLERANCE), tile, Vec2::ZERO);
        let (size, inset) = (self.size.as_vec2(), Vec2::splat(INSET));
        let middle = ((min + max) / 2.0 - wrap) * size;
        uvs.map(|uv| {
            let texel = (uv - wrap) * size;
            self.origin.as_vec2() + (texel + (middle - texel).clamp(-inset, inset)).clamp(inset, size - inset)
        })
    }
}

fn used_textures(generation: &Generation, edits: &ModelEdits) -> Vec<usize> {
    let mut used = vec![false; generation.textures.len()];
    for model in generation.models.values() {
        let faces = model.elements.iter().flat_map(|element| &element.faces).map(|face| &face.surface);
        faces.chain(&model.layers).for_each(|surface| used[surface.texture.0 as usize] = true);
    }
    edits.textures().for_each(|texture| used[texture.0 as usize] = true);
    (0..used.len()).filter(|&id| used[id]).collect()
}

/// Finds the least size at which one layer holds them all, or else fills several of the largest.
fn pack(sizes: &[UVec2]) -> (u32, Vec<Region>) {
    let area: u64 = sizes.iter().map(|&size| u64::from(slot(size).element_product())).sum();
    let least = sizes.iter().map(|size| size.max_element()).fold(GRID.max(area.isqrt() as u32), u32::max);
    let mut size = least.min(Atlas::MAX_SIZE).next_power_of_two();
    loop {
        let regions = pack_layers(sizes, size);
        if size == Atlas::MAX_SIZE || regions.iter().all(|region| region.layer == 0) {
            return (size, regions);
        }
        size *= 2;
    }
}

fn pack_layers(sizes: &[UVec2], layer_size: u32) -> Vec<Region> {
    let mut tallest_first: Vec<_> = (0..sizes.len()).collect();
    tallest_first.sort_by_key(|&nth| Reverse((sizes[nth].y, sizes[nth].x)));
    let mut layers: Vec<AtlasAllocator> = Vec::new();
    let mut regions = vec![Region::default(); sizes.len()];
    for nth in tallest_first {
        let wanted = slot(sizes[nth]).as_ivec2();
        let try_layer = |layer: usize| {
            if layer == layers.len() {
                layers.push(AtlasAllocator::new(size2(layer_size as i32, layer_size as i32)));
            }
            let corner = layers[layer].allocate(size2(wanted.x, wanted.y))?.rectangle.min;
            Some(Region { layer: layer as u32, origin: UVec2::new(corner.x as u32, corner.y as u32), size: sizes[nth] })
        };
        regions[nth] = (0..=sizes.len()).find_map(try_layer).expect("an empty layer holds any texture");
    }
    regions
}

fn slot(size: UVec2) -> UVec2 {
    size.map(|length| length.next_multiple_of(GRID))
}
