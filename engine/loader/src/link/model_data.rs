use glam::IVec3;
use packwright_base::is_name;
use packwright_content::*;
use packwright_format as format;

use super::{
    Linker,
    at::{At, every},
    block::Blocks,
    machine::optional,
};
use crate::{definition::Kind, limits};

/// What a recipe's `when` calls the place where an item is shown.
pub(super) const CONTEXT: &str = "context";

pub(super) fn link(linker: &Linker<'_>, blocks: &Blocks) -> Vec<Option<ModelData>> {
    linker.link_each(Kind::ModelData, |at, written: &format::ModelData| {
        at.within_limit(written.0.len() as u64, ModelData::MAX_PROPERTIES as u64, "properties")?;
        let mut end = 0;
        let properties = every(written.0.iter().map(|(name, written)| {
            let slots = end..end + written.length.map_or(1, |it| it.u32() as usize);
            end = slots.end;
            property(&at.key(name), name, written, slots, blocks)
        }));
        at.within_limit((end * size_of::<i64>()) as u64, ModelData::MAX_BYTES as u64, "bytes, at 8 to a number")?;
        Some(ModelData { id: at.id().clone(), properties: properties? })
    })
}

fn property(
    at: &At<'_>,
    name: &str,
    written: &format::DataProperty,
    slots: std::ops::Range<usize>,
    blocks: &Blocks,
) -> Option<DataProperty> {
    let (kind, names) = (written.kind, written.values.clone().unwrap_or_default());
    // A property that was pieced together around a mistake may lack any key, or have any type.
    at.is_sound().then_some(())?;
    at.require(is_name(name) && name != CONTEXT, "a property's name uses a-z 0-9 _ . / -, and is not `context`")?;
    let is_numeric = matches!(kind, DataType::Int | DataType::List);
    let keys = [
        (written.max.is_some(), is_numeric, "an int or a list has `max`, and nothing else does"),
        (written.min.is_some() || is_numeric, is_numeric, "only an int or a list has `min`"),
        (!names.is_empty(), kind == DataType::Enum, "an enum has `values`, and nothing else does"),
        (written.length.is_some(), kind == DataType::List, "a list has `length`, and nothing else does"),
    ];
    keys.into_iter().try_for_each(|(has, needs, message)| at.require(has == needs, message))?;
    at.key("values").within_limit(names.len() as u64, limits::RECIPE_VARIANTS, "values")?;
    for (index, value) in names.iter().enumerate() {
        at.key("values").index(index).require(!names[..index].contains(value), "this value is listed twice")?;
    }
    let most = written.max.map_or(if kind == DataType::Bool { 1 } else { names.len() as i64 - 1 }, format::Int::get);
    let bounds = written.min.map_or(0, format::Int::get)..=most;
    at.key("max").require(!bounds.is_empty(), "`max` is below `min`")?;
    let source = optional(&written.from, |from| source(&at.key("from"), from, kind, blocks));
    let default = *bounds.start();
    let property = DataProperty { name: name.into(), kind, slots, bounds, names, default, source: source? };
    let parse = |text: &format::PropertyValue| {
        property.parse(&text.0).or_else(|| at.key("default").invalid(format!("expected {}", property.expected())))
    };
    Some(DataProperty { default: optional(&written.default, parse)?.unwrap_or(default), ..property })
}

fn source(at: &At<'_>, written: &format::DataSource, kind: DataType, blocks: &Blocks) -> Option<DataSource> {
    let format::DataSource { status, formed, fill, fluid, value, neighbour, is, component } = written;
    let given =
        [status.is_some(), formed.is_some(), neighbour.is_some(), fill.is_some(), value.is_some(), component.is_some()];
    let message = "give one of `status`, `formed`, `fill`, `value`, `neighbour` and `component`";
    at.require(given.iter().filter(|it| **it).count() == 1, message)?;
    at.require(kind != DataType::List, "only a mod can set a list")?;
    at.require(kind == DataType::Bool || !given[..3].contains(&true), "this source gives a bool")?;
    at.key("fluid").require(fluid.is_none() || fill.is_some(), "`fluid` goes with `fill`")?;
    at.key("is").require(is.is_none() || neighbour.is_some(), "`is` goes with `neighbour`")?;
    if let Some(sides) = neighbour {
        let offset: IVec3 = sides.iter().map(|side| IVec3::from(side.offset())).sum();
        let is_clear = offset.abs().max_element() == 1 && offset.abs().element_sum() as usize == sides.len();
        at.key("neighbour").require(is_clear, "give at most one side for each axis")?;
        let members = optional(is, |names| at.key("is").all(names, |at, name| blocks.named(at, name)))?;
        let sorted = |all: Vec<Vec<BlockId>>| all.into_iter().flatten().collect::<std::collections::BTreeSet<_>>();
        return Some(DataSource::Neighbour(offset, members.map(|all| sorted(all).into_iter().collect())));
    }
    let fluid = optional(fluid, |name| at.key("fluid").find(Kind::Fluid, name))?;
    let gauge = (status.as_ref().map(|all| Gauge::Status(all.to_vec())))
        .or(formed.map(Gauge::Formed))
        .or(fill.clone().map(|name| Gauge::Fill(name, fluid)))
        .or(value.clone().map(Gauge::Value));
    gauge.map(DataSource::Machine).or(component.clone().map(DataSource::Component))
}
