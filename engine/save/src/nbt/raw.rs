//! Tags that are measured and walked, but never built.

use super::{COMPOUND, END, NbtError, Reader};

/// What Minecraft allows.
const DEEPEST: usize = 512;

/// A tag's bytes, which are known to be whole.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Raw<'a> {
    kind: u8,
    bytes: &'a [u8],
}

impl<'a> Raw<'a> {
    pub(crate) fn size(self) -> usize {
        self.bytes.len()
    }

    pub(crate) fn byte(self) -> Option<u8> {
        self.bytes.first().copied().filter(|_| self.kind == 1)
    }

    /// A compound's, each with its name, repeats and all.
    pub(crate) fn members(self) -> Option<impl Iterator<Item = (&'a [u8], Self)>> {
        let mut reader = Reader::new(self.bytes);
        (self.kind == COMPOUND).then(|| {
            std::iter::from_fn(move || {
                let [kind] = reader.take().ok().filter(|kind| *kind != [END])?;
                reader.text_bytes().ok().zip(reader.raw(kind).ok())
            })
        })
    }
}

impl<'a> Reader<'a> {
    pub(super) fn raw(&mut self, kind: u8) -> Result<Raw<'a>, NbtError> {
        let start = self.at;
        self.skip(kind, 1)?;
        Ok(Raw { kind, bytes: &self.bytes[start..self.at] })
    }

    fn skip(&mut self, kind: u8, depth: usize) -> Result<(), NbtError> {
        let size = match kind {
            _ if depth > DEEPEST => return self.fail(format!("it nests more than {DEEPEST} deep")),
            1..=6 => [1, 2, 4, 8, 4, 8][usize::from(kind) - 1],
            7 => self.length()?,
            8 => return self.text_bytes().map(drop),
            9 => {
                let [kind] = self.take()?;
                return (0..self.length()?).try_for_each(|_| self.skip(kind, depth + 1));
            }
            COMPOUND => {
                while let [kind @ 1..=u8::MAX] = self.take()? {
                    self.text_bytes()?;
                    self.skip(kind, depth + 1)?;
                }
                0
            }
            11 => self.length()?.saturating_mul(4),
            12 => self.length()?.saturating_mul(8),
            _ => return self.fail(format!("there is no tag of type {kind}")),
        };
        self.slice(size).map(drop)
    }
}
