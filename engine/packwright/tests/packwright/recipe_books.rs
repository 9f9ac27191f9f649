//! A mod's recipes, from its archive to the book of the `cooking` pack's pot.

use std::path::Path;

use glam::IVec3;
use packwright::{Loader, PlayerKey, Profile, Sources};
use packwright_client::Replica;
use packwright_protocol::{Action, Shelf, pipe};
use packwright_recipe_book::Input;
use packwright_server::{Server, Settings};

use crate::run;

#[test]
#[ignore = "needs PACKWRIGHT_CORPORA"]
fn farmers_delights_stew_is_found_placed_and_cooked_in_the_pot() {
    let (corpora, folder) = (std::env::var("PACKWRIGHT_CORPORA").unwrap(), tempfile::tempdir().unwrap());
    let [vanilla, delight] = ["vanilla-26.2.zip", "farmers-delight.zip"].map(|name| Path::new(&corpora).join(name));
    let maps = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../book/examples/maps");
    let [map, pot_map] = ["farmers-delight.toml", "farmers-delight-in-pot.toml"].map(|name| maps.join(name));
    run(0, &[&"import", &vanilla, &delight, &"--out", &folder.path(), &"--map", &map, &"--map", &pot_map]);
    let outcome = Loader::default().load(Sources::read(&[folder.path()]).unwrap().packs());
    let generation = outcome.generation.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics));
    let in_category = |id| {
        let category = generation.recipe_books.categories.find(id);
        let filed = generation.recipes.values().iter().zip(&generation.recipe_books.filings);
        filed.filter(|(recipe, it)| it.category == category && recipe.id.namespace() == "farmersdelight").count()
    };
    // As counted in the archive.
    assert_eq!(["cooking:meals", "cooking:sweets", "cooking:sides"].map(in_category), [19, 2, 6]);

    let (mut server, (server_end, end), shelf) =
        (Server::new(generation.clone(), Settings::default()), pipe(), Shelf::default());
    server
        .join(server_end, shelf.clone(), Profile { key: PlayerKey([1; 32]), name: "Ada".into(), is_operator: true })
        .unwrap();
    let mut ada = Replica::new(end, shelf).unwrap();
    let wait = |server: &mut Server, ada: &mut Replica, ticks| {
        for _ in 0..ticks {
            server.tick();
            ada.receive().unwrap();
        }
    };
    wait(&mut server, &mut ada, 2);
    let pot = ada.body().cell() + IVec3::Y * 3;
    for (cell, block) in [(pot - IVec3::Y, "core:campfire"), (pot, "cooking:pot")] {
        server.put_block(cell, generation.find_typed_state(block).unwrap()).unwrap();
    }
    ada.act(Action::Use(pot)).unwrap();
    for input in [Input::CloseAlternatives, Input::Toggle, Input::Search("stew".into())] {
        ada.use_book(&input).unwrap();
        wait(&mut server, &mut ada, 1);
    }
    let stew = server.catalog().find_resource("farmersdelight:beef_stew").unwrap();
    let button = ada
        .book()
        .unwrap()
        .page
        .as_ref()
        .unwrap()
        .buttons
        .iter()
        .position(|it| it.results[0].resource == stew)
        .unwrap();
    let click = Input::Click { button, is_maximum: false };
    ada.use_book(&click).unwrap();
    wait(&mut server, &mut ada, 1);
    assert_eq!(
        Vec::from_iter(ada.book().unwrap().ghosts.iter().map(|it| &*it.slot.container)),
        ["input", "input", "input", "output"]
    );

    ["beef", "carrot", "potato"]
        .into_iter()
        .for_each(|item| _ = server.console(&format!("as Ada give minecraft:{item}")));
    ada.use_book(&click).unwrap();
    wait(&mut server, &mut ada, 1);
    assert_eq!(ada.menu().unwrap().slots.iter().filter(|it| !it.is_empty()).count(), 3);
    let bowl = packwright_content::Stack::new(server.catalog().find_resource("minecraft:bowl").unwrap(), 1);
    let machine = server.machines().at(pot).unwrap();
    server.machines().change(machine, |it| it.slots_mut()[6] = bowl);
    wait(&mut server, &mut ada, 210);
    assert_eq!(ada.menu().unwrap().slots[7].resource, stew);
}
