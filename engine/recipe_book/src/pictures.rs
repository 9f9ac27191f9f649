//! Resolves the names in what a mod supplies.

use packwright_content::{Catalog, Identity, Ingredient, Resource, TraitType};
use packwright_mod_api::SlotDisplay;

use crate::{DisplayError, Picture};

pub(crate) struct Painter<'a> {
    pub catalog: &'a Catalog,
    /// Of the recipes' type.
    pub fuel: &'a Picture,
}

impl Painter<'_> {
    pub(crate) fn picture(&self, slot: &SlotDisplay) -> Result<Picture, DisplayError> {
        Ok(match slot {
            SlotDisplay::Empty => Picture::default(),
            SlotDisplay::AnyFuel => self.fuel.clone(),
            SlotDisplay::Item(name) => Picture::of(&Ingredient::One(self.item(name)?), 1),
            SlotDisplay::Stack(stack) if stack.amount == 0 => return Err(DisplayError::Layout("a stack of none")),
            SlotDisplay::Stack(stack) => Picture::of(&Ingredient::One(self.resource(&stack.resource)?), stack.amount),
            SlotDisplay::Tag(name) => Picture::of(self.tag(name)?, 1),
            SlotDisplay::WithAnyPotion(slot) => self.with_component(slot, "potion_contents", true)?,
            SlotDisplay::OnlyWithComponent(slot, name) => self.with_component(slot, name, false)?,
            SlotDisplay::Dyed { dye, target } => {
                self.picture(dye).and(self.with_component(target, "dyed_color", true))?
            }
            SlotDisplay::Trimmed { base, material } => {
                self.picture(material).and(self.with_component(base, "trim", true))?
            }
            SlotDisplay::WithRemainder { input, remainder } => self.picture(remainder).and(self.picture(input))?,
            SlotDisplay::Composite(all) => {
                Picture(all.iter().map(|it| self.picture(it).map(|it| it.0)).collect::<Result<Vec<_>, _>>()?.concat())
            }
        })
    }

    /// What a placement's list of names accepts.
    pub(crate) fn ingredient(&self, names: &[String]) -> Result<Ingredient, DisplayError> {
        let members = |name: &String| match name.strip_prefix('#') {
            Some(tag) => self.tag(tag).map(|it| it.members().to_vec()),
            None if name.contains('{') => self.item(name).map(|it| vec![it]),
            None => self.item(name).map(|it| self.decorated(it).map(|(_, form)| form).chain([it]).collect()),
        };
        Ok(names.iter().map(members).collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    fn resource(&self, name: &str) -> Result<Resource, DisplayError> {
        self.catalog.find_resource(name).ok_or_else(|| DisplayError::Unknown("resource", name.into()))
    }

    fn item(&self, name: &str) -> Result<Resource, DisplayError> {
        let found = self.catalog.find_resource(name).filter(|it| self.catalog.resource_kind(*it) == TraitType::Items);
        found.ok_or_else(|| DisplayError::Unknown("item", name.into()))
    }

    fn tag(&self, name: &str) -> Result<&Ingredient, DisplayError> {
        let tags = &self.catalog.generation().recipe_books.item_tags;
        tags.get(name).ok_or_else(|| DisplayError::Unknown("item tag", name.into()))
    }

    /// The forms of a resource's item that have components, each with their text.
    fn decorated(&self, resource: Resource) -> impl Iterator<Item = (&str, Resource)> {
        let generation = self.catalog.generation();
        generation.item_of(resource).into_iter().flat_map(|item| {
            let forms = generation.decorated.range((item, "".into())..).take_while(move |((of, _), _)| *of == item);
            forms.map(|((_, text), form)| (&**text, *form))
        })
    }

    /// Only the forms that some recipe gives exist, so those are what a component can be shown with.
    fn with_component(&self, slot: &SlotDisplay, name: &str, keeps_others: bool) -> Result<Picture, DisplayError> {
        let has_it = |text: &str| {
            let components = serde_json::from_str::<serde_json::Map<_, _>>(text).unwrap_or_default();
            components.keys().any(|key| key == name || key.split_once(':').is_some_and(|(_, bare)| bare == name))
        };
        let forms = |&member: &Resource| {
            let identity = self.catalog.generation().resource(member).map(|it| &it.identity);
            let is_plain = matches!(identity, Some(Identity::Item { components: None, .. }));
            let having = self.decorated(member).filter(|(text, form)| (is_plain || *form == member) && has_it(text));
            let having: Vec<_> = having.map(|(_, form)| form).collect();
            if having.is_empty() && keeps_others { vec![member] } else { having }
        };
        let runs = self.picture(slot)?.0.into_iter();
        Ok(Picture(runs.map(|(all, amount)| (all.members().iter().flat_map(forms).collect(), amount)).collect()))
    }
}
