//! Forge's, NeoForge's and Fabric's load conditions, judged as if the sources were all the mods there are.

use std::collections::BTreeSet;

use packwright_base::{Id, is_namespace};
use serde_json::{Map as Object, Value};

use crate::{map::Map, merge::Merged, reference::parse_id, registry::Registry, tag::Tags};

/// Where each loader looks for them. A file for several loaders says the same under each.
const KEYS: [&str; 5] =
    ["neoforge:conditions", "fabric:load_conditions", "forge:conditions", "forge:condition", "conditions"];
const ALWAYS_LOADED: [&str; 6] = ["minecraft", "forge", "neoforge", "fabric", "fabric-api", "fabricloader"];

/// All that a condition or an ingredient may ask about.
#[derive(Clone, Copy)]
pub(crate) struct World<'a> {
    pub sources: &'a Merged,
    pub map: &'a Map,
    pub items: (&'a Registry<'a>, &'a Tags<'a>),
    pub blocks: (&'a Registry<'a>, &'a Tags<'a>),
    pub fluids: (&'a Registry<'a>, &'a Tags<'a>),
}

#[derive(Clone)]
pub(crate) struct Verdict {
    pub holds: bool,
    /// The fact that settles it.
    because: String,
    /// If it does not hold, the absent mods with which it would. Empty if more than that is amiss.
    pub waits_for: BTreeSet<String>,
}

/// An error is a condition that cannot be judged.
type Judged = Result<Verdict, String>;

impl Verdict {
    fn new(holds: bool, because: impl Into<String>) -> Self {
        Self { holds, because: because.into(), waits_for: BTreeSet::new() }
    }

    fn not(self) -> Self {
        Self::new(!self.holds, self.because)
    }

    /// Why a file is left out when this does not hold.
    pub(crate) fn reason(&self) -> String {
        format!("its load conditions do not hold, because {}", self.because)
    }
}

impl World<'_> {
    /// Takes the conditions out of a file's fields. None if it has none.
    pub(crate) fn take_conditions(&self, fields: &mut Object<String, Value>) -> Result<Option<Verdict>, String> {
        let sets: Vec<_> = KEYS.iter().filter_map(|key| fields.remove(*key)).collect();
        let judge = |set: &Value| {
            let conditions = set.as_array().map_or(std::slice::from_ref(set), Vec::as_slice);
            settled_by(false, conditions.iter().map(|condition| self.judge(condition)))
        };
        sets.iter().map(judge).reduce(Result::or).transpose()
    }

    fn judge(&self, json: &Value) -> Judged {
        let id = json["condition"].as_str().or(json["type"].as_str()).ok_or("a load condition has no `type`")?;
        let id = parse_id(id)?;
        if let Some(rule) = self.map.condition.get(&id) {
            let is_exception = rule.except.iter().any(|(field, values)| values.iter().any(|it| json[field] == **it));
            let holds = rule.holds != is_exception;
            return Ok(Verdict::new(holds, format!("the map makes `{id}` {holds}")));
        }
        let lacks = |key: &str| format!("its load condition `{id}` has no usable `{key}`");
        let text = |key: &str| json[key].as_str().ok_or_else(|| lacks(key));
        let values = || json["values"].as_array().map(|list| list.iter()).ok_or_else(|| lacks("values"));
        let texts =
            || values()?.map(|value| value.as_str().ok_or_else(|| lacks("values"))).collect::<Result<Vec<_>, _>>();
        let registry = json["registry"].as_str().unwrap_or("item");
        let is_loaders = ["forge", "neoforge", "fabric"].contains(&id.namespace());
        match if is_loaders { id.name() } else { "" } {
            "true" | "always" => Ok(Verdict::new(true, format!("`{id}` always holds"))),
            "false" | "never" => Ok(Verdict::new(false, format!("`{id}` never holds"))),
            "not" => self.judge(&json["value"]).map(Verdict::not),
            "and" => settled_by(false, values()?.map(|inner| self.judge(inner))),
            "or" => settled_by(true, values()?.map(|inner| self.judge(inner))),
            "mod_loaded" => self.is_loaded(text("modid")?),
            "all_mods_loaded" => settled_by(false, texts()?.into_iter().map(|id| self.is_loaded(id))),
            "any_mods_loaded" | "any_mod_loaded" => settled_by(true, texts()?.into_iter().map(|id| self.is_loaded(id))),
            "item_exists" => self.exists("item", text("item")?),
            "registered" => self.exists(registry, text("value")?),
            "registry_contains" => settled_by(false, texts()?.into_iter().map(|id| self.exists(registry, id))),
            "tag_empty" => self.is_filled(registry, text("tag")?).map(Verdict::not),
            name @ ("tags_populated" | "item_tags_populated" | "block_tags_populated" | "fluid_tags_populated") => {
                let registry = name.strip_suffix("_tags_populated").unwrap_or(registry);
                settled_by(false, texts()?.into_iter().map(|tag| self.is_filled(registry, tag)))
            }
            _ => Err(format!("`{id}` is not a load condition that import or the map knows")),
        }
    }

    fn is_loaded(&self, id: &str) -> Judged {
        if ALWAYS_LOADED.contains(&id) {
            return Ok(Verdict::new(true, format!("`{id}` counts as loaded")));
        }
        let holds = self.sources.has_mod(id);
        let verdict = Verdict::new(holds, format!("`{id}` is {}among the sources", if holds { "" } else { "not " }));
        let may_come = !holds && is_namespace(id) && !self.sources.is_reserved(id);
        Ok(Verdict { waits_for: may_come.then(|| id.into()).into_iter().collect(), ..verdict })
    }

    fn exists(&self, registry: &str, id: &str) -> Judged {
        let holds = self.registry(registry)?.0.find(&parse_id(id)?).is_some();
        Ok(Verdict::new(holds, format!("{} source has `{id}`", if holds { "a" } else { "no" })))
    }

    fn is_filled(&self, registry: &str, tag: &str) -> Judged {
        let (tag, (names, tags)): (Id, _) = (parse_id(tag.trim_start_matches('#'))?, self.registry(registry)?);
        let holds = tags.contents(&tag).any(|member| names.contains(member));
        Ok(Verdict::new(holds, format!("`#{tag}` has {} of the sources'", if holds { "something" } else { "nothing" })))
    }

    fn registry(&self, name: &str) -> Result<(&Registry<'_>, &Tags<'_>), String> {
        match name.strip_prefix("minecraft:").unwrap_or(name) {
            "item" => Ok(self.items),
            "block" => Ok(self.blocks),
            "fluid" => Ok(self.fluids),
            _ => Err(format!("a load condition asks about `{name}`, which import does not read")),
        }
    }
}

/// "And" is settled by one that is false, and "or" by one that is true, even beside some that cannot be judged.
fn settled_by(decisive: bool, verdicts: impl Iterator<Item = Judged>) -> Judged {
    let mut verdicts: Vec<_> = verdicts.collect();
    if verdicts.len() == 1 {
        return verdicts.remove(0);
    }
    if let Some(verdict) = verdicts.iter().flatten().find(|verdict| verdict.holds == decisive) {
        let only_waits = verdicts.iter().all(|it| it.as_ref().is_ok_and(|it| it.holds || !it.waits_for.is_empty()));
        let waiting = verdicts.iter().flatten().filter(|_| only_waits && !decisive);
        return Ok(Verdict { waits_for: waiting.flat_map(|it| it.waits_for.clone()).collect(), ..verdict.clone() });
    }
    let facts: Vec<_> = verdicts.into_iter().map(|verdict| Ok(verdict?.because)).collect::<Result<_, String>>()?;
    Ok(Verdict::new(!decisive, if facts.is_empty() { "a list of them is empty".into() } else { facts.join(" and ") }))
}
