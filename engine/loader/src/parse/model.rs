use packwright_base::{Code, Id};
use serde_json::{Value, error::Category};

use super::{Parsed, content::schema_of, recover::too_deep};
use crate::{
    definition::{Body, Definition, Kind},
    fault::{Fault, Spot},
};

impl Parsed {
    pub(super) fn model(&mut self, id: Id) {
        self.is_json = true;
        // Serde would take a list for a table with its keys left out.
        let model = match self.text.trim_start().starts_with('[') {
            true => Err(serde::de::Error::custom("expected a table")),
            false => serde_json::from_str(&self.text),
        };
        let definition = match model {
            Ok(model) => Definition::new(Kind::Model, id, Some(Body::Model(model))),
            Err(error) => Definition { sound: false, ..Definition::new(Kind::Model, id, self.mend_model(&error)) },
        };
        self.definitions.push(definition);
    }

    fn mend_model(&mut self, error: &serde_json::Error) -> Option<Body> {
        match serde_json::from_str::<Value>(&self.text) {
            Ok(value) => {
                let mended = self.explain(schema_of(Kind::Model), value, &[], self.json_fault(error));
                Kind::Model.deserialize(mended).ok()
            }
            Err(syntax) => {
                self.faults.push(self.json_fault(&syntax));
                None
            }
        }
    }

    pub(super) fn json_fault(&self, error: &serde_json::Error) -> Fault {
        let line_start: usize =
            self.text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = line_start + error.column().saturating_sub(1);
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        if message.starts_with("recursion limit") {
            return too_deep(Spot::Span(at..at + 1));
        }
        let code = if error.classify() == Category::Data { Code::InvalidValue } else { Code::Syntax };
        Fault::new(code, Spot::Span(at..at + 1), message)
    }
}
