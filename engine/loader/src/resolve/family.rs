//! Makes a family's members, one for each combination of its variables' rows.

use std::{
    collections::BTreeMap,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use packwright_base::Code;
use packwright_content::Digest;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::{
    Store, is_template,
    template::{Node, Templates, weight},
};
use crate::{
    definition::{Definition, Kind},
    fault::{Fault, Spot},
    limits,
    link::{Declared, Finding, Linker, Scope},
    parse::{Built, id_of, look_digest, name_fault, unknown_keys},
    trace::{Member, Trace},
};

mod rows;

use rows::{Row, Variable};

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

struct Job<'a> {
    linker: &'a Linker<'a>,
    declared: Declared<'a>,
    variables: Vec<Variable>,
}

struct Compiled {
    templates: Templates,
    name: Node,
    when: Node,
    body: Node,
}

impl Job<'_> {
    fn family(&self) -> &Family {
        self.declared.definition.value().expect("it was planned from its family")
    }

    fn pack(&self) -> &str {
        &self.linker.files[self.declared.file].pack.id
    }

    fn digest(&self) -> Digest {
        let Family { when, template, .. } = self.family();
        let variables: Vec<_> = self.variables.iter().map(|it| (&it.name, it.rows.digest)).collect();
        let packs: Vec<&str> = self.linker.packs.iter().map(|it| &*it.id).collect();
        let inputs = (self.pack(), packs, self.declared.path(), when, template, variables);
        Digest(blake3::hash(&serde_json::to_vec(&inputs).expect("it is plain data")).into())
    }

    fn run(&self) -> Expansion {
        let (mut templates, mut path, family) = (Templates::new(), self.declared.path(), self.family());
        let (name, body) = (templates.add_key(&path), templates.add(&family.template, &mut path));
        let when = family.when.clone().map_or(true.into(), Value::from);
        let when = templates.add(&when, &mut [&path[..], &["when".into()]].concat());
        let unlabelled = |faults: Vec<Fault>| faults.into_iter().map(|fault| (fault, None)).collect();
        let faults = templates.compile();
        if !faults.is_empty() {
            return Expansion { faults: unlabelled(faults), is_incomplete: true, ..Expansion::default() };
        }

        let compiled = Compiled { templates, name, when, body };
        let count = self.variables.iter().map(|it| it.rows.all.len()).product();
        let members = (0..count).into_par_iter().with_min_len(32).fold(Expansion::default, |mut some, number| {
            self.add_member(&compiled, number, &mut some);
            some
        });
        let mut all = Expansion { weight: 0, ..Expansion::default() };
        for mut some in members.collect::<Vec<_>>() {
            all.definitions.append(&mut some.definitions);
            all.faults.append(&mut some.faults);
            all.is_incomplete |= some.is_incomplete;
        }
        if all.definitions.is_empty() && all.faults.is_empty() {
            all.faults = unlabelled(unknown_keys(self.declared.definition.kind, family.template.clone(), &path));
        }
        Expansion { look_digest: look_digest(&all.definitions), weight: compiled.templates.output.into_inner(), ..all }
    }

    /// The last variable changes fastest.
    fn rows_of(&self, mut number: usize) -> Vec<(&Variable, &Row)> {
        let mut rows = Vec::from_iter(self.variables.iter().rev().map(|variable| {
            let all = &variable.rows.all;
            let row = &all[number % all.len()];
            number /= all.len();
            (variable, row)
        }));
        rows.reverse();
        rows
    }

    /// The packs that appended its rows, the last to load first; then the family's; then those of its lists.
    fn homes(&self, rows: &[(&Variable, &Row)]) -> Vec<String> {
        let appended = |pack: &&str| rows.iter().any(|(_, row)| row.appender.as_deref() == Some(pack));
        let appenders = self.linker.packs.iter().rev().map(|it| &*it.id).filter(appended);
        let mut homes: Vec<String> = Vec::new();
        for pack in appenders.chain([self.pack()]).chain(rows.iter().map(|(variable, _)| &*variable.rows.pack)) {
            homes.extend((!homes.iter().any(|known| known == pack)).then(|| pack.into()));
        }
        homes
    }

    fn add_member(&self, compiled: &Compiled, number: usize, into: &mut Expansion) {
        let Compiled { templates, name, when, body } = compiled;
        if templates.output.load(Relaxed) > limits::EXPANDED_BYTES {
            return;
        }
        let (rows, path, written) = (self.rows_of(number), self.declared.path(), self.declared.definition);
        let (mut context, mut faults) = (tera::Context::new(), Vec::new());
        rows.iter().for_each(|(variable, row)| context.insert_value(variable.name.clone(), row.value.clone()));
        match templates.value(when, &context, &mut faults) {
            Some(Value::Bool(false)) => return,
            Some(Value::Bool(true)) => {}
            _ if !faults.is_empty() => {}
            _ => {
                let spot = Spot::Value([&path[..], &["when".into()]].concat());
                let fault = Fault::new(Code::WrongType, spot, "`when` must give true or false");
                faults.push(fault.help("write a comparison, such as \"{{ metal.hardness < 5 }}\"".to_owned()));
            }
        }

        let homes = self.homes(&rows);
        let name = faults.is_empty().then(|| templates.value(name, &context, &mut faults)).flatten();
        let (name, has_own_name) =
            (name.as_ref().and_then(Value::as_str), written.key.as_deref().is_some_and(is_template));
        let id = name.map(|name| id_of(name, if has_own_name { &homes[0] } else { self.pack() }));
        let label = match &id {
            Some(id) if has_own_name => id.to_string(),
            _ => format!(
                "for {}",
                Vec::from_iter(rows.iter().map(|(it, row)| format!("{} = {}", it.name, row.label))).join(", ")
            ),
        };
        let member = Arc::new(Member { homes, label: Some(label) });
        into.is_incomplete |= id.is_none();
        if let Some((id, name)) = id.zip(name) {
            let value = templates.value(body, &context, &mut faults).filter(|_| faults.is_empty());
            let Built { body, faults: mut mistakes, mended } =
                value.map(|value| Built::new(written.kind, value, &path)).unwrap_or_default();
            let sound = body.is_some() && mistakes.is_empty();
            faults.append(&mut mistakes);
            faults.extend(name_fault(written.kind, name, || Spot::Key(path.clone())));
            let trace = Some(Box::new(Trace { member: Some(member.clone()), mended, ..Trace::default() }));
            let definition =
                Definition { key: written.key.clone(), sound, trace, ..Definition::new(written.kind, id, body) };
            into.definitions.extend(definition.implied_item());
            into.definitions.push(definition);
        }
        into.faults.extend(faults.into_iter().map(|fault| (fault, Some(member.clone()))));
    }
}
