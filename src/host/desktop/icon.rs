//! Draws the window's icon: a green glider on a beige monitor.

const BEIGE: u32 = 0xFFCF_C4AC;
const GREEN: u32 = 0xFF55_FF55;
const BLACK: u32 = 0xFF10_1010;

const DESIGN_SIDE: usize = 8;
#[rustfmt::skip]
const DESIGN: [&[u8; DESIGN_SIDE]; DESIGN_SIDE] = [
    b"########",
    b"#......#",
    b"#..o...#",
    b"#...o..#",
    b"#.ooo..#",
    b"#......#",
    b"########",
    b"######o#",
];

/// Returns the icon as a square of `side` by `side` pixels, row by row, each as `0xAARRGGBB`.
pub fn pixels(side: usize) -> Vec<u32> {
    let mut pixels = Vec::with_capacity(side * side);
    for y in 0..side {
        let design_row = DESIGN[y * DESIGN_SIDE / side];
        for x in 0..side {
            let colour = match design_row[x * DESIGN_SIDE / side] {
                b'#' => BEIGE,
                b'o' => GREEN,
                _ => BLACK,
            };
            pixels.push(colour);
        }
    }
    pixels
}
