//! The Static Analysis Results Interchange Format, version 2.1.0. A log is one line.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::Path,
};

use packwright_base::{Code, Diagnostic, Place};
use serde_json::{Value, json};

use super::{end_of, hosted_path};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

pub(super) fn write(out: &mut impl Write, diagnostics: &[Diagnostic]) -> io::Result<()> {
    let working_folder = std::env::current_dir().ok();
    let codes: BTreeSet<Code> = diagnostics.iter().map(|diagnostic| diagnostic.code).collect();
    let rule =
        |code: Code| json!({ "id": code.as_str(), "defaultConfiguration": { "level": code.severity().as_str() } });
    let rules: Vec<_> = codes.into_iter().map(rule).collect();
    let mut run = json!({
        "tool": { "driver": { "name": "packwright", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
        // The default is UTF-16 code units.
        "columnKind": "unicodeCodePoints",
    });
    run["results"] = diagnostics.iter().map(|diagnostic| result(diagnostic, working_folder.as_deref())).collect();
    let mut log = json!({ "$schema": SCHEMA, "version": "2.1.0" });
    log["runs"] = vec![run].into();
    writeln!(out, "{log}")
}

fn result(diagnostic: &Diagnostic, working_folder: Option<&Path>) -> Value {
    let Diagnostic { code, message, place, help, related } = diagnostic;
    let text = help.as_ref().map_or_else(|| message.clone(), |help| format!("{message}\n{help}"));
    let mut result = json!({
        "ruleId": code.as_str(),
        "level": code.severity().as_str(),
        "message": plain_message(&text),
        "locations": [{ "physicalLocation": location(place, working_folder) }],
    });
    if let Some((place, label)) = related {
        result["relatedLocations"] =
            json!([{ "id": 1, "physicalLocation": location(place, working_folder), "message": plain_message(label) }]);
    }
    result
}

/// In a message, `{0}` is a placeholder and `[text](target)` a link.
fn plain_message(text: &str) -> Value {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    }
    json!({ "text": text })
}

fn location(place: &Place, working_folder: Option<&Path>) -> Value {
    let (line, column) = place.line_and_column();
    let mut region = json!({ "startLine": line, "startColumn": column });
    if let Some((line, column)) = end_of(place) {
        (region["endLine"], region["endColumn"]) = (line.into(), column.into());
    }
    json!({ "artifactLocation": { "uri": uri(&hosted_path(place, working_folder)) }, "region": region })
}

fn uri(path: &str) -> String {
    let encode = |byte: u8| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'.' | b'_' | b'~' | b'/' => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    };
    let encoded: String = path.bytes().map(encode).collect();
    if Path::new(path).is_absolute() { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded }
}
