//! A family's value with Tera in its keys and strings. It runs after parsing, so a row cannot inject syntax.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use packwright_base::{Code, did_you_mean};
use serde_json::{Map, Value};
use tera::{Context, ErrorKind, Tera};

use super::sandbox;
use crate::{
    fault::{Fault, Spot},
    limits,
};

pub(crate) const NEEDS_EACH: &str = "templates run only in a definition with `each`";

pub(crate) fn is_template(text: &str) -> bool {
    text.contains("{{") || text.contains("{%")
}

/// A glob for all that `template` could give.
pub(crate) fn pattern_of(template: &str) -> String {
    match template.find('{').zip(template.rfind('}')) {
        Some((first, last)) if first < last => [&template[..first], "*", &template[last + 1..]].concat(),
        _ => template.into(),
    }
}

/// Roughly the bytes that `value` takes in memory.
pub(super) fn weight(value: &Value) -> u64 {
    32 + match value {
        Value::String(text) => text.len() as u64,
        Value::Array(list) => list.iter().map(weight).sum(),
        Value::Object(table) => table.iter().map(|(key, value)| key.len() as u64 + weight(value)).sum(),
        _ => 0,
    }
}

pub(super) enum Node {
    Constant(Value),
    /// A place among the compiled strings.
    String(usize),
    List(Vec<Node>),
    Table(Vec<(Node, Node)>),
}

struct Compiled {
    text: String,
    spot: Spot,
    /// Its names in Tera: as text, and as a value if it is one expression.
    names: (String, Option<String>),
}

/// The strings of one family.
pub(super) struct Templates {
    tera: Tera,
    strings: Vec<Compiled>,
    /// What they have given so far, by [`weight`].
    pub output: AtomicU64,
}

impl Templates {
    pub(super) fn new() -> Self {
        Self { tera: sandbox::tera(), strings: Vec::new(), output: AtomicU64::new(0) }
    }

    pub(super) fn add(&mut self, value: &Value, path: &mut Vec<String>) -> Node {
        let mut descend = |templates: &mut Self, step: String, value| {
            path.push(step);
            let nodes = (templates.add_key(path), templates.add(value, path));
            path.pop();
            nodes
        };
        match value {
            Value::Array(list) => {
                Node::List((0..).zip(list).map(|(n, it)| descend(self, format!("{n}"), it).1).collect())
            }
            Value::Object(table) => Node::Table(table.iter().map(|(key, it)| descend(self, key.clone(), it)).collect()),
            Value::String(text) => self.add_string(text, || Spot::Value(path.clone())),
            other => Node::Constant(other.clone()),
        }
    }

    /// The key that `path` ends in.
    pub(super) fn add_key(&mut self, path: &[String]) -> Node {
        self.add_string(path.last().map_or("", |key| key), || Spot::Key(path.into()))
    }

    fn add_string(&mut self, text: &str, spot: impl Fn() -> Spot) -> Node {
        if !is_template(text) {
            return Node::Constant(text.into());
        }
        let (number, spot) = (self.strings.len(), spot());
        let is_value = matches!(spot, Spot::Value(_)) && sandbox::sole_expression(text).is_some();
        let names = (number.to_string(), is_value.then(|| format!("{number}=")));
        self.strings.push(Compiled { text: text.into(), spot, names });
        Node::String(number)
    }

    /// Parses all that was added, and returns what is wrong with it.
    pub(super) fn compile(&mut self) -> Vec<Fault> {
        let refusal = |it: &Compiled| sandbox::check(&it.text, &it.spot).err();
        let refusals: Vec<Fault> = self.strings.iter().filter_map(refusal).collect();
        if !refusals.is_empty() || self.tera.add_raw_templates(self.strings.iter().flat_map(Compiled::sources)).is_ok()
        {
            return refusals;
        }
        let fault = |it: &Compiled| Some(it.fault(&sandbox::tera().add_raw_templates(it.sources()).err()?));
        self.strings.iter().filter_map(fault).collect()
    }

    /// None where the template gives `none`, which leaves its key or its member out.
    pub(super) fn value(&self, node: &Node, context: &Context, faults: &mut Vec<Fault>) -> Option<Value> {
        match node {
            Node::Constant(value) => Some(value.clone()),
            Node::List(list) => Some(list.iter().filter_map(|it| self.value(it, context, faults)).collect()),
            Node::Table(entries) => {
                let mut table = Map::new();
                for (key, value) in entries {
                    let (name, value) = (self.value(key, context, faults), self.value(value, context, faults));
                    let (Some(Value::String(name)), Some(value)) = (name, value) else { continue };
                    if table.insert(name, value).is_some() {
                        let mut templated = entries.iter().filter_map(|(key, _)| self.compiled(key));
                        let spot = templated.next_back().map_or(Spot::FILE, |it| it.spot.clone());
                        faults.push(Fault::new(Code::Template, spot, "two keys of this table come out the same"));
                    }
                }
                Some(table.into())
            }
            // The family is refused as a whole once it is past the limit.
            Node::String(_) if self.output.load(Relaxed) > limits::EXPANDED_BYTES => None,
            Node::String(number) => {
                let value = self.strings[*number].run(&self.tera, context).map_err(|fault| faults.push(*fault)).ok()?;
                self.output.fetch_add(weight(&value), Relaxed);
                Some(value).filter(|it| !it.is_null())
            }
        }
    }

    fn compiled(&self, node: &Node) -> Option<&Compiled> {
        if let Node::String(number) = node { Some(&self.strings[*number]) } else { None }
    }
}

impl Compiled {
    fn sources(&self) -> impl Iterator<Item = (&str, String)> {
        let as_value = self.names.1.as_deref().zip(sandbox::sole_expression(&self.text));
        let as_value = as_value.map(|(name, it)| (name, format!("{{{{ ({it}) | {} }}}}", sandbox::TO_JSON)));
        [(&*self.names.0, self.text.clone())].into_iter().chain(as_value)
    }

    fn run(&self, tera: &Tera, context: &Context) -> Result<Value, Box<Fault>> {
        let (as_text, as_value) = &self.names;
        let text = tera.render(as_value.as_ref().unwrap_or(as_text), context);
        // The author's own text gives the clearer message.
        let text = text.map_err(|error| self.fault(&tera.render(as_text, context).err().unwrap_or(error)))?;
        if text.len() > limits::TEMPLATE_OUTPUT_BYTES {
            let message = format!("this gives more than {} KiB", limits::TEMPLATE_OUTPUT_BYTES >> 10);
            return Err(Fault::new(Code::Limit, self.spot.clone(), message).into());
        }
        if as_value.is_none() {
            return Ok(text.into());
        }
        let unusable = |_| Fault::new(Code::Template, self.spot.clone(), "this gives a value that cannot be used");
        let value: Value = serde_json::from_str(&text).map_err(unusable)?;
        // Tera's `/` and `round` give floats, and most fields take whole numbers.
        let whole = value.as_f64().filter(|it| value.is_f64() && it.fract() == 0.0 && it.abs() < 1e15);
        Ok(whole.map_or(value, |it| (it as i64).into()))
    }

    fn fault(&self, error: &tera::Error) -> Fault {
        let whole = error.to_string();
        let cause = match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => report.message(),
            _ => whole.lines().next().unwrap_or_default().trim_start_matches("error: "),
        };
        // Tera follows a name that it does not know with those that it does.
        let (cause, known) = cause.split_once(" Available ").unwrap_or((cause, ""));
        let known = known.split_once(": ").into_iter().flat_map(|(_, names)| names.split(", "));
        let help = cause.split('`').nth(1).and_then(|typed| did_you_mean(typed, known));
        let cause = cause[..cause.floor_char_boundary(300)].trim_end_matches('.');
        Fault::new(Code::Template, self.spot.clone(), format!("this template fails: {cause}")).help(help)
    }
}
