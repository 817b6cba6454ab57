//! The files that the window reads and writes: autosaves, settings, saves and recordings.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::common::{Folder, eventually, signal, wait_for};
use crate::desktop::Desktop;
use crate::window::Window;

/// A file's name starts with this while it is being written.
const TEMPORARY_PREFIX: &str = ".life13h-";

fn has_autosave(folder: &Folder, population: u64) -> bool {
    let Ok(entries) = fs::read_dir(folder.path("state/life13h")) else { return false };
    for entry in entries.flatten() {
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX) {
            continue;
        }
        if let Ok(bytes) = fs::read(entry.path())
            && let Ok(pattern) = life13h::Pattern::parse(bytes)
            && pattern.to_world().unwrap().population() == population
        {
            return true;
        }
    }
    false
}

/// Counts the whole frames of a GIF that may still be being written.
fn count_gif_frames(path: &Path) -> usize {
    let Ok(decoder) = gif::Decoder::new(File::open(path).unwrap()) else { return 0 };
    decoder.into_iter().take_while(Result::is_ok).count()
}

#[test]
#[ignore = "needs Xvfb"]
fn an_autosave_of_the_first_release_is_resumed() {
    let desktop = Desktop::new();
    desktop.folder.write(
        "state/life13h/drawing-1798181468-a7714613-0.rle",
        include_str!("../stored/drawing-1798181468-a7714613-0.rle"),
    );
    let report = Window::open(&desktop, "--resume").quit();
    assert_eq!(report["population"], 3);
}

#[test]
#[ignore = "needs Xvfb"]
fn stored_settings_are_obeyed() {
    let desktop = Desktop::new();
    desktop.folder.write("config/life13h/settings.toml", include_str!("../stored/settings.toml"));
    let expected = desktop.render("--seed 1 --scheme paper --look sharp --no-bezel --window 800x600");
    Window::open(&desktop, "--seed 1 --paused").wait_for_picture(&expected, 0);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_drawing_survives_the_death_of_the_program_and_of_the_display() {
    let mut first_desktop = Desktop::new();
    let window = Window::open(&first_desktop, "--cells 0");
    window.click(640, 160);
    wait_for("the autosave", || has_autosave(&first_desktop.folder, 1));
    signal("KILL", &window.process.0);
    drop(window);

    let window = Window::open(&first_desktop, "--resume");
    window.click(300, 300);
    wait_for("the second autosave", || has_autosave(&first_desktop.folder, 2));
    signal("TERM", &first_desktop.server.0);
    drop(window);

    let mut second_desktop = Desktop::new();
    std::mem::swap(&mut first_desktop.folder, &mut second_desktop.folder);
    let report = Window::open(&second_desktop, "--resume").quit();
    assert_eq!(report["population"], 2);
    assert_eq!(report["bounds"]["y"], -11);
}

#[test]
#[ignore = "needs Xvfb"]
fn old_temporary_files_are_removed_at_the_start() {
    let desktop = Desktop::new();
    let folder = &desktop.folder;
    let in_our_folders = ["state/life13h/.life13h-old001", "config/life13h/.life13h-old002"];
    let in_the_users_folder = ".life13h-old003";
    let last_week = SystemTime::now() - Duration::from_secs(7 * 24 * 60 * 60);
    for name in [in_our_folders[0], in_our_folders[1], in_the_users_folder] {
        folder.write(name, "half a drawing");
        let file = File::options().write(true).open(folder.path(name)).unwrap();
        file.set_modified(last_week).unwrap();
    }
    let recent = "state/life13h/.life13h-new001";
    folder.write(recent, "another window's drawing");

    let window = Window::open(&desktop, "--paused");
    for name in in_our_folders {
        wait_for(&format!("{name} to go"), || !folder.path(name).exists());
    }
    window.quit();
    assert!(folder.path(in_the_users_folder).exists());
    assert!(folder.path(recent).exists());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_save_that_fails_while_quitting_says_so() {
    let desktop = Desktop::new();
    let window = Window::open(&desktop, "--paused");
    window.press("ctrl+s");
    window.xdotool("type nowhere/a");
    window.xdotool("key --delay 0 Return ctrl+q");
    let exit = window.wait_for_exit();
    assert_eq!(exit.status, Some(1), "{exit:?}");
    assert!(exit.stderr.contains("cannot write"), "{exit:?}");
}

#[test]
#[ignore = "needs Xvfb"]
fn closing_the_window_on_a_drawing_that_cannot_be_autosaved_says_so() {
    let desktop = Desktop::new();
    desktop.folder.write("state/life13h", "a plain file in the place of the state folder");
    let window = Window::open(&desktop, "--cells 0");
    window.click(300, 300);
    let is_light = |colour: [u8; 3]| colour.iter().all(|&channel| channel > 120);
    window.wait_for_colour("the dialog with the error", 300, 510, is_light);
    window.close();

    let exit = window.wait_for_exit();
    assert_eq!(exit.status, Some(1), "{exit:?}");
    assert!(exit.stderr.contains("not being autosaved"), "{exit:?}");
    assert!(exit.stderr.contains("cannot write"), "{exit:?}");
    assert_eq!(exit.report()["population"], 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_recording_grows_with_the_generations_and_is_finished_on_quitting() {
    let desktop = Desktop::new();
    let folder = &desktop.folder;
    let window = Window::open(&desktop, "--seed 1 --paused --look sharp --window 640x480");
    window.press("F9");
    let temporary_name = eventually("the recording to start", || {
        folder.names().into_iter().find(|name| name.starts_with(TEMPORARY_PREFIX))
    });
    // A busy recorder skips frames, so the number of steps that this takes is not known.
    wait_for("three frames", || {
        window.press("space");
        count_gif_frames(&folder.path(&temporary_name)) >= 3
    });
    window.quit();

    assert!(!folder.path(&temporary_name).exists());
    let decoder = gif::Decoder::new(File::open(folder.path("life13h-0001.gif")).unwrap()).unwrap();
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert!(frames.len() >= 3, "{} frames", frames.len());
    assert_eq!([frames[0].width, frames[0].height], [640, 480]);
}
