//! The keyboard and the mouse.

use crate::desktop::Desktop;
use crate::window::{CHIN_ROWS, Window};

const LAPTOP_SCREEN: &str = "1366x768x24";

#[test]
#[ignore = "needs Xvfb"]
fn no_short_press_or_tap_is_lost_even_with_no_window_manager() {
    let desktop = Desktop::without_window_manager(LAPTOP_SCREEN);
    let window = Window::open(&desktop, "--paused --fps 1");
    assert!(window.has_size("936x702"));
    // The right button and the space bar each step one generation.
    window.xdotool("mousemove --window WINDOW 200 200 click --repeat 40 --delay 1 3");
    window.xdotool("key --repeat 40 --delay 1 space");
    assert_eq!(window.quit()["generation"], 80);
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_follow_german_french_and_russian_layouts() {
    // The numbers are places on the keyboard. 12 is the third digit, which makes a soup, and 27 is where R is.
    // The two shortcuts are each layout's own Ctrl+N, which clears the board, and Ctrl+Z, which undoes that.
    for (layout, keys, population) in [
        ("de", "12 ctrl+57 ctrl+29", 19_200),
        ("fr", "shift+12 ctrl+57 ctrl+25", 19_200),
        ("ru", "12 27 ctrl+57 ctrl+52", 4000),
    ] {
        let desktop = Desktop::without_window_manager(LAPTOP_SCREEN);
        desktop.run_tool(&format!("setxkbmap {layout}"));
        let window = Window::open(&desktop, "--paused --cells 0");
        // Alt+F4 cannot overtake the keys, as a request from the window manager might.
        window.press(&format!("{keys} alt+F4"));
        assert_eq!(window.wait_for_report()["population"], population, "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn alt_and_altgr_set_off_no_shortcut() {
    let desktop = Desktop::without_window_manager(LAPTOP_SCREEN);
    desktop.run_tool("setxkbmap de");
    let window = Window::open(&desktop, "--seed 1 --paused");
    // 108 is AltGr and 24 is Q, which together type an at sign.
    window.xdotool("key alt+r keydown 108 key 24 keyup 108 key space alt+F4");
    let report = window.wait_for_report();
    assert_eq!(report["seed"], 1);
    assert_eq!(report["generation"], 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_alone_changes_the_colours_and_a_restart_keeps_them() {
    // A menu is bright, in white and in amber, and the soup behind it is mostly dark.
    let is_menu = |[red, ..]: [u8; 3]| red > 90;
    let desktop = Desktop::new();
    let window = Window::open(&desktop, "--seed 1 --paused --window 1280x960");
    window.click(655, 78);
    window.wait_for_colour("the Look menu", 850, 400, is_menu);
    window.click(720, 208);
    window.wait_for_colour("the choice of Amber", 850, 400, |colour| !is_menu(colour));
    window.click(155, 80);
    window.wait_for_colour("the File menu, which ends with Quit", 320, 468, is_menu);
    window.click(170, 468);
    assert_eq!(window.wait_for_report()["population"], 4000);
    assert_eq!(desktop.folder.read("config/life13h/settings.toml"), "scheme = \"amber\"\n");

    let window = Window::open(&desktop, "--seed 1 --paused");
    window.wait_for_picture(&desktop.render("--seed 1 --scheme amber"), CHIN_ROWS);
}
