//! Helpers for the tests that run the real binary.

#![allow(dead_code, reason = "each test file uses a different part")]

use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_life13h");

/// Only a failing test waits this long, so the limit can allow for a very busy machine.
const WAIT_LIMIT: Duration = Duration::from_secs(90);
const WAIT_INTERVAL: Duration = Duration::from_millis(50);

/// A temporary folder, in which the program is run and keeps all its files.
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

    /// Writes a file, and makes any folders that its name includes.
    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    /// Returns the names of all that is in the folder, in order.
    pub fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for entry in std::fs::read_dir(self.0.path()).unwrap() {
            names.push(entry.unwrap().file_name().into_string().unwrap());
        }
        names.sort();
        names
    }

    /// Prepares to run the program with no display, and with none of the user's own files. The arguments are split
    /// at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        // The variable may name another binary to test, with its runner in front if it needs one.
        let other_program = std::env::var("LIFE13H_TEST_PROGRAM").unwrap_or_default();
        let mut program_words = other_program.split_whitespace();
        let mut command = Command::new(program_words.next().unwrap_or(BINARY));
        command
            .args(program_words)
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .env_remove("DISPLAY")
            .env_remove("LIFE13H_RULES")
            .env("XDG_STATE_HOME", self.path("state"))
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env("XDG_DATA_HOME", self.path("data"))
            .env("APPDATA", self.path("state"));
        command
    }

    /// Runs the program, and returns its exit status, its standard output and its standard error.
    pub fn run(&self, arguments: &str) -> (i32, String, String) {
        let output = self.command(arguments).output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        (output.status.code().unwrap(), stdout, stderr)
    }

    /// Runs the program, checks that it succeeded, and returns its standard output.
    pub fn succeed(&self, arguments: &str) -> String {
        let (status, stdout, stderr) = self.run(arguments);
        assert_eq!(status, 0, "{arguments}: {stderr}");
        stdout
    }

    /// Runs the program with `--json`, and returns its report.
    pub fn json(&self, arguments: &str) -> Value {
        let stdout = self.succeed(&format!("{arguments} --json"));
        serde_json::from_str(&stdout).unwrap()
    }

    pub fn read_png(&self, name: &str) -> Picture {
        Picture::from_png(&std::fs::read(self.path(name)).unwrap())
    }
}

pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// The pixels are in rows, and each is red, green and blue.
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub fn from_png(bytes: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        // This turns a palette's indexes into colours.
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut channels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut channels).unwrap();
        let (pixels, _) = channels.as_chunks();
        Self { width: frame.width as usize, height: frame.height as usize, pixels: pixels.to_vec() }
    }
}

/// Calls `attempt` until it gives a value, and returns that. `what` names the value in the message of a failure.
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + WAIT_LIMIT;
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(WAIT_INTERVAL);
    }
}

/// Waits until `condition` is true.
pub fn wait_for(what: &str, mut condition: impl FnMut() -> bool) {
    eventually(what, || if condition() { Some(()) } else { None });
}

/// Sends a signal, named as in `TERM`.
pub fn signal(name: &str, process: &Child) {
    // The shell has `kill` built in, where a small system may have no program of that name.
    let script = format!("kill -{name} {}", process.id());
    let status = Command::new("sh").args(["-c", &script]).status().unwrap();
    assert!(status.success());
}
