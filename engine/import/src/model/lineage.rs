//! What a model inherits.

use packwright_base::Id;
use packwright_format::Model;

/// A model, then its parents.
pub(super) struct Lineage<'a> {
    pub ids: Vec<&'a Id>,
    pub models: Vec<&'a Model>,
    /// Whether it ends in a built-in parent that draws something.
    pub built_in_shape: bool,
}

impl<'a> Lineage<'a> {
    /// The variable that each face names.
    pub(super) fn face_textures(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let elements = self.models.iter().find_map(|model| model.elements.as_ref()).into_iter().flatten();
        elements.flat_map(|element| element.faces.values()).map(|face| face.texture.trim_start_matches('#'))
    }

    /// None if the variable is unbound, or leads back to itself.
    pub(super) fn texture(&self, variable: &str) -> Option<&'a str> {
        let value_of =
            |variable: &str| self.models.iter().find_map(|model| Some(&*model.textures.get(variable)?.sprite));
        let variable_count = self.models.iter().map(|model| model.textures.len()).sum();
        let values = std::iter::successors(value_of(variable), |value| value_of(value.strip_prefix('#')?));
        values.take(variable_count).find(|value| !value.starts_with('#'))
    }
}
