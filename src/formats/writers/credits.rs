//! Writes a pattern's name, author and comments, each after its format's tag.

use std::io::{self, Write};

use crate::formats::printable;
use crate::life::Credits;

pub fn write_credits(
    credits: &Credits,
    [name, author, comment]: [&str; 3],
    out: &mut impl Write,
) -> io::Result<()> {
    // A bare `#N` would mean Life's own rule.
    let lines = [(name, &credits.name), (author, &credits.author)].into_iter().filter_map(|(tag, text)| {
        Some((tag, text.as_ref().filter(|text| !printable(text).trim().is_empty())?))
    });
    for (tag, text) in lines.chain(credits.comments.iter().map(|text| (comment, text))) {
        writeln!(out, "{}", format!("{tag} {}", printable(text)).trim_end())?;
    }
    Ok(())
}
