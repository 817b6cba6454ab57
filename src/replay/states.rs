//! Rules with several states: their colours, the pen, and what is kept of them.

use super::*;
use crate::geom::CellPos;

const GREEN: [u8; 3] = [0, 255, 0];
const RED: [u8; 3] = [255, 0, 0];
const WHITE: [u8; 3] = [255, 255, 255];
const YELLOW: [u8; 3] = [255, 255, 85];

fn empty_rig_under(rule: &str) -> Rig {
    Rig::with_soup(Soup { cell_count: 0, rule: Rule::parse(rule).unwrap(), ..SOUP })
}

fn colour_at(rig: &Rig, x: i32, y: i32) -> [u8; 3] {
    let palette = rig.screen().dac.to_rgb8();
    palette[usize::from(rig.palette_index_at(x, y))]
}

fn shows_colour(rig: &Rig, colour: [u8; 3]) -> bool {
    let screen = rig.screen();
    let palette = screen.dac.to_rgb8();
    screen.bytes.iter().any(|&index| palette[usize::from(index)] == colour)
}

/// The states of a row of cells, of which the first is under this pixel.
fn states_from<const N: usize>(rig: &Rig, x: i32, y: i32) -> [u8; N] {
    std::array::from_fn(|column| rig.world().state(cell_at(x + column as i32, y)))
}

/// The middle of the pattern goes under the pixel.
fn paste_at(rig: &mut Rig, text: &str, x: i32, y: i32) {
    rig.paste(text);
    rig.click(x, y);
}

#[test]
fn the_pen_is_chosen_by_number_name_arrows_or_mouse() {
    let mut rig = empty_rig_under("LifeHistory");
    rig.click(50, 50);
    // D opens the list of states to draw with.
    rig.type_text("d4\n");
    rig.plain_drag(&[(51, 50), (52, 50)]);
    rig.type_text("dwall\n");
    rig.click(53, 50);
    rig.press_keys(&[Key::Char('d'), Key::Up, Key::Enter]);
    rig.click(54, 50);
    rig.click_in_menu_bar(&["Edit", "State to draw"]);
    assert!(shows_colour(&rig, [255, 227, 255]), "a state that is not on the board has its swatch");
    rig.click_on("was alive");
    rig.assert_shows("Drawing with state 2: was alive");
    rig.wait(1.0);
    rig.click(55, 50);
    assert_eq!(states_from(&rig, 50, 50), [1, 4, 4, 6, 5, 2]);
    rig.mouse(Gesture::Move, 200, 100);
    assert_eq!(colour_at(&rig, 50, 50), GREEN);
    assert_eq!(colour_at(&rig, 51, 50), RED);

    rig.type_text("d7\n");
    rig.assert_shows("a number from 0 to 6");
    rig.press_keys(&[Key::Escape, Key::Tab]);
    rig.assert_shows("Pop 2 Pen 2");
    rig.click(55, 50);
    rig.click(51, 50);
    assert_eq!(states_from(&rig, 50, 50), [1, 2, 4, 6, 5, 0], "only the pen's own state is erased");
}

#[test]
fn the_pen_lasts_as_long_as_its_state_means_the_same() {
    let mut rig = empty_rig_under("LifeHistory");
    rig.press_keys(&[Key::Tab]);
    for (chosen_pen, next_rule, expected_pen) in
        [(6, "B36/S23Super", 6), (9, "LifeHistory", 1), (3, "345/2/4", 1)]
    {
        rig.type_text(&format!("d{chosen_pen}\n"));
        rig.type_text(&format!("u{next_rule}\n"));
        assert!(rig.shows(&format!("Pen {expected_pen}")), "{next_rule}");
    }
    rig.type_text("d2\n");
    rig.assert_shows("Pen 2");

    rig.type_text("ulife\n");
    rig.type_text("d");
    rig.assert_does_not_show("Pen ");
    rig.assert_shows("only one state");
}

#[test]
fn states_outlive_copying_turning_undo_rewinding_and_the_autosave() {
    let mut rig = empty_rig_under("LifeSuper");
    paste_at(&mut rig, "x=4,y=1,rule=LifeSuper\nCDFpA!", 52, 50);
    rig.press_keys(&[Key::Ctrl('a'), Key::Ctrl('x'), Key::Ctrl('v')]);
    assert!(shows_colour(&rig, RED), "the floating piece is in its colours");
    // Flip the piece, and turn it three times.
    rig.type_text("x>>>");
    rig.click(80, 50);
    let turned = centred_cells("x=1,y=4,rule=LifeSuper\nC$D$F$pA!");
    assert_eq!(rig.world().cells().centred(), turned);
    assert_eq!(rig.newest_autosave().unwrap().centred(), turned);

    // Take three steps, and go back to the start.
    rig.type_text("   ");
    rig.wait(0.1);
    assert_eq!(rig.population(), 0);
    rig.press_keys(&[Key::Home]);
    rig.wait(0.1);
    assert_eq!(rig.world().cells().centred(), turned);

    rig.press_keys(&[Key::Ctrl('z'); 2]);
    assert_eq!(states_from(&rig, 50, 50), [3, 4, 6, 25]);
}

#[test]
fn a_change_of_family_keeps_what_lives_and_brings_nothing_to_life() {
    for (old_rule, cells, new_rule, expected_states, warns) in [
        ("LifeSuper", "CDIJ", "LifeHistory", [3, 4, 1, 0], true),
        ("LifeHistory", "ABCF", "LifeSuper", [1, 2, 3, 6], false),
        ("LifeHistory", "ABCF", "345/2/4", [1, 0, 1, 0], true),
        ("345/2/8", "ABCF", "LifeHistory", [1, 0, 0, 0], true),
    ] {
        let text = format!("x=4,y=1,rule={old_rule}\n{cells}!");
        let mut rig = empty_rig_under(old_rule);
        paste_at(&mut rig, &text, 52, 50);
        rig.type_text(&format!("u{new_rule}\n"));
        assert_eq!(states_from(&rig, 50, 50), expected_states, "{old_rule} to {new_rule}");
        assert_eq!(rig.shows("dropped"), warns, "{old_rule} to {new_rule}");
        let converted = rig.world().cells().centred();

        // A paste is converted in the same way. One cell is drawn meanwhile, so that the board keeps its rule.
        rig.press_keys(&[Key::Ctrl('n')]);
        rig.click(250, 100);
        paste_at(&mut rig, &text, 52, 50);
        rig.click(250, 100);
        assert_eq!(rig.world().cells().centred(), converted);
    }
}

#[test]
fn a_board_of_markings_is_not_empty() {
    let two_walls = formats::read("x=2,y=1,rule=LifeHistory\n2F!".into(), None).unwrap().pattern;
    let world = two_walls.to_world(DEFAULT_MEMORY_MIB).unwrap();
    let mut rig = Rig::new(Soup { cell_count: 0, ..SOUP }, |settings| settings.start.world = world);
    rig.assert_does_not_show("Click to draw");
    rig.press_keys(&[Key::Escape]);
    rig.press_keys(&[Key::Right; 30]);
    assert!(shows_colour(&rig, YELLOW), "an arrow points to the markings");
}

#[test]
fn the_census_names_and_colours_objects_under_history() {
    let mut rig = empty_rig_under("LifeHistory");
    paste_at(&mut rig, "x=5,y=1,rule=LifeHistory\n3A.D!", 52, 50);
    // Take two steps, and show the census.
    rig.type_text("  i");
    rig.mouse(Gesture::Move, 150, 100);
    rig.wait(1.0);
    rig.assert_shows("blinker");
    rig.assert_shows("0 active");
    assert_eq!(rig.palette_index_at(50, 50), crate::scene::palette::YELLOW_MARK);
    assert_eq!(colour_at(&rig, 54, 50), RED);
}

#[test]
fn a_preview_has_its_own_colours_and_leaves_the_world_its_own() {
    let full_board = Soup { cell_count: 64_000, ..SOUP };
    let mut rig = Rig::new(full_board, |settings| settings.start.paused = true);
    rig.type_text("uLifeHistory");
    assert!(shows_colour(&rig, GREEN));
    assert_eq!(colour_at(&rig, 0, 0), WHITE);
    rig.wait(1.5);
    assert!(shows_colour(&rig, [32, 32, 195]), "the preview runs, and leaves its trace");
}

#[test]
fn edges_that_the_rule_cannot_run_on_are_refused_with_the_reason() {
    let mut rig = empty_rig_under("B017/S1History");
    rig.type_text("e");
    rig.click_on("open");
    rig.type_text("\n");
    rig.assert_shows("would fill the open plane");
    rig.assert_shows("Edges");
    assert!(rig.world().topology().size().is_some());
}

#[test]
fn why_says_what_a_wire_will_become() {
    let mut rig = empty_rig_under("WireWorld");
    paste_at(&mut rig, "x=4,y=1,rule=WireWorld\nBA2C!", 52, 50);
    rig.type_text("w");
    rig.mouse(Gesture::Move, 52, 50);
    rig.assert_shows("wire: becomes electron head");
    rig.mouse(Gesture::Move, 53, 50);
    rig.assert_shows("wire: stays as it is");
}

fn first_corner(rig: &Rig) -> CellPos {
    rig.world().bounds().unwrap().min
}

#[test]
fn placing_nudging_and_dragging_do_not_turn_triangles_over() {
    let mut rig = empty_rig_under("R1,C0,S,B1,NL");
    paste_at(&mut rig, "x=3,y=1,rule=R1,C0,S,B1,NL\n3o!", 51, 50);
    let placed = first_corner(&rig);
    rig.press_keys(&[Key::Ctrl('a'), Key::Down]);
    let nudged = first_corner(&rig);
    rig.plain_drag(&[(52, 52), (57, 52)]);
    let dragged = first_corner(&rig);

    assert_ne!(placed, nudged);
    assert_ne!(nudged, dragged);
    // Whether a triangle points up or down goes by the parity of x + y.
    for corner in [placed, nudged, dragged] {
        assert_eq!((corner.x + corner.y) % 2, 0, "{corner:?}");
    }
}

#[test]
fn a_paste_with_no_state_of_this_rule_says_so() {
    let mut rig = Rig::soup();
    rig.paste("x=2,y=1,rule=WireWorld\n2C!");
    rig.assert_shows("in states that B3/S23");
}
