//! Puts a cell's transition into words, such as "4 neighbours: dies of overcrowding" or "wire: becomes electron head".

use std::collections::BTreeSet;
use std::fmt;

use super::cell::{CellChange, CellTransition, Surroundings};
use crate::life::rules::{BLOCK_COUNT, BlockRule, CENTRE};

impl fmt::Display for CellTransition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let change = self.change();
        let name = self.name_of_state(self.state);
        if let Some(surroundings) = &self.surroundings {
            match change {
                CellChange::Keeps => {
                    return write!(f, "{name}: never lives, and kills the live cells beside it");
                }
                // Only a wall can stop a cell that the table says is to live.
                CellChange::Dies if surroundings.lead_to_life() => return write!(f, "Beside a wall: dies"),
                CellChange::StaysEmpty if surroundings.lead_to_life() => {
                    return write!(f, "{name}: is wiped out by the wall beside it");
                }
                CellChange::StaysEmpty | CellChange::IsBorn | CellChange::Survives | CellChange::Dies => {
                    return f.write_str(&explain_by_neighbours(change, surroundings));
                }
                CellChange::Fades | CellChange::Becomes(_) => {}
            }
        }
        match change {
            CellChange::Fades => {
                let generations_left = self.rule.states() - u16::from(self.state);
                write!(f, "Already dying, whatever its neighbours: gone in {generations_left}")
            }
            CellChange::Keeps => write!(f, "{name}: stays as it is"),
            CellChange::Becomes(next_state) => {
                write!(f, "{name}: becomes {}", self.name_of_state(next_state))
            }
            CellChange::StaysEmpty => write!(f, "{name}: stays empty"),
            CellChange::IsBorn => write!(f, "{name}: is born"),
            CellChange::Survives => write!(f, "{name}: survives"),
            CellChange::Dies => write!(f, "{name}: dies"),
        }
    }
}

impl CellTransition {
    fn name_of_state(&self, state: u8) -> String {
        match self.rule.state_name(state) {
            Some(name) => name.to_string(),
            None => format!("state {state}"),
        }
    }
}

/// The reason for a birth, a survival, a death or none of them, where only the live cells of the block matter.
fn explain_by_neighbours(change: CellChange, surroundings: &Surroundings) -> String {
    let count = surroundings.neighbour_count();
    let is_alive = surroundings.block & CENTRE != 0;
    let counts = NeighbourCounts::of(surroundings.block_rule, is_alive);
    let verdict = match change {
        CellChange::IsBorn => "is born".to_string(),
        CellChange::Survives => "survives".to_string(),
        CellChange::Dies => counts.explain_death(count),
        _ => counts.explain_no_birth(),
    };
    let plural = if count == 1 { "" } else { "s" };
    let placing = if counts.depends_on_placing(count) { ", placed like this" } else { "" };
    format!("{count} neighbour{plural}{placing}: {verdict}")
}

/// The numbers of neighbours with which a cell can be alive next, and those with which it can be dead. Under a
/// non-totalistic rule a number may be in both sets.
#[derive(Default)]
struct NeighbourCounts {
    living: BTreeSet<u32>,
    dying: BTreeSet<u32>,
}

impl NeighbourCounts {
    fn of(block_rule: BlockRule, is_alive: bool) -> Self {
        let mut counts = Self::default();
        for block in 0..BLOCK_COUNT {
            if (block & CENTRE != 0) != is_alive {
                continue;
            }
            let set = if block_rule.lives(block) { &mut counts.living } else { &mut counts.dying };
            set.insert(block_rule.neighbours_in(block));
        }
        counts
    }

    fn depends_on_placing(&self, count: u32) -> bool {
        self.living.contains(&count) && self.dying.contains(&count)
    }

    fn is_totalistic(&self) -> bool {
        self.living.is_disjoint(&self.dying)
    }

    /// Gives text such as "2 or 3".
    fn list_living(&self) -> String {
        let counts: Vec<String> = self.living.iter().map(u32::to_string).collect();
        counts.join(" or ")
    }

    fn explain_no_birth(&self) -> String {
        if self.living.is_empty() || !self.is_totalistic() {
            return "stays empty".to_string();
        }
        format!("stays empty; birth takes {}", self.list_living())
    }

    fn explain_death(&self, count: u32) -> String {
        let (Some(&fewest), Some(&most)) = (self.living.first(), self.living.last()) else {
            return "dies, as every cell does under this rule".to_string();
        };
        if count < fewest {
            "dies of loneliness".to_string()
        } else if count > most {
            "dies of overcrowding".to_string()
        } else if self.is_totalistic() {
            format!("dies; survival takes {}", self.list_living())
        } else {
            "dies".to_string()
        }
    }
}
