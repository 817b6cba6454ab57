//! Writes Golly's macrocell format: a line for each distinct node of a quadtree. It keeps everything.

use std::fmt::Write as _;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::credits::write_credits;
use crate::formats::RuleField;
use crate::formats::rule_files::MACROCELL_TAG;
use crate::life::{LeafCells, Pattern, TreeNode};

pub fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    let rule = pattern.rule.unwrap_or_default();
    writeln!(out, "[M2] (life13h)\n#R {}", RuleField::spell(rule, pattern.topology))?;
    if pattern.generation > 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    write_credits(&pattern.credits, ["#N", "#O", "#C"], out)?;
    for line in rule.rule_file().unwrap_or("").lines() {
        writeln!(out, "{}", format!("{MACROCELL_TAG} {line}").trim_end())?;
    }
    if pattern.cells.is_empty() {
        return Ok(());
    }
    // Golly reads no 8x8 pictures under a rule file, even one of two states.
    let is_multistate = rule.states() > 2 || rule.rule_file().is_some();
    let mut lines = Lines { text: String::new(), numbers: FxHashMap::default(), is_multistate };
    // A copy, so that a world that shares the forest need not wait for the writing.
    pattern.cells.to_tree(rule.states()).fold(|piece| match piece {
        TreeNode::Leaf(cells) => lines.part_of(cells, LeafCells::POWER, 0, 0),
        TreeNode::Branch { power, quarters } => lines.branch(power, quarters),
    });
    out.write_all(lines.text.as_bytes())
}

/// The nodes so far. They count from 1, and 0 is empty.
struct Lines {
    text: String,
    /// By the power of two of a node's side, and its four quarters or its 64 cells.
    numbers: FxHashMap<(u32, [u32; 4]), u32>,
    is_multistate: bool,
}

impl Lines {
    fn number(&mut self, key: (u32, [u32; 4]), spell: impl FnOnce(&mut String)) -> u32 {
        if key.1 == [0; 4] {
            return 0;
        }
        let next = self.numbers.len() as u32 + 1;
        *self.numbers.entry(key).or_insert_with(|| {
            spell(&mut self.text);
            self.text.push('\n');
            next
        })
    }

    fn branch(&mut self, power: u32, quarters @ [nw, ne, sw, se]: [u32; 4]) -> u32 {
        self.number((power, quarters), |text| write!(text, "{power} {nw} {ne} {sw} {se}").unwrap_or_default())
    }

    /// The smallest nodes are 8x8 pictures under a two-state rule, and otherwise four states.
    fn part_of(&mut self, cells: LeafCells, power: u32, x: u32, y: u32) -> u32 {
        if power == 0 {
            return cells.state(x, y).into();
        }
        if power == 3 {
            let rows: [u8; 8] = std::array::from_fn(|row| (cells.row(y + row as u32) >> x) as u8);
            let all = u64::from_le_bytes(rows);
            if all == 0 || !self.is_multistate {
                return self
                    .number((power, [all as u32, (all >> 32) as u32, 0, 0]), |text| picture(rows, text));
            }
        }
        let half = 1 << (power - 1);
        let quarters = [0, 1, 2, 3]
            .map(|index| self.part_of(cells, power - 1, x + index % 2 * half, y + index / 2 * half));
        self.branch(power, quarters)
    }
}

fn picture(rows: [u8; 8], text: &mut String) {
    let last = rows.iter().rposition(|&row| row != 0).unwrap_or(0);
    for row in &rows[..=last] {
        text.extend((0..u8::BITS - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { '*' } else { '.' }));
        text.push('$');
    }
}
