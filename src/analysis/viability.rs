//! Whether a soup is worth watching under a rule, found by trying one.

use crate::life::{DEFAULT_MEMORY_MIB, DEFAULT_SIZE, Edges, Rule, Soup};

/// The generations at which a trial soup is looked at.
const SOON: u64 = 30;
const LATER: u64 = 100;
/// The nanoseconds that a generation of a trial may take.
const PATIENCE: u64 = 1_000_000;
const DENSER: [f64; 3] = [1.0 / 16.0, 0.5, 0.75];
const SPARSER: [f64; 5] = [0.02, 0.005, 0.001, 0.0002, 0.00002];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoupViability {
    Lively,
    DiesOut,
    FillsUp,
}

/// The shares of a board that are alive at the start, soon, and later.
struct Trial([f64; 3]);

impl Trial {
    /// None if the rule sees too far for the board, or is too slow to try.
    fn run(rule: Rule, density: f64) -> Option<Self> {
        let cells = Soup::cells_at(DEFAULT_SIZE, density).max(1);
        let soup = Soup::plain(DEFAULT_SIZE, Edges::Wrap, rule, cells, 1);
        let mut world =
            soup.to_world(DEFAULT_MEMORY_MIB).ok().filter(|world| world.generation_cost() < PATIENCE)?;
        Some(Self([0, SOON, LATER].map(|generation| {
            world.advance(generation - world.generation()).expect("a board needs no more memory to run");
            world.population() as f64 / DEFAULT_SIZE.area() as f64
        })))
    }

    fn prospect(&self) -> SoupViability {
        let [start, soon, later] = self.0;
        if later < 0.0025 && later < start {
            SoupViability::DiesOut
        } else if soon > 0.15 && soon > 2.0 * start {
            SoupViability::FillsUp
        } else {
            SoupViability::Lively
        }
    }

    fn has_room_to_grow(&self) -> bool {
        let [start, soon, later] = self.0;
        soon < 0.1 && later > 2.0 * start
    }
}

impl SoupViability {
    /// What becomes of soups with this share of their cells alive.
    pub fn of(rule: Rule, density: f64) -> Self {
        Trial::run(rule, density).map_or(Self::Lively, |trial| trial.prospect())
    }

    /// A density that does better, if this prospect is poor and there is one.
    pub fn remedy(self, rule: Rule) -> Option<f64> {
        match self {
            Self::Lively => None,
            Self::DiesOut => DENSER.into_iter().find(|&density| Self::of(rule, density) != Self::DiesOut),
            Self::FillsUp => SPARSER
                .into_iter()
                .find(|&density| Trial::run(rule, density).is_some_and(|trial| trial.has_room_to_grow())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_soup_is_judged_as_the_rules_are_known() {
        for (name, expected) in [
            ("life", SoupViability::Lively),
            ("highlife", SoupViability::Lively),
            ("brians-brain", SoupViability::Lively),
            ("diamoeba", SoupViability::DiesOut),
            ("vote", SoupViability::DiesOut),
            ("maze", SoupViability::FillsUp),
            ("rule-30", SoupViability::FillsUp),
        ] {
            let rule = Rule::parse(name).unwrap();
            let prospect = SoupViability::of(rule, 1.0 / 16.0);
            let remedied = prospect.remedy(rule).map(|density| SoupViability::of(rule, density));
            assert_eq!(prospect, expected, "{name}");
            assert_eq!(
                remedied,
                (expected != SoupViability::Lively).then_some(SoupViability::Lively),
                "{name}"
            );
        }
    }

    #[test]
    fn a_rule_that_sees_past_the_board_is_not_judged() {
        assert_eq!(SoupViability::of(Rule::parse("R500,C0,S,B").unwrap(), 0.5), SoupViability::Lively);
    }

    #[test]
    fn no_soup_is_offered_where_all_die() {
        assert_eq!(SoupViability::DiesOut.remedy(Rule::parse("B/S").unwrap()), None);
    }
}
