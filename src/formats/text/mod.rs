//! Gets plain text out of the bytes of a file, in the order of the modules' use: [`unpack`], [`decode`],
//! [`markup`], and then [`lines`] as the text is read.

mod decode;
mod html;
pub mod lines;
mod markup;
mod rtf;
mod unpack;

use std::borrow::Cow;

pub use unpack::unpack;

use super::ReadError;
use super::limits::Limits;

/// Returns text whose lines end in `\n` alone. Clean ASCII is not copied.
pub fn plain_text<'a>(unpacked: &'a [u8], limits: &Limits) -> Result<Cow<'a, str>, ReadError> {
    // Every byte has a meaning in Windows-1252, so none is lost, and a byte-order mark overrules it.
    // UTF-8 with no mark comes out as garbled signs, which tidying mends.
    let (text, ..) = encoding_rs::WINDOWS_1252.decode(unpacked);
    decode::tidy(text, limits).map(markup::to_plain)
}
