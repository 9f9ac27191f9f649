//! Spells out repeated slots.

use std::{fmt::Write, ops::Range};

use packwright_base::Code;

use super::{Tag, nesting::Nesting};
use crate::{limits, pages::notes::Notes};

#[derive(Default)]
pub(super) struct Expansion {
    text: String,
    copied_up_to: usize,
    slots: usize,
}

impl Expansion {
    /// Gives the run's container and indices, if it is sound.
    pub(super) fn slot(
        &mut self,
        tag: &Tag,
        nesting: &mut Nesting,
        notes: &mut Notes<'_>,
    ) -> Option<(String, Range<usize>)> {
        match self.run(tag, nesting) {
            Ok((container, indices)) => {
                nesting.count(indices.len() - 1, tag.span.clone(), notes);
                self.write(tag, indices.clone(), notes.text.as_str());
                Some((container, indices))
            }
            Err((code, message)) => notes.add(code, tag.span.clone(), message).and(None),
        }
    }

    fn run(&mut self, tag: &Tag, nesting: &Nesting) -> Result<(String, Range<usize>), (Code, String)> {
        let broken = |message: &str| (Code::BrokenContract, message.to_owned());
        let number = |key, default| tag.value(key).map_or(default, |value| value.trim().parse::<u32>().ok());
        let (Some(first), Some(repeat @ 1..)) = (number("slot-index", None), number("repeat", Some(1))) else {
            return Err(broken("a slot needs a `slot-index` from 0, and any `repeat` from 1"));
        };
        if nesting.id_of_nearest("template").is_some() {
            return Err(broken("a slot cannot be inside a <template>"));
        }
        let container =
            nesting.id_of_nearest("container").ok_or_else(|| broken("a slot must be inside a <container>"))?;
        self.slots += repeat as usize;
        if self.slots > limits::PAGE_SLOTS {
            return Err((Code::Limit, format!("a page has at most {} slots", limits::PAGE_SLOTS)));
        }
        if self.text.len() + tag.span.len() * repeat as usize > limits::PAGE_BYTES {
            return Err((
                Code::Limit,
                format!("with its slots repeated, this page is over {} MiB", limits::PAGE_BYTES >> 20),
            ));
        }
        Ok((container.into(), first as usize..first as usize + repeat as usize))
    }

    fn write(&mut self, tag: &Tag, indices: Range<usize>, page: &str) {
        self.text.push_str(&page[self.copied_up_to..tag.span.start]);
        self.copied_up_to = tag.span.end;
        for index in indices.clone() {
            // Copies keep only the class. The last keeps every attribute, and the author's end tag.
            let is_last = index + 1 == indices.end;
            let _ = write!(self.text, "<slot slot-index=\"{index}\"");
            for it in tag.attributes.iter().filter(|it| is_last || it.name == "class") {
                if it.name != "slot-index" && it.name != "repeat" {
                    let _ =
                        write!(self.text, " {}=\"{}\"", it.name, it.value.replace('&', "&amp;").replace('"', "&quot;"));
                }
            }
            self.text.push_str(if is_last && !tag.is_self_closing { ">" } else { "></slot>" });
        }
    }

    pub(super) fn finish(self, page: &str) -> String {
        self.text + &page[self.copied_up_to..]
    }
}
