//! The pages of the tours that ask the user to do something.

use super::*;

#[test]
fn the_first_tour_has_a_glider_drawn_and_stepped_and_ends_at_the_first_challenge() {
    let mut rig = Rig::soup();
    let soup = rig.world().cells();
    rig.type_text(" ");
    rig.click_in_menu_bar(&["Help", "Take the tour"]);
    rig.press_keys(&[Key::PageDown; 5]);
    for (x, y) in [(0, -2), (1, -1), (-1, 0), (0, 0), (1, 0)] {
        rig.click_cell(x, y);
    }
    let drawn = rig.world().cells();
    for _ in 0..4 {
        rig.click_button("Step");
    }
    assert_eq!(rig.world().cells(), drawn.moved(CellPos::new(1, 1)));
    rig.click_button("Run");
    rig.wait(2.0);
    assert!(rig.generation() > 4);

    rig.press_keys(&[Key::PageDown; 5]);
    rig.click_button("First challenge");
    rig.assert_shows("1 cell left");
    rig.wait(1.0);
    rig.click_button("Leave");
    assert_eq!(rig.world().cells(), soup);
}

#[test]
fn the_second_tour_fills_in_its_tables_and_adds() {
    let mut rig = Rig::soup();
    rig.click_in_menu_bar(&["Help", "Second tour"]);
    rig.press_keys(&[Key::PageDown; 2]);
    rig.assert_shows("Out=?");
    for (input, tag) in [("A=1", "Out=1"), ("B=1", "Out=0"), ("A=0", "Out=0"), ("B=0", "Out=0")] {
        rig.wait(5.0);
        rig.assert_shows(tag);
        let corner = rig.find(input).unwrap();
        rig.click(corner.x + 2, corner.y);
    }
    assert_eq!(rig.find_from_row(150, "?"), None);

    rig.press_keys(&[Key::PageDown; 2]);
    rig.wait(5.0);
    rig.assert_shows("3+3=6");
    let corner = rig.find("B2=1").unwrap();
    rig.click(corner.x + 2, corner.y + 14);
    rig.assert_shows("3+1=?");
    rig.wait(5.0);
    rig.assert_shows("3+1=4");
    assert!(rig.autosaves().is_empty());
}

#[test]
fn find_knows_the_machines_and_their_inputs_work_outside_the_tour() {
    for query in ["logic", "gate"] {
        let mut rig = Rig::soup();
        rig.type_text(&format!("l{query}"));
        rig.assert_shows("Two-bit adder");
        rig.type_text(" not\n");
        rig.click_cell(-20, -10);
        rig.wait(5.0);
        rig.assert_shows("Out=1");
    }
}
