//! Sorts the top tables of a content file by kind.

use std::collections::BTreeSet;

use packwright_base::{Code, closest, did_you_mean, is_name, is_namespace};
use toml::{
    Spanned,
    de::{DeString, DeTable, DeValue},
};

use super::{Parsed, document::to_json};
use crate::{
    definition::Kind,
    fault::{Fault, Spot, quoted},
};

type Written<'a> = (Kind, Spanned<DeString<'a>>, Spanned<DeValue<'a>>);

impl Parsed {
    /// Collects the definitions below `table`, whose own path is `prefix`: empty, or `tag.`.
    pub(super) fn gather<'a>(&mut self, table: DeTable<'a>, prefix: &str, pack: &str, written: &mut Vec<Written<'a>>) {
        let kinds = || Kind::WRITTEN.iter().filter(|kind| **kind != Kind::Custom);
        let kind_named = |name: &str| kinds().find(|kind| kind.table().strip_prefix(prefix) == Some(name));
        for (key, value) in table {
            let (name, span) = (key.get_ref().as_ref(), value.span());
            let holds_tags = prefix.is_empty() && name == "tag";
            match (value.into_inner(), kind_named(name)) {
                (DeValue::Table(all), _) if prefix.is_empty() && is_id(name) => {
                    let key = |own: Spanned<DeString<'_>>| Spanned::new(own.span(), format!("{name} {own}").into());
                    written.extend(all.into_iter().map(|(own, value)| (Kind::Custom, key(own), value)));
                }
                (DeValue::Table(tags), _) if holds_tags => self.gather(tags, "tag.", pack, written),
                (DeValue::Array(all), Some(&kind)) if kind.is_listed() => {
                    let numbered = all.into_iter().enumerate();
                    written.extend(numbered.map(|(n, it)| (kind, Spanned::new(it.span(), n.to_string().into()), it)));
                }
                (_, Some(kind)) if kind.is_listed() => {
                    self.illegible.add(name);
                    let fault = Fault::new(Code::WrongType, Spot::Span(key.span()), "expected a list of tables");
                    self.faults.push(fault.help(format!("write each as [[{name}]], with double brackets and no name")));
                }
                (DeValue::Table(all), Some(&kind)) => written.extend(all.into_iter().map(|(k, v)| (kind, k, v))),
                (value, kind) if kind.is_some() || holds_tags => {
                    self.illegible.add(&format!("{name} {}", to_json(&value)));
                    let fault = Fault::new(Code::WrongType, Spot::Span(span), "expected a table of definitions");
                    self.faults.push(fault.help(format!("write each as [{prefix}{name}.NAME]")));
                }
                (value, _) => {
                    let tables = kinds().filter_map(|kind| kind.table().strip_prefix(prefix));
                    let known: BTreeSet<&str> = tables.filter_map(|table| table.split('.').next()).collect();
                    let fault =
                        Fault::new(Code::UnknownKey, Spot::Span(key.span()), format!("unknown kind {}", quoted(name)));
                    self.faults.push(fault.help(did_you_mean(name, known.iter().copied())));
                    match (closest(name, known).and_then(kind_named), value) {
                        (Some(kind), _) if kind.is_listed() => self.illegible.add(kind.table()),
                        (Some(&kind), DeValue::Table(all)) => {
                            all.keys().for_each(|key| self.define(kind, key.get_ref(), pack, None, false));
                        }
                        (_, value) => self.give_up_on_keys(&value),
                    }
                }
            }
        }
    }

    /// Under an unknown kind, any key may have been meant as an id.
    fn give_up_on_keys(&mut self, value: &DeValue<'_>) {
        for (key, value) in value.as_table().into_iter().flatten().filter(|(_, it)| it.get_ref().is_table()) {
            self.illegible.add(key.get_ref());
            self.give_up_on_keys(value.get_ref());
        }
    }
}

fn is_id(text: &str) -> bool {
    text.split_once(':').is_some_and(|(pack, name)| is_namespace(pack) && is_name(name))
}
