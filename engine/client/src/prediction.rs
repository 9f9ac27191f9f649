//! The likely outcome of each request, by the rules that the server decides by.

use packwright_actors::{Character, Use, interact};
use packwright_content::Generation;
use packwright_protocol::Action;
use packwright_world::{Body, Edit, World, breaking, falling_with};

/// What only the server knows is left for its answer: a machine's slots, chance, and all that lies on the ground.
pub(crate) fn predict(
    action: &Action,
    character: &mut Character,
    (world, generation): (&World, &Generation),
    others: impl FnOnce() -> Vec<Body>,
) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    match action {
        Action::Move(intent) => character.step(*intent, world, generation),
        Action::Select(slot) => character.select(*slot),
        Action::Dig(cell) => character.dig(*cell),
        Action::Break(cell) => {
            if character.finish_digging(*cell, world, generation).is_some() {
                // From the top down, so that no edit to a neighbour brings back a block that has gone.
                for cell in falling_with(world, generation, *cell).into_iter().rev() {
                    let is_new = |(at, _): &Edit| *at == cell || edits.iter().all(|(done, _)| done != at);
                    let made: Vec<Edit> = breaking(world, generation, cell).into_iter().filter(is_new).collect();
                    edits.extend(made);
                }
            }
        }
        Action::Place { hit, yaw } => edits = character.place(*hit, *yaw, (world, generation), &others()),
        Action::Use(cell) if character.reaches(*cell) => {
            match interact(*cell, character.held_mut(), (world, generation), |chance| chance >= 1.0) {
                Some(Use { edits: made, gifts }) => {
                    gifts.into_iter().for_each(|stack| character.inventory.take_in(stack, generation));
                    edits = made;
                }
                None => {
                    let menu = world.get(*cell).and_then(|state| generation.block(state)?.behaviour.menu);
                    menu.into_iter().for_each(|menu| character.open_menu(menu, Some(*cell), generation));
                }
            }
        }
        Action::Consume => character.consume(generation),
        Action::Drop { whole } => character.drop_held(*whole),
        Action::Dismount => character.mount = None,
        Action::OpenInventory => character.open_menu(generation.personal_menu(), None, generation),
        Action::OpenInformation => character.open_information(generation),
        Action::CloseMenu => character.close_menu(generation),
        Action::Click(click) => character.click(click, None, generation),
        Action::Arm(cell) => character.powers.armed = Some(*cell),
        Action::Arrange(cells) => character.powers.arrange(cells, generation),
        Action::UseOffer(_) => {}
        Action::SetViewDistance(_) | Action::SetLanguage(_) | Action::Command(_) | Action::Press(_) => {}
        Action::Book(_) | Action::Conjure(_) | Action::Use(_) | Action::Strike(_) | Action::Greet(_) => {}
    }
    character.inventory.spilt.clear();
    edits
}
