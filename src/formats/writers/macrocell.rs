//! Writes Golly's macrocell format, which keeps everything. Its reader explains the format.

use std::fmt::Write as _;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::credits::{CreditTags, write_credits, write_tagged_line};
use crate::formats::rule_field::RuleField;
use crate::formats::rule_files::embedded::MACROCELL_TAG;
use crate::life::{LeafCells, Pattern, TreeNode};

/// The level of the 8x8 pictures that are the smallest nodes under a two-state rule.
const PICTURE_LEVEL: u32 = 3;
const EMPTY_NODE: u32 = 0;

pub fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    let rule = pattern.rule.unwrap_or_default();
    writeln!(out, "[M2] (life13h)")?;
    writeln!(out, "#R {}", RuleField::format(rule, pattern.topology))?;
    if pattern.generation > 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    write_credits(&pattern.credits, CreditTags::HASH, out)?;
    if let Some(rule_file) = rule.rule_file_text() {
        for line in rule_file.lines() {
            write_tagged_line(MACROCELL_TAG, line, out)?;
        }
    }
    if pattern.cells.is_empty() {
        return Ok(());
    }

    // Golly reads no pictures under a rule file, even one of two states.
    let uses_pictures = rule.states() == 2 && rule.rule_file_text().is_none();
    let mut nodes = NodeLines { text: String::new(), numbers: FxHashMap::default(), uses_pictures };
    // The lines are gathered first, so that a world that shares the tree's nodes need not wait for the disk.
    pattern.cells.to_tree(rule.states()).fold(|node| match node {
        TreeNode::Leaf(cells) => nodes.add_part_of_leaf(cells, LeafCells::POWER, 0, 0),
        TreeNode::Branch { power, quadrants } => nodes.add_branch(power, quadrants),
    });
    out.write_all(nodes.text.as_bytes())
}

/// What one line says.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum NodeLine {
    /// 8x8 cells, with a byte for each row.
    Picture([u8; 8]),
    /// The quadrants are the numbers of nodes, or at level 1, the states of cells.
    Branch { level: u32, quadrants: [u32; 4] },
}

/// The lines so far. Each method adds a node unless it has a line already, and returns its number.
struct NodeLines {
    text: String,
    numbers: FxHashMap<NodeLine, u32>,
    uses_pictures: bool,
}

impl NodeLines {
    fn add_branch(&mut self, level: u32, quadrants: [u32; 4]) -> u32 {
        if quadrants == [EMPTY_NODE; 4] {
            return EMPTY_NODE;
        }
        self.add(NodeLine::Branch { level, quadrants })
    }

    /// Our leaves are larger than Golly's, so they are cut up. This adds the square whose corner is at `x`, `y`.
    fn add_part_of_leaf(&mut self, cells: LeafCells, level: u32, x: u32, y: u32) -> u32 {
        if level == 0 {
            return cells.state(x, y).into();
        }
        if level == PICTURE_LEVEL {
            let rows: [u8; 8] = std::array::from_fn(|row| (cells.row(y + row as u32) >> x) as u8);
            if rows == [0; 8] {
                return EMPTY_NODE;
            }
            if self.uses_pictures {
                return self.add(NodeLine::Picture(rows));
            }
        }
        let half = 1 << (level - 1);
        let corners = [(x, y), (x + half, y), (x, y + half), (x + half, y + half)];
        let quadrants = corners.map(|(x, y)| self.add_part_of_leaf(cells, level - 1, x, y));
        self.add_branch(level, quadrants)
    }

    fn add(&mut self, node: NodeLine) -> u32 {
        let next_number = self.numbers.len() as u32 + 1;
        *self.numbers.entry(node).or_insert_with(|| {
            write_node(node, &mut self.text);
            next_number
        })
    }
}

fn write_node(node: NodeLine, text: &mut String) {
    match node {
        NodeLine::Picture(rows) => write_picture(rows, text),
        NodeLine::Branch { level, quadrants: [nw, ne, sw, se] } => {
            write!(text, "{level} {nw} {ne} {sw} {se}").expect("writing to a string cannot fail");
        }
    }
    text.push('\n');
}

/// Dead cells at the end of a row, and empty rows at the end, are left off.
fn write_picture(rows: [u8; 8], text: &mut String) {
    let height = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
    for row in &rows[..height] {
        let width = u8::BITS - row.leading_zeros();
        for x in 0..width {
            text.push(if row >> x & 1 == 1 { '*' } else { '.' });
        }
        text.push('$');
    }
}
