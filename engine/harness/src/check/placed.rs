//! Expectations of something placed.

use glam::IVec3;
use packwright_actors::Kind;
use packwright_base::{Diagnostic, Place};
use packwright_content::*;
use packwright_machines::{Handle, Machine};
use packwright_menus::Wording;
use packwright_server::Server;

use super::{Checker, Mismatch, compare, compare_text};
use crate::copies::Copies;

/// One copy of something that a test placed.
pub(crate) struct Subject<'a> {
    pub name: &'a str,
    pub cell: IVec3,
    /// None if it has no machine, or is broken.
    pub handle: Option<Handle>,
    /// What the test's player has had from it.
    pub given: &'a [Stack],
}

impl Checker<'_> {
    /// Copies tend to fail alike, so the first that does speaks for them all.
    pub(crate) fn group(&self, copies: &Copies<'_>, checks: &[(Check, Place)], server: &mut Server) -> Vec<Diagnostic> {
        let mut failures = Vec::new();
        for subject in copies.subjects() {
            for (check, place) in checks {
                let Some(mismatch) = self.mismatch(check, &subject, copies.group.machine, server) else { continue };
                let why = subject.handle.filter(|_| !matches!(check, Check::Why(_))).map(|it| self.why(it, server));
                let whose = format!(" of {:?} at {}", subject.name, subject.cell);
                failures
                    .push(Diagnostic { help: why.filter(|it| !it.is_empty()), ..self.report(mismatch, &whose, place) });
            }
            if !failures.is_empty() {
                break;
            }
        }
        failures
    }

    fn why(&self, handle: Handle, server: &mut Server) -> String {
        Wording { catalog: self.now, language: DEFAULT_LANGUAGE }.why(handle, server.machines()).join("; ")
    }

    /// `kind` is the machine that was placed, as the test numbers it.
    fn mismatch(
        &self,
        check: &Check,
        subject: &Subject<'_>,
        kind: Option<MachineId>,
        server: &mut Server,
    ) -> Option<Mismatch> {
        let (cell, state_name) =
            (subject.cell, |server: &Server| self.now.state_name(server.world().get(subject.cell).unwrap_or_default()));
        match (check, subject.handle.zip(kind)) {
            (Check::Gave(expected), _) => {
                self.compare_items("gave", expected, subject.given.iter().copied(), &self.glossary.written)
            }
            (Check::Framed(expected), _) => {
                let here = server.entities().near(cell, 0).filter(|it| it.body.cell() == cell);
                let framed = here.filter(|it| matches!(it.kind, Kind::Framed(_))).filter_map(|it| it.kind.stack());
                self.compare_items("framed", expected, framed, self.now)
            }
            (Check::Block(expected), _) => {
                compare("block", expected.as_ref().map_or("air", Id::as_str), split_state_name(&state_name(server)).0)
            }
            // A block that lacks the property is the wrong block, which another check says.
            (Check::Property(name, expected), _) => {
                let state = state_name(server);
                let (_, actual) = split_state_name(&state).1.find(|(known, _)| known == name)?;
                compare(&format!("state.{name}"), &**expected, actual)
            }
            (_, None) => Some(("the state".into(), "a machine".into(), "nothing".into())),
            (Check::Why(expected), Some((handle, _))) => compare_text("why", expected, &self.why(handle, server)),
            (_, Some((handle, kind))) => self
                .machine_mismatch(check, server.machines().look(handle), kind)
                .unwrap_or_else(|loss| Some(("the state".into(), "what the test names".into(), loss))),
        }
    }

    fn machine_mismatch(
        &self,
        check: &Check,
        machine: &Machine,
        placed: MachineId,
    ) -> Result<Option<Mismatch>, String> {
        let (written, now) = (&**self.glossary.generation(), &**self.now.generation());
        Ok(match check {
            Check::Status(status) => compare("status", status.name(), machine.status().name()),
            Check::WaitingFor(reason) => {
                compare("waiting_for", reason.name(), machine.waiting_for().map_or("nothing", WaitingFor::name))
            }
            Check::Recipe(recipe) => compare(
                "recipe",
                written.recipes.id(*recipe).as_str(),
                machine.run().map_or("none", |run| run.id.as_str()),
            ),
            Check::Progress(ticks) => compare("progress", *ticks, machine.progress()),
            Check::Duration(ticks) => compare("duration", *ticks, machine.duration()),
            Check::FuelTime(ticks) => compare("fuel_time", *ticks, machine.fuel_time()),
            Check::RunningTime(ticks) => compare("running_time", *ticks, machine.running_time()),
            Check::Formed(formed) => compare("formed", *formed, machine.is_formed()),
            Check::Value(number, expected) => {
                let value = &written.machines[placed].values[*number];
                let show = |setting: &Setting| match (setting, value.kind) {
                    (Setting::Recipe(Some(id)), _) => id.to_string(),
                    (_, ValueType::Int) => setting.number().to_string(),
                    _ => (setting.number() != 0).to_string(),
                };
                let actual = &machine.values()[self.glossary.value(placed, *number, now)?];
                compare(&format!("values.{}", value.name), show(expected), show(actual))
            }
            Check::Contents { store: None, totals } => {
                self.compare_totals(|| format!("contents.{OVERFLOW}"), totals, (machine.overflow(), self.now), false)
            }
            Check::Contents { store: Some(store), totals } => {
                let Trait { name, kind, slots, .. } = &machine.traits(now)[self.glossary.store(placed, *store, now)?];
                let held = machine.slots()[slots.clone()].iter().copied();
                self.compare_totals(|| format!("contents.{name}"), totals, (held, self.now), *kind == TraitType::Energy)
            }
            Check::Gave(_) | Check::Framed(_) | Check::Block(_) | Check::Property(..) | Check::Why(_) => None,
        })
    }
}
