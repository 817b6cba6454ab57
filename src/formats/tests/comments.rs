//! Names and comments come back as they were.

use super::samples::{load, save};

#[test]
fn indentation_and_joiners_survive_loading_and_saving() {
    let name = "👩\u{200D}🔬 می\u{200C}خواهم";
    let comments = ["  a   b", "    /\\", "   /  \\", "", "\tone\ttwo", "“soft\u{AD}hyphen”…"];
    let comment_lines: String = comments.iter().map(|comment| format!("#C {comment}\n")).collect();
    let pattern = load(format!("#N {name}\n{comment_lines}x = 3, y = 3\nbo$2bo$3o!")).pattern;
    assert_eq!(pattern.credits.name.as_deref(), Some(name));
    assert_eq!(pattern.credits.comments, comments);
    for file_name in ["a.rle", "a.mc", "a.cells"] {
        assert_eq!(load(save(file_name, &pattern).bytes).pattern.credits, pattern.credits, "{file_name}");
    }
}

#[test]
fn every_kind_of_comment_keeps_its_indentation_and_typography() {
    for text in [
        "#Life 1.05\n#D   a — \\\n***",
        "#MCell 4.20\n#D   a — \\\n#L 3A",
        "!   a — \\\nOOO",
        "x = 3, y = 1\n3o!\n  a — \\",
    ] {
        assert_eq!(load(text).pattern.credits.comments, ["  a — \\"], "{text}");
    }
}

#[test]
fn what_looks_like_markup_beside_a_whole_pattern_is_left_alone() {
    let rle = load("#C valid for a<b and c>d\nx = 3, y = 3\nbo$2bo$3o!\nsee R&#38;D");
    assert_eq!(rle.pattern.credits.comments, ["valid for a<b and c>d", "see R&#38;D"]);
    let plaintext = load("! valid for a<b and c>d\n.O.\n..O\nOOO\nsee the R&#38;D page");
    assert_eq!(plaintext.pattern.credits.comments, ["valid for a<b and c>d"]);
    let mail = load("#C n=41\nx = 3, y = 3\nbo$2bo$3o!\nmode=3D");
    assert_eq!(mail.pattern.credits.comments, ["n=41", "mode=3D"]);
}

#[test]
fn control_codes_become_spaces() {
    let credits = load("#N a\x1B[2Jb\x07\n#C c\x1B[2Jd\nx = 1, y = 1\no!").pattern.credits;
    assert_eq!(credits.name.unwrap(), "a [2Jb");
    assert_eq!(credits.comments, ["c [2Jd"]);
}
