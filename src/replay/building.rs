//! Measuring and building, as a hobbyist does: selections, apgcodes and F2.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::geom::CellPos;
use crate::testing::proptest_config;
use crate::vga::colour;

/// This opens the dialog that says what the pattern or the selection is.
const F2: Key = Key::Function(2);
const STEP_SELECTION: Key = Key::Ctrl(' ');

fn select_cells(rig: &mut Rig, area: CellRect) {
    rig.shift_drag(&[pixel_of(area.min), pixel_of(area.max)]);
}

fn becomes_a_block(rig: &Rig) -> bool {
    after(rig.world(), 300).cells().centred() == centred_cells("2o$2o!")
}

/// Tries the selected glider in eight phases in each of nine columns, and stops as soon as the result is a block.
fn adjust_until_it_becomes_a_block(rig: &mut Rig) {
    let mut keys_for_a_column = vec![STEP_SELECTION; 8];
    keys_for_a_column.push(Key::Left);
    for key in keys_for_a_column.repeat(9) {
        rig.press_keys(&[key]);
        if becomes_a_block(rig) {
            return;
        }
    }
    panic!("no collision made a block");
}

#[test]
fn two_gliders_are_nudged_and_stepped_until_they_make_a_block() {
    let mut rig = Rig::empty();
    rig.type_text("lglider");
    rig.click_on("Place");
    // A click with Shift puts a copy down and keeps the piece, which is then turned to fly the other way.
    rig.shift_drag(&[(100, 50)]);
    rig.type_text(">>");
    rig.click(144, 90);
    assert_eq!(rig.population(), 10);

    select_cells(&mut rig, CellRect::at(cell_at(144, 90)).grown(3));
    assert!(!becomes_a_block(&rig));
    adjust_until_it_becomes_a_block(&mut rig);
    assert_eq!(rig.generation(), 0);
    rig.press_keys(&[Key::Ctrl('a'), Key::Ctrl('c')]);
    assert_eq!(centred_cells(&rig.clipboard_text()), rig.world().cells().centred());
}

#[test]
fn an_apgcode_is_pasted_and_named_and_a_gun_tells_its_period_and_comments() {
    let mut rig = Rig::empty();
    rig.paste("xq4_6frc");
    rig.click(100, 50);
    rig.press_keys(&[F2]);
    rig.assert_shows("Lightweight spaceship");
    rig.assert_shows("period 4, speed c/2 orthogonal");
    rig.click_on("Copy code");
    assert_eq!(rig.clipboard_text(), "xq4_6frc");

    rig.press_keys(&[Key::Escape]);
    rig.type_text("lgosper\n");
    rig.press_keys(&[F2]);
    rig.assert_shows("Gun, period 30");
    rig.assert_shows("Emits 1 x glider");
    let start_of_comment = &rig.app.origin().credits.comments[0][..12];
    rig.assert_shows(start_of_comment);
    assert!(!rig.shows("Copy code"), "a gun has no code");
    rig.type_text("\n");
    assert!(!rig.is_drawn(), "reading changes nothing");

    rig.type_text("g200\n");
    rig.wait(1.0);
    rig.type_text("i");
    rig.assert_shows("1 p30 Gosper gun");
    rig.assert_does_not_show("active");
}

/// A block that has nothing within three cells of it, and is clear of the menu bar.
fn find_lone_block(world: &World) -> CellRect {
    for (cell, _) in world.cells().iter() {
        let square = CellRect::spanning(cell, cell + CellPos::new(1, 1));
        let is_full = world.cells_in(square).population() == 4;
        let is_alone = world.cells_in(square.grown(3)).population() == 4;
        if cell.y > -70 && is_full && is_alone {
            return square;
        }
    }
    panic!("the world has no lone block");
}

fn find_empty_place(world: &World) -> CellPos {
    let mut middle_column = (-60..60).map(|y| CellPos::new(0, y));
    middle_column.find(|&cell| world.cells_in(CellRect::at(cell).grown(4)).is_empty()).unwrap()
}

#[test]
fn an_object_of_a_settled_soup_is_identified_and_moved() {
    let mut rig = Rig::soup();
    rig.type_text("g5000\n");
    rig.wait(2.0);
    let cells_before = rig.world().cells();
    let block = find_lone_block(rig.world());
    select_cells(&mut rig, block.grown(2));
    rig.press_keys(&[F2]);
    rig.assert_shows("About the selection");
    rig.assert_shows("Block");
    rig.assert_shows("Still life");

    // Close the dialog, show the status line, and shrink the selection to its cells.
    rig.press_keys(&[Key::Escape, Key::Tab, Key::Char('s')]);
    let selection_status = format!("2x2 at {},{}", block.min.x, block.min.y);
    rig.assert_shows(&selection_status);

    // The block is dragged by way of other objects, and harms none.
    let destination = find_empty_place(rig.world());
    let mut path = vec![pixel_of(block.min)];
    for (cell, _) in cells_before.iter().step_by(30) {
        path.push(pixel_of(cell));
    }
    path.push(pixel_of(destination));
    rig.plain_drag(&path);
    let other_cells = cells_before.iter().filter(|&(cell, _)| !block.contains(cell));
    let moved_block = block.moved(destination - block.min).cells().map(|cell| (cell, 1));
    assert_eq!(rig.world().cells(), other_cells.chain(moved_block).collect());

    rig.press_keys(&[Key::Ctrl('z')]);
    assert_eq!(rig.world().cells(), cells_before);
    rig.assert_shows(&selection_status);
}

#[test]
fn credits_are_edited_saved_and_undone() {
    let mut rig = Rig::empty();
    rig.plain_drag(&[(50, 50), (52, 50)]);
    rig.press_keys(&[F2]);
    // Tab goes to the name, the author, the comments, and then the button.
    rig.type_text("\tMy blinker\tAnn\tIt turns.\nFor ever.\t\n");
    rig.save_as("b.rle");
    let saved = rig.read_file("b.rle");
    assert!(saved.contains("#N My blinker\n#O Ann\n#C It turns.\n#C For ever.\n"), "{saved}");
    rig.press_keys(&[Key::Ctrl('z')]);
    assert_eq!(rig.app.origin().credits.name, None);
    assert_eq!(rig.population(), 3);
}

#[test]
fn closing_the_dialog_calls_the_search_off() {
    let mut rig = Rig::soup();
    rig.is_slow = |job| matches!(job, Job::Identify(..));
    rig.press_keys(&[F2]);
    let (request, _) = rig.waiting.pop().expect("a search was asked for");
    rig.send(Event::Reply(request, Box::new(Reply::Progress(777))));
    rig.assert_shows("generation 777");
    assert!(rig.cancelled.is_empty());
    rig.press_keys(&[Key::Escape]);
    assert_eq!(rig.cancelled, [request]);
}

#[test]
fn a_paste_brings_its_rule_to_an_empty_board_or_a_new_world() {
    let mut rig = Rig::empty();
    rig.paste("#N R\nx = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!");
    rig.click(100, 50);
    assert_eq!(rig.rule_name(), "B36/S23");

    // The second piece floats partly over the first, and is red where they overlap.
    rig.paste("x = 3, y = 1, rule = B2/S\n3o!");
    rig.mouse(Gesture::Move, 100, 48);
    assert_eq!(rig.rule_name(), "B36/S23");
    assert_eq!(rig.palette_index_at(99, 48), colour::YELLOW);
    assert_eq!(rig.palette_index_at(100, 48), colour::LIGHT_RED);

    // Ctrl+Shift+V pastes as a new world.
    rig.press_keys(&[Key::CtrlShift('v')]);
    assert_eq!(rig.rule_name(), "B2/S");
    assert_eq!(rig.population(), 3);
}

#[test]
fn the_library_finds_names_and_codes() {
    for oscillator_of_period_5 in ["fumarole", "xp5_3pmwmp3zx11"] {
        let mut rig = Rig::empty();
        rig.type_text(&format!("l{oscillator_of_period_5}\n"));
        assert!(after(rig.world(), 5).same_cells(rig.world()));
        assert!(!after(rig.world(), 1).same_cells(rig.world()));
    }
}

#[test]
fn a_row_of_the_census_is_copied_as_its_code() {
    let mut rig = Rig::empty();
    rig.plain_drag(&[(50, 50), (52, 50)]);
    rig.type_text("i");
    rig.mouse(Gesture::Move, 100, 150);
    rig.click_on("blinker");
    rig.press_keys(&[Key::Ctrl('c')]);
    assert_eq!(rig.clipboard_text(), "xp2_7");
}

#[test]
fn stepping_all_of_a_board_stops_at_its_edge() {
    let mut rig = Rig::soup();
    let next_cells = after(rig.world(), 1).cells();
    rig.press_keys(&[Key::Ctrl('a'), STEP_SELECTION]);
    assert_eq!(rig.world().cells(), next_cells);
    assert_eq!(rig.generation(), 0);
}

#[test]
fn clearing_outside_and_filling_keep_to_the_selection() {
    let mut rig = Rig::soup();
    let area = CellRect::spanning(CellPos::new(-9, -30), CellPos::new(30, 9));
    let cells_inside = rig.world().cells_in(area);
    select_cells(&mut rig, area);
    // O clears outside the selection, and N fills half of it at random.
    rig.type_text("o");
    assert_eq!(rig.world().cells(), cells_inside);
    rig.type_text("n");
    assert_eq!(rig.population(), 800);
    assert_eq!(rig.world().bounds(), Some(area));
}

#[test]
fn a_selection_smaller_than_the_rules_range_is_filled() {
    let mut rig = Rig::empty();
    rig.type_text("ubosco\n");
    assert!(rig.world().rule().is_long_range());
    rig.shift_drag(&[(100, 50), (103, 53)]);
    rig.type_text("n");
    assert_eq!(rig.population(), 8);
}

/// The keys that nudge, flip and turn a selection, each with the key that reverses it.
const OPPOSITE_KEYS: &[(Key, Key)] = &[
    (Key::Left, Key::Right),
    (Key::Down, Key::Up),
    (Key::Char('x'), Key::Char('x')),
    (Key::Char('y'), Key::Char('y')),
    (Key::Char('>'), Key::Char('<')),
    (Key::Char('<'), Key::Char('>')),
];

proptest! {
    #![proptest_config(proptest_config(24))]

    #[test]
    fn each_change_is_one_undo_and_its_opposite_restores_the_soup(
        right in 1..30i64,
        bottom in 1..30i64,
        pairs in proptest::collection::vec(select(OPPOSITE_KEYS), 1..12),
    ) {
        let mut rig = Rig::new(Soup { cell_count: 40_000, ..SOUP }, |settings| settings.start.paused = true);
        let cells_before = rig.world().cells();
        select_cells(&mut rig, CellRect::spanning(CellPos::new(-1, -1), CellPos::new(right, bottom)));
        for &(key, _) in &pairs {
            rig.press_keys(&[key]);
        }
        for &(_, opposite) in pairs.iter().rev() {
            rig.press_keys(&[opposite]);
        }
        prop_assert!(rig.world().cells() == cells_before);

        let change_count = 2 * pairs.len();
        rig.press_keys(&vec![Key::Ctrl('z'); change_count - 1]);
        prop_assert!(rig.is_drawn());
        rig.press_keys(&[Key::Ctrl('z')]);
        prop_assert!(!rig.is_drawn());
    }
}
