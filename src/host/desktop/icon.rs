//! The window's icon.

/// A glider on a beige monitor, as rows of ARGB pixels.
pub fn pixels(side: usize) -> Vec<u32> {
    const PICTURE: [&[u8; 8]; 8] = [
        b"########",
        b"#......#",
        b"#..o...#",
        b"#...o..#",
        b"#.ooo..#",
        b"#......#",
        b"########",
        b"######o#",
    ];
    let pixel = |index: usize| match PICTURE[index / side * 8 / side][index % side * 8 / side] {
        b'#' => 0xFFCF_C4AC,
        b'o' => 0xFF55_FF55,
        _ => 0xFF10_1010,
    };
    (0..side * side).map(pixel).collect()
}
