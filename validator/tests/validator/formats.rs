//! The reports that other programs read, and `--deny-warnings`.

use serde_json::{Value, json};

use crate::pack::{BINARY, Pack, json_lines};

fn report(pack: &Pack, format: &str, path: &str, exit_code: i32) -> String {
    let output = pack.run(BINARY, &["--format", format, path]);
    assert_eq!((output.status.code(), &*output.stderr), (Some(exit_code), &[][..]));
    String::from_utf8(output.stdout).unwrap()
}

fn sarif(pack: &Pack, path: &str, exit_code: i32) -> Value {
    serde_json::from_str(&report(pack, "sarif", path, exit_code)).unwrap()
}

#[test]
fn warnings_fail_only_when_denied() {
    let (clean, untidy) = (Pack::new("[item.pot]"), Pack::new("[item.pot]").with("content/items.yaml", ""));
    for format in ["human", "json", "github", "sarif"] {
        let code =
            |pack: &Pack, more: &[&str]| pack.run(BINARY, &[&["--format", format, "p"], more].concat()).status.code();
        assert_eq!(code(&untidy, &[]), Some(0));
        assert_eq!(code(&untidy, &["--deny-warnings"]), Some(1));
        assert_eq!(code(&clean, &["--deny-warnings"]), Some(0));
    }
}

#[test]
fn a_file_in_no_pack_is_a_warning_like_any_other() {
    let pack = Pack::new("[item.pot]");
    std::fs::write(pack.beside("cups.toml"), "[item.cup]").unwrap();
    let output = pack.run(BINARY, &["--format", "json", "--deny-warnings", "."]);
    let [warning] = &json_lines(&output)[..] else { panic!("{output:?}") };
    assert_eq!((&warning["code"], &warning["file"]), (&json!("ignored-file"), &json!("./cups.toml")));
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn github_gets_one_command_for_each_diagnostic() {
    let pack = Pack::new("[item.pot]\nmax_stak = 16").with("content/z.yaml", "");
    for path in ["p", "./p/", pack.path("").canonicalize().unwrap().to_str().unwrap()] {
        let report = report(&pack, "github", path, 1);
        let lines: Vec<_> = report.lines().collect();
        let error = "::error file=p/content/main.toml,line=2,col=1,endColumn=8,title=unknown-key::\
                     unknown key \"max_stak\"%0Adid you mean \"max_stack\"?";
        assert_eq!(lines[0], error);
        assert!(lines[1].starts_with("::warning file=p/content/z.yaml,line=1,col=1,title=ignored-file::"));
        assert_eq!(lines[2..], ["1 error, 1 warning"]);
    }
}

#[cfg(unix)]
#[test]
fn users_text_cannot_become_a_github_command() {
    let pack = Pack::new("").with("content/a,b%0A\r\n::notice::c.toml", "[item.pot]\n\"100%\\n::notice::\" = 1");
    let report = report(&pack, "github", "p", 1);
    assert_eq!(report.split(['\r', '\n']).filter(|line| line.trim_start().starts_with("::")).count(), 1, "{report}");
    assert!(report.starts_with("::error file=p/content/a%2Cb%250A%0D%0A%3A%3Anotice%3A%3Ac.toml,line=2,"), "{report}");
    assert!(report.contains("100%25"), "{report}");
}

#[test]
fn a_sarif_log_has_what_its_schema_requires_even_with_no_results() {
    let log = sarif(&Pack::new("[item.pot]"), "p", 0);
    assert_eq!(log["version"], "2.1.0");
    let [run] = &log["runs"].as_array().unwrap()[..] else { panic!("{log}") };
    assert_eq!(run["tool"]["driver"]["name"], "packwright");
    assert_eq!((&run["results"], &run["columnKind"]), (&json!([]), &json!("unicodeCodePoints")));
}

#[test]
fn sarif_results_have_rules_encoded_uris_and_columns_in_characters() {
    let pack = Pack::new("[item.pot]")
        .with("content/é #1%.toml", "item.cup = { model = '🫖', x = 1 }\n[item.pot]\n[item.jug]\ny = 1");
    let run = &sarif(&pack, "p", 1)["runs"][0];
    let results = run["results"].as_array().unwrap();
    let rules: Vec<_> = run["tool"]["driver"]["rules"].as_array().unwrap().iter().map(|rule| &rule["id"]).collect();
    for result in results {
        assert_eq!(rules.iter().filter(|rule| ***rule == result["ruleId"]).count(), 1, "rules are unique");
        assert!(result["message"]["text"].is_string() && result["level"] == "error");
    }
    let of_rule = |rule: &str| results.iter().find(|result| result["ruleId"] == rule).unwrap();
    let place = json!({
        "artifactLocation": { "uri": "p/content/%C3%A9%20%231%25.toml" },
        "region": { "startLine": 1, "startColumn": 27, "endLine": 1, "endColumn": 28 },
    });
    assert_eq!(of_rule("unknown-key")["locations"], json!([{ "physicalLocation": place }]));
    let first = &of_rule("duplicate-id")["relatedLocations"][0]["physicalLocation"];
    assert_eq!(first["artifactLocation"]["uri"], "p/content/main.toml");
}

#[cfg(unix)]
#[test]
fn a_path_outside_the_working_folder_is_a_file_uri() {
    let pack = Pack::new("[item.pot]\nx = 1");
    let log = sarif(&Pack::new(""), pack.path("").to_str().unwrap(), 1);
    let uri =
        log.pointer("/runs/0/results/0/locations/0/physicalLocation/artifactLocation/uri").unwrap().as_str().unwrap();
    assert!(uri.starts_with("file:///") && uri.ends_with("/p/content/main.toml"), "{uri}");
}

#[test]
fn users_text_cannot_become_a_sarif_placeholder_or_link() {
    let log = sarif(&Pack::new("[item.pot]\n'{0} [here](1)' = 1"), "p", 1);
    assert_eq!(
        log["runs"][0]["results"][0]["message"]["text"].as_str().unwrap().lines().next(),
        Some(r#"unknown key "{{0}} \[here\](1)""#)
    );
}
