//! Dialogs by mouse, and the ways out of them.

use super::*;

#[test]
fn a_double_click_on_the_selected_row_draws_nothing() {
    let mut rig = Rig::empty();
    rig.type_text("l");
    let row = rig.find("Block").unwrap();
    rig.click(row.x, row.y + 3);
    rig.wait(0.2);
    rig.click(row.x + 1, row.y + 3);
    assert_eq!(rig.world().population(), 4);
    rig.click(row.x + 1, row.y + 3);
    assert_eq!(rig.world().population(), 5);
}

#[test]
fn a_list_follows_its_thumb_and_keeps_its_selection() {
    let mut rig = Rig::empty();
    rig.type_text("u");
    let top = rig.find("highlife").unwrap().y;
    rig.drag(false, &[(198, top), (150, 199)]);
    assert!(rig.shows("rule-110") && !rig.shows("highlife") && rig.shows("Conway's own rule"));
}

#[test]
fn part_of_a_name_picks_a_rule() {
    let mut rig = Rig::empty();
    rig.type_text("ubrain\n");
    assert_eq!(rig.world().rule().to_string(), "/2/3");
    assert!(rig.shows("brians-brain"));
}

#[test]
fn a_rule_that_kills_the_soup_offers_one_that_lasts() {
    let mut rig = Rig::soup();
    rig.type_text("u");
    assert!(rig.shows("Life and its kin") && !rig.shows("dies out"));
    rig.type_text("vote");
    assert!(rig.shows("dies out"));
    rig.keys(&[Key::Tab, Key::Enter]);
    assert_eq!((rig.world().rule().to_string(), rig.world().population()), ("B5678/S45678".into(), 32_000));
    rig.type_text("r");
    assert_eq!(rig.world().population(), 32_000);
    rig.keys(&[Key::Ctrl('z'), Key::Ctrl('z')]);
    rig.type_text("r");
    assert_eq!((rig.world().rule(), rig.world().population()), (Rule::LIFE, 4000));
}

#[test]
fn undoing_a_setting_undoes_it_for_new_soups() {
    let mut rig = Rig::soup();
    rig.type_text("e1000x1000\nuseeds\n");
    rig.keys(&[Key::Ctrl('z'), Key::Ctrl('z')]);
    assert!(rig.shows("320x200"));
    rig.type_text("r");
    assert_eq!((rig.world().rule(), rig.world().population()), (Rule::LIFE, 4000));
}

#[test]
fn going_too_far_back_stops_at_the_start_and_an_undone_run_can_be_redone() {
    let mut rig = Rig::soup();
    rig.type_text("g300\n");
    let reached = rig.world().cells();
    rig.keys(&[Key::Ctrl('z')]);
    assert_eq!(rig.generation(), 0);
    rig.keys(&[Key::Ctrl('y')]);
    assert_eq!((rig.generation(), rig.world().cells()), (300, reached));
    rig.type_text("g-500\n");
    assert_eq!(rig.generation(), 0);
}

#[test]
fn a_click_calls_off_a_long_journey() {
    let mut rig = Rig::soup();
    rig.type_text("g900000000000\n");
    rig.update(Duration::from_secs(1), None);
    rig.click_on("Esc cancels");
    assert!(!rig.shows("Going to") && rig.world().population() == 4000);
}

#[test]
fn escape_wakes_a_tube_that_hides_a_dialog() {
    let mut rig = Rig::soup();
    rig.type_text("l");
    rig.press(Control::Power);
    rig.keys(&[Key::Escape]);
    assert!(!rig.has_quit && rig.shows("Pattern library"));
}

#[test]
fn twisted_and_endless_boards_are_chosen_seeded_rewound_and_autosaved() {
    let suffix = |rig: &Rig| rig.world().topology().suffix().unwrap();
    let mut rig = Rig::empty();
    rig.type_text("e");
    rig.click_on("sphere");
    rig.click_on("OK");
    assert_eq!(suffix(&rig), "S200");
    for board in ["T30+5,20", "T0,20", "K30*,20"] {
        rig.keys(&[Key::Ctrl('n')]);
        rig.type_text(&format!("e{board}\n3"));
        let soup = rig.world().clone();
        assert!(suffix(&rig) == board && soup.population() > 100);
        rig.type_text("g40\n");
        rig.wait(0.1);
        rig.keys(&[Key::Backspace]);
        rig.wait(0.1);
        assert!(rig.world().same_cells(&after(&soup, 39)));
        rig.click(160, 100);
        let saved =
            crate::host::files::load(&paths::path_of(rig.app.autosave().unwrap()), &Default::default())
                .unwrap()
                .pattern;
        assert_eq!(saved.topology, soup.topology());
    }
    rig.type_text("i");
    assert!(rig.shows("A census needs"));
    rig.type_text("e");
    rig.click_on("wrap");
    rig.click_on("OK");
    assert_eq!(suffix(&rig), "T30,20");
}

#[test]
fn a_rule_file_is_found_by_its_name_however_slowly() {
    let mut rig = Rig::empty();
    let (folder, rule) = (rig.home.path().join("rules"), |rig: &Rig| rig.world().rule().to_string());
    std::fs::create_dir(&folder).unwrap();
    let text = "@RULE Still\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";
    std::fs::write(folder.join("Still.rule"), text).unwrap();
    rig.is_slow = |job| matches!(job, Job::FindRule(_));
    rig.type_text("ustill\n");
    assert_eq!(rule(&rig), "B3/S23");
    rig.finish(rig.waiting.len() - 1);
    assert_eq!(rule(&rig), "Still");

    rig.is_slow = |_| false;
    *rig.clipboard.lock().unwrap() = "x = 2, y = 1, rule = Still\nAB!".into();
    rig.keys(&[Key::Ctrl('v')]);
    rig.click(160, 100);
    assert_eq!(rig.world().population(), 2);

    // The world's own rule needs no file.
    std::fs::remove_dir_all(folder).unwrap();
    rig.type_text("u\n");
    assert!(rule(&rig) == "Still" && !rig.shows("Cancel"));
    rig.type_text("uGone\n");
    assert!(rig.shows("Gone.rule"));
}

#[test]
fn a_dropped_file_opens_and_a_dropped_folder_is_listed() {
    let mut rig = Rig::soup();
    std::fs::write(rig.file("three.rle"), "3o!").unwrap();
    rig.type_text("g");
    rig.drop_file("three.rle");
    assert!(rig.world().population() == 3 && !rig.shows("Cancel"));
    rig.drop_file("");
    assert_eq!(["Cancel", "All files", "three.rle"].map(|words| rig.shows(words)), [true; 3]);
}

#[test]
fn a_file_is_saved_beside_where_it_came_from_but_not_into_a_zip() {
    let mut rig = Rig::soup();
    std::fs::create_dir(rig.file("far")).unwrap();
    std::fs::write(rig.file("far/three.cells"), "OOO").unwrap();
    let mut zip = zip::ZipWriter::new(std::fs::File::create(rig.file("far/all.zip")).unwrap());
    zip.start_file("in/four.rle", zip::write::SimpleFileOptions::default()).unwrap();
    std::io::Write::write_all(&mut zip, b"4o!").unwrap();
    zip.finish().unwrap();
    for (opened, saved) in [("far/three.cells", "far/three.rle"), ("far/all.zip/in/four.rle", "far/four.rle")]
    {
        rig.drop_file(opened);
        rig.keys(&[Key::Ctrl('s'), Key::Enter]);
        assert!(rig.file(saved).is_file(), "{saved}");
    }
}

#[test]
fn choosing_edges_keeps_the_size_of_the_board() {
    let mut rig = Rig::with_file("x = 3, y = 1, rule = B3/S23:K40*,20\n3o!");
    rig.type_text("e");
    ["sphere", "wrap", "OK"].iter().for_each(|words| rig.click_on(words));
    assert_eq!(rig.world().topology().suffix().unwrap(), "T40,20");
}

#[test]
fn a_new_soup_can_be_made_after_any_change_of_rule_or_edges() {
    let bosco = "R5,C0,M1,S34..58,B34..45,NM";
    for (before, after) in
        [("eK60,40*\n".into(), format!("u{bosco}\n")), (format!("u{bosco}\n"), "eK60,40*\n".into())]
    {
        let mut rig = Rig::empty();
        rig.type_text(&before);
        std::fs::write(rig.file("three.rle"), "3o!").unwrap();
        rig.drop_file("three.rle");
        rig.type_text(&format!("{after}r"));
        assert!(rig.world().population() > 100, "{after}");
    }
}

#[test]
fn leaving_a_files_rule_or_the_tour_says_what_has_changed() {
    let mut rig = Rig::with_file("x = 3, y = 1, rule = B36/S23\n3o!");
    rig.keys(&[Key::Ctrl('n')]);
    assert!(rig.shows("back under Life"));
    rig.click(160, 100);
    rig.reach_for(&["Help", "Take the tour"]);
    rig.click_on("End");
    assert!(rig.shows("to your drawing"));
    rig.keys(&[Key::Ctrl('z')]);
    assert_eq!(rig.world().population(), 1);
}
