//! What each hook may cancel and change.

use std::sync::{Arc, Mutex};

use glam::IVec3;
use packwright_content::{Id, Recipe, Resource, Setting, Stack, Status};
use packwright_machines::{Effect, Event, Failure, HandlerCall, Hook, Hooks, List, Listener, MachineView, Pace};

use crate::{
    hook_order::{CONTENT, deferred},
    script::{passes_with, play},
};

struct Mod<F>(Hooks, F);

impl<F: Fn(Event<'_>, MachineView<'_>) -> Option<Effect> + Send + Sync> Listener for Mod<F> {
    fn hooks(&self, machine: &Id) -> Hooks {
        if machine.name() == "m" { self.0 } else { Hooks::default() }
    }

    fn on(&self, event: Event<'_>, machine: MachineView<'_>) -> Vec<Effect> {
        Vec::from_iter(self.1(event, machine))
    }
}

fn on(
    hooks: &[Hook],
    answer: impl Fn(Event<'_>, MachineView<'_>) -> Option<Effect> + Send + Sync + 'static,
) -> Arc<dyn Listener> {
    Arc::new(Mod(Hooks::of(hooks), answer))
}

fn cancels(hooks: &[Hook]) -> Arc<dyn Listener> {
    on(hooks, |_, _| Some(Effect::Cancel))
}

fn scales_duration(hook: Hook, factor: u32) -> Arc<dyn Listener> {
    on(&[hook], move |event, _| match event {
        Event::BeforeRecipeModify { recipe }
        | Event::AfterRecipeModify { recipe }
        | Event::FuelRecipeModify { recipe }
        | Event::BeforeRecipeWorking { recipe } => {
            let (id, duration) = (Id::new("t", "other"), recipe.duration * factor);
            Some(Effect::Replace(Box::new(Recipe { id, duration, ..recipe.clone() })))
        }
        _ => None,
    })
}

fn one(item: &str, machine: MachineView<'_>) -> Stack {
    Stack::new(Resource::of_item(machine.generation().items.find(&format!("t:{item}")).unwrap()), 1)
}

const LOADED: &str = "machine m 0,0,0\n0 m input += 1 ore\n0 m fuel += 1 coal\n0 m power += 9 energy\n";

#[track_caller]
fn loaded(content: &str, listeners: &[Arc<dyn Listener>], script: &str) {
    passes_with(content, &format!("{LOADED}{script}"), listeners);
}

#[test]
fn a_cancelled_tick_skips_the_logic_the_fuel_and_the_pushing() {
    let content = format!("{CONTENT}[machine.chest]\ntraits = [{{ name = 'items', type = 'items', io = 'none' }}]");
    let pauses = on(&[Hook::Tick], |_, it| (1..=3).contains(&it.tick()).then_some(Effect::Cancel));
    let script = "machine chest 0,-1,0
        1 m output += 1 bar
        3 m is progress = 0, fuel_time = 2, contents = { output = { bar = 1 }, power = 9 }
        3 m why Bar: a mod is holding it back
        4 m is progress = 1, fuel_time = 1
        4 m why
        4 chest has items = { bar = 1 }";
    loaded(&content, &[pauses], script);
}

#[test]
fn cancelling_a_candidate_or_its_fuel_takes_nothing() {
    let script = "9 m is status = 'idle', contents = { input = { ore = 1 }, fuel = { coal = 1 } }
        9 m why Bar: a mod is holding it back";
    loaded(CONTENT, &[cancels(&[Hook::BeforeRecipeModify])], script);
    loaded(CONTENT, &[cancels(&[Hook::FuelRecipeModify])], script);
}

#[test]
fn cancelling_before_work_has_already_lit_the_fuel() {
    let script = "0 m is status = 'idle', fuel_time = 2, contents = { input = { ore = 1 }, fuel = {} }";
    loaded(CONTENT, &[cancels(&[Hook::BeforeRecipeWorking])], script);
}

#[test]
fn cancelling_work_interrupts_after_the_ticks_inputs_are_spent() {
    let script = "1 m is status = 'idle', progress = 0, contents = { input = { ore = 1 }, power = 8 }";
    loaded(CONTENT, &[cancels(&[Hook::RecipeWorking])], script);
}

#[test]
fn the_other_hooks_cannot_cancel() {
    use Hook::*;
    let all = [
        AfterRecipeModify,
        RecipeStatusChanged,
        RecipeWaiting,
        AfterRecipeWorking,
        ConsumeInputsAfterWorking,
        RecipeFinish,
        FuelBurningFinish,
    ];
    loaded(&deferred(), &[cancels(&all)], "2 m has input = {}, output = { bar = 1 }");
}

#[test]
fn a_handler_can_hold_a_run_up() {
    let dry_spell = on(&[Hook::Handler], |event, it| {
        let is_asked = matches!(event, Event::Handler { call: HandlerCall::Simulate(List::TickInputs), .. });
        (is_asked && (1..=2).contains(&it.tick())).then_some(Effect::Cancel)
    });
    let script = "0 m fuel += 1 coal
        1 m is waiting_for = 'input', contents = { power = 9 }
        1 m why Bar: a mod is holding it back
        4 m has output = { bar = 1 }";
    loaded(CONTENT, &[dry_spell], script);
}

#[test]
fn a_recipe_is_replaced_before_and_after_the_modifiers_and_keeps_its_origin() {
    let content = format!("{CONTENT}modifiers = [{{ duration.add = 1 }}]");
    let scaled = |hook, factor| [scales_duration(hook, factor)];
    loaded(&content, &scaled(Hook::BeforeRecipeModify, 10), "0 m is duration = 21, recipe = 'bar'");
    loaded(&content, &scaled(Hook::AfterRecipeModify, 10), "0 m is duration = 30, recipe = 'bar'");
    loaded(&content, &scaled(Hook::FuelRecipeModify, 10), "0 m is duration = 3, fuel_time = 29");
    loaded(&content, &scaled(Hook::BeforeRecipeWorking, 10), "0 m is duration = 3");
    loaded(&content, &scaled(Hook::AfterRecipeModify, 0), "0 m is duration = 3");
    loaded(&content, &[5, 7].map(|by| scales_duration(Hook::AfterRecipeModify, by)), "0 m is duration = 105");
}

#[test]
fn a_plan_is_made_again_after_a_hook_wrote() {
    let steals = |hook| [on(&[hook], |_, it| Some(Effect::Extract("input".into(), one("ore", it))))];
    let litters = |hook| [on(&[hook], |_, it| Some(Effect::Insert("output".into(), one("slag", it))))];
    loaded(CONTENT, &steals(Hook::BeforeRecipeWorking), "4 m is status = 'idle', contents.output = {}");
    loaded(&deferred(), &steals(Hook::AfterRecipeWorking), "4 m is status = 'idle', contents.output = {}");
    let held = "2 m is waiting_for = 'output', contents = { input = {}, output = { slag = 1 } }
        9 m output -= 1 slag
        9 m has output = { bar = 1 }";
    loaded(CONTENT, &litters(Hook::AfterRecipeWorking), held);
    loaded(&deferred(), &litters(Hook::ConsumeInputsAfterWorking), held);
    loaded(CONTENT, &litters(Hook::RecipeFinish), "2 m has output = { bar = 1 }, overflow = { slag = 1 }");
}

#[test]
fn a_hook_sets_values_and_blocks_but_takes_away_no_machine() {
    let content = format!("{CONTENT}[block.m]\nmachine = 'm'");
    let soots = |cell: IVec3| {
        on(&[Hook::RecipeFinish], move |_, it| {
            Some(Effect::SetBlock(cell, it.generation().find_typed_state("soot").ok()?))
        })
    };
    let counts = on(&[Hook::RecipeWorking], |_, it| {
        Some(Effect::SetValue("count".into(), Setting::Number(it.value("count")?.number() + 1)))
    });
    let script = LOADED.replace("machine m", "block m") + "2 m is values.count = 2";
    for server in passes_with(&content, &script, &[soots(IVec3::Y), soots(IVec3::ZERO), counts]) {
        let name = |cell| server.catalog().state_name(server.world().get(cell).unwrap());
        assert_eq!([IVec3::ZERO, IVec3::Y].map(name), ["t:m", "t:soot"]);
    }
}

#[test]
fn a_failed_match_is_kept_with_its_reason_and_retried_once_at_each_search() {
    for pace in [Pace::EveryTick, Pace::Sleeping] {
        let tries = Arc::new(Mutex::new(Vec::new()));
        let log = tries.clone();
        let refuses = on(&[Hook::BeforeRecipeModify], move |_, it| {
            log.lock().unwrap().push(it.tick());
            Some(Effect::Cancel)
        });
        let mut server = play(CONTENT, &format!("{LOADED}14 m is status = 'idle'"), pace, &[refuses]);
        let handle = server.machines().at(IVec3::ZERO).unwrap();
        assert_eq!(server.machines().look(handle).failed_matches(), [(Id::new("t", "bar"), Failure::Refused)]);
        assert_eq!(*tries.lock().unwrap(), [0, 5, 10]);
    }
}

#[test]
fn observing_hooks_let_a_machine_sleep() {
    use Hook::*;
    let content = CONTENT.replace("duration = 2", "duration = 90").replace("duration = 3", "duration = 500");
    let (heard, all) = (Arc::new(Mutex::new(Vec::new())), [RecipeStatusChanged, AfterRecipeWorking, RecipeFinish]);
    let log = heard.clone();
    let observes = on(&[&all[..], &[ConsumeInputsAfterWorking, FuelBurningFinish]].concat(), move |_, it| {
        log.lock().unwrap().push(it.tick());
        None
    });
    let script = format!("{LOADED}0 m power += 90 energy\n999 m has output = {{ bar = 1 }}");
    assert!(play(&content, &script, Pace::Sleeping, &[observes]).machines().steps() < 10);
    assert_eq!(*heard.lock().unwrap(), [0, 90, 90, 90, 499]);
}

#[test]
fn a_machine_does_not_sleep_through_what_an_observing_hook_wrote() {
    let recharges = on(&[Hook::RecipeStatusChanged], |event, _| {
        let waits = matches!(event, Event::RecipeStatusChanged { new: Status::Waiting, .. });
        waits.then(|| Effect::Insert("power".into(), Stack::new(Resource::ENERGY, 2)))
    });
    let content = CONTENT.replace("duration = 3", "duration = 22");
    loaded(&content, &[recharges], "0 m power -= 8 energy\n2 m is status = 'waiting'\n4 m has output = { bar = 1 }");
}

#[test]
fn an_idle_machine_does_not_sleep_through_what_the_end_of_its_fuel_brought() {
    let restocks = on(&[Hook::FuelBurningFinish], |_, it| Some(Effect::Insert("input".into(), one("ore", it))));
    let content = CONTENT.replace("duration = 3", "duration = 21");
    loaded(&content, &[restocks], "0 m fuel += 1 coal\n27 m has output = { bar = 2 }");
}
