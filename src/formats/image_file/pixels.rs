//! The pixels of a picture.

/// Red, green, blue, and whether the pixel shows at all.
pub type Colour = [u8; 4];
pub const BLACK: Colour = [0, 0, 0, 1];
pub const WHITE: Colour = [255, 255, 255, 1];
pub const TRANSPARENT: Colour = [0; 4];

/// There is at least one pixel.
pub struct Pixels {
    pub width: usize,
    pub height: usize,
    pub colours: Vec<Colour>,
}

pub fn brightness([red, green, blue, _]: Colour) -> u8 {
    ((3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10) as u8
}

impl Pixels {
    pub fn rows(&self) -> std::slice::ChunksExact<'_, Colour> {
        self.colours.chunks_exact(self.width)
    }

    pub fn at(&self, x: usize, y: usize) -> Colour {
        self.colours[y * self.width + x]
    }

    /// The picture of only these columns and rows.
    pub fn sampled(&self, columns: &[usize], rows: &[usize]) -> Self {
        let colours = rows.iter().flat_map(|&y| columns.iter().map(move |&x| self.at(x, y))).collect();
        Self { width: columns.len(), height: rows.len(), colours }
    }

    /// None unless the whole edge has one colour.
    pub fn colour_of_edge(&self) -> Option<Colour> {
        let colour = self.at(0, 0);
        let has_top_and_bottom =
            (0..self.width).all(|x| self.at(x, 0) == colour && self.at(x, self.height - 1) == colour);
        let has_sides = self.rows().all(|row| row[0] == colour && row[self.width - 1] == colour);
        (has_top_and_bottom && has_sides).then_some(colour)
    }
}
