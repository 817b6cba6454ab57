//! Passes of several depths against one generation at a time, which other tests compare with the naive stepper.

use super::*;
use crate::life::engines::kernel::available_levels;
use crate::life::rules::BlockRule;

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
                    for column in 0..found.layout.columns {
                        assert!(
                            found.alive[found.layout.column(column)]
                                == expected.alive[expected.layout.column(column)],
                            "column {column} of {size:?}, wrapping {wraps}, {frame} deep, with {name}"
                        );
                    }
                }
            }
        }
    }
}
