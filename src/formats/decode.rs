//! From bytes to text: compression, character sets and line ends.

use std::io::Read;

use flate2::bufread::GzDecoder;

use super::ReadError;

/// The largest pattern file, once unpacked.
pub const MAX_BYTES: usize = 256 << 20;

const MAX_LINES: usize = 40_000_000;

const MAX_MEMBERS: usize = 100_000;
const GZIP: &[u8] = b"\x1F\x8B";

/// What Windows has at 0x80 to 0x9F, where Latin-1 has control codes.
const WINDOWS_1252: &str = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";

const NOT_TEXT: [(&[u8], &str); 8] = [
    (b"PK\x03\x04", "a zip archive or an office document; take the pattern out of it first"),
    (b"\xFD7zXZ", "an xz archive; unpack it first"),
    (b"BZh9", "a bzip2 archive; unpack it first"),
    (b"7z\xBC\xAF", "a 7-Zip archive; unpack it first"),
    (b"%PDF", "a PDF document, not a pattern"),
    (b"\x89PNG", "a picture, not a pattern"),
    (b"GIF8", "a picture, not a pattern"),
    (b"\xFF\xD8\xFF", "a picture, not a pattern"),
];

/// Returns text whose lines end in `\n` alone.
pub fn to_text(mut bytes: Vec<u8>) -> Result<String, ReadError> {
    // A browser may compress an already compressed download.
    for _ in 0..2 {
        if bytes.starts_with(GZIP) && bytes.len() <= MAX_BYTES {
            bytes = gunzip(&bytes)?;
        }
    }
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::whole(format!(
            "the pattern is over the limit of {} MiB of text",
            MAX_BYTES >> 20
        )));
    }
    if let Some((_, what)) = NOT_TEXT.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(ReadError::whole(format!("this is {what}")));
    }
    let mut text = characters(bytes);
    // DOS ends a text file with Ctrl+Z, and leaves rubbish or padding in the rest of the sector.
    text.truncate(text.find('\x1A').unwrap_or(text.len()));
    text.truncate(text.trim_end_matches('\0').len());
    if text.contains('\0') {
        return Err(ReadError::whole("this is a binary file, not a pattern"));
    }
    if memchr::memchr_iter(b'\n', text.as_bytes())
        .count()
        .max(memchr::memchr_iter(b'\r', text.as_bytes()).count())
        > MAX_LINES
    {
        return Err(ReadError::whole("the pattern is over the limit of 40 million lines"));
    }
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    if !text.is_ascii() {
        text =
            text.replace("ï»¿", "").replace('\u{FEFF}', "").replace(['\u{85}', '\u{2028}', '\u{2029}'], "\n");
    }
    Ok(text)
}

/// Unpacks one member after another, and ignores any padding after the last.
fn gunzip(mut packed: &[u8]) -> Result<Vec<u8>, ReadError> {
    let mut unpacked = Vec::new();
    for _ in 0..MAX_MEMBERS {
        if !packed.starts_with(GZIP) || unpacked.len() > MAX_BYTES {
            return Ok(unpacked);
        }
        let room = (MAX_BYTES + 1 - unpacked.len()) as u64;
        GzDecoder::new(&mut packed)
            .take(room)
            .read_to_end(&mut unpacked)
            .map_err(|error| ReadError::whole(format!("the gzip data is damaged or cut short ({error})")))?;
    }
    Err(ReadError::whole("the gzip data is over the limit of 100,000 members"))
}

fn characters(bytes: Vec<u8>) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
        char::decode_utf16(units).map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=127, 0, 1..=127, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=127, 0, 1..=127, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| {
            let mut text = String::new();
            for chunk in error.as_bytes().utf8_chunks() {
                text.push_str(chunk.valid());
                text.extend(chunk.invalid().iter().map(|&byte| from_windows_1252(byte)));
            }
            text
        }),
    }
}

pub fn from_windows_1252(byte: u8) -> char {
    let special = (0x80..0xA0).contains(&byte).then(|| WINDOWS_1252.chars().nth(usize::from(byte - 0x80)));
    special.flatten().unwrap_or(byte.into())
}
