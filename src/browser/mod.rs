//! The front end for a web page, as far as it can be written in Rust. The scripts in `web/` do the rest.
//!
//! ```text
//!                         Input
//! the page's thread  ------------>  the app's worker: Session (App and Monitor), and the canvas
//!   |    ^           <------------
//!   |    |               Output
//!   v    |
//! a worker for each running job (front_end), and one for a recording (recorder)
//! ```
//!
//! Workers share no memory, so each has its own copy of this program, and jobs travel as bytes. The page's thread runs
//! no Rust at all, which is why nothing here can freeze it.
//!
//! Only `bindings` knows of JavaScript. The rest is tested natively.

#[cfg(target_family = "wasm")]
mod bindings;
mod files;
mod fingers;
mod front_end;
mod job_queue;
mod keys;
mod messages;
mod picture;
mod recorder;
mod session;
mod start;
mod storage;
#[cfg(test)]
mod tests;
