//! The command, as a pack's author and their CI call it.

use crate::{copy_folder, edit, run, workspace, write, write_texture};

#[test]
fn a_million_machines_pass_their_tests() {
    let (out, _) = run(0, &[&"test", &workspace().join("engine/bench/cases/load")]);
    assert_eq!(out.matches("1000000 machines").count(), 2, "{out}");
    assert_eq!(out.lines().last(), Some("2 passed, 0 failed"));
}

#[test]
fn a_changed_expectation_fails_on_any_number_of_threads() {
    let pack = tempfile::tempdir().unwrap();
    copy_folder(&workspace().join("engine/harness/tests/cases/lifecycle"), pack.path());
    edit(pack.path().join("tests/multiplies_in_decimal.toml"), "duration = 29", "duration = 28");
    for threads in ["1", "4"] {
        let (out, _) = run(1, &[&"test", &pack.path(), &"--threads", &threads]);
        assert!(out.contains("tick 0: duration of \"m\" at [0, 0, 0]: expected 28, actual 29"), "{out}");
        assert_eq!(out.lines().last(), Some("16 passed, 1 failed"));
    }
    assert_eq!(
        run(0, &[&"test", &pack.path(), &"--heavy", &"--filter", &"always"]).0.lines().last(),
        Some("2 passed, 0 failed")
    );
    run(2, &[&"test", &pack.path(), &"--filter", &"no such test"]);
}

#[test]
fn a_trace_gives_each_change_of_status_with_its_reason() {
    let pottery = workspace().join("book/examples/pottery");
    let (out, _) = run(0, &[&"test", &pottery, &"--filter", &"kiln_runs_dry", &"--trace"]);
    let in_book = std::fs::read_to_string(workspace().join("book/examples/kiln_runs_dry.txt")).unwrap();
    assert_eq!(Vec::from_iter(out.lines().filter(|line| line.contains(": tick "))), Vec::from_iter(in_book.lines()));
}

#[test]
fn faulty_content_is_exit_1_and_a_wrong_call_is_exit_2() {
    let pack = tempfile::tempdir().unwrap();
    write(pack.path().join("pack.toml"), "format = 1\nid = 'p'\nversion = '1.0.0'");
    write(pack.path().join("content/a.toml"), "[item.a]\nmax_stak = 1");
    for command in ["validate", "test", "dump", "play"] {
        assert!(run(1, &[&command, &pack.path()]).1.contains("did you mean \"max_stack\"?"));
        assert!(run(2, &[&command, &pack.path().join("absent")]).1.contains("absent"));
    }
    let (_, errors) = run(2, &[&"render", &"--block", &"furnce", &"--out", &pack.path().join("a.png")]);
    assert!(errors.contains("did you mean furnace?"), "{errors}");
}

#[test]
fn dump_gives_full_ids_and_defaults() {
    let all: serde_json::Value = serde_json::from_str(&run(0, &[&"dump"]).0).unwrap();
    let recipe = &all["recipe"]["core:iron_ingot"];
    assert_eq!((&recipe["type"], &recipe["duration"]), (&"core:smelting".into(), &200.into()));
    assert_eq!(
        (&recipe["outputs"][0]["item"], &recipe["outputs"][0]["amount"]),
        (&"core:iron_ingot".into(), &1.into())
    );
}

#[test]
fn render_draws_each_kind_of_subject() {
    let pack = tempfile::tempdir().unwrap();
    write(pack.path().join("pack.toml"), "format = 1\nid = 'p'\nversion = '1.0.0'");
    write(pack.path().join("content/a.toml"), "item.gem = {}\nblock.ore = {}\nscreen.sign.page = 'sign.html'");
    write(pack.path().join("pages/sign.html"), "<body style='margin: 0; height: 100vh; background: #00f'>");
    write(
        pack.path().join("tests/pile.toml"),
        "ticks = 1\nplace = [{ name = 'a', block = 'ore', at = [15, -1, 0], count = [3, 3, 3] }]",
    );
    write_texture(pack.path().join("textures/item/gem.png"), [255, 0, 0]);
    write_texture(pack.path().join("textures/block/ore.png"), [0, 255, 0]);
    let out = pack.path().join("out.png");
    for (option, name, channel) in
        [("--item", "gem", 0), ("--block", "p:ore", 1), ("--test", "pile", 1), ("--screen", "sign", 2)]
    {
        run(0, &[&"render", &pack.path(), &option, &name, &"--out", &out]);
        let picture = image::open(&out).unwrap().into_rgb8();
        let middle = picture[(picture.width() / 2, picture.height() / 2)].0;
        assert!(
            (0..3).all(|other| if other == channel { middle[other] > 128 } else { middle[other] == 0 }),
            "{option}: {middle:?}"
        );
    }
}

#[test]
fn a_contact_sheet_has_a_tile_and_a_line_for_each_look_that_matches() {
    let pack = tempfile::tempdir().unwrap();
    let lamp = "[block.lamp]\nproperties = { lit.values = ['no', 'yes'], age.values = ['new', 'old'] }\n\
        variants = [{ when = { lit = 'no' }, model = 'block/red' }, { when = { lit = 'yes' }, model = 'block/green' }]";
    write(pack.path().join("pack.toml"), "format = 1\nid = 'p'\nversion = '1.0.0'");
    write(pack.path().join("content/a.toml"), format!("block.other = {{}}\n{lamp}"));
    write_texture(pack.path().join("textures/block/red.png"), [255, 0, 0]);
    write_texture(pack.path().join("textures/block/green.png"), [0, 255, 0]);
    let out = pack.path().join("out.png");
    let sheet =
        |code, option: &str, pattern: &str| run(code, &[&"render", &pack.path(), &option, &pattern, &"--out", &out]);
    assert_eq!(sheet(0, "--states", "la*").0, "1,1 p:lamp[age=new,lit=no]\n1,2 p:lamp[age=new,lit=yes]\n");
    let picture = image::open(&out).unwrap().into_rgb8();
    let channels = [40, 120].map(|x| picture[(x, 40)].0.map(|channel| channel > 0));
    assert_eq!((picture.dimensions(), channels), ((160, 80), [[true, false, false], [false, true, false]]));
    assert_eq!(["--blocks", "--items"].map(|option| sheet(0, option, "p:*").0.lines().count()), [2, 2]);
    assert!(sheet(2, "--items", "q:*").1.contains("nothing matches"));
}

#[test]
fn each_tile_of_a_sheet_is_drawn_with_the_data_given() {
    let pack = tempfile::tempdir().unwrap();
    let content = "machine.lamp = {}\nblock.a_lamp = { machine = 'lamp', model = 'block/red' }\nblock.red = {}\n\
        model_data.lamp.lit = { type = 'bool', from.status = 'working' }\n[model_recipe.lamp]\nblocks = ['a_lamp']\n\
        data = 'lamp'\nvariants = [{ when.lit = true, model = 'block/green' }]";
    write(pack.path().join("pack.toml"), "format = 1\nid = 'p'\nversion = '1.0.0'");
    write(pack.path().join("content/a.toml"), content);
    write_texture(pack.path().join("textures/block/red.png"), [255, 0, 0]);
    write_texture(pack.path().join("textures/block/green.png"), [0, 255, 0]);
    let out = pack.path().join("out.png");
    let sheet =
        |code, data: &str| run(code, &[&"render", &pack.path(), &"--blocks=p:*", &"--data", &data, &"--out", &out]);
    for (data, is_green) in [("lit=false", [false, false]), ("lit=true", [true, false])] {
        sheet(0, data);
        let picture = image::open(&out).unwrap().into_rgb8();
        assert_eq!([40, 120].map(|x| picture[(x, 40)].0.map(|it| it > 0)), is_green.map(|it| [!it, it, false]));
    }
    assert!(sheet(2, "lot=true").1.contains("did you mean \"lit\"?"));
    assert!(sheet(2, "lit=1").1.contains("expected true or false"));
}

#[test]
fn with_no_display_play_saves_its_last_frame() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("last.png");
    run(0, &[&"play", &"--view-distance", &"1", &"--out", &out]);
    let [red, green, blue] = image::open(&out).unwrap().into_rgb8()[(100, 660)].0;
    assert!(green > red && green > blue, "the player stands on grass");
}

#[test]
fn every_command_reports_a_damaged_zip_and_a_file_in_no_pack() {
    let packs = tempfile::tempdir().unwrap();
    write(packs.path().join("p/pack.toml"), "format = 1\nid = 'p'\nversion = '1.0.0'");
    write(packs.path().join("cups.toml"), "[item.cup]");
    for command in ["validate", "test", "dump"] {
        assert!(run(0, &[&command, &packs.path()]).1.contains("warning[ignored-file]"), "{command}");
    }
    write(packs.path().join("q.zip"), "PK");
    for command in ["validate", "test", "dump", "play"] {
        assert!(run(1, &[&command, &packs.path()]).1.contains("error[unreadable-file]"), "{command}");
    }
}
