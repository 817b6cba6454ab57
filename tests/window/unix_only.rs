//! Signals, pipes and the X server's own features, which mean nothing to a program under Wine.

use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt as _, PropMode, Window as WindowId};
use x11rb::wrapper::ConnectionExt as _;

use crate::common::{signal, wait_for};
use crate::desktop::{Desktop, X11Client};
use crate::window::{CHIN_ROWS, Window};

#[test]
#[ignore = "needs Xvfb"]
fn a_sixteen_bit_display_is_refused_in_words() {
    let desktop = Desktop::without_window_manager("800x600x16");
    let output = desktop.folder.command("").env("DISPLAY", &desktop.display).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("16-bit"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_hangup_saves_and_an_untouched_board_replaces_nothing() {
    let desktop = Desktop::new();
    let window = Window::open(&desktop, "--cells 0 -o drawing.rle");
    window.click(300, 300);
    wait_for("the autosave", || desktop.folder.path("state/life13h").exists());
    signal("HUP", &window.process.0);
    assert_eq!(window.wait_for_report()["population"], 1);
    let drawing = desktop.folder.read("drawing.rle");
    assert!(drawing.ends_with("\no!\n"));

    let window = Window::open(&desktop, "--cells 0 -o drawing.rle");
    window.press("q");
    let exit = window.wait_for_exit();
    assert_eq!(exit.status, Some(0), "{exit:?}");
    assert!(exit.stderr.contains("left as it was"), "{exit:?}");
    assert_eq!(desktop.folder.read("drawing.rle"), drawing);
}

#[test]
#[ignore = "needs Xvfb"]
fn losing_the_display_saves_and_reports() {
    let desktop = Desktop::new();
    let window = Window::open(&desktop, "--seed 1 --paused -o last.rle");
    window.wait_for_picture(&desktop.render("--seed 1"), CHIN_ROWS);
    signal("TERM", &desktop.server.0);
    let exit = window.wait_for_exit();
    assert_eq!(exit.status, Some(1), "{exit:?}");
    assert!(exit.stderr.contains("display was lost"), "{exit:?}");
    assert_eq!(exit.report()["population"], 4000);
    assert_eq!(desktop.folder.read("last.rle"), desktop.folder.succeed("run --seed 1 -o -"));
}

fn under_nohup(command: &Command) -> Command {
    let mut nohup = Command::new("nohup");
    nohup.arg(command.get_program()).args(command.get_args()).current_dir(command.get_current_dir().unwrap());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => nohup.env(name, value),
            None => nohup.env_remove(name),
        };
    }
    nohup
}

fn ignores_hangups(process: &Child) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.id())).unwrap();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    let ignored_signals = u64::from_str_radix(mask.trim(), 16).unwrap();
    // SIGHUP is the first signal, and so the lowest bit.
    ignored_signals & 1 != 0
}

#[test]
#[ignore = "needs Xvfb"]
fn nohup_still_shields_it() {
    let desktop = Desktop::new();
    let window = Window::open_with(&desktop, under_nohup(&desktop.folder.command("--paused --json")));
    assert!(ignores_hangups(&window.process.0));
    signal("HUP", &window.process.0);
    window.press("space");
    assert_eq!(window.quit()["generation"], 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_pipe_that_nobody_reads_does_not_hold_up_quitting() {
    let desktop = Desktop::new();
    desktop.run_tool(&format!("mkfifo {}", desktop.folder.path("pipe.rle").display()));
    let window = Window::open(&desktop, "--paused -o pipe.rle");
    window.press("q");
    let exit = window.wait_for_exit();
    assert_eq!(exit.status, Some(1), "{exit:?}");
    assert!(exit.stderr.contains("nothing is reading"), "{exit:?}");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_is_larger_on_a_dense_screen() {
    let desktop = Desktop::without_window_manager("3840x2160x24");
    let client = X11Client::connect(&desktop);
    let property = AtomEnum::RESOURCE_MANAGER;
    let setting = b"Xft.dpi:\t192\n";
    let request = client.connection.change_property8(
        PropMode::REPLACE,
        client.root,
        property,
        AtomEnum::STRING,
        setting,
    );
    request.unwrap().check().unwrap();
    assert!(Window::open(&desktop, "--paused").has_size("2560x1920"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_frozen_owner_of_the_clipboard_freezes_nothing() {
    let desktop = Desktop::new();
    let owner = desktop.offer_text("3o!");
    let window = Window::open(&desktop, "block --paused");
    let title = window.title();
    signal("STOP", &owner.0);
    window.press("ctrl+v ctrl+a ctrl+c r");
    window.wait_for_new_title(&title);
    signal("CONT", &owner.0);
    desktop.wait_for_clipboard_ending("2o$2o!");
    window.quit();
}

/// Plays the part of a clipboard manager: waits until a program that is ending asks it to save the clipboard, and
/// returns the text that it then fetches.
fn save_clipboard_on_request(client: &X11Client, manager: WindowId) -> String {
    let connection = &client.connection;
    let clipboard = client.atom("CLIPBOARD");
    let text_type = client.atom("UTF8_STRING");
    let property = client.atom("SAVED_TEXT");
    let request = loop {
        if let Event::SelectionRequest(request) = connection.wait_for_event().unwrap() {
            break request;
        }
    };

    // A real manager is not instant, and a program that does not wait for it has gone by then.
    thread::sleep(Duration::from_millis(10));
    connection.convert_selection(manager, clipboard, text_type, property, x11rb::CURRENT_TIME).unwrap();
    connection.flush().unwrap();
    while !matches!(connection.wait_for_event().unwrap(), Event::SelectionNotify(_)) {}
    let reply =
        connection.get_property(true, manager, property, text_type, 0, 1024).unwrap().reply().unwrap();
    client.confirm(&request);
    String::from_utf8(reply.value).unwrap()
}

#[test]
#[ignore = "needs Xvfb"]
fn copied_text_outlives_the_program_under_a_clipboard_manager() {
    let desktop = Desktop::new();
    let client = X11Client::connect(&desktop);
    let manager = client.own_selection("CLIPBOARD_MANAGER");
    let manager_thread = thread::spawn(move || save_clipboard_on_request(&client, manager));

    let window = Window::open(&desktop, "block --paused");
    window.xdotool("key --delay 0 ctrl+a ctrl+c ctrl+q");
    window.wait_for_report();
    wait_for("the clipboard manager to be asked", || manager_thread.is_finished());
    let text = manager_thread.join().unwrap();
    assert!(text.trim_end().ends_with("2o$2o!"), "{text}");
}
