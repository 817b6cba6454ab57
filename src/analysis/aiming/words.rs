//! Puts a prediction into words.

use std::fmt;

use super::prediction::{Prediction, Remains};

/// A list of what is left names only so many things.
const MOST_ITEMS: usize = 3;

impl fmt::Display for Prediction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NothingIsHit => write!(f, "nothing is hit"),
            Self::NothingIsHitWithin { generations } => {
                write!(f, "nothing is hit in {generations} generations")
            }
            Self::Settles { generation, remains } => {
                write!(f, "{remains}")?;
                if remains.stopped_guns == 0 {
                    write!(f, ", at generation {generation}")?;
                }
                if remains.piece_survives {
                    write!(f, "; the piece survives")?;
                }
                Ok(())
            }
            Self::Emits { verdict } => write!(f, "something is hit; what is left is a {verdict}"),
            Self::Unsettled { generations } => write!(f, "still changing after {generations} generations"),
            Self::TooMuchWork => write!(f, "gave up: this world is too large or too busy"),
            Self::Impossible(reason) => write!(f, "{reason}"),
        }
    }
}

impl fmt::Display for Remains {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut items = Vec::new();
        match self.stopped_guns {
            0 => {}
            1 => items.push("a gun that emits nothing".into()),
            guns => items.push(format!("{guns} guns that emit nothing")),
        }
        items.extend(self.objects.iter().map(|(name, count)| counted(name, *count)));
        if self.other_cells > 0 {
            items.push(counted("live cell", self.other_cells));
        }
        if items.len() > MOST_ITEMS {
            items.truncate(MOST_ITEMS);
            items.push("more".into());
        }
        match &items[..] {
            [] => write!(f, "nothing is left"),
            [only] => write!(f, "{only}"),
            [first @ .., last] => write!(f, "{} and {last}", first.join(", ")),
        }
    }
}

/// Gives "a block", "an eater" or "2 x loaf". Too many names have an odd plural for one to be guessed.
fn counted(name: &str, count: u64) -> String {
    match count {
        1 if name.starts_with(['a', 'e', 'i', 'o', 'x']) => format!("an {name}"),
        1 => format!("a {name}"),
        _ => format!("{count} x {name}"),
    }
}
