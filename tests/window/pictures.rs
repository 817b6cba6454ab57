//! What the window shows, at each size, compared with what the `render` command draws.

use crate::common::{Picture, wait_for};
use crate::desktop::Desktop;
use crate::window::{CHIN_ROWS, Window, pixels_in};

/// The chin is larger in a window that fills the 1920x1200 screen.
const FULL_SCREEN_CHIN_ROWS: usize = CHIN_ROWS * 1200 / 960;

#[test]
#[ignore = "needs Xvfb"]
fn the_window_shows_the_soup_reseeds_and_closes_cleanly() {
    let desktop = Desktop::new();
    let window = Window::open(&desktop, "--cells 4000 --fps 10 --seed 1 --paused -o last.rle");
    window.wait_for_picture(&desktop.render("--seed 1"), CHIN_ROWS);

    window.press("r");
    let title = window.wait_for_new_title("life13h - Seed 1");
    let seed = title.strip_prefix("life13h - Seed ").unwrap();
    let expected = desktop.render(&format!("--seed {seed}"));
    window.wait_for_picture(&expected, CHIN_ROWS);

    window.xdotool("windowminimize --sync WINDOW windowactivate --sync WINDOW");
    window.wait_for_picture(&expected, CHIN_ROWS);

    window.close();
    assert_eq!(window.wait_for_report()["seed"].to_string(), seed);
    assert_eq!(desktop.folder.read("last.rle"), desktop.folder.succeed(&format!("run --seed {seed} -o -")));
    // Watching soups leaves no autosave. On Windows the settings are in the same folder.
    let stored = std::fs::read_dir(desktop.folder.path("state/life13h")).into_iter().flatten();
    for file in stored {
        assert_eq!(file.unwrap().file_name(), "settings.toml");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn resizing_and_the_controls_on_the_case_work() {
    let desktop = Desktop::new();
    let window = Window::open(&desktop, "--seed 1 --paused");
    let click_power_button = || window.click(1194, 928);
    let click_full_screen_button = || window.click(1056, 928);
    let is_tube_dark =
        |picture: &Picture| pixels_in(picture, 200..1000, 200..700).iter().all(|&[_, green, _]| green < 60);

    wait_for("the soup", || window.shows(|picture| !is_tube_dark(picture)));
    click_power_button();
    wait_for("a dark tube", || window.shows(is_tube_dark));
    click_power_button();
    click_full_screen_button();
    window.wait_for_picture(&desktop.render("--seed 1 --window 1920x1200"), FULL_SCREEN_CHIN_ROWS);
    window.press("F11");
    window.wait_for_picture(&desktop.render("--seed 1"), CHIN_ROWS);
    window.xdotool("mousemove 0 0 windowsize WINDOW 701 480");
    window.wait_for_picture(&desktop.render("--seed 1 --window 701x480"), CHIN_ROWS / 2);

    // A screenshot has the window's size, and replaces no other file.
    desktop.folder.write("life13h-0001.png", "mine");
    window.press("F12");
    window.quit();
    assert_eq!(desktop.folder.read("life13h-0001.png"), "mine");
    assert_eq!(desktop.folder.read_png("life13h-0002.png").width, 701);
}

#[test]
#[ignore = "needs Xvfb"]
fn it_starts_in_full_screen_and_one_key_leaves_it() {
    for desktop in [Desktop::new(), Desktop::without_window_manager("1920x1200x24")] {
        let window = Window::open(&desktop, "--fullscreen --seed 1 --paused");
        // The picture shows that the program, and not only the X server, knows of the new size.
        window.wait_for_picture(&desktop.render("--seed 1 --window 1920x1200"), FULL_SCREEN_CHIN_ROWS);
        window.press("F11");
        wait_for("the ordinary size", || window.has_size("1280x960"));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_camera_flags_give_the_same_picture_as_in_render() {
    // The window may also show a message near the bottom of the screen.
    let ignored_rows = 170;
    let desktop = Desktop::new();
    for flags in ["--seed 1 --zoom 3 --center -40,25", "gosper-gun --zoom 1:2", "lwss --follow --zoom 12"] {
        let window = Window::open(&desktop, &format!("{flags} --paused"));
        window.wait_for_picture(&desktop.render(flags), ignored_rows);
    }
}
