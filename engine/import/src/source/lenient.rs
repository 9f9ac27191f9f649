//! Makes strict JSON of what hand-edited mods ship.

use serde::de::IgnoredAny;

/// The text as UTF-8, and what was guessed to make it JSON. Text beyond mending is returned for its reader to refuse.
pub(super) fn mend(bytes: &[u8]) -> (Vec<u8>, Option<&'static str>) {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = if is_malformed { encoding_rs::WINDOWS_1252.decode(bytes).0 } else { text };
    let is_json = |text: &[u8]| serde_json::from_slice::<IgnoredAny>(text).is_ok();
    if !is_json(text.as_bytes()) {
        let strict = tighten(text.as_bytes());
        if is_json(&strict) {
            return (strict, Some("it is not valid JSON until comments, spare commas or breaks in strings are mended"));
        }
    }
    (text.into_owned().into_bytes(), is_malformed.then_some("it is not UTF-8, and is read as Windows-1252"))
}

fn tighten(mut rest: &[u8]) -> Vec<u8> {
    let mut strict = Vec::with_capacity(rest.len());
    let mut in_string = false;
    // Where the last comma is, while only blanks follow it.
    let mut comma = None;
    while let [byte, after @ ..] = rest {
        rest = match (in_string, byte, after) {
            (true, b'\\', [escaped, after @ ..]) => {
                strict.extend(if *escaped == b'\'' { &rest[1..2] } else { &rest[..2] });
                after
            }
            (true, ..0x20, _) => {
                strict.extend(format!("\\u{byte:04x}").bytes());
                after
            }
            (false, b'#', _) | (false, b'/', [b'/', ..]) => {
                &after[after.iter().position(|&byte| byte == b'\n').unwrap_or(after.len())..]
            }
            (false, b'/', [b'*', inside @ ..]) => {
                &inside[inside.windows(2).position(|pair| pair == b"*/").map_or(inside.len(), |end| end + 2)..]
            }
            _ => {
                if !in_string && !byte.is_ascii_whitespace() {
                    if let (Some(spare), b'}' | b']') = (comma, byte) {
                        strict[spare] = b' ';
                    }
                    comma = (*byte == b',').then_some(strict.len());
                }
                in_string ^= *byte == b'"';
                strict.push(*byte);
                after
            }
        };
    }
    strict
}
