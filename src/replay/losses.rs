//! Nothing that the user does in the ordinary way destroys their work, or misnames it.

use std::fs;

use super::*;

fn with_a_line() -> (Rig, CellSet) {
    let mut rig = Rig::empty();
    rig.drag(false, &[(100, 100), (110, 100)]);
    let line = rig.world().cells();
    (rig, line)
}

#[test]
fn clearing_all_or_part_leaves_the_earlier_drawing_on_disk() {
    let (mut rig, line) = with_a_line();
    rig.keys(&[Key::Ctrl('a'), Key::Delete]);
    rig.click(50, 50);
    assert!(rig.autosaves().contains(&line) && rig.resumed() == Some(rig.world().cells()));

    let (mut rig, line) = with_a_line();
    rig.drag(true, &[(101, 90), (120, 110)]);
    rig.keys(&[Key::Ctrl('x')]);
    assert!(rig.autosaves().contains(&line) && rig.resumed().unwrap().population() == 1);

    let (mut rig, line) = with_a_line();
    rig.type_text("e110x110\n");
    rig.click_on("Cut off");
    assert!(rig.autosaves().contains(&line) && rig.resumed().unwrap().population() == 6);
}

#[test]
fn the_design_outlasts_any_number_of_edits_after_running() {
    let (mut rig, line) = with_a_line();
    for x in 0..60 {
        rig.type_text(" ");
        rig.click(3 * x, 50);
    }
    assert!(rig.autosaves().contains(&line) && rig.resumed() == Some(rig.world().cells()));
    assert_eq!(rig.autosaves().len(), 11);
}

#[test]
fn touched_soups_and_patterns_do_not_push_out_a_drawing() {
    let (mut rig, line) = with_a_line();
    for keys in ["r", "lglider\n"].repeat(55) {
        rig.type_text(keys);
        rig.click(50, 50);
    }
    assert!(rig.autosaves().contains(&line));
    assert_eq!(rig.autosaves().len(), 51);
}

#[test]
fn credits_go_when_the_pattern_does() {
    let saved_after = |keys: &[Key]| {
        let mut rig = Rig::empty();
        rig.type_text("lgosper\n");
        rig.keys(keys);
        rig.click(50, 50);
        rig.keys(&[Key::Ctrl('s')]);
        rig.type_text("mine\n");
        fs::read_to_string(rig.file("mine.rle")).unwrap()
    };
    assert!(saved_after(&[]).contains("Gosper"));
    assert!(!saved_after(&[Key::Ctrl('a'), Key::Delete]).contains("Gosper"));
    assert!(saved_after(&[Key::Ctrl('a'), Key::Delete, Key::Ctrl('z')]).contains("Gosper"));
}

#[test]
fn a_rule_is_named_when_it_arrives_and_an_empty_board_takes_the_users_own() {
    let mut rig = Rig::empty();
    rig.type_text("uhighlife\nlfredkin\n");
    assert!(rig.shows("Rule B1357/S1357"));
    rig.type_text("e");
    rig.keys(&[Key::Up, Key::Enter, Key::Ctrl('n')]);
    assert!(rig.shows("Rule B36/S23") && rig.world().rule().to_string() == "B36/S23");
}

#[cfg(unix)]
#[test]
fn saving_onto_a_pipe_is_refused() {
    let (mut rig, _) = with_a_line();
    assert!(std::process::Command::new("mkfifo").arg(rig.file("a.rle")).status().unwrap().success());
    rig.keys(&[Key::Ctrl('s')]);
    rig.type_text("a\n");
    assert!(rig.app.lost_work()[0].ends_with("is not an ordinary file"));
}

#[test]
fn a_piece_wraps_round_the_corner_of_a_torus() {
    let mut rig = Rig::new(Soup { cells: 0, edges: Edges::Wrap, ..SOUP }, |_| ());
    *rig.clipboard.lock().unwrap() = "2o$2o!".into();
    rig.keys(&[Key::Ctrl('v')]);
    rig.click(0, 0);
    assert_eq!((rig.world().population(), rig.world().bounds()), (4, rig.world().topology().board()));
}

/// A drawing of two cells whose autosaves have failed, with the error dismissed.
fn with_failing_autosave() -> Rig {
    let mut rig = Rig::empty();
    fs::write(rig.home.path().join("state"), "in the way").unwrap();
    rig.click(5, 5);
    rig.type_text("\n");
    rig.click(6, 5);
    rig
}

#[test]
fn quitting_tries_a_failed_autosave_once_more() {
    for quit in [Event::Key { key: Key::Ctrl('q'), repeats: 0 }, Event::Close] {
        let mut rig = with_failing_autosave();
        let drawing = rig.world().cells();
        fs::remove_file(rig.home.path().join("state")).unwrap();
        rig.send(quit);
        assert!(rig.has_quit && rig.app.lost_work().is_empty());
        assert_eq!(rig.resumed(), Some(drawing));
    }
}

#[test]
fn an_earlier_drawing_that_was_never_autosaved_is_tried_again_too() {
    let mut rig = with_failing_autosave();
    let earlier = rig.world().cells();
    fs::remove_file(rig.home.path().join("state")).unwrap();
    rig.keys(&[Key::Ctrl('n')]);
    rig.click(90, 90);
    rig.keys(&[Key::Ctrl('q')]);
    assert!(rig.has_quit && rig.autosaves().contains(&earlier));
    assert_eq!(rig.resumed(), Some(rig.world().cells()));
}

#[test]
fn quitting_asks_if_the_drawing_still_cannot_be_autosaved() {
    let mut rig = with_failing_autosave();
    rig.keys(&[Key::Ctrl('q')]);
    assert!(!rig.has_quit && rig.shows("lose the drawing"));
    rig.keys(&[Key::Tab, Key::Enter]);
    assert!(rig.has_quit && rig.app.lost_work().concat().contains("not being autosaved"));
}

#[test]
fn a_window_that_is_closed_cannot_ask_and_reports_the_loss() {
    let mut rig = with_failing_autosave();
    rig.send(Event::Close);
    assert!(rig.has_quit && rig.app.lost_work().concat().contains("not being autosaved"));
}

#[test]
fn a_drawing_that_was_saved_by_hand_is_not_lost() {
    let mut rig = with_failing_autosave();
    rig.keys(&[Key::Ctrl('q'), Key::Enter]);
    rig.type_text("rescued\n");
    assert!(rig.file("rescued.rle").exists());
    rig.keys(&[Key::Ctrl('q')]);
    assert!(rig.has_quit && rig.app.lost_work().is_empty());
}
