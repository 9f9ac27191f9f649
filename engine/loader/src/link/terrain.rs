use glam::IVec3;
use packwright_content::*;
use packwright_format as format;

use super::{Linker, at::At, block::property_value, resource::item_stacks};
use crate::definition::Kind;

pub(super) fn link(linker: &Linker<'_>, blocks: &[Option<Block>]) -> Vec<Option<Terrain>> {
    let block = |at: &At<'_>, key, name: &str| blocks[at.key(key).resolve(Kind::Block, name)?].as_ref();
    let natural = |at: &At<'_>, key, name: &str| {
        let block = block(at, key, name)?;
        at.key(key).require(block.machine.is_none(), "a block with a machine can only be among `start_blocks`")?;
        Some(block.default_state)
    };
    linker.link_each(Kind::Terrain, |at, written: &format::Terrain| {
        let scatter = |at: &At<'_>, it: &format::Scatter| {
            Some(Scatter { what: natural(at, "block", &it.block)?, chance: it.chance.get() })
        };
        let rock = natural(at, "rock", &written.rock);
        let layers = at
            .key("layers")
            .all(&written.layers, |at, it| Some(vec![natural(at, "block", &it.block)?; it.depth.u32() as usize]));
        let ores = at.key("ores").all(&written.ores, scatter);
        let plants = at.key("plants").all(&written.plants, scatter);
        let trees = at.key("trees").all(&written.trees, |at, it| {
            let (trunk, leaves) = (natural(at, "trunk", &it.trunk), natural(at, "leaves", &it.leaves));
            Some(Scatter { what: Tree { trunk: trunk?, leaves: leaves? }, chance: it.chance.get() })
        });
        let start_items = item_stacks(&at.key("start_items"), &written.start_items);
        let mut taken = std::collections::BTreeSet::new();
        let start_blocks = at.key("start_blocks").all(&written.start_blocks, |at, it| {
            let (block, offset) = (block(at, "block", &it.block)?, it.at.map(format::Int::i32));
            at.key("at").require(taken.insert(offset), "another of the start blocks is already here")?;
            let with_value = |state: Option<StateId>, (name, value): (&String, &format::PropertyValue)| {
                property_value(&at.key("state").key(name), &block.properties, name, &value.0)?;
                block.with_value(state?, name, &value.0)
            };
            let state = it.state.iter().fold(Some(block.default_state), with_value);
            Some((IVec3::from(offset), state?))
        });
        let slots_for = |stack: &Stack| {
            let item = linker.declared(Kind::Item)[stack.resource.0 as usize - 1].definition.value::<format::Item>();
            item.map_or(0, |item| stack.amount.div_ceil(item.max_stack.u64()))
        };
        at.key("start_items").within_limit(
            start_items.iter().flatten().map(slots_for).sum(),
            PLAYER_SLOTS as u64,
            "stacks",
        )?;
        Some(Terrain {
            rock: rock?,
            height: written.height.i32(),
            relief: written.relief.i32(),
            cover: layers?.concat(),
            ores: ores?,
            plants: plants?,
            trees: trees?,
            start_items: start_items?,
            start_blocks: start_blocks?,
        })
    })
}
