//! The NBT reader and writer, against another implementation. Worlds are tested through the server that makes them.

mod books;

use std::io::Write;

use fastnbt::{ByteArray, IntArray, LongArray, Value};
use packwright_save::{
    PlayerFile,
    nbt::{self, Compound, Tag},
};

fn random_tag(kind: u8, depth: u32, random: &mut fastrand::Rng) -> Tag {
    let count = random.usize(..4);
    match kind {
        0 => Tag::Byte(random.i8(..)),
        1 => Tag::Short(random.i16(..)),
        2 => Tag::Int(random.i32(..)),
        3 => Tag::Long(random.i64(..)),
        4 => Tag::Float(random.f32()),
        5 => Tag::Double(random.f64()),
        6 => Tag::Bytes((0..count).map(|_| random.i8(..)).collect()),
        7 => Tag::Ints((0..count).map(|_| random.i32(..)).collect()),
        8 => Tag::Longs((0..count).map(|_| random.i64(..)).collect()),
        9 if depth > 0 => {
            let kind = random.u8(..12);
            Tag::List((0..count).map(|_| random_tag(kind, depth - 1, random)).collect())
        }
        10 if depth > 0 => Tag::Compound(random_compound(depth - 1, random)),
        _ => Tag::Text((0..count).map(|_| ['\0', 'a', 'é', '\u{1f525}'][random.usize(..4)]).collect()),
    }
}

fn random_compound(depth: u32, random: &mut fastrand::Rng) -> Compound {
    (0..random.usize(..6)).map(|n| (format!("k{n}"), random_tag(random.u8(..12), depth, random))).collect()
}

fn as_theirs(tag: &Tag) -> Value {
    match tag.clone() {
        Tag::Byte(it) => Value::Byte(it),
        Tag::Short(it) => Value::Short(it),
        Tag::Int(it) => Value::Int(it),
        Tag::Long(it) => Value::Long(it),
        Tag::Float(it) => Value::Float(it),
        Tag::Double(it) => Value::Double(it),
        Tag::Text(it) => Value::String(it),
        Tag::Bytes(it) => Value::ByteArray(ByteArray::new(it)),
        Tag::Ints(it) => Value::IntArray(IntArray::new(it)),
        Tag::Longs(it) => Value::LongArray(LongArray::new(it)),
        Tag::List(all) => Value::List(all.iter().map(as_theirs).collect()),
        Tag::Compound(all) => Value::Compound(all.iter().map(|(key, tag)| (key.clone(), as_theirs(tag))).collect()),
    }
}

#[test]
fn each_implementation_reads_what_the_other_writes_and_no_part_of_a_file_passes_for_one() {
    let mut random = fastrand::Rng::with_seed(10);
    for _ in 0..500 {
        let root = random_compound(3, &mut random);
        let (bytes, theirs) = (nbt::write(&root).unwrap(), as_theirs(&Tag::Compound(root.clone())));
        assert_eq!(fastnbt::from_bytes::<Value>(&bytes).unwrap(), theirs);
        assert_eq!(nbt::read(&fastnbt::to_bytes(&theirs).unwrap()).unwrap(), root);
        assert!(nbt::read(&bytes[..random.usize(..bytes.len())]).is_err());
    }
}

#[test]
fn hostile_files_are_refused_by_their_cause() {
    let nested = |depth: usize| [&[10, 0, 0].repeat(depth)[..], &vec![0; depth]].concat();
    assert!(nbt::read(&nested(64)).is_ok());
    let cases = [
        (nested(65), "nests more than 64"),
        (nested(100_000), "nests more than 64"),
        (vec![10, 0, 0, 1, 0, 1, b'a', 5, 1, 0, 1, b'a', 6, 0], "\"a\" comes twice"),
        (vec![10, 0, 0, 12, 0, 0, 0x7f, 0xff, 0xff, 0xff, 0], "cut short"),
        (vec![10, 0, 0, 9, 0, 0, 0, 0x7f, 0xff, 0xff, 0xff, 0], "no tag of type 0"),
        (vec![10, 0, 0, 7, 0, 0, 0xff, 0xff, 0xff, 0xff, 0], "negative"),
        (vec![10, 0, 0, 0, 0], "more after its end"),
    ];
    for (bytes, cause) in cases {
        assert!(nbt::read(&bytes).unwrap_err().to_string().contains(cause), "{cause}");
    }
    let mut bomb = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    bomb.write_all(&vec![0; 64 << 20]).unwrap();
    assert!(PlayerFile::from_bytes(&bomb.finish().unwrap()).unwrap_err().to_string().contains("more than 4 MiB"));
}
