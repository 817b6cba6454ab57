//! Block rules, in which a cell's fate depends only on which cells of its 3x3 block are alive, and their notations.
//!
//! All the notations are read into the same table, a [`BlockRule`], which does not remember how it was written. Its
//! name is the first of these that can express it:
//!
//! | Notation | Example | Can express |
//! |---|---|---|
//! | `birth_survival` | `B3/S23`, `B2-a/S12`, `345/2/4` | Rules that are the same in every direction |
//! | `wolfram` | `W110` | One-dimensional rules, drawn row under row |
//! | `map` | `MAPEjRWeA` | Any block rule |

mod birth_survival;
mod hensel;
mod hexagonal;
mod map;
mod neighbourhood;
mod range;
mod rule;
mod wolfram;

pub use rule::BlockRule;

impl BlockRule {
    /// Reads any of the notations. The text must have no white space in it.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        if let Some((prefix, rest)) = text.split_at_checked(map::PREFIX.len())
            && prefix.eq_ignore_ascii_case(map::PREFIX)
        {
            return map::parse(rest);
        }
        if let Some(digits) = text.strip_prefix(['W', 'w'])
            && let Ok(number) = digits.parse()
        {
            return wolfram::rule_of(number);
        }
        birth_survival::parse(text)
    }

    pub(super) fn name(&self) -> String {
        if let Some(name) = birth_survival::name_of(self) {
            return name;
        }
        match wolfram::number_of(self) {
            Some(number) => format!("W{number}"),
            None => map::name_of(self),
        }
    }

    /// Golly has no letters for hexagonal rules, but it can read such a rule as a map.
    pub(super) fn name_for_golly(&self) -> String {
        let name = self.name();
        if self.is_hexagonal() && name.contains(hexagonal::LETTERS) { map::name_of(self) } else { name }
    }

    /// Whether a pattern behaves alike however it is turned or flipped on its own lattice, square or hexagonal.
    pub fn is_isotropic(&self) -> bool {
        birth_survival::name_of(self).is_some()
    }
}
