//! Unpacks gzip, and names the other kinds of file that are not text.

use std::io::Read;

use flate2::bufread::MultiGzDecoder;
use infer::MatcherType;

use crate::formats::error::ReadError;
use crate::formats::limits::{Limits, MIB};

/// A browser may compress a download that is compressed already.
const MAX_GZIP_LAYERS: usize = 2;
/// The kind of a file is told from this much of its start.
const SIGNATURE_BYTES: usize = 8192;

/// Documents and spreadsheets are zips too, but they do not count, and are refused under their own names.
pub fn is_zip(bytes: &[u8]) -> bool {
    infer::get(start_of(bytes)).is_some_and(|file_type| file_type.extension() == "zip")
}

pub fn unpack(mut bytes: Vec<u8>, limits: &Limits) -> Result<Vec<u8>, ReadError> {
    for _ in 0..MAX_GZIP_LAYERS {
        if infer::archive::is_gz(&bytes) {
            bytes = gunzip(&bytes, limits.unpacked_bytes)?;
        }
    }
    Ok(bytes)
}

fn start_of(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(SIGNATURE_BYTES)]
}

fn gunzip(packed: &[u8], max_bytes: u64) -> Result<Vec<u8>, ReadError> {
    let mut decoder = MultiGzDecoder::new(packed);
    let mut unpacked = Vec::new();
    if let Err(error) = decoder.by_ref().take(max_bytes + 1).read_to_end(&mut unpacked) {
        // What follows a whole member, and has no header of its own, is only padding.
        let is_in_padding = decoder.header().is_none() && !unpacked.is_empty();
        if !is_in_padding {
            return Err(ReadError::new(format!("the gzip data is damaged or cut short ({error})")));
        }
    }
    if unpacked.len() as u64 > max_bytes {
        return Err(ReadError::new(format!(
            "the gzip data is over the limit of {} MiB for a file of this size; unpack it first",
            max_bytes / MIB
        )));
    }
    Ok(unpacked)
}

pub fn refuse_known_binary_types(bytes: &[u8]) -> Result<(), ReadError> {
    let start = start_of(bytes);
    // Some signatures are letters that a message may start with, such as the "BM" of a bitmap.
    let has_control_codes = start.iter().any(|&byte| byte < b'\t');
    if !has_control_codes && !infer::archive::is_pdf(start) {
        return Ok(());
    }
    let Some(file_type) = infer::get(start) else { return Ok(()) };
    let extension = file_type.extension();
    if file_type.matcher_type() == MatcherType::Text || extension == "rtf" {
        return Ok(());
    }
    let advice = match file_type.matcher_type() {
        MatcherType::Archive | MatcherType::Doc => "; take the pattern out of it first",
        MatcherType::Image => "; a picture has to be PNG, GIF, BMP or Netpbm",
        _ => ", not a pattern",
    };
    Err(ReadError::new(format!("this is a .{extension} file{advice}")))
}
