//! Copying and pasting between the window and other programs.

use crate::common::{Picture, wait_for};
use crate::desktop::Desktop;
use crate::window::{Window, pixels_in};

fn is_yellow([red, green, blue]: [u8; 3]) -> bool {
    red > 150 && green > 150 && blue < 120
}

fn is_white(colour: [u8; 3]) -> bool {
    colour.iter().all(|&channel| channel > 150)
}

#[test]
#[ignore = "needs Xvfb"]
fn the_clipboard_works_both_ways() {
    let desktop = Desktop::new();
    let _owner = desktop.offer_text("2o$obo$2bo$2b2o!");
    let window = Window::open(&desktop, "--cells 0 --seed 1");
    let has_cursor = |picture: &Picture| pixels_in(picture, 560..640, 280..320).into_iter().any(is_yellow);
    wait_for("the cursor", || {
        // On Windows the first move only tells where the mouse was when the window appeared.
        window.move_mouse(590, 300);
        window.move_mouse(600, 300);
        window.shows(has_cursor)
    });

    // Pasted cells are yellow until they are placed.
    window.press("ctrl+v");
    window.wait_for_colour("the top left cell", 562, 229, is_yellow);
    window.press("greater");
    window.wait_for_colour("the top right cell of the turned pattern", 665, 229, is_yellow);
    window.xdotool("click 1");
    window.wait_for_colour("the placed cell", 665, 229, is_white);

    window.press("ctrl+a ctrl+c");
    desktop.wait_for_clipboard_ending("2b2o$3bo$3o$o!");
    window.quit();
}
