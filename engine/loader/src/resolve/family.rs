//! Puts members in the place of every family, within the limits, and remembers them for the next load.

mod members;
mod rows;

use std::{collections::BTreeMap, sync::Arc};

use members::Job;
use packwright_base::Code;
use packwright_content::Digest;
use rows::Variable;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::{Store, template::weight};
use crate::{
    definition::{Definition, Kind},
    fault::{Fault, Spot},
    limits,
    link::{Declared, Finding, Linker, Scope},
    trace::Member,
};

/// A definition with `each`, as written.
#[derive(Debug)]
pub(crate) struct Family {
    pub each: BTreeMap<String, Value>,
    pub when: Option<String>,
    /// All its other keys.
    pub template: Value,
}

#[derive(Default)]
pub(super) struct Expansion {
    definitions: Vec<Definition>,
    faults: Vec<(Fault, Option<Arc<Member>>)>,
    /// Whether a mistake may have cost it members.
    is_incomplete: bool,
    look_digest: Option<Digest>,
    weight: u64,
}

/// The last load's expansions, by the digest of all that went into each.
#[derive(Default)]
pub(crate) struct Expansions(FxHashMap<Digest, Arc<Expansion>>);

pub(super) struct Expander<'a, 'c> {
    store: &'a Store,
    earlier: Expansions,
    cache: &'c mut Expansions,
    /// Of all families so far: the members, the weight of their templates, and that of what the templates gave.
    totals: [u64; 3],
    pub rows_may_be_missing: bool,
}

impl<'a, 'c> Expander<'a, 'c> {
    pub(super) fn new(store: &'a Store, cache: &'c mut Expansions) -> Self {
        Self { store, earlier: std::mem::take(cache), cache, totals: [0; 3], rows_may_be_missing: false }
    }

    /// Puts each family's members in its place. A block's items join the items.
    pub(super) fn expand_all(
        &mut self,
        linker: &mut Linker<'a>,
        mut groups: Vec<Vec<Declared<'a>>>,
    ) -> Vec<Vec<Declared<'a>>> {
        // All are measured before any is made, so that too much is refused at once.
        let mut lists = rows::Lists::default();
        let families = groups.iter().flatten().filter(|it| it.definition.is_family());
        let plans: Vec<_> = families.map(|family| self.plan(linker, *family, &mut lists)).collect();
        let (fits, mut plans, mut items) = (self.is_within_limits(), plans.into_iter(), Vec::new());
        for group in groups.iter_mut().filter(|group| group.iter().any(|it| it.definition.is_family())) {
            for declared in std::mem::take(group) {
                if !declared.definition.is_family() {
                    group.push(declared);
                    continue;
                }
                let plan = plans.next().flatten().filter(|_| fits);
                for definition in self.members(linker, declared, plan) {
                    let list = if definition.kind == declared.definition.kind { &mut *group } else { &mut items };
                    list.push(Declared { definition, ..declared });
                }
            }
        }
        groups.get_mut(Kind::Item as usize).into_iter().for_each(|all| all.append(&mut items));
        groups
    }

    fn is_within_limits(&self) -> bool {
        let [members, templates, output] = self.totals;
        members <= limits::DEFINITIONS as u64 && templates + output <= limits::EXPANDED_BYTES
    }

    fn plan(&mut self, linker: &Linker<'_>, declared: Declared<'_>, lists: &mut rows::Lists) -> Option<Vec<Variable>> {
        let (scope, family) = (Scope::of(linker, declared), declared.definition.value::<Family>()?);
        let root = scope.root();
        let at = root.key("each");
        let variables = rows::variables(&at, &family.each, lists)?;
        let count = variables.iter().fold(1u64, |count, it| count.saturating_mul(it.rows.all.len() as u64));
        at.within_limit(count, limits::FAMILY_MEMBERS, "members")?;
        self.is_within_limits().then_some(())?;
        self.totals[0] += count;
        self.totals[1] += count * (weight(&family.template) + family.when.as_ref().map_or(0, String::len) as u64);
        at.within_limit(self.totals[0], limits::DEFINITIONS as u64, "members of all families")?;
        at.within_limit(self.totals[1], limits::EXPANDED_BYTES, "bytes in all families")?;
        Some(variables)
    }

    fn members(
        &mut self,
        linker: &mut Linker<'a>,
        family: Declared<'a>,
        plan: Option<Vec<Variable>>,
    ) -> &'a [Definition] {
        linker.derives_art |= family.definition.kind == Kind::Model;
        let Some(variables) = plan.filter(|_| self.is_within_limits()) else {
            linker.absences.add_unexpanded(family.definition);
            return &[];
        };
        let job = Job { linker, declared: family, variables };
        let key = job.digest();
        let expansion = self.earlier.0.remove(&key).unwrap_or_else(|| Arc::new(job.run()));
        self.cache.0.insert(key, expansion.clone());
        let expansion = &**self.store.expansions.alloc(expansion);
        self.totals[2] += expansion.weight;
        let fits = self.is_within_limits();
        if !fits {
            let message = format!("with this one, families come to more than {} MiB", limits::EXPANDED_BYTES >> 20);
            linker.add_finding(Finding::new(family.file, Fault::new(Code::Limit, Spot::Key(family.path()), message)));
        }
        if !fits || expansion.is_incomplete || self.rows_may_be_missing || linker.may_lack_rows() {
            linker.absences.add_unexpanded(family.definition);
        }
        for (fault, member) in expansion.faults.iter().filter(|_| fits) {
            linker.add_finding(Finding { member: member.clone(), ..Finding::new(family.file, fault.clone()) });
        }
        linker.derived_looks.extend(expansion.look_digest.iter().flat_map(|digest| digest.0));
        if fits { &expansion.definitions } else { &[] }
    }
}
