//! Rules with several states: their colours, the pen, and what is kept of them.

use super::*;
use crate::geom::CellPos;

const GREEN: [u8; 3] = [0, 255, 0];
const RED: [u8; 3] = [255, 0, 0];

impl Rig {
    fn empty_under(rule: &str) -> Self {
        Self::new(Soup { cells: 0, rule: Rule::parse(rule).unwrap(), ..SOUP }, |_| ())
    }

    fn colour_at(&self, x: i32, y: i32) -> [u8; 3] {
        let screen = self.app.frame().screen;
        screen.dac.to_rgb8()[usize::from(screen.get(VgaPos::new(x, y)).unwrap())]
    }

    fn shows_colour(&self, colour: [u8; 3]) -> bool {
        let screen = self.app.frame().screen;
        let palette = screen.dac.to_rgb8();
        screen.bytes.iter().any(|&entry| palette[usize::from(entry)] == colour)
    }

    /// Of the cells from a pixel rightward, on the default board.
    fn states<const N: usize>(&self, x: i64, y: i64) -> [u8; N] {
        std::array::from_fn(|at| self.world().state(CellPos::new(x + at as i64 - 160, y - 100)))
    }

    fn paste_at(&mut self, rle: &str, x: i32, y: i32) {
        *self.clipboard.lock().unwrap() = rle.into();
        self.keys(&[Key::Ctrl('v')]);
        self.click(x, y);
    }
}

#[test]
fn the_pen_is_chosen_by_number_name_arrows_or_mouse() {
    let mut rig = Rig::empty_under("LifeHistory");
    rig.click(50, 50);
    rig.type_text("d4\n");
    rig.drag(false, &[(51, 50), (52, 50)]);
    rig.type_text("dwall\n");
    rig.click(53, 50);
    rig.keys(&[Key::Char('d'), Key::Up, Key::Enter]);
    rig.click(54, 50);
    rig.reach_for(&["Edit", "State to draw"]);
    assert!(rig.shows_colour([255, 227, 255]), "the swatch of a state that is not on the board");
    rig.click_on("was alive");
    assert!(rig.shows("Drawing with state 2: was alive"));
    rig.wait(1.0);
    rig.click(55, 50);
    assert_eq!(rig.states(50, 50), [1, 4, 4, 6, 5, 2]);
    rig.mouse(Gesture::Move, 200, 100);
    assert_eq!([rig.colour_at(50, 50), rig.colour_at(51, 50)], [GREEN, RED]);

    rig.type_text("d7\n");
    assert!(rig.shows("a number from 0 to 6"));
    rig.keys(&[Key::Escape, Key::Tab]);
    assert!(rig.shows("Pop 2 Pen 2"));
    rig.click(55, 50);
    rig.click(51, 50);
    assert_eq!(rig.states(50, 50), [1, 2, 4, 6, 5, 0], "only the pen's own state is erased");
}

#[test]
fn the_pen_lasts_as_long_as_its_state_means_the_same() {
    let mut rig = Rig::empty_under("LifeHistory");
    rig.keys(&[Key::Tab]);
    for (keys, pen) in
        [("d6\nuB36/S23Super\n", 6), ("d9\nuLifeHistory\n", 1), ("d3\nu345/2/4\n", 1), ("d2\n", 2)]
    {
        rig.type_text(keys);
        assert!(rig.shows(&format!("Pen {pen}")), "{keys}");
    }
    rig.type_text("ulife\nd");
    assert!(!rig.shows("Pen ") && rig.shows("only one state"));
}

#[test]
fn states_outlive_copying_turning_undo_rewinding_and_the_autosave() {
    let mut rig = Rig::empty_under("LifeSuper");
    rig.paste_at("x=4,y=1,rule=LifeSuper\nCDFpA!", 52, 50);
    rig.keys(&[Key::Ctrl('a'), Key::Ctrl('x'), Key::Ctrl('v')]);
    assert!(rig.shows_colour(RED), "the floating piece is in its colours");
    rig.type_text("x>>>");
    rig.click(80, 50);
    let turned = shape("x=1,y=4,rule=LifeSuper\nC$D$F$pA!");
    assert_eq!(
        [rig.world().cells().centred(), rig.resumed().unwrap().centred()],
        [turned.clone(), turned.clone()]
    );
    rig.type_text("   ");
    rig.wait(0.1);
    assert_eq!(rig.world().live_population(), 0);
    rig.keys(&[Key::Home]);
    rig.wait(0.1);
    assert_eq!(rig.world().cells().centred(), turned);
    rig.keys(&[Key::Ctrl('z'), Key::Ctrl('z')]);
    assert_eq!(rig.states(50, 50), [3, 4, 6, 25]);
}

#[test]
fn a_change_of_family_keeps_what_lives_and_brings_nothing_to_life() {
    for (from, cells, to, expected, warns) in [
        ("LifeSuper", "CDIJ", "LifeHistory", [3, 4, 1, 0], true),
        ("LifeHistory", "ABCF", "LifeSuper", [1, 2, 3, 6], false),
        ("LifeHistory", "ABCF", "345/2/4", [1, 0, 1, 0], true),
        ("345/2/8", "ABCF", "LifeHistory", [1, 0, 0, 0], true),
    ] {
        let rle = format!("x=4,y=1,rule={from}\n{cells}!");
        let mut rig = Rig::empty_under(from);
        rig.paste_at(&rle, 52, 50);
        rig.type_text(&format!("u{to}\n"));
        assert_eq!((rig.states(50, 50), rig.shows("dropped")), (expected, warns), "{from} to {to}");
        let changed = rig.world().cells().centred();
        // A board that is not empty keeps its own rule.
        rig.keys(&[Key::Ctrl('n')]);
        rig.click(250, 100);
        rig.paste_at(&rle, 52, 50);
        rig.click(250, 100);
        assert_eq!(rig.world().cells().centred(), changed);
    }
}

#[test]
fn a_board_of_markings_is_not_empty() {
    let world =
        formats::read("x=2,y=1,rule=LifeHistory\n2F!".into(), None).unwrap().pattern.to_world(9).unwrap();
    let mut rig = Rig::new(Soup { cells: 0, ..SOUP }, |settings| settings.start.world = world);
    assert!(!rig.shows("Click to draw"));
    rig.keys(&[Key::Escape]);
    rig.keys(&[Key::Right; 30]);
    assert!(rig.shows_colour([255, 255, 85]), "an arrow points to them");
}

#[test]
fn the_census_names_and_colours_objects_under_history() {
    let mut rig = Rig::empty_under("LifeHistory");
    rig.paste_at("x=5,y=1,rule=LifeHistory\n3A.D!", 52, 50);
    rig.type_text("  i");
    rig.mouse(Gesture::Move, 150, 100);
    rig.wait(1.0);
    assert!(rig.shows("blinker") && rig.shows("0 active"));
    assert_eq!([rig.colour_at(50, 50), rig.colour_at(54, 50)], [[255, 255, 85], RED]);
}

#[test]
fn a_preview_has_its_own_colours_and_leaves_the_world_its_own() {
    let soup = Soup { cells: 64_000, ..SOUP };
    let mut rig = Rig::new(soup, |settings| settings.start.paused = true);
    rig.type_text("uLifeHistory");
    assert!(rig.shows_colour(GREEN) && rig.colour_at(0, 0) == [255; 3]);
    rig.wait(1.5);
    assert!(rig.shows_colour([32, 32, 195]), "it runs, and leaves its trace");
}

#[test]
fn edges_that_the_rule_cannot_run_on_are_refused_with_the_reason() {
    let mut rig = Rig::empty_under("B017/S1History");
    rig.type_text("e");
    rig.click_on("open");
    rig.type_text("\n");
    assert!(
        rig.shows("would fill the open plane")
            && rig.shows("Edges")
            && rig.world().topology().size().is_some()
    );
}

#[test]
fn why_says_what_a_wire_will_become() {
    let mut rig = Rig::empty_under("WireWorld");
    rig.paste_at("x=4,y=1,rule=WireWorld\nBA2C!", 52, 50);
    rig.type_text("w");
    for (x, words) in [(52, "wire: becomes electron head"), (53, "wire: stays as it is")] {
        rig.mouse(Gesture::Move, x, 50);
        assert!(rig.shows(words), "{words}");
    }
}

#[test]
fn placing_nudging_and_dragging_do_not_turn_triangles_over() {
    let mut rig = Rig::empty_under("R1,C0,S,B1,NL");
    let mut places = Vec::new();
    let mut note = |rig: &Rig| places.push(rig.world().bounds().unwrap().min);
    rig.paste_at("x=3,y=1,rule=R1,C0,S,B1,NL\n3o!", 51, 50);
    note(&rig);
    rig.keys(&[Key::Ctrl('a'), Key::Down]);
    note(&rig);
    rig.drag(false, &[(52, 52), (57, 52)]);
    note(&rig);
    assert!(places[0] != places[1] && places[1] != places[2], "{places:?}");
    assert!(places.iter().all(|cell| (cell.x + cell.y) % 2 == 0), "{places:?}");
}

#[test]
fn a_paste_with_no_state_of_this_rule_says_so() {
    let mut rig = Rig::soup();
    *rig.clipboard.lock().unwrap() = "x=2,y=1,rule=WireWorld\n2C!".into();
    rig.keys(&[Key::Ctrl('v')]);
    assert!(rig.shows("in states that B3/S23"));
}
