//! Models that name a `loader`. Those that are made of plain models become plain.

use packwright_loader::limits;
use serde_json::{Value, json};

use super::mend::Object;
use crate::{merge::Merged, reference::parse_file_id, source::Role};

const MAX_CHILDREN: usize = 64;

/// Returns how the result differs from what the loader would draw. An error says what code draws it.
pub(super) fn make_plain(model: &mut Object, sources: &Merged) -> Result<Option<&'static str>, String> {
    let Some(loader) = model.get("loader").or(model.get("fabric:type")) else { return Ok(None) };
    let loader = loader.as_str().or(loader["id"].as_str()).unwrap_or_default().to_owned();
    model.retain(|key, _| key != "loader" && key != "fabric:type");
    let by_code = || format!("it is drawn by code, that of the model loader `{loader}`");
    match loader.rsplit(':').next().unwrap_or_default().replace('-', "_").as_str() {
        "item_layers" | "elements" => Ok(None),
        "composite" => join_children(model, sources).map(|()| None).ok_or_else(by_code),
        "separate_transforms" | "separate_perspective" => {
            let in_gui = model.remove("perspectives").and_then(|mut all| all.get_mut("gui").map(Value::take));
            let Some(Value::Object(shown)) = in_gui.or(model.remove("base")) else { return Err(by_code()) };
            model.remove("parent");
            model.extend(shown);
            make_plain(model, sources)?;
            Ok(Some("it has a model for each place that it is shown in, and only the inventory's is kept"))
        }
        _ if model.contains_key("elements") || model.get("textures").is_some_and(|it| it.get("layer0").is_some()) => {
            Ok(Some("what its model loader adds in code is dropped, and its plain part is kept"))
        }
        _ => {
            let first = first_variant(model).ok_or_else(by_code)?;
            model.extend(first);
            Ok(Some("its model loader picks among variants in code, and the first is kept"))
        }
    }
}

/// GregTech's machines have a plain model for each thing that they may be doing.
fn first_variant(model: &Object) -> Option<Object> {
    let variant = model.get("variants")?.as_object()?.values().next()?;
    let plain = match variant.get("model").unwrap_or(variant) {
        Value::String(parent) => Object::from_iter([("parent".into(), parent.as_str().into())]),
        inline => inline.as_object()?.clone(),
    };
    (plain.contains_key("parent") && !plain.contains_key("loader")).then_some(plain)
}

/// Gives a composite model its children's boxes. None if one of them is more than boxes.
fn join_children(model: &mut Object, sources: &Merged) -> Option<()> {
    let children = model.get("children")?.as_object().filter(|all| (1..=MAX_CHILDREN).contains(&all.len()))?;
    let is_shown = |name: &String| model.get("visibility").is_none_or(|shown| shown[name] != false);
    let mut textures = model.get("textures").and_then(Value::as_object).cloned().unwrap_or_default();
    let mut elements = Vec::new();
    for (name, child) in children.iter().filter(|(name, _)| is_shown(name)) {
        let (boxes, own) = flatten(child, sources)?;
        // A child's variables are its own, but it sees the parent's too.
        let rename = |variable: &str| match variable.trim_start_matches('#') {
            variable if own.contains_key(variable) => json!(format!("#{name}_{variable}")),
            variable => json!(format!("#{variable}")),
        };
        for (variable, value) in &own {
            let value = match value.as_str().and_then(|text| text.strip_prefix('#')) {
                Some(alias) if alias != variable => rename(alias),
                _ => value.clone(),
            };
            textures.insert(format!("{name}_{variable}"), value);
        }
        for mut element in boxes {
            for face in element.get_mut("faces").and_then(Value::as_object_mut).into_iter().flat_map(Object::values_mut)
            {
                face["texture"] = rename(face.get("texture")?.as_str()?);
            }
            elements.push(element);
        }
    }
    model.retain(|key, _| key != "children" && key != "visibility");
    model.extend([("textures".into(), textures.into()), ("elements".into(), elements.into())]);
    Some(())
}

/// A child's boxes and texture variables, inherited ones included.
fn flatten(child: &Value, sources: &Merged) -> Option<(Vec<Value>, Object)> {
    let parent =
        |model: &Value| sources.file(Role::Model, &parse_file_id(model["parent"].as_str()?).ok()?)?.json().ok();
    let (mut elements, mut textures) = (None, Object::new());
    for model in std::iter::successors(Some(child.clone()), parent).take(limits::MODEL_PARENTS) {
        elements = elements.or_else(|| model["elements"].as_array().cloned());
        for (variable, value) in model["textures"].as_object().into_iter().flatten() {
            textures.entry(variable).or_insert_with(|| value.clone());
        }
    }
    Some((elements?, textures))
}
