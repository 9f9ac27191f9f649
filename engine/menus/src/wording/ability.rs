//! What players read of an ability.

use packwright_content::{AbilityId, Cost, Named, ReserveId};

use super::{TICKS_IN_A_SECOND, Wording};

impl Wording<'_> {
    pub fn name(self, what: Named) -> String {
        self.catalog.generation().title(what, self.language)
    }

    /// As in "20 Mana, 5 Spirit".
    pub fn cost(self, cost: &Cost) -> String {
        Vec::from_iter(cost.iter().map(|(key, amount)| format!("{amount} {}", self.name(Named::Reserve(*key)))))
            .join(", ")
    }

    /// Its description, and then its terms.
    pub fn ability(self, key: AbilityId) -> Vec<String> {
        let description = self.catalog.generation().description(Named::Ability(key), self.language);
        description.map(String::from).into_iter().chain(self.ability_terms(key)).collect()
    }

    /// Its cost and its cooldown, a line for each that it has.
    pub(crate) fn ability_terms(self, key: AbilityId) -> Vec<String> {
        let ability = &self.catalog.generation().abilities[key];
        let fact = |name, value: String| format!("{}: {value}", self.text(name));
        let cost = fact(if ability.is_switch { "Each second" } else { "Cost" }, self.cost(&ability.cost));
        let cooldown = fact("Cooldown", format!("{} s", f64::from(ability.cooldown) / TICKS_IN_A_SECOND));
        [(!ability.cost.is_empty()).then_some(cost), (ability.cooldown > 0).then_some(cooldown)]
            .into_iter()
            .flatten()
            .collect()
    }

    pub fn lack(self, reserve: ReserveId) -> String {
        format!("{} {}", self.text("Not enough"), self.name(Named::Reserve(reserve)))
    }

    /// The title of an item's storage.
    pub fn storage(self, item: Named) -> String {
        format!("{} · {}", self.text("Storage"), self.name(item))
    }
}
