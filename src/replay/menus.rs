//! The bar, the menus and the lists, worked with the mouse alone or by their letters.

use super::*;
use crate::monitor_state::Lamp;

const OPEN_MENUS: Key = Key::Function(10);

#[test]
fn the_bar_steps_back_goes_to_the_start_and_sets_the_speed() {
    let mut rig = Rig::soup();
    rig.wait(1.05);
    rig.click_in_menu_bar(&["⏸"]);
    let paused_at = rig.generation();
    rig.click_in_menu_bar(&["⧏"]);
    rig.assert_shows("Step back (Backspace)");
    assert_eq!(rig.generation(), paused_at - 1);
    rig.click_in_menu_bar(&["⏮"]);
    assert_eq!((rig.generation(), rig.lamp()), (0, Lamp::Paused));
    rig.click_in_menu_bar(&["+"]);
    rig.assert_shows("15 fps");
}

#[test]
fn a_letter_chooses_a_menu_and_the_next_a_row() {
    let mut rig = Rig::soup();
    rig.press_keys(&[OPEN_MENUS]);
    rig.type_text("la");
    rig.wait(1.0);
    assert_eq!(rig.stored_preferences().scheme, Some(crate::scene::Scheme::Amber));

    // Outside the File menu, R makes a new soup.
    rig.click_in_menu_bar(&["File"]);
    rig.type_text("r");
    rig.assert_shows("Nothing yet");
    assert_eq!(rig.app.origin().seed, Some(1));
}

#[test]
fn what_has_left_the_menus_keeps_its_key_and_its_row_in_the_list_of_keys() {
    let mut rig = Rig::soup();
    rig.click_in_menu_bar(&["Soup"]);
    rig.assert_shows("30% full");
    rig.assert_does_not_show("20% full");
    rig.press_keys(&[Key::Escape, Key::Char('2')]);
    assert_eq!(rig.population(), 12_800);

    rig.click_in_menu_bar(&["File"]);
    rig.assert_does_not_show("Next pattern");
    rig.click_in_menu_bar(&["Help", "Keys", "Next pattern"]);
    assert_eq!(rig.app.origin().seed, None);
}

#[test]
fn a_symmetry_is_chosen_by_name() {
    let mut rig = Rig::soup();
    rig.click_in_menu_bar(&["Soup", "Two mirrors"]);
    let cells = rig.world().cells();
    assert_eq!(cells.mapped(|cell| crate::geom::CellPos::new(-1 - cell.x, cell.y)), cells);
}

#[test]
fn the_mouse_alone_selects_clears_and_deselects() {
    let mut rig = Rig::soup();
    rig.click_in_menu_bar(&["⏸", "Select", "Select an area"]);
    let before = rig.world().cells();
    rig.plain_drag(&[(40, 60), (140, 120)]);
    assert_eq!(rig.world().cells(), before);

    let area = CellRect::around([cell_at(40, 60), cell_at(140, 120)]).unwrap();
    let inside = before.iter().filter(|&(cell, _)| area.contains(cell)).count() as u128;
    let population = rig.population();
    rig.click_in_menu_bar(&["Select", "Clear the selection"]);
    assert_eq!(rig.population(), population - inside);

    rig.click_in_menu_bar(&["Select", "Deselect"]);
    rig.plain_drag(&[(50, 100), (59, 100)]);
    assert_eq!(rig.population(), population - inside + 10, "a drag draws again");
}

#[test]
fn the_left_button_pans_until_that_is_turned_off() {
    let mut rig = Rig::empty();
    rig.click(160, 100);
    let before = rig.area_of_live_cells();
    rig.click_in_menu_bar(&["View", "Drag to pan"]);
    rig.plain_drag(&[(200, 60), (180, 60)]);
    assert_eq!((rig.population(), rig.area_of_live_cells().x), (1, before.x - 20));
    rig.press_keys(&[Key::Escape]);
    rig.click(200, 60);
    assert_eq!(rig.population(), 2);
}

#[test]
fn a_folder_is_in_counting_order_and_scrolls_by_the_wheel_and_the_arrows() {
    let mut rig = Rig::empty();
    for number in 1..=20 {
        rig.write_file(&format!("p{number}.rle"), format!("{number}o!"));
    }
    rig.press_keys(&[Key::Ctrl('o')]);
    assert!(rig.find("p2.rle").unwrap().y < rig.find("p10.rle").unwrap().y);
    rig.assert_does_not_show("p12.rle");

    rig.click_on("▼");
    rig.assert_shows("p12.rle");
    rig.mouse(Gesture::Wheel { up: false }, 60, 60);
    rig.assert_shows("p15.rle");
    rig.click_on("▲");
    rig.assert_does_not_show("p15.rle");
    rig.type_text("\n");
    assert_eq!(rig.population(), 1, "scrolling leaves the selection alone");
}
