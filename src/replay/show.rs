//! The opening, the demo, the tubes and the clips.

use std::fs;

use super::*;
use crate::geom::{CellPos, Size};
use crate::monitor_state::Lamp;
use crate::scene::Scheme;

/// The light of the whole screen, from 0 for black to 1 for white.
fn mean_brightness(rig: &Rig) -> f32 {
    const WHITE: u32 = 3 * 63;

    let screen = rig.screen();
    let mut total = 0;
    for &index in screen.bytes.iter() {
        let [red, green, blue] = screen.dac.read(index).map(u32::from);
        total += red + green + blue;
    }
    total as f32 / (screen.bytes.len() as u32 * WHITE) as f32
}

#[test]
fn the_opening_holds_the_soup_and_then_keeps_the_pace() {
    let mut rig = Rig::new(SOUP, |settings| settings.intro = true);
    rig.wait(0.75);
    rig.assert_shows("C:\\>LIFE13H");
    rig.wait(0.7);
    assert_eq!(rig.generation(), 0);
    rig.assert_does_not_show("Seed");
    assert!((0.062..0.063).contains(&mean_brightness(&rig)), "one cell in 16 is white, and nothing else");
    rig.wait(1.1);
    assert_eq!(rig.generation(), 10);
    rig.assert_shows("Seed 1");
}

#[test]
fn a_key_skips_the_opening_and_still_acts() {
    let mut rig = Rig::new(SOUP, |settings| settings.intro = true);
    rig.type_text("l");
    rig.assert_shows("Pattern library");
}

#[test]
fn everything_on_a_monochrome_tube_has_its_colour() {
    let mut rig = Rig::new(SOUP, |settings| settings.appearance.scheme = Scheme::Amber);
    rig.type_text("l");
    let frame = rig.app.frame();
    assert!(frame.monitor_state.is_monochrome);
    for &index in frame.screen.bytes.iter() {
        let [red, green, blue] = frame.screen.dac.read(index);
        let green_of_amber = 0.7 * f32::from(red);
        assert!((f32::from(green) - green_of_amber).abs() < 1.5, "colour {index}");
        assert_eq!(blue, 0, "colour {index}");
    }
}

fn rig_playing_demo(seed: u64) -> Rig {
    let mut rig = Rig::new(SOUP, |settings| settings.demo = Some(seed));
    // The first update asks for a script, and the second starts to play it.
    rig.wait(0.01);
    rig.wait(0.01);
    rig
}

/// A flash is a frame that is brighter than both its neighbours, by more than a hundredth of white.
fn count_flashes(brightnesses: &[f32]) -> usize {
    let is_flash = |frames: &&[f32]| frames[1] - frames[0] > 0.01 && frames[1] - frames[2] > 0.01;
    brightnesses.windows(3).filter(is_flash).count()
}

#[test]
fn the_demo_repeats_from_its_seed_and_never_flashes() {
    let mut watched_by_frames = rig_playing_demo(5);
    let mut watched_by_seconds = rig_playing_demo(5);
    let mut brightnesses = Vec::new();
    let mut has_shown_census = false;
    for second in 0..75 {
        for _ in 0..30 {
            watched_by_frames.wait(1.0 / 30.0);
            brightnesses.push(mean_brightness(&watched_by_frames));
        }
        watched_by_seconds.wait(1.0);
        let frame = watched_by_frames.app.frame();
        assert!(frame == watched_by_seconds.app.frame(), "second {second}");
        assert!(frame.hides_pointer, "second {second}");
        if second % 5 == 0 && watched_by_frames.shows("Settled at") {
            has_shown_census = true;
        }
    }
    assert!(has_shown_census);
    for one_second in brightnesses.windows(31) {
        assert!(count_flashes(one_second) <= 3, "{one_second:?}");
    }
}

#[test]
fn the_demo_gives_the_drawing_back() {
    let mut rig = Rig::empty();
    rig.plain_drag(&[(50, 50), (52, 50)]);
    rig.type_text("\n");
    rig.click_in_menu_bar(&["Soup", "Demo"]);
    let generation = rig.generation();
    rig.wait(5.0);
    assert!(mean_brightness(&rig) > 0.005);

    // The key ends the demo, and does not also make a new soup.
    rig.type_text("r");
    assert_eq!(rig.generation(), generation);
    assert_eq!(rig.population(), 3);
    assert!(!rig.app.frame().hides_pointer);
}

#[test]
fn k_makes_kaleidoscopes_and_r_keeps_to_them() {
    let mut rig = Rig::soup();
    rig.type_text("kkk");
    rig.assert_shows("one mirror");
    rig.type_text("r");
    let cells = rig.world().cells();
    let mirrored = cells.mapped(|cell| CellPos::new(-1 - cell.x, cell.y));
    assert_eq!(mirrored, cells);
}

#[test]
fn a_recording_lights_the_lamp_and_stops_at_its_limit() {
    let mut rig = Rig::empty();
    rig.press_keys(&[Key::Function(9)]);
    rig.wait(59.0);
    assert!(rig.is_recording);
    assert_eq!(rig.lamp(), Lamp::Recording);
    rig.wait(1.1);
    assert!(!rig.is_recording);
    assert_eq!(rig.lamp(), Lamp::Paused);
}

#[test]
fn saving_under_a_pictures_name_makes_that_picture() {
    let mut rig = Rig::empty();
    rig.send(Event::Resized(Size::new(400, 300)));
    rig.plain_drag(&[(50, 50), (52, 50)]);
    rig.save_as("a.png");
    rig.save_as("a.GIF");

    let png = fs::read(rig.path_of("a.png")).unwrap();
    assert!(png.starts_with(b"\x89PNG"));
    let gif = fs::read(rig.path_of("a.GIF")).unwrap();
    let (frames, _) = crate::export::decode_gif(&gif);
    assert_eq!(frames.len(), 2, "a blinker's loop has two frames");
}
