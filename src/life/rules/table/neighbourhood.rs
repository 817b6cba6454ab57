//! The neighbourhoods and the symmetries that a table may declare.

use crate::life::rules::block3x3::place::{CENTRE, E, N, NE, NW, S, SE, SW, W};

pub struct TableNeighbourhood {
    pub name: &'static str,
    /// Where each input of a transition is in the 3x3 block: the centre, and then the neighbours clockwise.
    pub places: &'static [u8],
    symmetries: &'static [(&'static str, TableSymmetry)],
}

/// Which other arrangements of its neighbours a transition also stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableSymmetry {
    /// The neighbours turned by each of so many equal parts of a full turn.
    Turns(usize),
    /// The same turns, and the mirror image of each.
    TurnsAndMirror(usize),
    /// The neighbours in any order. There are up to 40,320 orders, so they are never listed.
    AnyOrder,
}

const NONE: (&str, TableSymmetry) = ("none", TableSymmetry::Turns(1));
const ROTATE_4: (&str, TableSymmetry) = ("rotate4", TableSymmetry::Turns(4));
const ROTATE_4_REFLECT: (&str, TableSymmetry) = ("rotate4reflect", TableSymmetry::TurnsAndMirror(4));
const REFLECT_HORIZONTAL: (&str, TableSymmetry) = ("reflect_horizontal", TableSymmetry::TurnsAndMirror(1));
const PERMUTE: (&str, TableSymmetry) = ("permute", TableSymmetry::AnyOrder);

const HEXAGONAL: &str = "hexagonal";

const NEIGHBOURHOODS: [TableNeighbourhood; 4] = [
    TableNeighbourhood {
        name: "vonNeumann",
        places: &[CENTRE, N, E, S, W],
        symmetries: &[NONE, ROTATE_4, ROTATE_4_REFLECT, REFLECT_HORIZONTAL, PERMUTE],
    },
    TableNeighbourhood {
        name: "Moore",
        places: &[CENTRE, N, NE, E, SE, S, SW, W, NW],
        symmetries: &[
            NONE,
            ROTATE_4,
            ("rotate8", TableSymmetry::Turns(8)),
            ROTATE_4_REFLECT,
            ("rotate8reflect", TableSymmetry::TurnsAndMirror(8)),
            REFLECT_HORIZONTAL,
            PERMUTE,
        ],
    },
    TableNeighbourhood {
        name: HEXAGONAL,
        places: &[CENTRE, N, E, SE, S, W, NW],
        symmetries: &[
            NONE,
            ("rotate2", TableSymmetry::Turns(2)),
            ("rotate3", TableSymmetry::Turns(3)),
            ("rotate6", TableSymmetry::Turns(6)),
            ("rotate6reflect", TableSymmetry::TurnsAndMirror(6)),
            PERMUTE,
        ],
    },
    TableNeighbourhood {
        name: "oneDimensional",
        places: &[CENTRE, W, E],
        // With only two neighbours, exchanging them is half a turn.
        symmetries: &[NONE, ("reflect", TableSymmetry::Turns(2)), PERMUTE],
    },
];

impl TableNeighbourhood {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        if let Some(neighbourhood) = NEIGHBOURHOODS.iter().find(|known| known.name.eq_ignore_ascii_case(name))
        {
            return Ok(neighbourhood);
        }
        let known_names = NEIGHBOURHOODS.map(|known| known.name).join(", ");
        Err(format!("the neighborhood \"{name:.24}\" is not one of {known_names}"))
    }

    pub fn is_hexagonal(&self) -> bool {
        self.name == HEXAGONAL
    }

    /// How many inputs a transition has, the centre included.
    pub fn input_count(&self) -> usize {
        self.places.len()
    }

    pub fn symmetry_named(&self, name: &str) -> Result<TableSymmetry, String> {
        if let Some(&(_, symmetry)) =
            self.symmetries.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
        {
            return Ok(symmetry);
        }
        let known_names: Vec<&str> = self.symmetries.iter().map(|&(known, _)| known).collect();
        Err(format!("the symmetries of {} are {}, not \"{name:.24}\"", self.name, known_names.join(", ")))
    }

    /// The orders in which a symmetry lists the inputs of a transition. An order gives, for each input, the index
    /// that it had as the transition was written. Under `AnyOrder` only the written order is listed.
    pub fn input_orders(&self, symmetry: TableSymmetry) -> Vec<Vec<usize>> {
        let turns = match symmetry {
            TableSymmetry::Turns(turns) | TableSymmetry::TurnsAndMirror(turns) => turns,
            TableSymmetry::AnyOrder => 1,
        };
        let neighbour_count = self.input_count() - 1;
        let mut orders = Vec::new();
        for turn in 0..turns {
            let mut order: Vec<usize> = (0..self.input_count()).collect();
            order[1..].rotate_left(turn * neighbour_count / turns);
            orders.push(order);
        }
        if let TableSymmetry::TurnsAndMirror(_) = symmetry {
            for mut order in orders.clone() {
                // The mirror leaves the centre and the northern neighbour where they are.
                order[2..].reverse();
                orders.push(order);
            }
        }
        orders
    }
}
