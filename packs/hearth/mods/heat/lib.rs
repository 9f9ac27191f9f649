//! Heat that a machine stores, a condition on it, bonus products, and what a screen shows of them.

use packwright_mod_api::{Answer, Effect, Event, Hook, Mod, Press, Registrar, Value, ValueKind, View, Waking};

/// The most heat that a machine holds.
const CAPACITY: u64 = 2000;

const HOT: &str = r#"{
  "type": "object",
  "properties": { "min": { "type": "integer", "minimum": 1, "maximum": 2000 } },
  "required": ["min"],
  "additionalProperties": false
}"#;

const BONUS: &str = r#"{
  "type": "object",
  "properties": {
    "recipe": { "type": "string", "x-id": "recipe" },
    "item": { "type": "string", "x-id": "item" },
    "every": { "type": "integer", "minimum": 1 }
  },
  "required": ["recipe", "item", "every"],
  "additionalProperties": false
}"#;

#[derive(Default)]
pub struct Heat;

impl Mod for Heat {
    fn register(&self, registrar: &Registrar) {
        let _ = registrar.handler("heat", Waking::OnChange);
        let _ = registrar.condition("hot", HOT, Waking::OnChange);
        let _ = registrar.kind("bonus", BONUS);
        let _ = registrar.hook("give_bonus", Hook::RecipeFinish, &["kiln"]);
        let _ = registrar.picker_query("bonus_rows", "hearth:bonus");
        let _ = registrar.screen_value("stored", ValueKind::Number);
        let fields = [("item", ValueKind::Item), ("name", ValueKind::Text), ("to_go", ValueKind::Number)];
        let _ = registrar.screen_list("bonuses", &fields);
        let _ = registrar.screen_action("vent");
    }

    fn screen_value(&self, key: &str, _player: &str, view: &View<'_>) -> Value {
        let state = &view.machine.state;
        if key == "stored" {
            return state["heat"].int().unwrap_or(0).into();
        }
        // A bonus names one item, and so has one row in the picker.
        let rows = view.definitions("bonus").zip(view.rows("bonus_rows")).map(|(bonus, row)| {
            let runs = state[bonus.value["recipe"].text().unwrap_or_default()].int().unwrap_or(0);
            let to_go = bonus.value["every"].int().map_or(0, |every| every - runs % every);
            let fields =
                [("item", bonus.value["item"].clone()), ("name", row.names[0].into()), ("to_go", to_go.into())];
            Value::Table(fields.map(|(name, value)| (name.into(), value)).into())
        });
        Value::List(rows.collect())
    }

    /// Lets out all the heat above what the player typed.
    fn screen_action(&self, _key: &str, press: &Press, view: &View<'_>) -> Answer {
        let state = &view.machine.state;
        match press.text.trim().parse::<u16>() {
            Ok(kept) => Answer::yes().set_state(with(state, "heat", state["heat"].int().unwrap_or(0).min(kept.into()))),
            Err(_) => Answer::yes().with(Effect::Tell("Type how much heat to keep".into())),
        }
    }

    fn call(&self, _key: &str, event: Event, view: &View<'_>) -> Answer {
        let state = &view.machine.state;
        let heat = state["heat"].int().unwrap_or(0) as u64;
        let set_heat = |heat: u64| Answer::yes().set_state(with(state, "heat", heat.min(CAPACITY) as i64));
        match event {
            Event::Condition { data } => (Some(heat as i64) >= data["min"].int()).into(),
            Event::Simulate { list, amount } => (amount <= if list.is_taken() { heat } else { CAPACITY - heat }).into(),
            Event::Commit { list, amount } if list.is_taken() => set_heat(heat - amount),
            Event::Commit { amount, .. } | Event::Refund { amount } => set_heat(heat + amount),
            Event::RecipeFinish { recipe } => bonuses(&recipe.id, view),
            _ => Answer::yes(),
        }
    }
}

/// Counts a recipe's runs, if it has a bonus, and gives those that are due.
fn bonuses(recipe: &str, view: &View<'_>) -> Answer {
    let runs = view.machine.state[recipe].int().unwrap_or(0) + 1;
    let mut answer = Answer::yes();
    for bonus in view.definitions("bonus").map(|it| &it.value).filter(|it| it["recipe"].text() == Some(recipe)) {
        answer = answer.set_state(with(&view.machine.state, recipe, runs));
        if let (Some(item), Some(0)) = (bonus["item"].text(), bonus["every"].int().map(|every| runs % every)) {
            answer = answer.insert("output", item, 1);
        }
    }
    answer
}

fn with(state: &Value, key: &str, number: i64) -> Value {
    let mut table = if let Value::Table(table) = state { table.clone() } else { Default::default() };
    table.insert(key.into(), number.into());
    table.into()
}

packwright_mod_api::export!(Heat);
