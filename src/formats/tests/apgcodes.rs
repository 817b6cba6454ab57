//! Apgcodes, alone and in addresses.

use super::samples::{centred_cells, highlife, load, refusal};

#[test]
fn a_code_is_read_as_people_pass_it_on() {
    for text in
        ["xq4_153", " `XQ4_153`\r\n", "Try this:\n\nxq4_153.", "https://example.org/object/xq4_153/b3s23"]
    {
        assert_eq!(centred_cells(text), centred_cells("3o$2bo$bo!"), "{text}");
    }
    assert_eq!(centred_cells("xp9_1w1x1y11zzy0g"), centred_cells("o2bo3bo5bo14$4bo!"));
    assert_eq!(load("http://example.org/object/xp2_7/b36s23/").pattern.rule, highlife());
}

#[test]
fn a_code_that_does_not_repeat_as_it_says_gets_a_warning() {
    assert!(load("xq4_6frc").warnings.is_empty());
    for code in ["xq4_6fr", "xp3_7"] {
        assert!(load(code).warnings[0].contains("do not repeat"), "{code}");
    }
}

#[test]
fn a_damaged_code_is_refused_with_the_cause() {
    for (text, cause) in [
        ("xs6_69", "cut short or mistyped"),
        ("xq4_6y", "cut short"),
        ("xq4_6f\nrc", "next line"),
        ("xq4_", "0 cells"),
        ("xq1_3_3", "several states"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "does not give any cells"),
    ] {
        assert!(refusal(text).contains(cause), "{text}");
    }
}
