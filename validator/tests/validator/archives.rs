//! Archives that are damaged or built to do harm. Each is one error, which names the place and the cause.

use std::{fs, io::Cursor};

use packwright_sources::limits::*;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::pack::{MANIFEST, Pack, zip};

/// Offsets in an entry of a zip's central directory.
const PACKED_SIZE: usize = 20;
const SIZE: usize = 24;
const FLAGS: usize = 8;
const CHECKSUM: usize = 16;
const NAME: usize = 46;

#[track_caller]
fn expect(archive: Vec<u8>, code: &str, file: &str, cause: &str) {
    let pack = Pack::new("");
    fs::write(pack.beside("a.zip"), archive).unwrap();
    let errors = pack.quick_refusal("a.zip");
    assert_eq!(errors.len(), 1, "{errors:#?}");
    assert_eq!((errors[0]["code"].as_str(), errors[0]["file"].as_str()), (Some(code), Some(file)), "{errors:#?}");
    assert!(errors[0]["message"].as_str().unwrap().contains(cause), "{errors:#?}");
}

fn with(files: &[(&str, &str)]) -> Vec<u8> {
    zip([("pack.toml", MANIFEST)].iter().chain(files).copied())
}

/// Changes what the archive states of a file.
fn restate(mut archive: Vec<u8>, name: &str, offset: usize, bytes: &[u8]) -> Vec<u8> {
    let at = archive.windows(name.len()).rposition(|found| found == name.as_bytes()).unwrap() - NAME + offset;
    archive[at..at + bytes.len()].copy_from_slice(bytes);
    archive
}

#[test]
fn two_files_of_one_name() {
    let same = restate(with(&[("content/a.toml", ""), ("content/b.toml", "")]), "content/b.toml", NAME, b"content/a");
    expect(same, "unreadable-file", "a.zip/content/a.toml", "two files");
    expect(
        with(&[("content/a.toml", ""), ("./content\\a.toml", "")]),
        "unreadable-file",
        "a.zip/content/a.toml",
        "two files",
    );
}

#[test]
fn a_path_that_leaves_the_pack() {
    for name in ["../a.toml", "content/../../a.txt", "content\\..\\..\\a.toml", "/tmp/a.toml", "\\a.toml", "C:\\a.toml"]
    {
        expect(with(&[(name, "")]), "unreadable-file", "a.zip", &format!("{name:?} in this archive leads out"));
    }
}

#[test]
fn a_link() {
    for name in ["content/a.toml", "content/more", "textures"] {
        let mut archive = ZipWriter::new_append(Cursor::new(with(&[]))).unwrap();
        archive.add_symlink(name, "../../outside", SimpleFileOptions::default()).unwrap();
        expect(archive.finish().unwrap().into_inner(), "unreadable-file", &format!("a.zip/{name}"), "link");
    }
}

#[test]
fn more_than_4_gib() {
    let archive = restate(with(&[("a.bin", ""), ("b.bin", "")]), "a.bin", SIZE, &(1u32 << 20).to_le_bytes());
    expect(restate(archive, "b.bin", SIZE, &(u32::MAX - 1).to_le_bytes()), "limit", "a.zip/b.bin", "4 GiB");
}

#[test]
fn a_bomb_whose_every_file_is_within_the_limits() {
    let mut archive = ZipWriter::new_append(Cursor::new(with(&[("content/0.toml", &"\n".repeat(3 << 20))]))).unwrap();
    (1..1000).for_each(|n| archive.deep_copy_file("content/0.toml", &format!("content/{n}.toml")).unwrap());
    expect(archive.finish().unwrap().into_inner(), "limit", "a.zip/content/2.toml", "zip bomb");
}

#[test]
fn a_small_file_may_grow_any_number_of_times() {
    let pack = Pack::new("");
    fs::write(pack.beside("a.zip"), with(&[("content/a.toml", &" ".repeat(1 << 20))])).unwrap();
    assert_eq!(pack.run(crate::pack::BINARY, &["a.zip"]).status.code(), Some(0));
}

#[test]
fn sizes_that_lie() {
    let (name, shown) = ("content/a.toml", "a.zip/content/a.toml");
    let archive = with(&[(name, &"\n".repeat(4 << 20))]);
    expect(restate(archive.clone(), name, SIZE, &10u32.to_le_bytes()), "unreadable-file", shown, "size");
    expect(restate(archive.clone(), name, SIZE, &(5u32 << 20).to_le_bytes()), "unreadable-file", shown, "size");
    expect(restate(archive, name, PACKED_SIZE, &(1u32 << 30).to_le_bytes()), "unreadable-file", shown, "sizes");
}

#[test]
fn too_many_entries_or_too_long_a_path() {
    // A zip64 end record that counts them, after room for them.
    let (count, room) = (ARCHIVE_ENTRIES as u64 + 1, (ARCHIVE_ENTRIES as u64 + 1) * NAME as u64);
    let mut archive = [&[0; 64][..], b"PK\x01\x02", &vec![0; room as usize - 4]].concat();
    let numbers = [count, count, room, 64].map(u64::to_le_bytes).concat();
    archive.extend([&b"PK\x06\x06"[..], &44u64.to_le_bytes(), b"\x2d\0\x2d\0", &[0; 8], &numbers].concat());
    archive.extend([&b"PK\x06\x07\0\0\0\0"[..], &(room + 64).to_le_bytes(), b"\x01\0\0\0"].concat());
    archive.extend([&b"PK\x05\x06\0\0\0\0"[..], &[0xff; 12], b"\0\0"].concat());
    expect(archive, "limit", "a.zip", "250001 entries");
    expect(with(&[(&format!("{}a.toml", "a/".repeat(30_000)), "")]), "limit", "a.zip", "1024 bytes");
}

#[test]
fn damage() {
    let (name, shown) = ("content/a.toml", "a.zip/content/a.toml");
    let archive = with(&[(name, "[item.pot]")]);
    expect(archive[..archive.len() - 30].into(), "unreadable-file", "a.zip", "not a whole zip");
    expect(Vec::new(), "unreadable-file", "a.zip", "not a whole zip");
    expect(restate(archive.clone(), name, CHECKSUM, b"oops"), "unreadable-file", shown, "checksum");
    expect(restate(archive, name, FLAGS, &[1]), "unreadable-file", shown, "Password");
}
