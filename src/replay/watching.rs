//! Watching a soup: pace, keys and the case.

use super::*;
use crate::geom::{CellPos, Size};
use crate::panel::{Lamp, Look};

#[test]
fn after_the_hint_the_screen_is_the_board_in_white_on_black() {
    let mut rig = Rig::soup();
    assert!(rig.shows("F1 help") && rig.shows("Seed 1"));
    rig.wait(4.0);
    let screen = rig.app.frame().screen;
    let palette = screen.dac.to_rgb8();
    for pixel in SCREEN.pixels() {
        let state = rig.world().state(CellPos::new(i64::from(pixel.x) - 160, i64::from(pixel.y) - 100));
        assert_eq!(palette[usize::from(screen.get(pixel).unwrap())], [255 * state; 3]);
    }
    assert_eq!(rig.resumed(), None);
}

#[test]
fn the_pace_is_exact_and_a_stall_is_not_made_up() {
    let mut rig = Rig::soup();
    (0..8580).for_each(|_| rig.update(Duration::from_millis(7), None));
    assert_eq!(rig.generation(), 600);
    rig.update(Duration::from_secs(30), None);
    rig.wait(0.099);
    assert_eq!(rig.generation(), 601);

    rig.type_text("++++++++");
    assert!(rig.shows("70 fps x4"));
    rig.type_text(&"-".repeat(30));
    assert!(rig.shows("1 fps"));
}

#[test]
fn reseeding_keeps_the_world_running_or_paused() {
    let mut rig = Rig::soup();
    rig.wait(1.0);
    rig.type_text("r");
    let seed = rig.app.origin().seed.unwrap();
    assert!(
        rig.world().same_cells(&Soup { seed, ..SOUP }.to_world(DEFAULT_MEMORY_MIB).unwrap()) && seed != 1
    );
    assert!(rig.shows(&format!("Seed {seed}")));
    rig.wait(0.5);
    assert_eq!(rig.generation(), 5);

    rig.type_text("p3");
    rig.wait(9.0);
    assert_eq!(
        (rig.generation(), rig.world().population(), rig.app.frame().panel.lamp),
        (0, 19_200, Lamp::Paused)
    );
    assert_eq!(rig.app.next_wake(), None);
}

#[test]
fn space_pauses_then_steps_and_home_returns() {
    let mut rig = Rig::soup();
    rig.wait(1.0);
    rig.type_text("   ");
    rig.wait(1.0);
    assert!(rig.world().same_cells(&after(&SOUP.to_world(DEFAULT_MEMORY_MIB).unwrap(), 12)));
    rig.keys(&[Key::Home]);
    assert!(rig.world().same_cells(&SOUP.to_world(DEFAULT_MEMORY_MIB).unwrap()));
}

#[test]
fn the_world_waits_for_the_tube_and_the_knob_turns() {
    let mut rig = Rig::soup();
    rig.press(Control::Power);
    rig.wait(0.1);
    let collapsing = rig.app.frame().panel.beam;
    assert!(collapsing.height < 0.5 && collapsing.width == 1.0);
    rig.wait(5.0);
    assert_eq!((rig.app.frame().panel.beam.strength, rig.app.frame().panel.lamp), (0.0, Lamp::Off));
    rig.press(Control::Power);
    rig.wait(1.0);
    assert_eq!(rig.generation(), 0);
    rig.wait(1.0);
    assert!(rig.generation() > 0);

    rig.press(Control::Knob);
    assert_eq!(rig.app.frame().panel.knob, 0.875);
}

#[test]
fn escape_closes_what_is_on_top_before_it_quits() {
    let mut rig = Rig::soup();
    rig.type_text("m");
    assert_eq!(rig.app.frame().style.look, Look::Sharp);
    rig.keys(&[Key::Char('i'), Key::Ctrl('a'), Key::Delete, Key::Function(1)]);
    assert!(!rig.shows("Sharp"), "a message does not cover a dialog");
    rig.keys(&[Key::Escape, Key::Function(11), Key::Char('c'), Key::Function(10)]);
    // The menu, the message, the selection, the census and full screen.
    for _ in 0..5 {
        rig.keys(&[Key::Escape]);
        assert!(!rig.shows("Esc again"));
    }
    rig.keys(&[Key::Escape]);
    assert!(rig.shows("Esc again to quit"));
    rig.wait(5.0);
    rig.keys(&[Key::Escape]);
    assert!(!rig.has_quit, "the question lapses");
    rig.keys(&[Key::Escape]);
    assert!(rig.has_quit);
}

#[test]
fn the_memory_limit_pauses_with_a_message_and_keeps_the_world() {
    let seeds = Soup {
        size: Size::new(30, 30),
        edges: Edges::Open,
        rule: Rule::parse("B1/S1").unwrap(),
        cells: 200,
        ..SOUP
    };
    let mut rig = Rig::new(seeds, |settings| {
        (settings.start.rate.speed, settings.start.world) = (200, seeds.to_world(1).unwrap())
    });
    rig.wait(3.0);
    assert!(rig.shows("memory limit") && rig.world().population() > 100_000);
    assert_eq!(rig.app.frame().panel.lamp, Lamp::Paused);
}
