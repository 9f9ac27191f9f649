use packwright_base::{Code, did_you_mean, is_name};
use packwright_content::*;
use packwright_format::{self as format, RightAngle};

use super::{
    Art, Linker,
    at::{At, Scope, every},
    interaction,
    machine::optional,
    resource::Resources,
    tag, transfer,
};
use crate::{definition::Kind, fault::quoted, limits};

pub(super) struct Blocks {
    /// None where a block has a mistake.
    pub all: Vec<Option<Block>>,
    tags: Vec<tag::Tag>,
}

impl Blocks {
    /// A block, or the members of a `#tag`.
    pub(super) fn named(&self, at: &At<'_>, name: &str) -> Option<Vec<BlockId>> {
        let Some(tag) = name.strip_prefix('#') else { return Some(vec![at.find(Kind::Block, name)?]) };
        let members = &self.tags[at.resolve(Kind::BlockTag, tag)?].members;
        Some(if at.linker().may_expand(members.len()) {
            members.iter().copied().map(BlockId).collect()
        } else {
            Vec::new()
        })
    }
}

pub(super) fn link(linker: &Linker<'_>, art: &Art, resources: &Resources<'_>) -> Blocks {
    let all = linker.declared(Kind::Block).iter().map(|_| None).collect();
    let unlinked = Blocks { all, tags: tag::link(linker, Kind::Block) };
    if !states_fit(linker) {
        return unlinked;
    }
    let mut blocks = linker.link_each(Kind::Block, |at, written| block(at, written, art, &unlinked, resources));
    let mut next = 1;
    for block in blocks.iter_mut().flatten() {
        block.default_state = StateId(next);
        next += block.state_count;
    }
    Blocks { all: blocks, ..unlinked }
}

/// Counts before linking, which visits every state. A block that is too large by itself gets its own error there.
fn states_fit(linker: &Linker<'_>) -> bool {
    let mut total = 0;
    for declared in linker.declared(Kind::Block) {
        let properties = declared.definition.value::<format::Block>().into_iter().flat_map(|it| it.properties.values());
        let count = properties.fold(1u64, |count, it| count.saturating_mul(it.values.len() as u64));
        total += if count <= limits::BLOCK_STATES { count } else { 0 };
        if Scope::of(linker, *declared).root().within_limit(total, limits::STATES, "block states in all").is_none() {
            return false;
        }
    }
    true
}

fn block(at: &At<'_>, written: &format::Block, art: &Art, others: &Blocks, resources: &Resources<'_>) -> Option<Block> {
    let item =
        written.item.then(|| at.linker().names(Kind::Item).find(at.id().as_str())).flatten().map(ItemId::from_index);
    let machine = written.machine.as_ref().and_then(|name| at.key("machine").find(Kind::Machine, name));
    let joins = at.key("joins").all(&written.joins, |at, name| others.named(at, name));
    let pipe = optional(&written.pipe, |pipe| {
        at.key("pipe").require(written.machine.is_none(), "a pipe holds nothing, so it cannot have a `machine` too")?;
        transfer::pipe(&at.key("pipe"), pipe, resources)
    });
    let properties = properties(&at.key("properties"), written);
    let look = Look { art, properties: properties.as_ref().map(|(all, _)| &**all) };
    let (parts, emits_when) =
        (look.parts(at, written), when(&at.key("emits_when"), written.emits_when.as_ref(), look.properties));
    let behaviour = interaction::behaviour(at, written, item, look.properties, (others, resources));
    let holds_nothing = written.machine.is_none() && written.pipe.is_none() && !written.frame;
    at.key("liquid").require(!written.liquid || holds_nothing, "a liquid cannot be a machine, a pipe or a frame")?;
    let ((properties, state_count), parts) = (properties?, parts?);
    let level = |level: Option<format::Int<0, 15>>| level.map_or(0, |it| it.u32() as u8);
    let mut joins = joins?.concat();
    joins.sort_unstable();
    let tints = written.tints.iter().map(|color| color.0).collect();
    let default_state = StateId::AIR;
    let block = Block {
        default_state,
        state_count,
        properties,
        parts,
        tints,
        solid: written.solid && !written.liquid,
        is_liquid: written.liquid,
        item,
        machine,
        behaviour: behaviour?,
        joins,
        pipe: pipe?,
        emission: Emission { signal: level(written.signal), light: level(written.light), when: emits_when? },
        values: written.values.iter().flatten().map(|(name, value)| (name.clone(), value.get())).collect(),
    };

    let is_total = block.parts.iter().all(|part| part.choices.iter().any(|choice| choice.when.0.is_empty()));
    let is_bare = |state: &StateId| block.choices(*state).any(|mut choices| choices.next().is_none());
    if !is_total && let Some(state) = block.states().find(is_bare) {
        let values: Vec<String> =
            block.properties.iter().map(|it| format!("{} = {}", it.name, block.value(state, it))).collect();
        let key = if written.variants.is_empty() { "multipart" } else { "variants" };
        return at.report(
            at.key(key)
                .key_fault(Code::InvalidValue, format!("no variant is for the state {{ {} }}", values.join(", "))),
        );
    }
    // A block that lost its machine to a mistake is of no use to those who would check against it.
    (machine.is_some() == written.machine.is_some()).then_some(block)
}

fn properties(at: &At<'_>, block: &format::Block) -> Option<(Vec<Property>, u32)> {
    let mut count = 1u64;
    let mut link = |(name, written): (&String, &format::Property)| {
        let at = at.key(name);
        let values: Vec<String> = written.values.iter().map(|value| value.0.clone()).collect();
        let stride = count as u32;
        count = count.saturating_mul(values.len().max(1) as u64);
        let list = at.key("values");
        at.require(is_name(name), "a property's name uses a-z 0-9 _ . / -")?;
        list.require(!values.is_empty(), "a property needs at least one value")?;
        list.within_limit(values.len() as u64, limits::PROPERTY_VALUES as u64, "values")?;
        for (index, value) in values.iter().enumerate() {
            list.index(index).require(is_name(value), "a property's values use a-z 0-9 _ . / -")?;
            list.index(index).require(!values[..index].contains(value), "this value is listed twice")?;
        }
        let can_join =
            written.from != Some(PropertySource::Neighbour) || Side::named(name).is_some() && values.len() > 1;
        at.key("from").require(can_join, "a `neighbour` property is named after a side, and has two values or more")?;
        Some(Property { name: name.clone(), values, source: written.from, stride })
    };
    let linked: Vec<Option<Property>> = block.properties.iter().map(&mut link).collect();
    at.within_limit(count, limits::BLOCK_STATES, "states")?;
    Some((linked.into_iter().collect::<Option<_>>()?, count as u32))
}

/// The block's state with these values.
pub(super) fn state_with(
    at: &At<'_>,
    block: &Block,
    values: &std::collections::BTreeMap<String, format::PropertyValue>,
) -> Option<StateId> {
    every(values.iter().map(|(name, value)| property_value(&at.key(name), &block.properties, name, &value.0)))?;
    values.iter().try_fold(block.default_state, |state, (name, value)| block.with_value(state, name, &value.0))
}

/// Finds a property's number and the number of one of its values.
pub(super) fn property_value(at: &At<'_>, properties: &[Property], name: &str, value: &str) -> Option<(usize, usize)> {
    let Some(number) = properties.iter().position(|property| property.name == name) else {
        let fault = at.key_fault(Code::UnknownKey, format!("this block has no property {}", quoted(name)));
        return at.report(fault.help(did_you_mean(name, properties.iter().map(|property| &*property.name))));
    };
    let values = &properties[number].values;
    values.iter().position(|known| known == value).map(|index| (number, index)).or_else(|| {
        let fault = at.fault(Code::InvalidValue, format!("the property \"{name}\" has no value {}", quoted(value)));
        at.report(fault.help(did_you_mean(value, values.iter().map(String::as_str))))
    })
}

struct Look<'a> {
    art: &'a Art,
    /// None if they have a mistake.
    properties: Option<&'a [Property]>,
}

impl Look<'_> {
    fn parts(&self, at: &At<'_>, block: &format::Block) -> Option<Vec<Part>> {
        let always = |choices| vec![Part { when: When::default(), choices }];
        let choice_count =
            block.variants.len() + block.multipart.iter().map(|part| part.variants.len().max(1)).sum::<usize>();
        at.within_limit(choice_count as u64, limits::BLOCK_CHOICES as u64, "variants and parts")?;
        let model = match (&block.model, &block.variants[..], &block.multipart[..]) {
            (None, [], []) => self.art.namesake(at, "block").unwrap_or(ModelId::PLACEHOLDER_BLOCK),
            (Some(name), [], []) => self.art.drawn(&at.key("model"), name)?,
            (None, variants, []) => return self.choices(&at.key("variants"), variants).map(always),
            (None, [], parts) => return at.key("multipart").all(parts, |at, part| self.part(at, part)),
            _ => return at.invalid("give only one of `model`, `variants` and `multipart`"),
        };
        at.key("model").note(|| at.linker().names(Kind::Model).ids()[model.index()].as_str().into());
        Some(always(vec![only(Pose::upright(model))]))
    }

    fn part(&self, at: &At<'_>, part: &format::Part) -> Option<Part> {
        let when = when(&at.key("when"), part.when.as_ref(), self.properties);
        let turns = [part.x, part.y, part.z];
        let choices = match (&part.model, &part.variants[..]) {
            (Some(model), []) => vec![only(self.art.pose(at, model, turns, part.uvlock)?)],
            (None, [_, ..]) if turns == [RightAngle::default(); 3] && !part.uvlock => {
                self.choices(&at.key("variants"), &part.variants)?
            }
            _ => return at.invalid("a part has either a `model` and its turns, or `variants`"),
        };
        Some(Part { when: when?, choices })
    }

    fn choices(&self, at: &At<'_>, variants: &[format::Variant]) -> Option<Vec<Choice>> {
        at.all(variants, |at, variant| {
            let when = when(&at.key("when"), variant.when.as_ref(), self.properties);
            let pose = self.art.pose(at, &variant.model, [variant.x, variant.y, variant.z], variant.uvlock);
            Some(Choice { when: when?, pose: pose?, weight: variant.weight.u32() })
        })
    }
}

/// `properties` is None if they have a mistake.
pub(super) fn when(at: &At<'_>, when: Option<&format::When>, properties: Option<&[Property]>) -> Option<When> {
    let alternatives = at.all(when.map_or(&[][..], |when| when), |at, table| {
        let allowed = |(name, values): (&String, &format::OneOrMore<format::PropertyValue>)| {
            let link = |at: &At<'_>, value: &format::PropertyValue| property_value(at, properties?, name, &value.0);
            let found = at.key(name).all(values, link)?;
            Some(found.into_iter().fold((0, 0u64), |(_, bits), (number, index)| (number, bits | 1 << index)))
        };
        every(table.iter().map(allowed))
    });
    alternatives.map(When)
}

fn only(pose: Pose) -> Choice {
    Choice { when: When::default(), pose, weight: 1 }
}
