//! An X server of one test's own, and the tools that run on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    Atom, ConnectionExt as _, CreateWindowAux, EventMask, SELECTION_NOTIFY_EVENT, SelectionNotifyEvent,
    SelectionRequestEvent, Window as WindowId, WindowClass,
};
use x11rb::rust_connection::RustConnection;

use crate::common::{Folder, Picture, signal, wait_for};

/// A process that is ended when its test is.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let is_running = matches!(self.0.try_wait(), Ok(None));
        if is_running {
            // The test may have stopped the process, and a stopped process cannot end.
            signal("CONT", &self.0);
            signal("TERM", &self.0);
            let _ = self.0.wait();
        }
    }
}

pub struct Desktop {
    /// This comes before the server, so that it is ended first.
    window_manager: Option<Process>,
    pub server: Process,
    pub display: String,
    pub folder: Folder,
}

impl Desktop {
    /// Starts a 1920x1200 screen with a window manager. The program's window is 1280x960 there.
    pub fn new() -> Self {
        let mut desktop = Self::without_window_manager("1920x1200x24");
        let ready_file = desktop.folder.path("ready");
        let startup_command = format!("touch {}", ready_file.display());
        desktop.window_manager = Some(desktop.spawn("openbox", &["--startup", &startup_command]));
        wait_for("the window manager", || std::fs::remove_file(&ready_file).is_ok());
        desktop
    }

    /// `screen` is the width, the height and the colour depth, as in `800x600x24`.
    pub fn without_window_manager(screen: &str) -> Self {
        // With `-displayfd`, Xvfb picks a free display and prints its number when it is ready.
        let child = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", screen])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Process(child.expect("Xvfb is installed"));
        let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines();
        let display_number = lines.next().unwrap().unwrap();
        Self { window_manager: None, server, display: format!(":{display_number}"), folder: Folder::new() }
    }

    fn spawn(&self, program: &str, arguments: &[&str]) -> Process {
        let child = Command::new(program)
            .args(arguments)
            .env("DISPLAY", &self.display)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        Process(child.expect(program))
    }

    /// Runs a command line, which is split at spaces, and returns its output if it succeeded.
    pub fn tool_output(&self, line: &str) -> Option<Vec<u8>> {
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        let output = command.args(words).env("DISPLAY", &self.display).output().expect(line);
        if output.status.success() { Some(output.stdout) } else { None }
    }

    pub fn tool_text(&self, line: &str) -> Option<String> {
        let text = String::from_utf8(self.tool_output(line)?).unwrap();
        Some(text.trim().into())
    }

    /// Runs a command line that must succeed, and returns its output.
    pub fn run_tool(&self, line: &str) -> String {
        self.tool_text(line).expect(line)
    }

    /// Puts text on the clipboard. The text stays there for as long as the returned process is kept.
    pub fn offer_text(&self, text: &str) -> Process {
        self.folder.write("offered.txt", text);
        let path = self.folder.path("offered.txt");
        let owner = self.spawn("xclip", &["-quiet", "-selection", "clipboard", path.to_str().unwrap()]);
        self.wait_for_clipboard_ending(text);
        owner
    }

    pub fn wait_for_clipboard_ending(&self, ending: &str) {
        wait_for(&format!("{ending} on the clipboard"), || {
            self.tool_text("xclip -o -selection clipboard").is_some_and(|text| text.ends_with(ending))
        });
    }

    /// Returns the picture that the `render` command makes.
    pub fn render(&self, arguments: &str) -> Picture {
        self.folder.succeed(&format!("render {arguments} -o expected.png"));
        self.folder.read_png("expected.png")
    }
}

/// A connection by which a test plays the part of another program.
pub struct X11Client {
    pub connection: RustConnection,
    pub root: WindowId,
}

impl X11Client {
    pub fn connect(desktop: &Desktop) -> Self {
        let (connection, screen_number) = x11rb::connect(Some(&desktop.display)).unwrap();
        let root = connection.setup().roots[screen_number].root;
        Self { connection, root }
    }

    pub fn atom(&self, name: &str) -> Atom {
        self.connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    /// Creates a hidden window that owns the named selection, and so receives the requests for it.
    pub fn own_selection(&self, name: &str) -> WindowId {
        let connection = &self.connection;
        let window = connection.generate_id().unwrap();
        let attributes = CreateWindowAux::new();
        connection
            .create_window(0, window, self.root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &attributes)
            .unwrap();
        connection
            .set_selection_owner(window, self.atom(name), x11rb::CURRENT_TIME)
            .unwrap()
            .check()
            .unwrap();
        window
    }

    /// Tells the program that asked for a selection that its request has been carried out.
    pub fn confirm(&self, request: &SelectionRequestEvent) {
        let notification = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            sequence: 0,
            time: request.time,
            requestor: request.requestor,
            selection: request.selection,
            target: request.target,
            property: request.property,
        };
        self.connection.send_event(false, request.requestor, EventMask::NO_EVENT, notification).unwrap();
        self.connection.flush().unwrap();
    }
}
