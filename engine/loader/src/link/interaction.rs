//! What players and time do to a block.

use packwright_base::{Code, did_you_mean};
use packwright_content::*;
use packwright_format::{self as format, OrString};

use super::{
    at::{At, every},
    block::{Blocks, property_value, when},
    machine::optional,
    resource::Resources,
};
use crate::{definition::Kind, fault::quoted};

/// None if they have a mistake.
type Properties<'a> = Option<&'a [Property]>;

pub(super) fn behaviour(
    at: &At<'_>,
    written: &format::Block,
    item: Option<ItemId>,
    properties: Properties<'_>,
    (others, resources): (&Blocks, &Resources<'_>),
) -> Option<Behaviour> {
    let drops = match &written.drops {
        Some(all) => drops(&at.key("drops"), all, properties, resources),
        None => Some(own_item(at, item)),
    };
    let tool = resources.items(&at.key("tool"), &written.tool);
    let interactions =
        at.key("interactions").all(&written.interactions, |at, it| interaction(at, it, written, properties, resources));
    let growth = optional(&written.grows, |it| growth(&at.key("grows"), it, written, properties));
    let stands_on = at.key("stands_on").all(&written.stands_on, |at, name| others.named(at, name));
    let menu = optional(&written.menu, |name| own_menu(&at.key("menu"), name, written));
    let mut stands_on = stands_on?.concat();
    stands_on.sort_unstable();
    Some(Behaviour {
        hardness: written.hardness.u32(),
        tool: tool?,
        drops: drops?,
        interactions: interactions?,
        growth: growth?,
        stands_on,
        menu: menu?,
        is_frame: written.frame,
    })
}

fn own_menu(at: &At<'_>, name: &str, block: &format::Block) -> Option<MenuId> {
    at.require(block.machine.is_none(), "a block with a `machine` opens that machine's menu")?;
    let number = at.resolve(Kind::Menu, name)?;
    let menu = at.linker().declared(Kind::Menu)[number].definition.value::<format::Menu>()?;
    at.require(menu.machine.is_none(), "this menu is a machine's: give the block that `machine` instead")?;
    Some(MenuId::from_index(number))
}

fn own_item(at: &At<'_>, item: Option<ItemId>) -> Vec<Drop> {
    let kept = item.map(|it| at.linker().unified.get(&(Kind::Item, it.index())).copied().unwrap_or(it.index()));
    let ids = at.linker().names(Kind::Item).ids();
    let as_written = |number: usize| serde_json::json!({ "item": ids[number].as_str(), "amount": 1 });
    at.key("drops").note(|| kept.into_iter().map(as_written).collect());
    let stack = kept.map(|number| Stack::new(Resource::of_item(ItemId::from_index(number)), 1));
    Vec::from_iter(stack.map(|stack| Drop { stack, chance: 1.0, tool: None, when: When::default() }))
}

pub(super) fn drops(
    at: &At<'_>,
    written: &[OrString<format::Drop>],
    properties: Properties<'_>,
    resources: &Resources<'_>,
) -> Option<Vec<Drop>> {
    at.all(written, |at, it| {
        let (item, tool) = (at.key("item").find(Kind::Item, &it.item), resources.items(&at.key("tool"), &it.tool));
        let when = when(&at.key("when"), it.when.as_ref(), properties)?;
        let (stack, chance) = (Stack::new(Resource::of_item(item?), it.amount.u64()), it.chance);
        Some(Drop { stack, chance: chance.map_or(1.0, format::Number::get), tool: tool?, when })
    })
}

fn successor(at: &At<'_>, name: &Option<String>, block: &format::Block) -> Option<Option<BlockId>> {
    optional(name, |name| {
        let holds_nothing = block.machine.is_none() && !block.frame;
        at.require(
            holds_nothing,
            "a frame or a machine's block cannot turn into another: what it holds would be lost",
        )?;
        at.find(Kind::Block, name)
    })
}

fn interaction(
    at: &At<'_>,
    written: &format::Interaction,
    block: &format::Block,
    properties: Properties<'_>,
    resources: &Resources<'_>,
) -> Option<Interaction> {
    let item = resources.items(&at.key("item"), &written.item);
    let when = when(&at.key("when"), written.when.as_ref(), properties);
    let gives = drops(&at.key("gives"), &written.gives, properties, resources);
    let into = successor(&at.key("into"), &written.into, block);
    let state = every(written.state.iter().map(|(name, value)| {
        property_value(&at.key("state").key(name), properties?, name, &value.0).map(|_| (name.clone(), value.0.clone()))
    }));
    let is_free = written.takes.is_none() && written.damage.is_none();
    at.require(is_free || written.item.is_some(), "`takes` and `damage` need an `item`")?;
    at.require(written.state.is_empty() || written.into.is_none(), "give either `state` or `into`")?;
    let does_nothing = written.gives.is_empty() && written.state.is_empty() && written.into.is_none();
    at.require(!does_nothing, "an interaction needs `gives`, `state` or `into`")?;
    Some(Interaction {
        item: item?,
        when: when?,
        takes: written.takes.map_or(0, format::Int::u64),
        damage: written.damage.map_or(0, format::Int::u32),
        gives: gives?,
        state: state?,
        into: into?,
    })
}

fn growth(at: &At<'_>, written: &format::Growth, block: &format::Block, properties: Properties<'_>) -> Option<Growth> {
    at.require(written.property.is_some() || written.into.is_some(), "growth needs a `property`, or `into`")?;
    let into = successor(&at.key("into"), &written.into, block);
    let property = optional(&written.property, |name| {
        let names = properties?.iter().map(|it| &*it.name);
        names.clone().position(|known| known == name).or_else(|| {
            let fault =
                at.key("property").fault(Code::InvalidValue, format!("this block has no property {}", quoted(name)));
            at.report(fault.help(did_you_mean(name, names)))
        })
    });
    Some(Growth { ticks: written.ticks.u64(), property: property?, into: into? })
}
