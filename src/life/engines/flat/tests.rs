use super::*;
use crate::geom::Size;
use crate::life::engines::kernel::available_levels;
use crate::life::{CellSet, CellSetBuilder, Edges, Rule, Soup, after};

fn cells_of(world: &FlatWorld) -> CellSet {
    let mut strips = Vec::new();
    world.add_strips_to(&mut strips);
    let mut cells = CellSetBuilder::default();
    for strip in strips {
        cells.add_strip(strip, 1);
    }
    cells.finish()
}

#[test]
fn every_circuit_on_every_instruction_set_agrees_with_the_tiles_up_to_the_rim() {
    for rule in ["B3/S23", "B36/S23", "B2-a/S12", "B2/S34H", "B1/S1"] {
        let rule = Rule::parse(rule).unwrap();
        let block_rule = rule.block_rule().unwrap();
        for (name, level) in available_levels() {
            let mut flat =
                FlatWorld { kernel: Kernel::new(&block_rule, level), ..FlatWorld::new(&block_rule).unwrap() };
            // The second soup shows that clearing leaves nothing of the first.
            for seed in [1, 2] {
                let world =
                    Soup::plain(Size::new(70, 13), Edges::Open, rule, 350, seed).to_world(64).unwrap();
                flat.clear();
                for &(strip, _) in world.cells().strips() {
                    flat.toggle(strip);
                }
                while flat.generation() < 400 && flat.advance() {}
                assert!(cells_of(&flat) == after(&world, flat.generation()).cells(), "{rule} {name} {seed}");
            }
        }
    }
}
