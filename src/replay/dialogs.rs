//! Dialogs by mouse, and the ways out of them.

use std::fs;

use super::*;
use crate::testing::zipped;

/// The board as it is written after a rule, as in `T30,20`.
fn board_suffix(rig: &Rig) -> String {
    rig.world().topology().suffix().unwrap()
}

#[test]
fn a_double_click_on_the_selected_row_draws_nothing() {
    let mut rig = Rig::empty();
    rig.type_text("l");
    let row = rig.find("Block").unwrap();
    rig.click(row.x, row.y + 3);
    rig.wait(0.2);
    rig.click(row.x + 1, row.y + 3);
    assert_eq!(rig.population(), 4);
    rig.click(row.x + 1, row.y + 3);
    assert_eq!(rig.population(), 5);
}

#[test]
fn a_list_follows_its_thumb_and_keeps_its_selection() {
    let mut rig = Rig::empty();
    rig.type_text("u");
    let thumb = (198, rig.find("highlife").unwrap().y);
    rig.plain_drag(&[thumb, (150, 199)]);
    rig.assert_shows("rule-110");
    rig.assert_does_not_show("highlife");
    rig.assert_shows("Conway's own rule");
}

#[test]
fn part_of_a_name_picks_a_rule() {
    let mut rig = Rig::empty();
    rig.type_text("ubrain\n");
    assert_eq!(rig.rule_name(), "/2/3");
    rig.assert_shows("brians-brain");
}

#[test]
fn a_rule_that_kills_the_soup_offers_one_that_lasts() {
    let mut rig = Rig::soup();
    rig.type_text("u");
    rig.assert_shows("Life and its kin");
    rig.assert_does_not_show("dies out");
    rig.type_text("vote");
    rig.assert_shows("dies out");

    // Tab goes to the button that offers a denser soup.
    rig.press_keys(&[Key::Tab, Key::Enter]);
    assert_eq!(rig.rule_name(), "B5678/S45678");
    assert_eq!(rig.population(), 32_000);
    rig.type_text("r");
    assert_eq!(rig.population(), 32_000);

    rig.press_keys(&[Key::Ctrl('z'); 2]);
    rig.type_text("r");
    assert_eq!(rig.world().rule(), Rule::LIFE);
    assert_eq!(rig.population(), 4000);
}

#[test]
fn undoing_a_setting_undoes_it_for_new_soups() {
    let mut rig = Rig::soup();
    rig.type_text("e1000x1000\n");
    rig.type_text("useeds\n");
    rig.press_keys(&[Key::Ctrl('z'); 2]);
    rig.assert_shows("320x200");
    rig.type_text("r");
    assert_eq!(rig.world().rule(), Rule::LIFE);
    assert_eq!(rig.population(), 4000);
}

#[test]
fn going_too_far_back_stops_at_the_start_and_an_undone_run_can_be_redone() {
    let mut rig = Rig::soup();
    rig.type_text("g300\n");
    let cells_reached = rig.world().cells();
    rig.press_keys(&[Key::Ctrl('z')]);
    assert_eq!(rig.generation(), 0);
    rig.press_keys(&[Key::Ctrl('y')]);
    assert_eq!(rig.generation(), 300);
    assert_eq!(rig.world().cells(), cells_reached);
    rig.type_text("g-500\n");
    assert_eq!(rig.generation(), 0);
}

#[test]
fn a_click_calls_off_a_long_jump() {
    let mut rig = Rig::soup();
    // A jump of over 10^9 generations would skip whole periods, and be over at once.
    rig.type_text("g900000000\n");
    rig.update(Duration::from_secs(1), None);
    rig.click_on("Esc cancels");
    rig.assert_does_not_show("Going to");
    assert_eq!(rig.population(), 4000);
}

#[test]
fn escape_wakes_a_tube_that_hides_a_dialog() {
    let mut rig = Rig::soup();
    rig.type_text("l");
    rig.click_on_case(CaseControl::Power);
    rig.press_keys(&[Key::Escape]);
    assert!(!rig.has_quit);
    rig.assert_shows("Pattern library");
}

#[test]
fn twisted_and_endless_boards_are_chosen_seeded_rewound_and_autosaved() {
    let mut rig = Rig::empty();
    rig.type_text("e");
    rig.click_on("sphere");
    rig.click_on("OK");
    assert_eq!(board_suffix(&rig), "S200");

    for suffix in ["T30+5,20", "T0,20", "K30*,20"] {
        rig.press_keys(&[Key::Ctrl('n')]);
        rig.type_text(&format!("e{suffix}\n"));
        // The key 3 makes a soup that is 30% full.
        rig.type_text("3");
        assert_eq!(board_suffix(&rig), suffix);
        assert!(rig.population() > 100, "{suffix}");

        let start = rig.world().clone();
        rig.type_text("g40\n");
        rig.wait(0.1);
        rig.press_keys(&[Key::Backspace]);
        rig.wait(0.1);
        assert!(rig.world().same_cells(&after(&start, 39)), "{suffix}");

        rig.click(160, 100);
        assert_eq!(load_pattern(&rig.autosave_path()).topology, start.topology());
    }

    rig.type_text("i");
    rig.assert_shows("A census needs");
    rig.type_text("e");
    rig.click_on("wrap");
    rig.click_on("OK");
    assert_eq!(board_suffix(&rig), "T30,20");
}

#[test]
fn a_rule_file_is_found_by_its_name_however_slowly() {
    let mut rig = Rig::empty();
    let rule_folder = rig.home.path().join("rules");
    fs::create_dir(&rule_folder).unwrap();
    let text = "@RULE Still\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";
    fs::write(rule_folder.join("Still.rule"), text).unwrap();
    rig.is_slow = |job| matches!(job, Job::FindRule(_));
    rig.type_text("ustill\n");
    assert_eq!(rig.rule_name(), "B3/S23");
    rig.finish_job(rig.waiting.len() - 1);
    assert_eq!(rig.rule_name(), "Still");

    rig.is_slow = |_| false;
    rig.paste("x = 2, y = 1, rule = Still\nAB!");
    rig.click(160, 100);
    assert_eq!(rig.population(), 2);

    // The world's own rule needs no file.
    fs::remove_dir_all(rule_folder).unwrap();
    rig.type_text("u\n");
    assert_eq!(rig.rule_name(), "Still");
    rig.assert_does_not_show("Cancel");
    rig.type_text("uGone\n");
    rig.assert_shows("Gone.rule");
}

#[test]
fn a_dropped_file_opens_and_a_dropped_folder_is_listed() {
    let mut rig = Rig::soup();
    rig.write_file("three.rle", "3o!");
    // The file takes the place of an open dialog.
    rig.type_text("g");
    rig.drop_file("three.rle");
    assert_eq!(rig.population(), 3);
    rig.assert_does_not_show("Cancel");

    let working_folder = "";
    rig.drop_file(working_folder);
    rig.assert_shows("Cancel");
    rig.assert_shows("All files");
    rig.assert_shows("three.rle");
}

#[test]
fn a_file_is_saved_beside_where_it_came_from_but_not_into_a_zip() {
    let mut rig = Rig::soup();
    fs::create_dir(rig.path_of("far")).unwrap();
    rig.write_file("far/three.cells", "OOO");
    rig.write_file("far/all.zip", zipped(&[("in/four.rle", "4o!")]));
    let cases = [("far/three.cells", "far/three.rle"), ("far/all.zip/in/four.rle", "far/four.rle")];
    for (opened, saved) in cases {
        rig.drop_file(opened);
        rig.press_keys(&[Key::Ctrl('s'), Key::Enter]);
        assert!(rig.path_of(saved).is_file(), "{saved}");
    }
}

#[test]
fn choosing_edges_keeps_the_size_of_the_board() {
    let mut rig = Rig::with_file("x = 3, y = 1, rule = B3/S23:K40*,20\n3o!");
    rig.type_text("e");
    rig.click_on("sphere");
    rig.click_on("wrap");
    rig.click_on("OK");
    assert_eq!(board_suffix(&rig), "T40,20");
}

#[test]
fn a_new_soup_can_be_made_after_any_change_of_rule_or_edges() {
    // A rule of long range cannot run on a Klein bottle. The file between the two choices has neither.
    let choose_klein_bottle = "eK60,40*\n";
    let choose_long_range = "uR5,C0,M1,S34..58,B34..45,NM\n";
    for (first, second) in
        [(choose_klein_bottle, choose_long_range), (choose_long_range, choose_klein_bottle)]
    {
        let mut rig = Rig::empty();
        rig.type_text(first);
        rig.write_file("three.rle", "3o!");
        rig.drop_file("three.rle");
        rig.type_text(second);
        rig.type_text("r");
        assert!(rig.population() > 100, "{second}");
    }
}

#[test]
fn leaving_a_files_rule_says_what_has_changed() {
    let mut rig = Rig::with_file("x = 3, y = 1, rule = B36/S23\n3o!");
    rig.press_keys(&[Key::Ctrl('n')]);
    rig.assert_shows("back under Life");
}
