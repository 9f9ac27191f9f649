use serde_json::{Value, json};

use crate::pack::{BINARY, MANIFEST, Pack, json_lines};

const MISTAKES: [&str; 6] = [
    "[item.pot]\nmax_stak = 16\n",
    "[item.cup]\nmax_stack = \"many\"\n",
    "[item.jug]\nremainder = \"core:caol\"\n",
    "[item.pot]\n",
    "[tag.item.a]\nvalues = [\"#b\"]\n",
    "[tag.item.b]\nvalues = [\"#a\"]\n",
];

fn with_six_mistakes(content: &str) -> Pack {
    Pack::new(content).with("pack.toml", format!("{MANIFEST}[dependencies]\ncore = \"1\"\nglaze = \"1\"\n"))
}

fn errors(pack: &Pack) -> Vec<Value> {
    let output = pack.run(BINARY, &["--format", "json", "p"]);
    assert_eq!((output.status.code(), &*output.stderr), (Some(1), &[][..]));
    json_lines(&output)
}

fn places(errors: &[Value]) -> Vec<String> {
    let place = |it: &Value| format!("{} {}:{}:{}", it["code"], it["file"], it["line"], it["column"]).replace('"', "");
    errors.iter().map(place).collect()
}

#[test]
fn six_mistakes_in_one_file_are_six_errors() {
    let errors = errors(&with_six_mistakes(&MISTAKES.concat()));
    let expected = [
        "unknown-key p/content/main.toml:2:1",
        "wrong-type p/content/main.toml:4:13",
        "unknown-id p/content/main.toml:6:13",
        "duplicate-id p/content/main.toml:7:7",
        "tag-cycle p/content/main.toml:11:11",
        "missing-dependency p/pack.toml:6:1",
    ];
    assert_eq!(places(&errors), expected);
    assert_eq!(errors[0]["help"], "did you mean \"max_stack\"?");
    assert_eq!(errors[2]["help"], "did you mean \"core:coal\"?");
    assert_eq!(errors[3]["help"], "first here: p/content/main.toml:1:7");
}

#[test]
fn six_mistakes_in_several_files_are_six_errors() {
    let add = |pack: Pack, (number, text)| pack.with(&format!("content/{number}.toml"), text);
    let expected = [
        "unknown-key p/content/0.toml:2:1",
        "wrong-type p/content/1.toml:2:13",
        "unknown-id p/content/2.toml:2:13",
        "duplicate-id p/content/3.toml:1:7",
        "tag-cycle p/content/5.toml:2:11",
        "missing-dependency p/pack.toml:6:1",
    ];
    assert_eq!(places(&errors(&MISTAKES.into_iter().enumerate().fold(with_six_mistakes(""), add))), expected);
}

#[test]
fn a_windows_file_has_its_errors_in_the_same_places() {
    let text = MISTAKES.concat();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(errors(&with_six_mistakes(&windows)), errors(&with_six_mistakes(&text)));
}

#[test]
fn json_has_the_same_keys_on_every_line() {
    let expected = json!({
        "severity": "error", "code": "unknown-id", "message": "unknown item \"vase\"",
        "file": "p/content/main.toml", "line": 2, "column": 13, "help": null,
    });
    assert_eq!(errors(&Pack::new("[item.jug]\nremainder = 'vase'")), [expected]);
}

#[test]
fn people_get_the_source_quoted_and_a_count() {
    let output = with_six_mistakes(&MISTAKES.concat()).run(BINARY, &["p"]);
    let report = String::from_utf8(output.stderr).unwrap();
    assert_eq!(report.matches("error[").count(), 6);
    assert!(report.contains("p/content/main.toml:2:1") && report.contains("max_stak = 16"), "{report}");
    assert!(!report.contains('\x1b'), "a pipe gets no colours");
    assert_eq!(output.stdout, b"6 errors, 0 warnings\n");
}

#[test]
fn success_is_0_even_with_warnings() {
    let pack = Pack::new("[item.pot]").with("content/items.yaml", "");
    let output = pack.run(BINARY, &["--format", "json", "p"]);
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(json_lines(&output)[0]["severity"], "warning");
    assert_eq!(pack.run(BINARY, &[]).status.code(), Some(0), "the built-in packs are sound");
}

#[test]
fn a_wrong_call_is_2() {
    let pack = Pack::new("");
    for arguments in [&["absent"][..], &["p/pack.toml"], &["p/content"], &["--format", "xml"], &["--frobnicate"]] {
        let output = pack.run(BINARY, arguments);
        assert_eq!(output.status.code(), Some(2), "{arguments:?}");
        assert!(output.stdout.is_empty() && output.stderr.starts_with(b"error: "), "{arguments:?}");
    }
}

#[test]
fn the_generation_does_not_depend_on_the_folder_or_the_threads() {
    let summary = |threads| {
        let pack = Pack::new("[item.pot]\n[block.kiln]");
        let mut command = std::process::Command::new(BINARY);
        command.arg(pack.path("")).env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
    };
    assert!(summary("1").starts_with(b"0 errors, 0 warnings: 1 pack, 2 items, 1 block"));
    assert_eq!(summary("1"), summary("4"));
}
