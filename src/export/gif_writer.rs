//! A looping GIF, written a frame at a time. Each frame holds only the pixels that changed, with a
//! palette of its own.
//!
//! A colour is always shown as the same one, however it was first approximated. So a frame depends only on its
//! own picture, and what has moved on leaves no track.

use std::io::{self, Write};
use std::time::Duration;

use color_quant::NeuQuant;
use rustc_hash::FxHashMap;

use super::Image;

/// The most frames a second that viewers honour: they slow shorter delays down to a tenth of a second.
pub const FASTEST_GIF: u32 = 50;

/// The index of pixels that keep their colour.
const UNCHANGED: u8 = 0;
const MOST_COLOURS: usize = 255;
/// On the monitor the glow shifts faintly all over the glass. Rounding to steps of this many levels, as the DAC
/// itself does, makes the file several times smaller.
const COLOUR_STEP: u8 = 4;
/// Where the header gives the shape of a pixel, as 64 times its width over its height, less 15.
const ASPECT_BYTE: usize = 12;
const VGA_ASPECT: u8 = (64 * 5 / 6 - 15) as u8;

type Colour = [u8; 3];

pub struct Animation<W: Write> {
    out: W,
    encoder: gif::Encoder<Vec<u8>>,
    /// The hundredths of a second that the frames so far take.
    length: u64,
    /// The colour of each pixel in the last picture, unless it could not be given its stand-in then.
    last: Vec<Option<Colour>>,
    stand_ins: FxHashMap<Colour, Colour>,
}

impl<W: Write> Animation<W> {
    /// Starts a GIF of pictures like `sample`.
    pub fn new(out: W, sample: Image) -> io::Result<Self> {
        let size = sample.size();
        let mut encoder = gif::Encoder::new(Vec::new(), size.width as u16, size.height as u16, &[])
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        if let Image::Raw(_) = sample {
            encoder.get_mut()[ASPECT_BYTE] = VGA_ASPECT;
        }
        Ok(Self {
            out,
            encoder,
            length: 0,
            last: vec![None; size.area() as usize],
            stand_ins: FxHashMap::default(),
        })
    }

    /// Adds a picture that stays until the GIF has played for so long.
    pub fn add(&mut self, image: Image, until: Duration) -> io::Result<()> {
        let rounded = |level: u8| level.saturating_add(COLOUR_STEP / 2) / COLOUR_STEP * COLOUR_STEP;
        let mut changes = Vec::new();
        for (index, (last, colour)) in self.last.iter_mut().zip(image.colours()).enumerate() {
            let colour = if let Image::Raw(_) = image { colour } else { colour.map(rounded) };
            if last.replace(colour) != Some(colour) {
                changes.push((index, colour));
            }
        }
        let wanted = |colour| self.stand_ins.get(&colour).copied().unwrap_or(colour);
        let (palette, indices) = choose_palette(changes.iter().map(|&(_, colour)| wanted(colour)));
        let indices: FxHashMap<_, _> =
            changes.iter().map(|&(_, colour)| (colour, indices[&wanted(colour)])).collect();

        let width = image.size().width as usize;
        let rows = changes
            .first()
            .zip(changes.last())
            .map_or(0..1, |(first, last)| first.0 / width..last.0 / width + 1);
        let mut buffer = vec![UNCHANGED; rows.len() * width];
        for (index, colour) in changes {
            let entry = indices[&colour];
            buffer[index - rows.start * width] = entry;
            if *self.stand_ins.entry(colour).or_insert(palette[usize::from(entry)])
                != palette[usize::from(entry)]
            {
                self.last[index] = None;
            }
        }

        // Delays are whole hundredths of a second. Rounding the running total keeps the pace true.
        let end = (until.as_millis() as u64 + 5) / 10;
        let frame = gif::Frame {
            top: rows.start as u16,
            width: width as u16,
            height: rows.len() as u16,
            delay: end.saturating_sub(std::mem::replace(&mut self.length, end)) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            palette: Some(palette.into_flattened()),
            buffer: buffer.into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)?;
        self.out.write_all(&std::mem::take(self.encoder.get_mut()))
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.out.write_all(&self.encoder.into_inner().map_err(io::Error::other)?)
    }
}

/// A palette with [`UNCHANGED`] left free, and the index for each colour. It is exact if they all fit.
fn choose_palette(
    colours: impl ExactSizeIterator<Item = Colour> + Clone,
) -> (Vec<Colour>, FxHashMap<Colour, u8>) {
    let mut indices: FxHashMap<Colour, u8> = colours.clone().map(|colour| (colour, UNCHANGED)).collect();
    let mut palette = vec![[0; 3]];
    if indices.len() <= MOST_COLOURS {
        for ((&colour, index), next) in indices.iter_mut().zip(1..=u8::MAX) {
            palette.push(colour);
            *index = next;
        }
    } else {
        let opaque = |[red, green, blue]: Colour| [red, green, blue, u8::MAX];
        // Each distinct colour is sampled as well, so that a small bright lamp is not outvoted.
        let stride = (colours.len() / 20_000) | 1;
        let sample: Vec<u8> =
            colours.step_by(stride).chain(indices.keys().copied()).flat_map(opaque).collect();
        let quantiser = NeuQuant::new(1, MOST_COLOURS, &sample);
        palette.extend(quantiser.color_map_rgb().as_chunks().0);
        indices
            .iter_mut()
            .for_each(|(colour, index)| *index = 1 + quantiser.index_of(&opaque(*colour)) as u8);
    }
    (palette, indices)
}

/// The picture after each frame of a GIF, and the hundredths of a second that they take in all.
#[cfg(test)]
pub fn play(file: &[u8]) -> (Vec<Vec<Colour>>, u16) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(file).unwrap();
    let width = usize::from(decoder.width());
    let (mut canvas, mut pictures, mut length) =
        (vec![[1, 2, 3]; width * usize::from(decoder.height())], Vec::new(), 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let pixels = canvas[usize::from(frame.top) * width..].iter_mut().zip(frame.buffer.chunks(4));
        pixels.filter(|(_, rgba)| rgba[3] != 0).for_each(|(pixel, rgba)| pixel.copy_from_slice(&rgba[..3]));
        pictures.push(canvas.clone());
        length += frame.delay;
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    (pictures, length)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vga::Framebuffer;

    #[test]
    fn raw_frames_play_back_exactly_and_on_time() {
        let screens: Vec<Framebuffer> = (0..30)
            .map(|frame| {
                let mut screen = Framebuffer::default();
                screen.bytes[frame * 900..][..5000]
                    .iter_mut()
                    .enumerate()
                    .for_each(|(i, byte)| *byte = (i % 90) as u8);
                screen.dac.write(5, [frame as u8, 0, 0]);
                screen
            })
            .collect();
        let mut file = Vec::new();
        let mut animation = Animation::new(&mut file, Image::Raw(&screens[0])).unwrap();
        for (screen, count) in screens.iter().zip(1..) {
            animation.add(Image::Raw(screen), Duration::from_secs(count) / 30).unwrap();
        }
        animation.finish().unwrap();
        assert!(play(&file) == (screens.iter().map(|screen| Image::Raw(screen).colours()).collect(), 100));
        assert!(((f32::from(file[12]) + 15.0) / 64.0 - 1.0 / 1.2).abs() < 0.01);
    }
}
