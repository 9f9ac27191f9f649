//! Items: which there are, how they stack and how they look.

mod look;

use std::collections::BTreeMap;

use packwright_base::Id;
use packwright_format::Int;
use serde::Deserialize;

use crate::{
    Kind,
    block::WrittenBlock,
    convert::Conversion,
    model::{Models, StandIns},
    reference::spell,
    source::Role,
    toml_text::Table,
};
use look::Look;

pub(crate) struct Items(BTreeMap<Id, Item>);

#[derive(Default)]
struct Item {
    max_stack: Option<i64>,
    /// With the path of the file that gave it.
    look: Option<(String, Look)>,
}

#[derive(Deserialize)]
struct ComponentsFile {
    components: Components,
}

#[derive(Deserialize)]
struct Components {
    #[serde(rename = "minecraft:max_stack_size")]
    max_stack_size: Option<Int<1, 99>>,
}

impl Items {
    /// A file that cannot be parsed still shows that its item exists, so the item's recipes are kept.
    pub(crate) fn read(run: &mut Conversion) -> Self {
        let files = [Role::ItemLook, Role::ItemComponents].into_iter().flat_map(|role| run.source.files(role));
        let mut items: BTreeMap<_, _> = files.map(|file| (file.id.clone(), Item::default())).collect();
        let map = run.map;
        for (file, look) in run.source.parse(Role::ItemLook, &mut run.notes, |file| look::pick(&file.json()?, map)) {
            items.entry(file.id.clone()).or_default().look = Some((file.path.clone(), look));
        }
        for (file, report) in
            run.source.parse(Role::ItemComponents, &mut run.notes, |file| file.json::<ComponentsFile>())
        {
            items.entry(file.id.clone()).or_default().max_stack = report.components.max_stack_size.map(Int::get);
            run.notes.drop_field("an item's default components, but for its stack size");
        }
        Self(items)
    }

    pub(crate) fn contains(&self, id: &Id) -> bool {
        self.0.contains_key(id)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn models(&self) -> impl Iterator<Item = &Id> {
        let looks = self.0.values().filter_map(|item| item.look.as_ref());
        looks.filter(|(_, look)| !look.drawn_by_code).map(|(_, look)| &look.model)
    }

    /// Returns whether the item is new.
    pub(crate) fn declare(&mut self, id: &Id) -> bool {
        !self.contains(id) && self.0.insert(id.clone(), Item::default()).is_none()
    }

    pub(crate) fn write(
        &self,
        run: &mut Conversion,
        blocks: &BTreeMap<Id, WrittenBlock>,
        models: &Models,
        stand_ins: &mut StandIns,
    ) {
        let default_stack = packwright_format::Item::default().max_stack.get();
        let mut definitions = Vec::new();
        for (id, item) in &self.0 {
            let block = blocks.get(id).filter(|block| block.makes_item);
            let mut table = Table::default();
            if let Some(max_stack) = item.max_stack.filter(|&max_stack| max_stack != default_stack) {
                table.set("max_stack", max_stack);
            }
            if let Some((file, look)) = &item.look
                && let Some(model) = model_name(run, file, look, models, stand_ins)
            {
                let own = Id::new(id.namespace(), &format!("item/{}", id.name()));
                let by_default = if models.has_model_or_texture(&own) {
                    Some(own.name())
                } else {
                    block.and_then(|block| block.only_model.as_deref())
                };
                if by_default != Some(&model) {
                    table.set("model", model);
                }
                table.set_list("tints", &look.tints);
            }
            let remainder = run.map.remainder.iter().find(|rule| rule.items.iter().any(|item| item.id() == id));
            if let Some(left) = remainder.map(|rule| rule.leaves.id()).filter(|left| self.contains(left)) {
                table.set("remainder", spell(left, &run.source.pack_id));
            }
            if block.is_none() || !table.is_empty() {
                definitions.push((id.name(), table.definition("item", id.name())));
            }
        }
        run.output.add_grouped("items", definitions);
    }
}

fn model_name(
    run: &mut Conversion,
    file: &str,
    look: &Look,
    models: &Models,
    stand_ins: &mut StandIns,
) -> Option<String> {
    if !models.contains(&look.model) {
        let reason = format!("its model `{}` is missing or was left out, so it has the default look", look.model);
        run.notes.guess(Kind::Item, file, reason);
        return None;
    }
    for guess in &look.guesses {
        run.notes.guess(Kind::Item, file, *guess);
    }
    if look.drawn_by_code {
        run.notes.guess(Kind::Item, file, StandIns::REASON);
        return Some(stand_ins.cube_of(models.particle(&look.model)));
    }
    if let Some(fault) = models.texture_fault(&look.model) {
        run.notes.guess(Kind::Item, file, fault);
    }
    Some(look.model.name().into())
}
