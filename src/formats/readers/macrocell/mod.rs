//! Reads Golly's macrocell format: a quadtree, with one line for each distinct node.
//!
//! ```text
//! [M2] (golly 4.2)
//! #R B3/S23
//! .*$..*$***$     node 1: a picture of 8x8 cells
//! 4 1 0 0 1       node 2: a square of side 2^4, with node 1 in its north-west and south-east quadrants
//! ```
//!
//! Nodes are numbered by their order, 0 is an empty node, and the last is the root. With more than two states there
//! are no pictures: the smallest nodes have level 1, and their quadrants are the states of four cells.
//!
//! [`nodes`] parses the lines. A small pattern is then listed, as one of any other format is. A large one may have
//! far too many cells for that, so [`tree`] copies its nodes into a HashLife tree.

mod nodes;
mod tree;

use nodes::Nodes;

use super::builder::PatternBuilder;
use super::reader::{Fit, Reader, Sample};
use super::{comments, numbers};
use crate::formats::error::ReadError;
use crate::formats::text::lines::{Line, Lines, starts_with_ignoring_case};
use crate::geom::CellPos;
use crate::life::Strip;

/// A pattern with more strips than this is kept as a tree.
const MAX_LISTED_STRIPS: u64 = 1 << 14;

pub struct MacrocellReader;

impl Reader for MacrocellReader {
    fn is_header(&self, line: &str) -> bool {
        starts_with_ignoring_case(line, "[M2]")
    }

    fn fit(&self, sample: &Sample) -> Fit {
        if sample.has_header_of(self) { Fit::Header } else { Fit::None }
    }

    fn read(&self, lines: Lines, builder: &mut PatternBuilder) -> Result<(), ReadError> {
        let mut nodes: Option<Nodes> = None;
        let mut words_after_nodes = None;
        let after_header = lines.skip_while(|line| !self.is_header(line.text())).skip(1);
        for line in after_header.filter(|line| !line.is_blank()) {
            if line.text().starts_with('#') {
                read_comment(&line, builder)?;
            } else if line.text().starts_with(char::is_alphabetic) {
                builder.skip_words();
                if nodes.is_some() {
                    words_after_nodes.get_or_insert(line);
                }
            } else if let Some(words) = words_after_nodes {
                // Words between two nodes may be a damaged node, which would put all later numbers out.
                return Err(nodes::not_a_node(&words));
            } else if let Some(nodes) = &mut nodes {
                nodes.add(&line)?;
            } else {
                nodes = Some(Nodes::starting_with(&line, builder.rule.build()?)?);
            }
        }
        match nodes {
            Some(nodes) => add_cells(&nodes, builder),
            None => Ok(()),
        }
    }
}

fn read_comment(line: &Line, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let text = line.text();
    if text.starts_with("#FRAME") {
        return Err(ReadError::at(line.number, "macrocell timelines are not supported"));
    }
    if let Some(generation) = text.strip_prefix("#G ") {
        builder.generation = numbers::generation(line.number, generation)?;
    } else if text != "#N" {
        // A bare `#N` is left out, because here it is an empty name and does not mean Life's own rule.
        comments::read_life_comment(line, builder);
    }
    Ok(())
}

fn add_cells(nodes: &Nodes, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    if !nodes.are_one_tree() {
        builder.warn("some nodes are not part of the last one: the file may be cut short");
    }
    let root = nodes.root();
    if root.strips > MAX_LISTED_STRIPS {
        let states = builder.rule.build()?.rule().states();
        builder.set_tree(tree::build(nodes, states)?);
        return Ok(());
    }
    // Golly's y axis points up inside its trees, which puts the root one cell below centre.
    let half_side = 1i128 << (root.level - 1);
    let line = nodes.last_line();
    nodes.for_each_strip(root, -half_side, 1 - half_side, &mut |strip| {
        let start = CellPos::new(coordinate(strip.x), coordinate(strip.y));
        builder.add_strip(line, Strip { start, bits: strip.bits.into() }, strip.state)
    })
}

/// A coordinate that is clamped stays far enough out for the builder to refuse it.
fn coordinate(wide: i128) -> i64 {
    wide.clamp(-1 << 60, 1 << 60) as i64
}
