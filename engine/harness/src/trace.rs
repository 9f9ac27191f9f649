//! What `test --trace` prints.

use std::{collections::BTreeMap, mem::Discriminant};

use packwright_content::{DEFAULT_LANGUAGE, Id, Status};
use packwright_machines::Obstacle;
use packwright_menus::Wording;

use crate::Run;

/// Of a grid of copies, so many are followed.
const COPIES_TRACED: usize = 16;

/// A status, its recipe, and the kinds of thing in its way. Amounts may drift without making news.
type Situation = (Status, Option<Id>, Vec<Discriminant<Obstacle>>);

#[derive(Default)]
pub struct Tracer(BTreeMap<[i32; 3], Situation>);

impl Tracer {
    /// A line for each machine whose situation the last tick has changed.
    pub fn changes(&mut self, run: &mut Run<'_>) -> Vec<String> {
        (0..run.groups.len()).for_each(|group| run.find_copies(group));
        let (mut lines, catalog) = (Vec::new(), &run.server.catalog().clone());
        let (machines, wording) = (run.server.machines(), Wording { catalog, language: DEFAULT_LANGUAGE });
        for subject in run.groups.iter().flat_map(|copies| copies.subjects().take(COPIES_TRACED)) {
            let Some(handle) = subject.handle.filter(|it| machines.core_of(*it) == *it) else { continue };
            let (answer, tick) = (machines.why_not_running(handle), machines.now() - 1);
            let (machine, recipe) = (machines.look(handle), answer.recipe.map(|recipe| recipe.id.clone()));
            let situation =
                (machine.status(), recipe.clone(), answer.obstacles.iter().map(std::mem::discriminant).collect());
            let only_holds = recipe.is_none() && answer.obstacles.is_empty();
            if self.0.insert(subject.cell.to_array(), situation.clone()).as_ref() == Some(&situation) || only_holds {
                continue;
            }
            let reason = machine.waiting_for().map(|reason| format!(" for {}", reason.name())).unwrap_or_default();
            let detail = match (situation.0, recipe) {
                (Status::Working, Some(recipe)) => format!(" on {recipe}"),
                _ => format!(": {}", wording.why(handle, machines).join("; ")),
            };
            lines.push(format!(
                "tick {tick}: {:?} at {}: {}{reason}{detail}",
                subject.name,
                subject.cell,
                situation.0.name()
            ));
        }
        lines
    }
}
