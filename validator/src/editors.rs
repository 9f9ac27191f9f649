//! The schemas, and the set-up that makes taplo and tombi, and so most editors, use them.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::ensure;

use crate::write_if_changed;
use serde_json::Value;

/// Which of a pack's TOML files each schema is for.
const RULES: [(&str, &str); 5] = [
    ("pack.json", "pack.toml"),
    ("content.json", "content/**/*.toml"),
    ("lang.json", "lang/*.toml"),
    ("mod.json", "mods/*.toml"),
    ("test.json", "tests/**/*.toml"),
];
const HEADING: &str = "# Checks and completes pack files as you type. `packwright schema` refreshes schemas/.\n";
const TOMBI_LINTS: &str = r#"
# A block, its model and its recipe read best together.
[lint.rules]
dotted-keys-out-of-order = "off"
tables-out-of-order = "off"
"#;

/// What became of one file.
#[derive(Debug)]
pub enum Step {
    Wrote(PathBuf),
    Unchanged(PathBuf),
    /// The author's own set-up, with what ours would have held.
    Kept(PathBuf, String),
}

/// Sets up a pack, or a folder of packs. An author's own set-up or schema is replaced only with `force`.
pub fn set_up(folder: &Path, force: bool) -> anyhow::Result<Vec<Step>> {
    let schemas = packwright_format::schema::files();
    let schemas = schemas.iter().map(|(name, schema)| (folder.join("schemas").join(name), schema));
    for (path, schema) in schemas.clone() {
        let title = |text: Vec<u8>| serde_json::from_slice::<Value>(&text).ok()?.get("title").cloned();
        let is_ours = fs::read(&path).ok().is_none_or(|text| title(text).as_ref() == schema.get("title"));
        ensure!(is_ours || force, "{} is not one of Packwright's schemas: move it, or pass --force", path.display());
    }
    let mut steps: Vec<_> =
        schemas.map(|(path, schema)| write(path, &format!("{schema:#}\n"))).collect::<Result<_, _>>()?;

    let tops: &[&str] = if folder.join("pack.toml").exists() { &[""] } else { &["*/", "packs/*/"] };
    let rules = |table: &str, key: &str| {
        let rule = |(schema, files)| {
            let include: Vec<_> = tops.iter().map(|top| format!("{top}{files}")).collect();
            format!("\n[[{table}]]\ninclude = {include:?}\n{key} = \"schemas/{schema}\"\n")
        };
        RULES.map(rule).concat()
    };
    let taplo = format!("{HEADING}{}", rules("rule", "schema.path"));
    let tombi = format!("{HEADING}{TOMBI_LINTS}{}", rules("schemas", "path"));
    steps.push(configure(folder, &[".taplo.toml", "taplo.toml"], taplo, force)?);
    // A tombi.toml would hide the set-up in a pyproject.toml, which is never ours to replace.
    let project = folder.join("pyproject.toml");
    if !force && fs::read_to_string(&project).is_ok_and(|text| text.contains("[tool.tombi")) {
        steps.push(Step::Kept(project, rules("tool.tombi.schemas", "path")));
    } else {
        steps.push(configure(folder, &["tombi.toml", ".tombi.toml", ".config/tombi.toml"], tombi, force)?);
    }
    Ok(steps)
}

/// `names` are where the tool looks. The first is used if it has no set-up yet.
fn configure(folder: &Path, names: &[&str], text: String, force: bool) -> anyhow::Result<Step> {
    let is_ours = |path: &Path| fs::read_to_string(path).is_ok_and(|old| old.lines().eq(text.lines()));
    match names.iter().map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_ok()) {
        Some(path) if is_ours(&path) => Ok(Step::Unchanged(path)),
        Some(path) if !force => Ok(Step::Kept(path, text)),
        found => write(found.unwrap_or_else(|| folder.join(names[0])), &text),
    }
}

fn write(path: PathBuf, text: &str) -> anyhow::Result<Step> {
    Ok(if write_if_changed(&path, text.as_bytes())? { Step::Wrote(path) } else { Step::Unchanged(path) })
}
