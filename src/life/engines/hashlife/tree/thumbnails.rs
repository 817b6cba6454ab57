//! Draws a large picture of a tree from far away, without visiting a node for every pixel.
//!
//! A huge pattern is mostly the same few nodes over and over. So each different node of a middling size gets a
//! *thumbnail*, once, which is then added to the picture wherever the node occurs.
//!
//! A thumbnail counts the cells in *blocks* whose side is a power of two, but a pixel may have any side. Each block goes
//! to the pixel that holds its middle. Some pixels then get more blocks than others, so each takes their mean:
//!
//! ```text
//! blocks of 4 cells   | 0 | 1 | 2 | 3 | 4 | 5 |
//! pixels of 6 cells   |  0  |  1  |  2  |  3  |
//! a pixel's blocks       0    1,2    3    4,5
//! ```
//!
//! No cell is lost that way, and none is shown more than half a pixel from its place.

use rustc_hash::FxHashMap;

use super::measure::saturating_population;
use super::placed_node::PlacedNode;
use super::scan::AfterVisit;
use super::{ORIGIN, Tree};
use crate::life::cells::density::Density;
use crate::life::engines::hashlife::bit_leaf::{self, BitNodes, node_side};

/// The blocks along each side of a thumbnail.
const SIDE: usize = 16;

/// The cells in each block, a row at a time.
type Thumbnail = [[f32; SIDE]; SIDE];

/// Where the blocks along one axis go.
struct BlockPlaces {
    /// The first cell of the first block.
    start: i64,
    block_side: i64,
    /// For each block, its pixel and the weight of its count. A block that is outside the picture has no weight.
    places: Vec<(usize, f32)>,
}

impl BlockPlaces {
    /// The blocks make up whole thumbnails, which start a multiple of their side from `origin`.
    fn new(first_cell: i64, pixel_count: i64, pixel_side: i64, block_side: i64, origin: i64) -> Self {
        let thumbnail_side = block_side * SIDE as i64;
        let start = first_cell - (first_cell - origin).rem_euclid(thumbnail_side);
        let thumbnail_count = (first_cell + pixel_count * pixel_side - start) / thumbnail_side + 1;
        let pixel_of =
            |block: i64| (start + block * block_side + block_side / 2 - first_cell).div_euclid(pixel_side);
        let pixels: Vec<i64> = (0..thumbnail_count * SIDE as i64).map(pixel_of).collect();

        let mut places = Vec::new();
        for same_pixel in pixels.chunk_by(|one, other| one == other) {
            let pixel = same_pixel[0];
            let weight = pixel_side as f32 / (block_side * same_pixel.len() as i64) as f32;
            let place = if (0..pixel_count).contains(&pixel) { (pixel as usize, weight) } else { (0, 0.0) };
            places.extend(same_pixel.iter().map(|_| place));
        }
        Self { start, block_side, places }
    }

    fn of_thumbnail_at(&self, first_cell: i64) -> &[(usize, f32)] {
        &self.places[((first_cell - self.start) / self.block_side) as usize..][..SIDE]
    }
}

impl Tree {
    /// Does what [`Self::add_to_density`] does. Returns false, having done nothing, if the tree is too small for it.
    pub(super) fn add_thumbnails_to_density(&self, density: &mut Density) -> bool {
        let pixel_side = density.square_side();
        let block_side = 1 << pixel_side.ilog2();
        let thumbnail_side = block_side * SIDE as i64;
        let root_side = self.with_nodes(|_, root| node_side(root.level));
        if !(bit_leaf::SIDE..=root_side).contains(&thumbnail_side) {
            return false;
        }
        let area = density.area();
        let columns =
            BlockPlaces::new(area.min.x, area.width() / pixel_side, pixel_side, block_side, ORIGIN.x);
        let rows = BlockPlaces::new(area.min.y, area.height() / pixel_side, pixel_side, block_side, ORIGIN.y);

        let mut thumbnails = FxHashMap::default();
        self.walk(area, &mut |nodes, node| {
            if node_side(node.level) > thumbnail_side {
                return AfterVisit::VisitQuadrants;
            }
            let thumbnail = thumbnails.entry(node.id).or_insert_with(|| {
                let mut thumbnail = Box::new([[0.0; SIDE]; SIDE]);
                count_blocks(
                    nodes,
                    PlacedNode { corner: Default::default(), ..node },
                    block_side,
                    &mut thumbnail,
                );
                thumbnail
            });
            let column_places = columns.of_thumbnail_at(node.corner.x);
            for (counts, &(row, row_weight)) in thumbnail.iter().zip(rows.of_thumbnail_at(node.corner.y)) {
                let pixels = density.row_mut(row);
                for (count, &(column, column_weight)) in counts.iter().zip(column_places) {
                    pixels[column] += count * column_weight * row_weight;
                }
            }
            AfterVisit::SkipQuadrants
        });
        true
    }
}

/// `node` is placed relative to the corner of the thumbnail.
fn count_blocks(nodes: &mut BitNodes, node: PlacedNode, block_side: i64, thumbnail: &mut Thumbnail) {
    if node.is_empty() {
        return;
    }
    let column = (node.corner.x / block_side) as usize;
    let row = (node.corner.y / block_side) as usize;
    if node_side(node.level) == block_side {
        thumbnail[row][column] = saturating_population(nodes, node.level, node.id) as f32;
    } else if node.level > 0 {
        for quadrant in node.quadrants(nodes) {
            count_blocks(nodes, quadrant, block_side, thumbnail);
        }
    } else {
        let block_mask = (1 << block_side) - 1;
        for y in 0..bit_leaf::SIDE {
            let cells = bit_leaf::occupied_in_row(nodes.leaf(node.id), y);
            for block in 0..bit_leaf::SIDE / block_side {
                let count = (cells >> (block * block_side) & block_mask).count_ones();
                thumbnail[row + (y / block_side) as usize][column + block as usize] += count as f32;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::geom::{CellPos, CellRect, Size};
    use crate::life::{DEFAULT_MEMORY_MIB, Edges, Engine, Rule, Soup};

    #[test]
    fn a_large_picture_of_a_tree_is_that_of_the_tiles_to_within_a_pixel() {
        let soup = Soup::plain(Size::new(900, 700), Edges::Open, Rule::LIFE, 200_000, 1);
        let mut tiles = soup.to_world(DEFAULT_MEMORY_MIB).unwrap();
        let mut tree = soup.to_world(DEFAULT_MEMORY_MIB).unwrap();
        tiles.set_engine(Engine::Tiles);
        tree.set_engine(Engine::HashLife);
        tiles.advance(30).unwrap();
        tree.advance(30).unwrap();
        assert!(tree.is_tree() && !tiles.is_tree());

        for side in [2, 3, 7, 16, 24] {
            const PIXELS: usize = 300;
            // The view cuts through the soup, and its rows are those of the tree's blocks.
            let min = CellPos::new(-14 * side, 1 - 10 * side);
            let view =
                CellRect { min, max: min + CellPos::new(PIXELS as i64 * side - 1, PIXELS as i64 * side - 1) };
            let [exact, quick] =
                [&tiles, &tree].map(|world| world.density(view, side).rows().flatten().collect::<Vec<f32>>());
            if side.count_ones() == 1 {
                assert!(exact == quick, "1:{side}");
            }
            let [exact_total, quick_total] = [&exact, &quick].map(|shares| shares.iter().sum::<f32>());
            assert!((quick_total / exact_total - 1.0).abs() < 0.03, "1:{side}");
            for (centre, &share) in exact.iter().enumerate().take(exact.len() - PIXELS - 1).skip(PIXELS + 1) {
                let is_shown_near = |row_middle: usize| {
                    quick[row_middle - 1..=row_middle + 1].iter().any(|&share| share > 0.0)
                };
                assert!(
                    share == 0.0 || [centre - PIXELS, centre, centre + PIXELS].into_iter().any(is_shown_near),
                    "1:{side}"
                );
            }
        }
    }
}
