//! Grows the acorn, and passes the result through RLE.

use life13h::{Error, Pattern};

fn main() -> Result<(), Error> {
    let mut world = Pattern::parse("bo$3bo$2o2b3o!")?.to_world()?;
    world.advance(5206)?;
    assert_eq!(world.population(), 633);

    let rle = world.to_pattern().to_rle();
    let reopened = Pattern::parse(&rle)?.to_world()?;
    assert!(reopened.cells().eq(world.cells()));
    println!("{} cells at generation {}", reopened.population(), reopened.generation());
    Ok(())
}
