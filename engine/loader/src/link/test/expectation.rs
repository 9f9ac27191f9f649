//! What a test expects.

use packwright_base::{Code, Place};
use packwright_content::*;
use packwright_format::{self as format, Contents, Total, Totals};

use super::{AIR, Bearer, TestLinker, act::settings, missing, resource, store};
use crate::{
    definition::Kind,
    link::{
        at::{At, every},
        block::state_with,
    },
};

const PLACED: &str = "something placed";
const PLAYER: &str = "a player";
const WORLD: &str = "the world, with no `on`";

/// The keys that are given, each with what it is for. `contents` is for both of the first two.
fn keys(it: &format::Expect) -> impl Iterator<Item = (&'static str, &'static str)> {
    let all = [
        ("status", PLACED, it.status.is_some()),
        ("waiting_for", PLACED, it.waiting_for.is_some()),
        ("recipe", PLACED, it.recipe.is_some()),
        ("progress", PLACED, it.progress.is_some()),
        ("duration", PLACED, it.duration.is_some()),
        ("fuel_time", PLACED, it.fuel_time.is_some()),
        ("running_time", PLACED, it.running_time.is_some()),
        ("formed", PLACED, it.formed.is_some()),
        ("values", PLACED, !it.values.is_empty()),
        ("why", PLACED, it.why.is_some()),
        ("gave", PLACED, it.gave.is_some()),
        ("block", PLACED, it.block.is_some()),
        ("state", PLACED, !it.state.is_empty()),
        ("framed", PLACED, it.framed.is_some()),
        ("menu", PLAYER, it.menu.is_some()),
        ("slots", PLAYER, !it.slots.is_empty()),
        ("cursor", PLAYER, it.cursor.is_some()),
        ("wear", PLAYER, it.wear.is_some()),
        ("health", PLAYER, it.health.is_some()),
        ("food", PLAYER, it.food.is_some()),
        ("resources", PLAYER, !it.resources.is_empty()),
        ("told", PLAYER, it.told.is_some()),
        ("screen", PLAYER, it.screen.is_some()),
        ("text", PLAYER, !it.text.is_empty()),
        ("shown", PLAYER, !it.shown.is_empty()),
        ("disabled", PLAYER, !it.disabled.is_empty()),
        ("drawn", PLAYER, !it.drawn.is_empty()),
        ("tooltip", PLAYER, it.tooltip.is_some()),
        ("focus", PLAYER, it.focus.is_some()),
        ("ground", WORLD, it.ground.is_some()),
    ];
    all.into_iter().filter(|(.., is_given)| *is_given).map(|(key, subject, _)| (key, subject))
}

fn check_keys(at: &At<'_>, written: &format::Expect, subject: &str) -> Option<()> {
    let refuse = |(key, due)| at.report(at.key(key).key_fault(Code::InvalidValue, format!("`{key}` is for {due}")));
    every(keys(written).filter(|(_, due)| *due != subject).map(refuse)).map(|_: Vec<()>| ())
}

impl TestLinker<'_> {
    pub(super) fn expectation(&self, at: &At<'_>, written: &format::Expect) -> Option<Expectation> {
        let tick = self.tick(at, written.tick);
        let recipe = written.recipe.as_ref().and_then(|name| at.key("recipe").find(Kind::Recipe, name));
        let checks = match (&written.on, &written.ground) {
            (Some(on), _) => match self.bearer_of(at, on)? {
                Bearer::Group(group) => {
                    check_keys(at, written, PLACED)?;
                    Checks::OfGroup(group, self.group_checks(at, written, group, recipe)?)
                }
                Bearer::Player(player) => {
                    check_keys(at, written, PLAYER)?;
                    Checks::OfPlayer(player, self.player_checks(at, written))
                }
            },
            (None, Some(ground)) if written.contents.is_empty() => {
                check_keys(at, written, WORLD)?;
                Checks::Ground(items(&at.key("ground"), ground), at.key("ground").place(&self.source))
            }
            (None, _) => return missing(at, "on"),
        };
        Some(Expectation { tick: tick?, checks })
    }

    fn group_checks(
        &self,
        at: &At<'_>,
        written: &format::Expect,
        group: usize,
        recipe: Option<RecipeId>,
    ) -> Option<Vec<(Check, Place)>> {
        let fields = [
            ("status", written.status.map(Check::Status)),
            ("waiting_for", written.waiting_for.map(Check::WaitingFor)),
            ("recipe", recipe.map(Check::Recipe)),
            ("progress", written.progress.map(|ticks| Check::Progress(ticks.u32()))),
            ("duration", written.duration.map(|ticks| Check::Duration(ticks.u32()))),
            ("fuel_time", written.fuel_time.map(|ticks| Check::FuelTime(ticks.u32()))),
            ("running_time", written.running_time.map(|ticks| Check::RunningTime(ticks.u64()))),
            ("formed", written.formed.map(Check::Formed)),
        ];
        let whys = written.why.iter().flat_map(|all| all.iter()).map(|text| ("why", Some(Check::Why(text.clone()))));
        let place = |at: &At<'_>| at.place(&self.source);
        let mut checks: Vec<(Check, Place)> =
            fields.into_iter().chain(whys).filter_map(|(key, check)| Some((check?, place(&at.key(key))))).collect();

        if !(checks.is_empty() && written.contents.is_empty() && written.values.is_empty()) {
            let (machine, at_values, at_contents) = (self.machine_of(at, group)?, at.key("values"), at.key("contents"));
            let values = settings(&at_values, machine, &written.values).unwrap_or_default().into_iter();
            checks.extend(values.map(|(n, it)| (Check::Value(n, it), place(&at_values.key(&machine.values[n].name)))));
            checks.extend(written.contents.iter().filter_map(|(name, written)| {
                let at = at_contents.key(name);
                let (store, kind) = store(&at, machine, name)?.unzip();
                Some((Check::Contents { store, totals: contents(&at, kind, written)? }, place(&at)))
            }));
        }
        let (at_gave, at_framed) = (at.key("gave"), at.key("framed"));
        checks.extend(written.gave.as_ref().map(|all| (Check::Gave(items(&at_gave, all)), place(&at_gave))));
        checks.extend(written.framed.as_ref().map(|all| (Check::Framed(items(&at_framed, all)), place(&at_framed))));
        checks.extend(self.block_checks(at, written, group)?);
        Some(checks)
    }

    /// Without a `block`, the `state` is of the one that was placed.
    fn block_checks(&self, at: &At<'_>, written: &format::Expect, group: usize) -> Option<Vec<(Check, Place)>> {
        let (at_block, at_state) = (at.key("block"), at.key("state"));
        let name = match (&written.block, written.state.is_empty()) {
            (None, true) => return Some(Vec::new()),
            (None, false) => self.groups[group].as_ref().and(Some(self.written.place[group].block.as_ref()))?,
            (name, _) => name.as_ref(),
        };
        let Some(name) = name.filter(|name| *name != AIR) else {
            at_state.require(written.state.is_empty(), "give the `block` whose properties these are")?;
            return Some(vec![(Check::Block(None), at_block.place(&self.source))]);
        };
        let number = at_block.resolve(Kind::Block, name)?;
        state_with(&at_state, self.blocks[number].as_ref()?, &written.state)?;
        let block = Check::Block(Some(at.linker().names(Kind::Block).ids()[number].clone()));
        let properties = written.state.iter().map(|(name, value)| {
            (Check::Property(name.clone(), value.0.clone()), at_state.key(name).place(&self.source))
        });
        let place = if written.block.is_some() { at_block } else { at_state }.place(&self.source);
        Some([(block, place)].into_iter().chain(properties).collect())
    }
}

/// One stack for each resource, in order. The overflow, which has no `kind`, holds anything.
pub(in crate::link) fn contents(at: &At<'_>, kind: Option<TraitType>, written: &Contents) -> Option<Vec<Stack>> {
    match (kind, written) {
        (None | Some(TraitType::Energy), Contents::Energy(energy)) => {
            Some([Stack::new(Resource::ENERGY, energy.u64())].into_iter().filter(|it| !it.is_empty()).collect())
        }
        (Some(TraitType::Energy), _) => at.invalid("that trait holds energy, so this is a number"),
        (_, Contents::Energy(_)) => at.invalid("expected a table of amounts, such as { coal = 3 } or {}"),
        (_, Contents::Totals(all)) => Some(totals(at, kind, all)),
    }
}

pub(super) fn items(at: &At<'_>, written: &Totals) -> Vec<Stack> {
    totals(at, Some(TraitType::Items), written)
}

fn totals(at: &At<'_>, kind: Option<TraitType>, written: &Totals) -> Vec<Stack> {
    let stack = |(name, total): (&String, &Total)| {
        let at = at.key(name);
        let is_fluid = kind.map_or_else(|| at.look_up(Kind::Fluid, name).is_ok(), |kind| kind == TraitType::Fluids);
        Some(Stack::new(resource(&at.unnoted(), if is_fluid { Kind::Fluid } else { Kind::Item }, name)?, total.u64()))
    };
    let mut totals: Vec<Stack> = written.iter().filter_map(stack).filter(|stack| !stack.is_empty()).collect();
    totals.sort_by_key(|stack| stack.resource);
    totals
}
