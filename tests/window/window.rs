//! Drives the program's window as a user would, and looks at what it shows.

use std::io::read_to_string;
use std::ops::Range;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::common::{Picture, eventually, wait_for};
use crate::desktop::{Desktop, Process};

/// At 1280x960, this many rows at the bottom hold the lamp and the counters, which `render` draws differently.
pub const CHIN_ROWS: usize = 64;
/// A colour is averaged over a square of this side, which evens out the scan lines and the shadow mask.
const SAMPLE_SIDE: usize = 12;

pub struct Window<'a> {
    desktop: &'a Desktop,
    pub process: Process,
    pub id: u32,
}

/// How the program ended.
#[derive(Debug)]
pub struct Exit {
    /// This is `None` if a signal ended the program.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Exit {
    pub fn report(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

impl<'a> Window<'a> {
    /// Starts the program, and waits until its window has the focus.
    pub fn open(desktop: &'a Desktop, arguments: &str) -> Self {
        Self::open_with(desktop, desktop.folder.command(&format!("{arguments} --json")))
    }

    pub fn open_with(desktop: &'a Desktop, mut command: Command) -> Self {
        command.env("DISPLAY", &desktop.display).stdout(Stdio::piped()).stderr(Stdio::piped());
        // This names an input method that is not running, which would crash minifb if the program let it.
        command.env("XMODIFIERS", "@im=ibus");
        let process = Process(command.spawn().unwrap());
        let search = format!("xdotool search --onlyvisible --pid {}", process.0.id());
        let id = eventually("the window", || desktop.tool_text(&search)).parse().unwrap();
        let window = Self { desktop, process, id };
        window.xdotool("windowfocus --sync WINDOW");
        window
    }

    /// Runs xdotool, with the window's id in place of the word `WINDOW`.
    pub fn xdotool(&self, arguments: &str) -> String {
        let arguments = arguments.replace("WINDOW", &self.id.to_string());
        self.desktop.run_tool(&format!("xdotool {arguments}"))
    }

    /// Presses keys in turn, named as in `ctrl+a Return`.
    pub fn press(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    pub fn move_mouse(&self, x: usize, y: usize) {
        self.xdotool(&format!("mousemove --window WINDOW {x} {y}"));
    }

    pub fn click(&self, x: usize, y: usize) {
        self.xdotool(&format!("mousemove --window WINDOW {x} {y} click 1"));
    }

    /// Does what the close button in the title bar does.
    pub fn close(&self) {
        self.desktop.run_tool(&format!("wmctrl -i -c {}", self.id));
    }

    /// `size` is as in `1280x960`.
    pub fn has_size(&self, size: &str) -> bool {
        self.xdotool("getwindowgeometry WINDOW").ends_with(size)
    }

    pub fn title(&self) -> String {
        self.xdotool("getwindowname WINDOW")
    }

    pub fn wait_for_new_title(&self, old_title: &str) -> String {
        wait_for("a new title", || self.title() != old_title);
        self.title()
    }

    /// Whether the window can be captured, and its picture meets the condition.
    pub fn shows(&self, condition: impl Fn(&Picture) -> bool) -> bool {
        let capture = format!("import -silent -window {} -quality 10 png24:-", self.id);
        let Some(png) = self.desktop.tool_output(&capture) else { return false };
        condition(&Picture::from_png(&png))
    }

    /// Waits until the window has exactly the expected pixels, except in some rows at the bottom.
    pub fn wait_for_picture(&self, expected: &Picture, ignored_rows: usize) {
        let compared = ..expected.width * (expected.height - ignored_rows);
        let is_expected = |picture: &Picture| {
            picture.width == expected.width
                && picture.height == expected.height
                && picture.pixels[compared] == expected.pixels[compared]
        };
        wait_for("the expected picture", || self.shows(is_expected));
    }

    /// Waits until the colour around a point, as red, green and blue, meets the condition.
    pub fn wait_for_colour(&self, what: &str, x: usize, y: usize, condition: impl Fn([u8; 3]) -> bool) {
        wait_for(what, || self.shows(|picture| condition(average_colour(picture, x, y))));
    }

    pub fn wait_for_exit(mut self) -> Exit {
        let child = &mut self.process.0;
        let status = eventually("the exit", || child.try_wait().unwrap());
        Exit {
            status: status.code(),
            stdout: read_to_string(child.stdout.take().unwrap()).unwrap(),
            stderr: read_to_string(child.stderr.take().unwrap()).unwrap(),
        }
    }

    /// Waits for a successful exit, and returns the closing report.
    pub fn wait_for_report(self) -> Value {
        let exit = self.wait_for_exit();
        assert_eq!(exit.status, Some(0), "{exit:?}");
        exit.report()
    }

    pub fn quit(self) -> Value {
        self.press("q");
        self.wait_for_report()
    }
}

pub fn pixels_in(picture: &Picture, columns: Range<usize>, rows: Range<usize>) -> Vec<[u8; 3]> {
    let mut pixels = Vec::new();
    for y in rows {
        let row = &picture.pixels[y * picture.width..];
        pixels.extend(&row[columns.clone()]);
    }
    pixels
}

fn average_colour(picture: &Picture, x: usize, y: usize) -> [u8; 3] {
    let reach = SAMPLE_SIDE / 2;
    let pixels = pixels_in(picture, x - reach..x + reach, y - reach..y + reach);
    [0, 1, 2].map(|channel| {
        let sum: usize = pixels.iter().map(|pixel| usize::from(pixel[channel])).sum();
        (sum / pixels.len()) as u8
    })
}
