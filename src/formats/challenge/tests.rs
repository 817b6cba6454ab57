use std::io::{Cursor, Write};

use super::*;
use crate::formats::read;
use crate::geom::CellPos;

const STOP_THE_GLIDER: &str = r#"title = "Stop it"
text = "Add one cell, so that in the end nothing is left."
pattern = """
#CXRLE Pos=0,0
x = 3, y = 3, rule = B3/S23
bo$2bo$3o!
"""

[allow]                  # what may be added
cells = 1
area = [-5, -5, 15, 15]

[goal]
kind = "dies"
within = 200
"#;

fn course_in(bytes: impl Into<Vec<u8>>) -> Course {
    read(bytes.into(), None).unwrap().course.unwrap()
}

#[test]
fn a_challenge_is_the_same_however_it_was_saved() {
    let as_windows_saves_it = format!("\u{FEFF}{}", STOP_THE_GLIDER.replace('\n', "\r\n"));
    let as_utf16 = as_windows_saves_it.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let clean = course_in(STOP_THE_GLIDER);
    assert_eq!(
        clean.present().allowance.area,
        Some(CellRect::spanning(CellPos::new(-5, -5), CellPos::new(9, 9)))
    );
    assert_eq!(clean.present().pattern.cells.bounds().unwrap().min, CellPos::new(0, 0));
    for bytes in [as_windows_saves_it.into_bytes(), as_utf16] {
        assert_eq!(course_in(bytes).present().key(), clean.present().key());
    }
}

#[test]
fn each_fault_names_its_line() {
    for (right, wrong, expected) in [
        ("\"Stop it\"", "“Stop it”", "line 1: the quotes must be straight"),
        ("title", "titel", "line 1: \"titel\" means nothing here"),
        ("bo$2bo$3o!", "bo$2b?$3o!", "line 6: "),
        ("cells = 1", "cells = -1", "line 10: cells must be a whole number"),
        ("cells = 1", "pieces = { glidder = 2 }", "line 10: glidder is not a built-in pattern"),
        ("15, 15]", "15]", "line 11: area must be [x, y, width, height]"),
        ("15, 15]", "0, 15]", "line 11: area must be"),
        ("-5, -5", "9223372036854775807, 0", "line 11: area must be"),
        ("\"dies\"", "\"vanishes\"", "line 14: kind must be one of"),
        ("within = 200", "period = 2", "line 14: kind cannot go with the rest"),
        ("cells = 1", "pieces = { gosper-gun = 1 }", "line 10: gosper-gun is too large"),
        ("within", "witin", "line 15: \"witin\" means nothing here"),
        ("within = 200", "within = 200\nlasts = 201", "line 16: lasts is more than within"),
        ("within = 200", "leaves = { blok = 1 }", "line 15: blok is not an object's name"),
        ("kind = \"dies\"\nwithin = 200", "", "line 13: goal states nothing"),
        ("kind = \"dies\"", "table = { 0 = \"1\" }", "line 14: table needs 1 to 6 of [[input]]"),
        ("[goal]\nkind = \"dies\"\nwithin = 200", "", "line 1: [goal] is missing"),
    ] {
        let error = read(STOP_THE_GLIDER.replace(right, wrong).into(), None).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{wrong}: {error}");
    }
}

#[test]
fn a_pattern_among_words_that_only_resemble_a_challenge_is_still_a_pattern() {
    let loaded = read("title = My glider\npattern = below\nx = 3, y = 3\nbo$2bo$3o!".into(), None).unwrap();
    assert!(loaded.course.is_none());
    assert_eq!(loaded.pattern.cells.population(), 5);
}

#[test]
fn a_zip_of_challenges_is_a_course_in_counting_order() {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("week/10.toml", STOP_THE_GLIDER.replace("Stop it", "Ten")),
        ("week/2.toml", STOP_THE_GLIDER.replace("Stop it", "Two")),
        ("week/3.toml", STOP_THE_GLIDER.replace("cells", "sells")),
        ("week/example.rle", "3o!".into()),
        ("week/0.toml", "scheme = \"amber\"".into()),
        ("week/notes.txt", "Bring a pencil.".into()),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let course = course_in(zip.finish().unwrap().into_inner());
    let titles: Vec<_> = course.challenges().iter().map(|challenge| challenge.title.as_str()).collect();
    assert_eq!((titles, course.index()), (vec!["Two", "Ten"], 0));
    assert_eq!(course.faults.len(), 1);
    assert!(course.faults[0].starts_with("week/3.toml is left out: line 10"), "{:?}", course.faults);
}

#[test]
fn a_draft_keeps_what_was_typed_as_text() {
    let draft = Draft {
        title: "A \"\"\" [goal]".into(),
        allowance: "2 Gliders, 1 lwss, 3 cells".into(),
        goal: DraftGoal::Leaves,
        detail: "2 blocks".into(),
        ..Draft::default()
    };
    let given = course_in(STOP_THE_GLIDER).present().pattern.clone();
    let challenge = draft.to_challenge(&given, CellRect::at(CellPos::new(7, -3)).grown(4)).unwrap();
    assert_eq!(challenge.title, draft.title);
    assert_eq!(challenge.pattern.cells, given.cells);
    assert_eq!(challenge.allowance.cells, Some(3));
    let pieces = challenge.allowance.pieces.iter();
    let pieces: Vec<_> = pieces.map(|piece| (piece.name.as_str(), piece.count, piece.phases.len())).collect();
    assert_eq!(pieces, [("glider", 2, 4), ("lwss", 1, 4)]);
    let Goal::Outcome(wanted) = challenge.goal else { panic!("the goal is a table") };
    assert_eq!(
        wanted.leaves.unwrap(),
        [CountedObject { name: "block".into(), apgcode: "xs4_33".into(), count: 2 }]
    );
}
