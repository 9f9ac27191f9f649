//! Makes one family's members, one for each combination of its variables' rows.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use packwright_base::Code;
use packwright_content::Digest;
use rayon::prelude::*;
use serde_json::Value;

use super::{
    Expansion, Family,
    rows::{Row, Variable},
};
use crate::{
    definition::{Definition, split_custom},
    fault::{Fault, Spot},
    limits,
    link::{Declared, Linker},
    parse::{Built, PUT_IN_QUOTES, REMOVE_QUOTES, id_among, look_digest, name_fault, unknown_keys},
    resolve::{
        is_template,
        template::{Node, Templates},
    },
    trace::{Member, Trace},
};

pub(super) struct Job<'a> {
    pub linker: &'a Linker<'a>,
    pub declared: Declared<'a>,
    pub variables: Vec<Variable>,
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

    pub(super) fn digest(&self) -> Digest {
        let Family { when, template, .. } = self.family();
        let variables: Vec<_> = self.variables.iter().map(|it| (&it.name, it.rows.digest)).collect();
        let packs: Vec<&str> = self.linker.packs.iter().map(|it| &*it.id).collect();
        let inputs = (self.pack(), packs, self.declared.path(), when, template, variables);
        Digest(blake3::hash(&serde_json::to_vec(&inputs).expect("it is plain data")).into())
    }

    pub(super) fn run(&self) -> Expansion {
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
        let mut all = Expansion::default();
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

    /// The packs that appended its rows, the last to load first; then the family's; then the others that wrote in them.
    fn homes(&self, rows: &[(&Variable, &Row)]) -> Vec<String> {
        let appended = |pack: &&str| rows.iter().any(|(_, row)| row.appender.as_deref() == Some(pack));
        let appenders = self.linker.packs.iter().rev().map(|it| &*it.id).filter(appended);
        let mut homes: Vec<String> = Vec::new();
        let writers = rows.iter().flat_map(|(variable, row)| [&variable.rows.pack].into_iter().chain(&row.editors));
        for pack in appenders.chain([self.pack()]).chain(writers.map(String::as_str)) {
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
        let of_mod = written.key.as_deref().and_then(|key| written.kind.split_key(key).0);
        let id = name.map(|name| id_among(of_mod, name, if has_own_name { &homes[0] } else { self.pack() }));
        let label = match &id {
            Some(id) if has_own_name => split_custom(id.as_str()).map_or(id.as_str(), |(id, _)| id).into(),
            _ => format!(
                "for {}",
                Vec::from_iter(rows.iter().map(|(it, row)| format!("{} = {}", it.name, row.label))).join(", ")
            ),
        };
        let member = Arc::new(Member { homes, label: Some(label) });
        into.is_incomplete |= id.is_none();
        if let Some((id, name)) = id.zip(name) {
            let value = templates.value(body, &context, &mut faults).filter(|_| faults.is_empty());
            let Built { body, faults: mistakes, mended } =
                value.map(|value| Built::new(written.kind, value, &path)).unwrap_or_default();
            let sound = body.is_some() && mistakes.is_empty();
            faults.extend(mistakes.into_iter().map(for_template));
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

/// A template's own quotes say nothing of its type, so advice about quotes would mislead.
fn for_template(mut fault: Fault) -> Fault {
    match fault.help.as_deref() {
        Some(PUT_IN_QUOTES) => fault.help = Some("write it in quotes, or end its expression with `| str`".into()),
        Some(REMOVE_QUOTES) => fault.help = Some("only a string that is one {{ expression }} takes its type".into()),
        _ => {}
    }
    fault
}
