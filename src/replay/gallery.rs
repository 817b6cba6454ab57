//! The search of soups in the background, and its gallery of finds.

use super::*;

/// Starts a search, and lets its first batches end.
fn rig_with_finds() -> Rig {
    let mut rig = Rig::soup();
    rig.sends_bytes = true;
    rig.press_keys(&[Key::Ctrl('f')]);
    for _ in 0..3 {
        rig.wait(0.01);
        rig.finish_job(0);
    }
    rig
}

#[test]
fn the_gallery_fills_with_the_rarest_first_while_the_world_runs_on() {
    let mut rig = rig_with_finds();
    rig.assert_shows("in 168 soups");
    assert!(rig.app.finds().is_sorted_by_key(|find| find.count));
    assert!(["Block", "Blinker"].contains(&rig.app.finds().last().unwrap().name.as_str()));

    let generation = rig.generation();
    rig.wait(1.0);
    assert_eq!(rig.generation(), generation + 10);
}

#[test]
fn escape_stops_the_search_and_then_closes_the_gallery() {
    let mut rig = rig_with_finds();
    rig.wait(0.01);
    let (request, _) = rig.waiting[0];
    rig.press_keys(&[Key::Escape]);
    assert!(rig.cancelled.contains(&request));

    // A batch that had ended just before it was called off must not be counted twice when the search goes on.
    rig.finish_job(0);
    rig.wait(1.0);
    assert!(rig.waiting.is_empty());
    rig.assert_shows("in 168 soups");
    rig.assert_shows("Go on");

    rig.press_keys(&[Key::Escape]);
    rig.assert_does_not_show("in 168 soups");
    assert!(!rig.has_quit);
}

#[test]
fn a_click_opens_the_soup_of_a_find_and_can_go_to_where_it_appears() {
    let mut rig = rig_with_finds();
    rig.press_keys(&[Key::Escape]);
    let population = rig.app.finds()[0].cells.population();
    rig.click_on("1 found");
    assert_eq!(rig.generation(), 0);
    assert!(rig.world().cells().bounds().unwrap().width() <= 16);

    rig.click_on("Show me");
    rig.wait(0.5);
    rig.assert_shows(&format!("at generation {}", rig.generation()));
    assert!(rig.generation() > 0 && rig.population() >= population.into());
}

#[test]
fn go_on_keeps_the_finds_after_a_change_of_symmetry() {
    let mut rig = rig_with_finds();
    rig.press_keys(&[Key::Escape]);
    rig.type_text("k");
    rig.click_on("Go on");
    rig.assert_shows("in 168 soups");
    rig.assert_shows("Stop");
}

#[test]
fn a_rule_with_no_census_is_refused_in_words() {
    let mut rig = Rig::with_file("x = 2, y = 1, rule = 345/2/4\n2A!");
    rig.press_keys(&[Key::Ctrl('f')]);
    rig.assert_shows("Soups cannot be searched");
    assert!(rig.waiting.is_empty());
}
