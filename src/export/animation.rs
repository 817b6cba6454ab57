//! A looping GIF, written a frame at a time. Each frame holds only the pixels that changed, with a
//! palette of its own.

use std::io::{self, Write};

use color_quant::NeuQuant;
use rustc_hash::FxHashMap;

use super::Image;

/// The most frames a second that viewers honour: they slow shorter delays down to a tenth of a second.
pub const FASTEST_GIF: u32 = 50;

/// The index of pixels that keep their colour.
const UNCHANGED: u8 = 0;
const MOST_COLOURS: usize = 255;
/// On the monitor the glow shifts faintly all over the glass. Skipping changes up to this size
/// makes the file several times smaller.
const UNNOTICED: u8 = 7;

pub struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    fps: u64,
    frames: u64,
    /// The true colour of each pixel when it was last written.
    shown: Vec<Option<[u8; 3]>>,
}

impl<W: Write> Animation<W> {
    /// Starts a GIF of pictures like `sample`.
    pub fn new(out: W, sample: Image, fps: u32) -> io::Result<Self> {
        let size = sample.size();
        let mut encoder =
            gif::Encoder::new(out, size.width as u16, size.height as u16, &[]).map_err(io_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
        Ok(Self {
            encoder,
            fps: fps.min(FASTEST_GIF).into(),
            frames: 0,
            shown: vec![None; size.area() as usize],
        })
    }

    pub fn add(&mut self, image: Image) -> io::Result<()> {
        let tolerance = if matches!(image, Image::Raw(_)) { 0 } else { UNNOTICED };
        let mut changes = Vec::new();
        for (index, (shown, colour)) in self.shown.iter_mut().zip(image.colours()).enumerate() {
            if shown.is_none_or(|shown| (0..3).any(|i| shown[i].abs_diff(colour[i]) > tolerance)) {
                *shown = Some(colour);
                changes.push((index, colour));
            }
        }
        let (palette, indices) = choose_palette(changes.iter().map(|&(_, colour)| colour));
        let mut buffer = vec![UNCHANGED; self.shown.len()];
        changes.iter().for_each(|(index, colour)| buffer[*index] = indices[colour]);

        // Delays are whole hundredths of a second. Rounding the running total keeps the pace true.
        let time_of = |frame: u64| (frame * 100 + self.fps / 2) / self.fps;
        let frame = gif::Frame {
            width: image.size().width as u16,
            height: image.size().height as u16,
            delay: (time_of(self.frames + 1) - time_of(self.frames)) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            palette: Some(palette),
            buffer: buffer.into(),
            ..gif::Frame::default()
        };
        self.frames += 1;
        self.encoder.write_frame(&frame).map_err(io_error)
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(io_error)
    }
}

/// A palette with [`UNCHANGED`] left free, and the index for each colour. It is exact if they all fit.
fn choose_palette(
    colours: impl ExactSizeIterator<Item = [u8; 3]> + Clone,
) -> (Vec<u8>, FxHashMap<[u8; 3], u8>) {
    let mut indices: FxHashMap<[u8; 3], u8> = colours.clone().map(|colour| (colour, UNCHANGED)).collect();
    let mut palette = vec![0; 3];
    if indices.len() <= MOST_COLOURS {
        for ((colour, index), next) in indices.iter_mut().zip(1..=u8::MAX) {
            palette.extend(colour);
            *index = next;
        }
    } else {
        let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, u8::MAX];
        // Each distinct colour is sampled as well, so that a small bright lamp is not outvoted.
        let stride = (colours.len() / 20_000) | 1;
        let sample: Vec<u8> =
            colours.step_by(stride).chain(indices.keys().copied()).flat_map(opaque).collect();
        let quantiser = NeuQuant::new(1, MOST_COLOURS, &sample);
        palette.extend(quantiser.color_map_rgb());
        indices
            .iter_mut()
            .for_each(|(colour, index)| *index = 1 + quantiser.index_of(&opaque(*colour)) as u8);
    }
    (palette, indices)
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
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
        let mut animation = Animation::new(&mut file, Image::Raw(&screens[0]), 30).unwrap();
        screens.iter().for_each(|screen| animation.add(Image::Raw(screen)).unwrap());
        animation.finish().unwrap();

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(file.as_slice()).unwrap();
        let (mut canvas, mut hundredths) = (vec![[1, 2, 3]; 64000], 0);
        for screen in &screens {
            let frame = decoder.read_next_frame().unwrap().unwrap();
            hundredths += frame.delay;
            for (pixel, rgba) in
                canvas.iter_mut().zip(frame.buffer.chunks(4)).filter(|(_, rgba)| rgba[3] != 0)
            {
                pixel.copy_from_slice(&rgba[..3]);
            }
            assert!(canvas == Image::Raw(screen).colours());
        }
        assert_eq!((hundredths, decoder.repeat()), (100, gif::Repeat::Infinite));
    }
}
