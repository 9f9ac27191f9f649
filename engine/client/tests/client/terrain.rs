//! The land that the built-in packs describe, as a player is sent it.

use std::collections::BTreeMap;

use glam::IVec3;
use packwright_content::StateId;
use packwright_protocol::Action;
use packwright_world::{CELLS, EDGE, cell_offset};

use crate::fixture::{Game, built_in_and};

/// Every cell that is not air, by the name of its block, away from what stands at the start.
pub(crate) fn survey(game: &Game) -> BTreeMap<String, Vec<IVec3>> {
    let (world, mut by_state) = (game.client.world(), BTreeMap::<u32, Vec<IVec3>>::new());
    for position in world.positions().into_iter().filter(|it| ![it.x, it.z].iter().all(|it| (-1..1).contains(it))) {
        let Some(section) = world.section(position).filter(|it| it.palette() != [StateId::AIR]) else { continue };
        for index in (0..CELLS).filter(|index| section.get(*index) != StateId::AIR) {
            by_state.entry(section.get(index).0).or_default().push(position * EDGE + cell_offset(index));
        }
    }
    by_state.into_values().map(|cells| (game.seen_at(cells[0]), cells)).collect()
}

#[test]
fn ores_keep_to_their_heights_and_lakes_are_level_with_sand_beneath() {
    let mut game = Game::new(built_in_and(""));
    game.ask(Action::SetViewDistance(6));
    game.run(20);
    let cells = survey(&game);
    let heights = |name: &str| {
        let all = || cells[name].iter().map(|cell| cell.y);
        (all().min().unwrap(), all().max().unwrap())
    };
    let ores = ["iron_ore", "nickel_ore", "titanium_ore"].map(heights);
    assert_eq!((ores, heights("coal_ore").0, heights("copper_ore").0), ([(0, 34), (0, 24), (0, 14)], 12, 16));
    let is_deep = |cell: &&IVec3| cell.y < 20;
    let rock = cells.values().flatten().filter(is_deep).count() as f64;
    let share = cells["iron_ore"].iter().filter(is_deep).count() as f64 / rock;
    assert!((0.010..0.014).contains(&share), "{share}");

    assert_eq!(heights("water").1, 35);
    for cell in &cells["water"] {
        let [below, above] = [-1, 1].map(|step| game.seen_at(cell + IVec3::Y * step));
        assert!(["water", "sand"].contains(&&*below) && (above == "water" || cell.y == 35), "{cell}: {below}, {above}");
    }
}
