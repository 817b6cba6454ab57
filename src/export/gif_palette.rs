//! Chooses the palette of one frame of a GIF.
//!
//! A frame has 256 indices, and one of them is kept for pixels that do not change. The frame's colours start as one
//! group. The group that its average suits worst is cut in two, until there are 255 groups or each has a single
//! colour. The averages are the palette, which is exact if the frame has no more than 255 colours.

use rustc_hash::FxHashMap;

use super::image::Rgb8;

/// The index of a pixel that keeps the colour that it had in the frame before.
pub const TRANSPARENT: u8 = 0;
const MOST_COLOURS: usize = 255;
/// Each colour counts as this many pixels more than it has, so that the glass and the case cannot outvote one small cell.
const HEAD_START: u64 = 16;

pub struct GifPalette {
    /// The colour of each index.
    pub colours: Vec<Rgb8>,
    /// The index for each colour that was asked for.
    indices: FxHashMap<Rgb8, u8>,
}

impl GifPalette {
    pub fn for_pixels(pixels: impl Iterator<Item = Rgb8>) -> Self {
        let mut weights: FxHashMap<Rgb8, u64> = FxHashMap::default();
        for colour in pixels {
            *weights.entry(colour).or_insert(HEAD_START) += 1;
        }

        // The colour of the transparent index is never seen.
        let mut palette = Self { colours: vec![[0; 3]], indices: FxHashMap::default() };
        palette.indices.reserve(weights.len());
        for group in similar_groups(weights.into_iter().collect()) {
            let index = palette.colours.len() as u8;
            palette.colours.push(group.average.map(|channel| channel.round() as u8));
            for (colour, _) in group.members {
                palette.indices.insert(colour, index);
            }
        }
        palette
    }

    /// `colour` must be that of one of the pixels that the palette was made for.
    #[inline]
    pub fn index_of(&self, colour: Rgb8) -> u8 {
        self.indices[&colour]
    }
}

/// A colour, and how much it matters.
type WeightedColour = (Rgb8, u64);

fn similar_groups(colours: Vec<WeightedColour>) -> Vec<ColourGroup> {
    if colours.is_empty() {
        return Vec::new();
    }
    let mut groups = vec![ColourGroup::of(colours)];
    while groups.len() < MOST_COLOURS {
        let mut worst = 0;
        for (index, group) in groups.iter().enumerate() {
            if group.error() > groups[worst].error() {
                worst = index;
            }
        }
        if groups[worst].members.len() == 1 {
            break;
        }
        let halves = groups.swap_remove(worst).cut_in_two();
        groups.extend(halves);
    }
    groups
}

/// Colours that are to share one index.
struct ColourGroup {
    members: Vec<WeightedColour>,
    average: [f64; 3],
    /// For each channel, the weighted sum of the squares of the distances from the average.
    errors: [f64; 3],
}

impl ColourGroup {
    fn of(members: Vec<WeightedColour>) -> Self {
        let mut total_weight = 0;
        let mut sums = [0; 3];
        for &(colour, weight) in &members {
            total_weight += weight;
            for channel in 0..3 {
                sums[channel] += weight * u64::from(colour[channel]);
            }
        }
        let average = sums.map(|sum| sum as f64 / total_weight as f64);

        let mut errors = [0.0; 3];
        for &(colour, weight) in &members {
            for channel in 0..3 {
                let distance = f64::from(colour[channel]) - average[channel];
                errors[channel] += weight as f64 * distance * distance;
            }
        }
        Self { members, average, errors }
    }

    fn error(&self) -> f64 {
        self.errors[0] + self.errors[1] + self.errors[2]
    }

    /// The cut is at the average of the channel that varies most, so neither half is empty.
    fn cut_in_two(self) -> [Self; 2] {
        let mut widest = 0;
        for channel in 1..3 {
            if self.errors[channel] > self.errors[widest] {
                widest = channel;
            }
        }
        let is_below = |(colour, _): &WeightedColour| f64::from(colour[widest]) < self.average[widest];
        let (below, above) = self.members.into_iter().partition(is_below);
        [Self::of(below), Self::of(above)]
    }
}
