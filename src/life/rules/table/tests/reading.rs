//! Checks how the sections of a rule file are read, and the reasons that are given for refusing one.

use super::{compile, next_state};
use crate::life::Rule;
use crate::life::rules::block3x3::place::{CENTRE, E, N, NW, S, W};
use crate::life::rules::family::StateStyle;
use crate::life::rules::table::BUILT_IN;

/// A tree whose answer is the state of the cell that it asks about first.
fn tree_that_copies_its_first_cell(neighbours: usize) -> String {
    let node_count = 2 * neighbours + 1;
    let mut text = format!("@TREE\nnum_states = 2\nnum_neighbors={neighbours}\nnum_nodes={node_count}\n");
    // At each depth below the root, the even node leads to state 0 and the odd node to state 1.
    text += "1 0 0\n1 1 1\n";
    for child in 0..node_count - 3 {
        let depth = child / 2 + 2;
        text += &format!("{depth} {child} {child}\n");
    }
    text + &format!("{} {} {}\n", neighbours + 1, node_count - 3, node_count - 2)
}

#[test]
fn a_tree_asks_in_gollys_order() {
    for (neighbours, first_place) in [(4, N), (8, NW)] {
        let rule = compile(&tree_that_copies_its_first_cell(neighbours)).unwrap();
        for place in 0..9 {
            let mut block = [0; 9];
            block[usize::from(place)] = 1;
            assert_eq!(next_state(rule, block), u8::from(place == first_place));
        }
    }
}

fn styles_of_four_states(sections: &str) -> &'static [StateStyle] {
    let text = format!("@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:none\n{sections}");
    compile(&text).unwrap().state_styles().unwrap()
}

#[test]
fn colours_come_from_the_first_section_or_run_from_red_to_yellow() {
    let colours =
        |sections| styles_of_four_states(sections).iter().map(|style| style.colour).collect::<Vec<_>>();
    assert_eq!(colours(""), [[0, 0, 0], [255, 0, 0], [255, 128, 0], [255, 255, 0]]);
    assert_eq!(
        colours("@COLORS\n0 0 200  100 0 0 blue to red\n3 1 2 3 dark\n9 9 9 9\nnonsense\n@COLORS\n0 7 7 7"),
        [[0, 0, 0], [0, 0, 200], [50, 0, 100], [1, 2, 3]]
    );
}

#[test]
fn a_name_may_have_a_hash_sign_in_it() {
    let styles = styles_of_four_states("@NAMES\n# 1 no\n2  wire #2\n7 beyond");
    let names: Vec<_> = styles.iter().map(|style| style.name.as_deref()).collect();
    assert_eq!(names, [None, None, Some("wire #2"), None]);
}

#[test]
fn refusals_name_the_line_and_the_cause() {
    let start = "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";
    let tree = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n";
    let every_state: String = (0..256).map(|state| format!("{state},")).collect();
    let too_many_transitions = format!("var a={{{every_state}}}\nvar b={{a}}\nvar c={{a}}\na,a,b,b,c,c");
    for (text, cause) in [
        ("@RULE T\n@COLORS".into(), "line 1: the rule has no @TABLE"),
        (start.replace(":3", ":257"), "line 3: a rule has 2 to 256 states"),
        (start.replace("vonNeumann", "Margolus"), "line 4: the neighborhood \"Margolus\""),
        (start.replace("none", "rotate8"), "line 5: the symmetries of vonNeumann"),
        (start.replace("symmetries:none", "000001"), "line 5: the table must first give its symmetries"),
        (format!("{start}00001"), "line 6: \"00001\" is not a vonNeumann transition"),
        (format!("{start}000031"), "line 6: there is no state 3"),
        (format!("{start}0,0,q,0,0,1"), "line 6: \"q\" is neither"),
        (format!("{start}var a={{}}"), "line 6: the variable \"a\" has no states"),
        (format!("{start}var a={{1,2}}\n0,0,0,0,0,a"), "line 7: the output \"a\""),
        (format!("{start}000001\nsymmetries:rotate4"), "line 7: symmetries cannot change"),
        (start.replace(":3", ":256") + &too_many_transitions, "line 9: with its bound variables"),
        (format!("{tree}1 0 2"), "line 5: there is no state 2"),
        (format!("{tree}1 0"), "line 5: \"1 0\" is not a node"),
        (format!("{tree}1 0 1\n3 0 0"), "line 6: 0 is not an earlier node"),
        (format!("{tree}1 0 1"), "line 5: the tree has 1 nodes"),
        (format!("{tree}1 0 1\n2 0 0"), "line 6: the last node must be of depth 5"),
    ] {
        let message = compile(&text).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
}

#[test]
#[ignore = "needs Golly's rule files"]
fn the_built_in_tables_equal_gollys_on_every_neighbourhood() {
    for (name, _) in BUILT_IN {
        let ours = Rule::parse(name).unwrap();
        let gollys =
            compile(&std::fs::read_to_string(format!("/usr/share/golly/Rules/{name}.rule")).unwrap())
                .unwrap();
        assert_eq!(ours.states(), gollys.states());
        let places: Vec<u8> = if name == "WireWorld" { (0..9).collect() } else { vec![N, W, CENTRE, E, S] };
        let states = u32::from(ours.states());
        for mut number in 0..states.pow(places.len() as u32) {
            let mut block = [0; 9];
            for &place in &places {
                block[usize::from(place)] = (number % states) as u8;
                number /= states;
            }
            assert_eq!(next_state(ours, block), next_state(gollys, block), "{name} {block:?}");
        }
    }
}
