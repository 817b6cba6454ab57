//! A small TOML file that is changed in place, keeping whatever else is in it.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use toml_edit::DocumentMut;

use super::{AtomicFile, files};

const MOST_BYTES: u64 = 1 << 20;

/// A file that is not there is an empty one.
pub fn read(path: &Path) -> Result<DocumentMut> {
    let parse = || {
        ensure!(path.is_file(), "it is not an ordinary file");
        let mut bytes = Vec::new();
        File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MOST_BYTES, "it is over the limit of 1 MiB");
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        text.parse().map_err(|error: toml_edit::TomlError| {
            let line = error.span().map_or(0, |span| {
                text.as_bytes()[..span.start].iter().filter(|&&byte| byte == b'\n').count()
            });
            anyhow::anyhow!("line {}: {}", line + 1, error.message())
        })
    };
    if path.exists() { parse().with_context(|| files::shown(path)) } else { Ok(DocumentMut::new()) }
}

/// A damaged file is put aside as `NAME.damaged`, since somebody may have typed it.
pub fn change(path: &Path, edit: impl FnOnce(&mut DocumentMut)) -> Result<()> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut document = match read(path) {
            Ok(document) => document,
            Err(_) if path.is_file() => {
                fs::rename(path, path.with_added_extension("damaged")).map(|()| DocumentMut::new())?
            }
            Err(error) => return Err(anyhow::anyhow!("{}", error.root_cause())),
        };
        edit(&mut document);
        let mut file = AtomicFile::create(path)?;
        file.write_all(document.to_string().as_bytes())?;
        Ok(file.commit()?)
    };
    write().with_context(|| files::cannot_write(path))
}
