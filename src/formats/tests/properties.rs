//! What holds for any pattern, and for any damage.

use std::sync::LazyLock;

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{DBLIFE, DIGITS, MCELL, PLAINTEXT, RLE, SHEET, load, mangled};
use crate::formats::{Format, read};
use crate::geom::{CellPos, Size};
use crate::life::{Credits, Pattern, Rule, Topology};
use crate::testing::proptest_config;

/// Comments that look like something else.
const COMMENTS: &[&str] =
    &["x = 1, y = 1, rule = B2/S o$o!", "[code] `a` <br> &#1; =3D", "", "XRLE Pos=1,1", "Rule: none", "жé"];

/// What damage puts into a file.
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

prop_compose! {
    fn patterns()(
        rule in select(&["life", "B2-a/S12", "B2/S34H", "3/2/256", "345/2/4"][..]),
        topology in select(vec![
            Topology::Open,
            Topology::Dead(Size::new(700, 301)),
            Topology::Wrap(Size::new(501, 500)),
        ]),
        (left, top) in (-99..99i64, -99..99i64),
        cells in (1..150i64).prop_flat_map(|width| btree_map((0..width, 0..9i64), 0..255u16, 0..(width as usize * 2))),
        generation in 0..3u64,
        name in select(&COMMENTS[..2]),
        comments in vec(select(COMMENTS), 0..6),
    ) -> Pattern {
        let rule = Rule::parse(rule).unwrap();
        let cell = |((x, y), number)| (CellPos::new(left + x, top + y), (1 + number % (rule.states() - 1)) as u8);
        Pattern {
            cells: cells.into_iter().map(cell).collect::<crate::life::CellSet>().into(),
            rule: Some(rule),
            topology,
            generation: generation << 40,
            credits: Credits {
                name: Some(name.into()),
                author: Some("A".into()),
                comments: comments.into_iter().map(Into::into).collect(),
            },
        }
    }
}

proptest! {
    #![proptest_config(proptest_config(200))]

    #[test]
    fn saved_rle_reads_back_the_same(pattern in patterns()) {
        let mut macrocell = Vec::new();
        Format::Macrocell.write(&pattern, &mut macrocell).unwrap();
        prop_assert_eq!(&load(macrocell).pattern, &pattern);
        let text = Format::text_of(&pattern);
        prop_assert!(text.starts_with("#CXRLE") && text.lines().all(|line| line.len() <= 70));
        prop_assert_eq!(load(text).pattern, pattern);
    }

    #[test]
    fn the_other_formats_keep_the_live_cells_and_warn_of_the_rest(
        pattern in patterns(),
        format in select(&[Format::Plaintext, Format::Life106][..]),
    ) {
        let mut bytes = Vec::new();
        let warning = format.write(&pattern, &mut bytes).unwrap();
        prop_assert_eq!(load(bytes).pattern.cells.centred(), pattern.cells.within_states(2).centred());
        let loses_nothing = pattern.rule == Some(Rule::LIFE) && pattern.topology == Topology::Open;
        prop_assert_eq!(warning.is_none(), loses_nothing);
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
