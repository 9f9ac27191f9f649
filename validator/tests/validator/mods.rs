//! The light validator runs no wasm, and still checks what packs write for `hearth`'s mod.

use crate::pack::{BINARY, MANIFEST, Pack, json_lines};

fn codes(content: &str) -> Vec<String> {
    let pack = Pack::new(content).with("pack.toml", format!("{MANIFEST}dependencies = {{ core = '1', hearth = '1' }}"));
    let lines = json_lines(&pack.run(BINARY, &["--format", "json", "p"]));
    lines.iter().filter_map(|line| line["code"].as_str().map(String::from)).collect()
}

#[test]
fn it_checks_the_example_mods_kind_and_condition() {
    let bonus = |rest: &str| format!("['hearth:bonus'.b]\nrecipe = 'hearth:glass'\n{rest}");
    assert_eq!(codes(&bonus("item = 'core:glass'\nevery = 2")), [""; 0]);
    assert_eq!(codes(&bonus("item = 'core:glas'\nevery = 2")), ["unknown-id"]);
    assert_eq!(codes(&bonus("item = 'core:glass'\nevery = 0")), ["invalid-value"]);
    assert_eq!(codes(&bonus("item = 'core:glass'\nevery = 2\nchance = 1")), ["unknown-key"]);
    assert_eq!(codes(&bonus("item = 'core:glass'")), ["missing-key"]);

    let hot = |data: &str| {
        format!(
            "[machine.m]\nrecipe_type = 'hearth:firing'\nconditions = [{{ type = 'mod', name = 'hearth:hot', data = {data} }}]"
        )
    };
    assert_eq!(codes(&hot("{ min = 5 }")), [""; 0]);
    assert_eq!(codes(&hot("{ min = 'five' }")), ["wrong-type"]);
    assert_eq!(codes(&hot("{ min = 5000 }")), ["invalid-value"]);
}

#[test]
fn a_module_that_is_not_the_declared_one_is_refused() {
    let pack = Pack::new("").with("mods/m.toml", "module = '00'").with("mods/m.wasm", b"\0asm\x01\0\0\0");
    assert_eq!(json_lines(&pack.run(BINARY, &["--format", "json", "p"]))[0]["code"], "stale-mod");
}
