//! A front end whose workers share no memory with the app gets the same results as the desktop.

use super::*;

/// Plays the same steps with jobs handed over directly and as bytes, and compares the screens after each.
fn assert_same_either_way(steps: &[&dyn Fn(&mut Rig)]) {
    let mut direct = Rig::empty();
    let mut as_bytes = Rig::empty();
    as_bytes.sends_bytes = true;
    for (number, step) in steps.iter().enumerate() {
        step(&mut direct);
        step(&mut as_bytes);
        assert!(direct.app.frame().screen == as_bytes.app.frame().screen, "step {number}");
        assert!(direct.world().same_cells(as_bytes.world()), "step {number}");
    }
}

#[test]
fn settling_the_census_identifying_and_the_clipboard() {
    assert_same_either_way(&[
        &|rig| rig.type_text("lb-heptomino\n"),
        &|rig| rig.type_text("g200\n"),
        &|rig| rig.wait(1.0),
        &|rig| rig.type_text("i"),
        &|rig| rig.press_keys(&[Key::Function(2)]),
        &|rig| rig.press_keys(&[Key::Escape, Key::Ctrl('a'), Key::Ctrl('c'), Key::Ctrl('v')]),
        &|rig| rig.click(60, 60),
    ]);
}

#[test]
fn the_demo() {
    assert_same_either_way(&[&|rig| rig.click_in_menu_bar(&["Soup", "Demo"]), &|rig| rig.wait(1.0)]);
}

#[test]
fn a_world_under_a_rule_table_is_autosaved_saved_and_opened_again() {
    let mut rig = Rig::empty();
    rig.sends_bytes = true;
    rig.type_text("uWireWorld\n");
    rig.drag(false, &[(100, 100), (110, 100)]);
    let drawing = rig.world().cells();
    assert_eq!(rig.newest_autosave().as_ref(), Some(&drawing));

    rig.press_keys(&[Key::Ctrl('s')]);
    rig.type_text("wire\nr");
    rig.press_keys(&[Key::Ctrl('o')]);
    assert!(rig.shows("11 cells"));
    rig.type_text("\n");
    assert_eq!(rig.world().cells(), drawing);
    assert_eq!(rig.world().rule().to_string(), "WireWorld");
}
