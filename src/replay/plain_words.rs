//! What a newcomer is told comes in plain words, and before any jargon.

use super::*;

#[track_caller]
fn assert_is_above(rig: &Rig, upper: &str, lower: &str) {
    rig.assert_shows(upper);
    rig.assert_shows(lower);
    assert!(rig.find(upper).unwrap().y < rig.find(lower).unwrap().y);
}

#[test]
fn the_opening_names_the_game_and_the_seed_comes_last() {
    let mut rig = Rig::new(SOUP, |settings| settings.intro = true);
    rig.wait(0.4);
    rig.assert_shows("Game of Life");
    rig.wait(1.5);
    assert_is_above(&rig, "random cells", "Seed 1");
}

#[test]
fn f1_and_enter_begin_the_tour() {
    let mut rig = Rig::soup();
    rig.press_keys(&[Key::Function(1), Key::Enter]);
    rig.assert_shows("1 of 11");
}

#[test]
fn f2_says_what_a_pattern_does_before_its_speed() {
    let mut rig = Rig::with_file("bo$2bo$3o!");
    rig.press_keys(&[Key::Function(2)]);
    assert_is_above(&rig, "It travels 1 cell right and 1 down", "c/4");
}

#[test]
fn a_rule_is_explained_and_ticked() {
    let mut rig = Rig::soup();
    rig.type_text("u");
    rig.assert_shows("Born with 3 live neighbours. Survives with 2 or 3.");
    let birth_y = rig.find("Born with").unwrap().y;
    let box_x = |number: i32| 95 + 24 * number;
    rig.click(box_x(6), birth_y + 3);
    rig.click(box_x(2), birth_y + 16);
    rig.assert_shows("Born with 3 or 6 live neighbours. Survives with 3.");
    rig.click_on("OK");
    assert_eq!(rig.rule_name(), "B36/S3");

    rig.type_text("uB2-a/S12");
    rig.click(box_x(6), birth_y + 3);
    rig.type_text("\n");
    assert_eq!(rig.rule_name(), "B2-a/S12", "the boxes cannot show this rule, so they leave it alone");
}

#[test]
fn recent_says_what_each_drawing_came_from() {
    let mut rig = Rig::with_file("3o!");
    rig.click(40, 40);
    rig.type_text("lpulsar\n");
    rig.click(40, 40);
    rig.type_text("r");
    rig.click(40, 40);
    let soup_title = format!("Soup {}", rig.app.origin().seed.unwrap());
    rig.click_in_menu_bar(&["File", "Recent"]);
    for title in ["a.rle, edited", "Pulsar, edited", &soup_title] {
        rig.assert_shows(title);
    }
    rig.assert_does_not_show("drawing-");
}

#[test]
fn moving_the_mouse_in_the_demo_says_how_to_leave() {
    let mut rig = Rig::new(SOUP, |settings| settings.demo = Some(1));
    rig.update(Duration::ZERO, None);
    rig.mouse(Gesture::Move, 100, 100);
    rig.assert_does_not_show("to leave");
    rig.mouse(Gesture::Move, 110, 100);
    rig.assert_shows("to leave");
    rig.wait(2.5);
    rig.assert_does_not_show("to leave");
}

#[test]
fn one_copied_cell_is_counted_in_the_singular() {
    let mut rig = Rig::with_file("o!");
    rig.press_keys(&[Key::Ctrl('c')]);
    rig.assert_shows("1 cell on the clipboard");
}
