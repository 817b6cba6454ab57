//! Writes a looping GIF, a frame at a time.
//!
//! A GIF frame is painted over the one before. So each frame here holds only the pixels that have changed, and has a
//! palette of its own for them. That keeps the file small, and needs no look at later frames.

use std::io::{self, Write};
use std::ops::Range;
use std::time::Duration;

use super::gif_changes::{ChangeFinder, ChangedPixel};
use super::gif_palette::{GifPalette, TRANSPARENT};
use super::image::Image;
#[cfg(test)]
use super::image::Rgb8;

/// The most frames a second that viewers honour. They slow a shorter delay down to a tenth of a second.
pub const MAX_GIF_FPS: u32 = 50;

/// The byte of the header that gives the shape of a pixel, as 64 times its width over its height, less 15. The `gif`
/// crate has no way to set it.
const PIXEL_SHAPE_OFFSET: usize = 12;

pub struct GifWriter<W: Write> {
    out: W,
    encoder: FrameEncoder,
}

impl<W: Write> GifWriter<W> {
    /// Starts a GIF of pictures of the same size and kind as `sample`.
    pub fn new(out: W, sample: Image) -> io::Result<Self> {
        let encoder = FrameEncoder::new(sample).map_err(io::Error::other)?;
        Ok(Self { out, encoder })
    }

    /// Adds a picture that is shown until the GIF has played for `end_time`.
    pub fn add(&mut self, image: Image, end_time: Duration) -> io::Result<()> {
        let bytes = self.encoder.encode(image, end_time).map_err(io::Error::other)?;
        self.out.write_all(&bytes)
    }

    /// Gives back the writer.
    pub fn finish(mut self) -> io::Result<W> {
        let trailer = self.encoder.gif.into_inner().map_err(io::Error::other)?;
        self.out.write_all(&trailer)?;
        Ok(self.out)
    }
}

struct FrameEncoder {
    /// This writes to memory, so that the header can be patched.
    gif: gif::Encoder<Vec<u8>>,
    /// How long the frames so far take.
    centiseconds: u64,
    change_finder: ChangeFinder,
}

impl FrameEncoder {
    fn new(sample: Image) -> Result<Self, gif::EncodingError> {
        let size = sample.size();
        let mut gif = gif::Encoder::new(Vec::new(), size.width as u16, size.height as u16, &[])?;
        gif.set_repeat(gif::Repeat::Infinite)?;
        if let Some(shape) = sample.pixel_shape() {
            gif.get_mut()[PIXEL_SHAPE_OFFSET] = (64 * shape.width / shape.height - 15) as u8;
        }
        Ok(Self { gif, centiseconds: 0, change_finder: ChangeFinder::default() })
    }

    /// Returns the next bytes of the file.
    fn encode(&mut self, image: Image, end_time: Duration) -> Result<Vec<u8>, gif::EncodingError> {
        let changes = self.change_finder.changes_in(image);
        let palette = GifPalette::for_pixels(changes.iter().map(|change| change.colour));

        let width = image.size().width as usize;
        let rows = rows_holding(&changes, width);
        let mut indices = vec![TRANSPARENT; rows.len() * width];
        for change in changes {
            let index = palette.index_of(change.colour);
            indices[change.offset - rows.start * width] = index;
            self.change_finder.note_shown(change.offset, palette.colours[usize::from(index)]);
        }

        let frame = gif::Frame {
            top: rows.start as u16,
            width: width as u16,
            height: rows.len() as u16,
            delay: self.advance_clock_to(end_time),
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            palette: Some(palette.colours.into_flattened()),
            buffer: indices.into(),
            ..gif::Frame::default()
        };
        self.gif.write_frame(&frame)?;
        Ok(std::mem::take(self.gif.get_mut()))
    }

    /// Returns the frame's delay, which has to be in whole centiseconds. The running total is rounded and not each
    /// delay, which keeps the pace true.
    fn advance_clock_to(&mut self, end_time: Duration) -> u16 {
        let end = (end_time.as_millis() as u64 + 5) / 10;
        let delay = end.saturating_sub(self.centiseconds);
        self.centiseconds = end;
        u16::try_from(delay).unwrap_or(u16::MAX)
    }
}

/// A frame with no changes still has to take its time, so it gets one transparent row.
fn rows_holding(changes: &[ChangedPixel], width: usize) -> Range<usize> {
    match (changes.first(), changes.last()) {
        (Some(first), Some(last)) => first.offset / width..last.offset / width + 1,
        _ => 0..1,
    }
}

/// Decodes a GIF. Returns the picture after each frame, and the centiseconds that they take in all.
#[cfg(test)]
pub fn decode_gif(file: &[u8]) -> (Vec<Vec<Rgb8>>, u16) {
    const NEVER_PAINTED: Rgb8 = [1, 2, 3];
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(file).unwrap();
    let width = usize::from(decoder.width());

    let mut picture = vec![NEVER_PAINTED; width * usize::from(decoder.height())];
    let mut pictures = Vec::new();
    let mut centiseconds = 0;
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let covered = &mut picture[usize::from(frame.top) * width..];
        for (pixel, &[red, green, blue, alpha]) in covered.iter_mut().zip(frame.buffer.as_chunks().0) {
            if alpha != 0 {
                *pixel = [red, green, blue];
            }
        }
        pictures.push(picture.clone());
        centiseconds += frame.delay;
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    (pictures, centiseconds)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vga::Framebuffer;

    /// A band of 90 colours moves down the screen, and one of those colours changes too.
    fn moving_band(frame: usize) -> Framebuffer {
        let mut screen = Framebuffer::default();
        for (offset, byte) in screen.bytes[frame * 900..][..5000].iter_mut().enumerate() {
            *byte = (offset % 90) as u8;
        }
        screen.dac.write(5, [frame as u8, 0, 0]);
        screen
    }

    #[test]
    fn raw_frames_play_back_exactly_and_on_time() {
        let screens: Vec<Framebuffer> = (0..30).map(moving_band).collect();
        let mut file = Vec::new();
        let mut writer = GifWriter::new(&mut file, Image::Indexed(&screens[0])).unwrap();
        for (count, screen) in (1..).zip(&screens) {
            writer.add(Image::Indexed(screen), Duration::from_secs(count) / 30).unwrap();
        }
        writer.finish().unwrap();

        let (pictures, centiseconds) = decode_gif(&file);
        let expected: Vec<Vec<Rgb8>> =
            screens.iter().map(|screen| Image::Indexed(screen).colours()).collect();
        assert!(pictures == expected);
        assert_eq!(centiseconds, 100);

        let pixel_width_per_height = (f32::from(file[12]) + 15.0) / 64.0;
        assert!((pixel_width_per_height - 1.0 / 1.2).abs() < 0.01);
    }
}
