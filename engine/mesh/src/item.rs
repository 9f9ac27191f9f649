//! Every way that an item can look.

use std::ops::Range;

use glam::{Affine3A, Quat, Vec3};
use packwright_content::{DisplayContext, Generation, GuiLight, ItemId, Model, ModelId, Pose};

use crate::{Geometry, shape::Shapes};

/// An item in one of the outfits of its model recipe. The default is the placeholder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ItemLook {
    pub item: Option<ItemId>,
    pub outfit: usize,
}

/// In its own model.
impl From<Option<ItemId>> for ItemLook {
    fn from(item: Option<ItemId>) -> Self {
        Self { item, outfit: 0 }
    }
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

/// For the placeholder and then each item, the main model and the geometry key of each outfit.
pub(crate) fn keys<'a>(generation: &'a Generation, shapes: &mut Shapes<'a>) -> Vec<Vec<(ModelId, u32)>> {
    let rules = &generation.model_rules;
    let mut all = vec![vec![(ModelId::PLACEHOLDER_ITEM, shapes.key_of_model(ModelId::PLACEHOLDER_ITEM, &[]))]];
    for (id, item) in generation.items.iter() {
        let Some(recipe) = rules.items.get(&id).map(|number| &rules.recipes[*number]) else {
            all.push(vec![(item.model, shapes.key_of_model(item.model, &item.tints))]);
            continue;
        };
        let keyed = (0..recipe.outfit_count()).map(|number| {
            let (variant, parts) = recipe.outfit(number);
            let main = variant.unwrap_or(Pose::upright(item.model));
            (main.model, shapes.key_of_poses([main].into_iter().chain(parts).collect(), &item.tints))
        });
        all.push(keyed.collect());
    }
    all
}

impl BakedItem {
    pub(crate) fn new(id: ModelId, geometry: &Geometry, generation: &Generation) -> Self {
        let model = &generation.models[id];
        Self {
            quads: geometry.quads(),
            gui_pose: model.pose_in(DisplayContext::Gui),
            hand_pose: hand_pose(model),
            side_lit: model.gui_light == GuiLight::Side,
        }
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
