use std::ops::Range;

use glam::{Affine3A, IVec3, Quat, Vec3};
use packwright_content::{CreatureId, Digest, DisplayContext, Generation, GuiLight, ItemId, Model, ModelId, StateId};

use crate::{
    Atlas, Geometry, Quad,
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
    /// The placeholder, and then by [`ItemId`].
    items: Vec<BakedItem>,
    /// Geometry keys, by [`CreatureId`].
    creatures: Vec<u32>,
}

/// How to draw an item.
#[derive(Clone, Debug, PartialEq)]
pub struct BakedItem {
    /// Entries of the quad table. A sprite is 1/16 thick around z = 0.5, and faces +z.
    pub quads: Range<u32>,
    /// Takes a quad's corner to its place in an icon, which spans -0.5 to 0.5 and is seen from +z.
    pub gui_pose: Affine3A,
    /// Takes a quad's corner to its offset from the player's right hand, which is seen from +z.
    pub hand_pose: Affine3A,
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

    /// Reads only items, blocks, creatures, models and textures, so it serves every generation with the same `look_hash`.
    pub fn new(generation: &Generation) -> Self {
        let mut shapes = Shapes::new();
        let mut looks = Looks::new(generation, &mut shapes);
        let items = generation.items.values().iter().map(|item| (item.model, &item.tints[..]));
        let items = [(ModelId::PLACEHOLDER_ITEM, &[][..])].into_iter().chain(items);
        let items: Vec<_> = items.map(|(model, tints)| (model, shapes.key_of_model(model, tints))).collect();
        let creatures = generation.creatures.values().iter().map(|it| shapes.key_of_model(it.model, &[])).collect();

        let atlas = Atlas::new(generation);
        let tables = shapes.bake(generation, &atlas);
        looks.summarise(&tables.geometries);
        let bake_item = |(model, key): (ModelId, u32)| BakedItem {
            quads: tables.geometries[key as usize].quads(),
            gui_pose: generation.models[model].pose_in(DisplayContext::Gui),
            hand_pose: hand_pose(&generation.models[model]),
            side_lit: generation.models[model].gui_light == GuiLight::Side,
        };
        let items = items.into_iter().map(bake_item).collect();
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

    /// None is the placeholder, and so is an item past the generation's last.
    pub fn item(&self, item: Option<ItemId>) -> &BakedItem {
        item.and_then(|item| self.items[1..].get(item.0 as usize)).unwrap_or(&self.items[0])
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

/// With no pose of its own, a sprite is held like a tool, and anything else like a small block.
fn hand_pose(model: &Model) -> Affine3A {
    let own = model.pose_in(DisplayContext::FirstpersonRighthand);
    if model.display.contains_key(&DisplayContext::FirstpersonRighthand) {
        return own;
    }
    let (scale, turn, shift) = match model.layers.is_empty() {
        true => (0.3, Quat::from_rotation_y(0.15), Vec3::new(0.06, 0.05, -0.1)),
        false => (0.46, Quat::from_rotation_y(-1.3) * Quat::from_rotation_z(0.6), Vec3::new(0.07, 0.15, -0.05)),
    };
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, shift) * own
}
