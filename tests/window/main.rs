//! Tests of the real window.
//!
//! Each test starts an X server of its own. They need Xvfb, openbox, xdotool, wmctrl, xclip, setxkbmap and
//! ImageMagick's `import`, and so run only with `--ignored`. `LIFE13H_TEST_PROGRAM` names another binary to test,
//! after its runner if it needs one, such as the `wine` script beside this file.
//!
//! Keys and clicks reach the program by different connections, so one can overtake the other. A test that mixes them
//! waits in between until the window shows the result.

#![cfg(target_os = "linux")]

// These modules are the tools.
#[path = "../common/mod.rs"]
mod common;
mod desktop;
mod window;

// These modules are the tests.
mod clipboard;
mod drag_and_drop;
mod files;
mod input;
mod pictures;
mod unix_only;
