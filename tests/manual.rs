//! The manual says what the program does.

#![cfg(target_os = "linux")]

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;

use common::{BINARY, Folder};

const PAGES_WITH_COMMANDS: [&str; 9] = [
    "README.md",
    "docs/first-steps.md",
    "docs/using.md",
    "docs/building.md",
    "docs/commands.md",
    "docs/formats.md",
    "docs/web.md",
    "docs/teachers.md",
    "docs/search.md",
];
/// In the list of keys that `--help` prints, each action starts at this column.
const ACTION_COLUMN: usize = 18;

fn in_repository(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn read_page(name: &str) -> String {
    std::fs::read_to_string(in_repository(name)).unwrap()
}

/// The lines of the manual's `sh` blocks in order, except for those that build the program.
fn commands_in_manual() -> Vec<String> {
    let mut commands = Vec::new();
    for name in PAGES_WITH_COMMANDS {
        let mut is_in_block = false;
        for line in read_page(name).lines() {
            if line.starts_with("```") {
                is_in_block = line == "```sh";
            } else if is_in_block && !line.starts_with("cargo") {
                commands.push(line.to_string());
            }
        }
    }
    commands
}

/// A command that opens the window passes if it gets as far as wanting a display.
#[test]
fn every_command_runs_as_written() {
    let folder = Folder::new();
    for name in ["assets", "tests"] {
        std::os::unix::fs::symlink(in_repository(name), folder.path(name)).unwrap();
    }
    // `--resume` needs an autosave.
    folder.write("life13h/drawing-1.rle", "3o!");
    let folder_of_binary = Path::new(BINARY).parent().unwrap();
    let search_path = format!("{}:{}", folder_of_binary.display(), std::env::var("PATH").unwrap());

    let commands = commands_in_manual();
    assert!(commands.len() > 15);
    for command in commands {
        let output = Command::new("bash")
            .args(["-o", "pipefail", "-c", &command])
            .current_dir(folder.path(""))
            .env_remove("DISPLAY")
            .env("PATH", &search_path)
            .env("HOME", folder.path(""))
            .env("XDG_STATE_HOME", folder.path(""))
            .output()
            .unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() || stderr.contains("cannot open a window"), "{command}: {stderr}");
    }
}

#[test]
fn the_table_of_keys_is_the_programs_own() {
    let help = Folder::new().succeed("--help");
    let (_, list_of_keys) = help.split_once("Keys in the window:\n").unwrap();
    let mut rows = String::new();
    for line in list_of_keys.lines() {
        let (key, action) = line.split_at(ACTION_COLUMN);
        rows += &format!("| {} | {action} |\n", key.trim());
    }
    let whole_table = format!("|---|\n{rows}\n");
    assert!(read_page("docs/using.md").contains(&whole_table), "docs/using.md should have:\n{rows}");
}
