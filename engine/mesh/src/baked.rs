use std::ops::Range;

use glam::IVec3;
use packwright_content::{CreatureId, Digest, Generation, ModelEdits, StateId};

use crate::{
    Atlas, BakedItem, Geometry, ItemLook, Quad, item,
    look::Looks,
    shape::{PLACEHOLDER, Shapes, Tables},
};

/// Every quad that a generation's blocks, items and creatures can show. It never changes.
///
/// States and items that draw the same models with the same turns and tints share one [`Geometry`].
#[derive(Debug)]
pub struct Baked {
    look_hash: Digest,
    atlas: Atlas,
    tables: Tables,
    pub(crate) looks: Looks,
    /// The placeholder, and then by item; each by outfit.
    items: Vec<Vec<BakedItem>>,
    /// Geometry keys, by [`CreatureId`].
    creatures: Vec<u32>,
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

    /// With the packs' edits, and no mod's.
    pub fn new(generation: &Generation) -> Self {
        Self::with_edits(generation, &generation.model_rules.edits)
    }

    /// Reads only what the generation's `look_hash` covers, so it serves every generation with the same.
    pub fn with_edits(generation: &Generation, edits: &ModelEdits) -> Self {
        let mut shapes = Shapes::new();
        let mut looks = Looks::new(generation, &mut shapes);
        let items = item::keys(generation, &mut shapes);
        let creatures = generation.creatures.values().iter().map(|it| shapes.key_of_model(it.model, &[])).collect();

        let atlas = Atlas::new(generation, edits);
        let tables = shapes.bake(generation, edits, &atlas);
        looks.summarise(&tables.geometries);
        let bake_item = |(model, key)| BakedItem::new(model, &tables.geometries[key as usize], generation);
        let items = items.into_iter().map(|outfits| outfits.into_iter().map(bake_item).collect()).collect();
        Self { look_hash: generation.look_hash, atlas, tables, looks, items, creatures }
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

    /// An item or an outfit past the generation's last is the placeholder.
    pub fn item(&self, look: impl Into<ItemLook>) -> &BakedItem {
        let ItemLook { item, outfit } = look.into();
        item.and_then(|item| self.items[1..].get(item.0 as usize)?.get(outfit)).unwrap_or(&self.items[0][0])
    }

    /// A creature's entries of the quad table. None is the placeholder, and so is one past the generation's last.
    pub fn creature(&self, creature: Option<CreatureId>) -> Range<u32> {
        let key = creature.and_then(|creature| self.creatures.get(creature.0 as usize)).unwrap_or(&PLACEHOLDER);
        self.tables.geometries[*key as usize].quads()
    }

    /// How many geometries draw the placeholder block because they passed one of the limits on quads and geometries.
    pub fn dropped_geometries(&self) -> usize {
        self.tables.dropped
    }
}
