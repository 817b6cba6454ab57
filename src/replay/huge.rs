//! Editing, rewinding and autosaving a world of 10^12 cells.

use super::*;

const POPULATION: u128 = 3 << 40;

/// A blinker in every 8x8 cells of a square of side 2^23.
fn rig_with_blinkers() -> Rig {
    // The first node is a leaf with a blinker. Each further node is four of the one before it.
    let mut macrocell = String::from("[M2]\n$$.***$\n");
    for level in 4..=23 {
        let child = level - 3;
        macrocell += &format!("{level} {child} {child} {child} {child}\n");
    }
    let mut rig = Rig::empty();
    rig.write_file("many.mc", macrocell);
    rig.press_keys(&[Key::Ctrl('o'), Key::Enter, Key::Escape]);
    assert_eq!(rig.population(), POPULATION);
    rig
}

#[test]
fn it_is_drawn_at_every_zoom_edited_autosaved_and_undone() {
    let mut rig = rig_with_blinkers();
    let zoom_in = "]";
    for _ in 0..38 {
        assert!(rig.area_of_live_cells().width > 100);
        rig.type_text(zoom_in);
    }
    rig.click(100, 100);
    assert_eq!(rig.population().abs_diff(POPULATION), 1);

    let edited = rig.world().clone();
    let autosave_path = rig.autosave_path();
    assert_eq!(autosave_path.extension().unwrap(), "mc");
    let autosaved = load_pattern(&autosave_path).to_world(64).unwrap();
    assert!(autosaved.same_cells(&edited));

    rig.type_text("g1e12\n");
    rig.wait(1.0);
    rig.press_keys(&[Key::Backspace]);
    rig.wait(1.0);
    assert_eq!(rig.generation(), 999_999_999_999);
    assert!(rig.world().same_cells(&after(&edited, 999_999_999_999)));

    rig.press_keys(&[Key::Ctrl('z')]);
    assert_eq!(rig.generation(), 0);
    assert_eq!(rig.population(), POPULATION);
}

#[test]
fn all_of_it_is_cut_turned_and_put_down_again() {
    let mut rig = rig_with_blinkers();
    rig.shift_drag(&[(160, 20), (300, 190)]);
    rig.press_keys(&[Key::Delete]);
    let population = rig.population();
    let height = rig.world().bounds().unwrap().height();
    assert!(population > POPULATION / 3);
    assert!(population < POPULATION / 3 * 2);

    rig.press_keys(&[Key::Ctrl('a'), Key::Ctrl('x')]);
    assert_eq!(rig.population(), 0);
    assert!(rig.clipboard_text().starts_with("[M2]"));

    rig.press_keys(&[Key::Ctrl('v'), Key::Char('>')]);
    // Painting the floating piece must not list its cells.
    rig.app.frame();
    rig.click(160, 100);
    assert_eq!(rig.population(), population);
    assert_eq!(rig.world().bounds().unwrap().width(), height);

    rig.type_text("uhighlife\ni");
    assert_eq!(rig.population(), population);
    rig.assert_shows("More than");
}

#[test]
fn plus_goes_on_doubling() {
    let mut rig = Rig::empty();
    rig.is_slow = |job| matches!(job, Job::FindFate { .. });
    rig.type_text("lgosper\n\n");
    // Six presses reach the highest frame rate, and each further one doubles the step.
    rig.type_text(&"+".repeat(6 + 40));
    rig.assert_shows("70 fps x2^40");
    rig.wait(1.0);
    assert!(rig.generation() >= 60 << 40);
    assert!(rig.generation().is_multiple_of(1 << 40));
}

#[test]
fn escape_calls_off_a_step_that_would_never_end() {
    let exploding = Soup { edges: Edges::Open, rule: Rule::parse("seeds").unwrap(), ..SOUP };
    let mut rig = Rig::new(exploding, |settings| settings.start.rate.speed = 1 << 40);
    for _ in 0..9 {
        rig.update(Duration::from_millis(100), None);
    }
    rig.press_keys(&[Key::Escape]);
    rig.assert_shows("Paused");
    assert!(rig.generation() > 0);
    assert!(!rig.has_quit);
}
