//! Ways in which the interface could lose work, mislead or freeze, each with what it must do instead.

use std::fs;

use super::*;
use crate::life::ParsedRule;

/// Draws three cells on a diagonal, and runs them until they have died.
fn rig_with_dead_drawing() -> (Rig, CellSet) {
    let mut rig = Rig::empty();
    rig.plain_drag(&[(50, 50), (52, 52)]);
    let drawing = rig.world().cells();
    rig.type_text("\n");
    rig.wait(1.0);
    assert_eq!(rig.population(), 0);
    (rig, drawing)
}

fn saved_cells(rig: &Rig, name: &str) -> CellSet {
    load_pattern(&rig.path_of(name)).cells.listed().unwrap().into_owned()
}

/// Puts a plain file in the place of the folder of autosaves.
fn break_autosaves(rig: &Rig) {
    fs::write(rig.state_folder(), "").unwrap();
}

#[test]
fn save_offers_the_start_of_a_drawing_first() {
    let (mut rig, drawing) = rig_with_dead_drawing();
    rig.press_keys(&[Key::Ctrl('s')]);
    rig.assert_shows("before it ran, 3 cells");
    rig.assert_shows("generation 10, 0 cells");
    rig.type_text("a\n");
    assert_eq!(saved_cells(&rig, "a.rle"), drawing);
}

#[test]
fn save_now_is_reached_by_keyboard_and_by_mouse_and_outlasts_the_question_about_replacing() {
    let mut rig = Rig::empty();
    rig.plain_drag(&[(50, 50), (52, 50)]);
    let drawing = rig.world().cells();
    rig.type_text(" ");
    rig.press_keys(&[Key::Ctrl('s')]);
    rig.type_text("a\t\n");
    assert_eq!(saved_cells(&rig, "a.rle"), rig.world().cells());

    for (button, expected) in [("Save start", drawing), ("Save now", rig.world().cells())] {
        rig.press_keys(&[Key::Ctrl('s')]);
        rig.type_text("a");
        rig.click_on(button);
        rig.click_on("Replace");
        assert_eq!(saved_cells(&rig, "a.rle"), expected, "{button}");
    }
}

#[test]
fn the_start_is_not_offered_for_a_soup_or_for_a_drawing_that_has_not_run() {
    let mut soup = Rig::soup();
    soup.wait(1.0);
    let mut drawing = Rig::empty();
    drawing.click(50, 50);
    for mut rig in [soup, drawing] {
        rig.press_keys(&[Key::Ctrl('s')]);
        rig.assert_does_not_show("Save start");
        rig.type_text("a\n");
        assert_eq!(saved_cells(&rig, "a.rle"), rig.world().cells());
    }
}

#[test]
fn an_empty_board_is_saved_only_after_a_question() {
    let (mut rig, _) = rig_with_dead_drawing();
    rig.press_keys(&[Key::Ctrl('s')]);
    rig.type_text("a\t\n");
    rig.assert_shows("The board is empty");
    assert!(!rig.path_of("a.rle").exists());
    rig.click_on("Save empty");
    assert_eq!(saved_cells(&rig, "a.rle"), CellSet::default());
}

#[test]
fn a_picture_is_of_the_screen_and_not_of_the_start() {
    let (mut rig, _) = rig_with_dead_drawing();
    rig.save_as("a.png");
    rig.assert_shows("The board is empty");
}

#[test]
fn only_saving_the_start_makes_up_for_a_failed_autosave() {
    for (typed, is_safe) in [("a\n", true), ("a\t\n", false)] {
        let mut rig = Rig::empty();
        break_autosaves(&rig);
        rig.click(50, 50);
        rig.press_keys(&[Key::Escape]);
        rig.plain_drag(&[(60, 60), (62, 60)]);
        rig.type_text(" ");
        rig.press_keys(&[Key::Ctrl('s')]);
        rig.type_text(typed);
        assert!(rig.path_of("a.rle").exists());
        rig.press_keys(&[Key::Ctrl('q')]);
        assert_eq!(rig.has_quit, is_safe);
    }
}

#[test]
fn quitting_does_not_offer_to_save_a_soup_in_place_of_the_drawing() {
    let mut rig = Rig::soup();
    break_autosaves(&rig);
    rig.click(50, 50);
    rig.press_keys(&[Key::Escape, Key::Char('r'), Key::Ctrl('q')]);
    rig.assert_shows("go back to it with Ctrl+Z");
    rig.press_keys(&[Key::Enter]);
    assert!(!rig.has_quit);
}

#[test]
fn ending_the_tour_brings_back_the_drawing_with_its_camera_and_its_pace() {
    for is_running in [false, true] {
        let [mut toured, mut untouched] = [Rig::empty(), Rig::empty()];
        for rig in [&mut toured, &mut untouched] {
            rig.plain_drag(&[(150, 90), (159, 90)]);
            rig.type_text("]]f+ ");
            if is_running {
                rig.type_text("\n");
            }
        }
        toured.press_keys(&[Key::Function(1)]);
        toured.click_on("The tour");
        toured.press_keys(&[Key::PageDown, Key::PageDown]);
        toured.wait(2.0);
        toured.click_on("End");

        for rig in [&mut toured, &mut untouched] {
            rig.send(Event::MouseGone);
            rig.wait(5.01);
        }
        assert!(toured.is_drawn());
        assert_eq!(toured.generation(), untouched.generation());
        assert!(toured.screen() == untouched.screen());
    }
}

#[test]
fn what_is_drawn_on_the_last_page_of_the_tour_stays() {
    let mut rig = Rig::empty();
    rig.plain_drag(&[(50, 50), (52, 50)]);
    rig.click_in_menu_bar(&["Help", "Take the tour"]);
    rig.press_keys(&[Key::PageDown; 10]);
    rig.click(100, 80);
    rig.click_on("End");
    assert_eq!(rig.population(), 1);
    rig.assert_shows("to your drawing");
}

#[test]
fn quarter_turns_on_a_board_that_is_not_square_come_with_a_warning() {
    for (board, warns) in [("", true), ("e100x100\n\t\n", false)] {
        let mut rig = Rig::soup();
        rig.type_text(board);
        rig.type_text("k");
        rig.assert_does_not_show("not square");
        rig.type_text("k");
        rig.assert_shows("(C4)");
        assert_eq!(rig.shows("not square"), warns);
    }
}

#[test]
fn trial_soups_are_left_to_a_job_for_which_only_new_soup_waits() {
    let mut rig = Rig::soup();
    rig.is_slow = |job| matches!(job, Job::TrySoups { .. });
    rig.type_text("uvote");
    rig.assert_does_not_show("dies out");
    rig.type_text("\t\n");
    assert_eq!(rig.rule_name(), "B3/S23");
    rig.finish_job(rig.waiting.len() - 1);
    assert_eq!(rig.rule_name(), "B5678/S45678");
    assert_eq!(rig.population(), 32_000);

    rig.type_text("uhighlife\n");
    assert_eq!(rig.rule_name(), "B36/S23");
}

#[test]
fn a_rule_is_kept_only_once_it_is_chosen() {
    let is_kept = |text| ParsedRule::parse(text).unwrap().existing_rule().is_some();
    let mut rig = Rig::empty();
    rig.type_text("uR4,C0,S13-29,B2-37");
    assert!(!is_kept("R4,C0,S13-29,B2-37"));
    rig.type_text("\t\n");
    assert!(is_kept("R4,C0,S13-29,B2-37"));
    assert!(!is_kept("R4,C0,S13-29,B2-3"));
    assert_eq!(rig.world().rule().range(), 4);
}

#[test]
fn a_slow_edit_asks_first_and_enter_alone_calls_it_off() {
    let mut rig = Rig::with_file("x = 30000, y = 30000\n2o$2o29997$29998b2o$29998b2o!");
    rig.press_keys(&[Key::Ctrl('a'), Key::Char('n')]);
    rig.assert_shows("This will take about");
    rig.press_keys(&[Key::Enter]);
    rig.assert_does_not_show("Go ahead");
    assert_eq!(rig.population(), 8);
}

#[test]
fn replace_is_about_the_file_that_was_asked_about() {
    let mut rig = Rig::soup();
    rig.write_file("a.rle", "old");
    rig.write_file("a.rle.gz", "old");
    rig.is_slow = |job| matches!(job, Job::Save(_));
    rig.save_as("a.rle");
    rig.type_text(".gz");
    rig.finish_job(0);
    rig.click_on("Replace");
    rig.finish_job(0);
    assert_eq!(rig.read_file("a.rle.gz"), "old");
    assert_eq!(saved_cells(&rig, "a.rle"), rig.world().cells());
}

#[test]
fn a_held_key_and_the_help_key_leave_a_report_open() {
    let mut rig = Rig::soup();
    rig.send(Event::Failure("the disk is full".into()));
    rig.send(Event::Key { key: Key::Char(' '), repeats: 1 });
    rig.press_keys(&[Key::Function(1), Key::Char('h')]);
    rig.assert_shows("The disk is full");
}

#[test]
fn the_question_about_quitting_is_asked_only_once_at_a_time() {
    let mut rig = Rig::empty();
    break_autosaves(&rig);
    rig.click(50, 50);
    rig.type_text("\nqq");
    rig.click_on("Cancel");
    rig.assert_does_not_show("Quit and lose");
}

#[test]
fn the_help_does_not_end_a_tour_that_has_begun() {
    let mut rig = Rig::soup();
    for _ in 0..2 {
        rig.type_text("h\n");
        rig.assert_shows("1 of");
    }
}

#[test]
fn the_arrow_to_the_cells_moves_out_from_under_the_census() {
    let mut rig = Rig::with_file("2o$2o!");
    rig.press_keys(&[Key::Left; 30]);
    rig.type_text("i");
    rig.assert_shows("Census");
    let population = rig.population();
    // A click on the arrow brings the cells into view, and a click that misses it draws.
    rig.click(crate::scene::census::table_left(crate::vga::VGA_SCREEN) - 8, 100);
    assert_eq!(rig.population(), population);
}
