//! The VGA adapter, in mode 13h and in the Super VGA modes.
//!
//! In mode 13h the screen is 320x200 pixels of one byte each. A byte is not a colour but the number of an *entry* in the DAC,
//! a table of 256 colours that is also called the palette. Writing to one entry changes every pixel that uses it.

mod dac;
pub mod font;
mod framebuffer;
mod lookup;
mod resolution;

pub use dac::{Dac, Rgb6, colour, colour_distance};
pub use framebuffer::Framebuffer;
pub use lookup::look_up;
pub use resolution::{Resolution, VGA_SCREEN};
