//! The count and the evenness of soups.

use std::collections::HashMap;

use crate::geom::{CellPos, CellRect, Size};
use crate::life::{DEFAULT_MEMORY_MIB, Edges, Rule, Soup, World};

fn soup_world(size: Size, edges: Edges, cells: u64, seed: u64) -> World {
    Soup::plain(size, edges, Rule::LIFE, cells, seed).to_world(DEFAULT_MEMORY_MIB).unwrap()
}

#[test]
fn soups_hold_exactly_their_count_whatever_the_edges() {
    for (width, height) in [(1, 1), (2, 63), (65, 3), (320, 200)] {
        let size = Size::new(width, height);
        for count in [0, 1, size.area() / 16, size.area() / 2, size.area() - 1, size.area()] {
            let dead = soup_world(size, Edges::Dead, count, 9);
            let open = soup_world(size, Edges::Open, count, 9);
            assert_eq!(dead.occupied_count(), count.into());
            assert_eq!(dead.cells(), open.cells());
        }
    }
}

#[test]
fn soups_favour_no_cell() {
    let mut hits = HashMap::new();
    for seed in 0..4000 {
        let cells = soup_world(Size::new(70, 2), Edges::Dead, 35, seed).cells();
        for (cell, _) in cells.iter() {
            *hits.entry(cell).or_insert(0) += 1;
        }
    }
    // The mean is 1000 and the standard deviation 27.
    assert_eq!(hits.len(), 140);
    assert!(hits.values().all(|count| (880..1120).contains(count)));
}

#[test]
fn a_fill_covers_its_area_or_states_its_true_size() {
    let area = CellRect::spanning(CellPos::new(5, -9), CellPos::new(74, -7));
    let full = Soup::fill(area, Rule::LIFE, 1.0, 1).unwrap();
    assert_eq!(full.bounds(), Some(area));
    assert_eq!(full.population(), 210);

    let wide = CellRect::spanning(CellPos::new(1, 1), CellPos::new(1 << 40, 2));
    let refusal = Soup::fill(wide, Rule::LIFE, 0.5, 1).unwrap_err().to_string();
    assert!(refusal.contains("1099511627776x2"), "{refusal}");
}
