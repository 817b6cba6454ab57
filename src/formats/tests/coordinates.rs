//! Lists of coordinates as people and their programs write them, and JSON.

use super::boards::read_glider;
use super::samples::{highlife, load, refusal};

const PAIRS: &str = "1 0\n2 1\n0 2\n1 2\n2 2";

#[test]
fn sizes_counts_and_end_marks_are_not_cells() {
    for (above, below, expected) in [
        ("", "\n-1 -1", "end of the list"),
        ("", "\n-1", "end of the list"),
        ("30 20\n", "", "size of the board"),
        ("30 20\n", "\n-1 -1", "size of the board"),
        ("25\n25\n60\n5\n", "", "sizes, counts or steps"),
        ("3 3\n5\n", "", "sizes, counts or steps"),
        ("30 20 100\n", "", "sizes, counts or steps"),
        ("30x20\n", "", "sizes, counts or steps"),
        ("width: 30\nheight: 20\n", "", "skipped"),
    ] {
        let text = format!("{above}{PAIRS}{below}");
        assert!(read_glider(&text).concat().contains(expected), "{text}");
    }
}

#[test]
fn a_pair_that_may_well_be_a_cell_is_one() {
    for (text, population) in [
        (format!("#Life 1.06\n30 20\n{PAIRS}\n-1 -1"), 7),
        (format!("6\n{PAIRS}\n-1 -1"), 6),
        ("0 -1\n1 -1\n-1 -1".into(), 3),
        (format!("3 3\n{PAIRS}"), 6),
    ] {
        assert_eq!(load(&*text).pattern.cells.population(), population, "{text}");
    }
    assert!(load(format!("3 3\n{PAIRS}")).warnings[0].contains("may be the size"));
}

#[test]
fn a_count_under_the_label_of_life_106_is_warned_of_only_if_it_is_wrong() {
    assert_eq!(read_glider(&format!("#Life 1.06\n5\n{PAIRS}")), [""; 0]);
    assert!(read_glider(&format!("#Life 1.06\n6\n{PAIRS}"))[0].contains("but there are 5"));
}

#[test]
fn brackets_and_json_are_read_without_a_word() {
    for text in [
        "(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)",
        "cells = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}",
        "[Cell(y=0, x=1), Cell(y=1, x=2), Cell(y=2, x=0), Cell(y=2, x=1), Cell(y=2, x=2)]",
        "'((1 0) (2 1) (0 2) (1 2) (2 2))",
        "const g = [{x: 1, y: 0}, {x: 2, y: 1}, {x: 0, y: 2}, {x: 1, y: 2}, {x: 2, y: 2}];",
        "[[1,0],[2,1],[0,2],[1,2],[2,2]]",
        "(def glider #{[1 0] [2 1] [0 2] [1 2] [2 2]})",
        r#"[{"pos":[1,0]},{"pos":["2","1"]},{"pos":[0,2]},{"pos":[1,2]},{"pos":[2,2]}]"#,
        r#"["1,0","2,1","0,2","1,2","2,2"]"#,
        r#"{"size": [9, 9], "dead": [[0,0]], "live": [[1,0],[2,1],[0,2],[1,2],[2,2]]}"#,
        r#"[{"row":0,"col":1},{"row":1,"col":2},{"row":2,"col":0},{"row":2,"col":1},{"row":2,"col":2},{"row":0,"col":0,"alive":false}]"#,
        r#"{"width": 3, "cells": [0,1,0,0,0,1,1,1,1]}"#,
        r#"{"tags": ["small", "ship"], "rows": [".X.", "..X", "XXX"]}"#,
        "[[false,true,false],[false,false,true],[true,true,true]]",
    ] {
        assert_eq!(read_glider(text), [""; 0], "{text}");
    }
}

#[test]
fn json_gives_the_title_and_rule_that_stand_nearest_to_its_first_pattern() {
    let loaded = load(
        r#"{"name": "All", "rule": "B36/S23", "list": [{"title": "One", "cells": [[1,1,1]]}, {"title": "Two", "cells": [[1]]}]}"#,
    );
    assert_eq!(loaded.pattern.credits.name.as_deref(), Some("One"));
    assert_eq!((loaded.pattern.rule, loaded.pattern.cells.population()), (highlife(), 3));
    assert!(loaded.warnings[0].contains("more than one"));
}

#[test]
fn only_the_first_list_is_read_and_remarks_are_not() {
    const GLIDER: &str = "[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]";
    assert!(read_glider(&format!("a = {GLIDER}\nb = [(0, 0), (5, 5)]"))[0].contains("more than one"));
    assert_eq!(read_glider(&format!("// (5, 5)\na = {GLIDER} # It moves by (1, 1).")), [""; 0]);
    assert!(load("{(1, 0): True, (2, 1): False, (0, 2): True}").warnings[0].contains("values"));
    assert!(load(r#"[{"x": 0, "y": 0, "dead": true}]"#).warnings[0].contains("not understood"));
    assert!(load(r#"{"birth": [3, 6], "cells": [[1, 1, 1]]}"#).warnings[0].contains("rule"));
    read_glider(r#"{"width": 3, "origin": [0, 0], "cells": [[0,1,0],[0,0,1],[1,1,1]]}"#);
    refusal(r#"{"born": [3, 6], "survive": [2, 3], "size": [20, 20], "cells": []}"#);
}

#[test]
fn a_damaged_list_is_refused_with_the_cause() {
    for (text, expected) in [
        ("[(1, 0), (2, 1), (0, 2), (1, 2), (2,", "brackets do not match"),
        ("[(1, 0), (2, 1), (0, 2), (1, 2.5), (2, 2)]", "\"1, 2.5\" is not a pair"),
        ("1 0\n2 1\n0\n1 2", "line 3"),
        ("1 0\n2 1\n-1\n1 2", "line 4"),
        ("[[0,1,0],[0,0,1,0],[1,1,1]]", "row 2: this row has 4 cells"),
    ] {
        assert!(refusal(text).contains(expected), "{text}: {}", refusal(text));
    }
}
