use std::{collections::BTreeMap, sync::Arc};

use glam::IVec3;
use packwright_base::{Code, Place, SourceText, did_you_mean};
use packwright_content::*;
use packwright_format::{self as format, Amount, Contents};
use rayon::prelude::*;

use super::{
    Linker,
    at::{At, Scope},
    machine::find_trait,
    resource::plain_resource,
};
use crate::{definition::Kind, fault::quoted, limits, parse::Whole};

pub(super) fn link(linker: &Linker<'_>, machines: &[Option<Machine>], blocks: &[Option<Block>]) -> Vec<Test> {
    let written = linker.files.iter().enumerate().filter_map(|(file, loaded)| match &loaded.parsed.whole {
        Whole::Test(test) => Some((file, &**test)),
        _ => None,
    });
    let link = |(file, written): (usize, &format::Test)| {
        let loaded = &linker.files[file];
        let source = SourceText::new(loaded.shown_path(), loaded.parsed.text.clone());
        let numbers = written.place.iter().enumerate().rev().map(|(number, it)| (&*it.name, number)).collect();
        TestLinker { written, source, machines, blocks, numbers, groups: Vec::new() }
            .link(&Scope::file(linker, file).root())
    };
    written.collect::<Vec<_>>().into_par_iter().filter_map(link).collect()
}

struct TestLinker<'a> {
    written: &'a format::Test,
    source: Arc<SourceText>,
    machines: &'a [Option<Machine>],
    blocks: &'a [Option<Block>],
    /// The first placement of each name.
    numbers: BTreeMap<&'a str, usize>,
    groups: Vec<Option<Group>>,
}

impl TestLinker<'_> {
    fn link(mut self, at: &At<'_>) -> Option<Test> {
        let format::Test { ticks, seed, place, act, expect } = self.written;
        self.groups = at.key("place").each(place).map(|(at, written)| self.group(&at, written)).collect();
        let size =
            self.groups.iter().flatten().map(|it| it.count.as_u64vec3().element_product()).fold(0, u64::saturating_add);
        let fits = at.key("place").within_limit(size, limits::TEST_PLACEMENTS, "copies");
        let acts = at.key("act").all(act, |at, written| self.act(at, written));
        let expectations = at.key("expect").all(expect, |at, written| self.expectation(at, written));
        let path = &at.file().file.path;
        fits?;
        Some(Test {
            pack: at.pack().id.clone(),
            name: path["tests/".len()..path.len() - ".toml".len()].to_ascii_lowercase(),
            ticks: ticks.u64(),
            seed: seed.u64(),
            groups: self.groups.into_iter().collect::<Option<_>>()?,
            acts: acts?,
            expectations: expectations?,
        })
    }

    fn group(&self, at: &At<'_>, written: &format::Placement) -> Option<Group> {
        if !std::ptr::eq(&self.written.place[self.numbers[&*written.name]], written) {
            at.report::<()>(at.key("name").fault(Code::DuplicateId, "this test already places something of this name"));
        }
        let (machine, state) = match (&written.machine, &written.block) {
            (Some(name), None) => (Some(at.key("machine").find(Kind::Machine, name)?), None),
            (None, Some(name)) => {
                let block = self.blocks[at.key("block").resolve(Kind::Block, name)?].as_ref()?;
                (block.machine, Some(block.default_state))
            }
            _ => return at.invalid("give either a `machine` or a `block`"),
        };
        Some(Group {
            name: written.name.clone(),
            machine,
            state,
            origin: written.at.map(format::Int::i32).into(),
            count: written.count.map_or(IVec3::ONE, |count| count.map(format::Int::i32).into()),
            spacing: written.spacing.i32(),
            place: at.key("at").place(&self.source),
        })
    }

    fn tick(&self, at: &At<'_>, tick: format::Ticks) -> Option<u64> {
        if tick.get() < self.written.ticks.get() {
            return Some(tick.u64());
        }
        at.key("tick").invalid(format!("this test's last tick is {}", self.written.ticks.get() - 1))
    }

    /// The group that `on` names, and its machine.
    fn target(&self, at: &At<'_>, name: &str) -> Option<(usize, &Machine)> {
        let (at, names) = (at.key("on"), self.written.place.iter().map(|it| &*it.name));
        let Some(&number) = self.numbers.get(name) else {
            let fault = at.fault(Code::UnknownId, format!("this test places nothing named {}", quoted(name)));
            return at.report(fault.help(did_you_mean(name, names)));
        };
        let machine = self.groups[number].as_ref()?.machine.or_else(|| at.invalid("that block has no machine"))?;
        Some((number, self.machines[machine.index()].as_ref()?))
    }

    fn act(&self, at: &At<'_>, written: &format::Act) -> Option<Act> {
        let format::Act { tick, every, on, insert, extract, signal, suspend, weather } = written;
        let tick = self.tick(at, *tick);
        let given = [insert.is_some(), extract.is_some(), signal.is_some(), suspend.is_some(), weather.is_some()];
        let has_one_verb = given.into_iter().filter(|is_given| *is_given).count() == 1;
        at.require(has_one_verb, "an act has exactly one of `insert`, `extract`, `signal`, `suspend` and `weather`")?;
        let verb = match (on, weather) {
            (None, Some(weather)) => Verb::Weather(*weather),
            (Some(_), Some(_)) => {
                return at.key("on").invalid("the weather is the same everywhere, so it takes no `on`");
            }
            (None, None) => return at.report(at.fault(Code::MissingKey, "missing key \"on\"")),
            (Some(name), None) => {
                let (group, machine) = self.target(at, name)?;
                let verb = if let Some(it) = insert {
                    let what = (&it.item, &it.fluid, it.energy, it.amount);
                    let (store, stack) = transfer(&at.key("insert"), machine, ("into", &it.into), what)?;
                    MachineVerb::Insert { store, stack }
                } else if let Some(it) = extract {
                    let what = (&it.item, &it.fluid, it.energy, it.amount);
                    let (store, stack) = transfer(&at.key("extract"), machine, ("from", &it.from), what)?;
                    MachineVerb::Extract { store, stack }
                } else {
                    signal.map(|level| MachineVerb::Signal(level.u32() as u8)).or(suspend.map(MachineVerb::Suspend))?
                };
                Verb::On(group, verb)
            }
        };
        Some(Act { tick: tick?, every: every.map(format::Int::u64), verb })
    }

    fn expectation(&self, at: &At<'_>, written: &format::Expect) -> Option<Expectation> {
        let tick = self.tick(at, written.tick);
        let recipe = written.recipe.as_ref().and_then(|name| at.key("recipe").find(Kind::Recipe, name));
        let (group, machine) = self.target(at, &written.on)?;
        let fields = [
            ("status", written.status.map(Check::Status)),
            ("waiting_for", written.waiting_for.map(Check::WaitingFor)),
            ("recipe", recipe.map(Check::Recipe)),
            ("progress", written.progress.map(|ticks| Check::Progress(ticks.u32()))),
            ("duration", written.duration.map(|ticks| Check::Duration(ticks.u32()))),
            ("fuel_time", written.fuel_time.map(|ticks| Check::FuelTime(ticks.u32()))),
        ];
        let mut checks: Vec<(Check, Place)> =
            fields.into_iter().filter_map(|(key, check)| Some((check?, at.key(key).place(&self.source)))).collect();
        checks.extend(written.contents.iter().filter_map(|(name, written)| {
            let all = at.key("contents");
            Some((contents(&all.key(name), machine, name, written)?, all.key(name).place(&self.source)))
        }));
        Some(Expectation { tick: tick?, group, checks })
    }
}

fn resource(at: &At<'_>, kind: Kind, name: &str) -> Option<Resource> {
    Some(plain_resource(kind, at.resolve(kind, name)?, at.linker().declared(Kind::Item).len()))
}

/// An item, a fluid, energy and an amount, as written.
type What<'a> = (&'a Option<String>, &'a Option<String>, Option<Amount>, Option<Amount>);

fn transfer(at: &At<'_>, machine: &Machine, (key, name): (&str, &str), what: What<'_>) -> Option<(usize, Stack)> {
    let store = find_trait(&at.key(key), machine, name)?;
    let (resource, amount) = match (machine.traits[store].kind, what) {
        (TraitType::Items, (Some(item), None, None, amount)) => (resource(&at.key("item"), Kind::Item, item)?, amount),
        (TraitType::Fluids, (None, Some(fluid), None, amount)) => {
            (resource(&at.key("fluid"), Kind::Fluid, fluid)?, amount)
        }
        (TraitType::Energy, (None, None, energy @ Some(_), None)) => (Resource::ENERGY, energy),
        (TraitType::Items, _) => return at.invalid("that trait holds items: give an `item` and an `amount`"),
        (TraitType::Fluids, _) => return at.invalid("that trait holds fluids: give a `fluid` and an `amount`"),
        (TraitType::Energy, _) => return at.invalid("that trait holds energy: give only `energy`"),
    };
    Some((store, Stack::new(resource, amount.map_or(1, format::Int::u64))))
}

fn contents(at: &At<'_>, machine: &Machine, name: &str, written: &Contents) -> Option<Check> {
    let store = find_trait(at, machine, name)?;
    let mut totals = match (machine.traits[store].kind, written) {
        (TraitType::Energy, Contents::Energy(energy)) => vec![Stack::new(Resource::ENERGY, energy.u64())],
        (TraitType::Energy, _) => return at.invalid("that trait holds energy, so this is a number"),
        (_, Contents::Energy(_)) => return at.invalid("expected a table of amounts, such as { coal = 3 } or {}"),
        (kind, Contents::Totals(totals)) => {
            let kind = if kind == TraitType::Items { Kind::Item } else { Kind::Fluid };
            totals
                .iter()
                .filter_map(|(name, total)| Some(Stack::new(resource(&at.key(name), kind, name)?, total.u64())))
                .collect()
        }
    };
    totals.retain(|stack| !stack.is_empty());
    totals.sort_by_key(|stack| stack.resource);
    Some(Check::Contents { store, totals })
}
