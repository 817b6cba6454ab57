//! Copies, pieces, fills and autosaves at the limits of what they are used for.

use std::fs;

use super::*;

/// A pattern whose empty space flashes, so that odd and even generations step differently.
const FLASHING: &str =
    "x = 7, y = 6, rule = B026/S1\nbboobbo$\nobbooob$\nbbobbbb$\nobooooo$\nobobbbo$\nboooooo!\n";

fn open(rig: &mut Rig, text: &str) {
    rig.write_file("given.rle", text);
    rig.drop_file("given.rle");
}

#[test]
fn a_copy_of_a_flashing_world_goes_on_as_the_world_does() {
    for steps_before_copying in ["", " ", "  ", "   "] {
        let mut rig = Rig::empty();
        rig.skip_looking_ahead();
        open(&mut rig, FLASHING);
        rig.type_text(steps_before_copying);
        let mut original = rig.world().clone();
        original.advance(1).unwrap();

        rig.press_keys(&[Key::Ctrl('a'), Key::Ctrl('c'), Key::CtrlShift('v')]);
        assert_eq!(rig.app.origin().caption(), "Clipboard");
        rig.type_text(" ");
        assert_eq!(rig.world().cells().centred(), original.cells().centred());
    }
}

#[test]
fn a_new_world_drops_the_floating_piece() {
    let mut rig = Rig::empty();
    *rig.clipboard.lock().unwrap() = "9o!".into();
    rig.press_keys(&[Key::Ctrl('v')]);
    open(&mut rig, "2o$2o!");
    rig.press_keys(&[Key::Function(2)]);
    assert!(rig.shows("About this pattern") && rig.shows("Block"));
}

#[test]
fn a_fill_that_is_too_wide_is_refused_with_its_true_size() {
    let mut rig = Rig::empty();
    open(&mut rig, "o1099511627774bo!");
    rig.press_keys(&[Key::Ctrl('a'), Key::Char('n')]);
    assert!(rig.shows("1099511627776x1"));
}

/// A drawing of one cell, with a file in the way of the autosaves' folder and the error dismissed.
fn with_autosaves_blocked() -> Rig {
    let mut rig = Rig::empty();
    fs::write(rig.home.path().join("state"), "in the way").unwrap();
    rig.click(5, 5);
    rig.type_text("\n");
    rig
}

fn unblock_autosaves_and_quit(rig: &mut Rig) {
    fs::remove_file(rig.home.path().join("state")).unwrap();
    rig.press_keys(&[Key::Ctrl('q')]);
}

#[test]
fn the_design_outlasts_any_number_of_later_versions_that_could_not_be_autosaved() {
    let mut rig = with_autosaves_blocked();
    rig.drag(false, &[(100, 100), (110, 100)]);
    let design = rig.world().cells();
    for x in 0..30 {
        rig.type_text(" ");
        rig.click(3 * x, 50);
    }
    unblock_autosaves_and_quit(&mut rig);
    assert!(rig.has_quit && rig.app.lost_work().is_empty());
    assert!(rig.autosaves().contains(&design));
}

#[test]
fn a_drawing_that_could_be_neither_autosaved_nor_held_is_reported() {
    let mut rig = with_autosaves_blocked();
    for _ in 0..30 {
        rig.press_keys(&[Key::Ctrl('n')]);
        rig.click(50, 50);
    }
    unblock_autosaves_and_quit(&mut rig);
    assert!(!rig.has_quit && !rig.app.lost_work().is_empty());
}
