//! Boards as people type them.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::samples::{centred_cells, highlife, load, refusal};
use crate::geom::CellPos;
use crate::life::CellSet;
use crate::testing::proptest_config;

/// Checks that a text is read as a glider, and returns the warnings.
pub(super) fn read_glider(text: &str) -> Vec<String> {
    let loaded = load(text);
    assert_eq!(loaded.pattern.cells.centred(), centred_cells("bo$2bo$3o!"), "{text}");
    loaded.warnings
}

#[test]
fn clear_boards_are_read_without_a_word() {
    for text in [
        "010\n001\n111",
        "010\n\n001\n\n111",
        "3\n3\n010\n001\n111",
        "9x9\n\n *\n  *\n***",
        "3x3\n-X-\n--X\nXXX",
        "3 3\n.#.\n..#\n###",
        "3,3,\n0,1,0\n0,0,1\n1,1,1",
        "10\n0100000000\n0010000000\n1110000000",
        " #\n  #\n###",
        "\tx\n\t\tx\nx\tx\tx",
        ";1;\n;;1\n1;1;1",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
        "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "[\n[\n0,\n1,\n0\n],\n[\n0,\n0,\n1\n],\n[\n1,\n1,\n1\n]\n]",
        "[0 1 0; 0 0 1; 1 1 1]",
        "[\".O.\", \"..O\", \"OOO\"]",
        "[['.', '*', '.'], ['.', '.', '*'], ['*', '*', '*']]",
        "+---+\n| * |\n|  *|\n|***|\n+---+",
        "| 0 | 1 | 0 |\n|---|---|---|\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |",
        "| 0 | 1 | 0 |\n| - | - | - |\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |",
        "| |X| |\n|-|-|-|\n| | |X|\n|X|X|X|",
        "|-|X|-|\n|:-:|:-:|:-:|\n|-|-|X|\n|X|X|X|",
        "|-|-|-|\n|-|X|-|\n|-|-|X|\n|X|X|X|",
        " |*| \n | |*\n*|*|*",
        ". # .\n. . #\n# # #",
        "[\" * \",\"  *\",\"***\"]",
        "0,1,\n,,1\n1,1,1",
        ".0.\n..0\n000",
        "5\n1 0\n2 1\n0 2\n1 2\n2 2",
    ] {
        assert_eq!(read_glider(text), [""; 0], "{text}");
    }
}

#[test]
fn what_is_assumed_is_said() {
    for (text, expected) in [
        ("XOXX\nXXOX\nOOOX", "\"O\" was taken as live"),
        ("O X O O\nO O X O\nX X X O", "\"X\" was taken as live"),
        ("⬜⬛⬜⬜\n⬜⬜⬛⬜\n⬛⬛⬛⬜", "\"⬛\" was taken as live"),
        ("20 20\n010\n001\n111", "taken as a size"),
        ("My glider\n=========\n010\n001\n111", "skipped"),
        ("int board[3][3] = {{0,1,0},{0,0,1},{1,1,1}};", "skipped"),
        ("0,1,0\n\n0,0,1\n1,1,1", "blank lines"),
        (",1,\n \n,,1\n1,1,1", "blank lines"),
        ("A,B,C\n0,1,0\n0,0,1\n1,1,1", "names of the columns"),
        ("010\n001\n111\n\n101\n011\n010", "more than one"),
        ("-----\n *\n  *\n***\n-----", "ruled across"),
        (" |*| \n-+-+-\n | |*\n-+-+-\n*|*|*", "ruled across"),
        (".*.\n\n..*\n\n***", "not taken as rows"),
        ("  ██\n    ██\n██████", "doubled"),
        ("> ..##..\n> ....##\n> ######", "doubled"),
        ("+------+\n|  []  |\n|    []|\n|[][][]|\n+------+", "doubled"),
        ("░░██░░\n░░░░██\n██████", "doubled"),
        ("Generation 0\n.*.\n..*\n***\nGeneration 1\n*.*\n.**\n.*.", "more than one"),
        ("# gen 0\n.*.\n..*\n***\n# gen 1, population 5\n*.*\n.**\n.*.", "more than one"),
        ("9\n1 0\n2 1\n0 2\n1 2\n2 2", "there are 5"),
    ] {
        assert!(read_glider(text).concat().contains(expected), "{text}");
    }
    assert!(load("XO\nXXO\nOOO").warnings[0].contains("were taken as live"));
    for text in ["  X\n    X\nX X X", "  #\n    #\n# # #"] {
        assert!(load(text).warnings[0].contains("every other column"), "{text}");
    }
}

#[test]
fn dashes_are_a_row_where_nothing_else_is_dead() {
    for text in ["XXX\n---\nXXX", "Two bars\nX X X\n- - -\nX X X", "|X|X|X|\n|-|-|-|\n|X|X|X|"] {
        assert_eq!(centred_cells(text), centred_cells("3o2$3o!"), "{text}");
    }
}

#[test]
fn what_only_looks_doubled_is_read_as_it_stands() {
    for (text, rle) in [
        ("!Name: bars\nOO.\n\nOO.\n\nOO.", "2o2$2o2$2o!"),
        ("OO\n\n.O\n\nO", "2o2$bo2$o!"),
        ("##..\n##..\n..##\n..##", "2o$2o$2b2o$2b2o!"),
        ("██\n██", "2o$2o!"),
        ("OO..\nOO..\n!generated 2020\n..OO\n..OO", "2o$2o$2b2o$2b2o!"),
        ("..OO\nOOOO", "2b2o$4o!"),
    ] {
        assert_eq!(centred_cells(text), centred_cells(rle), "{text}");
    }
}

#[test]
fn the_smallest_boards_are_read() {
    for (text, rle) in [
        ("0\n1\n1\n1\n0", "o$o$o!"),
        ("[[0],[1],[1]]", "o$o!"),
        ("[[0,1],[1,1]]", "bo$2o!"),
        ("int b[2][2] = {{0,1},{1,1}};", "bo$2o!"),
        ("2 2\n0 1\n1 1", "bo$2o!"),
        ("01\n11", "bo$2o!"),
        ("9x9\n\n\n  *****\n", "5o!"),
    ] {
        assert_eq!(centred_cells(text), centred_cells(rle), "{text}");
    }
}

#[test]
fn a_grid_is_known_with_its_dead_cells() {
    for (text, size) in [
        ("....\n.OO.\n....", (4, 3)),
        ("0000\n0110", (4, 2)),
        ("9x7\n\n\n  ***", (9, 7)),
        ("30 20\n1 1\n2 1", (30, 20)),
    ] {
        let loaded = load(text);
        let area = loaded.drawn_area.unwrap();
        assert_eq!((area.width(), area.height()), size, "{text}");
        assert!(area.encloses(loaded.pattern.cells.bounds().unwrap()), "{text}");
    }
}

#[test]
fn counts_under_a_bang_are_dblife() {
    assert_eq!(load("!block\n2O\n2O").pattern.cells.population(), 4);
}

#[test]
fn a_title_may_give_the_rule() {
    let titles = [
        "Rule: B36/S23",
        "rule = HighLife",
        "B36/S23",
        "#R 23/36",
        "Rule B36/S23",
        "Rules: 23/36",
        "S23/B36",
        "B36S23",
        "B36/S23 (HighLife)",
    ];
    let boards = ["010\n001\n111", ".O.\n..O\nOOO"];
    let texts = titles.iter().flat_map(|title| boards.map(|board| format!("{title}\n{board}")));
    for text in texts.chain([r#"{"rule": "B36/S23", "cells": [[0,1,0],[0,0,1],[1,1,1]]}"#.into()]) {
        read_glider(&text);
        assert_eq!(load(&*text).pattern.rule, highlife(), "{text}");
    }
    assert_eq!(load("Rules Of Life\n010\n001\n111").pattern.rule, None);
}

#[test]
fn two_columns_are_coordinates_unless_a_pair_repeats() {
    assert_eq!(load("0 0\n0 1\n1 0").pattern.cells.population(), 3);
    assert_eq!(load("#\n#\n1 1").pattern.cells.population(), 1);
    assert_eq!(load(",1,1,\n1,,,1\n,1,1,").pattern.cells.population(), 6);
    assert_eq!(load("1 1\n1 1").pattern.cells.population(), 4);
}

#[test]
fn faulty_boards_are_refused_with_the_cause() {
    for (text, expected) in [
        ("0100\n0020\n1110", "line 2: \"0020\" is not a row of \"0\" and \"1\""),
        ("0O00\n0010\n1110", "line 1"),
        ("0100\n001\n1110", "line 2: this row has 3 cells"),
        ("0,1,0,\n0,0,\n1,1,1,", "line 2: this row has 2 cells"),
        ("[[0,1,0],[0,0,1],[1,1", "brackets do not match"),
        ("#N/A,1,0\n0,0,1\n1,1,1", "line 1"),
        (",n/a,\n,,1\n1,1,1", "line 1"),
        (",,1,,1\n1,1,,,\n,NaN,,,1\n1,,,,1", "line 3: \",NaN,,,1\" is not a row"),
        ("XOXO\nOXOX", "nothing shows whether"),
    ] {
        let message = refusal(text);
        assert!(message.contains(expected), "{text}: {message}");
    }
}

proptest! {
    #![proptest_config(proptest_config(2000))]

    #[test]
    fn any_layout_gives_the_same_cells(
        mut rows in (3..13usize).prop_flat_map(|width| vec(vec(any::<bool>(), width), 3..13)),
        symbols in select(&[["0", "1"], ["-", "X"], ["_", "#"], [".", "@"], [".", "O"], ["□", "■"]][..]),
        between in select(&["", " ", ",", ", ", ";", "\t"][..]),
        (open, close) in select(&[("", ""), ("[", "],"), ("{", "}"), ("|", "|")][..]),
        has_size in any::<bool>(),
    ) {
        // Both symbols must appear.
        rows[1][..2].copy_from_slice(&[false, true]);
        let mut text = if has_size { format!("{} {}\n", rows.len(), rows[0].len()) } else { String::new() };
        let mut cells = Vec::new();
        for (y, row) in (0..).zip(&rows) {
            let written: Vec<_> = row.iter().map(|&is_live| symbols[usize::from(is_live)]).collect();
            text += &format!("{open}{}{close}\n", written.join(between));
            for (x, &is_live) in (0..).zip(row) {
                if is_live {
                    cells.push((CellPos::new(x, y), 1));
                }
            }
        }
        prop_assert_eq!(centred_cells(text), CellSet::from_iter(cells).centred().into());
    }
}
