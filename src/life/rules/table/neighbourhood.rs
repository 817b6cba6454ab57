//! The neighbourhoods and symmetries that a table may declare.

#[derive(PartialEq)]
pub struct Shape {
    pub name: &'static str,
    /// Where each input of a transition is in a 3x3 block: the centre, and then round it clockwise.
    pub places: &'static [u8],
    symmetries: &'static [&'static str],
}

pub const SHAPES: [Shape; 4] = [
    Shape {
        name: "vonNeumann",
        places: &[4, 1, 5, 7, 3],
        symmetries: &["none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"],
    },
    Shape {
        name: "Moore",
        places: &[4, 1, 2, 5, 8, 7, 6, 3, 0],
        symmetries: &[
            "none",
            "rotate4",
            "rotate8",
            "rotate4reflect",
            "rotate8reflect",
            "reflect_horizontal",
            "permute",
        ],
    },
    Shape {
        name: "hexagonal",
        places: &[4, 1, 5, 8, 7, 3, 0],
        symmetries: &["none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"],
    },
    Shape { name: "oneDimensional", places: &[4, 3, 5], symmetries: &["none", "reflect", "permute"] },
];

/// The arrangements of its neighbours that a transition stands for.
pub enum Symmetry {
    /// Each lists which of the inputs as written goes to each place.
    Images(Vec<Vec<usize>>),
    /// Up to 40,320 of them, which are never listed.
    AnyOrder,
}

impl Shape {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        SHAPES.iter().find(|shape| shape.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known = SHAPES.map(|shape| shape.name).join(", ");
            format!("the neighborhood \"{name:.24}\" is not one of {known}")
        })
    }

    pub fn is_hexagonal(&self) -> bool {
        self.name == "hexagonal"
    }

    pub fn symmetry(&self, name: &str) -> Result<Symmetry, String> {
        let Some(&name) = self.symmetries.iter().find(|known| known.eq_ignore_ascii_case(name)) else {
            let known = self.symmetries.join(", ");
            return Err(format!("the symmetries of {} are {known}, not \"{name:.24}\"", self.name));
        };
        let (turns, is_mirrored) = match name {
            "permute" => return Ok(Symmetry::AnyOrder),
            // With only two neighbours, swapping them is half a turn.
            "reflect" => (2, false),
            _ => (name.chars().find_map(|c| c.to_digit(10)).unwrap_or(1) as usize, name.contains("reflect")),
        };
        let ring = self.places.len() - 1;
        let image = |turn: usize, stride: usize| {
            let neighbours = (0..ring).map(|place| 1 + (turn * ring / turns + place * stride) % ring);
            [0].into_iter().chain(neighbours).collect()
        };
        let strides = [1].into_iter().chain(is_mirrored.then_some(ring - 1));
        Ok(Symmetry::Images(
            strides.flat_map(|stride| (0..turns).map(move |turn| image(turn, stride))).collect(),
        ))
    }
}
