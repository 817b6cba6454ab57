//! The workbench on a world of 10^12 cells.

use std::fs;

use super::*;

const CELLS: u64 = 3 << 40;

/// A blinker in every 8x8 cells of a square of side 2^23.
fn blinkers() -> Rig {
    let mut rig = Rig::empty();
    let branches: String = (4..=23).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    fs::write(rig.file("many.mc"), format!("[M2]\n$$.***$\n{branches}")).unwrap();
    rig.keys(&[Key::Ctrl('o'), Key::Enter, Key::Escape]);
    assert_eq!(rig.world().population(), CELLS);
    rig
}

#[test]
fn it_is_drawn_at_every_zoom_edited_autosaved_and_undone() {
    let mut rig = blinkers();
    for _ in 0..38 {
        assert!(rig.lit().width > 100);
        rig.type_text("]");
    }
    rig.click(100, 100);
    let edited = rig.world().clone();
    assert_eq!(edited.population().abs_diff(CELLS), 1);
    let autosave = &paths::path_of(rig.app.autosave().unwrap());
    assert_eq!(autosave.extension().unwrap(), "mc");
    assert!(
        crate::host::files::load(autosave, &Default::default())
            .unwrap()
            .pattern
            .to_world(64)
            .unwrap()
            .same_cells(&edited)
    );

    rig.type_text("g1e12\n");
    rig.wait(1.0);
    rig.keys(&[Key::Backspace]);
    rig.wait(1.0);
    assert!(rig.generation() == 999_999_999_999 && rig.world().same_cells(&after(&edited, 999_999_999_999)));
    rig.keys(&[Key::Ctrl('z')]);
    assert_eq!((rig.generation(), rig.world().population()), (0, CELLS));
}

#[test]
fn all_of_it_is_cut_turned_and_put_down_again() {
    let mut rig = blinkers();
    rig.drag(true, &[(160, 20), (300, 190)]);
    rig.keys(&[Key::Delete]);
    let (half, bounds) = (rig.world().population(), rig.world().bounds().unwrap());
    assert!(half > CELLS / 3 && half < CELLS / 3 * 2);
    rig.keys(&[Key::Ctrl('a'), Key::Ctrl('x')]);
    assert!(rig.world().population() == 0 && rig.clipboard.lock().unwrap().starts_with("[M2]"));
    rig.keys(&[Key::Ctrl('v'), Key::Char('>')]);
    rig.app.frame();
    rig.click(160, 100);
    assert_eq!((rig.world().population(), rig.world().bounds().unwrap().width()), (half, bounds.height()));
    rig.type_text("uhighlife\ni");
    assert!(rig.world().population() == half && rig.shows("More than"));
}

#[test]
fn plus_goes_on_doubling_and_escape_calls_off_a_jump() {
    let mut rig = Rig::empty();
    rig.is_slow = |job| matches!(job, Job::FindFate { .. });
    rig.type_text("lgosper\n\n");
    rig.type_text(&"+".repeat(6 + 40));
    assert!(rig.shows("70 fps x2^40"));
    rig.wait(1.0);
    assert!(rig.generation() >= 60 << 40 && rig.generation().is_multiple_of(1 << 40));

    let mut rig =
        Rig::new(Soup { edges: Edges::Open, rule: Rule::parse("seeds").unwrap(), ..SOUP }, |settings| {
            settings.start.rate.speed = 1 << 40
        });
    (0..9).for_each(|_| rig.update(Duration::from_millis(100), None));
    rig.keys(&[Key::Escape]);
    assert!(rig.shows("Paused") && rig.generation() > 0 && !rig.has_quit);
}
