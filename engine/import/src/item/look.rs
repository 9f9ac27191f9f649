//! Picks one model from an item's tree of choices: what a fresh one shows in an inventory.

use packwright_base::Id;
use packwright_format::Color;
use serde_json::Value;

use crate::{map::Map, model::Piece, reference::parse_file_id};

pub(super) struct Look {
    /// For what is drawn by code, this supplies only the particle texture.
    pub model: Id,
    /// If it is made of several models that may be joined, all of them. `model` is then the first.
    pub pieces: Vec<Piece>,
    pub drawn_by_code: bool,
    pub tints: Vec<Color>,
    /// How it differs from the tree.
    pub guesses: Vec<&'static str>,
}

impl Look {
    pub(super) const FIRST_OF_SEVERAL: &str = "it is made of several models, and only the first is kept";

    /// Before 1.21.4, an item had no tree, and was drawn with the model of its name.
    pub(super) fn plain(model: Id) -> Self {
        Self { model, pieces: Vec::new(), drawn_by_code: false, tints: Vec::new(), guesses: Vec::new() }
    }
}

pub(super) fn pick(definition: &Value, map: &Map) -> Result<Look, String> {
    const ONE_OF_SEVERAL: &str = "its look changes with its use or components, and only the default is kept";
    let mut guesses = Vec::new();
    let mut node = &definition["model"];
    loop {
        let node_type = id_in(node, "type")?;
        let (guess, next) = match node_type.as_str() {
            "minecraft:model" => {
                let sources = node["tints"].as_array().map_or(&[][..], Vec::as_slice);
                let tints: Vec<_> = sources.iter().map(|source| tint(source, map)).collect();
                if tints.contains(&None) {
                    guesses.push("a tint that is worked out in code is left white");
                }
                let tints = tints.into_iter().map(|tint| tint.unwrap_or(Color([255; 3]))).collect();
                return Ok(Look { tints, guesses, ..Look::plain(id_in(node, "model")?) });
            }
            // The stand-in is the whole story, so earlier choices go unmentioned.
            "minecraft:special" => {
                let model = id_in(node, "base")?;
                return Ok(Look { drawn_by_code: true, ..Look::plain(model) });
            }
            "minecraft:composite" => {
                match node["models"].as_array().and_then(|all| all.iter().map(piece).collect::<Option<Vec<_>>>()) {
                    Some(pieces) if pieces.len() > 1 => {
                        let first = Look::plain(pieces[0].0.clone());
                        return Ok(Look { pieces, guesses, ..first });
                    }
                    _ => (Look::FIRST_OF_SEVERAL, &node["models"][0]),
                }
            }
            "minecraft:condition" => (ONE_OF_SEVERAL, &node["on_false"]),
            "minecraft:select" => (ONE_OF_SEVERAL, selected(node)),
            "minecraft:range_dispatch" => (ONE_OF_SEVERAL, at_zero(node)),
            _ => {
                let named = ["model", "base"].into_iter().find_map(|key| id_in(node, key).ok());
                let model = named.ok_or(format!("`{node_type}` is not a kind of item model that import knows"))?;
                guesses.push("a mod's code chooses its look, and the model that it starts from is kept");
                return Ok(Look { guesses, ..Look::plain(model) });
            }
        };
        guesses.push(guess);
        node = next;
    }
}

/// None unless it is a plain model with no tints, which may be moved but not turned or scaled.
fn piece(node: &Value) -> Option<Piece> {
    let transformation = node.get("transformation").map_or(Some(Default::default()), |it| it.as_object().cloned())?;
    let numbers = |key: &str, default: &[f64]| match transformation.get(key) {
        Some(list) => serde_json::from_value::<Vec<f64>>(list.clone()).ok(),
        None => Some(default.to_vec()),
    };
    let unturned: &[f64] = &[0.0, 0.0, 0.0, 1.0];
    let is_rigid = [("left_rotation", unturned), ("right_rotation", unturned), ("scale", &[1.0; 3])]
        .iter()
        .all(|(key, default)| numbers(key, default).as_deref() == Some(default));
    let shift = <[f64; 3]>::try_from(numbers("translation", &[0.0; 3])?).ok()?.map(|blocks| blocks * 16.0);
    let is_plain = id_in(node, "type").ok()?.as_str() == "minecraft:model" && node.get("tints").is_none();
    (is_plain && is_rigid).then_some((id_in(node, "model").ok()?, shift))
}

fn id_in(node: &Value, key: &str) -> Result<Id, String> {
    parse_file_id(node[key].as_str().ok_or_else(|| format!("an item model has no `{key}`"))?)
}

fn selected(node: &Value) -> &Value {
    let by_context = id_in(node, "property").is_ok_and(|id| id.as_str() == "minecraft:display_context");
    let is_for_gui = |case: &&Value| {
        let when = &case["when"];
        by_context && when.as_array().map_or(when == "gui", |contexts| contexts.iter().any(|context| context == "gui"))
    };
    let for_gui = node["cases"].as_array().into_iter().flatten().find(is_for_gui);
    for_gui.map(|case| &case["model"]).or(node.get("fallback")).unwrap_or(&node["cases"][0]["model"])
}

fn at_zero(node: &Value) -> &Value {
    let entries = node["entries"].as_array().into_iter().flatten();
    let reached = entries.filter_map(|entry| Some((entry["threshold"].as_f64().filter(|&from| from <= 0.0)?, entry)));
    let highest = reached.max_by(|a, b| a.0.total_cmp(&b.0));
    highest.map(|(_, entry)| &entry["model"]).or(node.get("fallback")).unwrap_or(&node["entries"][0]["model"])
}

fn tint(source: &Value, map: &Map) -> Option<Color> {
    let Some(color) = source.get("value").or(source.get("default")) else {
        return map.tint_sources.get(id_in(source, "type").ok().as_ref()?).copied();
    };
    if let Some(packed) = color.as_i64() {
        let [.., red, green, blue] = packed.to_be_bytes();
        return Some(Color([red, green, blue]));
    }
    let channel = |nth: usize| Some((color[nth].as_f64()? * 255.0) as u8);
    Some(Color([channel(0)?, channel(1)?, channel(2)?]))
}
