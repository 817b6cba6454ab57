//! A decision tree that asks for the state of each neighbour in turn, and the `@TREE` that lists one.

use super::Fault;
use super::file::{Section, leading_number, state_count};
use crate::life::rules::family::{Phase, Range1Rule};

pub struct DecisionTree {
    pub states: usize,
    /// The places in a 3x3 block that it asks about.
    pub order: &'static [u8],
    /// A node is an entry for each state: where the next node starts or, after the last question, the answer.
    pub entries: Vec<u32>,
    pub root: u32,
}

impl Range1Rule for DecisionTree {
    #[inline(always)]
    fn next(&self, block: [u8; 9], _: Phase) -> u8 {
        let follow =
            |node: u32, &place: &u8| self.entries[node as usize + usize::from(block[usize::from(place)])];
        // With the number of questions known, the walks of many cells are unrolled and overlap.
        (match self.order {
            order if order.len() == 5 => order[..5].iter().fold(self.root, follow),
            order if order.len() == 9 => order[..9].iter().fold(self.root, follow),
            order => order.iter().fold(self.root, follow),
        }) as u8
    }

    fn middle_after(&self, cells: &[[u8; 8]; 8], generations: u64, _: Phase) -> [u8; 16] {
        let middle: [[u8; 4]; 4] = match generations {
            2 => self.step_middle(&self.step_middle::<8, 6>(cells)),
            _ => self.step_middle(cells),
        };
        std::array::from_fn(|at| middle[at / 4][at % 4])
    }
}

impl DecisionTree {
    /// Puts each question to all the cells before the next, so that no lookup waits for the one before it.
    #[inline(always)]
    fn step_middle<const SIDE: usize, const MIDDLE: usize>(
        &self,
        cells: &[[u8; SIDE]; SIDE],
    ) -> [[u8; MIDDLE]; MIDDLE] {
        let (mut nodes, margin) = ([[self.root; MIDDLE]; MIDDLE], (SIDE - MIDDLE) / 2 - 1);
        for &place in self.order {
            let (left, top) = (margin + usize::from(place % 3), margin + usize::from(place / 3));
            for (nodes, row) in nodes.iter_mut().zip(&cells[top..][..MIDDLE]) {
                for (node, &state) in nodes.iter_mut().zip(&row[left..][..MIDDLE]) {
                    *node = self.entries[*node as usize + usize::from(state)];
                }
            }
        }
        nodes.map(|row| row.map(|state| state as u8))
    }

    pub fn parse(section: &Section) -> Result<Self, Fault> {
        let mut lines = section.lines().peekable();
        let mut settings = Vec::new();
        while let Some((line, text)) = lines.next_if(|(_, text)| text.contains('=')) {
            settings.extend(text.split_once('=').map(|(key, value)| (key.trim(), (line, value.trim()))));
        }
        let given = |name: &str| {
            let setting = settings.iter().rfind(|(key, _)| *key == name).map(|&(_, setting)| setting);
            setting.ok_or_else(|| Fault::at(section.line, format!("the tree must first give its {name}")))
        };
        let states = given("num_states").and_then(|(line, count)| state_count(line, count))?;
        let order: &[u8] = match given("num_neighbors").map(|(line, count)| (line, leading_number(count)))? {
            (_, Some(4)) => &[1, 3, 5, 7, 4],
            (_, Some(8)) => &[0, 2, 6, 8, 1, 3, 5, 7, 4],
            (line, _) => return Err(Fault::at(line, "a tree has 4 or 8 neighbours")),
        };
        let (mut last_line, stated_count) = given("num_nodes")?;

        let (mut tree, mut depths) = (Self { states, order, entries: Vec::new(), root: 0 }, Vec::new());
        for (line, text) in lines {
            depths.push(tree.read_node(text, &depths).map_err(|reason| Fault::at(line, reason))?);
            last_line = line;
        }
        if leading_number(stated_count) != Some(depths.len()) {
            let reason = format!("the tree has {} nodes, but num_nodes is {stated_count:.24}", depths.len());
            return Err(Fault::at(last_line, reason));
        }
        if depths.last() != Some(&order.len()) {
            return Err(Fault::at(last_line, format!("the last node must be of depth {}", order.len())));
        }
        Ok(tree)
    }

    /// Adds a node as the root, and returns its depth. `depths` are those of the nodes so far.
    fn read_node(&mut self, text: &str, depths: &[usize]) -> Result<usize, String> {
        let words = text.split_whitespace().take(self.states + 2);
        let numbers = words.map(str::parse).collect::<Result<Vec<usize>, _>>().unwrap_or_default();
        let Some((&depth, children)) = numbers.split_first().filter(|(_, rest)| rest.len() == self.states)
        else {
            return Err(format!("\"{text:.24}\" is not a node: a depth and {} numbers", self.states));
        };
        self.root = self.entries.len() as u32;
        for &child in children {
            self.entries.push(match depth {
                1 if child < self.states => child as u32,
                1 => return Err(format!("there is no state {child}: num_states is {}", self.states)),
                _ if depths.get(child).is_some_and(|below| below + 1 == depth) => {
                    (child * self.states) as u32
                }
                _ => return Err(format!("{child} is not an earlier node of the depth below {depth}")),
            });
        }
        Ok(depth)
    }
}
