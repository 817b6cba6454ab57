//! Reads Golly's macrocell format: a quadtree with one line for each distinct node.

use super::builder::{self, PatternBuilder};
use crate::formats::ReadError;
use crate::formats::text::lines::{Line, Lines, excerpt};
use crate::geom::{CellPos, CellRect};
use crate::life::{LeafCells, Strip, Tree, TreeBuilder};

/// Far beyond what fits in the world, but a small pattern may sit in a huge tree.
const DEEPEST: u32 = 120;
/// A square of this level is the smallest that reaches from the origin to the limit on coordinates.
const LEVEL_OF_THE_LIMIT: u32 = CellPos::LIMIT.ilog2() + 1;
/// A pattern of no more rows of 8 cells than this is listed, as one of any other format is.
const MOST_STRIPS_LISTED: u64 = 1 << 14;
const MOST_BYTES: u64 = 1 << 30;
const MAX_NODES: usize = 1 << 23;

enum Kind {
    /// 8x8 cells of a two-state rule, a byte for each row.
    Rows([u8; 8]),
    /// 2x2 cells with their states.
    States([u8; 4]),
    /// North-west, north-east, south-west and south-east. Nodes count from 1, and 0 is empty.
    Children([u32; 4]),
}

/// A square of side 2^level.
struct Node {
    level: u32,
    kind: Kind,
    strips: u64,
}

pub fn is_header(line: &str) -> bool {
    line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("[M2]"))
}

pub fn read(lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let mut nodes = Vec::new();
    let (mut last_line, mut words) = (0, None);
    let after_header = lines.skip_while(|line| !is_header(line.text())).skip(1);
    for line in after_header.filter(|line| !line.text().is_empty()) {
        if let Some(generation) = line.text().strip_prefix("#G ") {
            builder.pattern.generation = builder::generation(line.number, generation)?;
        } else if line.text().starts_with("#FRAME") {
            return Err(ReadError::at(line.number, "macrocell timelines are not supported"));
        } else if line.text() == "#N" {
            // Here it is an empty name, and not Life's own rule.
        } else if line.text().starts_with('#') {
            builder.add_life_comment(&line)?;
        } else if line.text().starts_with(char::is_alphabetic) {
            // Nodes are numbered by their lines, so only words that no node follows are safe to skip.
            builder.skip_words();
            words = words.or(Some(line).filter(|_| !nodes.is_empty()));
        } else if let Some(words) = words {
            return Err(malformed(&words));
        } else if nodes.len() == MAX_NODES {
            return Err(ReadError::at(line.number, "the tree is over the limit of 8 million nodes"));
        } else {
            last_line = line.number;
            nodes.push(if line.text().starts_with(['.', '*', '$']) {
                leaf(&line)
            } else {
                branch(&line, &nodes, builder)
            }?);
        }
    }
    let Some(root) = nodes.last() else { return Ok(()) };
    if !is_one_tree(&nodes) {
        builder.warn("some nodes are not part of the last one: the file may be cut short");
    }
    if root.strips > MOST_STRIPS_LISTED {
        let tree = plant(&nodes, root, builder.pattern.rule.unwrap_or_default().states(), last_line)?;
        builder.set_tree(tree);
        return Ok(());
    }
    let half = 1i128 << (root.level - 1);
    visit(&nodes, root, [-half, 1 - half], &mut |corner, bits, state| {
        let [x, y] = corner.map(|at| at.clamp(-1 << 60, 1 << 60) as i64);
        builder.add_strip(last_line, Strip { start: CellPos::new(x, y), bits: bits.into() }, state)
    })
}

/// Makes a tree of the nodes, without ever expanding them. The root is much larger than a leaf.
fn plant(nodes: &[Node], root: &Node, states: u16, line: usize) -> Result<Tree, ReadError> {
    let children = |number: u32| match number.checked_sub(1).map(|index| &nodes[index as usize]) {
        Some(Node { kind: Kind::Children(children), .. }) => *children,
        _ => [0; 4],
    };
    let is_empty = |number: u32| number == 0 || nodes[number as usize - 1].strips == 0;
    let (mut quarters, mut level) = (children(nodes.len() as u32), root.level - 1);
    while level > LEVEL_OF_THE_LIMIT {
        let outer = (0..4).flat_map(|quarter| {
            (0..4).filter(move |&child| child != 3 - quarter).map(move |child| (quarter, child))
        });
        if !outer.into_iter().all(|(quarter, child)| is_empty(children(quarters[quarter])[child])) {
            return Err(builder::too_far(line));
        }
        (quarters, level) = ([0, 1, 2, 3].map(|quarter| children(quarters[quarter])[3 - quarter]), level - 1);
    }

    let (mut builder, mut ids) = (TreeBuilder::new(states), vec![0]);
    for node in nodes {
        ids.push(match node.kind {
            _ if node.level == LeafCells::POWER => {
                let mut rows = Vec::new();
                visit(nodes, node, [0, 0], &mut |[x, y], bits, state| {
                    rows.push((y as u32, u32::from(bits) << x, state));
                    Ok(())
                })?;
                builder.leaf(rows)
            }
            Kind::Children(children) if (LeafCells::POWER..=level).contains(&node.level) => {
                builder.branch(node.level, children.map(|number| ids[number as usize]))
            }
            _ => 0,
        });
        if ids.len().is_multiple_of(4096) && builder.bytes() > MOST_BYTES {
            return Err(ReadError::at(line, "the tree is over the limit of 1 GiB of memory"));
        }
    }
    let tree = builder.finish(level, quarters.map(|number| ids[number as usize]));
    if tree.is_within(CellRect::ALLOWED) { Ok(tree) } else { Err(builder::too_far(line)) }
}

/// Whether every node but the last is a child of another.
fn is_one_tree(nodes: &[Node]) -> bool {
    let mut has_parent = vec![false; nodes.len()];
    for node in nodes {
        if let Kind::Children(children) = node.kind {
            children.into_iter().for_each(|number| has_parent[number as usize] = true);
        }
    }
    !has_parent[1..].contains(&false)
}

fn malformed(line: &Line) -> ReadError {
    ReadError::at(line.number, format!("{} is not a valid macrocell node", excerpt(line.text())))
}

fn leaf(line: &Line) -> Result<Node, ReadError> {
    let (mut rows, mut x, mut y) = ([0u8; 8], 0, 0);
    for character in line.text().chars() {
        match character {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x < 8 && y < 8 => {
                rows[y] |= u8::from(character == '*') << x;
                x += 1;
            }
            _ => return Err(malformed(line)),
        }
    }
    let strips = rows.iter().filter(|&&row| row != 0).count() as u64;
    Ok(Node { level: 3, kind: Kind::Rows(rows), strips })
}

fn branch(line: &Line, nodes: &[Node], builder: &mut PatternBuilder) -> Result<Node, ReadError> {
    let numbers: Result<Vec<u32>, _> = line.text().split_whitespace().take(6).map(str::parse).collect();
    let Ok(&[level @ 1..=DEEPEST, nw, ne, sw, se]) = numbers.as_deref() else { return Err(malformed(line)) };
    let quarters = [nw, ne, sw, se];
    if level == 1 {
        let mut states = [0; 4];
        for (state, number) in states.iter_mut().zip(quarters) {
            *state = builder.state(line.number, number)?;
        }
        let strips = states.iter().filter(|&&state| state > 0).count() as u64;
        return Ok(Node { level, kind: Kind::States(states), strips });
    }
    let mut node = Node { level, kind: Kind::Children(quarters), strips: 0 };
    for number in quarters.into_iter().filter(|&number| number > 0) {
        let child = nodes
            .get(number as usize - 1)
            .filter(|child| child.level + 1 == level)
            .ok_or_else(|| malformed(line))?;
        node.strips = node.strips.saturating_add(child.strips);
    }
    Ok(node)
}

/// Hands each row of up to 8 like cells to `add`, with its place and state.
fn visit(
    nodes: &[Node],
    node: &Node,
    [x, y]: [i128; 2],
    add: &mut dyn FnMut([i128; 2], u8, u8) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let quarter = |index: usize| {
        [x + ((index as i128 % 2) << (node.level - 1)), y + ((index as i128 / 2) << (node.level - 1))]
    };
    match node.kind {
        _ if node.strips == 0 => Ok(()),
        Kind::Rows(rows) => (0..).zip(rows).try_for_each(|(row, bits)| add([x, y + row], bits, 1)),
        Kind::States(states) => {
            (0..4).try_for_each(|index| add(quarter(index), (states[index] > 0).into(), states[index]))
        }
        Kind::Children(children) => (0..4)
            .filter(|&index| children[index] > 0)
            .try_for_each(|index| visit(nodes, &nodes[children[index] as usize - 1], quarter(index), add)),
    }
}
