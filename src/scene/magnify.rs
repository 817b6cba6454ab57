//! Enlarges part of a finished picture by any factor. A `Zoom` is always whole, so it cannot move in smoothly.

use crate::vga::Framebuffer;

/// Brings `centre` as near to the middle of the screen as it can come without showing what is beyond the edge.
/// `factor` is at least 1.
pub fn magnify(screen: &mut Framebuffer, centre: [f32; 2], factor: f32) {
    let width = screen.area().width as usize;
    let height = screen.area().height as usize;
    let source_columns = source_pixels(centre[0], width, factor);
    let source_rows = source_pixels(centre[1], height, factor);
    let original = screen.bytes.clone();
    for (row, source_y) in screen.bytes.chunks_mut(width).zip(source_rows) {
        for (byte, &source_x) in row.iter_mut().zip(&source_columns) {
            *byte = original[source_y * width + source_x];
        }
    }
}

/// For each pixel along one side of the screen, the pixel of the original that it shows.
fn source_pixels(centre: f32, side: usize, factor: f32) -> Vec<usize> {
    let length_shown = side as f32 / factor;
    let start = (centre - length_shown / 2.0).clamp(0.0, side as f32 - length_shown);
    // Starting on a whole pixel of the result keeps all cells alike at a whole factor.
    let enlarged_start = (start * factor).round();
    let source_of = |pixel: usize| ((enlarged_start + pixel as f32 + 0.5) / factor) as usize;
    (0..side).map(|pixel| source_of(pixel).min(side - 1)).collect()
}
