//! Blocks and items that look as their data says. A model is told by its number of quads.

use std::collections::BTreeMap;

use glam::{IVec2, IVec3};
use packwright_client::{Meshing, SectionWork};
use packwright_content::{DisplayContext, Resource, Setting, Side, Stack, StateId};
use packwright_mesh::{Quad, select};
use packwright_world::{Section, World, cell_offset};

use crate::fixture::{AHEAD, Game, alone, join, plain_and};

/// The models `quads_1` and so on, whose faces all look north, and are never hidden.
fn with_models(content: &str) -> String {
    let face = "{ from = [0, 0, 4], to = [16, 16, 8], faces.north.texture = '#all' },";
    let model = |quads| {
        format!("model.quads_{quads} = {{ parent = 'block/placeholder', elements = [{}] }}\n", face.repeat(quads))
    };
    [1, 2, 3, 4, 8, 10, 11].map(model).concat() + content
}

/// What a renderer would hold.
struct Drawn {
    meshing: Meshing,
    quads: BTreeMap<[i32; 3], Vec<(IVec3, Quad)>>,
}

impl Drawn {
    fn new(meshing: Meshing) -> Self {
        Self { meshing, quads: BTreeMap::new() }
    }

    /// Returns how many sections were meshed.
    fn take(&mut self, work: SectionWork) -> usize {
        work.emptied.iter().for_each(|position| _ = self.quads.remove(&position.to_array()));
        for plan in &work.plans {
            let (baked, corner) = (self.meshing.baked(), plan.position() * 16);
            let records = select(plan, baked).records.into_iter();
            let quads = records.map(|it| (corner + cell_offset(it.cell as usize), baked.quads()[it.quad as usize]));
            self.quads.insert(plan.position().to_array(), quads.collect());
        }
        work.plans.len()
    }

    fn follow(&mut self, client: &mut packwright_client::Replica) -> usize {
        let (columns, cells) = client.take_changes();
        self.meshing.mark(&columns, &cells);
        self.meshing.mark_gauges(&client.take_regauged_cells());
        let work = self.meshing.plan_in(client.surroundings());
        self.take(work)
    }

    fn sides_at(&self, cell: IVec3) -> Vec<Side> {
        self.quads.values().flatten().filter(|(at, _)| *at == cell).map(|(_, quad)| quad.side()).collect()
    }

    fn after(&mut self, game: &mut Game, ticks: u32) -> usize {
        game.run(ticks);
        self.follow(&mut game.client);
        self.sides_at(AHEAD).len()
    }
}

const KILN: &str = r#"
recipe_type.firing = {}
recipe.brick = { type = "firing", duration = 20, inputs = ["core:clay_ball"] }
machine.kiln = { recipe_type = "firing", traits = [{ name = "input", type = "items", io = "in" }] }
model_data.kiln.lit = { type = "bool", from = { status = "working" } }
model_recipe.kiln = { blocks = ["kiln"], data = "kiln", variants = [{ when.lit = true, model = "quads_11" }] }
[block.kiln]
machine = "kiln"
properties.facing.values = ["north", "east"]
variants = [{ when.facing = "north", model = "quads_10" }, { when.facing = "east", model = "quads_10", y = 90 }]
"#;

fn game_with(content: &str, block: &str) -> (Game, Drawn) {
    let mut game = Game::new(plain_and(&with_models(content)));
    game.set_block(AHEAD, block);
    let drawn = Drawn::new(Meshing::new(game.client.generation()));
    (game, drawn)
}

fn fill(game: &mut Game, stack: Stack) {
    let handle = game.server.machines().at(AHEAD).unwrap();
    game.server.machines().change(handle, |machine| machine.slots_mut()[0] = stack);
}

#[test]
fn a_kiln_is_lit_while_it_works_and_still_faces_its_way() {
    let (mut game, mut drawn) = game_with(KILN, "kiln[facing=east]");
    assert_eq!(drawn.after(&mut game, 1), 10);
    let clay = game.stack("clay_ball", 1);
    fill(&mut game, clay);
    drawn.after(&mut game, 7);
    assert_eq!(drawn.sides_at(AHEAD), [Side::East; 11]);

    let (mut latecomer, mut other) = (join(&mut game.server, 1), Drawn::new(Meshing::new(game.client.generation())));
    game.run(1);
    latecomer.receive().unwrap();
    other.follow(&mut latecomer);
    assert_eq!(other.sides_at(AHEAD).len(), 11);
    assert_eq!(drawn.after(&mut game, 25), 10);
}

#[test]
fn a_kiln_does_not_blink_between_runs() {
    let (mut game, mut drawn) = game_with(&KILN.replace("traits =", "always_search_recipe = true, traits ="), "kiln");
    let clay = game.stack("clay_ball", 9);
    fill(&mut game, clay);
    drawn.after(&mut game, 7);
    assert!((0..50).all(|_| drawn.after(&mut game, 1) == 11));
}

#[test]
fn a_kiln_stays_lit_across_reloads_and_a_recipe_edit_meshes_nothing() {
    let (mut game, mut drawn) = game_with(KILN, "kiln");
    let clay = game.stack("clay_ball", 9);
    fill(&mut game, clay);
    assert_eq!(drawn.after(&mut game, 7), 11);
    for (more, is_meshed) in [("recipe_type.other = {}\n", false), ("model_data.kiln.a.type = 'bool'\n", true)] {
        game.server.reload(plain_and(&with_models(&format!("{more}{KILN}"))));
        game.run(1);
        assert_eq!((drawn.follow(&mut game.client) > 0, drawn.sides_at(AHEAD).len()), (is_meshed, 11));
    }
    game.set_block(AHEAD, "kiln");
    assert_eq!(drawn.after(&mut game, 1), 10);
}

#[test]
fn a_tank_shows_its_level_and_its_setting() {
    let content = r#"
        fluid = { oil = {}, tar = {} }
        machine.vat.traits = [{ name = "fluid", type = "fluids", io = "none", capacity = 1000 }]
        machine.vat.values.mode = { type = "int", min = 0, max = 5 }
        block.vat = { machine = "vat", model = "quads_10" }
        model_data.vat.level = { type = "int", max = 10, from = { fill = "fluid", fluid = "oil" } }
        model_data.vat.mode = { type = "enum", values = ["shut", "open"], from.value = "mode" }
        [model_recipe.vat]
        blocks = ["vat"]
        data = "vat"
        multipart = [
          { when.level = "1..", model = "quads_1" },
          { when.level = "4..9", model = "quads_2" },
          { when.mode = "open", model = "quads_8" },
        ]"#;
    let (mut game, mut drawn) = game_with(content, "vat");
    let [oil, tar] = ["~aaa:oil", "~aaa:tar"].map(|name| game.server.catalog().find_resource(name).unwrap());
    let levels =
        [(oil, 0, 10), (oil, 1, 11), (oil, 300, 11), (oil, 301, 13), (oil, 900, 13), (oil, 1000, 11), (tar, 500, 10)];
    for (fluid, amount, quads) in levels {
        fill(&mut game, Stack::new(fluid, amount));
        assert_eq!(drawn.after(&mut game, 2), quads, "{amount}");
    }
    let handle = game.server.machines().at(AHEAD).unwrap();
    game.server.machines().set_value(handle, 0, Setting::Number(5));
    assert_eq!(drawn.after(&mut game, 2), 18);
    // Another level with the same look needs no mesh.
    fill(&mut game, Stack::new(oil, 100));
    drawn.after(&mut game, 2);
    fill(&mut game, Stack::new(oil, 200));
    game.run(2);
    assert_eq!(drawn.follow(&mut game.client), 0);
}

const JOINING: &str = r#"
block.post.model = "block/placeholder"
[block.pane]
properties.facing.values = ["north", "east"]
variants = [{ when.facing = "north", model = "quads_8" }, { when.facing = "east", model = "quads_8", y = 90 }]
[model_data.pane]
front = { type = "bool", from.neighbour = "north" }
corner = { type = "bool", from = { neighbour = ["up", "west", "south"], is = "post" } }
walled = { type = "bool", default = true, from = { neighbour = "east", is = ["post", "pane"] } }
[model_recipe.pane]
blocks = ["pane"]
data = "pane"
variants = [{ when = { front = true, corner = true }, model = "block/placeholder" }]
multipart = [
  { when.front = true, model = "quads_1" },
  { when.corner = true, model = "quads_2" },
  { when.walled = true, model = "quads_4" },
]
"#;

#[test]
fn neighbours_are_on_the_sides_that_the_block_turns_to() {
    let (mut game, mut drawn) = game_with(JOINING, "pane[facing=east]");
    assert_eq!(drawn.after(&mut game, 1), 8);
    game.set_block(AHEAD + IVec3::X, "pane");
    assert_eq!(drawn.after(&mut game, 1), 9);
    game.set_block(AHEAD + IVec3::X, "air");
    game.set_block(AHEAD + IVec3::new(-1, 1, -1), "post");
    game.set_block(AHEAD + IVec3::Z, "post");
    assert_eq!(drawn.after(&mut game, 1), 14);
}

#[test]
fn after_any_edits_and_arrivals_the_meshes_equal_those_of_a_fresh_client() {
    let generation = alone(&with_models(JOINING));
    let states = ["pane", "pane[facing=east]", "post"].map(|name| generation.find_typed_state(name).unwrap());
    for mut random in (0..4).map(fastrand::Rng::with_seed) {
        let (mut world, mut drawn) = (World::default(), Drawn::new(Meshing::new(&generation)));
        for _ in 0..25 {
            for _ in 0..random.u8(1..4) {
                let state = |random: &mut fastrand::Rng| states.get(random.usize(..5)).copied().unwrap_or(StateId::AIR);
                let column = IVec2::new(random.i32(-1..1), random.i32(-1..1));
                let (position, cell) =
                    (IVec3::new(column.x, 0, column.y), IVec3::new(random.i32(-2..2), 1, random.i32(-2..2)));
                match random.u8(..6) {
                    0 => world.remove(position),
                    1 => {
                        let cell = |index| if index < 3 * 256 { state(&mut random) } else { StateId::AIR };
                        world.insert(position, Section::from_fn(cell));
                    }
                    _ if world.get(cell).is_some() => {
                        world.set(cell, state(&mut random));
                        drawn.meshing.mark(&[], &[cell]);
                        continue;
                    }
                    _ => continue,
                }
                drawn.meshing.mark(&[column], &[]);
            }
            let mut fresh = Drawn::new(Meshing::new(&generation));
            for it in [&mut drawn, &mut fresh] {
                let work = it.meshing.plan(&world, &generation);
                it.take(work);
            }
            assert!(drawn.quads == fresh.quads);
        }
    }
}

#[test]
fn an_item_looks_as_its_components_say() {
    let generation = alone(&with_models(
        r#"
        item.wand.model = "quads_1"
        recipe_type.t = {}
        recipe.a = { type = "t", outputs = [{ item = "wand", components = { wood = "ash", charge = 70 } }] }
        recipe.b = { type = "t", outputs = [{ item = "wand", components = { wood = "elm", cursed = "badly" } }] }
        [model_data.wand]
        wood = { type = "enum", values = ["oak", "ash"], from.component = "wood" }
        charge = { type = "int", max = 9, from.component = "charge" }
        cursed = { type = "bool", from.component = "cursed" }
        [model_recipe.wand]
        items = ["wand"]
        data = "wand"
        variants = [{ when = { wood = "ash", charge = 9 }, model = "quads_3" }]
        multipart = [{ when = { cursed = true, context = ["head", "fixed"] }, model = "quads_10" }]"#,
    ));
    let meshing = Meshing::new(&generation);
    let quads =
        |resource, context| meshing.baked().item(meshing.wardrobe().item(resource, context, &generation)).quads.len();
    let plain = Resource::of_item(generation.items.find("aaa:wand").unwrap());
    let all = Vec::from_iter([plain].into_iter().chain(generation.decorated.values().copied()));
    let found = all.iter().map(|it| [DisplayContext::Gui, DisplayContext::Fixed].map(|context| quads(*it, context)));
    assert_eq!(Vec::from_iter(found), [[1, 1], [3, 3], [1, 11]]);
}
