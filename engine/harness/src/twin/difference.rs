//! Finds where two worlds differ.

use std::{collections::BTreeMap, fmt};

use glam::IVec3;
use packwright_content::{Catalog, StateId};
use packwright_machines::Handle;
use packwright_server::Server;
use packwright_world::{CELLS, EDGE, Section, cell_offset};

use super::fields::{self, Fields};

#[derive(Debug, PartialEq, Eq)]
pub struct Difference {
    /// What differs, and where it is.
    pub subject: String,
    pub field: String,
    /// In the one world, and in the other.
    pub values: [String; 2],
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { subject, field, values: [own, other] } = self;
        write!(f, "{field} of {subject} is {own}, but {other} in the twin")
    }
}

impl Difference {
    /// The first among the sky, blocks, machines, entities, players and mods' tables. Everything is compared by name,
    /// so the two may number machines and placeholders as they like.
    pub fn between(one: &mut Server, other: &mut Server) -> Option<Self> {
        in_fields("the world", &fields::of_world(one), &fields::of_world(other))
            .or_else(|| in_blocks(one, other))
            .or_else(|| in_machines(one, other))
            .or_else(|| in_each(&entities(one), &entities(other)))
            .or_else(|| in_each(&players(one), &players(other)))
            .or_else(|| in_fields("the mods' tables", &fields::of_mods(one), &fields::of_mods(other)))
    }
}

fn in_fields(subject: impl fmt::Display, one: &Fields, other: &Fields) -> Option<Difference> {
    let value = |fields: &Fields, name: &str| {
        fields.iter().find(|(known, _)| known == name).map_or("nothing".into(), |(_, value)| value.clone())
    };
    let names = one.iter().chain(other).map(|(name, _)| name).take_while(|_| one != other);
    let (field, values) = names.map(|it| (it, [value(one, it), value(other, it)])).find(|(_, [a, b])| a != b)?;
    Some(Difference { subject: subject.to_string(), field: field.clone(), values })
}

fn in_each(one: &BTreeMap<String, Fields>, other: &BTreeMap<String, Fields>) -> Option<Difference> {
    let none = Fields::new();
    one.keys()
        .chain(other.keys())
        .find_map(|it| in_fields(it, one.get(it).unwrap_or(&none), other.get(it).unwrap_or(&none)))
}

fn entities(server: &Server) -> BTreeMap<String, Fields> {
    server
        .entities()
        .all()
        .map(|it| (format!("entity {}", it.number), fields::of_entity(it, server.catalog())))
        .collect()
}

fn players(server: &Server) -> BTreeMap<String, Fields> {
    let online = server.online();
    let describe = |(key, name, character)| {
        let is_online = online.iter().any(|it| it.key == key);
        (format!("the player {name:?}"), fields::of_character(character, is_online, server.catalog()))
    };
    server.residents().map(describe).collect()
}

/// What is not loaded counts as air.
fn in_blocks(one: &Server, other: &Server) -> Option<Difference> {
    let air = Section::filled(StateId::AIR);
    let runs = |section: &Section, catalog: &Catalog| match section.palette() {
        [only] => vec![(catalog.state_name(*only), CELLS as u16)],
        all => section.runs().into_iter().map(|(place, length)| (catalog.state_name(all[place]), length)).collect(),
    };
    let mut positions = [one.world().positions(), other.world().positions()].concat();
    positions.sort_unstable_by_key(IVec3::to_array);
    positions.dedup();
    positions.into_iter().find_map(|position| {
        let both = [one, other].map(|it| (it.world().section(position).unwrap_or(&air), it.catalog()));
        (runs(both[0].0, both[0].1) != runs(both[1].0, both[1].1)).then_some(())?;
        let names = |index| (index, both.map(|(section, catalog)| catalog.state_name(section.get(index))));
        let (index, values) = (0..CELLS).map(names).find(|(_, [a, b])| a != b)?;
        Some(Difference {
            subject: format!("the cell {}", position * EDGE + cell_offset(index)),
            field: "block".into(),
            values,
        })
    })
}

fn in_machines(one: &mut Server, other: &mut Server) -> Option<Difference> {
    let mut all = BTreeMap::<[i32; 3], [Option<Handle>; 2]>::new();
    for (side, machines) in [one.machines(), other.machines()].into_iter().enumerate() {
        machines
            .handles()
            .into_iter()
            .for_each(|it| all.entry(machines.look(it).cell().into()).or_default()[side] = Some(it));
    }
    let is_same_content = one.generation().hash == other.generation().hash;
    all.into_iter().find_map(|(cell, [in_one, in_other])| {
        let images =
            [in_one.map(|it| one.machines().look(it).image()), in_other.map(|it| other.machines().look(it).image())];
        (!is_same_content || images[0] != images[1]).then_some(())?;
        let [a, b] = [(&images[0], one.catalog()), (&images[1], other.catalog())]
            .map(|(image, catalog)| image.as_ref().map(|it| fields::of_machine(it, catalog)).unwrap_or_default());
        in_fields(format_args!("the machine at {}", IVec3::from(cell)), &a, &b)
    })
}
