//! Finds out whether a soup is worth watching under a rule, by trying one.

use super::population::cell_count;
use crate::life::{DEFAULT_MEMORY_MIB, DEFAULT_SIZE, Edges, Rule, Soup};

/// The generations at which a trial soup is measured.
const EARLY_GENERATION: u64 = 30;
const LATE_GENERATION: u64 = 100;
/// A rule is not tried if one generation would take longer than this.
const SLOWEST_GENERATION_NANOSECONDS: u64 = 1_000_000;

/// Below this density a soup has all but died.
const NEARLY_EMPTY: f64 = 0.0025;
/// Below this density a soup still has room to grow.
const SPARSE: f64 = 0.1;
/// Above this density a soup fills the screen.
const CROWDED: f64 = 0.15;

/// The densities that are tried, in order, for a soup that dies out and for one that fills up.
const HIGHER_DENSITIES: [f64; 3] = [1.0 / 16.0, 0.5, 0.75];
const LOWER_DENSITIES: [f64; 5] = [0.02, 0.005, 0.001, 0.0002, 0.00002];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoupViability {
    Lively,
    DiesOut,
    FillsUp,
}

impl SoupViability {
    /// What becomes of soups with this share of their cells alive. A rule that cannot be tried counts as lively.
    pub fn of(rule: Rule, density: f64) -> Self {
        match TrialSoup::run(rule, density) {
            Some(trial) => trial.viability(),
            None => Self::Lively,
        }
    }

    /// A density that does better, if the soup is not lively and there is one.
    pub fn better_density(self, rule: Rule) -> Option<f64> {
        let survives = |density: &f64| Self::of(rule, *density) != Self::DiesOut;
        let grows_slowly =
            |density: &f64| TrialSoup::run(rule, *density).is_some_and(TrialSoup::grows_slowly);
        match self {
            Self::Lively => None,
            Self::DiesOut => HIGHER_DENSITIES.into_iter().find(survives),
            Self::FillsUp => LOWER_DENSITIES.into_iter().find(grows_slowly),
        }
    }
}

/// The densities of one soup as it runs.
#[derive(Clone, Copy)]
struct TrialSoup {
    start: f64,
    early: f64,
    late: f64,
}

impl TrialSoup {
    /// Returns None if the rule sees too far for the board, or is too slow to try.
    fn run(rule: Rule, density: f64) -> Option<Self> {
        let cells = Soup::cells_at(DEFAULT_SIZE, density).max(1);
        let soup = Soup::plain(DEFAULT_SIZE, Edges::Wrap, rule, cells, 1);
        let mut world = soup.to_world(DEFAULT_MEMORY_MIB).ok()?;
        if world.generation_cost() >= SLOWEST_GENERATION_NANOSECONDS {
            return None;
        }
        let mut density_at = |generation: u64| {
            world.advance(generation - world.generation()).ok()?;
            Some(cell_count(&world) as f64 / DEFAULT_SIZE.area() as f64)
        };
        let start = density_at(0)?;
        let early = density_at(EARLY_GENERATION)?;
        let late = density_at(LATE_GENERATION)?;
        Some(Self { start, early, late })
    }

    fn viability(self) -> SoupViability {
        if self.late < NEARLY_EMPTY && self.late < self.start {
            SoupViability::DiesOut
        } else if self.early > CROWDED && self.early > 2.0 * self.start {
            SoupViability::FillsUp
        } else {
            SoupViability::Lively
        }
    }

    fn grows_slowly(self) -> bool {
        self.early < SPARSE && self.late > 2.0 * self.start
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
            let viability = SoupViability::of(rule, 1.0 / 16.0);
            assert_eq!(viability, expected, "{name}");

            let better_density = viability.better_density(rule);
            if expected == SoupViability::Lively {
                assert_eq!(better_density, None, "{name}");
            } else {
                assert_eq!(SoupViability::of(rule, better_density.unwrap()), SoupViability::Lively, "{name}");
            }
        }
    }

    #[test]
    fn a_rule_that_sees_past_the_board_is_not_judged() {
        assert_eq!(SoupViability::of(Rule::parse("R500,C0,S,B").unwrap(), 0.5), SoupViability::Lively);
    }

    #[test]
    fn no_soup_is_offered_where_all_die() {
        assert_eq!(SoupViability::DiesOut.better_density(Rule::parse("B/S").unwrap()), None);
    }
}
