//! What holds for any pattern, and for any damage.

use std::sync::LazyLock;

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::mangling::mangled;
use super::rule_files::DRIFT;
use super::samples::{DBLIFE, DIGITS, MCELL, PLAINTEXT, RLE, SHEET, centred_cells, load, save};
use crate::formats::{Format, read};
use crate::geom::{CellPos, Size};
use crate::life::{CellSet, Credits, Pattern, Rule, Topology};
use crate::testing::proptest_config;

/// These comments look like something else, or are easily spoilt.
const COMMENTS: &[&str] = &[
    "x = 1, y = 1, rule = B2/S o$o!",
    "[code] `a` <br> &#1; =3D",
    "",
    "XRLE Pos=1,1",
    "Rule: none",
    "жé",
    "  \tindented\u{200D}",
];

/// Damage puts these into a file.
const PIECES: &[&str] =
    &["9999999999999", "é", "\n", "#", "!", "$", "-", ":T", "<", "`", "[code]", "x =", "pA", "\\", "0", ","];

static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let sources = [
        RLE,
        PLAINTEXT,
        MCELL,
        DBLIFE,
        DIGITS,
        SHEET,
        "b = [[0, 1, 0],\n [1, 1, 0]]\n",
        "+---+\n|XOX|\n|XXO|\n+---+\n",
        "#Life 1.05\n#P -1 2\n.*\n",
        "#Life 1.06\n-1 2\n",
        "[M2]\n#G 5\n1 0 1 1 0\n2 1 0 0 1\n",
    ];
    sources.into_iter().flat_map(mangled).collect()
});

/// There is a rule of each kind, and the last has a rule file of its own.
static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let names = [
        "life",
        "B2-a/S12",
        "B2/S34H",
        "3/2/256",
        "345/2/4",
        "W110",
        "LifeHistory",
        "B36/S23Super",
        "R5,C0,M1,S34..58,B34..45,NM",
        "R2,C4,S2,4-5,B3,7,N*",
        "R1,C0,S2,B1,NL",
        "WireWorld",
    ];
    let mut rules: Vec<_> = names.iter().map(|name| Rule::parse(name).unwrap()).collect();
    rules.extend(load(DRIFT).pattern.rule);
    rules
});

prop_compose! {
    fn patterns()(
        rule in select(RULES.clone()),
        topology in select(vec![
            Topology::Open,
            Topology::Dead(Size::new(700, 301)),
            Topology::Wrap(Size::new(501, 500)),
        ]),
        left in -99..99i64,
        top in -99..99i64,
        numbers_by_place in (1..150i64).prop_flat_map(|width| {
            btree_map((0..width, 0..9i64), 0..255u8, 0..(width as usize * 2))
        }),
        generation in select(&[0, 1, 1u64 << 40][..]),
        name in select(&COMMENTS[..2]),
        comments in vec(select(COMMENTS), 0..6),
    ) -> Pattern {
        let mut cells = Vec::new();
        for ((x, y), number) in numbers_by_place {
            cells.push((CellPos::new(left + x, top + y), 1 + number % rule.highest_state()));
        }
        let credits = Credits {
            name: Some(name.into()),
            author: Some("A".into()),
            comments: comments.into_iter().map(String::from).collect(),
        };
        Pattern { cells: CellSet::from_iter(cells).into(), rule: Some(rule), topology, generation, credits }
    }
}

proptest! {
    #![proptest_config(proptest_config(300))]

    #[test]
    fn rle_and_macrocell_read_back_the_same(pattern in patterns()) {
        for file_name in ["a.rle", "a.mc", "a.rle.gz"] {
            prop_assert_eq!(&load(save(file_name, &pattern).bytes).pattern, &pattern);
        }
    }

    #[test]
    fn rle_starts_with_its_position_and_has_short_lines(pattern in patterns()) {
        let text = Format::lossless_text(&pattern);
        prop_assert!(text.starts_with("#CXRLE"));
        let mut own_lines = text.lines().take_while(|line| !line.starts_with("@RULE"));
        prop_assert!(own_lines.all(|line| line.len() <= 70));
    }

    #[test]
    fn the_other_formats_keep_the_live_cells_and_warn_of_the_rest(
        pattern in patterns(),
        file_name in select(&["a.cells", "a.lif"][..]),
    ) {
        let rule = pattern.rule.unwrap();
        let cells = pattern.cells.clone().into_cells();
        let live_cells = cells.filter(|&(_, state)| rule.without_marking(state) == 1);
        let kept: CellSet = live_cells.map(|(cell, _)| (cell, 1)).collect();
        let saved = save(file_name, &pattern);
        prop_assert_eq!(centred_cells(saved.bytes), kept.centred().into());
        let loses_nothing = rule == Rule::LIFE && pattern.topology == Topology::Open;
        prop_assert_eq!(saved.warning.is_none(), loses_nothing);
    }
}

proptest! {
    #![proptest_config(proptest_config(20_000))]

    #[test]
    fn damaged_files_never_panic(
        sample in 0..SAMPLES.len(),
        damage in vec((any::<Index>(), 0..4usize, select(PIECES)), 1..4),
    ) {
        let mut bytes = SAMPLES[sample].clone();
        for (place, length, piece) in damage {
            let at = place.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + length), piece.bytes());
        }
        if let Err(error) = read(bytes, None) {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}
