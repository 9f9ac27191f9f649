use glam::IVec3;
use packwright_content::*;
use packwright_format as format;

use super::{
    Linker,
    at::{At, every},
    block::state_with,
    machine::{find_trait, optional},
    resource::item_stacks,
    test::contents,
};
use crate::definition::Kind;

const ANY_HEIGHT: [i32; 2] = [i32::MIN, i32::MAX];

/// A block that the land is made of.
pub(super) fn natural(at: &At<'_>, name: &str, blocks: &[Option<Block>]) -> Option<StateId> {
    let block = blocks[at.resolve(Kind::Block, name)?].as_ref()?;
    let is_plain = block.machine.is_none() && block.pipe.is_none();
    at.require(is_plain, "a pipe or a block with a machine can only be among `start_blocks`")?;
    Some(block.default_state)
}

fn start_contents(
    at: &At<'_>,
    written: &format::StartBlock,
    machine: Option<&Option<Machine>>,
) -> Option<Vec<(usize, Stack)>> {
    let Some(all) = &written.contents else { return Some(Vec::new()) };
    let machine = machine.or_else(|| at.invalid("that block has no machine"))?.as_ref()?;
    let stacks = all.iter().map(|(name, written)| {
        let store = find_trait(&at.key(name), machine, name)?;
        let stacks = contents(&at.key(name), Some(machine.traits[store].kind), written)?;
        Some(stacks.into_iter().map(|stack| (store, stack)).collect::<Vec<_>>())
    });
    Some(every(stacks)?.concat())
}

pub(super) fn link(
    linker: &Linker<'_>,
    blocks: &[Option<Block>],
    machines: &[Option<Machine>],
) -> Vec<Option<Terrain>> {
    let block = |at: &At<'_>, key, name: &str| blocks[at.key(key).resolve(Kind::Block, name)?].as_ref();
    let natural = |at: &At<'_>, key, name: &str| natural(&at.key(key), name, blocks);
    linker.link_each(Kind::Terrain, |at, written: &format::Terrain| {
        let scatter = |at: &At<'_>, it: &format::Scatter| {
            let heights = it.heights.map_or(ANY_HEIGHT, |both| both.map(format::Int::i32));
            at.key("heights").require(heights[0] <= heights[1], "the lowest comes first")?;
            Some(Scatter { what: natural(at, "block", &it.block)?, chance: it.chance.get(), heights })
        };
        let rock = natural(at, "rock", &written.rock);
        let layers = at
            .key("layers")
            .all(&written.layers, |at, it| Some(vec![natural(at, "block", &it.block)?; it.depth.u32() as usize]));
        let ores = at.key("ores").all(&written.ores, scatter);
        let plants = at.key("plants").all(&written.plants, scatter);
        let trees = at.key("trees").all(&written.trees, |at, it| {
            let (trunk, leaves) = (natural(at, "trunk", &it.trunk), natural(at, "leaves", &it.leaves));
            Some(Scatter {
                what: Tree { trunk: trunk?, leaves: leaves? },
                chance: it.chance.get(),
                heights: ANY_HEIGHT,
            })
        });
        let sea = optional(&written.sea, |it| {
            let at = at.key("sea");
            let (water, bed) = (natural(&at, "block", &it.block), optional(&it.bed, |name| natural(&at, "bed", name)));
            at.key("level")
                .require(it.level.get() <= written.height.get(), "this would drown the start, at `height`")?;
            Some(Sea { water: water?, level: it.level.i32(), bed: bed? })
        });
        let creatures = at.key("creatures").all(&written.creatures, |at, it| {
            let what = at.key("creature").find(Kind::Creature, &it.creature)?;
            Some(Scatter { what, chance: it.chance.get(), heights: ANY_HEIGHT })
        });
        let avatar = optional(&written.avatar, |name| at.key("avatar").find(Kind::Creature, name));
        let start_items = item_stacks(&at.key("start_items"), &written.start_items);
        let biomes = at.key("biomes").all(&written.biomes, |at, name| at.find(Kind::Biome, name));
        let mut taken = std::collections::BTreeSet::new();
        let start_blocks = at.key("start_blocks").all(&written.start_blocks, |at, it| {
            let (block, offset) = (block(at, "block", &it.block)?, it.at.map(format::Int::i32));
            at.key("at").require(taken.insert(offset), "another of the start blocks is already here")?;
            let contents = start_contents(&at.key("contents"), it, block.machine.map(|it| &machines[it.index()]));
            Some(StartBlock {
                offset: IVec3::from(offset),
                state: state_with(&at.key("state"), block, &it.state)?,
                contents: contents?,
            })
        });
        let slots_for = |stack: &Stack| {
            let item =
                linker.declared(Kind::Item)[stack.resource.number as usize - 1].definition.value::<format::Item>();
            item.map_or(0, |item| stack.amount.div_ceil(super::resource::max_stack(item)))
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
            sea: sea?,
            creatures: creatures?,
            avatar: avatar?,
            biomes: biomes?,
            start_items: start_items?,
            start_blocks: start_blocks?,
        })
    })
}
