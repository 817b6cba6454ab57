//! Hints are true, and stop once they have been seen.

use super::*;
use crate::app::Preferences;

const HOW_TO_GO_ON: &str = "Space steps";
const FINER_MODE: &str = "V gives a finer screen";
const WIDE_PATTERN: &str = "x = 2002, y = 2\n2o1998b2o$2o1998b2o!";

fn next_run(rig: &mut Rig) -> Rig {
    rig.wait(1.0);
    let hint_counts = rig.stored_preferences().hints;
    Rig::new(SOUP, |settings| settings.hint_counts = hint_counts)
}

#[test]
fn the_advice_on_pausing_is_given_three_times_in_all() {
    let mut first_run = Rig::soup();
    first_run.type_text("\n\n\n");
    first_run.assert_shows(HOW_TO_GO_ON);

    let mut second_run = next_run(&mut first_run);
    second_run.type_text("\n");
    second_run.assert_shows(HOW_TO_GO_ON);
    second_run.type_text("\n\n");
    second_run.assert_does_not_show("Paused");
}

#[test]
fn watching_a_soup_writes_nothing() {
    let mut rig = Rig::with_soup(Soup { size: crate::geom::Size::new(1000, 1000), ..SOUP });
    rig.wait(5.0);
    rig.type_text("q");
    assert_eq!(rig.stored_preferences(), Preferences::default());
    assert!(!rig.home.path().join("config").exists());
}

#[test]
fn a_count_that_cannot_be_written_is_not_complained_of() {
    let mut rig = Rig::soup();
    std::fs::write(rig.home.path().join("config"), "a file in the folder's place").unwrap();
    rig.type_text("\n");
    rig.wait(1.0);
    rig.assert_shows(HOW_TO_GO_ON);
}

#[test]
fn a_large_pattern_suggests_a_finer_mode_once() {
    let mut rig = Rig::soup();
    rig.type_text("lgosper\n");
    rig.assert_does_not_show(FINER_MODE);
    rig.write_file("wide.rle", WIDE_PATTERN);
    rig.drop_file("wide.rle");
    rig.assert_shows(FINER_MODE);

    let mut rig = next_run(&mut rig);
    rig.write_file("wide.rle", WIDE_PATTERN);
    rig.drop_file("wide.rle");
    rig.assert_shows("wide.rle");
    rig.assert_does_not_show(FINER_MODE);
}

#[test]
fn following_is_offered_only_while_it_is_off() {
    for follow in [false, true] {
        let rig = Rig::new(SOUP, |settings| {
            settings.start.origin.seed = None;
            settings.framing.follow = follow;
        });
        assert_eq!(rig.shows("T follow"), !follow);
    }
}
