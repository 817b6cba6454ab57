//! Reads and writes pattern files. A file's format is told from its content, never from its name.
//!
//! ```text
//! bytes --archive--> one file --text--> lines --rule_files--> the rest --find--> a reader --readers--> Pattern
//!        (if a zip)                            (takes out @RULE)        (best fit)
//! ```
//!
//! An [`image_file`] and an [`address`] take short cuts.
//!
//! [`read`](mod@read) is the way in, [`single_file`] runs the steps, and [`writers`] go the other way. Nothing
//! here touches a disk: a file is a name and bytes. A [`challenge`] holds a pattern, and a pattern may hold a [`script`].

mod address;
mod archive;
mod behaviour;
pub mod challenge;
mod error;
mod file_names;
mod find;
mod image_file;
mod library;
mod limits;
mod loaded;
mod read;
mod readers;
mod rle_syntax;
mod rule_field;
mod rule_files;
pub mod script;
mod single_file;
#[cfg(test)]
mod tests;
mod text;
mod text_file;
mod writers;

pub use archive::Archive;
pub use behaviour::Behaviour;
pub use error::ReadError;
pub use file_names::{
    counting_order, has_challenge_extension, has_pattern_extension, has_zip_extension, may_be_opened,
};
pub use library::{LIBRARY, LibraryPattern, where_to_find};
pub use limits::MAX_RULE_BYTES;
pub use loaded::LoadedPattern;
pub use read::{collect_bytes, read, read_with_rule_search};
pub use readers::apgcode::is_apgcode;
pub use readers::soup_id::{is_soup_id, soup_id_text};
pub use rule_field::{RuleField, RuleRequest};
pub use rule_files::{FetchedFile, RuleSearch, RuleSource, may_name_rule_file};
pub use text::display::{excerpt, printable};
pub use writers::{Format, write_file};
