use std::{collections::BTreeMap, fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::*;

/// A hash of sources. It is the same on any machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest(pub [u8; 32]);

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0[..8].iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

/// All the content of a set of packs. It is shared as `Arc<Generation>` and never changes.
#[derive(Debug)]
pub struct Generation {
    /// Covers every source file.
    pub hash: Digest,
    /// Covers only items, blocks, creatures, models, textures, model rules and the mods that have a say in those. While it
    /// stays the same, so do their ids and their looks.
    pub look_hash: Digest,
    /// Pack ids, in load order.
    pub packs: Vec<String>,
    pub items: Table<ItemId, Item>,
    pub fluids: Table<FluidId, Fluid>,
    /// Every item, fluid and item with components, by [`Resource`].
    pub resources: Vec<ResourceInfo>,
    /// Those with components, by their item and the components' text.
    pub decorated: BTreeMap<(ItemId, Arc<str>), Resource>,
    pub blocks: Table<BlockId, Block>,
    pub models: Arc<Table<ModelId, Model>>,
    pub textures: Arc<Table<TextureId, Arc<Texture>>>,
    pub model_rules: ModelRules,
    pub recipe_types: Table<RecipeTypeId, RecipeType>,
    pub recipes: Table<RecipeId, Arc<Recipe>>,
    pub recipe_books: RecipeBooks,
    pub machines: Table<MachineId, Machine>,
    pub structures: Table<StructureId, Structure>,
    pub menus: Table<MenuId, Menu>,
    pub screens: Table<ScreenId, Screen>,
    pub hud_elements: Table<HudElementId, HudElement>,
    pub creatures: Table<CreatureId, Creature>,
    /// Players' resources.
    pub reserves: Table<ReserveId, Reserve>,
    pub abilities: Table<AbilityId, Ability>,
    pub biomes: Table<BiomeId, Biome>,
    pub currencies: Table<CurrencyId, Currency>,
    pub terrains: Table<TerrainId, Terrain>,
    /// In load order.
    pub mods: Vec<crate::Mod>,
    /// The files of every pack's `pages/`, as `/PACK/FILE`. Text is UTF-8.
    pub pages: BTreeMap<String, Arc<[u8]>>,
    /// The same files as they were written, templates included, by `/PACK/FILE` in their own letter case.
    pub page_sources: BTreeMap<String, Arc<[u8]>>,
    /// By code, such as `en_us`.
    pub languages: BTreeMap<String, Language>,
    pub successors: Successors,
    pub tests: Vec<Test>,
}

/// What has taken the place of each id that was renamed or unified.
#[derive(Debug, Default)]
pub struct Successors {
    pub items: BTreeMap<Id, ItemId>,
    pub fluids: BTreeMap<Id, FluidId>,
    pub blocks: BTreeMap<Id, BlockId>,
    pub machines: BTreeMap<Id, MachineId>,
    pub creatures: BTreeMap<Id, CreatureId>,
}

impl<K: Key, T> Table<K, T> {
    /// Looks up a full id that a world holds.
    pub fn find_stored(&self, id: &str, successors: &BTreeMap<Id, K>) -> Option<K> {
        successors.get(id).copied().or_else(|| self.find(id))
    }
}

impl Generation {
    /// The terrain that new worlds have.
    pub fn terrain(&self) -> Option<&Terrain> {
        self.terrains.values().last()
    }

    /// The menu that the inventory key opens.
    pub fn personal_menu(&self) -> MenuId {
        self.menus.iter().rfind(|(_, menu)| menu.is_personal).expect("the loader makes one if no pack does").0
    }

    /// The menu that the information key opens.
    pub fn information_menu(&self) -> Option<MenuId> {
        Some(self.menus.iter().rfind(|(_, menu)| menu.is_information)?.0)
    }

    /// The menu of an item that has storage.
    pub fn storage_menu(&self, stack: Stack) -> Option<MenuId> {
        let item = self.item_of(stack.resource).filter(|it| self.items[*it].storage > 0)?;
        Some(self.menus.iter().rfind(|(_, menu)| menu.storage_of == Some(item))?.0)
    }

    pub fn screen_of(&self, menu: MenuId) -> &Screen {
        &self.screens[self.menus[menu].screen]
    }

    /// What a page gets when it asks for `/PACK/FILE`: a file of that pack's `pages/`, or else of its `textures/`.
    pub fn page_file(&self, path: &str) -> Option<&Arc<[u8]>> {
        self.pages.get(path).or_else(|| Some(&self.textures[self.textures.find(&texture_at(path)?)?].png))
    }
}

/// The id of the texture that a page means by `/PACK/FILE.png`.
pub fn texture_at(path: &str) -> Option<String> {
    let (pack, name) = path.strip_prefix('/')?.strip_suffix(".png")?.split_once('/')?;
    Some(format!("{pack}:{name}"))
}
