mod act;
mod expectation;
mod player;
mod player_act;
mod player_expectation;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

pub(super) use expectation::contents;
use glam::IVec3;
use packwright_base::{Code, SourceText, did_you_mean};
use packwright_content::*;
use packwright_format as format;
use rayon::prelude::*;

use super::{
    Linker,
    at::{At, Scope, every},
    block::state_with,
    machine::{find_trait, optional},
    resource::plain_resource,
};
use crate::{definition::Kind, fault::quoted, limits, parse::Whole};

/// What a test may write for a block, to mean none.
const AIR: &str = "air";

pub(super) fn link(
    linker: &Linker<'_>,
    machines: &[Option<Machine>],
    blocks: &[Option<Block>],
    structures: &[Option<Structure>],
    menus: &[Option<Menu>],
) -> Vec<Test> {
    let containers = &OnceLock::new();
    let written = linker.files.iter().enumerate().filter_map(|(file, loaded)| match &loaded.parsed.whole {
        Whole::Test(test) => Some((file, &**test)),
        _ => None,
    });
    let link = |(file, written): (usize, &format::Test)| {
        let loaded = &linker.files[file];
        let source = SourceText::new(loaded.shown_path(), loaded.parsed.text.clone());
        let groups =
            written.place.iter().enumerate().filter_map(|(n, it)| Some((it.name.as_deref()?, Bearer::Group(n))));
        let players = written.player.iter().enumerate().map(|(n, it)| (&*it.name, Bearer::Player(n)));
        let bearers = groups.chain(players).rev().collect();
        TestLinker { written, source, machines, blocks, structures, menus, containers, bearers, groups: Vec::new() }
            .link(&Scope::file(linker, file).root())
    };
    written.collect::<Vec<_>>().into_par_iter().filter_map(link).collect()
}

/// What has a name in a test, by its number.
#[derive(Clone, Copy, PartialEq)]
enum Bearer {
    Group(usize),
    Player(usize),
}

struct TestLinker<'a> {
    written: &'a format::Test,
    source: Arc<SourceText>,
    machines: &'a [Option<Machine>],
    blocks: &'a [Option<Block>],
    structures: &'a [Option<Structure>],
    menus: &'a [Option<Menu>],
    /// The names that any menu gives its containers, once a test has asked.
    containers: &'a OnceLock<BTreeSet<String>>,
    /// The first of each name.
    bearers: BTreeMap<&'a str, Bearer>,
    groups: Vec<Option<Group>>,
}

impl TestLinker<'_> {
    fn link(mut self, at: &At<'_>) -> Option<Test> {
        let format::Test { ticks, seed, biome, place, player, act, expect } = self.written;
        self.groups =
            at.key("place").each(place).enumerate().map(|(n, (at, written))| self.group(&at, n, written)).collect();
        let size = self
            .groups
            .iter()
            .flatten()
            .map(|it| it.count.as_u64vec3().element_product().saturating_mul(1 + it.structure.len() as u64))
            .fold(0, u64::saturating_add);
        let fits = at.key("place").within_limit(size, limits::TEST_PLACEMENTS, "copies");
        let players = self.players(&at.key("player"), player);
        let acts = at.key("act").all(act, |at, written| self.act(at, written));
        let expectations = at.key("expect").all(expect, |at, written| self.expectation(at, written));
        let biome = optional(biome, |name| at.key("biome").find(Kind::Biome, name));
        let path = &at.file().file.path;
        fits?;
        Some(Test {
            pack: at.pack().id.clone(),
            name: path["tests/".len()..path.len() - ".toml".len()].to_ascii_lowercase(),
            place: at.key("ticks").place(&self.source),
            ticks: ticks.u64(),
            seed: seed.u64(),
            biome: biome?,
            groups: self.groups.into_iter().collect::<Option<_>>()?,
            players: players?,
            acts: acts?,
            expectations: expectations?,
        })
    }

    fn group(&self, at: &At<'_>, number: usize, written: &format::Placement) -> Option<Group> {
        if written.name.as_deref().is_some_and(|name| self.bearers[name] != Bearer::Group(number)) {
            at.report::<()>(at.key("name").fault(Code::DuplicateId, "this test already places something of this name"));
        }
        let (machine, state, facing) = match (&written.machine, &written.block) {
            (Some(name), None) => {
                at.key("state").require(written.state.is_empty(), "only a `block` has a `state`")?;
                (Some(at.key("machine").find(Kind::Machine, name)?), None, written.facing)
            }
            (None, Some(name)) if name == AIR => {
                at.key("state").require(written.state.is_empty(), "air has no properties")?;
                (None, Some(StateId::AIR), None)
            }
            (None, Some(name)) => {
                let block = self.blocks[at.key("block").resolve(Kind::Block, name)?].as_ref()?;
                let state = state_with(&at.key("state"), block, &written.state)?;
                let turned = optional(&written.facing, |side| {
                    block
                        .with_value(state, "facing", side.name())
                        .or_else(|| at.key("facing").invalid("this block cannot face that way"))
                });
                let state = turned?.unwrap_or(state);
                (block.machine, Some(state), block.facing(state))
            }
            _ => return at.invalid("give either a `machine` or a `block`"),
        };
        let structure = optional(&written.structure, |key| self.structure(&at.key("structure"), key, machine, facing));
        Some(Group {
            name: written.name.as_ref().or(written.machine.as_ref()).or(written.block.as_ref())?.clone(),
            machine,
            state,
            facing,
            structure: structure?.unwrap_or_default(),
            origin: written.at.map(format::Int::i32).into(),
            count: written.count.map_or(IVec3::ONE, |count| count.map(format::Int::i32).into()),
            spacing: written.spacing.i32(),
            place: at.key("at").place(&self.source),
        })
    }

    /// A key that allows only one block needs no entry.
    fn structure(
        &self,
        at: &At<'_>,
        written: &BTreeMap<String, String>,
        machine: Option<MachineId>,
        facing: Option<Side>,
    ) -> Option<Vec<(IVec3, StateId)>> {
        let machine = machine.or_else(|| at.invalid("that block has no machine"))?;
        let structure = self.machines[machine.index()]
            .as_ref()?
            .structure
            .or_else(|| at.invalid("that machine has no structure"))?;
        let structure = self.structures[structure.index()].as_ref()?;
        let symbols: Vec<String> = structure.keys.iter().map(|key| key.symbol.to_string()).collect();
        if let Some(stray) = written.keys().find(|symbol| !symbols.contains(symbol)) {
            let fault =
                at.key(stray).key_fault(Code::UnknownKey, format!("the structure has no key {}", quoted(stray)));
            return at.report(fault.help(format!("it has: {}", symbols.join(", "))));
        }
        let states = every(structure.keys.iter().zip(&symbols).map(|(key, symbol)| {
            let block = match (written.get(symbol), &key.blocks[..]) {
                (Some(name), _) => at.key(symbol).find(Kind::Block, name)?,
                (None, [only]) => *only,
                (None, _) => return missing(at, symbol),
            };
            Some(self.blocks[block.index()].as_ref()?.default_state)
        }))?;
        let place = |(offset, key): &(IVec3, Option<u8>)| {
            Some((turned(*offset, facing.unwrap_or(Side::North)), states[usize::from((*key)?)]))
        };
        Some(structure.cells.iter().filter_map(place).collect())
    }

    fn tick(&self, at: &At<'_>, tick: format::Ticks) -> Option<u64> {
        if tick.get() < self.written.ticks.get() {
            return Some(tick.u64());
        }
        at.key("tick").invalid(format!("this test's last tick is {}", self.written.ticks.get() - 1))
    }

    /// What `on` names.
    fn bearer_of(&self, at: &At<'_>, name: &str) -> Option<Bearer> {
        self.bearers.get(name).copied().or_else(|| {
            let fault = at.key("on").fault(Code::UnknownId, format!("this test places nothing named {}", quoted(name)));
            at.report(fault.help(did_you_mean(name, self.bearers.keys().copied())))
        })
    }

    fn group_named(&self, at: &At<'_>, name: &str) -> Option<usize> {
        match self.bearer_of(at, name)? {
            Bearer::Group(group) => Some(group),
            Bearer::Player(_) => at.key("on").invalid("that is a player, who goes in `by`"),
        }
    }

    fn machine_of(&self, at: &At<'_>, group: usize) -> Option<&Machine> {
        let machine =
            self.groups[group].as_ref()?.machine.or_else(|| at.key("on").invalid("that block has no machine"))?;
        self.machines[machine.index()].as_ref()
    }
}

fn missing<T>(at: &At<'_>, key: &str) -> Option<T> {
    at.report(at.fault(Code::MissingKey, format!("missing key {}", quoted(key))))
}

fn resource(at: &At<'_>, kind: Kind, name: &str) -> Option<Resource> {
    Some(plain_resource(kind, at.resolve(kind, name)?, at.linker().declared(Kind::Item).len()))
}

/// A trait's number and type, or nothing for the overflow.
fn store(at: &At<'_>, machine: &Machine, name: &str) -> Option<Option<(usize, TraitType)>> {
    optional(&Some(name).filter(|name| *name != OVERFLOW), |name| {
        find_trait(at, machine, name).map(|it| (it, machine.traits[it].kind))
    })
}
