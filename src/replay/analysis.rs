//! Settling, the live census and the screensaver.

use super::*;
use crate::analysis::{DEFAULT_CAP, Search};
use crate::geom::Size;
use crate::scene::palette::LIVE;
use crate::vga::colour;

#[test]
fn a_searched_seed_settles_in_the_window_when_the_search_said() {
    for edges in [Edges::Dead, Edges::Wrap, Edges::Open] {
        let first = Soup { size: Size::new(40, 40), edges, cells: 600, ..SOUP };
        let search = Search {
            first,
            soups: 12,
            memory_mib: DEFAULT_MEMORY_MIB,
            cap: DEFAULT_CAP,
            top: 1,
            wanted: None,
        };
        let findings = search.run_all();
        let lifespan = findings.longest_lived()[0].lifespan;
        let seed = findings.longest_lived()[0].seed;
        let mut rig = Rig::new(Soup { seed, ..first }, |_| ());
        rig.wait((lifespan - 1) as f64 / 10.0 + 0.05);
        assert!(!rig.shows("Settled"));
        rig.wait(0.1);
        assert!(
            rig.generation() == lifespan && rig.shows(&format!("Settled at generation {lifespan}")),
            "{edges}"
        );
    }
}

#[test]
fn a_settled_world_whose_gliders_fly_is_not_called_still() {
    let mut rig = Rig::empty();
    std::fs::write(rig.file("b.rle"), "ob2o$3o$bo!").unwrap();
    rig.drop_file("b.rle");
    for _ in 0..200 {
        if !rig.shows("Settled at generation 148") {
            rig.type_text(" ");
        }
    }
    assert!(rig.shows("Only spaceships move"));
}

#[test]
fn identify_colours_names_and_finds_objects() {
    let mut rig = Rig::empty();
    rig.drag(false, &[(50, 50), (52, 50)]);
    rig.drag(false, &[(250, 20), (251, 20), (251, 21), (250, 21)]);
    rig.type_text("i");
    rig.mouse(Gesture::Move, 51, 52);
    assert!(rig.shows("period 2") && rig.shows("0 active"));
    assert_eq!(rig.app.frame().screen.get(VgaPos::new(52, 50)), Some(colour::YELLOW));
    rig.type_text("g");
    assert!(!rig.shows("Census"), "the panel would stick out round a dialog");
    rig.keys(&[Key::Escape]);
    rig.click_on("block");
    assert_eq!(rig.app.frame().screen.get(VgaPos::new(98, 103)), Some(colour::LIGHT_CYAN));
}

#[test]
fn the_screensaver_lingers_fades_and_reseeds_but_spares_a_drawing() {
    let mut rig = Rig::new(SOUP, |settings| (settings.start.auto, settings.start.rate.speed) = (true, 1000));
    rig.wait(1.0);
    assert!(rig.shows("Settled") && rig.shows("block"));
    rig.wait(3.8);
    assert!((1..63).contains(&rig.app.frame().screen.dac.read(*LIVE.start())[0]));
    rig.wait(2.0);
    assert_ne!(rig.app.origin().seed, Some(1));

    rig.wait(20.0);
    rig.keys(&[Key::Ctrl('z')]);
    assert_eq!(rig.app.origin().seed, Some(1), "the soups in between are not kept");
    rig.click(5, 5);
    rig.type_text("\n");
    rig.wait(12.0);
    assert!(rig.app.origin().is_drawn && rig.generation() > DEFAULT_CAP);
}

#[test]
fn the_graph_keeps_its_shape_through_a_jump() {
    let mut rig = Rig::soup();
    rig.type_text("g2000\ni");
    rig.wait(5.0);
    let screen = rig.app.frame().screen;
    let rows = SCREEN
        .pixels()
        .filter(|&pixel| pixel.y > 142 && screen.get(pixel) == Some(colour::LIGHT_GREEN))
        .map(|pixel| pixel.y);
    assert!(rig.shows("Peak 4000") && rows.collect::<std::collections::HashSet<_>>().len() > 3);
}

#[test]
fn the_graph_keeps_an_early_peak_and_says_that_it_is_sampled() {
    let mut rig = Rig::empty();
    rig.type_text("lr-pent\ni ");
    assert!(rig.shows("Peak 6") && !rig.shows("Peak 6+"));
    rig.type_text("\n");
    rig.wait(83.0);
    rig.type_text("\nig100000\n");
    rig.wait(10.0);
    rig.type_text("i");
    assert!(rig.shows("Peak 319+"));
}

#[test]
fn the_graph_is_the_same_after_a_jump_as_after_watching() {
    let graph = |keys: &[&str]| {
        let mut rig = Rig::empty();
        rig.type_text("lr-pent\n");
        for keys in keys {
            rig.type_text(keys);
            rig.wait(0.1);
        }
        rig.type_text("i");
        rig.wait(5.0);
        rig.app.frame().screen
    };
    let watched = graph(&[&" ".repeat(60)]);
    assert!(graph(&["g60\n"]) == watched && graph(&["g400\n", "g3\n", "g60\n"]) == watched);
}
