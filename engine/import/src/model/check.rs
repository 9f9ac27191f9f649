//! What the loader asks of one model, beyond its form.

use packwright_base::Id;
use packwright_format::{Model, Rotation};

use super::StandIns;
use crate::{reference::parse_id, source::File};

const MAX_QUADS: usize = 4096;
const RENDER_TYPES: [&str; 6] = ["solid", "cutout", "cutout_mipped", "cutout_mipped_all", "translucent", "tripwire"];

pub(super) fn parse(file: &File) -> Result<Model, String> {
    if is_reserved(&file.id) {
        return Err("its name is kept for models that the engine or import supplies".into());
    }
    // Serde would also read a list as a model's fields in order.
    if !file.bytes.trim_ascii_start().starts_with(b"{") {
        return Err("it is not a JSON object".into());
    }
    let model: Model = file.json()?;
    for texture in model.textures.values().filter(|texture| !texture.sprite.starts_with('#')) {
        parse_id(&texture.sprite)?;
    }
    if let Some(render_type) = &model.render_type
        && !RENDER_TYPES.contains(&render_type.strip_prefix("minecraft:").unwrap_or(render_type))
    {
        return Err(format!("its `render_type` is none of {}", RENDER_TYPES.join(", ")));
    }
    let elements = model.elements.as_deref().unwrap_or_default();
    if !elements.iter().filter_map(|element| element.rotation.as_ref()).all(has_one_form) {
        return Err("a rotation needs either `axis` and `angle`, or some of `x`, `y` and `z`".into());
    }
    if elements.iter().map(|element| element.faces.len()).sum::<usize>() > MAX_QUADS {
        return Err(format!("it has more than {MAX_QUADS} faces"));
    }
    Ok(model)
}

fn is_reserved(id: &Id) -> bool {
    [StandIns::FOLDER, "builtin/"].iter().any(|folder| id.name().starts_with(folder))
}

fn has_one_form(rotation: &Rotation) -> bool {
    let by_axes = rotation.x.or(rotation.y).or(rotation.z).is_some();
    rotation.axis.is_some() == rotation.angle.is_some() && !(by_axes && rotation.axis.is_some())
}
