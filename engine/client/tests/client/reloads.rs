//! What a client makes of new content.

use glam::IVec3;
use packwright_client::Meshing;

use crate::{
    fixture::{Game, built_in_and},
    workshop::GROUND,
};

#[test]
fn content_that_is_gone_stays_as_a_placeholder_and_comes_back() {
    let content = "block.gem = {}";
    let mut game = Game::new(built_in_and(content));
    game.load_furnace();
    game.command("give gem 3");
    game.command("setblock 0 40 2 gem");
    for (content, is_known) in [("", false), (content, true)] {
        game.server.reload(built_in_and(content));
        game.run(1);
        let state = game.client.world().get(GROUND + IVec3::Y).unwrap();
        assert_eq!(game.client.generation().block_of(state).is_some(), is_known);
        assert_eq!([GROUND, GROUND + IVec3::Y].map(|cell| game.seen_at(cell)), ["grass", "gem"]);
        assert_eq!((game.count("gem"), game.count("coal")), (3, 15));
    }
}

#[test]
fn a_recipe_edit_remeshes_nothing_and_a_block_edit_remeshes_all() {
    let mut game = Game::new(built_in_and("block.gem = {}"));
    let mut meshing = Meshing::new(game.client.generation());
    let mut plans_after = |content: &str| {
        game.server.reload(built_in_and(content));
        game.run(1);
        let (columns, cells) = game.client.take_changes();
        meshing.mark(&columns, &cells);
        meshing.plan(game.client.world(), game.client.generation()).plans.len()
    };
    let all = plans_after("block.gem = {}");
    assert!(all >= 9);
    assert_eq!(plans_after("block.gem = {}\nrecipe_type.t = {}\nrecipe.r.type = 't'"), 0);
    assert_eq!(plans_after("block.gem.tints = ['#ffffff']"), all);
}
