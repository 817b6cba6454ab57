//! What we save opens, however large, and a small file cannot ask for much.

use std::io::{self, Read};

use super::samples::{gzip, load, refusal};
use crate::formats::collect_bytes;
use crate::formats::limits::{Limits, MAX_FILE_BYTES, ORDINARY_FILE_BYTES};
use crate::life::MAX_SIDE;

#[test]
fn a_full_board_of_the_largest_size_opens() {
    let rows = format!("{MAX_SIDE}o$").repeat(MAX_SIDE as usize);
    let pattern = load(format!("x = {MAX_SIDE}, y = {MAX_SIDE}\n{rows}!")).pattern;
    assert_eq!(pattern.cells.population(), 1 << 30);
}

#[test]
fn a_save_of_more_than_the_ordinary_size_opens() {
    let padding = io::repeat(b' ').take(ORDINARY_FILE_BYTES);
    let start = format!("#CXRLE Pos=0,0\nx = 3, y = 2\n3o$\n{}", "\n".repeat(200));
    let file = start.as_bytes().chain(padding).chain("\no!".as_bytes());
    assert_eq!(load(collect_bytes(file, None).unwrap()).pattern.cells.population(), 4);
}

#[test]
fn the_limits_allow_a_change_of_state_at_every_cell() {
    let cells = u64::from(MAX_SIDE).pow(2);
    assert!(Limits::for_file(cells).allow(cells, cells));
}

#[test]
fn bombs_and_endless_input_are_refused() {
    assert!(refusal(gzip(&vec![b'\n'; 1 << 20]).repeat(40)).contains("million lines"));
    assert!(refusal(gzip(&vec![b' '; 1 << 20]).repeat(1000)).contains("256 MiB"));
    assert!(refusal("x = 1, y = 1\n1000000000o!").contains("250 million cells"));
    assert!(collect_bytes(io::repeat(0), None).unwrap_err().to_string().contains("256 MiB"));
    assert!(collect_bytes(io::empty(), Some(MAX_FILE_BYTES + 1)).unwrap_err().to_string().contains("16 GiB"));
}

#[test]
fn a_huge_comment_is_refused_before_it_is_decoded() {
    let mebibyte = gzip(&vec![0x80; 1 << 20]);
    let file = [gzip(b"#N a\n#C "), mebibyte.repeat(200), gzip(b"\nx = 1, y = 1\no!")].concat();
    assert_eq!(refusal(file), "a comment is over the limit of 32 MiB");
}

#[test]
fn a_flood_of_bad_bytes_is_refused_wherever_it_is() {
    assert!(refusal(vec![0x80; 1 << 20]).contains("not UTF-8"));
}

#[test]
fn comments_beyond_the_limit_are_dropped_with_a_warning() {
    let comment = format!("#C {}\n", "a".repeat(1 << 20));
    let loaded = load(format!("x = 1, y = 1\no!\n{}", comment.repeat(17)));
    assert_eq!(loaded.pattern.credits.comments.len(), 16);
    assert!(loaded.warnings[0].contains("too many comment lines"));
}
