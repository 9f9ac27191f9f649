//! The picker's rows and its cost, the lookup, and the structure preview.

use std::fmt::Write;

use glam::Vec2;
use packwright_client::{Button, Input, Interface};
use packwright_content::{Resource, TraitType};
use packwright_ui::Viewport;

use crate::fixture::{AHEAD, Desk, Game, alone, built_in_and, plain_and};

#[test]
fn scrolling_the_picker_takes_the_same_work_for_any_number_of_items() {
    let [few, many] = [500, 50_000].map(|count| {
        let mut content = String::from("[item]\n");
        (0..count).for_each(|item| writeln!(content, "i{item:05} = {{}}").unwrap());
        let (mut game, window) = (Game::new(alone(&content)), Viewport::new((400, 240).into()));
        let mut interface = Interface::new(game.client.generation(), window, 1);
        interface.command("picker item".into(), &mut game.client).unwrap();
        let mut scroll = |notches| {
            interface.handle(&Input::Scroll(notches), &mut game.client).unwrap();
            interface.lay_out(&mut game.client, window, 0.0);
            (interface.front().unwrap().page.names().count(), interface.front().unwrap().stack_in("cell[0]").unwrap())
        };
        scroll(1);
        let bytes = allocation_counter::measure(|| (0..10).for_each(|_| _ = scroll(1))).bytes_total;
        let (elements, first) = scroll(1);
        assert_eq!(game.name_of(first), format!("i{:05}", 12 * 11));
        (elements, bytes)
    });
    assert!(many.0 == few.0 && many.1 <= few.1 + few.1 / 50, "{few:?} {many:?}");
}

#[test]
fn rows_repeat_a_stand_in_and_stacks_do_not() {
    let bonus = "['hearth:bonus'.extra]\nrecipe = 'hearth:glass'\nitem = 'core:brick'\nevery = 2";
    let generation = crate::fixture::built_in_needing("core = '1', hearth = '1'", bonus);
    let names =
        Vec::from_iter(generation.picker_rows("hearth:bonus", "en_us").into_iter().map(|row| row.names.join(", ")));
    assert_eq!(names, ["Spare Brick, hearth:spare_brick, Brick", "Extra, aaa:extra, Brick"]);
    assert_eq!(
        generation.picker_stacks("hearth:bonus"),
        [Resource::of_item(generation.items.find("core:brick").unwrap())]
    );
    assert_eq!(generation.picker_categories()[..2], ["item", "block"]);
}

#[test]
fn every_recipe_is_found_from_each_thing_that_it_takes_or_gives() {
    let generation = built_in_and("");
    for recipe in generation.recipes.values() {
        let has = |found: packwright_content::RecipesByType| {
            found.iter().flat_map(|it| &it.1).filter(|it| it.id == recipe.id).count() == 1
        };
        let things = |lists: [&[packwright_content::Entry]; 2]| {
            Vec::from_iter(
                lists
                    .into_iter()
                    .flatten()
                    .filter(|it| it.kind != TraitType::Energy)
                    .filter_map(|it| it.ingredient.members().last().copied()),
            )
        };
        assert!(
            things([&recipe.outputs, &recipe.tick_outputs]).into_iter().all(|it| has(generation.recipes_making(it))),
            "{}",
            recipe.id
        );
        assert!(
            things([&recipe.inputs, &recipe.tick_inputs]).into_iter().all(|it| has(generation.recipes_using(it))),
            "{}",
            recipe.id
        );
    }
}

#[test]
fn what_the_preview_shows_forms_when_it_is_built() {
    let generation = built_in_and("");
    for (structure, _) in generation.structures.iter() {
        let (mut game, core) = (Game::new(generation.clone()), AHEAD + glam::IVec3::new(0, 30, -4));
        game.run(2);
        for (offset, block) in generation.example_of(structure) {
            let state = generation.blocks[block].default_state;
            game.server
                .put_block(
                    core + offset,
                    generation.blocks[block].with_value(state, "facing", "north").unwrap_or(state),
                )
                .unwrap();
        }
        game.run(3);
        let machines = game.server.machines();
        assert!(machines.look(machines.at(core).unwrap()).is_formed(), "{}", generation.structures.id(structure));
    }
}

#[test]
fn a_drag_in_the_scene_turns_it_and_one_from_elsewhere_does_not() {
    let content = "block.heart = { machine = 'heart' }\nmachine.heart = { structure = 'tower' }
        structure.tower = { layers = [['@'], ['D'], ['D']], key = { D = 'core:dirt' } }";
    let mut desk = Desk::sit(plain_and(content), 0);
    ["/", "structure show tower"].into_iter().for_each(|text| desk.input(Input::Text(text.into())));
    desk.tap("Enter");
    let mut drag_from = |element| {
        desk.hover(element);
        desk.input(Input::Press(Button::Primary));
        desk.input(Input::Pointer(desk.screen().page.area_of(element).unwrap().centre() + Vec2::new(50.0, 0.0)));
        desk.input(Input::Release(Button::Primary));
        let shown = desk.frame().miniatures.pop().unwrap();
        (shown.turn, shown.blocks.len())
    };
    let (first, blocks) = drag_from("title");
    assert_eq!((drag_from("title"), blocks), ((first, 3), 3));
    assert!((drag_from("scene").0.angle_between(first) - 1.0).abs() < 1e-3, "fifty pixels are a radian");
    desk.input(Input::Scroll(1));
    assert_eq!(desk.frame().miniatures[0].blocks.len(), 2);
}
