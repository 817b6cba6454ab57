//! Opens the address of a pattern on another site. Nothing is fetched, so it has to hold the cells, or name a pattern
//! that is built in.

use super::error::ReadError;
use super::library::LibraryPattern;
use super::text::display::{excerpt, single_line};
use super::writers::Format;
use crate::life::NamedObject;
use crate::link_address::PatternAddress;

/// The text of a file that has the same pattern.
pub fn as_file(address: PatternAddress) -> Result<String, ReadError> {
    match address {
        PatternAddress::Cells { rle, rule, name } => {
            let mut text = String::new();
            if let Some(name) = name {
                text += &format!("#N {}\n", single_line(&name));
            }
            if let Some(rule) = rule {
                text += &format!("#r {}\n", single_line(&rule));
            }
            Ok(text + &rle)
        }
        PatternAddress::Named(name) => {
            if let Some(entry) = LibraryPattern::find(&name) {
                return Ok(Format::lossless_text(&entry.pattern));
            }
            match NamedObject::find(&name) {
                Some(object) => Ok(object.code.into()),
                None => Err(ReadError::new(format!(
                    "{} is not built in, and nothing is fetched; download its file, and open that",
                    excerpt(&name)
                ))),
            }
        }
    }
}
