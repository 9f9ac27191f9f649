//! Tera bounds neither time nor memory, and cannot tell where its output came from. The meter does both.
//!
//! Before each tag it charges for every value that the tag names, and before each filter for its input. No expression
//! can loop, so what one makes is never much more than what was paid for.

use std::{
    io,
    ops::Range,
    sync::{Arc, Mutex, MutexGuard},
};

use tera::{Error, Kwargs, State, Tera, TeraResult, Value};

use super::{Template, Text};
use crate::{limits, resolve::sandbox};

pub(super) const STEP: &str = "__step";
pub(super) const WEIGH: &str = "__weigh";
/// What a step, or a value, costs besides its bytes.
const OVERHEAD: usize = 32;

/// A tag, or a run of text.
#[derive(Debug, Default)]
pub(super) struct Step {
    pub span: Range<usize>,
    pub is_text: bool,
    pub reads: Vec<String>,
    /// Whether it is the first of a block or a component, and whether it is the last.
    pub enters: bool,
    pub leaves: bool,
}

#[derive(Default)]
pub(super) struct Account {
    pub work: usize,
    /// The limit that was passed.
    pub excess: Option<String>,
    pub text: Text,
    depth: usize,
}

#[derive(Clone, Default)]
pub(super) struct Meter(Arc<Mutex<Account>>);

impl Meter {
    pub(super) fn account(&self) -> MutexGuard<'_, Account> {
        self.0.lock().expect("no holder panics")
    }

    pub(super) fn tera(&self, files: &[Arc<Template>]) -> Tera {
        let (mut tera, files) = (Tera::default(), files.to_vec());
        tera.autoescape_on([".html", ".tera"]);
        let [step, weigh, replace, join, range] = std::array::from_fn(|_| self.clone());
        tera.register_function(STEP, move |arguments: Kwargs, state: &State| -> TeraResult<String> {
            let (path, number) = (arguments.must_get::<&str>("file")?, arguments.must_get::<usize>("n")?);
            let file = files.iter().find(|file| *file.path == *path).expect("only the engine writes these calls");
            step.account().step(file, &file.steps[number], state).map(|()| String::new())
        });
        tera.register_filter(WEIGH, move |value: Value, _: Kwargs, _: &State| weigh.paid_for(value));
        tera.register_filter("replace", move |text: &str, arguments: Kwargs, state: &State| {
            replace.paid_for(sandbox::replace(text, arguments, state)?.into())
        });
        tera.register_filter("join", move |list: &[Value], arguments: Kwargs, state: &State| {
            join.paid_for(sandbox::join(list, arguments, state)?.into())
        });
        tera.register_function("range", move |arguments: Kwargs, _: &State| range.range(&arguments));
        tera
    }

    fn paid_for(&self, value: Value) -> TeraResult<Value> {
        self.account().weigh(&value, 0).map(|()| value)
    }

    fn range(&self, arguments: &Kwargs) -> TeraResult<Vec<i64>> {
        let (start, end) = (arguments.get::<i64>("start")?.unwrap_or(0), arguments.must_get::<i64>("end")?);
        let step = arguments.get::<i64>("step_by")?.unwrap_or(1);
        if step == 0 {
            return Err(Error::message("`step_by` cannot be 0"));
        }
        let count = if (start < end) == (step > 0) { start.abs_diff(end).div_ceil(step.unsigned_abs()) } else { 0 };
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        self.account().charge(count.saturating_mul(OVERHEAD))?;
        Ok(std::iter::successors(Some(start), |number| number.checked_add(step)).take(count).collect())
    }
}

impl Account {
    fn refuse(&mut self, message: String) -> TeraResult<()> {
        Err(Error::message(self.excess.insert(message)))
    }

    pub(super) fn charge(&mut self, work: usize) -> TeraResult<()> {
        self.work = self.work.saturating_add(work).min(limits::PAGE_WORK);
        if self.work < limits::PAGE_WORK { Ok(()) } else { self.refuse("this page takes too long to render".into()) }
    }

    fn weigh(&mut self, value: &Value, depth: usize) -> TeraResult<()> {
        let bytes = value.as_str().map_or(0, str::len);
        if depth > limits::PAGE_TEMPLATE_DEPTH {
            return self.refuse(format!("a value is nested more than {} deep", limits::PAGE_TEMPLATE_DEPTH));
        }
        self.charge(OVERHEAD + bytes)?;
        for (key, entry) in value.as_map().into_iter().flatten() {
            self.charge(key.as_str().map_or(0, str::len))?;
            self.weigh(entry, depth + 1)?;
        }
        value.as_array().into_iter().flatten().try_for_each(|entry| self.weigh(entry, depth + 1))
    }

    fn step(&mut self, file: &Arc<Template>, step: &Step, state: &State) -> TeraResult<()> {
        self.depth += usize::from(step.enters);
        if self.depth > limits::PAGE_TEMPLATE_DEPTH {
            return self
                .refuse(format!("blocks and components are nested more than {} deep", limits::PAGE_TEMPLATE_DEPTH));
        }
        self.depth = self.depth.saturating_sub(step.leaves.into());
        self.text.expect(file, step);
        self.charge(OVERHEAD + step.span.len())?;
        for name in &step.reads {
            let (variable, fields) = name.split_once('.').unwrap_or((name, ""));
            let Some(value) = state.get::<Value>(variable)? else { continue };
            let field = Some(fields).filter(|it| !it.is_empty()).and_then(|fields| value.get_from_path(fields));
            self.weigh(field.unwrap_or(&value), 0)?;
        }
        Ok(())
    }
}

impl io::Write for Meter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut account = self.account();
        if account.text.len() + bytes.len() > limits::PAGE_BYTES {
            account.excess = Some(format!("rendered, this page is over {} MiB", limits::PAGE_BYTES >> 20));
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        account.text.push(&String::from_utf8_lossy(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
