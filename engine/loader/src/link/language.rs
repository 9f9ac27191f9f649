use std::collections::BTreeMap;

use packwright_content::*;
use rayon::prelude::*;

use super::{Finding, Linker, Miss, Scope};
use crate::{definition::Kind, parse::Whole};

pub(super) fn link(linker: &Linker<'_>) -> BTreeMap<String, Language> {
    let files = linker.files.iter().enumerate().filter_map(|(file, loaded)| match &loaded.parsed.whole {
        Whole::Language(code, written) => Some((file, code, &**written)),
        _ => None,
    });
    let link = |(file, code, written)| (code, wordings(&Scope::file(linker, file), written), written);
    let mut languages = BTreeMap::<String, Language>::new();
    let linked: Vec<(&String, _, _)> = files.collect::<Vec<_>>().into_par_iter().map(link).collect();
    for (code, wordings, written) in linked {
        let language = languages.entry(code.clone()).or_default();
        language.wordings.extend(wordings);
        language.texts.extend(written.text.clone());
    }
    languages.par_iter_mut().for_each(|(_, it)| it.wordings.sort_by_key(|(named, _)| *named));
    languages
}

type Naming = fn(u32) -> Named;

fn wordings(scope: &Scope<'_>, written: &packwright_format::Language) -> Vec<(Named, Wording)> {
    let tables: [(_, _, Naming); _] = [
        (Kind::Item, &written.item, |n| Named::Item(ItemId(n))),
        (Kind::Fluid, &written.fluid, |n| Named::Fluid(FluidId(n))),
        (Kind::Block, &written.block, |n| Named::Block(BlockId(n))),
        (Kind::Machine, &written.machine, |n| Named::Machine(MachineId(n))),
        (Kind::Creature, &written.creature, |n| Named::Creature(CreatureId(n))),
        (Kind::Reserve, &written.resource, |n| Named::Reserve(ReserveId(n))),
        (Kind::Ability, &written.ability, |n| Named::Ability(AbilityId(n))),
        (Kind::RecipeType, &written.recipe_type, |n| Named::RecipeType(RecipeTypeId(n))),
    ];
    let (root, mut all) = (scope.root(), Vec::new());
    let (linker, vantage) = (root.linker(), root.vantage());
    for (kind, table, named) in tables {
        for (name, wording) in table {
            // A language file has no `when_pack`, so it may name what is not loaded this time.
            let is_optional = |id: &Id| {
                linker.absences.find(kind, id).is_some()
                    || linker.pack(id.namespace()).is_none() && vantage.pack.is_optional(id.namespace())
            };
            match vantage.look_up_itself(kind, name) {
                Ok(number) => all.push((named(number as u32), wording.0.clone())),
                Err(Miss::Unknown) if vantage.meanings(name).iter().any(is_optional) => {}
                Err(miss) => {
                    let finding = root.key(kind.table()).key(name).finding_for(kind, name, miss);
                    finding.into_iter().for_each(|it| linker.add_finding(Finding::at_key(it)));
                }
            }
        }
    }
    all
}
