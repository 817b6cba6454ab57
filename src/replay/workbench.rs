//! Drawing, placing, time navigation, dialogs and autosaves.

use std::fs;

use super::*;
use crate::formats::LibraryPattern;
use crate::geom::{CellPos, Size};
use crate::life::Topology;

const R_PENTOMINO: [(i32, i32); 5] = [(160, 99), (161, 99), (159, 100), (160, 100), (160, 101)];

#[test]
fn draw_run_rewind_change_save_and_open() {
    let mut rig = Rig::empty();
    R_PENTOMINO.into_iter().for_each(|(x, y)| rig.click(x, y));
    let drawn = rig.world().clone();
    assert_eq!(drawn.cells(), shape("b2o$2o$bo!"));

    rig.mouse(Gesture::Press(Button::Right), 9, 9);
    assert_eq!(rig.world().population(), 6);
    rig.type_text("\n");
    rig.wait(3.0);
    rig.keys(&[Key::Backspace; 2]);
    rig.wait(1.0);
    assert!(rig.world().same_cells(&after(&drawn, 29)));
    rig.keys(&[Key::Home]);
    assert!(rig.world().same_cells(&drawn));

    rig.click(161, 101);
    let changed = rig.world().clone();
    rig.type_text("\n");
    rig.wait(0.5);
    rig.keys(&[Key::Ctrl('s')]);
    rig.type_text("mon œuvre\nq");
    assert!(rig.has_quit);

    let mut next = Rig::soup();
    next.keys(&[Key::Ctrl('o')]);
    next.type_text(&format!("{}\n", rig.file("mon œuvre.rle").display()));
    assert_eq!((next.generation(), next.world().topology()), (5, changed.topology()));
    assert!(changed.population() == 6 && next.world().same_cells(&after(&changed, 5)));
}

#[test]
fn an_eater_is_moved_by_undo_and_retry_until_it_eats_the_gliders() {
    let mut rig = Rig::empty();
    rig.type_text("lgosper");
    rig.click_on("Place");
    rig.click(100, 60);
    let gun = rig.world().clone();
    assert_eq!(
        crate::life::PatternCells::from(gun.cells().centred()),
        LibraryPattern::find("gosper-gun").unwrap().pattern.cells.centred()
    );

    *rig.clipboard.lock().unwrap() = "x = 4, y = 4, rule = B3/S23\n2b2o$3bo$3o$o!".into();
    rig.keys(&[Key::Ctrl('v'), Key::Char('<'), Key::Escape]);
    let tries = (118..132).position(|x| {
        rig.keys(&[Key::Ctrl('z')][..usize::from(x > 118)]);
        assert!(rig.world().same_cells(&gun));
        rig.keys(&[Key::Ctrl('v')]);
        rig.click(x, 85);
        rig.type_text("g300\n");
        after(rig.world(), 30).same_cells(rig.world())
    });
    assert!(tries.is_some_and(|tries| tries > 0));
}

#[test]
fn a_drawing_is_on_disk_at_once_and_survives_what_follows() {
    let mut rig = Rig::empty();
    rig.drag(false, &[(10, 10), (50, 30)]);
    assert_eq!(rig.resumed(), Some(rig.world().cells()));

    rig.mouse(Gesture::Press(Button::Left), 100, 100);
    rig.mouse(Gesture::Move, 120, 100);
    rig.wait(1.1);
    assert_eq!(rig.resumed().unwrap().population(), 41 + 21);
    rig.mouse(Gesture::Move, 130, 100);
    rig.keys(&[Key::Char('r'), Key::Ctrl('n')]);
    assert_eq!(rig.resumed().unwrap().population(), 41 + 31);

    rig.click(5, 5);
    assert_eq!(fs::read_dir(rig.home.path().join("state")).unwrap().count(), 2);
}

#[test]
fn undoing_back_to_a_drawing_that_has_run_keeps_the_drawing_on_disk() {
    let mut rig = Rig::empty();
    rig.drag(false, &[(10, 10), (50, 10)]);
    let drawing = rig.world().cells();
    rig.type_text("g40\nr");
    rig.keys(&[Key::Ctrl('z')]);
    assert_eq!((rig.generation(), rig.resumed()), (40, Some(drawing)));
}

#[test]
fn a_failing_autosave_is_reported_once() {
    let mut rig = Rig::empty();
    fs::write(rig.home.path().join("state"), "in the way").unwrap();
    rig.click(5, 5);
    assert!(rig.shows("not being autosaved"));
    rig.type_text("\n");
    rig.click(6, 5);
    assert!(!rig.shows("Sorry") && rig.world().population() == 2);
}

#[test]
fn a_stroke_never_retoggles_holds_the_world_and_is_one_undo() {
    let mut rig = Rig::empty();
    rig.drag(false, &[(10, 10), (90, 10), (10, 10)]);
    assert_eq!(rig.world().population(), 81);
    rig.drag(false, &[(80, 10), (100, 10)]);
    assert_eq!(rig.world().population(), 70);
    rig.keys(&[Key::Ctrl('z')]);
    assert_eq!(rig.world().population(), 81);

    rig.type_text("\n");
    rig.mouse(Gesture::Press(Button::Left), 200, 50);
    rig.wait(2.0);
    assert_eq!(rig.generation(), 0);
    rig.mouse(Gesture::Release(Button::Left), 200, 50);
    rig.wait(1.0);
    assert_eq!(rig.generation(), 10);
}

#[test]
fn a_click_hits_the_cell_that_the_status_line_names_at_every_zoom() {
    let mut rig = Rig::new(Soup { cells: 0, edges: Edges::Open, ..SOUP }, |_| ());
    rig.mouse(Gesture::Move, 317, 22);
    rig.keys(&[Key::Tab]);
    rig.type_text("[[[");
    for zoom in -3..=9 {
        rig.click(317, 22);
        let (cell, _) = rig.world().cells().iter().next().unwrap();
        assert!(rig.shows(&format!("{},{}", cell.x, cell.y)), "zoom {zoom}");
        rig.send(Event::MouseGone);
        assert_ne!(rig.app.frame().screen.get(VgaPos::new(317, 22)), Some(0), "zoom {zoom}");
        rig.keys(&[Key::Ctrl('z')]);
        rig.mouse(Gesture::Wheel { up: true }, 317, 22);
        rig.wait(0.2);
    }
}

#[test]
fn cut_paste_and_flip() {
    let mut rig = Rig::empty();
    R_PENTOMINO.into_iter().chain([(20, 20)]).for_each(|(x, y)| rig.click(x, y));
    rig.drag(true, &[(170, 110), (150, 90)]);
    rig.keys(&[Key::Ctrl('x')]);
    assert_eq!((rig.world().population(), shape(&rig.clipboard.lock().unwrap())), (1, shape("b2o$2o$bo!")));
    rig.keys(&[Key::Ctrl('a'), Key::Delete, Key::Ctrl('v'), Key::Char('x')]);
    rig.click(0, 0);
    assert!(rig.shows("over the edge") && rig.world().population() == 0);
    rig.click(170, 100);
    assert_eq!(rig.world().cells(), shape("2o$b2o$bo!").moved(CellPos::new(10, 0)));

    for (text, expected) in [("Dear Ann, hello.", "Cannot paste"), ("x=1,y=1,rule=B36/S23\no!", "B36/S23")] {
        *rig.clipboard.lock().unwrap() = text.into();
        rig.keys(&[Key::Ctrl('v')]);
        assert!(rig.shows(expected), "{text}");
    }
}

#[test]
fn a_million_generations_rewind_to_the_start() {
    let torus = Soup { size: Size::new(64, 64), edges: Edges::Wrap, cells: 1500, seed: 4, ..SOUP };
    let mut rig = Rig::new(torus, |_| ());
    rig.type_text("g1,000,000\n");
    rig.update(Duration::from_secs(1), None);
    assert!(rig.shows("Going to 1000000"));
    rig.keys(&[Key::Escape]);
    assert_eq!((rig.generation(), rig.has_quit), (0, false));

    rig.type_text("g1000000\n");
    rig.wait(0.1);
    rig.keys(&[Key::Backspace]);
    assert_eq!(rig.generation(), 999_999);
    assert!(rig.world().same_cells(&after(&torus.to_world(DEFAULT_MEMORY_MIB).unwrap(), 999_999)));
    for repeats in 1..330 {
        rig.send(Event::Key { key: Key::Backspace, repeats });
        rig.wait(0.033);
    }
    assert!(rig.generation() == 0 && rig.world().same_cells(&torus.to_world(DEFAULT_MEMORY_MIB).unwrap()));
}

#[test]
fn going_back_past_an_edit_undoes_it_and_redo_returns() {
    let mut rig = Rig::soup();
    rig.type_text("g50\n");
    rig.drag(false, &[(10, 10), (30, 10)]);
    rig.type_text("g+20\n");
    let edited = rig.world().clone();
    rig.type_text("g10\n");
    assert!(rig.world().same_cells(&after(&SOUP.to_world(DEFAULT_MEMORY_MIB).unwrap(), 10)));
    rig.keys(&[Key::Ctrl('y')]);
    assert!(rig.generation() == 70 && rig.world().same_cells(&edited));
}

#[test]
fn rule_and_edges_change_ask_and_undo() {
    let mut rig = Rig::soup();
    rig.type_text("u");
    rig.click_on("highlife");
    rig.click_on("OK");
    rig.type_text("ub9\n");
    assert!(rig.shows("neighbours"));
    rig.keys(&[Key::Escape, Key::Escape, Key::Char('e'), Key::Down]);
    rig.type_text("100x50\n");
    assert!(rig.shows("Are you sure?") && rig.world().population() == 4000);
    rig.click_on("Cut off");
    assert_eq!(
        (rig.world().topology(), rig.world().rule().to_string()),
        (Topology::Wrap(Size::new(100, 50)), "B36/S23".into())
    );
    assert_eq!(
        rig.world().cells(),
        SOUP.to_world(DEFAULT_MEMORY_MIB).unwrap().cells_in(CellRect::centred(Size::new(100, 50)))
    );
    rig.keys(&[Key::Ctrl('z'); 2]);
    assert_eq!((rig.world().population(), rig.world().rule(), rig.resumed()), (4000, Rule::LIFE, None));
}

#[test]
fn saving_asks_before_overwriting_and_failures_leave_the_world() {
    let mut rig = Rig::soup();
    fs::write(rig.file("old.rle"), "not a pattern").unwrap();
    rig.keys(&[Key::Ctrl('o'), Key::Enter]);
    assert!(rig.shows("Sorry"));
    rig.keys(&[Key::Escape, Key::Escape, Key::Ctrl('s')]);
    rig.type_text("nowhere/a\n");
    assert!(rig.shows("Cannot write"));
    rig.keys(&[Key::Escape, Key::Ctrl('a')]);
    rig.type_text("old\n\n");
    assert_eq!(fs::read_to_string(rig.file("old.rle")).unwrap(), "not a pattern");
    rig.type_text("\n");
    rig.click_on("Replace");
    assert_eq!(
        shape(&fs::read_to_string(rig.file("old.rle")).unwrap()),
        SOUP.to_world(DEFAULT_MEMORY_MIB).unwrap().cells().centred()
    );
}

#[test]
fn the_browser_enters_folders_filters_and_previews() {
    let mut rig = Rig::empty();
    fs::create_dir(rig.file("many")).unwrap();
    (1..=5000).for_each(|length| {
        fs::write(rig.file(&format!("many/line-{length}.rle")), format!("{length}o!")).unwrap()
    });
    rig.keys(&[Key::Ctrl('o'), Key::Enter]);
    rig.type_text("-432.");
    assert!(rig.shows("432 cells"));
    let before = rig.app.frame();
    rig.wait(1.2);
    assert!(rig.app.frame() != before);
    rig.click_on("line-432");
    assert_eq!((rig.world().population(), rig.app.frame().title), (432, "life13h - line-432.rle".into()));
}
