//! Signals, pipes and the X server's own settings, which mean nothing to a program under Wine.

use std::process::Command;

use x11rb::protocol::xproto::{AtomEnum, PropMode};
use x11rb::wrapper::ConnectionExt as _;

use crate::common::{self, eventually, signal};
use crate::desktop::Desktop;

#[test]
#[ignore = "needs Xvfb"]
fn a_sixteen_bit_display_is_refused_in_words() {
    let desktop = Desktop::bare("800x600x16");
    let output = desktop.folder.command("").env("DISPLAY", &desktop.display).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("16-bit"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_hangup_saves_and_an_untouched_board_replaces_nothing() {
    let desktop = Desktop::new();
    let window = desktop.open("--cells 0 -o drawing.rle");
    window.click(300, 300);
    eventually("the autosave", || desktop.folder.path("state/life13h").exists().then_some(()));
    signal("HUP", &window.process.0);
    assert_eq!(window.report()["population"], 1);
    let drawing = desktop.folder.read("drawing.rle");
    assert!(drawing.ends_with("\no!\n"));

    let window = desktop.open("--cells 0 -o drawing.rle");
    window.xdotool("key q");
    let (status, said) = window.ending();
    assert!(status == Some(0) && said.contains("left as it was"), "{said}");
    assert_eq!(desktop.folder.read("drawing.rle"), drawing);
}

#[test]
#[ignore = "needs Xvfb"]
fn losing_the_display_saves_and_reports() {
    let desktop = Desktop::new();
    let mut window = desktop.open("--seed 1 --paused -o last.rle");
    window.await_picture(&desktop.rendered("--seed 1"), 64);
    let report = window.process.0.stdout.take().unwrap();
    signal("TERM", &desktop.server.0);
    let (status, said) = window.ending();
    assert!(status == Some(1) && said.contains("display was lost"), "{said}");
    assert_eq!(serde_json::from_reader::<_, serde_json::Value>(report).unwrap()["population"], 4000);
    assert_eq!(desktop.folder.read("last.rle"), desktop.folder.succeed("run --seed 1 -o -"));
}

#[test]
#[ignore = "needs Xvfb"]
fn nohup_still_shields_it() {
    let desktop = Desktop::new();
    let mut command = Command::new("nohup");
    command.args([common::BINARY, "--paused", "--json"]).env("HOME", desktop.folder.path(""));
    command.env_remove("XDG_CONFIG_HOME");
    let window = desktop.open_with(command);
    signal("HUP", &window.process.0);
    window.xdotool("sleep 0.3 key space");
    assert_eq!(window.quit()["generation"], 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_pipe_that_nobody_reads_does_not_hold_up_quitting() {
    let desktop = Desktop::new();
    desktop.tool(&format!("mkfifo {}", desktop.folder.path("pipe.rle").display())).unwrap();
    let window = desktop.open("--paused -o pipe.rle");
    window.xdotool("key q");
    let (status, said) = window.ending();
    assert!(status == Some(1) && said.contains("nothing is reading"), "{said}");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_is_larger_on_a_dense_screen() {
    let desktop = Desktop::bare("3840x2160x24");
    let (connection, root) = desktop.connect();
    let (name, kind) = (AtomEnum::RESOURCE_MANAGER, AtomEnum::STRING);
    connection
        .change_property8(PropMode::REPLACE, root, name, kind, b"Xft.dpi:\t192\n")
        .unwrap()
        .check()
        .unwrap();
    let window = desktop.open("--paused");
    assert!(window.xdotool("getwindowgeometry WINDOW").ends_with("2560x1920"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_frozen_owner_of_the_clipboard_freezes_nothing() {
    let desktop = Desktop::new();
    let owner = desktop.offer_text("3o!");
    let window = desktop.open("block --paused");
    let title = window.xdotool("getwindowname WINDOW");
    signal("STOP", &owner.0);
    window.xdotool("key ctrl+v ctrl+a ctrl+c r");
    window.await_title_change(&title);
    signal("CONT", &owner.0);
    eventually("our RLE", || {
        desktop.text("xclip -o -selection clipboard").filter(|text| text.ends_with("2o$2o!"))
    });
    window.quit();
}
