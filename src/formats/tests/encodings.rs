//! Turning bytes into text, and what bytes that are not UTF-8 cost.

use super::samples::{RLE, centred_cells, load, refusal, utf16};

const GLIDER: &[u8] = b"x = 3, y = 3\nbo$2bo$3o!\n";

#[test]
fn a_name_is_decoded_once_with_or_without_a_byte_order_mark() {
    for name in ["«CAFÉ» „Gruß“", "Zoë à Köln", "Конвей", "生命游戏 🙂", "Ã©", "\u{FFFD}"]
    {
        let text = format!("#N {name}\nx = 1, y = 1\no!");
        let marked = format!("\u{FEFF}{text}");
        let little_endian = utf16(&marked, u16::to_le_bytes);
        let big_endian = utf16(&marked, u16::to_be_bytes);
        for bytes in [text.into_bytes(), marked.into_bytes(), little_endian, big_endian] {
            let loaded = load(bytes);
            assert_eq!(loaded.pattern.credits.name.unwrap(), name);
            assert!(loaded.warnings.is_empty());
        }
    }
}

#[test]
fn bad_bytes_in_comments_cost_only_themselves_and_one_warning() {
    let cut_character = &"語".as_bytes()[..2];
    let loaded =
        load(["#N a\n#C 日本".as_bytes(), cut_character, b"\n#O Zo\xEB\n", GLIDER, b"caf\xE9 = 1"].concat());
    assert_eq!(loaded.pattern.credits.comments, ["日本\u{FFFD}", "caf\u{FFFD} = 1"]);
    assert_eq!(loaded.pattern.credits.author.unwrap(), "Zo\u{FFFD}");
    assert_eq!(loaded.pattern.cells.population(), 5);
    assert_eq!(loaded.warnings, ["bytes that are not UTF-8 were replaced in its words, first in line 2"]);
}

#[test]
fn bad_bytes_among_cells_or_in_a_rule_are_refused_by_name() {
    let files: [(&[u8], usize); 14] = [
        (b"x = 3, y = 3\nbo$2b\xF6$3o!", 2),
        (b"x\xA0= 3, y = 3, rule\xA0= HighLife\nbo$2bo$3o!", 1),
        (b"2b\xA0o\n$2bo$3o!", 1),
        (b"#R\xA0HighLife\nx = 3, y = 3\nbo$2bo$3o!", 1),
        (b"#P 4\xA05\nx = 3, y = 3\nbo$2bo$3o!", 1),
        (b"O\xB7\xB7O", 1),
        (b"\xB7O\xB7\n\xB7\xB7O\nOOO", 1),
        (b"\xB0\xB2\xB0\n\xB0\xB0\xB2\n\xB2\xB2\xB2", 1),
        (b".O.\n..O\nOOO\n\x85O", 4),
        (b"Rule\xA0HighLife\n.O.\n..O\nOOO", 1),
        (b"#Life 1.06\n0 0\n\x961 2", 3),
        (b"#MCell 4.20\n#L 3A$\n#L\xA03A", 3),
        (b"[M2]\n#G\xA05\n*$", 2),
        (b"[M2]\n*\xB7*$", 2),
    ];
    for (bytes, line) in files {
        let message = refusal(bytes);
        assert!(message.contains("not UTF-8") && message.contains(&format!("line {line}")), "{message}");
    }
}

#[test]
fn middle_dots_are_dead_cells() {
    assert_eq!(centred_cells("O··O"), centred_cells("O..O"));
}

#[test]
fn utf16_with_no_byte_order_mark_is_refused_by_name() {
    for start in ["", "#C Конвей, Zoë\n", "Конвей\n", "生命游戏\n"] {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let message = refusal(utf16(&format!("{start}{RLE}"), to_bytes));
            assert!(message.contains("UTF-16 with no byte-order mark"), "{start}: {message}");
        }
    }
}

#[test]
fn nothing_after_the_end_mark_of_dos_counts() {
    for rubbish in [b"O\0".repeat(40), b"\xE5".repeat(40)] {
        let loaded = load([b".O.\r\n..O\r\nOOO\r\n\x1A", &rubbish[..]].concat());
        assert_eq!(loaded.pattern.cells.population(), 5);
        assert!(loaded.warnings.is_empty());
    }
}
