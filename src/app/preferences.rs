//! The preferences that survive a restart.

use serde::{Deserialize, Serialize};

use super::hints::HintCounts;
use crate::geom::Size;
use crate::monitor_state::{MonitorLook, VideoMode};
use crate::scene::Scheme;

/// A field is `None` if it is not set, or in a list of changes if it has not changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preferences {
    pub scheme: Option<Scheme>,
    pub mode: Option<VideoMode>,
    pub look: Option<MonitorLook>,
    pub case: Option<bool>,
    /// The knob, from 0 to 1.
    pub brightness: Option<f32>,
    pub status_line: Option<bool>,
    pub window: Option<Size>,
    /// The key of the folder that a file was last opened from or saved in.
    pub folder: Option<String>,
    /// The address of the page that links are to lead to. Only the user sets this, by editing the file.
    pub site: Option<String>,
    /// A count is 0 if it is not set, or has not changed.
    pub hints: HintCounts,
}
