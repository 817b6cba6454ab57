//! The VGA adapter in mode 13h.
//!
//! The screen is 320x200 pixels of one byte each. A byte is not a colour but the number of an *entry* in the DAC,
//! a table of 256 colours that is also called the palette. Writing to one entry changes every pixel that uses it.

mod dac;
pub mod font;
mod framebuffer;

pub use dac::{Dac, Rgb6, colour, colour_distance};
pub use framebuffer::{Framebuffer, HEIGHT, VGA_SCREEN, WIDTH, offset_of};
