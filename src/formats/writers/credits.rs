//! Writes a pattern's name, author and comments, each after its format's tag.

use std::io::{self, Write};

use crate::formats::printable;
use crate::life::Credits;

pub fn write_credits(
    credits: &Credits,
    [name, author, comment]: [&str; 3],
    out: &mut impl Write,
) -> io::Result<()> {
    let lines =
        credits.name.iter().map(|text| (name, text)).chain(credits.author.iter().map(|text| (author, text)));
    for (tag, text) in lines.chain(credits.comments.iter().map(|text| (comment, text))) {
        writeln!(out, "{}", format!("{tag} {}", printable(text)).trim_end())?;
    }
    Ok(())
}
