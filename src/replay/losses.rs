//! Nothing that the user does in the ordinary way destroys their work, or misnames it.

use std::fs;

use super::*;

/// A drawing of eleven cells in a row, and those cells.
fn rig_with_a_line() -> (Rig, CellSet) {
    let mut rig = Rig::empty();
    rig.plain_drag(&[(100, 100), (110, 100)]);
    let line = rig.world().cells();
    (rig, line)
}

#[test]
fn clearing_a_drawing_leaves_it_on_disk() {
    let (mut rig, line) = rig_with_a_line();
    rig.press_keys(&[Key::Ctrl('a'), Key::Delete]);
    rig.click(50, 50);
    assert!(rig.autosaves().contains(&line));
    assert_eq!(rig.newest_autosave(), Some(rig.world().cells()));
}

#[test]
fn cutting_most_of_a_drawing_leaves_it_on_disk() {
    let (mut rig, line) = rig_with_a_line();
    rig.shift_drag(&[(101, 90), (120, 110)]);
    rig.press_keys(&[Key::Ctrl('x')]);
    assert!(rig.autosaves().contains(&line));
    assert_eq!(rig.newest_autosave().unwrap().population(), 1);
}

#[test]
fn shrinking_the_board_leaves_the_whole_drawing_on_disk() {
    let (mut rig, line) = rig_with_a_line();
    // The left edge of a board of this size goes through the line.
    rig.type_text("e110x110\n");
    rig.click_on("Cut off");
    assert!(rig.autosaves().contains(&line));
    assert_eq!(rig.newest_autosave().unwrap().population(), 6);
}

#[test]
fn the_design_outlasts_any_number_of_edits_after_running() {
    let (mut rig, line) = rig_with_a_line();
    for edit in 0..60 {
        rig.type_text(" ");
        rig.click(3 * edit, 50);
    }
    assert!(rig.autosaves().contains(&line));
    assert_eq!(rig.newest_autosave(), Some(rig.world().cells()));
    assert_eq!(rig.autosaves().len(), 11);
}

#[test]
fn touched_soups_and_patterns_do_not_push_out_a_drawing() {
    let (mut rig, line) = rig_with_a_line();
    for _ in 0..55 {
        rig.type_text("r");
        rig.click(50, 50);
        rig.type_text("lglider\n");
        rig.click(50, 50);
    }
    assert!(rig.autosaves().contains(&line));
    assert_eq!(rig.autosaves().len(), 51);
}

/// Opens Gosper's gun, presses the keys, draws a cell, and returns the text that is then saved.
fn gun_as_saved_after(keys: &[Key]) -> String {
    let mut rig = Rig::empty();
    rig.type_text("lgosper\n");
    rig.press_keys(keys);
    rig.click(50, 50);
    rig.save_as("mine");
    rig.read_file("mine.rle")
}

#[test]
fn credits_go_when_the_pattern_does() {
    assert!(gun_as_saved_after(&[]).contains("Gosper"));
    assert!(!gun_as_saved_after(&[Key::Ctrl('a'), Key::Delete]).contains("Gosper"));
    assert!(gun_as_saved_after(&[Key::Ctrl('a'), Key::Delete, Key::Ctrl('z')]).contains("Gosper"));
}

#[test]
fn a_rule_is_named_when_it_arrives_and_an_empty_board_takes_the_users_own() {
    let mut rig = Rig::empty();
    rig.type_text("uhighlife\n");
    rig.type_text("lfredkin\n");
    rig.assert_shows("Rule B1357/S1357");
    // Choosing other edges does not make the pattern's rule the user's own.
    rig.press_keys(&[Key::Char('e'), Key::Up, Key::Enter]);
    rig.press_keys(&[Key::Ctrl('n')]);
    rig.assert_shows("Rule B36/S23");
    assert_eq!(rig.rule_name(), "B36/S23");
}

#[cfg(unix)]
#[test]
fn saving_onto_a_pipe_is_refused() {
    let (mut rig, _) = rig_with_a_line();
    let status = std::process::Command::new("mkfifo").arg(rig.path_of("a.rle")).status().unwrap();
    assert!(status.success());
    rig.save_as("a");
    assert!(rig.app.lost_work()[0].ends_with("is not an ordinary file"));
}

#[test]
fn a_piece_wraps_round_the_corner_of_a_torus() {
    let mut rig = Rig::with_soup(Soup { cell_count: 0, edges: Edges::Wrap, ..SOUP });
    rig.paste("2o$2o!");
    rig.click(0, 0);
    assert_eq!(rig.population(), 4);
    assert_eq!(rig.world().bounds(), rig.world().topology().board());
}

/// A drawing of two cells whose autosaves have failed, with the error dismissed. A file is in the place of the state
/// folder, so removing that file lets autosaves succeed.
fn rig_with_failing_autosave() -> Rig {
    let mut rig = Rig::empty();
    fs::write(rig.state_folder(), "in the way").unwrap();
    rig.click(5, 5);
    rig.type_text("\n");
    rig.click(6, 5);
    rig
}

#[test]
fn quitting_tries_a_failed_autosave_once_more() {
    for quit in [Event::Key { key: Key::Ctrl('q'), repeats: 0 }, Event::Close] {
        let mut rig = rig_with_failing_autosave();
        let drawing = rig.world().cells();
        fs::remove_file(rig.state_folder()).unwrap();
        rig.send(quit);
        assert!(rig.has_quit);
        assert!(rig.app.lost_work().is_empty());
        assert_eq!(rig.newest_autosave(), Some(drawing));
    }
}

#[test]
fn an_earlier_drawing_that_was_never_autosaved_is_tried_again_too() {
    let mut rig = rig_with_failing_autosave();
    let earlier_drawing = rig.world().cells();
    fs::remove_file(rig.state_folder()).unwrap();
    rig.press_keys(&[Key::Ctrl('n')]);
    rig.click(90, 90);
    rig.press_keys(&[Key::Ctrl('q')]);
    assert!(rig.has_quit);
    assert!(rig.autosaves().contains(&earlier_drawing));
    assert_eq!(rig.newest_autosave(), Some(rig.world().cells()));
}

#[test]
fn quitting_asks_if_the_drawing_still_cannot_be_autosaved() {
    let mut rig = rig_with_failing_autosave();
    rig.press_keys(&[Key::Ctrl('q')]);
    assert!(!rig.has_quit);
    rig.assert_shows("lose the drawing");
    // The second button quits all the same.
    rig.press_keys(&[Key::Tab, Key::Enter]);
    assert!(rig.has_quit);
    assert!(rig.app.lost_work().concat().contains("not being autosaved"));
}

#[test]
fn a_window_that_is_closed_cannot_ask_and_reports_the_loss() {
    let mut rig = rig_with_failing_autosave();
    rig.send(Event::Close);
    assert!(rig.has_quit);
    assert!(rig.app.lost_work().concat().contains("not being autosaved"));
}

#[test]
fn a_drawing_that_was_saved_by_hand_is_not_lost() {
    let mut rig = rig_with_failing_autosave();
    // The question's first button opens the Save dialog.
    rig.press_keys(&[Key::Ctrl('q'), Key::Enter]);
    rig.type_text("rescued\n");
    assert!(rig.path_of("rescued.rle").exists());
    rig.press_keys(&[Key::Ctrl('q')]);
    assert!(rig.has_quit);
    assert!(rig.app.lost_work().is_empty());
}
