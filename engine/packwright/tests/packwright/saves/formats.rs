//! A world of each format that there has been. These files never change, and must always open whole.

use std::io::{Read, Write};

use packwright_actors::Kind;
use packwright_content::{Setting, Status, Weather};
use packwright_menus::{Click, Gesture, SlotRef};

use super::*;

/// It uses every kind of record.
const CONTENT: &str = r#"
item = { ore = {}, bar = {}, coal = {}, pick.durability = 9, hat.worn = "head" }
fluid.oil = {}
creature = { pony = { rideable = true, tamed_by = "coal" } }
block = { rock = {}, frame.frame = true, mill.machine = "mill", hatch.machine = "hatch", bench.menu = "bench" }
recipe_type = { milling.fuel = ["burning"], burning = {} }
recipe.coal = { type = "burning", duration = 500, inputs = ["coal"] }
menu.bench = { containers = [{ name = "grid", slots = 2 }], screen = "bench" }
screen.bench.page = "bench.html"
structure.mill = { layers = [["@", "H"]], key.H = "hatch" }
machine.hatch.traits = [{ name = "input", type = "items", io = "in", slots = 3 }, { name = "tank", type = "fluids", io = "in", capacity = 900 }]
terrain.flat = { rock = "rock", relief = 0 }
[machine.mill]
recipe_type = "milling"
structure = "mill"
traits = [{ name = "output", type = "items", io = "out" }]
values.speed = { type = "int", max = 9 }
modifiers = [{ repeat = "speed", duration.add = 10 }]
[recipe.bar]
type = "milling"
duration = 100
inputs = ["ore", { item = "pick", damage = 2 }]
tick_inputs = [{ fluid = "oil", amount = 2 }]
outputs = [{ item = "bar", components = { grade = 2 } }]
conditions = [{ type = "weather", is = ["rain"] }]
"#;
const MILL: IVec3 = IVec3::new(0, 40, -3);

fn generation() -> Arc<Generation> {
    let files = [("pack.toml", MANIFEST), ("content/a.toml", CONTENT), ("pages/bench.html", "<main></main>")];
    generation_of(&[PackSource::from_files("p", files)])
}

fn fixture(format: u32) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/packwright/saves/format-{format}.redb.gz"))
}

/// Makes the fixture of the current format, if there is none yet.
fn play_and_save(world: &Path) {
    let mut server = Server::new(generation(), Settings { seed: 77, ..Settings::default() });
    let mut ada = join(&mut server, "Ada");
    let click = |container: &str, index, gesture| {
        Action::Click(Click::On(SlotRef { container: container.into(), index }, gesture))
    };
    let (frame, bench) = (IVec3::new(2, 40, 0), IVec3::new(-2, 40, 0));
    put(&mut server, frame, "frame", &[]);
    put(&mut server, bench, "bench", &[]);
    act(&mut server, &mut ada, [command("give hat"), Action::Consume, command("give coal 20"), Action::Use(frame)]);
    act(&mut server, &mut ada, [command("summon pony"), command("weather rain"), command("time 9000")]);
    let pony = server.entities().all().last().unwrap().number;
    act(
        &mut server,
        &mut ada,
        [Action::Greet(pony), Action::Greet(pony), Action::Drop { whole: false }, Action::Use(bench)],
    );
    act(&mut server, &mut ada, [click("player_inventory", 0, Gesture::Part), click("grid", 1, Gesture::Part)]);
    let contents = [("input", "p:ore", 5), ("input", "p:pick", 1), ("input", "p:coal", 2), ("tank", "~p:oil", 900)];
    put(&mut server, MILL, "mill", &[]);
    put(&mut server, MILL + IVec3::Z, "hatch", &contents);
    let mill = server.machines().at(MILL).unwrap();
    server.machines().set_value(mill, 0, Setting::Number(3));
    while server.machines().look(mill).progress() < 12 {
        server.tick();
    }
    save(&mut server, world);
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    packer.write_all(&std::fs::read(world.join(Store::FILE)).unwrap()).unwrap();
    std::fs::write(fixture(packwright_save::FORMAT), packer.finish().unwrap()).unwrap();
}

#[test]
fn a_world_of_each_format_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    if std::env::var_os("PACKWRIGHT_BLESS").is_some() && !fixture(packwright_save::FORMAT).exists() {
        play_and_save(&folder.path().join("new"));
    }
    for format in 1..=packwright_save::FORMAT {
        let mut bytes = Vec::new();
        flate2::read::GzDecoder::new(std::fs::File::open(fixture(format)).unwrap()).read_to_end(&mut bytes).unwrap();
        crate::write(folder.path().join(Store::FILE), bytes);
        let mut server = open(folder.path(), &generation());

        // Of Ada's twenty coal, one tamed the pony. Of the hatch's two, one is alight. Each tick has taken 2 mB.
        let totals = [("p:coal", 19 + 1), ("p:hat", 1), ("p:ore", 5), ("p:pick", 1), ("~p:oil", 900 - 2 * 12)];
        assert_eq!(census(&mut server), totals.map(|(name, amount)| (name.into(), amount)).into());
        assert_eq!((block_at(&server, MILL).as_str(), server.machines().sky().weather), ("p:mill", Weather::Rain));
        let kinds: Vec<_> = server.entities().all().map(|it| matches!(it.kind, Kind::Framed(_))).collect();
        assert_eq!((kinds.len(), kinds.iter().filter(|it| **it).count()), (2, 1));
        let (_, name, ada) = server.residents().next().unwrap();
        let amounts = [
            ada.inventory.slots[0],
            ada.inventory.worn[0],
            ada.inventory.cursor,
            ada.session.as_ref().unwrap().slots[1],
        ];
        assert_eq!((name, amounts.map(|it| it.amount)), ("Ada", [8, 1, 8, 1]));
        assert!(ada.mount.as_ref().is_some_and(|pony| pony.owner == Some(PlayerKey([b'A'; 32]))));

        let (mill, hatch) = (server.machines().at(MILL).unwrap(), server.machines().at(MILL + IVec3::Z).unwrap());
        assert_eq!(server.machines().look(hatch).slots()[1].resource.wear, 2);
        let machine = server.machines().look(mill);
        assert_eq!((machine.status(), machine.progress(), machine.duration()), (Status::Working, 12, 100 + 3 * 10));
        assert!(machine.is_formed() && machine.fuel_time() > 400);
        (12..130).for_each(|_| server.tick());
        assert_eq!(census(&mut server)["p:bar{\"grade\":2}"], 1);
    }
}
