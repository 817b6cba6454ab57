//! Shapes, paste modes, the scrapbook, and the values that can be typed.

use super::*;

fn cells_in(area: CellRect) -> CellSet {
    area.cells().map(|cell| (cell, 1)).collect()
}

#[test]
fn a_line_a_rectangle_and_a_fill_are_each_one_undo() {
    let mut rig = Rig::empty();
    rig.type_text("b");
    rig.plain_drag(&[(100, 50), (140, 90), (109, 50)]);
    let line = cells_in(CellRect::spanning(cell_at(100, 50), cell_at(109, 50)));
    assert_eq!(rig.world().cells(), line);

    rig.type_text("b");
    rig.plain_drag(&[(150, 60), (200, 100), (159, 69)]);
    assert_eq!(rig.population(), 10 + 36);

    rig.type_text("b");
    rig.click(155, 65);
    let square = cells_in(CellRect::spanning(cell_at(150, 60), cell_at(159, 69)));
    assert_eq!(rig.world().cells(), line.overlaid(&square));
    rig.click(105, 50);
    assert_eq!(rig.world().cells(), square);

    rig.press_keys(&[Key::Ctrl('z'); 3]);
    assert_eq!(rig.world().cells(), line);
}

#[test]
fn each_paste_mode_treats_the_cells_beneath_in_its_own_way() {
    for (presses, expected) in [("", "3o$3o!"), ("z", "obo$3o!"), ("zz", "b2o$2b!")] {
        let mut rig = Rig::empty();
        rig.paste("2o$3o!");
        rig.click(160, 100);
        rig.paste("obo$3o!");
        rig.type_text(presses);
        rig.click(160, 100);
        assert_eq!(rig.world().cells().centred(), centred_cells(expected), "{presses}");
    }
}

#[test]
fn open_and_recent_can_place_a_file() {
    let mut rig = Rig::empty();
    rig.write_file("a.rle", "3o!");
    rig.press_keys(&[Key::Ctrl('o')]);
    rig.click_on("Place");
    rig.click(100, 50);
    rig.click_in_menu_bar(&["File", "Recent"]);
    rig.click_on("a.rle");
    rig.click_on("Place");
    rig.click(200, 50);
    assert_eq!(rig.population(), 6);
}

#[test]
fn the_scrapbook_keeps_pieces_as_files_and_never_replaces_one() {
    let mut rig = Rig::with_file("5o!");
    for _ in 0..2 {
        rig.click_in_menu_bar(&["Select", "Keep in the scrapbook"]);
        rig.type_text("../My: bar\n");
    }
    let folder = rig.home.path().join("scrapbook");
    for name in ["My bar.rle", "My bar 2.rle"] {
        assert_eq!(load_pattern(&folder.join(name)).cells.population(), 5);
    }

    rig.type_text("lmy bar\t\n");
    rig.click(100, 50);
    assert_eq!(rig.population(), 10);

    rig.type_text("lmy bar");
    rig.click_on("Remove");
    rig.click_on("Delete");
    assert!(!folder.join("My bar.rle").exists() && folder.join("My bar 2.rle").exists());
}

#[test]
fn a_position_and_a_step_size_can_be_typed() {
    let mut rig = Rig::with_file("3o!");
    rig.press_keys(&[Key::Ctrl('g')]);
    rig.type_text("1000, -2000\n");
    assert!(rig.app.viewport().cell_at(VGA_SCREEN.centre()).distance_to(CellPos::new(1000, -2000)) <= 1);

    rig.click_in_menu_bar(&["Run", "Step size"]);
    rig.type_text("35328*8\n  ");
    rig.wait(1.0);
    assert_eq!(rig.generation(), 2 * 282_624);
    rig.press_keys(&[Key::Backspace]);
    rig.wait(1.0);
    assert_eq!(rig.generation(), 282_624);
}

#[test]
fn with_nothing_selected_the_whole_pattern_is_copied_with_its_credits() {
    let mut rig = Rig::with_file("#N Bar\n#O Someone\n#C It blinks.\nx = 3, y = 1\n3o!");
    rig.press_keys(&[Key::Ctrl('c')]);
    for line in ["#N Bar\n", "#O Someone\n", "#C It blinks.\n", "rule = B3/S23\n3o!"] {
        assert!(rig.clipboard_text().contains(line), "{}", rig.clipboard_text());
    }
    rig.press_keys(&[Key::Ctrl('s')]);
    rig.assert_shows("a.rle");
}

#[test]
fn the_edges_can_be_fitted_to_a_grid_or_to_the_cells() {
    for (text, size) in
        [(".....\n.OO..\n.OO..\n.....", "5x4"), ("#CXRLE Pos=70,9\nx = 2, y = 2\n2o$2o!", "2x2")]
    {
        let mut rig = Rig::with_file(text);
        rig.type_text("e");
        rig.click_on("Fit");
        assert_eq!(rig.world().topology().size().unwrap().to_string(), size);
        assert_eq!(rig.population(), 4);
    }
}
