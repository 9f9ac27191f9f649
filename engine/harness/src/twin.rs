//! What `test --heavy` runs beside each test.

mod difference;
mod fields;

use std::collections::BTreeSet;

pub use difference::Difference;
use packwright_base::Diagnostic;
use packwright_content::{Act, PlayerVerb, ScreenVerb, StateId, Verb};
use packwright_machines::Pace;
use packwright_world::Section;

use crate::{Run, run::failure};

const HELP: &str = "the twin steps every machine on every tick, and is saved and loaded between ticks; \
    unless a mod keeps state of its own or wakes on what it does not declare, this is a fault in Packwright";

/// The same test, with every machine stepped on every tick, and the world saved and loaded between all ticks.
pub struct Twin<'a>(Run<'a>);

impl<'a> Twin<'a> {
    /// `run` must not have begun.
    pub fn of(run: &Run<'a>) -> Self {
        let twin = Run::with_mods(run.glossary.generation(), run.test, Pace::EveryTick, run.mods.clone());
        Self(twin.reloading_from(run.sources))
    }

    /// Must follow each tick of `run`. If the two now differ, `run` fails with how, and the twin is of no more use.
    pub fn keeps_up_with(&mut self, run: &mut Run<'_>) -> bool {
        let tick = self.0.server.machines().now();
        let Err(message) = self.follow(run) else { return true };
        run.failures.push(Diagnostic { help: Some(HELP.into()), ..failure(tick, &run.test.place, message) });
        false
    }

    fn follow(&mut self, run: &mut Run<'_>) -> Result<(), String> {
        if self.0.server.machines().now() > 0 && !self.is_at_a_book() {
            self.save_and_load().map_err(|error| format!("the twin was not saved and loaded: {error}"))?;
        }
        self.0.tick();
        if let Some(difference) = Difference::between(&mut run.server, &mut self.0.server) {
            return Err(difference.to_string());
        }
        let own = std::mem::take(&mut self.0.failures).into_iter().next().filter(|_| run.failures.is_empty());
        own.map_or(Ok(()), |failure| Err(format!("only the twin failed: {}", failure.message)))
    }

    /// A book's panel, its ghosts and its settings' handshake belong to a connection, which a load would end.
    fn is_at_a_book(&self) -> bool {
        let presses_book = |act: &Act| matches!(&act.verb, Verb::By(_, PlayerVerb::Screen(ScreenVerb::Press(name)), _) if name.contains("book:"));
        self.0.players.iter().any(|it| it.replica.as_ref().is_some_and(|it| it.book().is_some()))
            && self.0.test.acts.iter().any(presses_book)
    }

    /// Two things belong to a connection, not to a save, and take time to come back, which the twin's players lack: a
    /// button that is held, and the empty land that is loaded around them.
    fn save_and_load(&mut self) -> Result<(), String> {
        let digging: Vec<_> = self.0.server.residents().map(|(key, _, it)| (key, it.stance.digging)).collect();
        let mut loaded = self.0.saved()?;
        let saved: BTreeSet<_> = loaded.snapshot.sections.iter().map(|(at, _)| at.to_array()).collect();
        let unsaved = self.0.server.world().positions().into_iter().filter(|at| !saved.contains(&at.to_array()));
        loaded.snapshot.sections.extend(unsaved.map(|at| (at, Section::filled(StateId::AIR))));
        self.0.resume(loaded)?;
        for (key, digging) in digging {
            self.0.server.character_mut(key).into_iter().for_each(|it| it.stance.digging = digging);
        }
        Ok(())
    }
}
