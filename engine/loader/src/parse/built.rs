//! A value that a family or a patch has made, to a definition's body.

use packwright_base::Code;
use serde_json::Value;

use super::{Mended, content::schema_of};
use crate::{
    definition::{Body, Kind},
    fault::{Fault, Spot},
    resolve::is_template,
};

#[derive(Default)]
pub(crate) struct Built {
    /// If there are faults, as much as could be pieced together.
    pub body: Option<Body>,
    pub faults: Vec<Fault>,
    pub mended: Mended,
}

impl Built {
    /// `root` is the definition's path in its file.
    pub(crate) fn new(kind: Kind, value: Value, root: &[String]) -> Self {
        let (schema, mut built) = (schema_of(kind), Self::default());
        let cause = match schema.has_shape_of(&value).then(|| kind.deserialize(&value)) {
            Some(Ok(body)) => return Self { body: Some(body), ..built },
            Some(Err(error)) => error.to_string(),
            None => "expected a table".into(),
        };
        let fault = Fault::new(Code::InvalidValue, Spot::Value(root.into()), cause);
        built.body = kind.deserialize(schema.explain(value, root, fault, &mut built.faults, &mut built.mended)).ok();
        built
    }
}

/// What can be told of a family that has no members.
pub(crate) fn unknown_keys(kind: Kind, template: Value, root: &[String]) -> Vec<Fault> {
    let mut faults = Built::new(kind, template, root).faults;
    faults.retain(|it| matches!(&it.spot, Spot::Key(path) if !path.last().is_some_and(|key| is_template(key))));
    faults
}
