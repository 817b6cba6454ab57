//! Decodes a picture's file into its pixels, within the limits.

use std::io::Cursor;

use image::codecs::bmp::BmpDecoder;
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::pnm::{PnmDecoder, PnmSubtype};
use image::{ImageDecoder, ImageError, ImageFormat};

use crate::formats::error::ReadError;
use crate::formats::limits::{MAX_PICTURE_PIXELS, MILLION};
use crate::formats::text::display::printable;
use crate::life::MAX_SIDE;

/// Red, green, blue, and whether the pixel shows at all.
pub type Colour = [u8; 4];
pub const BLACK: Colour = [0, 0, 0, 1];
pub const WHITE: Colour = [255, 255, 255, 1];
pub const TRANSPARENT: Colour = [0; 4];

/// A bitmap has bytes that text does not, among this many at its start.
const BMP_HEADER_BYTES: usize = 18;

pub struct Picture {
    pub(super) pixels: Pixels,
    /// In a PBM file the ones are black, and those are what people mean as live.
    pub(super) is_ink_on_paper: bool,
}

/// There is at least one pixel.
pub struct Pixels {
    pub width: usize,
    pub height: usize,
    pub colours: Vec<Colour>,
}

impl Picture {
    /// None if the bytes are not a picture of a kind that is read. Of an animation, this is the first frame.
    pub fn decode(bytes: &[u8]) -> Result<Option<Self>, ReadError> {
        let source = Cursor::new(bytes);
        let mut is_ink_on_paper = false;
        let decoder: Box<dyn ImageDecoder> = match image::guess_format(bytes) {
            Ok(ImageFormat::Png) => Box::new(PngDecoder::new(source).map_err(damaged)?),
            Ok(ImageFormat::Gif) => Box::new(GifDecoder::new(source).map_err(damaged)?),
            // A text may start with "BM" or "P2" too.
            Ok(ImageFormat::Bmp) if bytes.iter().take(BMP_HEADER_BYTES).any(|&byte| byte == 0) => {
                Box::new(BmpDecoder::new(source).map_err(damaged)?)
            }
            Ok(ImageFormat::Pnm) => {
                let Ok(decoder) = PnmDecoder::new(source) else { return Ok(None) };
                is_ink_on_paper = matches!(decoder.subtype(), PnmSubtype::Bitmap(_));
                Box::new(decoder)
            }
            _ => return Ok(None),
        };
        Ok(Some(Self { pixels: pixels_of(decoder)?, is_ink_on_paper }))
    }
}

fn damaged(error: ImageError) -> ReadError {
    ReadError::new(format!("the picture is damaged or cut short ({})", printable(&error.to_string())))
}

fn pixels_of(mut decoder: Box<dyn ImageDecoder + '_>) -> Result<Pixels, ReadError> {
    let (width, height) = decoder.dimensions();
    if width == 0 || height == 0 {
        return Err(ReadError::new("the picture has no pixels"));
    }
    if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_PICTURE_PIXELS {
        return Err(ReadError::new(format!(
            "the picture is {width}x{height}, over the limit of {} million pixels and {MAX_SIDE} a side",
            MAX_PICTURE_PIXELS / MILLION
        )));
    }
    decoder.set_limits(image::Limits::default()).map_err(damaged)?;
    let layout = decoder.color_type();
    let mut bytes = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut bytes).map_err(damaged)?;

    let channels = usize::from(layout.channel_count());
    if usize::from(layout.bytes_per_pixel()) > channels {
        bytes = bytes.as_chunks().0.iter().map(|&pair| (u16::from_ne_bytes(pair) >> 8) as u8).collect();
    }
    let colours = bytes.chunks_exact(channels).map(colour_of).collect();
    Ok(Pixels { width: width as usize, height: height as usize, colours })
}

fn colour_of(channels: &[u8]) -> Colour {
    match *channels {
        [_, 0..128] | [_, _, _, 0..128] | [] => TRANSPARENT,
        [grey] | [grey, _] => [grey, grey, grey, 1],
        [red, green, blue, ..] => [red, green, blue, 1],
    }
}

pub fn brightness([red, green, blue, _]: Colour) -> u8 {
    ((3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10) as u8
}

impl Pixels {
    pub fn rows(&self) -> std::slice::ChunksExact<'_, Colour> {
        self.colours.chunks_exact(self.width)
    }

    pub fn at(&self, x: usize, y: usize) -> Colour {
        self.colours[y * self.width + x]
    }

    /// The picture of only these columns and rows.
    pub fn sampled(&self, columns: &[usize], rows: &[usize]) -> Self {
        let colours = rows.iter().flat_map(|&y| columns.iter().map(move |&x| self.at(x, y))).collect();
        Self { width: columns.len(), height: rows.len(), colours }
    }

    /// None unless the whole edge has one colour.
    pub fn colour_of_edge(&self) -> Option<Colour> {
        let colour = self.at(0, 0);
        let has_top_and_bottom =
            (0..self.width).all(|x| self.at(x, 0) == colour && self.at(x, self.height - 1) == colour);
        let has_sides = self.rows().all(|row| row[0] == colour && row[self.width - 1] == colour);
        (has_top_and_bottom && has_sides).then_some(colour)
    }
}
