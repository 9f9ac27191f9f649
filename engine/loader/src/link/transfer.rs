use packwright_base::{Code, did_you_mean};
use packwright_content::{Gate, Pipe, Route, Sides, TraitType};
use packwright_format::{self as format, OneOrMore};

use super::{at::At, resource::Resources};
use crate::{definition::Kind, fault::quoted};

/// The kind of the ids that a trait or a pipe of this type takes.
pub(super) fn kind_of(kind: TraitType) -> Option<Kind> {
    [Some(Kind::Item), Some(Kind::Fluid), None][kind as usize]
}

pub(super) fn sides(at: &At<'_>, name: &str) -> Option<Sides> {
    Sides::named(name).or_else(|| {
        let fault = at.fault(Code::InvalidValue, format!("unknown side {}", quoted(name)));
        at.report(fault.help(did_you_mean(name, Sides::NAMES)))
    })
}

pub(super) fn route(at: &At<'_>, written: &format::Route, kind: TraitType, resources: &Resources<'_>) -> Option<Route> {
    let (sides, gate) =
        (sides(&at.key("side"), &written.side), gate(at, kind, &written.filter, written.rate, resources));
    Some(Route { sides: sides?, gate: gate? })
}

pub(super) fn pipe(at: &At<'_>, written: &format::Pipe, resources: &Resources<'_>) -> Option<Pipe> {
    Some(Pipe { kind: written.kind, gate: gate(at, written.kind, &written.filter, written.rate, resources)? })
}

fn gate(
    at: &At<'_>,
    kind: TraitType,
    filter: &Option<OneOrMore<String>>,
    rate: Option<format::Amount>,
    resources: &Resources<'_>,
) -> Option<Gate> {
    let filter = match (filter, kind_of(kind)) {
        (None, _) => None,
        (Some(names), Some(kind)) => Some(resources.ingredient(&at.key("filter"), kind, names)?),
        (Some(_), None) => return at.key("filter").invalid("energy has no filter"),
    };
    Some(Gate { filter, rate: rate.map_or(u64::MAX, format::Int::u64) })
}
