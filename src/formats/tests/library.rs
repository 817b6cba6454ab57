//! Finding a built-in pattern by its name.

use crate::formats::LibraryPattern;

#[test]
fn a_title_finds_its_pattern() {
    assert_eq!(LibraryPattern::find("Gosper Glider Gun").unwrap().name, "gosper-gun");
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    for (typed, name) in [("acron", "acorn"), ("gosper", "gosper-gun"), ("r-pentamino", "r-pentomino")] {
        assert_eq!(LibraryPattern::nearest(typed).unwrap().name, name);
    }
    assert!(LibraryPattern::nearest("quarterly-report.pdf").is_none());
}
