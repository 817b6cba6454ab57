//! Parses the TOML files that the program keeps.

use anyhow::{Result, anyhow};
use toml_edit::{DocumentMut, TomlError};

/// An error names its line.
pub fn parse_toml(bytes: &[u8]) -> Result<DocumentMut> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.parse().map_err(|error: TomlError| {
        let offset = error.span().map_or(0, |span| span.start);
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        anyhow!("line {line}: {}", error.message())
    })
}
