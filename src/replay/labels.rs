//! Labels, arrows, and the scripts of forum posts.

use super::*;
use crate::formats::script::Script;
use crate::monitor_state::Lamp;
use crate::scene::Zoom;
use crate::scene::palette::GRID_LINE;

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

fn script_in(rig: &Rig, name: &str) -> Script {
    Script::in_comments(&load_pattern(&rig.path_of(name)).credits.comments)
}

#[test]
fn labels_and_arrows_are_put_on_by_mouse_move_with_the_camera_and_are_saved() {
    let mut rig = Rig::empty();
    rig.click_in_menu_bar(&["Edit", "Add or change a label"]);
    rig.wait(0.5);
    rig.click(100, 60);
    rig.type_text("Look here\n");
    rig.click_in_menu_bar(&["Edit", "Add or remove an arrow"]);
    rig.wait(0.5);
    rig.plain_drag(&[(100, 70), (130, 100)]);
    rig.plain_drag(&[(135, 100), (137, 100)]);
    rig.save_as("a");
    let script = script_in(&rig, "a.rle");
    assert_eq!((script.labels[0].at, script.labels[0].text.as_str()), (cell_at(100, 60), "Look here"));
    assert_eq!((script.arrows[0].tail, script.arrows[0].point), (cell_at(100, 70), cell_at(130, 100)));

    let before = rig.find("Look here").unwrap();
    rig.press_keys(&[Key::Left]);
    assert_eq!(rig.find("Look here"), Some(VgaPos::new(before.x + 16, before.y)));

    rig.click_in_menu_bar(&["Edit", "Add or remove an arrow"]);
    rig.wait(0.5);
    rig.click(146, 100);
    rig.click_in_menu_bar(&["Edit", "Add or change a label"]);
    rig.wait(0.5);
    rig.click_on("Look here");
    rig.click_on("Remove");
    assert!(rig.app.origin().credits.comments.is_empty());
    rig.press_keys(&[Key::Ctrl('z')]);
    rig.assert_shows("Look here");
}

#[test]
fn a_label_stays_on_its_cell_through_any_format() {
    // With no position, LifeViewer counts from the top-left cell, so this is the glider's lowest right cell.
    let mut rig = Rig::with_file(&format!("#C [[ THEME Blues LABEL 2 2 8 \"Nose\" ]]\n{GLIDER}"));
    for name in ["b.rle", "b.mc", "b.cells"] {
        rig.save_as(name);
        rig.press_keys(&[Key::Enter]);
        let mut other = Rig::with_file(&rig.read_file(name));
        other.save_as("c.rle");
        let script = script_in(&other, "c.rle");
        assert_eq!(script.labels[0].at, other.world().bounds().unwrap().max, "{name}");
        other.press_keys(&[Key::Function(2)]);
        other.assert_shows("but not carried out: THEME");
        rig.press_keys(&[Key::Home]);
        rig.type_text(if rig.lamp() == Lamp::Running { " " } else { "" });
    }
}

#[test]
fn a_script_sets_the_view_and_the_pace_of_its_own_pattern_only() {
    let script = "#C [[ ZOOM 4 X 10 Y -5 GRID AUTOSTART GPS 20 STEP 7 STOP 30 LOOP 100 ]]";
    let mut rig = Rig::with_file(&format!("{script}\n{GLIDER}"));
    let viewport = rig.app.viewport();
    assert_eq!(
        (viewport.zoom(), viewport.cell_at(VGA_SCREEN.centre())),
        (Zoom::of_pixels(4), CellPos::new(10, -5))
    );
    assert!(rig.area_of(|entry| entry == GRID_LINE).is_some());
    rig.wait(0.16);
    assert_eq!(rig.generation(), 21);
    rig.wait(1.0);
    assert_eq!((rig.generation(), rig.lamp()), (30, Lamp::Paused));
    rig.type_text("\n");
    rig.wait(0.51);
    assert_eq!(rig.generation(), 100);
    rig.wait(0.05);
    assert_eq!((rig.generation(), rig.lamp()), (0, Lamp::Running));

    rig.type_text("r");
    rig.wait(1.01);
    assert_eq!(rig.generation(), 10);
}

#[test]
fn a_description_shows_for_a_while_below_the_pattern() {
    let mut rig = Rig::empty();
    rig.write_file("a.rle", format!("#C [[ GRID ]]\n#C The smallest spaceship.\n{GLIDER}"));
    rig.drop_file("a.rle");
    assert!(rig.find("The smallest spaceship.").unwrap().y > rig.area_of_live_cells().bottom());
    rig.wait(6.0);
    rig.assert_does_not_show("The smallest spaceship.");
}
