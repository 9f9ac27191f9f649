//! The part of Tera that content may use. Tera bounds neither time nor memory, so nothing here loops or multiplies text.

use packwright_base::{Code, did_you_mean};
use tera::{Error, Kwargs, State, Tera, TeraResult, Value};

use crate::{
    fault::{Fault, Spot, quoted},
    limits,
};

pub(super) const TO_JSON: &str = "to_json";
const FILTERS: [&str; 21] = [
    "abs",
    "capitalize",
    "default",
    "first",
    "float",
    "get",
    "int",
    "join",
    "last",
    "length",
    "lower",
    "nth",
    "replace",
    "reverse",
    "round",
    "sort",
    "str",
    "title",
    "trim",
    "unique",
    "upper",
];
const STATEMENTS: [&str; 4] = ["if", "elif", "else", "endif"];
const INSTEAD_OF_LOOPS: &str = "to repeat a definition, give it another variable in `each`";

pub(super) fn tera() -> Tera {
    let mut tera = Tera::default();
    tera.register_filter(TO_JSON, to_json);
    tera.register_filter("replace", replace);
    tera.register_filter("join", join);
    tera.register_function("range", |_: Kwargs, _: &State| -> TeraResult<Value> {
        Err(Error::message(format!("there is no `range` in content: {INSTEAD_OF_LOOPS}")))
    });
    tera
}

fn to_json(value: Value, _: Kwargs, _: &State) -> TeraResult<String> {
    if value.is_undefined() || value.as_f64().is_some_and(|number| !number.is_finite()) {
        return Err(Error::message("it gives no value that can be used"));
    }
    serde_json::to_string(&value).map_err(Error::message)
}

fn within_limit(bytes: usize) -> TeraResult<()> {
    let too_long = || Error::message(format!("it gives more than {} KiB", limits::TEMPLATE_OUTPUT_BYTES >> 10));
    if bytes > limits::TEMPLATE_OUTPUT_BYTES { Err(too_long()) } else { Ok(()) }
}

pub(crate) fn replace(text: &str, arguments: Kwargs, _: &State) -> TeraResult<String> {
    let (from, to) = (arguments.must_get::<&str>("from")?, arguments.must_get::<&str>("to")?);
    within_limit(text.len() + text.matches(from).count() * to.len())?;
    Ok(text.replace(from, to))
}

pub(crate) fn join(list: &[Value], arguments: Kwargs, _: &State) -> TeraResult<String> {
    let separator = arguments.get::<&str>("sep")?.unwrap_or_default();
    within_limit(list.len() * separator.len())?;
    Ok(list.iter().map(Value::to_string).collect::<Vec<_>>().join(separator))
}

/// The inside of `text`, if it is one `{{ … }}` and nothing else.
pub(super) fn sole_expression(text: &str) -> Option<&str> {
    let inside = text.trim().strip_prefix("{{")?;
    let (_, after) = code_of(inside, "}}");
    let inside = inside.strip_suffix("}}").filter(|_| after.is_empty())?;
    let inside = inside.strip_prefix('-').unwrap_or(inside);
    Some(inside.strip_suffix('-').unwrap_or(inside))
}

/// The words and signs of a tag up to `end`, without its strings; and the text after the tag.
fn code_of<'a>(mut text: &'a str, end: &str) -> (Vec<&'a str>, &'a str) {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next().filter(|_| !text.starts_with(end)) {
        let length = if "\"'`".contains(first) {
            let mut escaped = false;
            let closes = |letter| {
                !std::mem::replace(&mut escaped, false) && {
                    escaped = letter == '\\';
                    letter == first
                }
            };
            text[1..].find(closes).map_or(text.len(), |at| at + 2)
        } else {
            let length = text.find(|it| !is_letter(it)).unwrap_or(text.len()).max(first.len_utf8());
            tokens.extend((!first.is_whitespace()).then(|| &text[..length]));
            length
        };
        text = &text[length..];
    }
    (tokens, text.strip_prefix(end).unwrap_or(text))
}

/// Refuses what could run away. All else is Tera's to judge.
pub(super) fn check(mut text: &str, spot: &Spot) -> Result<(), Fault> {
    let fault = |code, message: String| Fault::new(code, spot.clone(), message);
    if text.len() > limits::TEMPLATE_BYTES {
        return Err(fault(Code::Limit, format!("a template is at most {} bytes", limits::TEMPLATE_BYTES)));
    }
    while let Some((_, rest)) = text.split_once('{') {
        let (tokens, after) = match rest.as_bytes().first() {
            Some(b'{') => code_of(&rest[1..], "}}"),
            Some(b'%') => code_of(&rest[1..], "%}"),
            Some(b'#') => (Vec::new(), rest.split_once("#}").map_or("", |(_, after)| after)),
            _ => (Vec::new(), rest),
        };
        text = after;
        if tokens.contains(&"for") {
            return Err(fault(Code::Template, "a template cannot loop".into()).help(INSTEAD_OF_LOOPS.to_owned()));
        }
        let statement = tokens.iter().find(|token| **token != "-").filter(|_| rest.starts_with('%'));
        let filters = tokens.windows(2).filter(|pair| pair[0] == "|").map(|pair| (&pair[1], &FILTERS[..], "filter"));
        let mut named = statement.map(|name| (name, &STATEMENTS[..], "statement")).into_iter().chain(filters);
        if let Some((name, known, noun)) = named.find(|(name, known, _)| !known.contains(name)) {
            let message = format!("content has no {noun} {}", quoted(name));
            return Err(fault(Code::Template, message).help(did_you_mean(name, known.iter().copied())));
        }
        let mut depths = tokens.iter().scan(0, |depth, token| {
            *depth += i32::from("([{".contains(token)) - i32::from(")]}".contains(token));
            Some(*depth)
        });
        if depths.any(|depth| depth > limits::TEMPLATE_BRACKETS) {
            return Err(fault(
                Code::Limit,
                format!("brackets are nested more than {} deep", limits::TEMPLATE_BRACKETS),
            ));
        }
    }
    Ok(())
}
