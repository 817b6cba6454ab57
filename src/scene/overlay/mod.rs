//! Words that lie over the cells: messages, the status line and the progress bar.

mod message_box;
mod progress_bar;
mod status_line;

pub use message_box::{MessageBox, paint_quiet_line};
pub use progress_bar::paint_progress;
pub use status_line::{STATUS_HEIGHT, paint_status};
