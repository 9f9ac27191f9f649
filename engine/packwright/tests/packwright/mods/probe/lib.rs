//! A mod that logs its calls in the machine's state, and does whatever the pack's `rule`s say.

use std::{hint::black_box, sync::OnceLock};

use packwright_mod_api::{Answer, CAPABILITIES, Effect, Event, Hook, Mod, Registrar, Stack, Value, View, Waking, wire};

/// Of each handler's resource.
const CAPACITY: i64 = 100;
/// A rule applies to each call whose line in the log starts with `call`.
const RULE: &str = r#"{
  "type": "object",
  "properties": { "call": { "type": "string" }, "deeds": { "type": "array", "items": { "type": "string" } } },
  "required": ["call", "deeds"]
}"#;
const NUMBER: &str = r#"{ "type": "object", "properties": { "n": { "type": "integer" } }, "required": ["n"] }"#;

#[derive(Default)]
pub(crate) struct Probe {
    registrar: OnceLock<Registrar>,
}

impl Mod for Probe {
    fn register(&self, registrar: &Registrar) {
        self.registrar.get_or_init(|| registrar.clone());
        CAPABILITIES.iter().for_each(|capability| _ = registrar.require(capability));
        Hook::ALL.iter().for_each(|hook| _ = registrar.hook(hook.name(), *hook, &["traced"]));
        let _ = registrar.hook("sleeper_worked", Hook::AfterRecipeWorking, &["sleeper"]);
        let _ = registrar.condition("dial_reaches", NUMBER, Waking::OnChange);
        let _ = registrar.condition("tick_divides_by", NUMBER, Waking::EveryTick);
        let _ = registrar.handler("mana", Waking::OnChange);
        let _ = registrar.handler("aura", Waking::OnChange);
        let _ = registrar.kind("rule", RULE);
    }

    fn call(&self, key: &str, event: Event, view: &View<'_>) -> Answer {
        let line = format!("{key} {}", details(&event)).trim_end().to_owned();
        let mut answer = usual_answer(key, &event, &line, view);
        for rule in view.definitions("rule").filter(|it| line.starts_with(it.value["call"].text().unwrap())) {
            for deed in list(&rule.value["deeds"]) {
                answer = self.perform(deed.text().unwrap(), answer, &event, view);
            }
        }
        answer
    }
}

fn details(event: &Event) -> String {
    match event {
        Event::Tick | Event::Condition { .. } => String::new(),
        Event::Simulate { list, amount } => format!("simulate {list:?} {amount}"),
        Event::Commit { list, amount } => format!("commit {list:?} {amount}"),
        Event::Refund { amount } => format!("refund {amount}"),
        Event::PreWorking => "pre_working".into(),
        Event::PostWorking => "post_working".into(),
        Event::RecipeStatusChanged { old, new } => format!("{old:?} {new:?}"),
        Event::RecipeWorking { progress, .. } => progress.to_string(),
        Event::RecipeWaiting { reason, .. } => format!("{reason:?}"),
        Event::AfterRecipeWorking { interrupted, .. } => if *interrupted { "interrupted" } else { "done" }.into(),
        Event::BeforeRecipeModify { recipe }
        | Event::AfterRecipeModify { recipe }
        | Event::FuelRecipeModify { recipe }
        | Event::BeforeRecipeWorking { recipe }
        | Event::ConsumeInputsAfterWorking { recipe }
        | Event::RecipeFinish { recipe }
        | Event::FuelBurningFinish { recipe } => format!("{} {}", recipe.id, recipe.duration),
    }
}

/// A machine starts with as much of each resource as its value `charge` says.
fn usual_answer(key: &str, event: &Event, line: &str, view: &View<'_>) -> Answer {
    let machine = view.machine;
    let held = machine.state[key].int().or(machine.values["charge"].int()).unwrap();
    let change = match *event {
        Event::Condition { ref data } => {
            let n = data["n"].int().unwrap();
            return match key {
                "dial_reaches" => machine.values["dial"].int() >= Some(n),
                _ => machine.tick.is_multiple_of(n as u64),
            }
            .into();
        }
        Event::Simulate { list, amount } => {
            return (amount as i64 <= if list.is_taken() { held } else { CAPACITY - held }).into();
        }
        Event::Commit { list, amount } if list.is_taken() => -(amount as i64),
        Event::Commit { amount, .. } | Event::Refund { amount } => amount as i64,
        _ => 0,
    };
    let mut state = if let Value::Table(table) = &machine.state { table.clone() } else { Default::default() };
    state.insert("log".into(), [list(&machine.state["log"]), &[line.into()]].concat().into());
    state.extend((change != 0).then(|| (key.into(), (held + change).into())));
    Answer::yes().set_state(state)
}

pub(crate) fn list(value: &Value) -> &[Value] {
    if let Value::List(list) = value { list } else { &[] }
}

/// A number counts as one level.
pub(crate) fn nested(depth: usize) -> Value {
    (1..depth).fold(Value::Int(0), |inner, _| vec![inner].into())
}

impl Probe {
    fn perform(&self, deed: &str, answer: Answer, event: &Event, view: &View<'_>) -> Answer {
        let set_world = |key: &str, value: Value| Effect::SetWorld(key.into(), value);
        match deed {
            "refuse" => Answer { agrees: false, ..answer },
            "double" => answer.with(doubled(event)),
            "give_stick" => answer.insert("bonus", "core:stick", 1),
            "give_stick_by_chance" if view.machine.roll < 0.5 => answer.insert("bonus", "core:stick", 1),
            "give_stick_by_chance" => answer,
            "give_70_sticks" => answer.insert("bonus", "core:stick", 70),
            "take_2_clay" => {
                answer.with(Effect::Extract("input".into(), Stack { resource: "core:clay_ball".into(), amount: 2 }))
            }
            "set_dial_to_7" => answer.with(Effect::SetValue("dial".into(), 7.into())),
            "build_above" => answer.with(Effect::SetBlock([0, 1, 0], "core:bricks".into())),
            "tell" => answer.with(Effect::Tell("<b>Hot</b>".into())),
            "count" => answer.with(Effect::AddToWorld("count".into(), 1)),
            "note_count" => answer.with(set_world("seen", view.world["count"].clone())),
            "note_x" => answer.with(set_world("x", i64::from(view.machine.cell[0]).into())),
            "note_view" => {
                let machine = view.machine;
                let (clay, tick, status) = (machine.count("input", "core:clay_ball"), machine.tick, machine.status);
                let text = format!("{} at {tick}: {status:?} {}, {clay} clay", machine.id, machine.progress);
                answer.with(set_world("view", text.into()))
            }
            // Kept whole in the module, where a test changes it.
            "note_edition" => answer.with(set_world("edition", black_box("first edition").into())),
            "nest_32" => answer.set_state(nested(32)),
            "nest_33" => answer.set_state(nested(33)),
            "say_too_much" => answer.set_state("x".repeat(wire::REPLY_BYTES)),
            "keep_too_much" => answer.set_state("x".repeat(20 << 10)),
            "keep_nan" => answer.set_state(f64::NAN),
            "give_unknown_item" => answer.insert("bonus", "core:unobtainium", 1),
            "give_to_unknown_trait" => answer.insert("attic", "core:stick", 1),
            "register_late" => {
                let _ = self.registrar.get().unwrap().hook("latecomer", Hook::Tick, &["*"]);
                answer
            }
            "panic" => panic!("the probe gives up"),
            _ => {
                run_wild(deed);
                answer
            }
        }
    }
}

/// Twice the duration, and twice the outputs.
fn doubled(event: &Event) -> Effect {
    let (Event::BeforeRecipeModify { recipe }
    | Event::AfterRecipeModify { recipe }
    | Event::FuelRecipeModify { recipe }
    | Event::RecipeFinish { recipe }) = event
    else {
        panic!("there is no recipe to double");
    };
    let mut recipe = recipe.clone();
    recipe.duration *= 2;
    recipe.outputs.iter_mut().for_each(|entry| entry.amount *= 2);
    Effect::Replace(recipe)
}

/// What only a sandbox can stop. The bulk loops do end, so that a sandbox which undercharges them fails a test rather
/// than hangs it.
fn run_wild(deed: &str) {
    const BULK: usize = 1 << 20;
    match deed {
        "trap" => std::process::abort(),
        "spin" => while black_box(true) {},
        "hoard" => drop(black_box(Vec::from_iter((0..64).map(|_| black_box(Vec::<u8>::with_capacity(16 << 20)))))),
        "fill" => {
            let mut bytes = vec![0u8; BULK];
            (0..20_000).for_each(|_| black_box(&mut bytes).fill(1));
        }
        "copy" => {
            let mut bytes = vec![0u8; 2 * BULK];
            (0..20_000).for_each(|_| black_box(&mut bytes).copy_within(..BULK, BULK));
        }
        _ => panic!("there is no deed {deed:?}"),
    }
}

packwright_mod_api::export!(Probe);
