//! The tests of reading and writing. [`samples`] and [`mangling`] are what the others share.

mod addresses;
mod apgcodes;
mod archives;
mod boards;
mod comments;
mod coordinates;
mod encodings;
mod larger_than_life;
mod library;
mod limits;
mod macrocell;
mod mangling;
mod mcell_and_dblife;
mod pictures;
mod properties;
mod reading;
mod rule_files;
mod samples;
mod saving;
mod soup_ids;
