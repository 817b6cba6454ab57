//! Reads Golly's macrocell format: a quadtree with one line for each distinct node.

use super::draft::{self, Draft};
use crate::formats::ReadError;
use crate::formats::text::lines::{Line, Lines, excerpt};
use crate::geom::CellPos;
use crate::life::Strip;

/// Far beyond what fits in the world, but a small pattern may sit in a huge tree.
const DEEPEST: u32 = 120;
const MAX_NODES: usize = 1 << 23;

enum Content {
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
    content: Content,
    cells: u64,
    strips: u64,
}

pub fn read(lines: Lines, draft: &mut Draft) -> Result<(), ReadError> {
    let mut nodes = Vec::new();
    let (mut last_line, mut words) = (0, None);
    let after_header = lines.skip_while(|line| !line.text().starts_with('[')).skip(1);
    for line in after_header.filter(|line| !line.text().is_empty()) {
        if let Some(generation) = line.text().strip_prefix("#G ") {
            draft.pattern.generation = draft::generation(line.number, generation)?;
        } else if line.text().starts_with("#FRAME") {
            return Err(ReadError::at(line.number, "macrocell timelines are not supported"));
        } else if line.text().starts_with('#') {
            draft.add_life_comment(&line)?;
        } else if line.text().starts_with(char::is_alphabetic) {
            // Nodes are numbered by their lines, so only words that no node follows are safe to skip.
            draft.skip_words();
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
                branch(&line, &nodes, draft)
            }?);
        }
    }
    let Some(root) = nodes.last() else { return Ok(()) };
    draft.limits.check_cells(last_line, root.cells, root.strips)?;
    if !is_one_tree(&nodes) {
        draft.warn("some nodes are not part of the last one: the file may be cut short");
    }
    let half = 1i128 << (root.level - 1);
    expand(&nodes, root, [-half, 1 - half], last_line, draft)
}

/// Whether every node but the last is a child of another.
fn is_one_tree(nodes: &[Node]) -> bool {
    let mut has_parent = vec![false; nodes.len()];
    for node in nodes {
        if let Content::Children(children) = node.content {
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
    Ok(Node {
        level: 3,
        content: Content::Rows(rows),
        cells: u64::from_le_bytes(rows).count_ones().into(),
        strips,
    })
}

fn branch(line: &Line, nodes: &[Node], draft: &Draft) -> Result<Node, ReadError> {
    let numbers: Result<Vec<u32>, _> = line.text().split_whitespace().take(6).map(str::parse).collect();
    let Ok(&[level @ 1..=DEEPEST, nw, ne, sw, se]) = numbers.as_deref() else { return Err(malformed(line)) };
    let quarters = [nw, ne, sw, se];
    if level == 1 {
        let mut states = [0; 4];
        for (state, number) in states.iter_mut().zip(quarters) {
            *state = draft.state(line.number, number)?;
        }
        let cells = states.iter().filter(|&&state| state > 0).count() as u64;
        return Ok(Node { level, content: Content::States(states), cells, strips: cells });
    }
    let mut node = Node { level, content: Content::Children(quarters), cells: 0, strips: 0 };
    for number in quarters.into_iter().filter(|&number| number > 0) {
        let child = nodes
            .get(number as usize - 1)
            .filter(|child| child.level + 1 == level)
            .ok_or_else(|| malformed(line))?;
        node.cells = node.cells.saturating_add(child.cells);
        node.strips = node.strips.saturating_add(child.strips);
    }
    Ok(node)
}

fn expand(
    nodes: &[Node],
    node: &Node,
    corner: [i128; 2],
    line: usize,
    draft: &mut Draft,
) -> Result<(), ReadError> {
    let mut add = |dx: usize, dy: usize, bits: u8, state: u8| {
        let [x, y] =
            [corner[0] + dx as i128, corner[1] + dy as i128].map(|at| at.clamp(-1 << 60, 1 << 60) as i64);
        draft.add_strip(line, Strip { start: CellPos::new(x, y), bits: bits.into() }, state)
    };
    match node.content {
        _ if node.cells == 0 => Ok(()),
        Content::Rows(rows) => (0..8).try_for_each(|y| add(0, y, rows[y], 1)),
        Content::States(states) => {
            (0..4).try_for_each(|i| add(i % 2, i / 2, (states[i] > 0).into(), states[i]))
        }
        Content::Children(children) => (0..4).filter(|&i| children[i] > 0).try_for_each(|i| {
            let step = |far: usize| (far as i128) << (node.level - 1);
            expand(
                nodes,
                &nodes[children[i] as usize - 1],
                [corner[0] + step(i % 2), corner[1] + step(i / 2)],
                line,
                draft,
            )
        }),
    }
}
