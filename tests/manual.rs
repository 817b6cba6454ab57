//! The manual says what the program does.

#![cfg(target_os = "linux")]

mod common;

use std::path::Path;
use std::process::Command;

use common::{BINARY, Folder};

fn page(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
}

/// A command that opens the window passes if it gets as far as wanting a display.
#[test]
fn every_command_runs_as_written() {
    let folder = Folder::new();
    std::os::unix::fs::symlink(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets"), folder.path("assets"))
        .unwrap();
    std::fs::create_dir_all(folder.path("life13h")).unwrap();
    folder.write("life13h/drawing-1.rle", "3o!");
    let path =
        format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let manual = ["README.md", "docs/first-steps.md", "docs/using.md", "docs/commands.md", "docs/formats.md"]
        .map(page)
        .concat();
    let blocks =
        manual.split("```sh\n").skip(1).flat_map(|rest| rest.lines().take_while(|line| *line != "```"));
    let commands: Vec<_> = blocks.filter(|line| !line.starts_with("cargo")).collect();
    assert!(commands.len() > 15);
    for line in commands {
        let mut shell = Command::new("bash");
        shell
            .args(["-o", "pipefail", "-c", line])
            .current_dir(folder.path(""))
            .env_remove("DISPLAY")
            .env("PATH", &path);
        let output =
            shell.env("HOME", folder.path("")).env("XDG_STATE_HOME", folder.path("")).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() || errors.contains("cannot open a window"), "{line}: {errors}");
    }
}

#[test]
fn the_table_of_keys_is_the_programs_own() {
    let help = Folder::new().succeed("--help");
    let keys = help.split_once("Keys in the window:\n").unwrap().1.lines();
    let table: String = keys
        .map(|line| line.split_at(18))
        .map(|(key, action)| format!("| {} | {action} |\n", key.trim()))
        .collect();
    assert!(
        page("docs/using.md").contains(&format!("|---|\n{table}\n")),
        "docs/using.md should have:\n{table}"
    );
}
