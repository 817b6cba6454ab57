//! The video modes, and what the screen shows of its subject in each.

use super::*;
use crate::geom::{Size, VgaRect};
use crate::monitor_state::VideoMode;
use crate::scene::census::table_left;
use crate::scene::palette::LIVE;

const WINDOW: Size = Size::new(1001, 703);

impl Rig {
    /// Presses V until the mode comes, and waits until the blink and its message are over.
    fn switch_to(&mut self, mode: VideoMode) {
        self.send(Event::Resized(WINDOW));
        while self.screen().resolution().mode() != mode {
            self.type_text("v");
        }
        self.wait(6.0);
    }

    fn click_on_interface(&mut self, x: i32, y: i32) {
        let scale = self.screen().resolution().scale();
        self.click(x * scale, y * scale);
    }

    fn count_of_pixels(&self, is_wanted: impl Fn(u8) -> bool) -> usize {
        self.screen().bytes.iter().filter(|&&entry| is_wanted(entry)).count()
    }
}

#[test]
fn a_change_of_mode_blinks_is_remembered_and_leaves_the_world_alone() {
    let mut rig = Rig::soup();
    rig.type_text(" ");
    let first_screen = rig.area_of_live_cells();
    let population = rig.population();
    for (width, height, zoom) in [(640, 480, 2), (1024, 768, 3), (1280, 960, 4), (320, 200, 1)] {
        rig.type_text("v");
        assert_eq!(rig.app.frame().monitor_state.beam.strength, 0.0);
        rig.wait(6.0);
        assert_eq!(rig.app.frame().monitor_state.beam.strength, 1.0);
        assert_eq!(rig.screen().resolution().size(), Size::new(width, height));
        assert_eq!(rig.count_of_pixels(|entry| LIVE.contains(&entry)) as u128, population * zoom * zoom);
        assert_eq!(rig.stored_preferences().mode, Some(rig.screen().resolution().mode()));
    }
    assert_eq!(rig.area_of_live_cells(), first_screen);
}

#[test]
fn in_every_mode_a_click_draws_under_the_pointer_and_the_dialogs_work() {
    for mode in VideoMode::ALL {
        let mut rig = Rig::with_file("o!");
        rig.switch_to(mode);
        let area = rig.screen().resolution().area();
        let pixel = VgaPos::new(area.width * 4 / 5, area.height / 5);
        rig.click(pixel.x, pixel.y);
        rig.send(Event::MouseGone);
        assert_eq!(rig.population(), 2, "{mode:?}");
        assert!(rig.area_of_live_cells().grown(1).contains(pixel), "{mode:?}");

        rig.type_text("l");
        rig.click_on("Blinker");
        rig.click_on("Open");
        assert_eq!(rig.population(), 3, "{mode:?}");
    }
}

#[test]
fn a_taller_screen_has_longer_lists() {
    let mut rig = Rig::empty();
    rig.type_text("l");
    rig.assert_does_not_show("Pentadecathlon");
    rig.press_keys(&[Key::Escape]);
    rig.switch_to(VideoMode::Svga1024);
    rig.type_text("l");
    rig.assert_shows("Pentadecathlon");
}

#[test]
fn a_view_that_the_user_chose_keeps_its_middle_and_a_larger_window_shows_more() {
    let mut rig = Rig::with_file("2o$2o!");
    rig.press_keys(&[Key::Left; 4]);
    let share_across =
        |rig: &Rig| 100 * rig.area_of_live_cells().centre().x / rig.screen().resolution().area().width;
    let first_share = share_across(&rig);
    for mode in [VideoMode::Svga640, VideoMode::Svga1024, VideoMode::Window] {
        rig.switch_to(mode);
        assert!(share_across(&rig).abs_diff(first_share) <= 1, "{mode:?}");
    }
    let block = rig.area_of_live_cells();
    rig.send(Event::Resized(Size::new(WINDOW.width + 200, WINDOW.height)));
    assert_eq!(rig.area_of_live_cells(), VgaRect { x: block.x + 100, ..block });
}

#[test]
fn a_small_pattern_opens_large_in_every_mode() {
    for mode in VideoMode::ALL {
        let mut rig = Rig::with_file("bo$2bo$3o!");
        rig.switch_to(mode);
        assert!(rig.area_of_live_cells().height > rig.screen().resolution().area().height / 8, "{mode:?}");
    }
}

#[test]
fn a_followed_spaceship_is_seen_to_move_where_there_is_no_grid() {
    let mut rig = Rig::with_file("bo$2bo$3o!");
    rig.type_text("[[[[[");
    rig.wait(6.0);
    let before = rig.screen();
    let ship = rig.area_of_live_cells();
    rig.type_text("    ");
    rig.wait(6.0);
    assert_eq!((rig.generation(), rig.area_of_live_cells()), (4, ship));
    assert!(rig.screen() != before);
}

#[test]
fn the_census_leaves_a_soup_in_sight_and_its_buttons_work() {
    for mode in [VideoMode::Vga, VideoMode::Svga640] {
        let mut rig = Rig::with_soup(Soup::plain(Size::new(320, 200), Edges::Wrap, Rule::LIFE, 24_000, 1));
        rig.type_text(" g1000\n");
        rig.switch_to(mode);
        let cells_only = rig.screen();
        rig.type_text("i");
        rig.wait(6.0);
        let screen = rig.screen();
        // Only the black letters of the title bar may leave no trace of a cell.
        let hidden = cells_only
            .bytes
            .iter()
            .zip(&screen.bytes)
            .filter(|&(before, &now)| LIVE.contains(before) && now == 0);
        assert!(hidden.count() < 40, "{mode:?}");

        let beneath_table = |pixel: &VgaPos| {
            screen.resolution().to_interface(*pixel).x > table_left(screen.resolution().interface_area())
        };
        let empty_places =
            screen.area().pixels().filter(beneath_table).filter(|&pixel| screen.get(pixel) == Some(0));
        assert!(empty_places.count() > screen.bytes.len() / 6, "the table has a background in {mode:?}");

        let right = table_left(screen.resolution().interface_area()) + 110;
        // The taller table has room for all the rows.
        if mode == VideoMode::Vga {
            rig.click_on_interface(right - 18, 18);
            rig.assert_does_not_show("block");
            rig.click_on_interface(right - 30, 18);
        }
        rig.assert_shows("block");
        rig.click_on_interface(right - 6, 18);
        rig.assert_does_not_show("Census");
        assert!(!rig.is_drawn());
    }
}

#[test]
fn paper_stays_light_under_why_and_reaches_the_edge_of_the_glass() {
    let mut rig = Rig::new(SOUP, |settings| settings.appearance.scheme = crate::scene::Scheme::Paper);
    rig.type_text("lblinker\nw");
    let screen = rig.screen();
    let is_light = |entry: u8| screen.dac.read(entry).iter().all(|&channel| channel > 40);
    assert!(is_light(screen.border));
    assert!(screen.bytes.iter().filter(|&&entry| is_light(entry)).count() > screen.bytes.len() * 3 / 4);
}

#[test]
fn a_selection_is_not_the_colour_of_a_marking() {
    let mut rig = Rig::with_file("x = 3, y = 1, rule = LifeHistory\nB.A!");
    rig.press_keys(&[Key::Ctrl('a')]);
    let screen = rig.screen();
    let live = rig.area_of(|entry| screen.dac.read(entry) == [0, 63, 0]).unwrap();
    let colour_at = |cells_right: i32| {
        let pixel = VgaPos::new(live.centre().x + cells_right * (live.width + 1), live.centre().y);
        screen.dac.read(screen.get(pixel).unwrap())
    };
    let [marking, empty] = [-2, -1].map(colour_at);
    assert!(marking[2] > marking[0] + 20 && empty[2] == empty[0] && empty != [0; 3], "{marking:?} {empty:?}");
}
