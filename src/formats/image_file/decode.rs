//! Decodes a picture's file into its pixels, within the limits.

use std::fmt::Display;
use std::io::Cursor;
use std::num::NonZero;

use image::codecs::bmp::BmpDecoder;
use image::codecs::pnm::{PnmDecoder, PnmSubtype};
use image::{ImageDecoder, ImageFormat};

use super::pixels::{Colour, Pixels, TRANSPARENT};
use crate::formats::error::ReadError;
use crate::formats::limits::{MAX_PICTURE_PIXELS, MILLION};
use crate::formats::text::display::printable;
use crate::life::MAX_SIDE;

/// A bitmap has bytes that text does not, among this many at its start.
const BMP_HEADER_BYTES: usize = 18;
const RGBA_BYTES: usize = 4;
/// A frame may be larger than its picture, so it needs a limit of its own.
const MOST_GIF_FRAME_BYTES: NonZero<u64> = NonZero::new(MAX_PICTURE_PIXELS * RGBA_BYTES as u64).unwrap();

pub struct Picture {
    pub(super) pixels: Pixels,
    /// In a PBM file the ones are black, and those are what people mean as live.
    pub(super) is_ink_on_paper: bool,
}

impl Picture {
    /// None if the bytes are not a picture of a kind that is read. Of an animation, this is the first frame.
    pub fn decode(bytes: &[u8]) -> Result<Option<Self>, ReadError> {
        let source = Cursor::new(bytes);
        let mut is_ink_on_paper = false;
        let pixels = match image::guess_format(bytes) {
            Ok(ImageFormat::Png) => decode_png(source)?,
            Ok(ImageFormat::Gif) => decode_gif(source)?,
            // A text may start with "BM" or "P2" too.
            Ok(ImageFormat::Bmp) if bytes.iter().take(BMP_HEADER_BYTES).any(|&byte| byte == 0) => {
                decode_bmp_or_netpbm(Box::new(BmpDecoder::new(source).map_err(damaged)?))?
            }
            Ok(ImageFormat::Pnm) => {
                let Ok(decoder) = PnmDecoder::new(source) else { return Ok(None) };
                is_ink_on_paper = matches!(decoder.subtype(), PnmSubtype::Bitmap(_));
                decode_bmp_or_netpbm(Box::new(decoder))?
            }
            _ => return Ok(None),
        };
        Ok(Some(Self { pixels, is_ink_on_paper }))
    }
}

fn decode_png(source: Cursor<&[u8]>) -> Result<Pixels, ReadError> {
    let mut decoder = png::Decoder::new(source);
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    check_size(header.width, header.height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    // The png crate panics on such a palette.
    if reader.info().palette.as_ref().is_some_and(|palette| palette.len() % 3 != 0) {
        return Err(damaged("its palette ends in the middle of a colour"));
    }
    let mut bytes = vec![0; reader.output_buffer_size().ok_or_else(|| damaged("it is too large"))?];
    let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
    Ok(pixels_of(&bytes[..frame.buffer_size()], frame.width, frame.height, frame.color_type.samples()))
}

fn decode_gif(source: Cursor<&[u8]>) -> Result<Pixels, ReadError> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.set_memory_limit(gif::MemoryLimit::Bytes(MOST_GIF_FRAME_BYTES));
    let mut decoder = options.read_info(source).map_err(damaged)?;
    check_size(decoder.width().into(), decoder.height().into())?;
    let width = usize::from(decoder.width());
    let height = usize::from(decoder.height());
    let frame = decoder.read_next_frame().map_err(damaged)?.ok_or_else(|| damaged("it has no frame"))?;

    // A frame need not cover the whole picture, and may overhang it.
    let mut colours = vec![TRANSPARENT; width * height];
    for (index, channels) in frame.buffer.chunks_exact(RGBA_BYTES).enumerate() {
        let x = usize::from(frame.left) + index % usize::from(frame.width);
        let y = usize::from(frame.top) + index / usize::from(frame.width);
        if x < width && y < height {
            colours[y * width + x] = colour_of(channels);
        }
    }
    Ok(Pixels { width, height, colours })
}

fn decode_bmp_or_netpbm(mut decoder: Box<dyn ImageDecoder + '_>) -> Result<Pixels, ReadError> {
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    decoder.set_limits(image::Limits::default()).map_err(damaged)?;
    let layout = decoder.color_type();
    let mut bytes = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut bytes).map_err(damaged)?;

    let channel_count = usize::from(layout.channel_count());
    if usize::from(layout.bytes_per_pixel()) > channel_count {
        bytes = bytes.as_chunks().0.iter().map(|&pair| (u16::from_ne_bytes(pair) >> 8) as u8).collect();
    }
    Ok(pixels_of(&bytes, width, height, channel_count))
}

fn check_size(width: u32, height: u32) -> Result<(), ReadError> {
    if width == 0 || height == 0 {
        return Err(ReadError::new("the picture has no pixels"));
    }
    if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_PICTURE_PIXELS {
        return Err(ReadError::new(format!(
            "the picture is {width}x{height}, over the limit of {} million pixels and {MAX_SIDE} a side",
            MAX_PICTURE_PIXELS / MILLION
        )));
    }
    Ok(())
}

fn damaged(cause: impl Display) -> ReadError {
    ReadError::new(format!("the picture is damaged or cut short ({})", printable(&cause.to_string())))
}

fn pixels_of(bytes: &[u8], width: u32, height: u32, channel_count: usize) -> Pixels {
    let colours = bytes.chunks_exact(channel_count).map(colour_of).collect();
    Pixels { width: width as usize, height: height as usize, colours }
}

fn colour_of(channels: &[u8]) -> Colour {
    match *channels {
        [_, 0..128] | [_, _, _, 0..128] | [] => TRANSPARENT,
        [grey] | [grey, _] => [grey, grey, grey, 1],
        [red, green, blue, ..] => [red, green, blue, 1],
    }
}
