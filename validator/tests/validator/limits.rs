//! Huge packs, run under caps on memory and processor time that a cost worse than linear would hit.

use std::fs;

use packwright_loader::limits::*;

use crate::pack::{BINARY, Pack, json_lines};

const MANY: usize = 30_000;
/// Two threads, 1 GiB and a minute. Each case needs a small part of that in an unoptimised build.
const CAPPED: &str = "ulimit -v 1048576 && ulimit -t 60 && RAYON_NUM_THREADS=2 exec \"$0\" --format json p";

#[track_caller]
pub(crate) fn expect(pack: &Pack, code: &str, count: usize) {
    let output = pack.run("sh", &["-c", CAPPED, BINARY]);
    assert_eq!(output.status.code(), Some((count > 0).into()), "{}", String::from_utf8_lossy(&output.stderr));
    let errors = json_lines(&output);
    assert_eq!(errors.iter().find(|error| error["code"] != code), None);
    assert_eq!(errors.len(), count);
}

#[track_caller]
fn expect_refusal(pack: &Pack) {
    expect(pack, "limit", 1);
}

#[track_caller]
fn expect_quick_refusal(pack: &Pack, codes: &[&str]) {
    let errors = pack.quick_refusal("p");
    assert!(errors.len() == 1 && codes.iter().any(|code| errors[0]["code"] == *code), "{errors:#?}");
}

fn many(text: impl Fn(usize) -> String) -> String {
    (0..MANY).map(text).collect()
}

fn items() -> String {
    many(|n| format!("[item.thing_{n}]\n"))
}

#[test]
fn huge_files_are_refused_unread() {
    for name in ["content/huge.toml", "textures/huge.png"] {
        let pack = Pack::new("").with(name, "");
        fs::File::create(pack.path(name)).unwrap().set_len(8 << 30).unwrap();
        expect_quick_refusal(&pack, &["limit"]);
    }
}

#[test]
fn a_huge_picture_is_refused_by_its_header() {
    let side = 60_000u32.to_be_bytes();
    let header = [b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR", &side[..], &side, b"\x08\x06\0\0\0"].concat();
    expect_quick_refusal(&Pack::new("").with("textures/block/huge.png", header), &["limit"]);
}

#[test]
fn deep_nesting_is_refused() {
    expect_quick_refusal(&Pack::new(&format!("[item.a]\nx = {}", "[".repeat(MANY))), &["limit"]);
    expect_quick_refusal(&Pack::new(&format!("[item.a]\n{}x = 1", "x.".repeat(MANY))), &["limit"]);
    expect_quick_refusal(
        &Pack::new("").with("models/a.json", format!("{{\"display\": {}", "[".repeat(MANY))),
        &["limit"],
    );
    expect_quick_refusal(&Pack::new("").with("pages/a.html", "<div>".repeat(MANY)), &["limit"]);
}

#[test]
fn links_that_loop_or_multiply_are_refused() {
    use std::os::unix::fs::symlink;
    for target in [".", "..", "knot", "/"] {
        let pack = Pack::new("");
        symlink(target, pack.path("content/knot")).unwrap();
        expect_quick_refusal(&pack, &["unreadable-file"]);
    }
    let pack = (0..=30).fold(Pack::new(""), |pack, n| pack.with(&format!("content/{n}/.keep"), ""));
    for (n, name) in (0..30).flat_map(|n| [(n, "a"), (n, "b")]) {
        symlink(format!("../{}", n + 1), pack.path(&format!("content/{n}/{name}"))).unwrap();
    }
    assert!(pack.quick_refusal("p").iter().all(|error| error["code"] == "unreadable-file"));
}

#[test]
fn too_many_definitions_are_refused() {
    let file = items();
    let add = |pack: Pack, number| pack.with(&format!("content/{number}.toml"), &file);
    expect_refusal(&(0..=DEFINITIONS / MANY).fold(Pack::new(""), add));
}

#[test]
fn a_long_chain_is_one_error() {
    expect_refusal(&Pack::new(&(many(|n| format!("tag.item.t{}.values = ['#t{n}']\n", n + 1)) + "[tag.item.t0]")));
    expect_refusal(&Pack::new(&(many(|n| format!("model.m{}.parent = 'm{n}'\n", n + 1)) + "[model.m0]")));
    expect(&Pack::new(&many(|n| format!("tag.item.t{n}.values = ['#t{}']\n", (n + 1) % MANY))), "tag-cycle", 1);
    expect(&Pack::new(&many(|n| format!("model.m{n}.parent = 'm{}'\n", (n + 1) % MANY))), "model-cycle", 1);
}

#[test]
fn small_files_that_multiply_are_refused() {
    let big_tag =
        format!("{}[recipe_type.t]\n[tag.item.big]\nvalues = [{}]\n", items(), many(|n| format!("'thing_{n}',")));
    expect_refusal(&Pack::new(&(many(|n| format!("[tag.item.t{n}]\nvalues = ['#big']\n")) + &big_tag)));
    expect_refusal(&Pack::new(&(many(|n| format!("[recipe.r{n}]\ntype = 't'\ninputs = ['#big']\n")) + &big_tag)));

    let big_model =
        "[[model.big.elements]]\nfrom = [0, 0, 0]\nto = [1, 1, 1]\nfaces.up.texture = '#a'\n".repeat(MODEL_QUADS);
    expect_refusal(&Pack::new(&(many(|n| format!("[model.m{n}]\nparent = 'big'\n")) + &big_model)));

    let properties: String = (0..16).map(|n| format!("properties.p{n}.values = [0, 1]\n")).collect();
    expect_refusal(&Pack::new(&(0..2000).map(|n| format!("[block.b{n}]\n{properties}")).collect::<String>()));

    let slots = format!("<container id=a><slot slot-index=0 repeat={PAGE_SLOTS} class={}>", "x".repeat(1 << 20));
    expect_refusal(&Pack::new("").with("pages/a.html", slots));
}

#[test]
fn a_large_pack_loads() {
    let recipes = many(|n| format!("[recipe.r{n}]\ntype = 't'\ninputs = ['thing_{n}']\noutputs = ['thing_0']\n"));
    expect(&Pack::new(&format!("{}{recipes}[recipe_type.t]", items())), "", 0);
}

#[test]
fn a_flood_of_mistakes_is_reported_in_full() {
    expect(&Pack::new(&many(|n| format!("[item.thing_{n}]\nremainder = 'thnig_{n}'\n"))), "unknown-id", MANY);
    expect(&Pack::new(&many(|n| format!("[item.thing_{n}]\nmax_stak = 1\n"))), "unknown-key", MANY);
    expect(&Pack::new(&many(|n| format!("[item.thing_{n}]\nmax_stack =\n"))), "syntax", MANY);
    expect(&Pack::new(&items().repeat(2)), "duplicate-id", MANY);
    expect(&Pack::new(&format!("tag.item.a.values = [{}]", many(|n| format!("'é{n}',")))), "unknown-id", MANY);
}

#[test]
fn a_test_may_place_many_machines() {
    let test = |on: &str| {
        let places = many(|n| format!("[[place]]\nname = 'm{n}'\nmachine = 'm'\nat = [{n}, 0, 0]\n"));
        let expectations = many(|n| format!("[[expect]]\ntick = 0\non = '{on}{n}'\n"));
        Pack::new("[recipe_type.t]\n[machine.m]\nrecipe_type = 't'")
            .with("tests/a.toml", format!("ticks = 1\n{places}{expectations}"))
    };
    expect(&test("m"), "", 0);
    expect(&test("n"), "unknown-id", MANY);
}
