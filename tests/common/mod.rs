//! Runs the real binary in a folder of its own.

// Each test file uses a different part.
#![allow(dead_code)]

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_life13h");

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = std::fs::read_dir(self.0.path())
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// The program, with no display and with arguments split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let other = std::env::var("LIFE13H_TEST_PROGRAM").unwrap_or_default();
        let mut program = other.split_whitespace();
        let mut command = Command::new(program.next().unwrap_or(BINARY));
        command.args(program.chain(arguments.split_whitespace())).current_dir(self.0.path());
        command.env_remove("DISPLAY").env("XDG_STATE_HOME", self.path("state"));
        command.env("XDG_CONFIG_HOME", self.path("config")).env("APPDATA", self.path("state"));
        command.env("XDG_DATA_HOME", self.path("data")).env_remove("LIFE13H_RULES");
        command
    }

    /// The exit status, standard output and standard error.
    pub fn run(&self, arguments: &str) -> (i32, String, String) {
        let output = self.command(arguments).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    pub fn succeed(&self, arguments: &str) -> String {
        let (status, out, errors) = self.run(arguments);
        assert_eq!(status, 0, "{arguments}: {errors}");
        out
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.succeed(&format!("{arguments} --json"))).unwrap()
    }
}

/// The width, height and RGB pixels of a PNG.
pub fn decode_png(bytes: &[u8]) -> (u32, u32, Vec<[u8; 3]>) {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut data = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut data).unwrap();
    (frame.width, frame.height, data.as_chunks().0.to_vec())
}

/// Asks again and again until there is an answer, for up to 20 seconds.
pub fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let answer = (0..400).find_map(|_| {
        ask().or_else(|| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            None
        })
    });
    answer.unwrap_or_else(|| panic!("gave up waiting for {what}"))
}

pub fn signal(name: &str, process: &std::process::Child) {
    let kill = format!("kill -{name} {}", process.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}
