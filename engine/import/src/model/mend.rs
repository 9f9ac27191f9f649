//! Makes a model's JSON into what the loader accepts. Minecraft passes over much that the loader refuses.

use std::collections::BTreeSet;

use packwright_format::{DisplayContext, Element, Face, GuiLight, Int, Model, Rotation, Side, Sprite, Transform};
use packwright_loader::limits;
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeOwned},
};
use serde_json::{Map, Value, json};

pub(super) type Object = Map<String, Value>;

const RENDER_TYPES: [&str; 6] = ["solid", "cutout", "cutout_mipped", "cutout_mipped_all", "translucent", "tripwire"];

/// What was taken out of a model.
#[derive(Default)]
pub(super) struct Pruned(pub BTreeSet<String>);

impl Pruned {
    pub(super) fn mend(&mut self, model: &mut Object) {
        self.keep_fields_of::<Model>(model);
        self.keep_if(model, "ambientocclusion", Value::is_boolean);
        self.keep_if(model, "gui_light", is::<GuiLight>);
        self.keep_if(model, "render_type", |json| {
            json.as_str().is_some_and(|name| RENDER_TYPES.contains(&name.strip_prefix("minecraft:").unwrap_or(name)))
        });
        if let Some(Value::Object(display)) = model.get_mut("display") {
            self.keep_keys(display, |key| is::<DisplayContext>(&key.into()));
            display.values_mut().filter_map(Value::as_object_mut).for_each(|it| self.keep_fields_of::<Transform>(it));
        }
        if let Some(Value::Object(textures)) = model.get_mut("textures") {
            textures.values_mut().filter_map(Value::as_object_mut).for_each(|it| self.keep_fields_of::<Sprite>(it));
        }
        let elements = model.get_mut("elements").and_then(Value::as_array_mut).into_iter().flatten();
        elements.filter_map(Value::as_object_mut).for_each(|element| self.mend_element(element));
    }

    fn mend_element(&mut self, element: &mut Object) {
        self.keep_fields_of::<Element>(element);
        self.keep_if(element, "shade", Value::is_boolean);
        if let Some(Value::Object(rotation)) = element.get_mut("rotation") {
            self.keep_fields_of::<Rotation>(rotation);
            rotation.entry("origin").or_insert(json!([8, 8, 8]));
        }
        let faces = element.entry("faces").or_insert(json!({})).as_object_mut().into_iter().flat_map(Map::values_mut);
        for face in faces.filter_map(Value::as_object_mut) {
            self.keep_fields_of::<Face>(face);
            self.keep_if(face, "cullface", is::<Side>);
            self.keep_if(face, "tintindex", is::<Int<-1, 255>>);
        }
    }

    fn keep_fields_of<T: DeserializeOwned>(&mut self, object: &mut Object) {
        let mut fields = FieldNames(&[]);
        // It fails on purpose, once it has heard the names.
        _ = T::deserialize(&mut fields);
        self.keep_keys(object, |key| fields.0.contains(&key));
    }

    fn keep_keys(&mut self, object: &mut Object, is_known: impl Fn(&str) -> bool) {
        object.retain(|key, _| {
            self.0.extend((!is_known(key)).then(|| format!("a model's `{key}`")));
            is_known(key)
        });
    }

    fn keep_if(&mut self, object: &mut Object, key: &str, is_usable: impl Fn(&Value) -> bool) {
        if let Some(value) = object.get(key).filter(|value| !is_usable(value)) {
            self.0.insert(format!("a model's `{key}` of {value}"));
            object.retain(|own, _| own != key);
        }
    }
}

fn is<T: DeserializeOwned>(json: &Value) -> bool {
    T::deserialize(json).is_ok()
}

/// What the loader asks of one mended model.
pub(super) fn check(json: &Object) -> Result<Model, String> {
    let model = Model::deserialize(json).map_err(|error| format!("it has an unexpected form: {error}"))?;
    let elements = model.elements.as_deref().unwrap_or_default();
    if !elements.iter().filter_map(|element| element.rotation.as_ref()).all(has_one_form) {
        return Err("a rotation needs either `axis` and `angle`, or some of `x`, `y` and `z`".into());
    }
    if elements.iter().map(|element| element.faces.len()).sum::<usize>() > limits::MODEL_QUADS {
        return Err(format!("it has more than {} faces", limits::MODEL_QUADS));
    }
    Ok(model)
}

fn has_one_form(rotation: &Rotation) -> bool {
    let by_axes = rotation.x.or(rotation.y).or(rotation.z).is_some();
    rotation.axis.is_some() == rotation.angle.is_some() && !(by_axes && rotation.axis.is_some())
}

/// Asks a type of the format which keys it has, so that they are not listed a second time here.
struct FieldNames(&'static [&'static str]);

impl<'de> Deserializer<'de> for &mut FieldNames {
    type Error = de::value::Error;

    fn deserialize_any<V: de::Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(de::Error::custom(""))
    }

    fn deserialize_struct<V: de::Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        self.0 = fields;
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
