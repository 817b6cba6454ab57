//! A new user, with only a mouse.

use std::fs::{self, File};
use std::time::SystemTime;

use super::*;
use crate::app::{MENUS, Platform, Preferences};
use crate::geom::{Size, VgaRect};
use crate::monitor_state::Lamp;
use crate::scene::Scheme;

/// These pixels make a glider on an empty board at eight pixels to a cell.
const GLIDER: [(i32, i32); 5] = [(160, 92), (168, 100), (152, 108), (160, 108), (168, 108)];
/// The columns of two buttons in the menu bar, and a row of the bar.
const RUN_BUTTON_X: i32 = 233;
const STEP_BUTTON_X: i32 = 245;
const BAR_Y: i32 = 5;

#[test]
fn pause_step_run_reseed_colours_full_screen_and_quit() {
    let mut rig = Rig::soup();
    rig.click_in_menu_bar(&["⏸"]);
    assert_eq!(rig.lamp(), Lamp::Paused);
    rig.assert_shows("▶ goes on");

    let paused_at = rig.generation();
    rig.click_on("⧐");
    rig.wait(5.0);
    rig.click(STEP_BUTTON_X, BAR_Y);
    assert_eq!(rig.generation(), paused_at + 2, "the bar stays under the pointer");

    rig.click(RUN_BUTTON_X, BAR_Y);
    rig.click_on("New soup");
    rig.wait(1.0);
    assert_ne!(rig.app.origin().seed, Some(1));
    assert_eq!(rig.generation(), 10);
    assert!(!rig.is_drawn());

    rig.click_in_menu_bar(&["Look", "Amber"]);
    rig.click_in_menu_bar(&["View", "Full screen"]);
    rig.click_in_menu_bar(&["View"]);
    rig.assert_shows("✓");
    rig.click_on("Full screen");
    rig.click_in_menu_bar(&["View"]);
    rig.assert_does_not_show("✓");

    rig.click_on("File");
    rig.click_on("Quit");
    assert!(rig.has_quit);
    let stored = rig.stored_preferences();
    assert_eq!(
        stored,
        Preferences { scheme: Some(Scheme::Amber), hints: stored.hints, ..Preferences::default() }
    );
}

#[test]
fn learn_draw_ask_why_run_and_save() {
    let mut rig = Rig::soup();
    rig.click_in_menu_bar(&["Help", "What is this?"]);
    rig.assert_shows("Overcrowding");
    rig.assert_shows("exactly 3");
    let first_frame = rig.app.frame();
    rig.wait(3.0);
    assert!(rig.app.frame() != first_frame, "the examples move");

    rig.click_on("The keys");
    rig.click_on("Empty board");
    for (x, y) in GLIDER {
        rig.click(x, y);
    }
    assert_eq!(rig.world().cells(), centred_cells("bo$2bo$3o!"));

    rig.click_in_menu_bar(&["View", "Why cells change"]);
    for (x, y, reason) in [
        (160, 92, "1 neighbour: dies of loneliness"),
        (160, 116, "3 neighbours: is born"),
        (168, 108, "2 neighbours: survives"),
    ] {
        rig.mouse(Gesture::Move, x, y);
        rig.assert_shows(reason);
    }

    rig.mouse(Gesture::Move, RUN_BUTTON_X, BAR_Y);
    rig.click(RUN_BUTTON_X, BAR_Y);
    rig.click_in_menu_bar(&["File", "Save…"]);
    rig.type_text("mine");
    rig.click_on("Save now");
    let saved = load_pattern(&rig.path_of("mine.rle"));
    assert_eq!(saved.generation, 5);
    assert_eq!(saved.cells, rig.world().cells().into());
    assert_eq!(saved.cells.population(), 5);

    rig.wait(1.0);
    let working_folder = dunce::canonicalize(rig.path_of("")).unwrap();
    let folder = working_folder.to_str().map(String::from);
    let stored = rig.stored_preferences();
    assert_eq!(stored, Preferences { folder, hints: stored.hints, ..Preferences::default() });
}

fn write_yesterdays_autosave(rig: &Rig, text: &str) {
    fs::create_dir(rig.state_folder()).unwrap();
    let path = rig.state_folder().join("drawing-1-1-0.rle");
    fs::write(&path, text).unwrap();
    let yesterday = chrono::Local::now() - chrono::Days::new(1);
    let file = File::options().write(true).open(path).unwrap();
    file.set_modified(SystemTime::from(yesterday)).unwrap();
}

#[test]
fn take_the_tour_watch_a_spaceship_and_get_yesterdays_drawing_back() {
    let mut rig = Rig::soup();
    write_yesterdays_autosave(&rig, "7o!");

    rig.click_in_menu_bar(&["Help", "Take the tour"]);
    for page in 1..11 {
        rig.wait(2.0);
        rig.assert_shows(&format!("{page} of 11"));
        assert_eq!(rig.generation() == 0, rig.shows("Draw a glider"), "page {page}");
        rig.click_on("Next");
    }
    rig.assert_shows("Draw your own");
    assert_eq!(rig.population(), 0);
    rig.click_on("End");

    // The arrow key goes down the list to a spaceship that flies to the left at half a cell a generation.
    rig.click_in_menu_bar(&["File", "Pattern library"]);
    for _ in 0..19 {
        rig.press_keys(&[Key::Down]);
    }
    rig.click_on("Open");
    rig.wait(60.05);
    rig.send(Event::MouseGone);
    assert_eq!(rig.generation(), 600);
    assert!(rig.world().bounds().unwrap().max.x < -290);
    let middle_of_screen = VgaRect::new(130, 70, 60, 60);
    assert!(middle_of_screen.contains(rig.area_of_live_cells().centre()));

    rig.click_in_menu_bar(&["File", "Recent"]);
    rig.assert_shows("Yesterday");
    rig.assert_shows("7 cells");
    rig.click_on("Drawing");
    assert_eq!(rig.population(), 7);
    assert_eq!(rig.lamp(), Lamp::Paused);
    assert_eq!(rig.autosaves().len(), 1);
}

#[test]
fn the_bar_comes_with_the_pointer_and_goes_with_stillness_or_a_stroke() {
    let mut rig = Rig::empty();
    rig.assert_does_not_show("File");
    rig.mouse(Gesture::Move, 100, 100);
    rig.wait(1.9);
    rig.assert_shows("File");
    rig.wait(0.2);
    rig.assert_does_not_show("File");

    rig.mouse(Gesture::Move, 101, 100);
    rig.plain_drag(&[(101, 100), (101, 2)]);
    rig.assert_does_not_show("File");
    assert_eq!(rig.population(), 99);
}

#[test]
fn every_item_is_on_the_screen_with_its_key_and_the_keyboard_reaches_it() {
    let open_menus = Key::Function(10);
    let mut rig = Rig::soup();
    rig.press_keys(&[open_menus]);
    for menu in MENUS {
        for item in menu.items(Platform::Desktop) {
            rig.assert_shows(item.label);
            let key_name = item.key_name(Platform::Desktop);
            if !key_name.is_empty() {
                rig.assert_shows(&key_name);
            }
        }
        rig.press_keys(&[Key::Right]);
    }
    // The first menu has come round again, and the first item of the second is Undo.
    rig.press_keys(&[Key::Right, Key::Enter]);
    rig.assert_shows("Nothing to undo");
    rig.press_keys(&[open_menus, Key::Down, Key::Enter]);
    rig.assert_shows("Pattern library");
    rig.assert_shows("Find");
}

#[test]
fn no_click_passes_through_what_covers_the_cells() {
    let mut rig = Rig::soup();
    rig.click_on("F1 help");
    // Show the status line, the census and the key to why cells change.
    rig.press_keys(&[Key::Tab, Key::Char('i'), Key::Char('w'), Key::Escape]);
    for text in ["Gen 0", "Census", "survives", "File"] {
        rig.click_on(text);
    }
    // The first click only closes the File menu.
    rig.click(200, 60);
    assert!(!rig.is_drawn());
    rig.click(200, 60);
    assert!(rig.is_drawn());
    rig.assert_shows("Ctrl+Z undoes it");
    rig.type_text("r");
    rig.assert_shows("brings your drawing back");
}

#[test]
fn a_click_on_the_screensaver_says_how_to_take_over() {
    let mut rig = Rig::new(SOUP, |settings| settings.start.auto = true);
    rig.click(150, 100);
    assert!(!rig.is_drawn());
    rig.assert_shows("To take over");
    rig.click_in_menu_bar(&["⏸"]);
    rig.click(150, 100);
    assert!(rig.is_drawn());
}

#[test]
fn a_message_dissolves_into_the_cells_and_never_darkens() {
    let full_board = Soup { cell_count: 64_000, ..SOUP };
    let mut rig = Rig::new(full_board, |settings| settings.start.paused = true);
    let mut covered_pixel_counts = Vec::new();
    for _ in 0..40 {
        let screen = rig.screen();
        let is_bright = |&index: &u8| screen.dac.read(index).iter().any(|&channel| channel >= 42);
        assert!(screen.bytes.iter().all(is_bright));
        let index_of_cells = screen.bytes[0];
        covered_pixel_counts.push(screen.bytes.iter().filter(|&&index| index != index_of_cells).count());
        rig.wait(0.1);
    }
    covered_pixel_counts.dedup();
    assert!(covered_pixel_counts.len() > 4, "{covered_pixel_counts:?}");
    assert!(covered_pixel_counts.is_sorted_by(|earlier, later| earlier > later), "{covered_pixel_counts:?}");
    assert_eq!(covered_pixel_counts.last(), Some(&0));
}

#[test]
fn page_keys_go_through_the_library_and_through_a_folder() {
    let mut rig = Rig::soup();
    rig.press_keys(&[Key::PageDown; 3]);
    assert_eq!(rig.app.frame().title, "life13h - Loaf");
    // The library opens at the present pattern, and keeps its place even when it is closed without a choice.
    rig.press_keys(&[Key::PageUp]);
    rig.press_keys(&[Key::Char('l'), Key::Down, Key::Down, Key::Escape]);
    rig.press_keys(&[Key::Char('l'), Key::Enter]);
    assert_eq!(rig.app.frame().title, "life13h - Boat");

    rig.write_file("a.rle", "o!");
    rig.write_file("b.pdf", "2o!");
    rig.write_file("c.rle", "?");
    rig.write_file("d.cells", "OOOO");
    rig.write_file("e.rle", "5o!");
    rig.press_keys(&[Key::Ctrl('o'), Key::Enter, Key::PageDown]);
    assert_eq!(rig.population(), 4);
    rig.assert_shows("Passed over c.rle");
    rig.press_keys(&[Key::PageDown; 2]);
    assert_eq!(rig.population(), 5);
    rig.assert_shows("the last pattern");
}

#[test]
fn the_browser_hides_other_files_until_asked_and_takes_a_pasted_path() {
    let mut rig = Rig::soup();
    for name in ["letter.doc", "my ship.rle", "other.rle"] {
        rig.write_file(name, "9o!");
    }
    rig.press_keys(&[Key::Ctrl('s')]);
    rig.assert_shows("other.rle");
    rig.assert_does_not_show("letter.doc");
    rig.click_on("All files");
    rig.assert_shows("letter.doc");
    rig.type_text("ship");
    rig.assert_shows("my ship.rle");
    rig.assert_does_not_show("other.rle");
    rig.press_keys(&[Key::Escape]);

    let path = rig.path_of("my ship.rle").display().to_string();
    let address = format!("file://localhost/{}", path.trim_start_matches('/').replace(' ', "%20"));
    for pasted in [format!("{path}\n"), format!("\"{path}\""), address] {
        rig.press_keys(&[Key::Char('r'), Key::Ctrl('o')]);
        rig.paste(&pasted);
        rig.press_keys(&[Key::Enter]);
        assert_eq!(rig.population(), 9, "{pasted}");
    }
    rig.click_in_menu_bar(&["File", "Recent"]);
    rig.assert_shows("my ship.rle");
    rig.assert_shows("Today");
}

#[test]
fn a_paste_replaces_what_a_field_offers() {
    let mut rig = Rig::soup();
    rig.type_text("u");
    rig.paste("B36/S23");
    rig.press_keys(&[Key::Enter]);
    assert_eq!(rig.rule_name(), "B36/S23");
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_differ_only_in_case_open_their_own_files() {
    let mut rig = Rig::soup();
    rig.write_file("Row.rle", "3o!");
    rig.write_file("row.rle", "5o!");
    for (name, population) in [("Row.rle", 3), ("row.rle", 5)] {
        rig.press_keys(&[Key::Ctrl('o')]);
        rig.type_text(&format!("{name}\n"));
        assert_eq!(rig.population(), population);
    }
}

#[test]
fn save_offers_the_name_of_the_opened_file_and_enters_a_folder_that_is_typed() {
    let mut rig = Rig::soup();
    fs::create_dir(rig.path_of("kept")).unwrap();
    rig.write_file("My Row.cells", "!Name: Pentadecathlon seed\nOOOOOOOOOO\n");
    rig.press_keys(&[Key::Ctrl('o')]);
    rig.type_text("row\n");
    rig.press_keys(&[Key::Ctrl('s'), Key::Enter]);
    assert!(rig.path_of("My Row.rle").is_file());

    rig.press_keys(&[Key::Ctrl('s')]);
    rig.type_text("kept\nagain\n");
    assert!(rig.path_of("kept/again.rle").is_file());
    assert!(!rig.path_of("kept.rle").exists());
}

#[test]
fn only_changes_are_remembered() {
    let toggle_full_screen = Key::Function(11);
    let mut rig = Rig::new(SOUP, |settings| settings.appearance.scheme = Scheme::Green);
    // Neither the window's first size nor that of the full screen is the user's choice.
    rig.send(Event::Resized(Size::new(640, 480)));
    rig.send(Event::Resized(Size::new(1920, 1080)));
    rig.press_keys(&[toggle_full_screen, Key::Tab]);
    rig.wait(1.0);
    assert_eq!(rig.stored_preferences(), Preferences { status_line: Some(true), ..Preferences::default() });

    rig.press_keys(&[toggle_full_screen]);
    rig.send(Event::Resized(Size::new(800, 600)));
    rig.wait(1.0);
    assert_eq!(rig.stored_preferences().window, Some(Size::new(800, 600)));
}

#[test]
fn a_failure_to_remember_is_said_once() {
    let mut rig = Rig::soup();
    fs::write(rig.home.path().join("config"), "in the way").unwrap();
    // C changes the colours.
    rig.type_text("c");
    rig.wait(1.0);
    rig.assert_shows("settings are not kept");
    rig.type_text("c");
    rig.wait(1.0);
    rig.assert_does_not_show("settings are not kept");
}
