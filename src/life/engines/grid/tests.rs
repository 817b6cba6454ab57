//! Passes of several depths against one generation at a time, which other tests compare with the naive stepper.

use super::*;
use crate::life::engines::kernel::{available_levels, uses_avx512};
use crate::life::rules::{BlockRule, Rule};

/// A board with cells all over it, in a frame of any depth.
fn full_board(size: Size, wraps: bool, frame: usize, kernel: &Kernel) -> Grid {
    let layout = GridLayout::new(size, wraps);
    let layout = GridLayout { frame, pitch: layout.rows + 2 * frame, ..layout };
    let board = CellRect::centred(size);
    let mut grid = Grid::with_layout(layout, board, kernel.clone());
    let mut bits = 1u64;
    for y in board.min.y..=board.max.y {
        for x in (board.min.x..=board.max.x).step_by(64) {
            bits = bits.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23) ^ 1;
            grid.set(Strip { start: CellPos::new(x, y), bits }, 1);
        }
    }
    grid
}

#[test]
fn passes_give_the_same_cells_as_single_generations() {
    // On three threads these give parts of one row, of one band, and of several bands.
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let sizes = [Size::new(512, 1032), Size::new(571, 1701), Size::new(640, 3600)];
    for (name, level) in available_levels() {
        let kernel = Kernel::new(&BlockRule::LIFE, level);
        for size in sizes {
            for wraps in [false, true] {
                let mut expected = full_board(size, wraps, 1, &kernel);
                expected.advance(13);
                assert!(expected.population() > size.area() / 10);
                for frame in [2, 3, 5, 8] {
                    let mut found = full_board(size, wraps, frame, &kernel);
                    pool.install(|| found.advance(13));
                    assert!(
                        found.same_cells(&expected),
                        "{size:?}, wrapping {wraps}, {frame} deep, with {name}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_deep_frame_changes_nothing_on_one_thread() {
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let padded = Size::new(1401, 1003);
    let exact = Size::new(1408, 1000);
    for (name, level) in available_levels() {
        for rule in ["B3/S23", "345/2/4"] {
            let kernel = Kernel::new(&rule.parse::<Rule>().unwrap().block_rule().unwrap(), level);
            for (size, wraps) in [(padded, true), (padded, false), (exact, true), (exact, false)] {
                let [expected, found] = [1, 4].map(|frame| {
                    let mut grid = full_board(size, wraps, frame, &kernel);
                    pool.install(|| {
                        assert_eq!(grid.gains_from_passes(), frame > 1 && uses_avx512(level));
                        grid.advance(5);
                    });
                    grid
                });
                assert!(expected.population() > size.area() / 20);
                assert!(found.same_cells(&expected), "{rule} on {size:?}, with {name}");
            }
        }
    }
}
