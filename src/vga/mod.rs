//! The adapter in mode 13h: 64,000 bytes and a palette.

mod dac;
pub mod font;
mod framebuffer;

pub use dac::{Dac, Rgb6, colour, contrast};
pub use framebuffer::{Framebuffer, HEIGHT, SCREEN, WIDTH};
