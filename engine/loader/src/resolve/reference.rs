//! Finds the ids within a definition's value, by the `x-id` keywords of its schema.

use serde_json::Value;

use crate::{
    definition::Kind,
    parse::{branch, rule_for},
    trace::Path,
};

/// A part of the schema of the kind `owner`, and the kind that strings there refer to.
#[derive(Clone, Copy)]
pub(super) struct Rule {
    owner: Kind,
    schema: &'static Value,
    pub refers_to: Option<Kind>,
}

impl Rule {
    pub(super) fn of(owner: Kind) -> Self {
        Self { owner, schema: crate::parse::schema_json(owner), refers_to: None }
    }

    /// The rule for what lies at `step` within `holder`.
    pub(super) fn below(self, holder: &Value, step: &str) -> Self {
        let own = branch(self.schema, holder.is_array());
        let schema = if holder.is_array() { &own["items"] } else { rule_for(own, step) };
        let refers_to = match schema["x-id"].as_str() {
            Some("member") => self.owner.member_kind(),
            // A trait's filter names whatever the trait holds.
            Some("item") if holder["type"] == "fluids" => Some(Kind::Fluid),
            Some(name) => Kind::named(name),
            None => self.refers_to,
        };
        Self { schema, refers_to, ..self }
    }

    pub(super) fn allows(self, json_type: &str) -> bool {
        crate::parse::allows(self.schema, json_type)
    }

    /// Whether the schema describes it.
    pub(super) fn exists(self) -> bool {
        self.schema.is_object()
    }

    pub(super) fn takes_one_or_more(self) -> bool {
        self.schema.get("then").is_some()
    }

    /// Calls `visit` on every reference within `value`, with its path.
    pub(super) fn visit(self, value: &mut Value, path: &mut Path, visit: &mut impl FnMut(&Path, Kind, &mut String)) {
        let steps: Vec<String> = match (&mut *value, self.refers_to) {
            (Value::String(name), Some(kind)) => return visit(path, kind, name),
            (Value::Array(list), _) => (0..list.len()).map(|index| index.to_string()).collect(),
            (Value::Object(table), _) => table.keys().cloned().collect(),
            _ => return,
        };
        for step in steps {
            let rule = self.below(value, &step);
            let Some(part) = part_mut(value, &step) else { continue };
            path.push(step);
            rule.visit(part, path, visit);
            path.pop();
        }
    }
}

/// A list's member goes by its index, or by its `name`.
pub(super) fn index_in(list: &[Value], step: &str) -> Option<usize> {
    step.parse().ok().filter(|index| *index < list.len()).or_else(|| list.iter().position(|it| it["name"] == step))
}

pub(super) fn part<'a>(value: &'a Value, step: &str) -> Option<&'a Value> {
    match value {
        Value::Array(list) => list.get(index_in(list, step)?),
        other => other.get(step),
    }
}

pub(super) fn part_mut<'a>(value: &'a mut Value, step: &str) -> Option<&'a mut Value> {
    match value {
        Value::Array(list) => index_in(list, step).map(|index| &mut list[index]),
        other => other.get_mut(step),
    }
}
