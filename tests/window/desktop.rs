//! An X server of a test's own, and the program's window on it.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use x11rb::connection::Connection;
use x11rb::rust_connection::RustConnection;

use crate::common::{Folder, decode_png, eventually, signal};

/// A process that is ended when its test is.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            signal("CONT", &self.0);
            signal("TERM", &self.0);
            let _ = self.0.wait();
        }
    }
}

pub struct Desktop {
    manager: Option<Process>,
    pub server: Process,
    pub display: String,
    pub folder: Folder,
}

impl Desktop {
    pub fn bare(screen: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", screen])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Process(server.spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { manager: None, server, display: format!(":{number}"), folder: Folder::new() }
    }

    pub fn new() -> Self {
        let mut desktop = Self::bare("1920x1200x24");
        let ready = desktop.folder.path("ready");
        desktop.manager =
            Some(desktop.spawn(&["openbox", "--startup", &format!("touch {}", ready.display())]));
        eventually("the window manager", || std::fs::remove_file(&ready).ok());
        desktop
    }

    /// A connection to the server, and its root window.
    pub fn connect(&self) -> (RustConnection, u32) {
        let (connection, screen) = x11rb::connect(Some(&self.display)).unwrap();
        let root = connection.setup().roots[screen].root;
        (connection, root)
    }

    fn spawn(&self, words: &[&str]) -> Process {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).env("DISPLAY", &self.display).stdout(Stdio::null()).stderr(Stdio::null());
        Process(command.spawn().unwrap())
    }

    /// Runs a tool, with arguments split at spaces, and returns its output if it succeeded.
    pub fn tool(&self, line: &str) -> Option<Vec<u8>> {
        let words: Vec<_> = line.split_whitespace().collect();
        let output =
            Command::new(words[0]).args(&words[1..]).env("DISPLAY", &self.display).output().expect(line);
        output.status.success().then_some(output.stdout)
    }

    pub fn text(&self, line: &str) -> Option<String> {
        self.tool(line).map(|bytes| String::from_utf8(bytes).unwrap().trim().into())
    }

    /// Puts text on the clipboard, for as long as the result is kept.
    pub fn offer_text(&self, text: &str) -> Process {
        self.folder.write("offered.txt", text);
        let file = self.folder.path("offered.txt");
        let owner = self.spawn(&["xclip", "-quiet", "-selection", "clipboard", file.to_str().unwrap()]);
        eventually("the clipboard", || self.text("xclip -o -selection clipboard"));
        owner
    }

    pub fn open(&self, arguments: &str) -> Window<'_> {
        self.open_with(self.folder.command(&format!("{arguments} --json")))
    }

    pub fn open_with(&self, mut command: Command) -> Window<'_> {
        command
            .env("DISPLAY", &self.display)
            .env("XMODIFIERS", "@im=ibus")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let process = Process(command.spawn().unwrap());
        let id = eventually("the window", || {
            self.text(&format!("xdotool search --onlyvisible --pid {}", process.0.id()))
        });
        let window = Window { desktop: self, process, id };
        window.xdotool("windowfocus --sync WINDOW");
        window
    }

    /// The pixels that `render` gives.
    pub fn rendered(&self, arguments: &str) -> Vec<[u8; 3]> {
        self.folder.succeed(&format!("render {arguments} -o expected.png"));
        decode_png(&std::fs::read(self.folder.path("expected.png")).unwrap()).2
    }
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    pub process: Process,
    pub id: String,
}

impl Window<'_> {
    pub fn xdotool(&self, arguments: &str) -> String {
        self.desktop.text(&format!("xdotool {}", arguments.replace("WINDOW", &self.id))).expect(arguments)
    }

    pub fn click(&self, x: i32, y: i32) {
        self.xdotool(&format!("mousemove --window WINDOW {x} {y} click 1"));
    }

    pub fn capture(&self) -> Option<(u32, u32, Vec<[u8; 3]>)> {
        self.desktop
            .tool(&format!("import -silent -window {} -quality 10 png24:-", self.id))
            .map(|png| decode_png(&png))
    }

    /// Waits until all but `margin` bottom rows of the window are exactly these pixels.
    pub fn await_picture(&self, expected: &[[u8; 3]], margin: usize) {
        eventually("the picture", || {
            let (width, _, pixels) = self.capture().filter(|(.., pixels)| pixels.len() == expected.len())?;
            let compared = ..pixels.len() - margin * width as usize;
            (pixels[compared] == expected[compared]).then_some(())
        });
    }

    pub fn await_title_change(&self, old: &str) -> String {
        eventually("a new title", || Some(self.xdotool("getwindowname WINDOW")).filter(|title| title != old))
    }

    /// Waits for a clean exit, and returns the closing report.
    pub fn report(mut self) -> Value {
        assert!(eventually("the exit", || self.process.0.try_wait().unwrap()).success());
        let mut report = String::new();
        self.process.0.stdout.take().unwrap().read_to_string(&mut report).unwrap();
        serde_json::from_str(&report).unwrap()
    }

    /// Waits for the exit, and returns its status and what was said on standard error.
    pub fn ending(mut self) -> (Option<i32>, String) {
        let status = eventually("the exit", || self.process.0.try_wait().unwrap());
        (status.code(), std::io::read_to_string(self.process.0.stderr.take().unwrap()).unwrap())
    }

    pub fn quit(self) -> Value {
        self.xdotool("key q");
        self.report()
    }
}
