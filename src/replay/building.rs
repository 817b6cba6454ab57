//! Measuring and building, as a hobbyist does: selections, apgcodes and F2.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::geom::CellPos;
use crate::vga::colour;

const F2: Key = Key::Function(2);

impl Rig {
    fn paste(&mut self, text: &str) {
        *self.clipboard.lock().unwrap() = text.into();
        self.keys(&[Key::Ctrl('v')]);
    }

    fn copied(&self) -> String {
        self.clipboard.lock().unwrap().clone()
    }

    /// At one pixel to a cell.
    fn select(&mut self, area: CellRect) {
        self.drag(true, &[area.min, area.max].map(|cell| (160 + cell.x as i32, 100 + cell.y as i32)));
    }
}

#[test]
fn two_gliders_are_nudged_and_stepped_until_they_make_a_block() {
    let mut rig = Rig::empty();
    rig.type_text("lglider");
    rig.click_on("Place");
    rig.drag(true, &[(100, 50)]);
    rig.type_text(">>");
    rig.click(144, 90);
    assert_eq!(rig.world().population(), 10);
    rig.select(CellRect::at(CellPos::new(-16, -10)).grown(3));
    let makes_block = |rig: &Rig| after(rig.world(), 300).cells().centred() == shape("2o$2o!");
    let keys = (0..9).flat_map(|_| [Key::Ctrl(' '); 8].into_iter().chain([Key::Left]));
    assert!(!makes_block(&rig));
    let is_found = keys.into_iter().any(|key| {
        rig.keys(&[key]);
        makes_block(&rig)
    });
    assert!(is_found && rig.generation() == 0);
    rig.keys(&[Key::Ctrl('a'), Key::Ctrl('c')]);
    assert_eq!(shape(&rig.copied()), rig.world().cells().centred());
}

#[test]
fn an_apgcode_is_pasted_and_named_and_a_gun_tells_its_period_and_comments() {
    let mut rig = Rig::empty();
    rig.paste("xq4_6frc");
    rig.click(100, 50);
    rig.keys(&[F2]);
    assert!(rig.shows("Lightweight spaceship") && rig.shows("period 4, speed c/2 orthogonal"));
    rig.click_on("Copy code");
    assert_eq!(rig.copied(), "xq4_6frc");

    rig.keys(&[Key::Escape]);
    rig.type_text("lgosper\n");
    rig.keys(&[F2]);
    let first_words = &rig.app.origin().credits.comments[0][..12].to_string();
    assert!(rig.shows("Gun, period 30") && rig.shows("Emits 1 x glider") && rig.shows(first_words));
    assert!(!rig.shows("Copy code"), "a gun has none");
    rig.type_text("\n");
    assert!(!rig.app.origin().is_drawn, "reading changes nothing");
    rig.type_text("g200\n");
    rig.wait(1.0);
    rig.type_text("i");
    assert!(rig.shows("1 Gosper glider gun") && !rig.shows("active"));
}

#[test]
fn an_object_of_a_settled_soup_is_identified_and_moved() {
    let mut rig = Rig::soup();
    rig.type_text("g5000\n");
    rig.wait(2.0);
    let before = rig.world().cells();
    let around = |(cell, _): (CellPos, u8)| CellRect::spanning(cell, cell + CellPos::new(1, 1));
    let is_lone_block = |area: &CellRect| {
        [0, 3].map(|margin| rig.world().cells_in(area.grown(margin)).population()) == [4; 2]
    };
    let block = before.iter().map(around).filter(|area| area.min.y > -70).find(is_lone_block).unwrap();
    rig.select(block.grown(2));
    rig.keys(&[F2]);
    assert!(rig.shows("About the selection") && rig.shows("Block") && rig.shows("Still life"));
    rig.keys(&[Key::Escape, Key::Tab, Key::Char('s')]);
    assert!(rig.shows(&format!("2x2 at {},{}", block.min.x, block.min.y)));

    // It is dragged by way of other objects, and harms none.
    let empty = (-60..60)
        .map(|y| CellRect::at(CellPos::new(0, y)))
        .find(|at| rig.world().cells_in(at.grown(4)).is_empty());
    let path = [block.min]
        .into_iter()
        .chain(before.iter().map(|(cell, _)| cell).step_by(30))
        .chain([empty.unwrap().min]);
    rig.drag(false, &path.map(|cell| (160 + cell.x as i32, 100 + cell.y as i32)).collect::<Vec<_>>());
    let moved = block.moved(empty.unwrap().min - block.min).cells().map(|cell| (cell, 1));
    assert_eq!(
        rig.world().cells(),
        before.iter().filter(|&(cell, _)| !block.contains(cell)).chain(moved).collect()
    );
    rig.keys(&[Key::Ctrl('z')]);
    assert!(rig.world().cells() == before && rig.shows(&format!("2x2 at {},{}", block.min.x, block.min.y)));
}

#[test]
fn credits_are_edited_saved_and_undone() {
    let mut rig = Rig::empty();
    rig.drag(false, &[(50, 50), (52, 50)]);
    rig.keys(&[F2]);
    rig.type_text("\tMy blinker\tAnn\tIt turns.\nFor ever.\t\n");
    rig.keys(&[Key::Ctrl('s')]);
    rig.type_text("b.rle\n");
    let saved = std::fs::read_to_string(rig.file("b.rle")).unwrap();
    assert!(saved.contains("#N My blinker\n#O Ann\n#C It turns.\n#C For ever.\n"), "{saved}");
    rig.keys(&[Key::Ctrl('z')]);
    assert!(rig.app.origin().credits.name.is_none() && rig.world().population() == 3);
}

#[test]
fn closing_the_dialog_calls_the_search_off() {
    let mut rig = Rig::soup();
    rig.is_slow = |job| matches!(job, Job::Identify(..));
    rig.keys(&[F2]);
    let (request, _) = rig.waiting.pop().expect("a search was asked for");
    rig.send(Event::Reply(request, Box::new(Reply::Progress(777))));
    assert!(rig.shows("generation 777") && rig.cancelled.is_empty());
    rig.keys(&[Key::Escape]);
    assert_eq!(rig.cancelled, [request]);
}

#[test]
fn a_paste_brings_its_rule_to_an_empty_board_or_a_new_world() {
    let (mut rig, replicator) =
        (Rig::empty(), "#N R\nx = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!");
    rig.paste(replicator);
    rig.click(100, 50);
    assert_eq!(rig.world().rule().to_string(), "B36/S23");
    rig.paste("x = 3, y = 1, rule = B2/S\n3o!");
    rig.mouse(Gesture::Move, 100, 48);
    let inks = [99, 100].map(|x| rig.app.frame().screen.get(VgaPos::new(x, 48)));
    assert_eq!(
        (rig.world().rule().to_string(), inks),
        ("B36/S23".into(), [Some(colour::YELLOW), Some(colour::LIGHT_RED)])
    );
    rig.keys(&[Key::CtrlShift('v')]);
    assert_eq!((rig.world().rule().to_string(), rig.world().population()), ("B2/S".into(), 3));
}

#[test]
fn the_library_finds_names_and_codes_and_a_census_row_is_copied() {
    for typed in ["fumarole", "xp5_3pmwmp3zx11"] {
        let mut rig = Rig::empty();
        rig.type_text(&format!("l{typed}\n"));
        assert!(
            after(rig.world(), 5).same_cells(rig.world()) && !after(rig.world(), 1).same_cells(rig.world())
        );
    }
    let mut rig = Rig::empty();
    rig.drag(false, &[(50, 50), (52, 50)]);
    rig.type_text("i");
    rig.mouse(Gesture::Move, 100, 150);
    rig.click_on("blinker");
    rig.keys(&[Key::Ctrl('c')]);
    assert_eq!(rig.copied(), "xp2_7");
}

#[test]
fn stepping_all_of_a_board_stops_at_its_edge() {
    let mut rig = Rig::soup();
    let next = after(rig.world(), 1).cells();
    rig.keys(&[Key::Ctrl('a'), Key::Ctrl(' ')]);
    assert!(rig.world().cells() == next && rig.generation() == 0);
}

#[test]
fn clearing_outside_and_filling_keep_to_the_selection() {
    let (mut rig, area) = (Rig::soup(), CellRect::spanning(CellPos::new(-9, -30), CellPos::new(30, 9)));
    let inside = rig.world().cells_in(area);
    rig.select(area);
    rig.type_text("o");
    assert_eq!(rig.world().cells(), inside);
    rig.type_text("n");
    assert_eq!((rig.world().population(), rig.world().bounds()), (800, Some(area)));
}

proptest! {
    #![proptest_config(crate::testing::proptest_config(24))]

    #[test]
    fn each_change_is_one_undo_and_its_opposite_restores_the_soup(
        size in (1..30i64, 1..30i64),
        pairs in proptest::collection::vec(
            select(vec![(Key::Left, Key::Right), (Key::Down, Key::Up), (Key::Char('x'), Key::Char('x')),
                (Key::Char('y'), Key::Char('y')), (Key::Char('>'), Key::Char('<')), (Key::Char('<'), Key::Char('>'))]),
            1..12,
        ),
    ) {
        let mut rig = Rig::new(Soup { cells: 40_000, ..SOUP }, |settings| settings.start.paused = true);
        let soup = rig.world().cells();
        rig.select(CellRect::spanning(CellPos::new(-1, -1), CellPos::new(size.0, size.1)));
        pairs.iter().for_each(|&(key, _)| rig.keys(&[key]));
        pairs.iter().rev().for_each(|&(_, opposite)| rig.keys(&[opposite]));
        prop_assert!(rig.world().cells() == soup);
        rig.keys(&vec![Key::Ctrl('z'); 2 * pairs.len() - 1]);
        prop_assert!(rig.app.origin().is_drawn);
        rig.keys(&[Key::Ctrl('z')]);
        prop_assert!(!rig.app.origin().is_drawn);
    }
}

#[test]
fn a_selection_smaller_than_the_rules_range_is_filled() {
    let mut rig = Rig::empty();
    rig.type_text("ubosco\n");
    assert!(rig.world().rule().is_long_range());
    rig.drag(true, &[(100, 50), (103, 53)]);
    rig.type_text("n");
    assert_eq!(rig.world().population(), 8);
}
