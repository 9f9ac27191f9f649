//! What a model inherits.

use packwright_base::Id;
use packwright_loader::limits;

use super::{
    built_in,
    draft::{Draft, Texture},
};
use crate::output::ENGINE;

/// A built-in parent has parents of its own.
const MAX_LENGTH: usize = limits::MODEL_PARENTS - 6;

/// A model, then its parents.
pub(super) struct Lineage<'a> {
    pub drafts: Vec<&'a Draft<'a>>,
    /// Whether it ends in a built-in parent that draws something.
    pub built_in_shape: bool,
    /// Why it ends before its root.
    pub fault: Option<String>,
}

impl<'a> Lineage<'a> {
    pub(super) fn of(first: &'a Draft<'a>, find: impl Fn(&Id) -> Option<&'a Draft<'a>>) -> Self {
        let (mut drafts, mut last, mut built_in_shape) = (vec![first], first, false);
        let lacks = |parent: &str| Some(format!("it inherits from `{parent}`, which is missing or was left out"));
        let fault = loop {
            match &last.parent {
                _ if last.fault.is_some() && drafts.len() == 1 => break last.fault.clone(),
                _ if last.fault.is_some() => break lacks(last.file.id.as_str()),
                None => break None,
                Some(Err(name)) if name.ends_with("builtin/entity") => {
                    break Some("it is drawn by code, as its parent `builtin/entity` says".into());
                }
                Some(Err(name)) => break lacks(name),
                Some(Ok(_)) if drafts.len() >= MAX_LENGTH => {
                    break Some(format!("its parents form a loop, or a chain of {MAX_LENGTH} or more"));
                }
                Some(Ok(parent)) => match (built_in::draws(parent), find(parent)) {
                    (Some(draws), _) => {
                        built_in_shape = draws;
                        break None;
                    }
                    (_, Some(next)) => last = next,
                    _ => break lacks(parent.as_str()),
                },
            }
            drafts.push(last);
        };
        Self { drafts, built_in_shape, fault }
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.built_in_shape && self.face_variables().next().is_none()
    }

    fn face_variables(&self) -> impl Iterator<Item = &'a String> + use<'a> {
        self.drafts.iter().find_map(|draft| draft.faces.as_ref()).into_iter().flatten()
    }

    /// The variables that may be drawn with, each with what it comes to.
    pub(super) fn drawn_textures(&self) -> impl Iterator<Item = (&'a String, Option<&'a Texture>)> {
        let inherited = self.drafts.iter().filter(|_| self.built_in_shape).flat_map(|draft| draft.textures.keys());
        let variables = self.face_variables().chain(inherited.filter(|variable| *variable != "particle"));
        variables.map(|variable| (variable, self.texture(variable)))
    }

    /// What a stand-in for it shows: its particle texture, or failing that any other.
    pub(super) fn telling_texture(&self) -> Option<&'a Id> {
        let all = self.drafts.iter().flat_map(|draft| draft.textures.values());
        self.texture("particle").into_iter().chain(all).find_map(|texture| match texture {
            Texture::Set(home) if home.namespace() != ENGINE => Some(home),
            _ => None,
        })
    }

    /// None if the variable is unbound, or leads back to itself.
    fn texture(&self, variable: &str) -> Option<&'a Texture> {
        let value_of = |variable: &str| self.drafts.iter().find_map(|draft| draft.textures.get(variable));
        let follow = |value: &&Texture| if let Texture::Alias(other) = value { value_of(other) } else { None };
        let mut values = std::iter::successors(value_of(variable), follow).take(limits::NESTING);
        values.find(|value| !matches!(value, Texture::Alias(_)))
    }
}
