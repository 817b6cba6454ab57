//! Why a world cannot be made, changed or advanced.

use crate::geom::Size;
use crate::life::limits::{LAST_GENERATION, MAX_SIDE};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WorldError {
    #[error("a size of {width}x{height} is not allowed: each side must be 1 to {MAX_SIDE}")]
    BadSize { width: i64, height: i64 },
    #[error("under this rule a board of {0} is too large for a browser; the desktop program can run it")]
    BoardTooLargeForBrowser(Size),
    #[error("a sphere must be square, and {0} is not")]
    NotSquare(Size),
    #[error("{cells} cells do not fit in {size}: the most is {}", size.area())]
    TooManyCells { cells: u64, size: Size },
    #[error(
        "{0} would fill the open plane at once: of the B0 rules, only plain two-state ones run without a board"
    )]
    FillsThePlane(String),
    #[error("{0} runs only on the open plane, and on a board with dead or plainly wrapping edges")]
    EdgesNotPlain(String),
    #[error("this rule sees so far that it needs a board of at least {0}x{0}, or the open plane")]
    BoardTooSmallForRange(u32),
    #[error("the pattern is {width}x{height} and does not fit on the {board} board")]
    DoesNotFit { width: i64, height: i64, board: Size },
    #[error("the pattern would reach over the edge of the world")]
    OverTheEdge,
    #[error("the pattern has cells in state {state}, which {rule} does not have")]
    NoSuchState { state: u8, rule: String },
    #[error("the world reached the memory limit of {0} MiB")]
    OutOfMemory(u64),
    #[error("the generation count would pass {LAST_GENERATION}")]
    PastLastGeneration,
    #[error("the pattern would pass the limit of 10^15 cells from the origin")]
    PastCoordinateLimit,
    #[error("the pattern's {0} cells are too many to go through one by one")]
    TooManyToList(u128),
}
