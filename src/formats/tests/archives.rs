//! Patterns in zips and in gzip.

use std::io::Cursor;

use super::samples::{RLE, centred_cells, gzip, hook, refusal};
use crate::formats::{Archive, RuleSearch};
use crate::testing::zipped;

#[test]
fn the_one_pattern_is_found_among_other_files() {
    for name in ["hook.rle", "in\\folder\\hook", "./hook.txt"] {
        let others =
            ["README.txt", "Hook.rule", "init.lua", "__MACOSX/a.rle", ".b.rle"].map(|name| (name, "no"));
        let zip = zipped(&[&others[..], &[(name, RLE)]].concat());
        assert_eq!(centred_cells(zip), hook(), "{name}");
    }
}

#[test]
fn one_of_several_patterns_must_be_named() {
    let zip = zipped(&[("a.rle", "3o!"), ("more/b.rle", RLE)]);
    assert!(refusal(zip.clone()).contains("holds 2 patterns"));
    let mut archive = Archive::open(Box::new(Cursor::new(zip))).unwrap();
    assert_eq!(archive.read("more/b.rle", &RuleSearch::default()).unwrap().pattern.cells.centred(), hook());
    assert!(archive.read("b.rle", &RuleSearch::default()).unwrap_err().to_string().contains("no such file"));
}

#[test]
fn a_zip_that_is_damaged_or_too_large_is_refused() {
    let whole = zipped(&[("a.rle", RLE)]);
    let directory = memchr::memmem::find(&whole, b"PK\x01\x02").unwrap();
    let checksum = directory + 16;
    let size = directory + 24;
    for (at, value, expected) in [
        (checksum, 1, "cannot be unpacked"),
        (size, 9, "cannot be unpacked"),
        (size, 1u32 << 30, "limit of 256 MiB"),
    ] {
        let mut bytes = whole.clone();
        bytes[at..at + 4].copy_from_slice(&value.to_le_bytes());
        assert!(refusal(bytes).contains(expected), "{expected}");
    }
    assert!(refusal(&whole[..directory]).contains("cannot be unpacked"));
}

#[test]
fn gzip_that_is_cut_short_or_damaged_is_refused() {
    let whole = gzip(RLE.as_bytes());
    let mut damaged = whole.clone();
    damaged[whole.len() - 6] ^= 1;
    let cut = |length: usize| whole[..length].to_vec();
    for bytes in [cut(5), cut(30), cut(whole.len() - 2), [whole.clone(), cut(30)].concat(), damaged] {
        assert!(refusal(bytes).contains("damaged or cut short"));
    }
}
