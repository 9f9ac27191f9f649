//! Each click on a slot, against what it does in Minecraft.

use packwright_menus::{
    Click,
    Gesture::{self, Gather, Hotbar, Part, Send, Whole},
};
use packwright_protocol::Action;

use crate::fixture::{Game, on, plain_and, slot};

const CONTENT: &str = "item = { pearl.max_stack = 16, pumpkin.worn = 'head' }";

/// The slots before, a click, and the slots after.
pub(crate) type Case<'a> = (&'a str, Action, &'a str);

/// In the menu of `block`, or else in the inventory. Each case has a world of its own.
pub(crate) fn check(content: &str, block: Option<&str>, cases: &[Case<'_>]) {
    let generation = plain_and(content);
    for (before, click, after) in cases {
        let mut game = Game::new(generation.clone());
        match block {
            Some(block) => game.open(block),
            None => game.act(Action::OpenInventory),
        }
        // It must not take what a test puts in.
        if let Some(machine) = game.server.machines().at(crate::fixture::AHEAD) {
            game.server.machines().perform(machine, packwright_content::Deed::Suspend);
        }
        game.arrange(before);
        game.click(click.clone());
        assert_eq!(game.layout(), *after, "{before}: {click:?}");
    }
}

fn in_chest(cases: &[Case<'_>]) {
    check(CONTENT, Some("chest"), cases);
}

fn drag(slots: &str, one_each: bool) -> Action {
    Action::Click(Click::Spread { slots: slots.split(' ').map(slot).collect(), one_each })
}

#[test]
fn a_click_picks_up_puts_down_tops_up_or_swaps() {
    in_chest(&[
        ("items0 coal 7", on("items0", Whole), "cursor coal 7"),
        ("cursor coal 7", on("own20", Whole), "own20 coal 7"),
        ("items0 coal 60, cursor coal 7", on("items0", Whole), "items0 coal 64, cursor coal 3"),
        ("items0 pearl 16, cursor pearl 7", on("items0", Whole), "items0 pearl 16, cursor pearl 7"),
        ("items0 coal 60, cursor dirt 7", on("items0", Whole), "items0 dirt 7, cursor coal 60"),
        ("items0 chisel~3 1, cursor chisel 1", on("items0", Whole), "items0 chisel 1, cursor chisel~3 1"),
        ("cursor coal 7", on("items27", Whole), "cursor coal 7"),
    ]);
}

#[test]
fn a_right_click_takes_the_larger_half_or_puts_down_one() {
    in_chest(&[
        ("items0 coal 7", on("items0", Part), "items0 coal 3, cursor coal 4"),
        ("items0 coal 1", on("items0", Part), "cursor coal 1"),
        ("cursor coal 7", on("items0", Part), "items0 coal 1, cursor coal 6"),
        ("items0 coal 64, cursor coal 7", on("items0", Part), "items0 coal 64, cursor coal 7"),
        ("items0 coal 5, cursor dirt 7", on("items0", Part), "items0 dirt 7, cursor coal 5"),
    ]);
}

#[test]
fn a_shift_click_fills_a_chest_from_its_first_slot_and_the_player_from_the_last() {
    in_chest(&[
        ("items5 coal 60, own3 coal 10", on("own3", Send), "items0 coal 6, items5 coal 64"),
        ("items0 coal 10", on("items0", Send), "own8 coal 10"),
        ("items0 coal 10, own12 coal 60", on("items0", Send), "own8 coal 6, own12 coal 64"),
        ("items0 coal 10, own12 coal 60, own* bricks 1", on("items0", Send), "items0 coal 6, own12 coal 64"),
        ("own3 coal 10, cursor dirt 2", on("own3", Send), "items0 coal 10, cursor dirt 2"),
    ]);
}

#[test]
fn a_furnace_sorts_what_is_sent_to_it_and_takes_nothing_into_its_output() {
    let cases = [
        ("own0 raw_iron 9", on("own0", Send), "input0 raw_iron 9"),
        ("own0 coal 9", on("own0", Send), "fuel0 coal 9"),
        ("own0 log 9", on("own0", Send), "input0 log 9"),
        ("own0 dirt 9", on("own0", Send), "own9 dirt 9"),
        ("own20 dirt 9", on("own20", Send), "own0 dirt 9"),
        ("input0 sand 1, own0 raw_iron 9", on("own0", Send), "input0 sand 1, own0 raw_iron 9"),
        ("fuel0 coal 9", on("fuel0", Send), "own9 coal 9"),
        ("output0 glass 9", on("output0", Send), "own8 glass 9"),
        ("cursor glass 9", on("output0", Whole), "cursor glass 9"),
        ("output0 glass 9, cursor glass 60", on("output0", Whole), "output0 glass 5, cursor glass 64"),
        ("output0 glass 9, cursor dirt 1", on("output0", Whole), "output0 glass 9, cursor dirt 1"),
        ("output0 glass 9, own2 dirt 1", on("output0", Hotbar(2)), "output0 glass 9, own2 dirt 1"),
        ("output0 glass 9", on("output0", Hotbar(2)), "own2 glass 9"),
        ("cursor coal 9", drag("fuel0 output0 own0", false), "fuel0 coal 4, own0 coal 4, cursor coal 1"),
    ];
    check(CONTENT, Some("furnace"), &cases);
}

#[test]
fn each_part_of_the_body_takes_one_thing_that_is_worn_there() {
    let cases = [
        ("own0 iron_boots 1", on("own0", Send), "worn3 iron_boots 1"),
        ("own0 iron_boots 1, worn3 leather_boots 1", on("own0", Send), "own9 iron_boots 1, worn3 leather_boots 1"),
        ("worn3 iron_boots 1", on("worn3", Send), "own9 iron_boots 1"),
        ("cursor iron_boots 1", on("worn0", Whole), "cursor iron_boots 1"),
        ("cursor pumpkin 5", on("worn0", Whole), "worn0 pumpkin 1, cursor pumpkin 4"),
        ("own1 pumpkin 5", on("worn0", Hotbar(1)), "own1 pumpkin 4, worn0 pumpkin 1"),
        ("worn0 iron_helmet 1, cursor pumpkin 5", on("worn0", Whole), "worn0 iron_helmet 1, cursor pumpkin 5"),
    ];
    check(CONTENT, None, &cases);
}

#[test]
fn a_number_key_swaps_with_the_hotbar() {
    in_chest(&[
        ("items0 coal 7, own4 dirt 2", on("items0", Hotbar(4)), "items0 dirt 2, own4 coal 7"),
        ("own4 dirt 2", on("own30", Hotbar(4)), "own30 dirt 2"),
        ("own4 dirt 2", on("own4", Hotbar(4)), "own4 dirt 2"),
        ("items0 coal 7", on("items0", Hotbar(9)), "items0 coal 7"),
    ]);
}

#[test]
fn a_double_click_gathers_from_part_stacks_before_full_ones() {
    let before = "items0 pearl 16, items1 pearl 3, own0 pearl 4, own1 coal 1, cursor pearl 2";
    in_chest(&[
        (before, on("items9", Gather), "items0 pearl 9, own1 coal 1, cursor pearl 16"),
        ("items0 coal 5", on("items9", Gather), "items0 coal 5"),
    ]);
}

#[test]
fn a_drag_shares_out_evenly_or_one_each() {
    in_chest(&[
        (
            "cursor coal 7",
            drag("items0 items1 own0", false),
            "items0 coal 2, items1 coal 2, own0 coal 2, cursor coal 1",
        ),
        ("cursor coal 7", drag("items0 items1 items0", true), "items0 coal 1, items1 coal 1, cursor coal 5"),
        ("cursor coal 2", drag("items0 items1 items2", false), "items0 coal 1, items1 coal 1"),
        (
            "items1 dirt 1, cursor coal 8",
            drag("items0 items1 items2", false),
            "items0 coal 4, items1 dirt 1, items2 coal 4",
        ),
        ("items0 coal 63, cursor coal 8", drag("items0 items1", false), "items0 coal 64, items1 coal 4, cursor coal 3"),
    ]);
}

#[test]
fn the_drop_key_and_a_click_outside_drop_one_or_all() {
    in_chest(&[
        ("items0 coal 7", on("items0", Gesture::Drop { whole: false }), "items0 coal 6, ground coal 1"),
        ("items0 coal 7", on("items0", Gesture::Drop { whole: true }), "ground coal 7"),
        ("cursor coal 7", Action::Click(Click::Outside { whole: false }), "cursor coal 6, ground coal 1"),
        ("cursor coal 7", Action::Click(Click::Outside { whole: true }), "ground coal 7"),
    ]);
}

#[test]
fn closing_hands_back_the_cursor_and_the_grid_and_drops_what_has_no_room() {
    let cases = [
        ("grid1 coal 7, cursor dirt 2", Action::CloseMenu, "own0 dirt 2, own1 coal 7"),
        ("grid1 coal 7, own5 coal 60, own* bricks 1", Action::CloseMenu, "own5 coal 64, ground coal 3"),
    ];
    check(CONTENT, None, &cases);
}
