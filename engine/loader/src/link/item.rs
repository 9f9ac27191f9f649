use packwright_content::{Block, BlockId, Fluid, Item, Key, ModelId, STORAGE_ROW};
use packwright_format as format;

use super::{Art, Linker, ability, machine::optional, storage};
use crate::definition::Kind;

pub(super) fn link(linker: &Linker<'_>, art: &Art, blocks: &[Option<Block>]) -> Vec<Option<Item>> {
    linker.link_each(Kind::Item, |at, written: &format::Item| {
        let namesake = linker.names(Kind::Block).find(at.id().as_str());
        let placed =
            namesake.and_then(|number| Some((number, blocks[number].as_ref().filter(|it| it.item.is_some())?)));
        let block = placed.map(|(_, block)| block);
        let block_model =
            || block.and_then(|block| Some(block.choices(block.default_state).flatten().next()?.pose.model));
        let model = match &written.model {
            Some(name) => art.drawn(&at.key("model"), name)?,
            None => art.namesake(at, "item").or_else(block_model).unwrap_or(ModelId::PLACEHOLDER_ITEM),
        };
        at.key("model").note(|| linker.names(Kind::Model).ids()[model.index()].as_str().into());
        let tints = match block {
            Some(block) if written.tints.is_empty() && block_model() == Some(model) => block.tints.clone(),
            _ => written.tints.iter().map(|color| color.0).collect(),
        };
        let places = optional(&written.places, |name| at.key("places").find(Kind::Block, name))?;
        at.require(written.armor.is_none() || written.worn.is_some(), "`armor` needs `worn`")?;
        let teaches = optional(&written.teaches, |name| at.key("teaches").find(Kind::Ability, name));
        let abilities = ability::list(&at.key("abilities"), &written.abilities);
        storage::check_item(at, written, places.is_some() || placed.is_some())?;
        Some(Item {
            model,
            tints,
            block: places.or(placed.map(|(number, _)| BlockId::from_index(number))),
            food: written.food.map_or(0, |it| it.u32() as u8),
            speed: written.speed.map_or(1, format::Int::u32),
            attack: written.attack.map_or(1, format::Int::u32),
            worn: written.worn,
            armor: written.armor.map_or(0, format::Int::u32),
            teaches: teaches?,
            abilities: abilities?,
            is_artifact: written.artifact,
            storage: written.storage.map_or(0, |it| (it.u32() as usize).next_multiple_of(STORAGE_ROW)),
            tunes: written.tunes,
        })
    })
}

pub(super) fn link_fluids(linker: &Linker<'_>) -> Vec<Option<Fluid>> {
    const BLUE: [u8; 3] = [0x3f, 0x76, 0xe4];
    linker.link_each(Kind::Fluid, |_, written: &format::Fluid| {
        Some(Fluid { color: written.color.map_or(BLUE, |it| it.0) })
    })
}
