//! Drawing, placing, time navigation, dialogs and autosaves.

use std::fs;

use super::*;
use crate::formats::LibraryPattern;
use crate::geom::{CellPos, Size};
use crate::life::Topology;

fn draw_r_pentomino(rig: &mut Rig) {
    for (x, y) in [(160, 99), (161, 99), (159, 100), (160, 100), (160, 101)] {
        rig.click(x, y);
    }
}

#[test]
fn draw_run_rewind_change_save_and_open() {
    let mut rig = Rig::empty();
    draw_r_pentomino(&mut rig);
    let drawn = rig.world().clone();
    assert_eq!(drawn.cells(), centred_cells("b2o$2o$bo!"));

    // The right button takes one step. Thirty follow, and then two back.
    rig.mouse(Gesture::Press(MouseButton::Right), 9, 9);
    assert_eq!(rig.population(), 6);
    rig.type_text("\n");
    rig.wait(3.0);
    rig.press_keys(&[Key::Backspace; 2]);
    rig.wait(1.0);
    assert!(rig.world().same_cells(&after(&drawn, 29)));
    rig.press_keys(&[Key::Home]);
    assert!(rig.world().same_cells(&drawn));

    rig.click(161, 101);
    assert_eq!(rig.population(), 6);
    let changed = rig.world().clone();
    rig.type_text("\n");
    rig.wait(0.5);
    // Tab moves from Save start to Save now.
    rig.save_as("mon œuvre\t");
    rig.type_text("q");
    assert!(rig.has_quit);

    let mut next_rig = Rig::soup();
    next_rig.press_keys(&[Key::Ctrl('o')]);
    next_rig.type_text(&format!("{}\n", rig.path_of("mon œuvre.rle").display()));
    assert_eq!(next_rig.generation(), 5);
    assert_eq!(next_rig.world().topology(), changed.topology());
    assert!(next_rig.world().same_cells(&after(&changed, 5)));
}

#[test]
fn an_eater_is_moved_by_undo_and_retry_until_it_eats_the_gliders() {
    let mut rig = Rig::empty();
    rig.type_text("lgosper");
    rig.click_on("Place");
    rig.click(100, 60);
    let gun = rig.world().clone();
    let library_cells = &LibraryPattern::find("gosper-gun").unwrap().pattern.cells;
    assert_eq!(gun.cells().centred(), library_cells.listed().unwrap().centred());

    // The eater is turned and put away. The next pastes keep the turn.
    rig.paste("x = 4, y = 4, rule = B3/S23\n2b2o$3bo$3o$o!");
    rig.press_keys(&[Key::Char('<'), Key::Escape]);
    let first_x = 118;
    for x in first_x..132 {
        assert!(rig.world().same_cells(&gun));
        rig.press_keys(&[Key::Ctrl('v')]);
        rig.click(x, 85);
        rig.type_text("g300\n");
        let eats_the_gliders = after(rig.world(), 30).same_cells(rig.world());
        if eats_the_gliders {
            assert_ne!(x, first_x, "no undo was needed");
            return;
        }
        rig.press_keys(&[Key::Ctrl('z')]);
    }
    panic!("the eater ate the gliders in none of its places");
}

#[test]
fn a_drawing_is_on_disk_at_once_and_survives_what_follows() {
    let mut rig = Rig::empty();
    rig.plain_drag(&[(10, 10), (50, 30)]);
    assert_eq!(rig.newest_autosave(), Some(rig.world().cells()));

    // A stroke is saved even while the button is down.
    rig.mouse(Gesture::Press(MouseButton::Left), 100, 100);
    rig.mouse(Gesture::Move, 120, 100);
    rig.wait(1.1);
    assert_eq!(rig.newest_autosave().unwrap().population(), 41 + 21);
    rig.mouse(Gesture::Move, 130, 100);
    rig.press_keys(&[Key::Char('r'), Key::Ctrl('n')]);
    assert_eq!(rig.newest_autosave().unwrap().population(), 41 + 31);

    rig.click(5, 5);
    assert_eq!(fs::read_dir(rig.state_folder()).unwrap().count(), 2);
}

#[test]
fn undoing_back_to_a_drawing_that_has_run_keeps_the_drawing_on_disk() {
    let mut rig = Rig::empty();
    rig.plain_drag(&[(10, 10), (50, 10)]);
    let drawing = rig.world().cells();
    rig.type_text("g40\n");
    rig.press_keys(&[Key::Char('r'), Key::Ctrl('z')]);
    assert_eq!(rig.generation(), 40);
    assert_eq!(rig.newest_autosave(), Some(drawing));
}

#[test]
fn a_failing_autosave_is_reported_once() {
    let mut rig = Rig::empty();
    fs::write(rig.state_folder(), "in the way").unwrap();
    rig.click(5, 5);
    rig.assert_shows("not being autosaved");
    rig.type_text("\n");
    rig.click(6, 5);
    rig.assert_does_not_show("Sorry");
    assert_eq!(rig.population(), 2);
}

#[test]
fn a_stroke_never_retoggles_holds_the_world_and_is_one_undo() {
    let mut rig = Rig::empty();
    rig.plain_drag(&[(10, 10), (90, 10), (10, 10)]);
    assert_eq!(rig.population(), 81);
    // A stroke that starts on a live cell only erases.
    rig.plain_drag(&[(80, 10), (100, 10)]);
    assert_eq!(rig.population(), 70);
    rig.press_keys(&[Key::Ctrl('z')]);
    assert_eq!(rig.population(), 81);

    rig.type_text("\n");
    rig.mouse(Gesture::Press(MouseButton::Left), 200, 50);
    rig.wait(2.0);
    assert_eq!(rig.generation(), 0);
    rig.mouse(Gesture::Release(MouseButton::Left), 200, 50);
    rig.wait(1.0);
    assert_eq!(rig.generation(), 10);
}

#[test]
fn a_click_hits_the_cell_that_the_status_line_names_at_every_zoom() {
    let mut rig = Rig::with_soup(Soup { cell_count: 0, edges: Edges::Open, ..SOUP });
    rig.mouse(Gesture::Move, 317, 22);
    rig.press_keys(&[Key::Tab]);
    // Zoom out three times. Each round then zooms in once.
    rig.type_text("[[[");
    for zoom in -3..=9 {
        rig.click(317, 22);
        let (cell, _) = rig.world().cells().iter().next().unwrap();
        assert!(rig.shows(&format!("{},{}", cell.x, cell.y)), "zoom {zoom}");
        rig.send(Event::MouseGone);
        assert_ne!(rig.palette_index_at(317, 22), 0, "zoom {zoom}");
        rig.press_keys(&[Key::Ctrl('z')]);
        rig.mouse(Gesture::Wheel { up: true }, 317, 22);
        rig.wait(0.2);
    }
}

#[test]
fn cut_paste_and_flip() {
    let mut rig = Rig::empty();
    draw_r_pentomino(&mut rig);
    rig.click(20, 20);
    rig.shift_drag(&[(170, 110), (150, 90)]);
    rig.press_keys(&[Key::Ctrl('x')]);
    assert_eq!(rig.population(), 1);
    assert_eq!(centred_cells(&rig.clipboard_text()), centred_cells("b2o$2o$bo!"));

    // Clear the board, paste, and flip the piece from left to right.
    rig.press_keys(&[Key::Ctrl('a'), Key::Delete, Key::Ctrl('v'), Key::Char('x')]);
    rig.click(0, 0);
    rig.assert_shows("over the edge");
    assert_eq!(rig.population(), 0);
    rig.click(170, 100);
    assert_eq!(rig.world().cells(), centred_cells("2o$b2o$bo!").moved(CellPos::new(10, 0)));

    rig.paste("Dear Ann, hello.");
    rig.assert_shows("Cannot paste");
    rig.paste("x=1,y=1,rule=B36/S23\no!");
    rig.assert_shows("B36/S23");
}

#[test]
fn a_million_generations_rewind_to_the_start() {
    let torus = Soup { size: Size::new(64, 64), edges: Edges::Wrap, cell_count: 1500, seed: 4, ..SOUP };
    let start = world_of(torus);
    let mut rig = Rig::with_soup(torus);
    rig.type_text("g1,000,000\n");
    rig.update(Duration::from_secs(1), None);
    rig.assert_shows("Going to 1000000");
    rig.press_keys(&[Key::Escape]);
    assert_eq!(rig.generation(), 0);
    assert!(!rig.has_quit);

    rig.type_text("g1000000\n");
    rig.wait(0.1);
    rig.press_keys(&[Key::Backspace]);
    assert_eq!(rig.generation(), 999_999);
    assert!(rig.world().same_cells(&after(&start, 999_999)));

    // Backspace is held down for eleven seconds.
    for repeats in 1..330 {
        rig.send(Event::Key { key: Key::Backspace, repeats });
        rig.wait(0.033);
    }
    assert_eq!(rig.generation(), 0);
    assert!(rig.world().same_cells(&start));
}

#[test]
fn going_back_past_an_edit_undoes_it_and_redo_returns() {
    let mut rig = Rig::soup();
    rig.type_text("g50\n");
    rig.plain_drag(&[(10, 10), (30, 10)]);
    rig.type_text("g+20\n");
    let edited = rig.world().clone();
    rig.type_text("g10\n");
    assert!(rig.world().same_cells(&after(&world_of(SOUP), 10)));
    rig.press_keys(&[Key::Ctrl('y')]);
    assert_eq!(rig.generation(), 70);
    assert!(rig.world().same_cells(&edited));
}

#[test]
fn rule_and_edges_change_ask_and_undo() {
    let mut rig = Rig::soup();
    rig.type_text("u");
    rig.click_on("highlife");
    rig.click_on("OK");
    // B9 is no rule, since a cell has only eight neighbours.
    rig.type_text("ub9\n");
    rig.assert_shows("neighbours");
    rig.press_keys(&[Key::Escape; 2]);

    // The edges below the present ones are those that wrap.
    rig.press_keys(&[Key::Char('e'), Key::Down]);
    rig.type_text("100x50\n");
    rig.assert_shows("Are you sure?");
    assert_eq!(rig.population(), 4000);
    rig.click_on("Cut off");
    let size = Size::new(100, 50);
    assert_eq!(rig.world().topology(), Topology::Wrap(size));
    assert_eq!(rig.rule_name(), "B36/S23");
    assert_eq!(rig.world().cells(), world_of(SOUP).cells_in(CellRect::centred(size)));

    rig.press_keys(&[Key::Ctrl('z'); 2]);
    assert_eq!(rig.population(), 4000);
    assert_eq!(rig.world().rule(), Rule::LIFE);
    assert_eq!(rig.newest_autosave(), None);
}

#[test]
fn saving_asks_before_overwriting_and_failures_leave_the_world() {
    let mut rig = Rig::soup();
    rig.write_file("old.rle", "not a pattern");
    rig.press_keys(&[Key::Ctrl('o'), Key::Enter]);
    rig.assert_shows("Sorry");
    rig.press_keys(&[Key::Escape; 2]);
    rig.save_as("nowhere/a");
    rig.assert_shows("Cannot write");

    // The dialog is still there under the error. The second Enter answers the question with its default, Cancel.
    rig.press_keys(&[Key::Escape, Key::Ctrl('a')]);
    rig.type_text("old\n\n");
    assert_eq!(rig.read_file("old.rle"), "not a pattern");
    rig.type_text("\n");
    rig.click_on("Replace");
    assert_eq!(centred_cells(&rig.read_file("old.rle")), world_of(SOUP).cells().centred());
}

#[test]
fn the_browser_enters_folders_filters_and_previews() {
    let mut rig = Rig::empty();
    fs::create_dir(rig.path_of("many")).unwrap();
    for length in 1..=5000 {
        rig.write_file(&format!("many/line-{length}.rle"), format!("{length}o!"));
    }
    rig.press_keys(&[Key::Ctrl('o'), Key::Enter]);
    rig.type_text("-432.");
    rig.assert_shows("432 cells");
    let first_frame = rig.app.frame();
    rig.wait(1.2);
    assert!(rig.app.frame() != first_frame, "the preview runs");
    rig.click_on("line-432");
    assert_eq!(rig.population(), 432);
    assert_eq!(rig.app.frame().title, "life13h - line-432.rle");
}
