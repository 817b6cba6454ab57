//! Edits, each of which gives a new tree. Those of a large area do each distinct node once.

use rustc_hash::FxHashMap;

use super::measure::{PlacedNode, corner_of};
use crate::geom::{CellPos, CellRect};
use crate::life::Strip;
use crate::life::engines::hashlife::bit_leaf::{self, BitPlane};
use crate::life::engines::hashlife::node_store::{NodeLevel, NodeStore, Root, quad_at, side};
use crate::life::engines::hashlife::result_table::{EMPTY, NodeId, Quad};
use crate::life::engines::hashlife::{ORIGIN, Tree};

/// What to do to one leaf: which cells to change, and the planes of their new states.
struct LeafEdit {
    corner: CellPos,
    changed: [BitPlane; 1],
    first_plane: usize,
}

impl Tree {
    /// With the cells of some strips given a state, which may be 0.
    pub fn written(&self, strips: impl Iterator<Item = (Strip, u8)>) -> Self {
        let depth = self.read(|nodes, _| nodes.planes);
        let (mut places, mut patches, mut planes) = (FxHashMap::default(), Vec::new(), Vec::new());
        for (Strip { start, bits }, state) in strips {
            let (x, y) = (
                (start.x - ORIGIN.x).rem_euclid(bit_leaf::SIDE),
                (start.y - ORIGIN.y).rem_euclid(bit_leaf::SIDE),
            );
            for part in 0..3 {
                let cells = (u128::from(bits) << x >> (bit_leaf::SIDE * part)) as u32;
                if cells != 0 {
                    let corner = start + CellPos::new(bit_leaf::SIDE * part - x, -y);
                    let index = *places.entry(corner).or_insert_with(|| {
                        patches.push(LeafEdit { corner, changed: [[0; 32]], first_plane: planes.len() });
                        planes.resize(planes.len() + depth, [0; 32]);
                        patches.len() - 1
                    });
                    bit_leaf::set(&mut patches[index].changed, cells, y, 1);
                    bit_leaf::set(&mut planes[index * depth..][..depth], cells, y, state);
                }
            }
        }
        drop(places);
        self.derive(|nodes, square| {
            let reach = patches.iter().map(|patch| patch.corner.distance_to(ORIGIN) + bit_leaf::SIDE).max();
            let square = nodes.padded_to(square, level_reaching(reach.unwrap_or(0)));
            let patches = &mut patches.iter().collect::<Vec<_>>();
            Root {
                quad: nodes.patch(square.level, square.quad, corner_of(square), patches, &planes),
                ..square
            }
        })
    }

    pub fn cells_inside(&self, rect: CellRect) -> Self {
        self.cut(rect, true)
    }

    pub fn cells_outside(&self, rect: CellRect) -> Self {
        self.cut(rect, false)
    }

    /// Only its cells that are inside `rect`, or only those outside.
    pub fn cut(&self, rect: CellRect, keeps_inside: bool) -> Self {
        self.derive(|nodes, square| {
            let mut scissors = RectCutter { nodes, rect, keeps_inside, known: FxHashMap::default() };
            Root { quad: scissors.cut_each(square.level, square.quad, corner_of(square)), ..square }
        })
    }

    pub fn moved(&self, offset: CellPos) -> Self {
        self.derive(|nodes, square| {
            let level = level_reaching(2 * (side(square.level) + offset.distance_to(CellPos::default()) + 1));
            let Root { level, quad } = nodes.padded_to(square, level);
            let corner = CellPos::new(1, 1).times(side(level) / 2) - offset;
            let middle = nodes.window(level, quad, corner, &mut FxHashMap::default());
            Root { level: level - 1, quad: nodes.children(level, middle) }
        })
    }

    /// With the cells of `other` that are not dead in place of its own.
    pub fn overlaid(&self, other: &Self) -> Self {
        let other = other.in_forest_of(self);
        self.derive(|nodes, square| {
            let level = square.level.max(other.root.square().level);
            let (under, over) = (nodes.padded_to(square, level), nodes.padded_to(other.root.square(), level));
            Root { level, quad: nodes.overlay_each(level, under.quad, over.quad, &mut FxHashMap::default()) }
        })
    }
}

/// The lowest level whose nodes have at least this side.
fn level_reaching(cells: i64) -> NodeLevel {
    (0..).find(|&level| side(level) >= cells).unwrap_or(0)
}

impl NodeStore {
    /// Applies patches to the four nodes that hold them, the first of which starts at `corner`.
    fn patch(
        &mut self,
        level: NodeLevel,
        quad: Quad,
        corner: CellPos,
        patches: &mut [&LeafEdit],
        planes: &[BitPlane],
    ) -> Quad {
        let middle = corner + CellPos::new(1, 1).times(side(level));
        let quarter = |patch: &&LeafEdit| {
            usize::from(patch.corner.x >= middle.x) + 2 * usize::from(patch.corner.y >= middle.y)
        };
        patches.sort_unstable_by_key(quarter);
        let mut patched = quad;
        for patches in patches.chunk_by_mut(|a, b| quarter(a) == quarter(b)) {
            let index = quarter(&patches[0]);
            patched[index] = if level == 0 {
                self.paint(quad[index], &patches[0].changed[0], &planes[patches[0].first_plane..])
            } else {
                let corner = corner + CellPos::new(index as i64 % 2, index as i64 / 2).times(side(level));
                let children =
                    self.patch(level - 1, self.children(level, quad[index]), corner, patches, planes);
                self.add(level, children)
            };
        }
        patched
    }

    /// A leaf with the `changed` cells taken from `source`.
    fn paint(&mut self, id: NodeId, changed: &BitPlane, source: &[BitPlane]) -> NodeId {
        let mut cells = self.leaf(id).to_vec();
        for (plane, source) in cells.iter_mut().zip(source) {
            *plane = std::array::from_fn(|word| plane[word] & !changed[word] | source[word] & changed[word]);
        }
        self.add_leaf(&cells)
    }

    /// The node whose corner is at `corner` within the first of four.
    fn window(
        &mut self,
        level: NodeLevel,
        quad: Quad,
        corner: CellPos,
        known: &mut FxHashMap<(NodeLevel, Quad), NodeId>,
    ) -> NodeId {
        if quad == EMPTY || corner == CellPos::default() {
            return quad[0];
        }
        if let Some(&id) = known.get(&(level, quad)) {
            return id;
        }
        let id = if level == 0 {
            let mut cells = vec![[0; 32]; self.planes];
            bit_leaf::window(quad.map(|id| self.leaf(id)), corner.x, corner.y, &mut cells);
            self.add_leaf(&cells)
        } else {
            let (grid, half) = (self.grandchildren(level, quad), side(level - 1));
            let (x, y, rest) = (
                (corner.x / half) as usize,
                (corner.y / half) as usize,
                CellPos::new(corner.x % half, corner.y % half),
            );
            let children = [0, 1, 2, 3].map(|index| {
                self.window(level - 1, quad_at(&grid, x + index % 2, y + index / 2), rest, known)
            });
            self.add(level, children)
        };
        *known.entry((level, quad)).or_insert(id)
    }

    fn overlay_each(
        &mut self,
        level: NodeLevel,
        under: Quad,
        over: Quad,
        known: &mut FxHashMap<(NodeLevel, NodeId, NodeId), NodeId>,
    ) -> Quad {
        [0, 1, 2, 3].map(|index| match (under[index], over[index]) {
            (id, 0) | (0, id) => id,
            (under, over) => {
                let id = match known.get(&(level, under, over)) {
                    Some(&id) => id,
                    None if level == 0 => {
                        let source = self.leaf(over).to_vec();
                        self.paint(under, &bit_leaf::occupied(&source), &source)
                    }
                    None => {
                        let children = self.overlay_each(
                            level - 1,
                            self.children(level, under),
                            self.children(level, over),
                            known,
                        );
                        self.add(level, children)
                    }
                };
                *known.entry((level, under, over)).or_insert(id)
            }
        })
    }
}

struct RectCutter<'a> {
    nodes: &'a mut NodeStore,
    rect: CellRect,
    keeps_inside: bool,
    /// By the node, and the corners of the part of it that is inside.
    known: FxHashMap<(NodeLevel, NodeId, CellPos, CellPos), NodeId>,
}

impl RectCutter<'_> {
    fn cut_each(&mut self, level: NodeLevel, quad: Quad, corner: CellPos) -> Quad {
        let mut nodes = PlacedNode::quarters(level, quad, corner);
        quad.map(|id| (id != 0).then(|| nodes.next()).flatten().map_or(0, |node| self.cut(node)))
    }

    fn cut(&mut self, node: PlacedNode) -> NodeId {
        let inside = match node.cells().intersection(self.rect) {
            Some(inside) if inside != node.cells() => inside.moved(node.corner.times(-1)),
            whole_or_none => return if whole_or_none.is_some() == self.keeps_inside { node.id } else { 0 },
        };
        let key = (node.level, node.id, inside.min, inside.max);
        let id = match self.known.get(&key) {
            Some(&id) => id,
            None if node.level == 0 => {
                let mut mask = [[0; 32]];
                let columns = u32::MAX >> (bit_leaf::SIDE - inside.width()) << inside.min.x;
                (inside.min.y..=inside.max.y).for_each(|y| bit_leaf::set(&mut mask, columns, y, 1));
                let erased = if self.keeps_inside { mask[0].map(|word| !word) } else { mask[0] };
                self.nodes.paint(node.id, &erased, &vec![[0; 32]; self.nodes.planes])
            }
            None => {
                let children =
                    self.cut_each(node.level - 1, self.nodes.children(node.level, node.id), node.corner);
                self.nodes.add(node.level, children)
            }
        };
        *self.known.entry(key).or_insert(id)
    }
}
