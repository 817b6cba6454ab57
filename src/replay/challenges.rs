//! Playing challenges by mouse, and making one.

use super::*;
use crate::formats::challenge::{BUILT_IN_CHALLENGES, Course};
use crate::host::RecordsFile;
use crate::judge::Additions;
use crate::monitor_state::Lamp;

/// No verdict takes longer than this many seconds to be shown.
const VERDICT_TIME: f64 = 9.0;

fn rig_at(name: &str) -> Rig {
    Rig::new(SOUP, |settings| settings.course = Course::built_in_at(name))
}

#[track_caller]
fn run_and_expect(rig: &mut Rig, words: &str) {
    rig.click_button("Run");
    rig.wait(VERDICT_TIME);
    rig.assert_shows(words);
}

fn answer_to(name: &str) -> Additions {
    let answer = load_pattern(format!("{}/tests/answers/{name}.rle", env!("CARGO_MANIFEST_DIR")).as_ref());
    Additions::find(Course::built_in_at(name).unwrap().present(), &answer).unwrap()
}

fn draw_answer_to(name: &str, rig: &mut Rig) {
    for (cell, _) in answer_to(name).cells.iter() {
        rig.click_cell(cell.x, cell.y);
    }
}

#[test]
fn the_first_chapter_is_played_by_mouse_and_leaving_puts_the_drawing_back() {
    let [mut rig, mut untouched] = [Rig::empty(), Rig::empty()];
    rig.sends_bytes = true;
    for rig in [&mut rig, &mut untouched] {
        rig.plain_drag(&[(50, 50), (59, 50)]);
        rig.type_text("]]  ");
    }
    rig.click_in_menu_bar(&["Help", "Challenges", "Play"]);
    for &(name, _) in &BUILT_IN_CHALLENGES[..4] {
        run_and_expect(&mut rig, "Not yet.");
        rig.click_button("Try again");
        draw_answer_to(name, &mut rig);
        run_and_expect(&mut rig, "Solved");
        rig.click_button("Next");
    }
    rig.click_button("List");
    rig.assert_shows("4 of 25 solved");
    rig.click_on("Cancel");
    rig.click_button("Leave");

    for rig in [&mut rig, &mut untouched] {
        rig.send(Event::MouseGone);
        rig.wait(10.0);
    }
    assert!(rig.screen() == untouched.screen());
    assert_eq!(rig.autosaves(), untouched.autosaves());
    rig.press_keys(&[Key::Ctrl('z')]);
    assert_eq!(rig.population(), 0);
}

#[test]
fn what_is_saved_at_the_end_is_the_users_own_world_or_else_the_answer() {
    let mut rig = Rig::with_file("x = 7, y = 1\n7o!");
    rig.type_text("j\nq");
    rig.app.end_lesson();
    assert_eq!(rig.population(), 7);

    let mut rig = rig_at("fourth-corner");
    run_and_expect(&mut rig, "Not yet");
    rig.app.return_to_attempt();
    assert_eq!((rig.generation(), rig.population()), (0, 3));
}

#[test]
fn every_challenge_of_cells_can_be_drawn_and_every_text_fits() {
    for &(name, _) in BUILT_IN_CHALLENGES {
        let mut rig = rig_at(name);
        let course = Course::built_in_at(name).unwrap();
        for _ in 0..=course.present().hints.len() {
            rig.assert_does_not_show("…");
            rig.click_button(if rig.shows("Task") { "Task" } else { "Hint" });
        }
        if course.present().allowance.pieces.is_empty() {
            draw_answer_to(name, &mut rig);
            run_and_expect(&mut rig, "Solved");
        }
    }
}

#[test]
fn edits_that_are_not_allowed_are_taken_back_with_the_reason() {
    let mut rig = rig_at("close-the-ring");
    let given = rig.world().cells();
    let (given_cell, _) = given.iter().next().unwrap();
    let area = Course::built_in_at("close-the-ring").unwrap().present().allowance.area.unwrap();
    rig.click_cell(given_cell.x, given_cell.y);
    rig.assert_shows("The given cells must stay");
    rig.click_cell(area.max.x + 1, area.min.y);
    rig.assert_shows("does not fit in the marked area");
    rig.press_keys(&[Key::Ctrl('a'), Key::Delete, Key::Ctrl('a'), Key::Right, Key::Char('u')]);
    rig.assert_shows("Leave the challenge first");
    assert_eq!(rig.world().cells(), given);

    rig.wait(5.0);
    let corners = [area.min, area.max].map(|cell| rig.app.viewport().pixels_of(CellRect::at(cell)).centre());
    rig.plain_drag(&[
        (corners[0].x, corners[0].y),
        (corners[1].x, corners[1].y),
        (corners[1].x, corners[0].y),
    ]);
    assert!(rig.population() <= u128::from(given.population() + 2));
    rig.press_keys(&[Key::Ctrl('z'), Key::Ctrl('z')]);
    assert_eq!(rig.world().cells(), given);
}

#[test]
fn one_click_goes_back_to_the_attempt_and_the_next_moves_its_only_cell() {
    let mut rig = rig_at("fourth-corner");
    let area = Course::built_in().present().allowance.area.unwrap();
    rig.click_cell(area.min.x, area.min.y);
    let attempt = rig.world().cells();
    run_and_expect(&mut rig, "but it should");
    rig.click_cell(area.max.x, area.max.y);
    assert_eq!((rig.world().cells(), rig.lamp()), (attempt, Lamp::Paused));
    rig.assert_does_not_show("Not yet");
    draw_answer_to("fourth-corner", &mut rig);
    run_and_expect(&mut rig, "Solved!");
}

#[test]
fn a_verdict_that_comes_late_is_not_taken_for_a_later_attempt() {
    let mut rig = rig_at("fourth-corner");
    rig.is_slow = |job| matches!(job, Job::Judge { .. });
    draw_answer_to("fourth-corner", &mut rig);
    rig.click_button("Run");
    rig.wait(2.0);
    rig.click_button("Try again");
    rig.click_button("Clear");
    rig.click_button("Run");
    rig.wait(2.0);
    rig.finish_job(0);
    rig.assert_does_not_show("Solved");
    rig.finish_job(0);
    rig.assert_shows("Not yet");
}

#[test]
fn progress_and_the_attempt_are_there_after_a_restart() {
    let mut rig = rig_at("five-cells");
    draw_answer_to("five-cells", &mut rig);
    run_and_expect(&mut rig, "That is the best possible.");
    let records = RecordsFile::in_folder(Some(rig.state_folder())).load().unwrap();
    assert!(records["five-cells"].is_solved && rig.autosaves().is_empty());

    let mut later = Rig::new(SOUP, |settings| settings.start.records = records);
    later.type_text("j");
    later.assert_shows("1 of 25 solved");
    later.press_keys(&[Key::Down; 11]);
    later.assert_shows("1104");
    later.click_on("Play");
    assert_eq!(later.world().cells(), answer_to("five-cells").cells);
}

#[test]
fn a_gate_is_built_by_mouse_and_judged_on_every_row() {
    let mut rig = rig_at("gate-not");
    rig.click_button("Place gosper gun");
    rig.press_keys(&[Key::Enter]);
    rig.assert_shows("Put the piece down first");
    rig.click_button("Rotate");
    rig.click(200, 60);
    rig.assert_shows("does not fit in the marked area");
    rig.click_button("Rotate");
    rig.click(200, 60);
    run_and_expect(&mut rig, "Not yet. With A=");

    // A click on the piece picks it up again, upside down as it was.
    rig.click_button("Try again");
    rig.click_cell(20, -15);
    for label in ["Rotate", "Rotate", "Flip"] {
        rig.click_button(label);
    }
    rig.click(200, 60);
    run_and_expect(&mut rig, "Solved!");
    rig.assert_shows("Out=0");
    rig.click_cell(-20, -10);
    rig.wait(VERDICT_TIME);
    rig.assert_shows("Out=1");
}

#[test]
fn a_challenge_is_made_saved_played_from_its_file_and_answered() {
    let mut rig = Rig::with_file("#CXRLE Pos=0,0\nx = 2, y = 2\n2o$o!");
    rig.click_in_menu_bar(&["Help", "Make a challenge"]);
    rig.type_text("Square\t\t\t1 blok");
    rig.click_on("it is a still life");
    rig.click_on("Try it");
    rig.assert_shows("Blok is not a built-in pattern");
    rig.press_keys(&[Key::Ctrl('a')]);
    rig.type_text("1 cell\n");
    rig.assert_shows("Add at most 1 cell, so that the board is a still life.");
    rig.click_button("Save task");
    rig.press_keys(&[Key::Enter]);

    let mut pupil = Rig::soup();
    pupil.write_file("square.toml", rig.read_file("square.toml"));
    pupil.write_file("then.toml", BUILT_IN_CHALLENGES[4].1);
    pupil.drop_file("");
    pupil.click_cell(1, 1);
    run_and_expect(&mut pupil, "Solved!");
    pupil.save_as("answer");
    let answer = load_pattern(&pupil.path_of("answer.rle"));
    assert_eq!((answer.generation, answer.cells.population()), (0, 4));
    pupil.click_button("Next");
    assert!(pupil.app.frame().title.ends_with(&Course::built_in().challenges()[4].title));
}

#[test]
fn a_challenge_keeps_the_usual_board_only_under_a_rule_that_would_fill_the_plane() {
    for (rule, keeps_board) in [("B3/S23", false), ("B03/S23", true)] {
        let mut rig = Rig::with_file(&format!("x = 2, y = 2, rule = {rule}:P320,200\n2o$o!"));
        rig.click_in_menu_bar(&["Help", "Make a challenge"]);
        rig.click_on("Try it");
        rig.assert_shows("1 cell left");
        assert_eq!(rig.world().topology().size().is_some(), keeps_board, "{rule}");
    }
}

#[test]
fn a_link_to_a_challenge_holds_the_task_and_not_the_attempt() {
    let source = BUILT_IN_CHALLENGES[0].1.replace("title = \"", "title = \"My ");
    let mut rig = Rig::new(SOUP, |settings| settings.site = Some("https://example.org/".into()));
    rig.paste(&source);
    draw_answer_to("fourth-corner", &mut rig);
    rig.press_keys(&[Key::Ctrl('l')]);

    let mut pupil = Rig::soup();
    pupil.paste(&rig.clipboard_text());
    pupil.assert_shows("1 cell left");
    assert_eq!(pupil.app.frame().title, rig.app.frame().title);
    assert_eq!(pupil.population() + 1, rig.population());
    pupil.type_text("r");
    pupil.assert_does_not_show("1 cell left");
    assert_eq!((pupil.population(), pupil.lamp()), (4000, Lamp::Running));
}
