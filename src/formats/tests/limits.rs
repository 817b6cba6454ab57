//! What we save opens, however large, and a small file cannot ask for much.

use std::io::{self, Read};

use super::{gzip, load};
use crate::formats::limits::{Limits, MAX_BYTES, ORDINARY_BYTES};
use crate::formats::{read, take_bytes};
use crate::life::MAX_SIDE;

#[test]
fn a_full_board_of_the_largest_size_opens() {
    let rows = format!("{MAX_SIDE}o$").repeat(MAX_SIDE as usize);
    let pattern = load(format!("x = {MAX_SIDE}, y = {MAX_SIDE}\n{rows}!")).pattern;
    assert_eq!(pattern.cells.population(), 1 << 30);
}

#[test]
fn a_save_of_more_than_the_ordinary_size_opens() {
    let padding = io::repeat(b' ').take(ORDINARY_BYTES);
    let file =
        b"#CXRLE Pos=0,0\nx = 3, y = 2\n3o$\n".chain(&[b'\n'; 200][..]).chain(padding).chain(&b"\no!"[..]);
    assert_eq!(load(take_bytes(file, None).unwrap()).pattern.cells.population(), 4);
}

#[test]
fn the_limits_allow_a_change_of_state_at_every_cell() {
    let cells = u64::from(MAX_SIDE).pow(2);
    assert!(Limits::for_file(cells).check_cells(0, cells, cells).is_ok());
}

#[test]
fn bombs_and_endless_input_are_refused() {
    let refusal = |bytes: Vec<u8>| read(bytes, None).map(drop).unwrap_err().to_string();
    assert!(refusal(gzip(&vec![b'\n'; 1 << 20]).repeat(40)).contains("million lines"));
    assert!(refusal(gzip(&vec![b' '; 1 << 20]).repeat(1000)).contains("256 MiB"));
    assert!(refusal("x = 1, y = 1\n1000000000o!".into()).contains("250 million cells"));
    assert!(take_bytes(io::repeat(0), None).unwrap_err().to_string().contains("256 MiB"));
    assert!(take_bytes(io::empty(), Some(MAX_BYTES + 1)).unwrap_err().to_string().contains("16 GiB"));
}
