use packwright_base::{Code, Id};
use serde_json::{Value, error::Category};

use super::{Parsed, content::schema_of};
use crate::{
    definition::{Body, Definition, Kind},
    fault::{Fault, Spot},
};

impl Parsed {
    pub(super) fn model(&mut self, id: Id) {
        self.is_json = true;
        let definition = match serde_json::from_str(&self.text) {
            Ok(model) => Definition::new(Kind::Model, id, Some(Body::Model(model))),
            Err(error) => Definition { sound: false, ..Definition::new(Kind::Model, id, self.mend_model(&error)) },
        };
        self.definitions.push(definition);
    }

    fn mend_model(&mut self, error: &serde_json::Error) -> Option<Body> {
        match serde_json::from_str::<Value>(&self.text) {
            Ok(value) => {
                let mended = schema_of(Kind::Model).explain(value, &[], self.json_fault(error), &mut self.faults);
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
        let code = if error.classify() == Category::Data { Code::InvalidValue } else { Code::Syntax };
        Fault::new(code, Spot::Span(at..at + 1), message)
    }
}
