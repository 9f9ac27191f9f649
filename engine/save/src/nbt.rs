//! Named Binary Tags, read within limits.

mod raw;

use std::collections::BTreeMap;

pub(crate) use raw::Raw;

/// Real files nest a few levels deep.
const DEEPEST: usize = 64;

pub type Compound = BTreeMap<String, Tag>;

#[derive(Clone, Debug, PartialEq)]
pub enum Tag {
    Byte(i8),
    Short(i16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Bytes(Vec<i8>),
    Text(String),
    /// All of one type.
    List(Vec<Tag>),
    Compound(Compound),
    Ints(Vec<i32>),
    Longs(Vec<i64>),
}

#[derive(Debug, thiserror::Error)]
#[error("at byte {at}: {cause}")]
pub struct NbtError {
    at: usize,
    cause: String,
}

const END: u8 = 0;
const COMPOUND: u8 = 10;

/// A whole uncompressed file. Its memory is bounded by the file's length.
pub fn read(bytes: &[u8]) -> Result<Compound, NbtError> {
    read_apart(bytes, "", &[]).map(|(root, _)| root)
}

type Apart<'a> = Vec<(String, Raw<'a>)>;

/// Does not build the members of the root's compound `parent` that have these `names`, but returns them apart.
pub(crate) fn read_apart<'a>(
    bytes: &'a [u8],
    parent: &'a str,
    names: &'a [&'a str],
) -> Result<(Compound, Apart<'a>), NbtError> {
    let mut reader = Reader { parent, names, ..Reader::new(bytes) };
    if reader.take()? != [COMPOUND] {
        return reader.fail("it does not start with a compound");
    }
    reader.text()?;
    let root = reader.compound(1, false)?;
    if reader.at < bytes.len() { reader.fail("there is more after its end") } else { Ok((root, reader.apart)) }
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
    parent: &'a str,
    names: &'a [&'a str],
    apart: Apart<'a>,
}

impl<'a> Reader<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0, parent: "", names: &[], apart: Vec::new() }
    }

    fn fail<T>(&self, cause: impl Into<String>) -> Result<T, NbtError> {
        Err(NbtError { at: self.at, cause: cause.into() })
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N], NbtError> {
        let Some(bytes) = self.bytes[self.at..].first_chunk() else { return self.fail("it is cut short") };
        self.at += N;
        Ok(*bytes)
    }

    fn slice(&mut self, length: usize) -> Result<&'a [u8], NbtError> {
        let Some(bytes) = self.bytes[self.at..].get(..length) else { return self.fail("it is cut short") };
        self.at += length;
        Ok(bytes)
    }

    fn text_bytes(&mut self) -> Result<&'a [u8], NbtError> {
        let length = u16::from_be_bytes(self.take()?);
        self.slice(length.into())
    }

    fn text(&mut self) -> Result<String, NbtError> {
        let text = cesu8::from_java_cesu8(self.text_bytes()?);
        text.map(Into::into).or_else(|_| self.fail("a string is not in modified UTF-8"))
    }

    fn length(&mut self) -> Result<usize, NbtError> {
        usize::try_from(i32::from_be_bytes(self.take()?)).or_else(|_| self.fail("a length is negative"))
    }

    /// Nothing is set aside for a length until the members have been read.
    fn many<T>(&mut self, mut one: impl FnMut(&mut Self) -> Result<T, NbtError>) -> Result<Vec<T>, NbtError> {
        (0..self.length()?).map(|_| one(self)).collect()
    }

    fn compound(&mut self, depth: usize, is_parent: bool) -> Result<Compound, NbtError> {
        let mut compound = Compound::new();
        while let [kind @ 1..=u8::MAX] = self.take()? {
            let name = self.text()?;
            if compound.contains_key(&name) {
                return self.fail(format!("the key {name:?} comes twice"));
            }
            if is_parent && self.names.contains(&&*name) {
                let raw = self.raw(kind)?;
                self.apart.push((name, raw));
            } else if (depth, kind) == (1, COMPOUND) && name == self.parent {
                compound.insert(name, Tag::Compound(self.compound(depth + 1, true)?));
            } else {
                compound.insert(name, self.tag(kind, depth + 1)?);
            }
        }
        Ok(compound)
    }

    fn tag(&mut self, kind: u8, depth: usize) -> Result<Tag, NbtError> {
        Ok(match kind {
            _ if depth > DEEPEST => return self.fail(format!("it nests more than {DEEPEST} deep")),
            1 => Tag::Byte(i8::from_be_bytes(self.take()?)),
            2 => Tag::Short(i16::from_be_bytes(self.take()?)),
            3 => Tag::Int(i32::from_be_bytes(self.take()?)),
            4 => Tag::Long(i64::from_be_bytes(self.take()?)),
            5 => Tag::Float(f32::from_be_bytes(self.take()?)),
            6 => Tag::Double(f64::from_be_bytes(self.take()?)),
            7 => Tag::Bytes(self.many(|it| it.take().map(i8::from_be_bytes))?),
            8 => Tag::Text(self.text()?),
            9 => {
                let [kind] = self.take()?;
                Tag::List(self.many(|it| it.tag(kind, depth + 1))?)
            }
            COMPOUND => Tag::Compound(self.compound(depth, false)?),
            11 => Tag::Ints(self.many(|it| it.take().map(i32::from_be_bytes))?),
            12 => Tag::Longs(self.many(|it| it.take().map(i64::from_be_bytes))?),
            _ => return self.fail(format!("there is no tag of type {kind}")),
        })
    }
}

/// An uncompressed file with an unnamed root. None if a string is over the format's 65,535 bytes.
pub fn write(root: &Compound) -> Option<Vec<u8>> {
    let mut out = vec![COMPOUND, 0, 0];
    write_compound(root, &mut out).map(|()| out)
}

fn write_text(text: &str, out: &mut Vec<u8>) -> Option<()> {
    let bytes = cesu8::to_java_cesu8(text);
    out.extend(u16::try_from(bytes.len()).ok()?.to_be_bytes().iter().chain(&*bytes));
    Some(())
}

fn write_compound(compound: &Compound, out: &mut Vec<u8>) -> Option<()> {
    for (name, tag) in compound {
        out.push(tag.kind());
        write_text(name, out)?;
        tag.write(out)?;
    }
    out.push(END);
    Some(())
}

impl Tag {
    fn kind(&self) -> u8 {
        match self {
            Self::Byte(_) => 1,
            Self::Short(_) => 2,
            Self::Int(_) => 3,
            Self::Long(_) => 4,
            Self::Float(_) => 5,
            Self::Double(_) => 6,
            Self::Bytes(_) => 7,
            Self::Text(_) => 8,
            Self::List(_) => 9,
            Self::Compound(_) => COMPOUND,
            Self::Ints(_) => 11,
            Self::Longs(_) => 12,
        }
    }

    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        let length = |count: usize| Some(i32::try_from(count).ok()?.to_be_bytes().into_iter());
        match self {
            Self::Byte(number) => out.extend(number.to_be_bytes()),
            Self::Short(number) => out.extend(number.to_be_bytes()),
            Self::Int(number) => out.extend(number.to_be_bytes()),
            Self::Long(number) => out.extend(number.to_be_bytes()),
            Self::Float(number) => out.extend(number.to_be_bytes()),
            Self::Double(number) => out.extend(number.to_be_bytes()),
            Self::Bytes(all) => out.extend(length(all.len())?.chain(all.iter().flat_map(|it| it.to_be_bytes()))),
            Self::Ints(all) => out.extend(length(all.len())?.chain(all.iter().flat_map(|it| it.to_be_bytes()))),
            Self::Longs(all) => out.extend(length(all.len())?.chain(all.iter().flat_map(|it| it.to_be_bytes()))),
            Self::Text(text) => write_text(text, out)?,
            Self::Compound(compound) => write_compound(compound, out)?,
            Self::List(all) => {
                out.extend([all.first().map_or(END, Self::kind)].into_iter().chain(length(all.len())?));
                all.iter().try_for_each(|tag| tag.write(out))?;
            }
        }
        Some(())
    }

    /// A whole number of any width.
    pub fn integer(&self) -> Option<i64> {
        match *self {
            Self::Byte(number) => Some(number.into()),
            Self::Short(number) => Some(number.into()),
            Self::Int(number) => Some(number.into()),
            Self::Long(number) => Some(number),
            _ => None,
        }
    }

    /// A finite number of any type.
    pub fn number(&self) -> Option<f64> {
        let number = match *self {
            Self::Float(number) => number.into(),
            Self::Double(number) => number,
            _ => self.integer()? as f64,
        };
        number.is_finite().then_some(number)
    }
}
