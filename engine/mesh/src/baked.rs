use std::ops::Range;

use glam::{Affine3A, IVec3};
use packwright_content::{Digest, DisplayContext, Generation, GuiLight, ItemId, ModelId, StateId};

use crate::{
    Atlas, Geometry, Quad,
    look::Looks,
    shape::{Shapes, Tables},
};

/// Every quad that a generation's blocks and items can show. It never changes.
///
/// States and items that draw the same models with the same turns and tints share one [`Geometry`].
#[derive(Debug)]
pub struct Baked {
    look_hash: Digest,
    atlas: Atlas,
    tables: Tables,
    pub(crate) looks: Looks,
    /// The placeholder, and then by [`ItemId`].
    items: Vec<BakedItem>,
}

/// How to draw an item.
#[derive(Clone, Debug, PartialEq)]
pub struct BakedItem {
    /// Entries of the quad table. A sprite is 1/16 thick around z = 0.5, and faces +z.
    pub quads: Range<u32>,
    /// Takes a quad's corner to its place in an icon, which spans -0.5 to 0.5 and is seen from +z.
    pub gui_pose: Affine3A,
    /// Whether an icon is shaded like a block, and not lit evenly.
    pub side_lit: bool,
}

impl Baked {
    /// As many as fit in 128 MiB, the largest storage binding that every adapter has.
    pub const MAX_QUADS: usize = (128 << 20) / size_of::<Quad>();
    /// As many as fit in 64 MiB.
    pub const MAX_GEOMETRIES: usize = 1 << 20;
    /// Four of the largest model.
    pub const MAX_QUADS_PER_GEOMETRY: usize = 16_384;
    /// A state whose several weighted parts combine in more ways than this has a fixed sample of this many, drawn by
    /// weight. The choices of a state with one weighted part are never sampled.
    pub const MAX_COMBINATIONS: usize = 64;

    /// Reads only items, blocks, models and textures, so it serves every generation with the same `look_hash`.
    pub fn new(generation: &Generation) -> Self {
        let mut shapes = Shapes::new();
        let mut looks = Looks::new(generation, &mut shapes);
        let items = generation.items.values().iter().map(|item| (item.model, &item.tints[..]));
        let items = [(ModelId::PLACEHOLDER_ITEM, &[][..])].into_iter().chain(items);
        let items: Vec<_> = items.map(|(model, tints)| (model, shapes.key_of_model(model, tints))).collect();

        let atlas = Atlas::new(generation);
        let tables = shapes.bake(generation, &atlas);
        looks.summarise(&tables.geometries);
        let bake_item = |(model, key): (ModelId, u32)| BakedItem {
            quads: tables.geometries[key as usize].quads(),
            gui_pose: generation.models[model].pose_in(DisplayContext::Gui),
            side_lit: generation.models[model].gui_light == GuiLight::Side,
        };
        let items = items.into_iter().map(bake_item).collect();
        Self { look_hash: generation.look_hash, atlas, tables, looks, items }
    }

    pub fn look_hash(&self) -> Digest {
        self.look_hash
    }

    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// The quad table. It is never empty.
    pub fn quads(&self) -> &[Quad] {
        &self.tables.quads
    }

    /// The geometry table, by key.
    #[inline]
    pub fn geometries(&self) -> &[Geometry] {
        &self.tables.geometries
    }

    /// The key of what `state` draws at `cell` of the world. A state past the generation's last is the placeholder.
    #[inline]
    pub fn key(&self, state: StateId, cell: IVec3) -> u32 {
        self.looks.entry(state, cell).key()
    }

    /// None is the placeholder, and so is an item past the generation's last.
    pub fn item(&self, item: Option<ItemId>) -> &BakedItem {
        item.and_then(|item| self.items[1..].get(item.0 as usize)).unwrap_or(&self.items[0])
    }

    /// How many geometries draw the placeholder block because they passed one of the limits on quads and geometries.
    pub fn dropped_geometries(&self) -> usize {
        self.tables.dropped
    }
}
