//! Chooses the palette of one frame of a GIF.
//!
//! A frame has 256 indices, and one of them is kept for pixels that do not change. If the frame has no more than 255
//! colours, the palette is exact. Otherwise the NeuQuant algorithm picks 255 that suit a sample of the pixels, and
//! each colour gets the nearest of those.

use color_quant::NeuQuant;
use rustc_hash::FxHashMap;

use super::image::Rgb8;

/// The index of a pixel that keeps the colour that it had in the frame before.
pub const TRANSPARENT: u8 = 0;
const MOST_COLOURS: usize = 255;
/// About this many pixels are sampled, however large the picture is.
const SAMPLED_PIXELS: usize = 20_000;

pub struct GifPalette {
    /// The colour of each index.
    pub colours: Vec<Rgb8>,
    /// The index for each colour that was asked for.
    indices: FxHashMap<Rgb8, u8>,
}

impl GifPalette {
    pub fn for_pixels(pixels: &[Rgb8]) -> Self {
        let mut indices: FxHashMap<Rgb8, u8> = pixels.iter().map(|&colour| (colour, TRANSPARENT)).collect();
        // The colour of the transparent index is never seen.
        let mut colours = vec![[0; 3]];

        if indices.len() <= MOST_COLOURS {
            for (&colour, index) in &mut indices {
                *index = colours.len() as u8;
                colours.push(colour);
            }
            return Self { colours, indices };
        }

        // An odd step does not keep landing in the same columns. Each distinct colour is sampled as well, so that a
        // small bright lamp is not outvoted.
        let step = (pixels.len() / SAMPLED_PIXELS) | 1;
        let sampled = pixels.iter().step_by(step).chain(indices.keys());
        let sample: Vec<u8> = sampled.flat_map(|&colour| opaque(colour)).collect();
        let quantiser = NeuQuant::new(1, MOST_COLOURS, &sample);
        colours.extend(quantiser.color_map_rgb().as_chunks().0);
        for (&colour, index) in &mut indices {
            *index = 1 + quantiser.index_of(&opaque(colour)) as u8;
        }
        Self { colours, indices }
    }

    /// `colour` must be that of one of the pixels that the palette was made for.
    pub fn index_of(&self, colour: Rgb8) -> u8 {
        self.indices[&colour]
    }
}

fn opaque([red, green, blue]: Rgb8) -> [u8; 4] {
    [red, green, blue, u8::MAX]
}
