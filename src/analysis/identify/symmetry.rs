//! What turning and flipping do to a pattern of square cells.

use crate::life::CellSet;

/// The name of the group of turns and flips that leave some cells as they are, such as `D4`.
pub fn symmetry_of(cells: &CellSet) -> &'static str {
    let shape = cells.centred();
    let is_same = cells.orientations().map(|turned| turned.centred() == shape);
    let (rotations, reflections) = is_same.split_at(4);
    let rotation_count = rotations.iter().filter(|&&is_same| is_same).count();
    match (rotation_count, reflections.contains(&true)) {
        (4, true) => "D8",
        (2, true) => "D4",
        (_, true) => "D2",
        (4, false) => "C4",
        (2, false) => "C2",
        (_, false) => "C1",
    }
}

/// The *mod*: the generations until the first phase comes back, perhaps turned or flipped.
pub fn mod_of(phases: &[CellSet]) -> u64 {
    let shapes = phases[0].orientations().map(|turned| turned.centred());
    let period = phases.len();
    // Under a rule that is not the same in every direction, a turned shape may turn up at any time by chance.
    let mut divisors = (1..period).filter(|&generations| period.is_multiple_of(generations));
    divisors.find(|&generations| shapes.contains(&phases[generations].centred())).unwrap_or(period) as u64
}
