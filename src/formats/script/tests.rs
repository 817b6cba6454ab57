use super::*;

fn comments(text: &str) -> Vec<String> {
    text.lines().map(String::from).collect()
}

#[test]
fn a_forum_script_gives_its_first_view_and_lists_the_rest() {
    let script = Script::in_comments(&comments(
        "See [[Glider]] and ZOOM 3.\n\
         [[ THEME Blues COLOR GRID 1 2 3 Z -4 X 10.4 Y -7 GPS 20\n\
         STEP 5 AUTOSTART LOOP 120 STOP 60 STOP OFF \"GRID ]] LOOP 5\"\n\
         T 100 ZOOM 16 ]] GRID",
    ));
    assert_eq!(script.zoom, Some(0.25));
    assert_eq!((script.camera_x, script.camera_y), (Some(10), Some(-7)));
    assert_eq!((script.frames_per_second, script.generations_per_frame), (Some(20), Some(5)));
    assert_eq!((script.starts_running, script.shows_grid), (Some(true), None));
    assert_eq!((script.stop_at, script.loop_at), (None, Some(120)));
    assert_eq!(script.other_commands, ["THEME", "COLOR", "T", "ZOOM"]);
}

#[test]
fn a_label_comes_back_as_it_was_typed_and_cannot_add_commands() {
    let mut lines = comments("A gun.\n[[ LABELT 5 9 0 LABEL 0 0 4 FIXED \"Late\" ]]");
    add_label(&mut lines, CellPos::new(3, -2), 8, "#1 \" ]] [[ LOOP 2");
    let script = Script::in_comments(&lines);
    assert_eq!(lines[0], "A gun.");
    assert_eq!(script.labels[0].text, "#1 ' ]] [[ LOOP 2");
    assert_eq!(script.labels[0].at, CellPos::new(3, -2));
    assert!(script.labels[0].generations.contains(&0));
    assert_eq!(script.labels[1].generations, 5..=9);
    assert_eq!(script.loop_at, None);
}

#[test]
fn moving_and_removing_touch_nothing_else() {
    let mut lines =
        comments("[[ X 1 GPS 1  LABEL 0.1 2 4 \"1 2\" ARROW 1 2\n3 4 8 ]]\n[[ LABEL 0 0 1 \"b\" ]]");
    move_script(&mut lines, CellPos::new(-10, 100));
    assert_eq!(lines[..2], ["[[ X -9 GPS 1  LABEL -9.9 102 4 \"1 2\" ARROW -9 102", "-7 104 8 ]]"]);

    let script = Script::in_comments(&lines);
    remove_command(&mut lines, &script.labels[1].places);
    remove_command(&mut lines, &script.arrows[0].places);
    assert_eq!(lines, ["[[ X -9 GPS 1  LABEL -9.9 102 4 \"1 2\"", " ]]"]);
}

#[test]
fn broken_commands_are_listed_and_do_nothing() {
    let script = Script::in_comments(&comments("[[ ZOOM 0 GPS x STEP -3 X 1e99 Y NaN ARROW 1 2 LABEL 1 2 3"));
    let other_commands = ["ZOOM", "GPS", "STEP", "X", "Y", "ARROW", "LABEL"].map(String::from).to_vec();
    assert_eq!(script, Script { other_commands, ..Script::default() });
}

#[test]
fn the_description_is_the_first_paragraph_of_prose() {
    let lines = comments("[[ GRID\nZOOM 2 ]]\nThe smallest\n  spaceship.\nwww.conwaylife.com/wiki\nMore.");
    assert_eq!(description(&lines).as_deref(), Some("The smallest spaceship."));
    assert_eq!(description(&comments("[[ GRID ]]\nhttps://example.org")), None);
}
