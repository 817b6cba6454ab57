//! Parses the nodes of a macrocell file, and walks through their cells.

use crate::formats::error::ReadError;
use crate::formats::readers::rule_choice::ChosenRule;
use crate::formats::text::display::excerpt;
use crate::formats::text::lines::Line;

/// This is far beyond the size of the world, but a small pattern may sit in a huge tree.
const MAX_LEVEL: u32 = 120;
const MAX_NODES: usize = 1 << 23;
const PICTURE_LEVEL: u32 = 3;
const PICTURE_SIDE: usize = 1 << PICTURE_LEVEL;

/// Four quadrants are always in the order north-west, north-east, south-west, south-east.
pub enum Content {
    /// 8x8 cells of a two-state rule, with a byte for each row.
    Picture([u8; PICTURE_SIDE]),
    /// The states of 2x2 cells.
    States([u8; 4]),
    /// The numbers of four nodes.
    Children([u32; 4]),
}

/// A square of side 2^level.
pub struct Node {
    pub level: u32,
    pub content: Content,
    /// How many strips the square would be listed as.
    pub strips: u64,
}

/// Up to 8 cells of one row that are in one state. A tree may be too large for 64-bit coordinates.
pub struct NodeStrip {
    pub x: i128,
    pub y: i128,
    pub bits: u8,
    pub state: u8,
}

/// The nodes of a file, of which there is at least one.
pub struct Nodes {
    nodes: Vec<Node>,
    chosen_rule: ChosenRule,
    last_line: usize,
}

impl Nodes {
    pub fn starting_with(line: &Line, chosen_rule: ChosenRule) -> Result<Self, ReadError> {
        let mut nodes = Self { nodes: Vec::new(), chosen_rule, last_line: line.number };
        nodes.add(line)?;
        Ok(nodes)
    }

    pub fn add(&mut self, line: &Line) -> Result<(), ReadError> {
        if self.nodes.len() == MAX_NODES {
            return Err(ReadError::at(line.number, "the tree is over the limit of 8 million nodes"));
        }
        let is_picture = line.text().starts_with(['.', '*', '$']);
        let node = if is_picture { parse_picture(line)? } else { self.parse_quarters(line)? };
        self.nodes.push(node);
        self.last_line = line.number;
        Ok(())
    }

    fn parse_quarters(&self, line: &Line) -> Result<Node, ReadError> {
        let mut words = line.text().split_whitespace();
        let numbers: [Option<u32>; 5] = std::array::from_fn(|_| words.next()?.parse().ok());
        let [Some(level @ 1..=MAX_LEVEL), Some(nw), Some(ne), Some(sw), Some(se)] = numbers else {
            return Err(not_a_node(line));
        };
        if words.next().is_some() {
            return Err(not_a_node(line));
        }

        if level == 1 {
            let state = |number| self.chosen_rule.state(line.number, number);
            let states = [state(nw)?, state(ne)?, state(sw)?, state(se)?];
            let strips = states.iter().filter(|&&state| state > 0).count() as u64;
            return Ok(Node { level, content: Content::States(states), strips });
        }
        let children = [nw, ne, sw, se];
        let mut strips = 0u64;
        for number in children.into_iter().filter(|&number| number > 0) {
            match self.get(number) {
                Some(child) if child.level + 1 == level => strips = strips.saturating_add(child.strips),
                _ => return Err(not_a_node(line)),
            }
        }
        Ok(Node { level, content: Content::Children(children), strips })
    }

    /// Gives None for 0, which is the empty node.
    pub fn get(&self, number: u32) -> Option<&Node> {
        self.nodes.get(number.checked_sub(1)? as usize)
    }

    /// Gives the nodes in the order of their numbers, and so each after its children.
    pub fn iter(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter()
    }

    pub fn root(&self) -> &Node {
        &self.nodes[self.nodes.len() - 1]
    }

    pub fn last_line(&self) -> usize {
        self.last_line
    }

    /// Whether every node but the root is the child of another.
    pub fn are_one_tree(&self) -> bool {
        // The root's number is past the end, and index 0 stands for the empty node.
        let mut has_parent = vec![false; self.nodes.len()];
        for node in &self.nodes {
            if let Content::Children(children) = node.content {
                for number in children {
                    has_parent[number as usize] = true;
                }
            }
        }
        !has_parent[1..].contains(&false)
    }

    /// Visits the strips of a node whose top-left corner is at `x`, `y`.
    pub fn for_each_strip(
        &self,
        node: &Node,
        x: i128,
        y: i128,
        visit: &mut dyn FnMut(NodeStrip) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        if node.strips == 0 {
            return Ok(());
        }
        let half = 1 << (node.level - 1);
        let corners = [(x, y), (x + half, y), (x, y + half), (x + half, y + half)];
        match node.content {
            Content::Picture(rows) => {
                for (y, bits) in (y..).zip(rows) {
                    visit(NodeStrip { x, y, bits, state: 1 })?;
                }
            }
            Content::States(states) => {
                for ((x, y), state) in corners.into_iter().zip(states) {
                    visit(NodeStrip { x, y, bits: u8::from(state > 0), state })?;
                }
            }
            Content::Children(children) => {
                for ((x, y), number) in corners.into_iter().zip(children) {
                    if let Some(child) = self.get(number) {
                        self.for_each_strip(child, x, y, visit)?;
                    }
                }
            }
        }
        Ok(())
    }
}

fn parse_picture(line: &Line) -> Result<Node, ReadError> {
    let mut rows = [0u8; PICTURE_SIDE];
    let mut x = 0;
    let mut y = 0;
    for byte in line.text().bytes() {
        match byte {
            b'$' => {
                x = 0;
                y += 1;
            }
            b'.' | b'*' if x < PICTURE_SIDE && y < PICTURE_SIDE => {
                rows[y] |= u8::from(byte == b'*') << x;
                x += 1;
            }
            _ => return Err(not_a_node(line)),
        }
    }
    let strips = rows.iter().filter(|&&row| row != 0).count() as u64;
    Ok(Node { level: PICTURE_LEVEL, content: Content::Picture(rows), strips })
}

pub fn not_a_node(line: &Line) -> ReadError {
    ReadError::at(line.number, format!("{} is not a valid macrocell node", excerpt(line.text())))
}
