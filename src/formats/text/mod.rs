//! Gets lines of plain text out of the bytes of a file.
//!
//! [`unpack()`] undoes gzip, [`decode()`] makes text of the bytes, [`markup`] undoes HTML and the like, and
//! [`lines`] undoes quoting and typography as each line is read.

pub mod bad_bytes;
mod decode;
pub mod display;
mod html;
pub mod lines;
pub mod markup;
mod rtf;
mod unpack;

pub use decode::{Text, decode};
pub use unpack::{is_zip, refuse_known_binary_types, unpack};
