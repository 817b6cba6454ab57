//! Watching a soup: pace, keys and the case.

use super::*;
use crate::geom::Size;
use crate::monitor_state::{Lamp, MonitorLook};

#[test]
fn after_the_hint_the_screen_is_the_board_in_white_on_black() {
    let mut rig = Rig::soup();
    rig.assert_shows("F1 help");
    rig.assert_shows("Seed 1");
    rig.wait(4.0);
    let screen = rig.screen();
    let palette = screen.dac.to_rgb8();
    for pixel in VGA_SCREEN.pixels() {
        let state = rig.world().state(cell_at(pixel.x, pixel.y));
        let colour = palette[usize::from(screen.get(pixel).unwrap())];
        assert_eq!(colour, [255 * state; 3]);
    }
    assert_eq!(rig.newest_autosave(), None);
}

#[test]
fn the_pace_is_exact_and_a_stall_is_not_made_up() {
    let mut rig = Rig::soup();
    // These updates add up to 60.06 seconds, and do not divide a generation evenly.
    for _ in 0..8580 {
        rig.update(Duration::from_millis(7), None);
    }
    assert_eq!(rig.generation(), 600);
    rig.update(Duration::from_secs(30), None);
    rig.wait(0.099);
    assert_eq!(rig.generation(), 601);

    rig.type_text(&"+".repeat(8));
    rig.assert_shows("70 fps x4");
    rig.type_text(&"-".repeat(30));
    rig.assert_shows("1 fps");
}

#[test]
fn reseeding_keeps_the_world_running_or_paused() {
    let mut rig = Rig::soup();
    rig.wait(1.0);
    rig.type_text("r");
    let seed = rig.app.origin().seed.unwrap();
    assert_ne!(seed, 1);
    assert!(rig.world().same_cells(&world_of(Soup { seed, ..SOUP })));
    rig.assert_shows(&format!("Seed {seed}"));
    rig.wait(0.5);
    assert_eq!(rig.generation(), 5);

    // Pause, and make a soup that is 30% full.
    rig.type_text("p3");
    rig.wait(9.0);
    assert_eq!(rig.generation(), 0);
    assert_eq!(rig.population(), 19_200);
    assert_eq!(rig.lamp(), Lamp::Paused);
    assert_eq!(rig.app.next_wake(), None);
}

#[test]
fn space_pauses_then_steps_and_home_returns() {
    let start = world_of(SOUP);
    let mut rig = Rig::soup();
    rig.wait(1.0);
    rig.press_keys(&[Key::Char(' '); 3]);
    rig.wait(1.0);
    assert!(rig.world().same_cells(&after(&start, 12)));
    rig.press_keys(&[Key::Home]);
    assert!(rig.world().same_cells(&start));
}

#[test]
fn the_world_waits_for_the_tube_and_the_knob_turns() {
    let mut rig = Rig::soup();
    rig.click_on_case(CaseControl::Power);
    rig.wait(0.1);
    let collapsing_beam = rig.app.frame().monitor_state.beam;
    assert!(collapsing_beam.height < 0.5);
    assert_eq!(collapsing_beam.width, 1.0);
    rig.wait(5.0);
    assert_eq!(rig.app.frame().monitor_state.beam.strength, 0.0);
    assert_eq!(rig.lamp(), Lamp::Off);

    rig.click_on_case(CaseControl::Power);
    rig.wait(1.0);
    assert_eq!(rig.generation(), 0, "the tube is still warming up");
    rig.wait(1.0);
    assert!(rig.generation() > 0);

    rig.click_on_case(CaseControl::Knob);
    assert_eq!(rig.app.frame().monitor_state.brightness, 0.875);
}

#[test]
fn escape_closes_what_is_on_top_before_it_quits() {
    let mut rig = Rig::soup();
    rig.type_text("m");
    assert_eq!(rig.app.frame().style.look, MonitorLook::Sharp);
    // Show the census, select and clear everything, and open the help.
    rig.press_keys(&[Key::Char('i'), Key::Ctrl('a'), Key::Delete, Key::Function(1)]);
    assert!(!rig.shows("Sharp"), "a message does not cover a dialog");
    // Close the help, fill the screen, change the colours, and open the menus.
    rig.press_keys(&[Key::Escape, Key::Function(11), Key::Char('c'), Key::Function(10)]);
    for closed in ["the menu", "the message", "the selection", "the census", "full screen"] {
        rig.press_keys(&[Key::Escape]);
        assert!(!rig.shows("Esc again"), "{closed}");
    }

    rig.press_keys(&[Key::Escape]);
    rig.assert_shows("Esc again to quit");
    rig.wait(5.0);
    rig.press_keys(&[Key::Escape]);
    assert!(!rig.has_quit, "the question lapses");
    rig.press_keys(&[Key::Escape]);
    assert!(rig.has_quit);
}

#[test]
fn the_memory_limit_pauses_with_a_message_and_keeps_the_world() {
    let rule = Rule::parse("B1/S1").unwrap();
    let exploding = Soup { size: Size::new(30, 30), edges: Edges::Open, rule, cell_count: 200, ..SOUP };
    let memory_mib = 1;
    let mut rig = Rig::new(exploding, |settings| {
        settings.start.rate.speed = 200;
        settings.start.world = exploding.to_world(memory_mib).unwrap();
    });
    rig.wait(3.0);
    rig.assert_shows("memory limit");
    assert!(rig.population() > 100_000);
    assert_eq!(rig.lamp(), Lamp::Paused);
}
