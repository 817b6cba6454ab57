//! The ids and the addresses of Catagolue's soups.

use crate::formats::{is_soup_id, read, soup_id_text};
use crate::geom::CellPos;
use crate::life::{CellSet, HashSymmetry, Pattern, Rule};

fn pattern_of(text: &str) -> Pattern {
    read(text.into(), None).unwrap().pattern
}

fn cells_of(text: &str) -> CellSet {
    pattern_of(text).cells.listed().unwrap().into_owned()
}

#[test]
fn a_soup_is_the_bits_of_the_sha_256_of_its_id() {
    // `printf k_abc1 | sha256sum` prints this.
    let hash = "8420340016dcb1a6f34d4e87b29ebe0e5889e1e6fc96bc38f8c4ff5bf37edd33";
    let mut expected = Vec::new();
    for (y, row) in (0..).zip(hash.as_bytes().chunks(4)) {
        let bits = u16::from_str_radix(std::str::from_utf8(row).unwrap(), 16).unwrap();
        expected.extend((0..16).filter(|x| bits << x >> 15 == 1).map(|x| CellPos::new(x, y)));
    }
    let soup = HashSymmetry::default().soup("k_abc1");
    assert_eq!(soup, expected.into_iter().map(|cell| (cell, 1)).collect());
}

#[test]
fn every_way_to_write_a_soup_gives_the_same_cells() {
    let soup = cells_of("D4_+2/k_abc123");
    assert_ne!(soup.population(), cells_of("k_abc123").population());
    for text in [
        "H4_+2/k_abc123",
        "catagolue.hatsya.com/hashsoup/D4_+2/k_abc123?from=forum",
        "https://catagolue.hatsya.com/hashsoup/D4_+2/k_abc123/b3s23#top",
        "D4_+2/k_abc123/b36s23",
        "https://catagolue.hatsya.com/hashsoup/D4_+2/k_abc123/b36s23",
        "http://catagolue.appspot.com/hashsoup/D4_%2B2/k_abc123/b3s23/\n",
    ] {
        assert_eq!(cells_of(text), soup, "{text}");
    }
}

#[test]
fn the_text_for_any_id_opens_its_soup() {
    for symmetry in HashSymmetry::all() {
        for id in ["k_abc7", "l_abc7", "my root/100%7"] {
            let text = soup_id_text(symmetry, id);
            let [read, made] = [cells_of(&text), symmetry.soup(id)];
            assert_eq!(read.population(), made.population(), "{text}");
            assert_eq!(read.bounds().unwrap().width(), made.bounds().unwrap().width(), "{text}");
        }
    }
}

#[test]
fn catagolues_names_of_rules_are_understood() {
    for (name, usual) in [
        ("b36s23", "B36/S23"),
        ("b2-as12", "B2-a/S12"),
        ("b2s34h", "B2/S34H"),
        ("g4b2s345", "345/2/4"),
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("g4r5b34t45s34t58", "R5,C4,M1,S34..58,B34..45,NM"),
    ] {
        assert_eq!(
            pattern_of(&format!("C1/k_abc1/{name}")).rule,
            Some(Rule::parse(usual).unwrap()),
            "{name}"
        );
    }
}

#[test]
fn an_address_with_an_unknown_symmetry_is_refused() {
    let error = read("https://catagolue.hatsya.com/hashsoup/D9/k_abc1/b3s23".into(), None).err().unwrap();
    assert!(error.to_string().contains("D8_1"), "{error}");
}

#[test]
fn the_name_of_a_file_is_not_taken_for_an_id() {
    for name in ["x_1", "c1/run2", "C1/run2/glider.rle", "k_notes"] {
        assert!(!is_soup_id(name), "{name}");
    }
    assert!(read("https://catagolue.hatsya.com/hashsoup/C1//b3s23".into(), None).is_err());
}
