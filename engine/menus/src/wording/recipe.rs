//! What a picture of a recipe's items leaves unsaid.

use packwright_content::*;

use super::{TICKS_IN_A_SECOND, Wording, each_tick, quantity};

impl Wording<'_> {
    /// A line for its time, and one for each fluid, energy, resource of a mod, chance and condition.
    pub fn terms(self, recipe: &Recipe) -> Vec<String> {
        let seconds = f64::from(recipe.duration) / TICKS_IN_A_SECOND;
        let mut lines = Vec::from_iter((recipe.duration > 1).then(|| format!("{seconds} s")));
        let lists = [List::Inputs, List::TickInputs, List::Outputs, List::TickOutputs];
        for (list, entries) in
            lists.into_iter().zip([&recipe.inputs, &recipe.tick_inputs, &recipe.outputs, &recipe.tick_outputs])
        {
            let (sign, per_tick) =
                (if list.is_taken() { '−' } else { '+' }, matches!(list, List::TickInputs | List::TickOutputs));
            for entry in entries
                .iter()
                .filter(|it| it.kind != TraitType::Items || per_tick || it.chance < 1.0 && !it.is_catalyst())
            {
                let amount = quantity(entry.amount, "", entry.kind, &self.ingredient(entry.ingredient.members()));
                let chance = if entry.chance < 1.0 { format!(" ({})", percent(entry.chance)) } else { String::new() };
                lines.push(format!("{sign}{amount}{}{chance}", each_tick(per_tick)));
            }
            let of_mods = recipe.mod_entries.iter().filter(|it| it.list == list);
            lines
                .extend(of_mods.map(|it| format!("{sign}{} {}{}", it.amount, it.handler.title(), each_tick(per_tick))));
        }
        lines.extend((!recipe.cost.is_empty()).then(|| format!("−{}", self.cost(&recipe.cost))));
        let all = &recipe.conditions.0;
        for group in
            (0..all.len() as u8).map(|group| Vec::from_iter(all.iter().filter(|it| it.group == group).cloned()))
        {
            lines.extend((!group.is_empty()).then(|| self.unmet(&group, None).replacen('n', "N", 1)));
        }
        lines
    }

    /// What to add to the tooltip of one entry.
    pub fn particulars(self, entry: &Entry) -> Vec<String> {
        let (count, fact) =
            (entry.ingredient.members().len(), |name, value: String| format!("{}: {value}", self.text(name)));
        let facts = [
            (count > 1).then(|| fact("Alternatives", count.to_string())),
            entry.slot.as_ref().map(|slot| fact("Slot", self.text(&title_case(slot)))),
            (entry.is_catalyst() && entry.damage == 0).then(|| self.text("Not used up")),
            (entry.damage > 0).then(|| fact("Wear", entry.damage.to_string())),
            (entry.chance < 1.0 && !entry.is_catalyst()).then(|| fact("Chance", percent(entry.chance))),
        ];
        facts.into_iter().flatten().collect()
    }
}

fn percent(chance: f64) -> String {
    format!("{}%", (chance * 1e4).round() / 100.0)
}
