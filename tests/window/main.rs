//! The real window. Each test starts an X server of its own, and needs Xvfb, openbox, xdotool, wmctrl,
//! xclip, setxkbmap and ImageMagick's `import`: run with `--ignored`. `LIFE13H_TEST_PROGRAM` names another
//! binary to test, after its runner if it needs one, such as the `wine` script beside this file.

#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;
mod desktop;
mod unix_only;

use common::{decode_png, eventually, signal};
use desktop::Desktop;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, SelectionRequestEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

#[test]
#[ignore = "needs Xvfb"]
fn the_window_shows_the_soup_reseeds_and_closes_cleanly() {
    let desktop = Desktop::new();
    let window = desktop.open("--cells 4000 --fps 10 --seed 1 --paused -o last.rle");
    // The lamp on the chin shows that this one is paused.
    window.await_picture(&desktop.rendered("--seed 1"), 64);
    window.xdotool("key r");
    let title = window.await_title_change("life13h - Seed 1");
    let seed = title.strip_prefix("life13h - Seed ").unwrap();
    let expected = desktop.rendered(&format!("--seed {seed}"));
    window.await_picture(&expected, 64);
    window.xdotool("windowminimize --sync WINDOW windowactivate --sync WINDOW");
    window.await_picture(&expected, 64);

    desktop.tool(&format!("wmctrl -i -c {}", window.id)).unwrap();
    assert_eq!(window.report()["seed"].to_string(), seed);
    assert_eq!(desktop.folder.read("last.rle"), desktop.folder.succeed(&format!("run --seed {seed} -o -")));
    assert!(!desktop.folder.path("state/life13h").exists());
}

#[test]
#[ignore = "needs Xvfb"]
fn no_short_press_or_tap_is_lost_even_with_no_window_manager() {
    let desktop = Desktop::bare("1366x768x24");
    let window = desktop.open("--paused --fps 1");
    assert!(window.xdotool("getwindowgeometry WINDOW").ends_with("936x702"));
    window.xdotool("mousemove --window WINDOW 200 200 click --repeat 40 --delay 1 3");
    window.xdotool("key --repeat 40 --delay 1 space");
    assert_eq!(window.quit()["generation"], 80);
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_follow_german_french_and_russian_layouts() {
    // Key codes are places on the keyboard: 12 is the third of the digit row, and 27 is where R is.
    for (layout, keys, population) in [
        ("de", "12 ctrl+57 ctrl+29", 19_200),
        ("fr", "shift+12 ctrl+57 ctrl+25", 19_200),
        ("ru", "12 27 ctrl+57 ctrl+52", 4000),
    ] {
        let desktop = Desktop::bare("1366x768x24");
        desktop.tool(&format!("setxkbmap {layout}")).unwrap();
        let window = desktop.open("--paused --cells 0");
        // Alt+F4 cannot overtake the keys, as a request from the window manager might.
        window.xdotool(&format!("key {keys} alt+F4"));
        assert_eq!(window.report()["population"], population, "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn resizing_and_the_controls_on_the_case_work() {
    let desktop = Desktop::new();
    let window = desktop.open("--seed 1 --paused");
    window.click(1194, 928);
    eventually("a dark tube", || {
        window.capture().filter(|(.., pixels)| {
            pixels[200 * 1280..700 * 1280]
                .chunks(1280)
                .all(|row| row[200..1000].iter().all(|pixel| pixel[1] < 60))
        })
    });
    window.click(1194, 928);
    window.click(1056, 928);
    window.await_picture(&desktop.rendered("--seed 1 --window 1920x1200"), 80);
    window.xdotool("key F11");
    window.await_picture(&desktop.rendered("--seed 1"), 64);
    window.xdotool("mousemove 0 0 windowsize WINDOW 701 480");
    window.await_picture(&desktop.rendered("--seed 1 --window 701x480"), 32);

    desktop.folder.write("life13h-0001.png", "mine");
    window.xdotool("key F12");
    window.quit();
    assert_eq!(desktop.folder.read("life13h-0001.png"), "mine");
    assert_eq!(decode_png(&std::fs::read(desktop.folder.path("life13h-0002.png")).unwrap()).0, 701);
}

#[test]
#[ignore = "needs Xvfb"]
fn an_autosave_of_the_first_release_is_resumed() {
    let desktop = Desktop::new();
    std::fs::create_dir_all(desktop.folder.path("state/life13h")).unwrap();
    desktop.folder.write(
        "state/life13h/drawing-1798181468-a7714613-0.rle",
        include_str!("../stored/drawing-1798181468-a7714613-0.rle"),
    );
    assert_eq!(desktop.open("--resume").quit()["population"], 3);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_clipboard_works_both_ways() {
    let desktop = Desktop::new();
    let _owner = desktop.offer_text("2o$obo$2bo$2b2o!");
    let window = desktop.open("--cells 0 --seed 1");
    // On Windows the first move only tells where the pointer was when the window appeared.
    window
        .xdotool("mousemove --window WINDOW 590 300 sleep 0.5 mousemove --window WINDOW 600 300 key ctrl+v");
    let is_yellow = |pixel: &[u8; 3]| pixel[0] > 200 && pixel[1] > 200 && pixel[2] < 120;
    eventually("the floating cells", || {
        window.capture().filter(|(.., pixels)| pixels[280 * 1280..320 * 1280].iter().any(is_yellow))
    });
    window.xdotool("key greater sleep 0.2 click 1 sleep 0.2");
    window.xdotool("key ctrl+a ctrl+c");
    eventually("our RLE", || {
        desktop.text("xclip -o -selection clipboard").filter(|text| text.ends_with("2b2o$3bo$3o$o!"))
    });
    window.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn it_starts_in_full_screen_and_one_key_leaves_it() {
    for desktop in [Desktop::new(), Desktop::bare("1920x1200x24")] {
        let window = desktop.open("--fullscreen");
        let await_size = |size| {
            eventually(size, || window.xdotool("getwindowgeometry WINDOW").ends_with(size).then_some(()))
        };
        await_size("1920x1200");
        window.xdotool("sleep 0.2 key F11");
        await_size("1280x960");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_alone_changes_the_colours_and_a_restart_keeps_them() {
    let desktop = Desktop::new();
    let window = desktop.open("--seed 1 --paused --window 1280x960");
    // Look, Amber, File and Quit.
    for (x, y) in [(685, 78), (720, 246), (155, 80), (170, 520)] {
        window.xdotool("sleep 0.2");
        window.click(x, y);
    }
    assert_eq!(window.report()["population"], 4000);
    assert_eq!(desktop.folder.read("config/life13h/settings.toml"), "scheme = \"amber\"\n");
    desktop.open("--seed 1 --paused").await_picture(&desktop.rendered("--seed 1 --scheme amber"), 64);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_camera_flags_give_the_same_picture_as_in_render() {
    let desktop = Desktop::new();
    for flags in ["--seed 1 --zoom 3 --center -40,25", "gosper-gun --zoom 1:2", "lwss --follow --zoom 12"] {
        let window = desktop.open(&format!("{flags} --paused"));
        window.await_picture(&desktop.rendered(flags), 170);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_recording_holds_each_generation_and_is_finished_on_quitting() {
    let desktop = Desktop::new();
    let window = desktop.open("glider --paused --look sharp --window 640x480");
    window.xdotool("key F9 sleep 0.5 key space sleep 0.5 key space sleep 0.5");
    assert_eq!(window.quit()["generation"], 2);
    let file = std::fs::File::open(desktop.folder.path("life13h-0001.gif")).unwrap();
    let frames: Vec<_> = gif::Decoder::new(file).unwrap().into_iter().map(Result::unwrap).collect();
    assert!(frames.len() >= 3, "{} frames", frames.len());
    assert_eq!((frames[0].width, frames[0].height), (640, 480));
}

#[test]
#[ignore = "needs Xvfb"]
fn alt_and_altgr_set_off_no_shortcut() {
    let desktop = Desktop::bare("1366x768x24");
    desktop.tool("setxkbmap de").unwrap();
    let window = desktop.open("--seed 1 --paused");
    // 108 is AltGr and 24 is Q, which together type an at sign.
    window.xdotool("key alt+r keydown 108 key 24 keyup 108 key space alt+F4");
    let report = window.report();
    assert_eq!([&report["seed"], &report["generation"]], [1, 1]);
}

/// Plays the part of a file manager, as the XDND specification describes it.
#[test]
#[ignore = "needs Xvfb"]
fn a_dropped_file_opens() {
    let desktop = Desktop::new();
    desktop.folder.write("a line.rle", "7o!");
    let window = desktop.open("--seed 1 --paused");
    let (connection, root) = desktop.connect();
    let atom = |name: &str| connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (source, target) = (connection.generate_id().unwrap(), window.id.parse().unwrap());
    connection
        .create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default())
        .unwrap();
    connection.set_selection_owner(source, atom("XdndSelection"), 0u32).unwrap();
    let property = |name| {
        let asked = connection.get_property(false, target, atom(name), AtomEnum::ANY, 0, 1);
        asked.ok()?.reply().ok()?.value32()?.next()
    };
    eventually("the window to take drops", || property("XdndAware"));
    let listener = property("XdndProxy").unwrap_or(target);
    for (message, data) in [
        ("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]),
        ("XdndPosition", [source, 0, 0, 0, atom("XdndActionCopy")]),
        ("XdndDrop", [source, 0, 0, 0, 0]),
    ] {
        let event = ClientMessageEvent::new(32, target, atom(message), data);
        connection.send_event(false, listener, EventMask::NO_EVENT, event).unwrap().check().unwrap();
    }
    let SelectionRequestEvent { time, requestor, selection, target, property, .. } =
        eventually("the request for the file", || match connection.poll_for_event().unwrap()? {
            Event::SelectionRequest(request) => Some(request),
            _ => None,
        });
    let address = format!("file://{}\r\n", desktop.folder.path("a%20line.rle").display());
    connection.change_property8(PropMode::REPLACE, requestor, property, target, address.as_bytes()).unwrap();
    let response_type = SELECTION_NOTIFY_EVENT;
    let answer =
        SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target, property };
    connection.send_event(false, requestor, EventMask::NO_EVENT, answer).unwrap().check().unwrap();
    window.await_title_change("life13h - Seed 1");
    assert_eq!(window.quit()["population"], 7);
}

#[test]
#[ignore = "needs Xvfb"]
fn stored_settings_are_obeyed() {
    let desktop = Desktop::new();
    std::fs::create_dir_all(desktop.folder.path("config/life13h")).unwrap();
    desktop.folder.write("config/life13h/settings.toml", include_str!("../stored/settings.toml"));
    let expected = desktop.rendered("--seed 1 --scheme paper --look sharp --no-bezel --window 800x600");
    desktop.open("--seed 1 --paused").await_picture(&expected, 0);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_drawing_survives_the_death_of_the_program_and_of_the_display() {
    let mut first = Desktop::new();
    let has_saved = |desktop: &Desktop, cells: u64| {
        let files = std::fs::read_dir(desktop.folder.path("state/life13h")).ok()?.flatten();
        // A hidden file is still being written.
        let files = files.filter(|file| !file.file_name().to_string_lossy().starts_with('.'));
        let mut saved =
            files.filter_map(|file| life13h::Pattern::parse(std::fs::read(file.path()).ok()?).ok());
        saved.any(|pattern| pattern.to_world().unwrap().population() == cells).then_some(())
    };
    let window = first.open("--cells 0");
    window.click(640, 160);
    eventually("the autosave", || has_saved(&first, 1));
    signal("KILL", &window.process.0);
    drop(window);

    let window = first.open("--resume");
    window.click(300, 300);
    eventually("the second autosave", || has_saved(&first, 2));
    signal("TERM", &first.server.0);
    drop(window);

    let mut second = Desktop::new();
    std::mem::swap(&mut first.folder, &mut second.folder);
    let report = second.open("--resume").quit();
    assert_eq!([&report["population"], &report["bounds"]["y"]], [2, -14]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_save_that_fails_while_quitting_says_so() {
    let desktop = Desktop::new();
    let window = desktop.open("--paused");
    window.xdotool("key ctrl+s type nowhere/a");
    window.xdotool("key --delay 0 Return ctrl+q");
    let (status, said) = window.ending();
    assert!(status == Some(1) && said.contains("cannot write"), "{said}");
}
