//! Finds the parts of a picture that have changed.
//!
//! The picture is cut into bands of rows, and each band into blocks. Changed blocks that are side by side are joined
//! into one patch, so that they need only one request to the X server.
//!
//! ```text
//! band 0   . . # # # . . #     two patches
//! band 1   . . . . . . . .     none
//! band 2   # # . . . . . .     one
//! ```

use std::ops::Range;

use crate::geom::Size;

const BLOCK_WIDTH: usize = 32;
const BAND_HEIGHT: usize = 16;
/// This keeps a patch under 256 KiB, the largest request that every X server takes.
const MAX_PATCH_WIDTH: usize = 120 * BLOCK_WIDTH;

/// A rectangle of new pixels.
pub struct Patch<'a> {
    pub x: usize,
    pub y: usize,
    pub size: Size,
    /// The pixels are in rows, and each is four bytes, little-endian.
    pub bytes: &'a [u8],
}

/// A copy of what the window shows.
#[derive(Default)]
pub struct ShownPicture {
    width: usize,
    pixels: Vec<u32>,
}

impl ShownPicture {
    pub fn replace(&mut self, size: Size, pixels: &[u32]) {
        self.width = size.width as usize;
        pixels.clone_into(&mut self.pixels);
    }

    pub fn has_size(&self, size: Size) -> bool {
        self.width == size.width as usize && self.pixels.len() as u64 == size.area()
    }

    /// Takes in a picture of the same size, and calls `send` with each patch of it that differs.
    pub fn update(&mut self, new_pixels: &[u32], mut send: impl FnMut(Patch)) {
        let width = self.width;
        let old_bands = self.pixels.chunks_mut(width * BAND_HEIGHT);
        let new_bands = new_pixels.chunks(width * BAND_HEIGHT);
        let mut patch_pixels: Vec<[u8; 4]> = Vec::new();
        for (band_index, (old_band, new_band)) in old_bands.zip(new_bands).enumerate() {
            for columns in changed_columns(old_band, new_band, width) {
                patch_pixels.clear();
                for (old_row, new_row) in old_band.chunks_mut(width).zip(new_band.chunks(width)) {
                    let new_part = &new_row[columns.clone()];
                    old_row[columns.clone()].copy_from_slice(new_part);
                    patch_pixels.extend(new_part.iter().map(|pixel| pixel.to_le_bytes()));
                }
                // The last band may be shorter than the others.
                let height = new_band.len() / width;
                send(Patch {
                    x: columns.start,
                    y: band_index * BAND_HEIGHT,
                    size: Size::new(columns.len() as u32, height as u32),
                    bytes: patch_pixels.as_flattened(),
                });
            }
        }
    }
}

/// Returns the columns of each patch in one band.
fn changed_columns(old_band: &[u32], new_band: &[u32], width: usize) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for (block_index, is_changed) in changed_blocks(old_band, new_band, width).into_iter().enumerate() {
        if !is_changed {
            continue;
        }
        let start = block_index * BLOCK_WIDTH;
        let end = width.min(start + BLOCK_WIDTH);
        match ranges.last_mut() {
            Some(last) if last.end == start && last.len() < MAX_PATCH_WIDTH => last.end = end,
            _ => ranges.push(start..end),
        }
    }
    ranges
}

/// Returns for each block of a band whether it has changed. The band is read row by row, in the order of memory.
fn changed_blocks(old_band: &[u32], new_band: &[u32], width: usize) -> Vec<bool> {
    let mut changed = vec![false; width.div_ceil(BLOCK_WIDTH)];
    for (old_row, new_row) in old_band.chunks(width).zip(new_band.chunks(width)) {
        let parts = old_row.chunks(BLOCK_WIDTH).zip(new_row.chunks(BLOCK_WIDTH));
        for (is_changed, (old_part, new_part)) in changed.iter_mut().zip(parts) {
            *is_changed = *is_changed || old_part != new_part;
        }
    }
    changed
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the x, the y, the size and the sum of the bytes of each patch.
    fn patches_for(shown: &mut ShownPicture, pixels: &[u32]) -> Vec<(usize, usize, Size, u32)> {
        let mut patches = Vec::new();
        shown.update(pixels, |patch| {
            let byte_sum = patch.bytes.iter().map(|&byte| u32::from(byte)).sum();
            patches.push((patch.x, patch.y, patch.size, byte_sum));
        });
        patches
    }

    #[test]
    fn only_changed_blocks_are_sent_and_only_once() {
        let mut pixels = vec![0; 70 * 20];
        let mut shown = ShownPicture::default();
        shown.replace(Size::new(70, 20), &pixels);
        pixels[1] = 1;
        pixels[70 * 19 + 63] = 2;
        pixels[70 * 19 + 69] = 3;
        assert_eq!(
            patches_for(&mut shown, &pixels),
            [(0, 0, Size::new(32, 16), 1), (32, 16, Size::new(38, 4), 5)]
        );
        assert_eq!(patches_for(&mut shown, &pixels), []);
    }

    #[test]
    fn a_wide_change_is_split() {
        let mut shown = ShownPicture::default();
        shown.replace(Size::new(4000, 1), &[0; 4000]);
        let expected = [(0, 0, Size::new(3840, 1), 3840), (3840, 0, Size::new(160, 1), 160)];
        assert_eq!(patches_for(&mut shown, &[1; 4000]), expected);
    }
}
