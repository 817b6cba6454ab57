//! Settling, the live census and the screensaver.

use std::collections::HashSet;

use super::*;
use crate::analysis::{DEFAULT_CAP, Search, Searcher, SoupSource};
use crate::geom::Size;
use crate::scene::palette::LIVE;
use crate::scene::palette::{BLUE_MARK, YELLOW_MARK};
use crate::vga::{Framebuffer, colour};

#[test]
fn a_searched_seed_settles_in_the_window_when_the_search_said() {
    for edges in [Edges::Dead, Edges::Wrap, Edges::Open] {
        let first = Soup { size: Size::new(40, 40), edges, cell_count: 600, ..SOUP };
        let search = Search {
            source: SoupSource::Seeded(first),
            memory_mib: DEFAULT_MEMORY_MIB,
            cap: DEFAULT_CAP,
            top: 1,
            wanted: None,
        };
        let findings = Searcher::new(&search).run(1..=12, &mut |_| true).unwrap();
        let lifespan = findings.longest_lived.soups()[0].lifespan;
        let seed = findings.longest_lived.soups()[0].seed;

        let mut rig = Rig::with_soup(Soup { seed, ..first });
        // This is half a generation before the soup settles.
        rig.wait((lifespan - 1) as f64 / 10.0 + 0.05);
        rig.assert_does_not_show("Settled");
        rig.wait(0.1);
        assert_eq!(rig.generation(), lifespan, "{edges}");
        rig.assert_shows(&format!("Settled at generation {lifespan}"));
    }
}

#[test]
fn a_settled_world_whose_gliders_fly_is_not_called_still() {
    let mut rig = Rig::empty();
    rig.write_file("b-heptomino.rle", "ob2o$3o$bo!");
    rig.drop_file("b-heptomino.rle");
    for _ in 0..200 {
        if rig.shows("Settled at generation 148") {
            break;
        }
        rig.type_text(" ");
    }
    rig.assert_shows("Only spaceships move");
}

#[test]
fn the_census_colours_names_and_finds_objects() {
    let mut rig = Rig::empty();
    let blinker = [(50, 50), (52, 50)];
    let block = [(250, 20), (251, 20), (251, 21), (250, 21)];
    rig.plain_drag(&blinker);
    rig.plain_drag(&block);
    rig.type_text("i");
    rig.mouse(Gesture::Move, 51, 52);
    rig.assert_shows("period 2");
    rig.assert_shows("0 active");
    assert_eq!(rig.palette_index_at(52, 50), YELLOW_MARK);

    rig.type_text("g");
    assert!(!rig.shows("Census"), "the panel would stick out round a dialog");
    rig.press_keys(&[Key::Escape]);
    rig.click_on("block");
    assert_eq!(rig.palette_index_at(98, 103), BLUE_MARK);
}

#[test]
fn the_screensaver_lingers_fades_and_reseeds_but_spares_a_drawing() {
    let mut rig = Rig::new(SOUP, |settings| {
        settings.start.auto = true;
        settings.start.rate.speed = 1000;
    });
    rig.wait(1.0);
    rig.assert_shows("Settled");
    rig.assert_shows("block");
    rig.wait(3.8);
    let [red, _, _] = rig.screen().dac.read(*LIVE.start());
    assert!((1..63).contains(&red), "the cells are partly faded");
    rig.wait(2.0);
    assert_ne!(rig.app.origin().seed, Some(1));

    rig.wait(20.0);
    rig.press_keys(&[Key::Ctrl('z')]);
    assert_eq!(rig.app.origin().seed, Some(1), "the soups in between are not kept");
    rig.click(5, 5);
    rig.type_text("\n");
    rig.wait(12.0);
    assert!(rig.is_drawn());
    assert!(rig.generation() > DEFAULT_CAP);
}

#[test]
fn the_graph_keeps_its_shape_through_a_jump() {
    let mut rig = Rig::soup();
    rig.type_text("g2000\ni");
    rig.wait(5.0);
    rig.assert_shows("Peak 4000");

    let screen = rig.screen();
    let mut rows_of_the_curve = HashSet::new();
    for pixel in VGA_SCREEN.pixels() {
        let is_in_the_graph = pixel.y > 142;
        if is_in_the_graph && screen.get(pixel) == Some(colour::LIGHT_GREEN) {
            rows_of_the_curve.insert(pixel.y);
        }
    }
    assert!(rows_of_the_curve.len() > 3);
}

#[test]
fn the_graph_keeps_an_early_peak_and_says_that_it_is_sampled() {
    let mut rig = Rig::empty();
    // Open the R-pentomino, show the census, and take one step.
    rig.type_text("lr-pent\ni ");
    rig.assert_shows("Peak 6");
    rig.assert_does_not_show("Peak 6+");

    // The population peaks at generation 821.
    rig.type_text("\n");
    rig.wait(83.0);
    // Pause, hide the census, and jump.
    rig.type_text("\nig100000\n");
    rig.wait(10.0);
    rig.type_text("i");
    rig.assert_shows("Peak 319+");
}

/// The screen with the census of the R-pentomino, after each of these texts has been typed.
fn census_screen_after(texts: &[&str]) -> Framebuffer {
    let mut rig = Rig::empty();
    rig.type_text("lr-pent\n");
    for text in texts {
        rig.type_text(text);
        rig.wait(0.1);
    }
    rig.type_text("i");
    rig.wait(5.0);
    rig.screen()
}

#[test]
fn the_graph_is_the_same_after_a_jump_as_after_watching() {
    let after_sixty_steps = census_screen_after(&[&" ".repeat(60)]);
    assert!(census_screen_after(&["g60\n"]) == after_sixty_steps);
    assert!(census_screen_after(&["g400\n", "g3\n", "g60\n"]) == after_sixty_steps);
}
