//! Unpacks gzip, and names the other kinds of file that are not text.

use std::io::Read;

use flate2::bufread::MultiGzDecoder;
use infer::MatcherType;

use crate::formats::ReadError;
use crate::formats::limits::Limits;

pub fn unpack(mut bytes: Vec<u8>, limits: &Limits) -> Result<Vec<u8>, ReadError> {
    // A browser may compress an already compressed download.
    for _ in 0..2 {
        if infer::archive::is_gz(&bytes) {
            bytes = gunzip(&bytes, limits.unpacked_bytes)?;
        }
    }
    refuse_other_kinds(&bytes).map(|()| bytes)
}

fn gunzip(packed: &[u8], limit: u64) -> Result<Vec<u8>, ReadError> {
    let (mut decoder, mut unpacked) = (MultiGzDecoder::new(packed), Vec::new());
    let outcome = decoder.by_ref().take(limit + 1).read_to_end(&mut unpacked);
    // What follows a whole member and has no header of its own is padding.
    let is_padded = decoder.header().is_none() && !unpacked.is_empty();
    match outcome {
        Err(error) if !is_padded => {
            Err(ReadError::whole(format!("the gzip data is damaged or cut short ({error})")))
        }
        _ if unpacked.len() as u64 > limit => Err(ReadError::whole(format!(
            "the gzip data is over the limit of {} MiB for a file of this size; unpack it first",
            limit >> 20
        ))),
        _ => Ok(unpacked),
    }
}

fn refuse_other_kinds(bytes: &[u8]) -> Result<(), ReadError> {
    let start = &bytes[..bytes.len().min(8192)];
    // Some signatures are letters that a message may start with, such as the "BM" of a bitmap.
    let is_binary = start.iter().any(|&byte| byte < b'\t') || infer::archive::is_pdf(start);
    let Some(kind) = infer::get(start).filter(|_| is_binary) else { return Ok(()) };
    let what = match kind.matcher_type() {
        _ if kind.extension() == "rtf" => return Ok(()),
        MatcherType::Text => return Ok(()),
        MatcherType::Archive | MatcherType::Doc => "; take the pattern out of it first",
        _ => ", not a pattern",
    };
    Err(ReadError::whole(format!("this is a .{} file{what}", kind.extension())))
}
