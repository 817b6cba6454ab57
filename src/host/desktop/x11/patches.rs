//! Finds the parts of a picture that changed. Sending a whole picture to the X server costs more
//! than drawing it, and most frames change only a part.

use crate::geom::Size;

const TILE_WIDTH: usize = 32;
const TILE_HEIGHT: usize = 16;
/// Keeps a patch within the largest request that every X server takes.
const MOST_TILES: usize = 120;

pub struct Patch<'a> {
    pub x: usize,
    pub y: usize,
    pub size: Size,
    /// Rows of little-endian pixels.
    pub bytes: &'a [u8],
}

/// A copy of what the window shows.
#[derive(Default)]
pub struct Shown {
    width: usize,
    pixels: Vec<u32>,
}

impl Shown {
    pub fn replace(&mut self, size: Size, pixels: &[u32]) {
        self.width = size.width as usize;
        pixels.clone_into(&mut self.pixels);
    }

    pub fn has_size(&self, size: Size) -> bool {
        self.width == size.width as usize && self.pixels.len() as u64 == size.area()
    }

    /// Takes in a picture of the same size, and passes each run of changed tiles to `send`.
    pub fn update(&mut self, pixels: &[u32], mut send: impl FnMut(Patch)) {
        let width = self.width;
        let mut bytes = Vec::new();
        let bands = self.pixels.chunks_mut(width * TILE_HEIGHT).zip(pixels.chunks(width * TILE_HEIGHT));
        for (band, (old, new)) in bands.enumerate() {
            let mut changed: Vec<(usize, bool)> =
                (0..width).step_by(TILE_WIDTH).map(|x| (x, false)).collect();
            for (old, new) in old.chunks(width).zip(new.chunks(width)) {
                for ((_, changed), (old, new)) in
                    changed.iter_mut().zip(old.chunks(TILE_WIDTH).zip(new.chunks(TILE_WIDTH)))
                {
                    *changed = *changed || old != new;
                }
            }
            for run in changed
                .chunk_by(|a, b| a.1 == b.1)
                .filter(|run| run[0].1)
                .flat_map(|run| run.chunks(MOST_TILES))
            {
                let columns = run[0].0..width.min(run[0].0 + run.len() * TILE_WIDTH);
                bytes.clear();
                for (old, new) in old.chunks_mut(width).zip(new.chunks(width)) {
                    old[columns.clone()].copy_from_slice(&new[columns.clone()]);
                    bytes.extend(new[columns.clone()].iter().map(|pixel| pixel.to_le_bytes()));
                }
                let size = Size::new(columns.len() as u32, (new.len() / width) as u32);
                send(Patch { x: columns.start, y: band * TILE_HEIGHT, size, bytes: bytes.as_flattened() });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_changed_tiles_are_sent_and_only_once() {
        let (mut shown, mut picture) = (Shown::default(), vec![0; 70 * 20]);
        shown.replace(Size::new(70, 20), &picture);
        (picture[1], picture[70 * 19 + 63], picture[70 * 19 + 69]) = (1, 2, 3);
        let mut sent = Vec::new();
        for _ in 0..2 {
            shown.update(&picture, |patch| {
                sent.push((patch.x, patch.y, patch.size, patch.bytes.iter().sum::<u8>()))
            });
        }
        assert_eq!(sent, [(0, 0, Size::new(32, 16), 1), (32, 16, Size::new(38, 4), 5)]);
    }
}
