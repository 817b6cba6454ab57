//! What goes into a link, and what comes out of one besides the cells.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{PictureSettings, Snapshot};
use crate::app::Rate;
use crate::formats::challenge::Challenge;
use crate::geom::Size;
use crate::life::Symmetry;
use crate::monitor_state::VideoMode;
use crate::scene::{Framing, Scheme};

/// The characters of the longest link that is made. Every browser takes this many, and so does a Windows command line.
pub const LONGEST_LINK: usize = 32_000;

/// Asks for a link to the world to be put on the clipboard.
#[derive(Serialize, Deserialize)]
pub struct LinkRequest {
    /// The address of the page that is to open it.
    pub site: String,
    pub snapshot: Snapshot,
    /// Set if the world is an untouched soup, which a much shorter link may describe.
    pub soup: Option<LinkedSoup>,
    /// While a challenge is open, the link is to that, and not to the user's attempt.
    pub challenge: Option<Arc<Challenge>>,
    pub picture: PictureSettings,
    pub is_following: bool,
    pub is_paused: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct LinkedSoup {
    pub seed: u64,
    pub cells: u64,
    pub size: Size,
    pub symmetry: Symmetry,
}

/// How the making of a link ended, unless the clipboard failed.
#[derive(Serialize, Deserialize)]
pub enum LinkCopied {
    Done { characters: usize },
    TooLong,
}

/// How a link asks for its world to be shown.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct LinkedView {
    pub framing: Framing,
    pub scheme: Option<Scheme>,
    pub mode: Option<VideoMode>,
    pub rate: Rate,
    pub generation: Option<u64>,
    pub is_paused: bool,
    pub is_demo: bool,
}
