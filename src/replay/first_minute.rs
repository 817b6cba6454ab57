//! A new user, with only a mouse.

use std::fs;
use std::time::SystemTime;

use super::*;
use crate::app::{MENUS, Preferences};
use crate::geom::{Size, VgaRect};
use crate::host::SettingsFile;
use crate::panel::Lamp;
use crate::scene::Scheme;

/// At 8:1 on an empty board.
const GLIDER: [(i32, i32); 5] = [(160, 92), (168, 100), (152, 108), (160, 108), (168, 108)];

impl Rig {
    fn remembered(&self) -> Preferences {
        SettingsFile::in_folder(Some(self.home.path().join("config"))).load().0
    }
}

#[test]
fn pause_step_run_reseed_colours_full_screen_and_quit() {
    let mut rig = Rig::soup();
    rig.reach_for(&["Pause"]);
    assert!(rig.app.frame().panel.lamp == Lamp::Paused && rig.shows("Run goes on"));
    let paused_at = rig.generation();
    rig.click_on("Step");
    rig.wait(5.0);
    rig.click(260, 5);
    assert_eq!(rig.generation(), paused_at + 2, "the bar stays under the pointer");
    rig.click(225, 5);
    rig.click_on("New soup");
    rig.wait(1.0);
    assert!(rig.app.origin().seed != Some(1) && rig.generation() == 10 && !rig.app.origin().is_drawn);

    rig.reach_for(&["Look", "Amber"]);
    rig.reach_for(&["View", "Full screen"]);
    rig.reach_for(&["View"]);
    assert!(rig.shows("✓"));
    rig.click_on("Full screen");
    rig.reach_for(&["View"]);
    assert!(!rig.shows("✓"));
    rig.click_on("File");
    rig.click_on("Quit");
    assert!(rig.has_quit);
    assert_eq!(rig.remembered(), Preferences { scheme: Some(Scheme::Amber), ..Preferences::default() });
}

#[test]
fn learn_draw_ask_why_run_and_save() {
    let mut rig = Rig::soup();
    rig.reach_for(&["Help", "What is this?"]);
    assert!(rig.shows("Overcrowding") && rig.shows("exactly 3"));
    let still = rig.app.frame();
    rig.wait(3.0);
    assert!(rig.app.frame() != still);
    rig.click_on("The keys");
    rig.click_on("Empty board");
    GLIDER.into_iter().for_each(|(x, y)| rig.click(x, y));
    assert_eq!(rig.world().cells(), shape("bo$2bo$3o!"));

    rig.reach_for(&["View", "Why cells change"]);
    for (x, y, reason) in [
        (160, 92, "1 neighbour: dies of loneliness"),
        (160, 116, "3 neighbours: is born"),
        (168, 108, "2 neighbours: survives"),
    ] {
        rig.mouse(Gesture::Move, x, y);
        assert!(rig.shows(reason), "{reason}");
    }
    rig.mouse(Gesture::Move, 225, 5);
    rig.click(225, 5);
    rig.reach_for(&["File", "Save…"]);
    rig.type_text("mine");
    rig.click(90, 188);
    let saved = formats::read(fs::read(rig.file("mine.rle")).unwrap(), None).unwrap().pattern;
    assert!(
        saved.generation == 5 && saved.cells == rig.world().cells().into() && saved.cells.population() == 5
    );
    rig.wait(1.0);
    assert_eq!(
        rig.remembered(),
        Preferences {
            folder: dunce::canonicalize(rig.file("")).unwrap().to_str().map(String::from),
            ..Preferences::default()
        }
    );
}

#[test]
fn take_the_tour_watch_a_spaceship_and_get_yesterdays_drawing_back() {
    let mut rig = Rig::soup();
    let state = rig.home.path().join("state");
    fs::create_dir(&state).unwrap();
    fs::write(state.join("drawing-1-1-0.rle"), "7o!").unwrap();
    let yesterday = chrono::Local::now() - chrono::Days::new(1);
    let file = fs::File::options().write(true).open(state.join("drawing-1-1-0.rle")).unwrap();
    file.set_modified(SystemTime::from(yesterday)).unwrap();

    rig.reach_for(&["Help", "Take the tour"]);
    for page in 1..10 {
        rig.wait(2.0);
        assert!(rig.shows(&format!("{page} of 10")) && rig.generation() > 0, "{page}");
        rig.click_on("Next");
    }
    assert!(rig.shows("Draw your own") && rig.world().population() == 0);
    rig.click_on("End");

    rig.reach_for(&["File", "Pattern library"]);
    (0..19).for_each(|_| rig.mouse(Gesture::Wheel { up: false }, 60, 60));
    rig.click_on("Open");
    rig.wait(60.05);
    rig.send(Event::MouseGone);
    assert!(rig.generation() == 600 && rig.world().bounds().unwrap().max.x < -290);
    assert!(VgaRect::new(130, 70, 60, 60).contains(rig.lit().centre()));

    rig.reach_for(&["File", "Recent"]);
    assert!(rig.shows("Yesterday") && rig.shows("7 cells"));
    rig.click_on("Drawing");
    assert_eq!(
        (rig.world().population(), rig.app.frame().panel.lamp, rig.autosaves().len()),
        (7, Lamp::Paused, 1)
    );
}

#[test]
fn the_bar_comes_with_the_pointer_and_goes_with_stillness_or_a_stroke() {
    let mut rig = Rig::empty();
    assert!(!rig.shows("File"));
    rig.mouse(Gesture::Move, 100, 100);
    rig.wait(1.9);
    assert!(rig.shows("File"));
    rig.wait(0.2);
    assert!(!rig.shows("File"));
    rig.mouse(Gesture::Move, 101, 100);
    rig.drag(false, &[(101, 100), (101, 2)]);
    assert!(!rig.shows("File") && rig.world().population() == 99);
}

#[test]
fn every_item_is_on_the_screen_with_its_key_and_the_keyboard_reaches_it() {
    let mut rig = Rig::soup();
    rig.keys(&[Key::Function(10)]);
    for menu in MENUS {
        for item in menu.items() {
            let key = item.key_name();
            assert!(rig.shows(item.label) && (key.is_empty() || rig.shows(&key)), "{}", item.label);
        }
        rig.keys(&[Key::Right]);
    }
    rig.keys(&[Key::Right, Key::Enter]);
    assert!(rig.shows("Nothing to undo"));
    rig.keys(&[Key::Function(10), Key::Down, Key::Enter]);
    assert!(rig.shows("Pattern library") && rig.shows("Find"));
}

#[test]
fn no_click_passes_through_what_covers_the_cells() {
    let mut rig = Rig::soup();
    rig.click_on("F1 help");
    rig.keys(&[Key::Tab, Key::Char('i'), Key::Char('w'), Key::Escape]);
    for words in ["Gen 0", "Census", "survives", "File"] {
        rig.click_on(words);
    }
    rig.click(200, 60);
    assert!(!rig.app.origin().is_drawn);
    rig.click(200, 60);
    assert!(rig.app.origin().is_drawn && rig.shows("Ctrl+Z undoes it"));
    rig.type_text("r");
    assert!(rig.shows("brings your drawing back"));
}

#[test]
fn a_click_on_the_screensaver_says_how_to_take_over() {
    let mut rig = Rig::new(SOUP, |settings| settings.start.auto = true);
    rig.click(150, 100);
    assert!(!rig.app.origin().is_drawn && rig.shows("To take over"));
    rig.reach_for(&["Pause"]);
    rig.click(150, 100);
    assert!(rig.app.origin().is_drawn);
}

#[test]
fn a_message_dissolves_into_the_cells_and_never_darkens() {
    let mut rig = Rig::new(Soup { cells: 64_000, ..SOUP }, |settings| settings.start.paused = true);
    let mut covered = Vec::new();
    for _ in 0..40 {
        let screen = rig.app.frame().screen;
        assert!(screen.bytes.iter().all(|&byte| screen.dac.read(byte).iter().any(|&channel| channel >= 42)));
        covered.push(screen.bytes.iter().filter(|&&byte| byte != screen.bytes[0]).count());
        rig.wait(0.1);
    }
    covered.dedup();
    assert!(
        covered.len() > 4 && covered.is_sorted_by(|a, b| a > b) && covered.ends_with(&[0]),
        "{covered:?}"
    );
}

#[test]
fn page_keys_go_through_the_library_and_through_a_folder() {
    let mut rig = Rig::soup();
    rig.keys(&[Key::PageDown; 3]);
    assert_eq!(rig.app.frame().title, "life13h - Loaf");
    rig.keys(&[Key::PageUp, Key::Char('l'), Key::Down, Key::Down, Key::Escape, Key::Char('l'), Key::Enter]);
    assert_eq!(rig.app.frame().title, "life13h - Boat");

    for (name, text) in
        [("a.rle", "o!"), ("b.pdf", "2o!"), ("c.rle", "?"), ("d.cells", "OOOO"), ("e.rle", "5o!")]
    {
        fs::write(rig.file(name), text).unwrap();
    }
    rig.keys(&[Key::Ctrl('o'), Key::Enter, Key::PageDown]);
    assert!(rig.world().population() == 4 && rig.shows("Passed over c.rle"));
    rig.keys(&[Key::PageDown; 2]);
    assert!(rig.world().population() == 5 && rig.shows("the last pattern"));
}

#[test]
fn the_browser_hides_other_files_until_asked_and_takes_a_pasted_path() {
    let mut rig = Rig::soup();
    ["letter.doc", "my ship.rle", "other.rle"]
        .into_iter()
        .for_each(|name| fs::write(rig.file(name), "9o!").unwrap());
    rig.keys(&[Key::Ctrl('s')]);
    assert!(rig.shows("other.rle") && !rig.shows("letter.doc"));
    rig.click_on("All files");
    assert!(rig.shows("letter.doc"));
    rig.type_text("ship");
    assert!(rig.shows("my ship.rle") && !rig.shows("other.rle"));
    rig.keys(&[Key::Escape]);

    let path = rig.file("my ship.rle").display().to_string();
    let address = format!("file://localhost/{}", path.trim_start_matches('/').replace(' ', "%20"));
    for pasted in [format!("{path}\n"), format!("\"{path}\""), address] {
        *rig.clipboard.lock().unwrap() = pasted;
        rig.keys(&[Key::Char('r'), Key::Ctrl('o'), Key::Ctrl('v'), Key::Enter]);
        assert_eq!(rig.world().population(), 9);
    }
    rig.reach_for(&["File", "Recent"]);
    assert!(rig.shows("my ship.rle") && rig.shows("Today"));
}

#[test]
fn a_paste_replaces_what_a_field_offers() {
    let mut rig = Rig::soup();
    *rig.clipboard.lock().unwrap() = "B36/S23".into();
    rig.keys(&[Key::Char('u'), Key::Ctrl('v'), Key::Enter]);
    assert_eq!(rig.world().rule().to_string(), "B36/S23");
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_differ_only_in_case_open_their_own_files() {
    let mut rig = Rig::soup();
    let files = [("Row.rle", 3), ("row.rle", 5)];
    files.iter().for_each(|(name, cells)| fs::write(rig.file(name), format!("{cells}o!")).unwrap());
    for (name, cells) in files {
        rig.keys(&[Key::Ctrl('o')]);
        rig.type_text(&format!("{name}\n"));
        assert_eq!(rig.world().population(), cells);
    }
}

#[test]
fn save_offers_the_name_of_the_opened_file_and_enters_a_folder_that_is_typed() {
    let mut rig = Rig::soup();
    fs::create_dir(rig.file("kept")).unwrap();
    fs::write(rig.file("My Row.cells"), "!Name: Pentadecathlon seed\nOOOOOOOOOO\n").unwrap();
    rig.keys(&[Key::Ctrl('o')]);
    rig.type_text("row\n");
    rig.keys(&[Key::Ctrl('s'), Key::Enter]);
    assert!(rig.file("My Row.rle").is_file());
    rig.keys(&[Key::Ctrl('s')]);
    rig.type_text("kept\nagain\n");
    assert!(rig.file("kept/again.rle").is_file() && !rig.file("kept.rle").exists());
}

#[test]
fn only_changes_are_remembered_and_failing_to_is_said_once() {
    let mut rig = Rig::new(SOUP, |settings| settings.appearance.scheme = Scheme::Green);
    for size in [Size::new(640, 480), Size::new(1920, 1080)] {
        rig.send(Event::Resized(size));
    }
    rig.keys(&[Key::Function(11), Key::Tab]);
    rig.wait(1.0);
    assert_eq!(rig.remembered(), Preferences { status_line: Some(true), ..Preferences::default() });
    rig.keys(&[Key::Function(11)]);
    rig.send(Event::Resized(Size::new(800, 600)));
    rig.wait(1.0);
    assert_eq!(rig.remembered().window, Some(Size::new(800, 600)));

    let mut rig = Rig::soup();
    fs::write(rig.home.path().join("config"), "in the way").unwrap();
    for is_told in [true, false] {
        rig.type_text("c");
        rig.wait(1.0);
        assert_eq!(rig.shows("settings are not kept"), is_told);
    }
}
