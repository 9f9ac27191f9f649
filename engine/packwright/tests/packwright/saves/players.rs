//! `packwright player`.

use std::io::Read;

use fastnbt::{Value, nbt};

use super::*;
use crate::run;

fn position(server: &mut Server, name: &str) -> IVec3 {
    join(server, name).body().cell()
}

#[test]
fn an_export_is_nbt_that_another_reader_understands_and_imports_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (world, file) = (folder.path().join("a"), folder.path().join("ada.nbt"));
    small_world(&world, 0);
    run(0, &[&"player", &"export", &"ada", &"--world", &world, &"--out", &file]);
    let mut plain = Vec::new();
    flate2::read::GzDecoder::new(&std::fs::read(&file).unwrap()[..]).read_to_end(&mut plain).unwrap();
    let root: BTreeMap<String, Value> = fastnbt::from_bytes(&plain).unwrap();
    assert_eq!((&root["Name"], &root["Pos"], &root["Health"]), (&nbt!("Ada"), &nbt!([5.5, 40.0, 6.5]), &nbt!(20.0f32)));
    let stack = |slot: i8, id: &str, count: i32| nbt!({ "Slot": slot, "id": id, "count": count });
    assert_eq!(
        root["Inventory"],
        Value::List(vec![stack(0, "p:ore", 64), stack(1, "p:ore", 36), stack(2, "p:chest", 5)])
    );

    assert!(run(2, &[&"player", &"import", &file, &"--world", &world]).1.contains("--replace"));
    let key = "42".repeat(32);
    assert!(run(2, &[&"player", &"import", &file, &"--world", &world, &"--key", &key]).1.contains("--name"));
    run(0, &[&"player", &"import", &file, &"--world", &world, &"--key", &key, &"--name", &"Bo"]);
    assert_eq!(run(0, &[&"player", &"list", &"--world", &world]).0, format!("{} Ada\n{key} Bo\n", "41".repeat(32)));
    let mut server = open(&world, &generation());
    assert_eq!((census(&mut server)["p:chest"], position(&mut server, "Bo")), (10, IVec3::new(5, 40, 6)));
}

#[test]
fn a_player_copied_to_another_land_begins_at_its_start() {
    let folder = tempfile::tempdir().unwrap();
    let (from, to) = (folder.path().join("a"), folder.path().join("b"));
    small_world(&from, 1);
    small_world(&to, 2);
    assert!(
        run(2, &[&"player", &"copy", &"Adda", &"--from", &from, &"--to", &to])
            .1
            .contains("no player \"Adda\": expected one of: Ada")
    );
    assert!(run(2, &[&"player", &"copy", &"Ada", &"--from", &from, &"--to", &folder.path()]).1.contains("not a world"));
    run(0, &[&"player", &"copy", &"Ada", &"--from", &from, &"--to", &to, &"--replace"]);
    save(&mut open(&to, &generation()), &to);
    assert_eq!(position(&mut open(&to, &generation()), "Ada"), IVec3::new(0, 40, 0));
    assert_eq!(position(&mut open(&from, &generation()), "Ada"), IVec3::new(5, 40, 6));
}

#[test]
fn a_file_from_elsewhere_loses_no_item_and_a_bad_one_names_its_fault() {
    let folder = tempfile::tempdir().unwrap();
    let (world, file, key) = (folder.path().join("a"), folder.path().join("in.dat"), "42".repeat(32));
    small_world(&world, 0);
    let import = |code, value: Value| {
        std::fs::write(&file, fastnbt::to_bytes(&value).unwrap()).unwrap();
        run(code, &[&"player", &"import", &file, &"--world", &world, &"--key", &key, &"--name", &"Bo"]).1
    };
    assert!(import(2, nbt!({ "Inventory": [{ "id": "p:bar", "count": -1 }] })).contains("Inventory[0].count is not"));
    assert!(import(2, nbt!({ "Inventory": [{ "count": 1 }] })).contains("Inventory[0].id is missing"));
    assert!(import(2, nbt!({ "Pos": [0.0, (f64::NAN), 0.0] })).contains("Pos is not a list of 3 numbers"));
    assert!(import(2, nbt!({ "PackwrightFormat": 2 })).contains("has format 2"));
    let items = nbt!([
        { "Slot": 0i8, "id": "p:bar", "Count": 3i8 },
        { "Slot": 0i8, "id": "p:bar", "count": 4 },
        { "Slot": (-106i8), "id": "other:shield", "count": 1 }
    ]);
    assert!(import(0, nbt!({ "Inventory": items, "XpLevel": 3 })).contains("mean nothing here: XpLevel"));
    let mut server = open(&world, &generation());
    let bo = join(&mut server, "Bo");
    let held = bo
        .inventory()
        .stacks()
        .filter(|it| !it.is_empty())
        .map(|it| (bo.catalog().resource_name(it.resource), it.amount));
    assert_eq!(held.collect::<Vec<_>>(), [("p:bar".into(), 7), ("other:shield".into(), 1)]);
}

#[test]
fn recipe_books_are_imported_with_warnings_and_copied_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (from, to, file) = (folder.path().join("a"), folder.path().join("b"), folder.path().join("in.dat"));
    small_world(&from, 0);
    small_world(&to, 0);
    let books =
        nbt!({ "absent:pot": { "open": 1i8, "filtering": 0i8 }, "absent:oven": { "open": 7i8, "filtering": 0i8 } });
    let player = nbt!({ "Name": "Ada", "Key": ("41".repeat(32)), "recipeBook": { "horizon:book_settings": books, "recipes": ["absent:stew"] } });
    std::fs::write(&file, fastnbt::to_bytes(&player).unwrap()).unwrap();
    assert!(
        run(0, &[&"player", &"import", &file, &"--world", &from, &"--replace"])
            .1
            .contains("\"absent:oven\" is left out")
    );
    run(0, &[&"player", &"copy", &"Ada", &"--from", &from, &"--to", &to, &"--replace"]);
    let server = open(&to, &generation());
    let books = server.books(PlayerKey([0x41; 32])).unwrap();
    let custom = Vec::from_iter(books.settings.custom().iter().map(|(key, it)| (key.as_str(), it.open, it.filtering)));
    assert_eq!((custom, books.known.contains("absent:stew")), (vec![("absent:pot", true, false)], true));
}
