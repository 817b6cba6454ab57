//! Enlarges part of the picture by any factor, for a camera that moves in smoothly.

use crate::vga::{Framebuffer, HEIGHT, WIDTH};

/// Brings `centre` as near to the middle of the screen as it can come without showing what is beyond the edge.
pub fn magnify(screen: &mut Framebuffer, centre: [f32; 2], factor: f32) {
    let sources = |centre: f32, side: usize| {
        let seen = side as f32 / factor;
        // Starting on a whole pixel of the result keeps all cells alike at a whole factor.
        let start = ((centre - seen / 2.0).clamp(0.0, side as f32 - seen) * factor).round();
        (0..side).map(move |at| (((start + at as f32 + 0.5) / factor) as usize).min(side - 1))
    };
    let (original, columns) = (screen.bytes.clone(), Vec::from_iter(sources(centre[0], WIDTH)));
    for (row, y) in screen.bytes.chunks_mut(WIDTH).zip(sources(centre[1], HEIGHT)) {
        row.iter_mut().zip(&columns).for_each(|(byte, &x)| *byte = original[y * WIDTH + x]);
    }
}
