//! What the app's thread asks of the window's thread.
//!
//! The window can stand still for long, as it does on Windows while its title bar is dragged. Frames must not pile up
//! meanwhile, so a new frame replaces one that is still waiting at the end of the queue.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::app::Frame;

/// What only the window's thread can do.
pub enum WindowRequest {
    Show(WaitingFrame),
    FullScreen(bool),
    Screenshot,
}

/// A frame that the app can replace until the window takes it.
#[derive(Clone)]
pub struct WaitingFrame(Arc<Mutex<Option<Frame>>>);

impl WaitingFrame {
    pub fn take(&self) -> Option<Frame> {
        self.lock().take()
    }

    fn lock(&self) -> MutexGuard<'_, Option<Frame>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The app's end of the queue.
pub struct WindowRequests {
    sender: Sender<WindowRequest>,
    /// This is set only while the last request was to show a frame.
    last_frame: Option<WaitingFrame>,
}

impl WindowRequests {
    pub fn channel() -> (Self, Receiver<WindowRequest>) {
        let (sender, receiver) = mpsc::channel();
        (Self { sender, last_frame: None }, receiver)
    }

    pub fn show(&mut self, frame: Frame) {
        if let Some(last_frame) = &self.last_frame
            && let Some(waiting) = last_frame.lock().as_mut()
        {
            *waiting = frame;
            return;
        }
        let waiting = WaitingFrame(Arc::new(Mutex::new(Some(frame))));
        self.send(WindowRequest::Show(waiting.clone()));
        self.last_frame = Some(waiting);
    }

    pub fn send(&mut self, request: WindowRequest) {
        self.last_frame = None;
        // The window may have gone already, as at a logout.
        let _ = self.sender.send(request);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::App;
    use crate::testing::settings_for_empty_board;

    fn frame_titled(title: &str) -> Frame {
        Frame { title: title.into(), ..App::new(settings_for_empty_board()).frame() }
    }

    fn titles_waiting(receiver: &Receiver<WindowRequest>) -> Vec<String> {
        let mut titles = Vec::new();
        for request in receiver.try_iter() {
            if let WindowRequest::Show(waiting) = request {
                titles.push(waiting.take().unwrap().title);
            }
        }
        titles
    }

    #[test]
    fn a_stalled_window_gets_only_the_last_frame_and_that_of_a_screenshot() {
        let (mut requests, receiver) = WindowRequests::channel();
        requests.show(frame_titled("1"));
        requests.show(frame_titled("2"));
        requests.send(WindowRequest::Screenshot);
        requests.show(frame_titled("3"));
        requests.show(frame_titled("4"));
        assert_eq!(titles_waiting(&receiver), ["2", "4"]);
        requests.show(frame_titled("5"));
        assert_eq!(titles_waiting(&receiver), ["5"]);
    }
}
