//! Survival on the built-in packs, from an empty hand to an electric machine, by a player's own actions.

use std::collections::BTreeMap;

use glam::IVec3;
use packwright_content::Stack;
use packwright_menus::{Click, Gesture};
use packwright_protocol::Action;

use crate::{
    fixture::{Game, START, built_in_and, on, onto, slot},
    terrain::survey,
};

/// The stations stand in a row behind the start.
const TABLE: IVec3 = IVec3::new(-2, 40, 2);
const FURNACE: IVec3 = IVec3::new(-1, 40, 2);
const BENCH: IVec3 = IVec3::new(0, 40, 2);
const GENERATOR: IVec3 = IVec3::new(1, 40, 2);
const CABLE: IVec3 = IVec3::new(2, 40, 2);
const ELECTRIC_FURNACE: IVec3 = IVec3::new(3, 40, 2);

/// It teleports to save walking, and uses no other command.
struct Bot {
    game: Game,
    /// What has not been dug yet.
    cells: BTreeMap<String, Vec<IVec3>>,
}

impl Bot {
    fn go_to(&mut self, IVec3 { x, y, z }: IVec3) {
        self.game.command(&format!("tp {x} {y} {z}"));
    }

    fn slot_of(&self, item: &str) -> String {
        let index = self.game.client.inventory().slots.iter().position(|it: &Stack| self.game.name_of(*it) == item);
        format!("own{}", index.unwrap_or_else(|| panic!("there is no {item} left")))
    }

    fn hold(&mut self, item: &str) {
        self.game.ask(Action::OpenInventory);
        self.game.ask(on(&self.slot_of(item), Gesture::Hotbar(0)));
        self.game.act(Action::CloseMenu);
    }

    /// With what is in hand.
    fn gather(&mut self, block: &str, item: &str, amount: u64) {
        let wanted = self.game.count(item) + amount;
        for _ in 0..amount {
            let cell = self.cells.get_mut(block).unwrap().pop().unwrap();
            self.go_to(cell);
            self.game.mine(cell);
            self.game.stand(12);
        }
        assert_eq!(self.game.count(item), wanted, "{item}");
        self.go_to(START);
    }

    fn place(&mut self, item: &str, cell: IVec3) {
        self.hold(item);
        self.game.act(onto(cell - IVec3::Y));
        assert!(self.game.block_at(cell).starts_with(item));
    }

    /// Moves items into the open menu, one by one.
    fn put(&mut self, item: &str, amount: u64, into: &str) {
        for _ in 0..amount {
            let from = self.slot_of(item);
            self.game.ask(on(&from, Gesture::Whole));
            self.game.ask(Action::Click(Click::Spread { slots: vec![slot(into)], one_each: true }));
            self.game.act(on(&from, Gesture::Whole));
        }
    }

    /// At the table, once there is one. `key` pairs each symbol with an item.
    fn craft(&mut self, item: &str, times: u64, rows: &[&str], key: &[(char, &str)]) {
        let has_table = self.game.block_at(TABLE) == "crafting_table";
        let (before, width) = (self.game.count(item), if has_table { 3 } else { 2 });
        self.game.act(if has_table { Action::Use(TABLE) } else { Action::OpenInventory });
        for (y, row) in rows.iter().enumerate() {
            for (x, symbol) in row.chars().enumerate().filter(|(_, symbol)| *symbol != ' ') {
                let (_, ingredient) = key.iter().find(|(known, _)| *known == symbol).unwrap();
                self.put(ingredient, times, &format!("grid{}", y * width + x));
            }
        }
        self.game.click(on("result", Gesture::Send));
        self.game.act(Action::CloseMenu);
        assert!(self.game.count(item) >= before + times, "{item}: {}", self.game.layout());
    }

    fn craft_pickaxe(&mut self, item: &str, material: &str) {
        self.craft(item, 1, &["MMM", " S ", " S "], &[('M', material), ('S', "stick")]);
        self.hold(item);
    }

    /// A piece of coal smelts eight.
    fn smelt(&mut self, input: &str, amount: u64) {
        self.game.act(Action::Use(FURNACE));
        self.put(input, amount, "input");
        self.put("coal", amount.div_ceil(8), "fuel");
        self.game.ask(Action::CloseMenu);
        self.game.run(amount as u32 * 200 + 20);
        self.take_output(FURNACE);
    }

    fn take_output(&mut self, machine: IVec3) {
        self.game.act(Action::Use(machine));
        self.game.ask(on("output", Gesture::Send));
        self.game.act(Action::CloseMenu);
    }

    fn hammer(&mut self, metal: &str, plates: u64) {
        self.hold("stick");
        self.game.act(Action::Use(BENCH));
        self.put(&format!("{metal}_ingot"), 2 * plates, "input");
        self.hold("hammer");
        for _ in 0..plates {
            self.game.act(Action::Use(BENCH));
            self.game.run(12);
        }
        self.take_output(BENCH);
        assert_eq!(self.game.count(&format!("{metal}_plate")), plates, "{}", self.game.layout());
    }

    fn craft_machine(&mut self, item: &str, sides: &str) {
        self.craft("furnace", 1, &["CCC", "C C", "CCC"], &[('C', "cobblestone")]);
        let key = [('P', "iron_plate"), ('C', "circuit"), ('W', "cable"), ('M', "furnace"), ('X', sides)];
        self.craft(item, 1, &["PCP", "XMX", "PWP"], &key);
    }
}

#[test]
fn an_empty_hand_gets_to_an_electric_furnace_that_runs_on_a_generator() {
    let mut game = Game::new(built_in_and(""));
    game.ask(Action::SetViewDistance(3));
    game.arrange("");
    game.run(5);
    let mut bot = Bot { cells: survey(&game), game };
    bot.game.act(Action::SetViewDistance(1));

    bot.gather("log[axis=y]", "log", 5);
    bot.craft("planks", 5, &["L"], &[('L', "log")]);
    bot.craft("stick", 3, &["P", "P"], &[('P', "planks")]);
    bot.craft("crafting_table", 1, &["PP", "PP"], &[('P', "planks")]);
    bot.place("crafting_table", TABLE);
    bot.craft_pickaxe("wooden_pickaxe", "planks");
    bot.gather("stone", "cobblestone", 3);
    bot.craft_pickaxe("stone_pickaxe", "cobblestone");

    let needs = [("stone", "cobblestone", 24), ("coal_ore", "coal", 10), ("sand", "sand", 1)];
    let ores = [("iron_ore", "raw_iron", 25), ("copper_ore", "raw_copper", 7), ("tin_ore", "raw_tin", 4)];
    needs.into_iter().chain(ores).for_each(|(block, item, amount)| bot.gather(block, item, amount));
    bot.craft("furnace", 1, &["CCC", "C C", "CCC"], &[('C', "cobblestone")]);
    bot.place("furnace", FURNACE);
    [("sand", 1), ("raw_iron", 25), ("raw_copper", 7), ("raw_tin", 4)]
        .into_iter()
        .for_each(|(it, amount)| bot.smelt(it, amount));

    bot.craft("hammer", 1, &["III", "ISI", " S "], &[('I', "iron_ingot"), ('S', "stick")]);
    bot.craft("workbench", 1, &["PIP", "P P"], &[('P', "planks"), ('I', "iron_ingot")]);
    bot.place("workbench", BENCH);
    [("iron", 8), ("copper", 2), ("tin", 2)].into_iter().for_each(|(metal, plates)| bot.hammer(metal, plates));
    bot.craft("cable", 1, &["III"], &[('I', "copper_ingot")]);
    bot.craft("circuit", 1, &["WWW", "TGT"], &[('W', "cable"), ('T', "tin_plate"), ('G', "glass")]);
    bot.craft_machine("generator", "copper_plate");

    bot.craft_pickaxe("iron_pickaxe", "iron_ingot");
    bot.gather("nickel_ore", "raw_nickel", 5);
    bot.smelt("raw_nickel", 4);
    bot.hammer("nickel", 2);
    bot.craft_machine("electric_furnace", "nickel_plate");

    for (item, cell) in [("generator", GENERATOR), ("cable", CABLE), ("electric_furnace", ELECTRIC_FURNACE)] {
        bot.place(item, cell);
    }
    bot.game.act(Action::Use(ELECTRIC_FURNACE));
    bot.put("raw_nickel", 1, "input");
    bot.game.run(200);
    assert_eq!(bot.game.count("nickel_ingot"), 0, "it has no power yet");
    bot.game.act(Action::Use(GENERATOR));
    bot.put("coal", 1, "fuel");
    bot.game.run(200);
    bot.take_output(ELECTRIC_FURNACE);
    assert_eq!(bot.game.count("nickel_ingot"), 1);
    assert!(bot.game.server.take_log().iter().all(|line| !line.contains("died")));
}
