//! Words that lie over the cells: messages, captions, the status line and the progress bar.

mod caption;
mod message_box;
mod progress_bar;
mod status_line;

pub use caption::{CaptionPlace, paint_caption};
pub use message_box::MessageBox;
pub use progress_bar::paint_progress;
pub use status_line::{STATUS_HEIGHT, paint_status};
