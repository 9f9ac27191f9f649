//! A world whose packs change between one session and the next.

use glam::IVec3;
use packwright_content::Status;
use packwright_menus::{Click, Gesture, SlotRef};
use packwright_protocol::Action;
use packwright_server::{Server, Settings};

use super::*;

const EXTRA_MANIFEST: &str = "format = 1\nid = 'x'\nversion = '1.0.0'\ndependencies.p = '1'\n";
const EXTRA: &str = r#"
item = { gem = {}, dust = {}, wand.durability = 9 }
creature.imp = {}
block.mill = { machine = "mill", properties.facing.values = ["north", "east"] }
recipe_type.milling = {}
recipe.dust = { type = "milling", duration = 50, inputs = ["gem"], outputs = [{ item = "dust", amount = 2 }] }
recipe.gem = { type = "p:firing", duration = 40, inputs = ["dust"], outputs = ["gem"] }
[machine.mill]
recipe_type = "milling"
traits = [{ name = "input", type = "items", io = "in", slots = 2 }, { name = "output", type = "items", io = "out" }]
values.speed = { type = "int", max = 9 }
"#;
const MILL: IVec3 = IVec3::new(2, 40, -2);

fn with_extra(manifest: &str, content: &str) -> Arc<Generation> {
    generation_of(&[pack(MANIFEST, CONTENT), pack(manifest, content)])
}

/// Its status, its progress and its slots.
fn machine_at(server: &mut Server, cell: IVec3) -> (Status, u32, Vec<String>) {
    let (catalog, handle) = (server.catalog().clone(), server.machines().at(cell).unwrap());
    let machine = server.machines().look(handle);
    let slots = machine.slots().iter().filter(|it| !it.is_empty());
    (
        machine.status(),
        machine.progress(),
        slots.map(|it| format!("{} {}", it.amount, catalog.resource_name(it.resource))).collect(),
    )
}

/// The mill and the kiln are both in a run of the extra pack's. Ada has 3 of its gems on her cursor, and has dropped 1.
fn world_with_extra(world: &Path) -> Server {
    let mut server = Server::new(with_extra(EXTRA_MANIFEST, EXTRA), Settings::default());
    let mut ada = join(&mut server, "Ada");
    put(&mut server, MILL, "mill[facing=east]", &[("input", "x:gem", 70)]);
    put(&mut server, KILN, "kiln", &[("input", "x:dust", 1)]);
    let mill = server.machines().at(MILL).unwrap();
    server.machines().set_value(mill, 0, packwright_content::Setting::Number(7));
    let click = |gesture| Action::Click(Click::On(SlotRef { container: "player_inventory".into(), index: 3 }, gesture));
    let (give, summon) = (command("give gem 4"), command("summon imp"));
    act(
        &mut server,
        &mut ada,
        [give, summon, Action::OpenInventory, click(Gesture::Drop { whole: false }), click(Gesture::Whole)],
    );
    (0..10).for_each(|_| server.tick());
    save(&mut server, world);
    server
}

#[test]
fn everything_comes_back_with_its_pack_and_a_run_goes_on_where_it_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = world_with_extra(folder.path());
    let (totals, mill) = (census(&mut first), machine_at(&mut first, MILL));
    assert_eq!(
        (totals["x:gem"], mill.0, &mill.2[..]),
        (74, Status::Working, &["63 x:gem".to_owned(), "6 x:gem".into()][..])
    );

    for _ in 0..2 {
        let mut without = open(folder.path(), &generation());
        let mut bo = join(&mut without, "Bo");
        act(&mut without, &mut bo, [command("mode creative"), Action::Break(MILL)]);
        assert!(bo.take_messages().concat().contains("This block's pack is not loaded"));
        (0..60).for_each(|_| without.tick());
        assert_eq!(block_at(&without, MILL), "x:mill[facing=east]");
        save(&mut without, folder.path());
    }

    let mut again = open(folder.path(), &with_extra(EXTRA_MANIFEST, EXTRA));
    assert_eq!((block_at(&again, MILL), machine_at(&mut again, MILL)), ("x:mill[facing=east]".into(), mill.clone()));
    assert_eq!(machine_at(&mut again, KILN).2, ["1 x:gem"], "the kiln is not the extra pack's, and finished its run");
    assert_eq!(census(&mut again)["x:gem"], 75);
    let handle = again.machines().at(MILL).unwrap();
    assert_eq!(again.machines().look(handle).values()[0].number(), 7);
    let is_imp = |it: &&packwright_actors::Entity| matches!(&it.kind, packwright_actors::Kind::Creature(it) if it.kind.as_str() == "x:imp");
    assert_eq!(again.entities().all().filter(is_imp).count(), 1);
    (mill.1..49).for_each(|_| again.tick());
    assert_eq!(machine_at(&mut again, MILL).2.len(), 2);
    again.tick();
    assert_eq!(machine_at(&mut again, MILL).2[2], "2 x:dust");
    assert_eq!(join(&mut again, "Ada").inventory().cursor.amount, 3);
}

#[test]
fn renames_apply_once_and_need_not_be_kept() {
    let folder = tempfile::tempdir().unwrap();
    let progress = machine_at(&mut world_with_extra(folder.path()), MILL).1;
    let renames = "[renames]\nitem.gem = 'jewel'\nblock.mill = 'quern'\nmachine.mill = 'quern'\ncreature.imp = 'elf'";
    let content =
        EXTRA.replace("gem", "jewel").replace("milling", "grinding").replace("mill", "quern").replace("imp ", "elf ");
    for manifest in [format!("{EXTRA_MANIFEST}{renames}"), EXTRA_MANIFEST.into()] {
        let mut server = open(folder.path(), &with_extra(&manifest, &content));
        assert_eq!((block_at(&server, MILL).as_str(), census(&mut server)["x:jewel"]), ("x:quern[facing=east]", 74));
        let handle = server.machines().at(MILL).unwrap();
        assert!(server.machines().look(handle).kind().is_some());
        assert_eq!(machine_at(&mut server, MILL).1, progress);
        assert!(format!("{:?}", server.entities().all().collect::<Vec<_>>()).contains("x:elf"));
        save(&mut server, folder.path());
    }
}

#[test]
fn a_save_holds_only_what_has_changed() {
    use packwright_save::Saveable;
    let mut server = Server::new(generation(), Settings::default());
    let mut ada = join(&mut server, "Ada");
    put(&mut server, KILN, "kiln", &[]);
    act(&mut server, &mut ada, [command("tp 0 40 9"), Action::Drop { whole: false }, command("tp 9 40 9")]);
    let mut sizes = |server: &mut Server| {
        act(server, &mut ada, []);
        (0..60).for_each(|_| server.tick());
        let (snapshot, regions) = (server.begin_save(), server.continue_save(true).unwrap_or_default());
        (snapshot.sections.len(), snapshot.entities.len(), regions.len())
    };
    assert_eq!(sizes(&mut server), (9 * 8, 1, 1));
    assert_eq!(sizes(&mut server), (0, 0, 0));
    server.console("setblock 0 50 -9 rock");
    assert_eq!(sizes(&mut server), (1, 0, 0));
}
