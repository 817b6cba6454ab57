//! Fingers, the large keys, and what an embedded monitor leaves to its page.

use super::*;
use crate::app::{MENUS, Platform};
use crate::browser::fingers::FingerPhase::{Cancel, Down, Move, Up};
use crate::browser::fingers::{Finger, FingerPhase};

impl Page {
    fn finger(&mut self, id: i64, phase: FingerPhase, x: i32, y: i32) {
        self.send(Input::Finger(Finger { id, phase, x, y, tolerance: 4.0 }));
    }

    /// The zoom and the centre, as a link has them.
    fn camera(&mut self) -> String {
        self.press("Ctrl+l");
        let keys: Vec<_> = self.clipboard.split('&').filter(|key| key.starts_with(['z', 'c'])).collect();
        keys.join("&")
    }
}

fn empty_board() -> Page {
    Page::open("cells=0&zoom=8&center=0,0")
}

#[test]
fn a_shaky_tap_draws_one_cell_and_a_drag_a_line() {
    let mut page = empty_board();
    page.finger(1, Down, 103, 100);
    page.finger(1, Move, 106, 100);
    page.finger(1, Up, 106, 100);
    assert_eq!(page.population(), 1);

    for (y, pause, population) in [(60, 10, 1 + 6), (80, 200, 1 + 6 + 6)] {
        page.finger(1, Down, 100, y);
        page.finger(1, Move, 120, y);
        page.wait(pause);
        page.finger(1, Move, 140, y);
        page.finger(1, Up, 140, y);
        assert_eq!(page.population(), population);
    }
}

#[test]
fn a_touch_that_the_system_takes_draws_nothing() {
    let mut page = empty_board();
    page.finger(1, Down, 100, 100);
    page.finger(1, Cancel, 100, 100);
    page.wait(1000);
    assert_eq!(page.population(), 0);
}

#[test]
fn two_fingers_pan_and_pinch_and_never_draw() {
    let mut page = empty_board();
    page.finger(1, Down, 100, 100);
    page.finger(1, Move, 108, 100);
    page.wait(60);
    page.finger(2, Down, 208, 100);
    for x in [116, 124] {
        page.finger(1, Move, x, 100);
        page.finger(2, Move, x + 100, 100);
    }
    assert_eq!(page.camera(), "zoom=8:1&center=-2,0");
    page.finger(2, Move, 300, 100);
    assert!(!page.camera().starts_with("zoom=8"));

    // The finger that stays a little longer does nothing.
    page.finger(2, Up, 300, 100);
    page.finger(1, Move, 60, 60);
    page.wait(1000);
    page.finger(1, Up, 60, 60);
    assert_eq!(page.population(), 0);
}

#[test]
fn a_long_press_selects_and_a_finger_carries_what_is_pasted() {
    let mut page = Page::open("rle=3o!&paused&zoom=8&center=0,0");
    page.finger(1, Down, 100, 70);
    page.wait(600);
    page.finger(1, Move, 220, 130);
    page.finger(1, Up, 220, 130);
    page.tap("Copy");
    assert!(page.clipboard.contains("3o"), "{}", page.clipboard);
    page.tap("Done");

    page.clipboard = GLIDER.into();
    page.choose_in_menu("Edit", "Paste");
    page.finger(1, Down, 160, 100);
    page.finger(1, Move, 60, 60);
    page.wait(600);
    assert_eq!(page.population(), 3);
    page.finger(1, Up, 60, 60);
    assert_eq!(page.population(), 3 + 5);
}

#[test]
fn a_dialog_is_worked_through_its_outline() {
    let mut page = Page::open("pattern=r-pentomino&paused");
    page.tap("Step");
    page.tap("Step");
    page.tap("Back");
    assert_eq!(page.report()["generation"], 1);
    page.choose_in_menu("Run", "Go to a generation");
    page.type_in_field("1103");
    page.send(Input::Outline { input: OutlineInput::Button(0) });
    assert_eq!(page.population(), 116);
}

#[test]
fn no_menu_item_leads_a_finger_into_a_dead_end() {
    for menu in MENUS {
        for item in menu.items(Platform::TouchScreen) {
            let start = Start { is_touch_screen: true, ..start_with(link("pattern=glider&paused")) };
            let mut page = Page::start(start, MemoryStorage::default());
            page.choose_in_menu(menu.title, item.label);
            if let Some(input) = ["Cancel", "Close", "OK"].iter().find_map(|label| page.input_for(label)) {
                page.send(Input::Outline { input });
            }
            assert!(page.outline().panel.as_ref().is_none_or(|panel| !panel.is_modal), "{}", item.label);
        }
    }
}

#[test]
fn the_click_that_gives_a_monitor_the_keys_changes_no_cell() {
    // With the census open, a click below its table still draws.
    for (key, x, y) in [("Escape", 100, 100), ("i", 300, 160)] {
        let mut page = empty_board();
        page.press(key);
        assert_eq!(page.outline().panel.is_some(), key == "i");
        for (action, takes_focus) in [(MouseAction::PressLeft, true), (MouseAction::ReleaseLeft, false)] {
            page.send(Input::Mouse(MouseInput { action, x, y, shift: false, ctrl: false, takes_focus }));
        }
        assert_eq!(page.population(), 0, "{key}");
        page.click(x, y);
        assert_eq!(page.population(), 1, "{key}");
    }
}

#[test]
fn a_monitor_out_of_view_does_nothing_and_does_not_catch_up() {
    let mut page = Page::open("seed=1");
    page.wait(1050);
    page.send(Input::Visible { is_visible: false });
    let pictures_drawn = page.pictures_drawn;
    assert_eq!(page.session.next_update(), None);
    page.wait(60_000);
    assert_eq!((page.report()["generation"].as_u64(), page.pictures_drawn), (Some(10), pictures_drawn));
    page.send(Input::Visible { is_visible: true });
    page.wait(1000);
    assert_eq!(page.report()["generation"], 20);
}

#[test]
fn someone_who_prefers_reduced_motion_gets_a_still_picture() {
    let start = Start { prefers_reduced_motion: true, ..start_with(link("seed=1&demo")) };
    let mut page = Page::start(start, MemoryStorage::default());
    page.wait(1000);
    assert_eq!((page.report()["generation"].as_u64(), page.pictures_drawn), (Some(0), 1));
    page.send(Input::Link { text: "https://example.org/#seed=2".into() });
    page.wait(1000);
    page.tap("Run");
    page.wait(1050);
    assert_eq!(page.report()["generation"], 10);
}

fn phone(keys: &str) -> Page {
    Page::start(Start { is_touch_screen: true, ..start_with(link(keys)) }, MemoryStorage::default())
}

#[test]
fn the_tour_asks_nothing_that_a_finger_cannot_do() {
    let mut page = phone("seed=1");
    page.choose_in_menu("Help", "Take the tour");
    loop {
        for words in ["Point", "Click", "Enter", "at the top"] {
            assert!(!page.words().contains(words), "{}", page.words());
        }
        assert!(page.panel().buttons.iter().all(|label| !page.outline().keys.contains(&label.as_str())));
        if !page.panel().buttons.contains(&"Next".into()) {
            break;
        }
        page.tap("Next");
    }
}

#[test]
fn a_finger_ticks_a_rule() {
    let mut page = phone("pattern=glider&paused");
    page.choose_in_menu("Run", "Rule");
    page.tap("Born with 6");
    assert!(page.rows().iter().any(|(_, _, row)| row.text == "Born with 6" && row.is_selected));
    page.tap("OK");
    assert_eq!(page.report()["rule"], "B36/S23");
}

#[test]
fn the_census_in_words_has_the_guns_and_the_active_cells() {
    let mut page = phone("pattern=gosper-gun&paused");
    page.choose_in_menu("View", "Identify");
    page.wait(1000);
    let words = page.words();
    assert!(words.contains("1 p30 Gosper") && words.contains("still active"), "{words}");
}

#[test]
fn no_folder_of_the_storage_is_named() {
    let mut page = phone("pattern=glider&paused");
    page.click(100, 100);
    page.choose_in_menu("File", "Recent");
    assert!(page.words().contains("Glider, edited") && !page.words().contains("drawing"), "{}", page.words());
    page.tap("Cancel");
    page.choose_files(&[("x.zip", &crate::testing::zipped(&[("a.rle", "3o!"), ("b.rle", "4o!")]))]);
    assert_eq!(page.panel().title, "Open in x.zip");
}
