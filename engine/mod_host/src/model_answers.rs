//! Checks what a mod answers about models, and turns it into the engine's terms.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use packwright_content::*;
use packwright_mod_api::{self as api, Value};

pub(crate) fn shown(data: &ModelData, slots: &[i64]) -> BTreeMap<String, Value> {
    let value = |property: &DataProperty| match (property.kind, &slots[property.slots.clone()]) {
        (DataType::Bool, numbers) => (numbers[0] != 0).into(),
        (DataType::Enum, numbers) => property.names[numbers[0] as usize].as_str().into(),
        (DataType::Int, numbers) => numbers[0].into(),
        (DataType::List, numbers) => Value::List(numbers.iter().copied().map(Value::Int).collect()),
    };
    data.properties.iter().map(|property| (property.name.clone(), value(property))).collect()
}

/// Sets all of `values` or none. A list that is short keeps the rest as it is.
pub(crate) fn fill(data: &ModelData, values: &[(String, Value)], slots: &mut [i64]) -> Result<(), String> {
    let mut filled = slots.to_vec();
    for (nth, (name, value)) in values.iter().enumerate() {
        let property = data.find(name).ok_or_else(|| format!("\"{}\" has no property {name:.80?}", data.id))?;
        let members = match (property.kind, value) {
            _ if values[..nth].iter().any(|(earlier, _)| earlier == name) => {
                return Err(format!("it sets {name:?} twice"));
            }
            (DataType::List, Value::List(all)) if all.len() <= property.slots.len() => &all[..],
            (DataType::List, _) => {
                return Err(format!("{name:?} is a list of at most {} numbers", property.slots.len()));
            }
            _ => std::slice::from_ref(value),
        };
        for (slot, member) in property.slots.clone().zip(members) {
            let number = match (property.kind, member) {
                (DataType::Bool, Value::Bool(flag)) => Some((*flag).into()),
                (DataType::Enum, Value::Text(text)) => property.parse(text),
                (DataType::Int | DataType::List, Value::Int(number)) => Some(*number),
                _ => None,
            };
            let number = number.filter(|it| property.bounds.contains(it));
            filled[slot] = number.ok_or_else(|| format!("for {name:?}, expected {}", property.expected()))?;
        }
    }
    slots.copy_from_slice(&filled);
    Ok(())
}

pub(crate) fn changes(
    edits: Vec<api::ModelEdit>,
    targets: &[ModelId],
    generation: &Generation,
) -> Result<BTreeMap<ModelId, Vec<Change>>, String> {
    let mut by_model = BTreeMap::<_, Vec<_>>::new();
    for api::ModelEdit { model, change: answered } in edits {
        let target = generation.models.find(&model).filter(|it| targets.contains(it));
        let target = target.ok_or_else(|| format!("it did not register for the model {model:.80?}"))?;
        by_model.entry(target).or_default().push(change(answered, generation)?);
    }
    Ok(by_model)
}

fn change(change: api::Change, generation: &Generation) -> Result<Change, String> {
    Ok(match change {
        api::Change::Replace(it) => Change::Replace(piece(it, generation)?),
        api::Change::Add(it) => Change::Add(piece(it, generation)?),
        api::Change::Retexture { old, new } => {
            Change::Retexture([(texture(&old, generation)?, texture(&new, generation)?)].into())
        }
        api::Change::DropFaces(sides) => Change::DropFaces(sides.into_iter().map(side).collect()),
        api::Change::Transform { rotation, translation, scale } => {
            require_finite([rotation, translation, scale].as_flattened())?;
            Change::Transform(Transform {
                degrees: rotation.into(),
                translation: translation.into(),
                scale: scale.into(),
            })
        }
    })
}

fn piece(piece: api::Piece, generation: &Generation) -> Result<Piece, String> {
    let quad = |quad: api::Quad| {
        require_finite(quad.corners.as_flattened())?;
        if let Some(number) = quad.uvs.as_flattened().iter().find(|it| !(0.0..=16.0).contains(*it)) {
            return Err(format!("a UV is {number}, and not from 0 to 16"));
        }
        Ok(LooseQuad {
            corners: quad.corners.map(|it| Vec3::from(it) / 16.0),
            uvs: quad.uvs.map(|it| Vec2::from(it) / 16.0),
            texture: texture(&quad.texture, generation)?,
            cull: quad.cullface.map(side),
        })
    };
    match piece {
        api::Piece::Model(id) => {
            generation.models.find(&id).map(Piece::Model).ok_or_else(|| format!("there is no model {id:.80?}"))
        }
        api::Piece::Quads(all) => all.into_iter().map(quad).collect::<Result<_, _>>().map(Piece::Quads),
    }
}

fn texture(id: &str, generation: &Generation) -> Result<TextureId, String> {
    generation.textures.find(id).ok_or_else(|| format!("there is no texture {id:.80?}"))
}

fn side(side: api::Side) -> Side {
    Side::ALL[side as usize]
}

fn require_finite(numbers: &[f32]) -> Result<(), String> {
    numbers.iter().find(|it| !it.is_finite()).map_or(Ok(()), |number| Err(format!("a number is {number}")))
}
