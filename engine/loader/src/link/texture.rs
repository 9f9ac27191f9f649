use std::sync::{Arc, LazyLock};

use packwright_base::Id;
use packwright_content::Texture;

use super::Linker;
use crate::{
    built_in::ENGINE,
    definition::{Animation, Body, Definition, Kind},
};

/// The first texture of every generation.
pub(super) static MISSING: LazyLock<Definition> = LazyLock::new(|| {
    let pixel =
        |index: usize| if (index / 64 + index / 4).is_multiple_of(2) { [214, 64, 196, 255] } else { [36, 28, 44, 255] };
    let texture = Texture { width: 16, height: 16, pixels: (0..256).map(pixel).collect(), png: Arc::default() };
    Definition::new(Kind::Texture, Id::new(ENGINE, "missing"), Some(Body::Texture(Box::new(Arc::new(texture)))))
});

pub(super) fn link(linker: &Linker<'_>) -> Vec<Option<Arc<Texture>>> {
    linker.link_each(Kind::Texture, |at, texture: &Arc<Texture>| {
        let number = linker.names(Kind::Animation).find(at.id().as_str());
        let animation = number.and_then(|number| linker.declared(Kind::Animation)[number].definition.value());
        Some(animation.map_or_else(|| texture.clone(), |animation| Arc::new(first_frame(texture, animation))))
    })
}

fn first_frame(strip: &Texture, animation: &Animation) -> Texture {
    let (width, height) = match (animation.width, animation.height) {
        (None, None) => (strip.width.min(strip.height), strip.width.min(strip.height)),
        (width, height) => (
            width.map_or(strip.width, |it| it.get().min(strip.width)),
            height.map_or(strip.height, |it| it.get().min(strip.height)),
        ),
    };
    let rows = strip.pixels.chunks(strip.width as usize).take(height as usize);
    Texture {
        width,
        height,
        pixels: rows.flat_map(|row| &row[..width as usize]).copied().collect(),
        png: strip.png.clone(),
    }
}
