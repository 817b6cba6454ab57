//! Writes a pattern's name, author and comments.

use std::io::{self, Write};

use crate::formats::text::display::single_line;
use crate::life::Credits;

/// What a format puts at the start of each kind of line.
pub struct CreditTags {
    name: &'static str,
    author: &'static str,
    comment: &'static str,
}

impl CreditTags {
    /// The tags of RLE and macrocell.
    pub const HASH: Self = Self { name: "#N", author: "#O", comment: "#C" };
    pub const PLAINTEXT: Self = Self { name: "!Name:", author: "!Author:", comment: "!" };
}

pub fn write_credits(credits: &Credits, tags: CreditTags, out: &mut impl Write) -> io::Result<()> {
    for (tag, text) in [(tags.name, &credits.name), (tags.author, &credits.author)] {
        // A blank name is left out, because a bare `#N` means Life's own rule.
        if let Some(text) = text
            && !single_line(text).is_empty()
        {
            write_tagged_line(tag, text, out)?;
        }
    }
    for comment in &credits.comments {
        write_tagged_line(tags.comment, comment, out)?;
    }
    Ok(())
}

pub fn write_tagged_line(tag: &str, text: &str, out: &mut impl Write) -> io::Result<()> {
    let text = single_line(text);
    if text.is_empty() { writeln!(out, "{tag}") } else { writeln!(out, "{tag} {text}") }
}
