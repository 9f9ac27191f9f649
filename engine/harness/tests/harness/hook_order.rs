//! The order of hooks and handler calls. Each list is written from the lifecycle's specification.
//!
//! A machine's own traits are asked before a listener's handler, so a list that they cannot serve leaves no call here.

use std::sync::{Arc, Mutex};

use packwright_content::Id;
use packwright_machines::{Effect, Event, HandlerCall, Hook, Hooks, Listener, MachineView, Pace};

use crate::script::play;

pub(crate) const CONTENT: &str = r#"
item = { ore = {}, bar = {}, coal = {}, slag = {} }
block.soot = {}
recipe_type = { burning = {}, smelting.fuel = ["burning"] }
recipe.coal = { type = "burning", duration = 3, inputs = ["coal"] }
recipe.bar = { type = "smelting", duration = 2, inputs = ["ore"], outputs = ["bar"], tick_inputs = [{ energy = 1 }] }
[machine.m]
recipe_type = "smelting"
values.count = { type = "int" }
traits = [
  { name = "input", type = "items", io = "in" },
  { name = "fuel", type = "items", io = "in" },
  { name = "output", type = "items", io = "out", push = ["down"] },
  { name = "power", type = "energy", io = "in", capacity = 100 },
]
"#;

pub(crate) fn deferred() -> String {
    format!("{CONTENT}consume_inputs_after_working = true")
}

const MATCH: &str = "simulate Inputs, simulate Outputs, simulate TickInputs, simulate TickOutputs";
const LIGHT: &str = "simulate Inputs of coal, FuelRecipeModify of coal, commit Inputs of coal";
const TICK_IO: &str = "simulate TickInputs, simulate TickOutputs, commit TickInputs, commit TickOutputs";
const DELIVER: &str = "AfterRecipeWorking, simulate Outputs, PostWorking, commit Outputs, RecipeFinish";

/// The calls of each tick.
#[derive(Default)]
struct Recorder(Mutex<Vec<Vec<String>>>);

impl Listener for Recorder {
    fn hooks(&self, _: &Id) -> Hooks {
        Hooks::of(Hook::ALL)
    }

    fn on(&self, event: Event<'_>, machine: MachineView<'_>) -> Vec<Effect> {
        let call = match event {
            Event::Handler { call: HandlerCall::Simulate(list), .. } => format!("simulate {list:?}"),
            Event::Handler { call: HandlerCall::Commit(list), .. } => format!("commit {list:?}"),
            Event::Handler { call, .. } => format!("{call:?}"),
            Event::RecipeStatusChanged { old, new } => format!("{} to {}", old.name(), new.name()),
            Event::RecipeWorking { progress, .. } => format!("RecipeWorking at {progress}"),
            Event::RecipeWaiting { reason, .. } => {
                format!("RecipeWaiting for {} at {}", reason.name(), machine.progress())
            }
            Event::AfterRecipeWorking { interrupted: true, .. } => "AfterRecipeWorking interrupted".into(),
            _ => format!("{:?}", event.hook()),
        };
        let of = match event {
            Event::Handler { recipe, .. } | Event::FuelRecipeModify { recipe } if recipe.id.name() == "coal" => {
                " of coal"
            }
            _ => "",
        };
        let mut ticks = self.0.lock().unwrap();
        ticks.resize(machine.tick() as usize + 1, Vec::new());
        ticks[machine.tick() as usize].push(call + of);
        Vec::new()
    }
}

/// `expected` are the calls of the script's last ticks.
#[track_caller]
fn calls(content: &str, script: &str, expected: &[&str]) {
    for pace in [Pace::EveryTick, Pace::Sleeping] {
        let recorder = Arc::new(Recorder::default());
        play(content, &format!("machine m 0,0,0\n{script}"), pace, &[recorder.clone() as Arc<dyn Listener>]);
        let ticks: Vec<String> = recorder.0.lock().unwrap().iter().map(|calls| calls.join(", ")).collect();
        assert_eq!(ticks[ticks.len() - expected.len()..], *expected);
    }
}

const ONE_RUN: &str = "0 m input += 1 ore\n0 m fuel += 1 coal\n0 m power += 9 energy";
const SEARCH: &str = "BeforeRecipeModify, AfterRecipeModify";

#[test]
fn setup_matches_modifies_matches_again_lights_fuel_and_then_takes_the_inputs() {
    let setup = "BeforeRecipeWorking, PreWorking, commit Inputs, idle to working";
    let script = format!("{ONE_RUN}\n0 m is progress = 0");
    calls(CONTENT, &script, &[&format!("Tick, {MATCH}, {SEARCH}, {MATCH}, {LIGHT}, {setup}")]);
}

#[test]
fn work_commits_before_its_hook_and_a_finish_comes_in_the_same_tick() {
    let expected = [
        &*format!("Tick, {TICK_IO}, RecipeWorking at 0"),
        &format!("Tick, {TICK_IO}, RecipeWorking at 1, {DELIVER}, working to idle, FuelBurningFinish"),
        "Tick",
    ];
    calls(CONTENT, &format!("{ONE_RUN}\n3 m has output = {{ bar = 1 }}"), &expected);
}

#[test]
fn a_repeat_is_set_up_at_the_finish_and_fuel_is_lit_again_by_the_work_step_that_needs_it() {
    let script = format!("{ONE_RUN}\n{ONE_RUN}\n3 m is fuel_time = 2");
    let again = "BeforeRecipeWorking, PreWorking, commit Inputs, FuelBurningFinish";
    let last = format!("Tick, {LIGHT}, {TICK_IO}, RecipeWorking at 0");
    calls(CONTENT, &script, &[&format!("Tick, {TICK_IO}, RecipeWorking at 1, {DELIVER}, {MATCH}, {again}"), &last]);
    let modified = format!("Tick, {TICK_IO}, RecipeWorking at 1, {DELIVER}, {SEARCH}, {MATCH}, {again}");
    calls(&format!("{CONTENT}always_modify_recipe = true"), &script, &[&modified, &last]);
}

#[test]
fn waiting_fires_before_the_damping_and_handlers_hear_of_it_last() {
    let script = "0 m input += 1 ore\n0 m fuel += 1 coal\n0 m power += 1 energy
        4 m fuel += 1 coal\n4 m power += 1 energy";
    let expected = [
        "Tick, working to waiting, RecipeWaiting for input at 1, PostWorking, FuelBurningFinish",
        "Tick, RecipeWaiting for fuel at 0",
        &format!("Tick, {LIGHT}, {TICK_IO}, waiting to working, RecipeWorking at 0, PreWorking"),
    ];
    calls(CONTENT, script, &expected);
}

#[test]
fn deferred_inputs_are_matched_on_every_tick_and_taken_just_before_the_outputs() {
    let normal = "simulate Inputs, simulate Outputs";
    let finish = "commit Inputs, ConsumeInputsAfterWorking, PostWorking, commit Outputs, RecipeFinish, working to idle";
    let expected = [
        &*format!("Tick, {MATCH}, {SEARCH}, {MATCH}, {LIGHT}, BeforeRecipeWorking, PreWorking, idle to working"),
        &format!("Tick, {normal}, {TICK_IO}, RecipeWorking at 0"),
        &format!(
            "Tick, {normal}, {TICK_IO}, RecipeWorking at 1, AfterRecipeWorking, {normal}, {finish}, FuelBurningFinish"
        ),
    ];
    calls(&deferred(), &format!("{ONE_RUN}\n2 m has input = {{}}"), &expected);
}

#[test]
fn an_interruption_ends_the_run_for_hooks_and_handlers_and_has_no_finish() {
    let end = "AfterRecipeWorking interrupted, PostWorking, working to idle";
    calls(&deferred(), &format!("{ONE_RUN}\n1 m input -= 1 ore"), &[&format!("Tick, {end}")]);
    calls(CONTENT, &format!("{ONE_RUN}\n1 m do break = true"), &[end]);
}

#[test]
fn a_run_whose_outputs_must_wait_announces_its_end_once() {
    let expected = [
        &*format!(
            "Tick, {TICK_IO}, RecipeWorking at 1, AfterRecipeWorking, working to waiting, \
             RecipeWaiting for output at 2, PostWorking, FuelBurningFinish"
        ),
        "Tick, RecipeWaiting for output at 2",
        "Tick, simulate Outputs, commit Outputs, RecipeFinish, waiting to idle",
    ];
    calls(CONTENT, &format!("{ONE_RUN}\n1 m output += 1 slag\n4 m output -= 1 slag"), &expected);
}

#[test]
fn fuel_burns_out_while_suspended() {
    let expected = ["working to suspended, PostWorking, Tick", "Tick, FuelBurningFinish"];
    calls(CONTENT, &format!("{ONE_RUN}\n1 m do suspend = true\n2 m is fuel_time = 0"), &expected);
}
