//! Saving the cells alone as a picture.

use std::fs;

use super::rig::Rig;
use crate::app::Key;
use crate::export::decode_gif;

#[test]
fn the_ending_of_the_name_asks_for_the_cells_alone() {
    let mut rig = Rig::with_file("#N Blinker\nx = 3, y = 1\n3o!");
    for name in ["a.plain.png", "a.PLAIN.gif", "a.svg"] {
        rig.save_as(name);
    }

    let png = fs::read(rig.path_of("a.plain.png")).unwrap();
    let info = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap().info().clone();
    assert_eq!(info.width * info.height, 5 * 3 * 16 * 16);
    let (frames, _) = decode_gif(&fs::read(rig.path_of("a.PLAIN.gif")).unwrap());
    assert_eq!((frames.len(), frames[0].len()), (2, 5 * 5 * 16 * 16));
    assert!(rig.read_file("a.svg").contains("<title>Blinker</title>"));
}

#[test]
fn the_dialog_tells_the_endings() {
    let mut rig = Rig::empty();
    rig.press_keys(&[Key::Ctrl('s')]);
    rig.assert_shows(".plain.png, .plain.gif or .svg");
}

#[test]
fn an_empty_board_has_no_plain_picture() {
    let mut rig = Rig::empty();
    rig.save_as("a.svg");
    rig.assert_shows("no cells to draw");
    assert!(!rig.path_of("a.svg").exists());
}
