use std::{fs, path::Path};

use packwright_format::schema;
use packwright_loader::{Loader, Role};
use serde_json::{Value, json};

use crate::fixture::{SAMPLE, codes, files, sources};

#[test]
fn the_committed_schemas_are_current() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../schemas");
    for (name, schema) in schema::files() {
        if std::env::var_os("PACKWRIGHT_BLESS").is_some() {
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join(name), format!("{schema:#}\n")).unwrap();
        }
        let committed = fs::read(folder.join(name)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        assert!(
            committed == Some(schema),
            "schemas/{name} is stale: run `PACKWRIGHT_BLESS=1 cargo test --workspace --test loader schemas`"
        );
    }
}

/// The JSON pointer of everything within `value`.
fn pointers(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(table) => table.iter().map(|(key, it)| (key.replace('/', "~1"), it)).collect(),
        Value::Array(list) => list.iter().enumerate().map(|(index, it)| (index.to_string(), it)).collect(),
        _ => Vec::new(),
    };
    let below = |(step, child): (String, &Value)| {
        [String::new()].into_iter().chain(pointers(child)).map(move |rest| format!("/{step}{rest}"))
    };
    children.into_iter().flat_map(below).collect()
}

/// Puts each of a few odd values in every place of the sample's TOML. What an editor marks, the loader refuses; and
/// where an editor sees nothing, the loader finds no wrong type.
#[test]
fn the_schemas_and_the_loader_agree() {
    let odd = [json!(-1), json!(5_000_000_000u64), json!(0.5), json!("x"), json!(true), json!([]), json!({})];
    let sample = files(SAMPLE);
    let (mut disagreements, mut loader) = (Vec::new(), Loader::default());
    for (path, bytes) in &sample {
        let schema = match path.split_once('/').filter(|(pack, _)| *pack != "base").and_then(|(_, path)| Role::of(path))
        {
            Some(Role::Manifest) => schema::of::<packwright_format::Pack>(),
            Some(Role::Content) => schema::content(),
            Some(Role::Test) => schema::of::<packwright_format::Test>(),
            Some(Role::Language) => schema::of::<packwright_format::Language>(),
            _ => continue,
        };
        let (editor, original) = (jsonschema::validator_for(&schema).unwrap(), toml::from_slice(bytes).unwrap());
        assert!(editor.is_valid(&original), "{path}");
        // What `data`, rows and verbs may hold is up to other definitions.
        let is_free =
            |pointer: &str| ["/data/", "/list/", "/each/", "/set/", "/append/"].iter().any(|it| pointer.contains(it));
        for pointer in pointers(&original).iter().filter(|pointer| !is_free(pointer)) {
            for value in &odd {
                let (mut edited, mut files) = (original.clone(), sample.clone());
                *edited.pointer_mut(pointer).unwrap() = value.clone();
                files.insert(path.clone(), toml::to_string(&edited).unwrap().into());
                let outcome = loader.load(&sources(&files));
                let agree = match editor.is_valid(&edited) {
                    true => !codes(&outcome).contains(&"wrong-type"),
                    false => outcome.generation.is_none(),
                };
                disagreements.extend((!agree).then(|| format!("{path}: {pointer} = {value}")));
            }
        }
    }
    assert!(disagreements.is_empty(), "{disagreements:#?}");
}
