//! Records the app's frames as a GIF.
//!
//! Each recording has a thread and a monitor of its own, so the window never waits for it. After each frame the
//! thread takes only the newest of those that have arrived meanwhile, so a slow machine skips frames and nothing
//! piles up.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::pictures::NumberedFile;
use crate::app::{Event, Frame};
use crate::geom::Size;
use crate::monitor::DEFAULT_SIZE;
use crate::services::recording::Recording;

/// The moment at which the window stopped showing one frame.
struct FrameChange {
    time: Instant,
    /// This is `None` when the recording ends.
    next_frame: Option<Frame>,
}

impl FrameChange {
    fn now(next_frame: Option<Frame>) -> Self {
        Self { time: Instant::now(), next_frame }
    }
}

#[derive(Default)]
pub struct Recorder {
    /// The channel to the recording that is under way.
    changes: Option<Sender<FrameChange>>,
    /// A recording that has stopped may still be writing its file, so there can be several threads.
    threads: Vec<JoinHandle<()>>,
}

impl Recorder {
    /// Starts a recording. When its file is saved or has failed, an [`Event::Recorded`] is sent to `events`.
    pub fn start(&mut self, first_frame: Frame, size: Option<Size>, events: Sender<Event>) {
        let start_time = Instant::now();
        let size = size.unwrap_or(DEFAULT_SIZE);
        let (sender, receiver) = mpsc::channel();
        self.changes = Some(sender);
        self.threads.retain(|thread| !thread.is_finished());
        self.threads.push(thread::spawn(move || {
            let recording = RecordingThread { size, start_time, first_frame, changes: receiver };
            let outcome = recording.save().map_err(|error| format!("cannot save the recording: {error}"));
            let _ = events.send(Event::Recorded(outcome));
        }));
    }

    /// Passes a new frame to the recording, if one is under way.
    pub fn add_frame(&self, frame: &Frame) {
        if let Some(changes) = &self.changes {
            // The send fails if the recording has failed, and its thread has reported that.
            let _ = changes.send(FrameChange::now(Some(frame.clone())));
        }
    }

    pub fn stop(&mut self) {
        if let Some(changes) = self.changes.take() {
            let _ = changes.send(FrameChange::now(None));
        }
    }

    /// Stops recording, and waits for the files that are still being written.
    pub fn finish(mut self) {
        self.stop();
        for thread in self.threads {
            let _ = thread.join();
        }
    }
}

/// All that the thread of one recording needs.
struct RecordingThread {
    size: Size,
    start_time: Instant,
    first_frame: Frame,
    changes: Receiver<FrameChange>,
}

impl RecordingThread {
    /// Records to a new file, and returns the words that say where it is.
    fn save(self) -> io::Result<String> {
        let mut numbered_file = NumberedFile::create()?;
        self.write_gif(&mut numbered_file.file)?;
        numbered_file.commit("gif")
    }

    fn write_gif(self, writer: impl Write) -> io::Result<()> {
        let mut recording = Recording::new(writer, self.size, &self.first_frame)?;
        let mut frame = self.first_frame;
        loop {
            thread::sleep(recording.earliest_next_frame().saturating_sub(self.start_time.elapsed()));
            let change = wait_for_newest_change(&self.changes, recording.redraw_interval(), frame);
            let time = change.time - self.start_time;
            let Some(next_frame) = change.next_frame else {
                recording.finish(time)?;
                return Ok(());
            };
            recording.add(&next_frame, time)?;
            frame = next_frame;
        }
    }
}

/// A fading phosphor changes the picture by itself, so if nothing comes within `fade_interval`, the current frame
/// follows itself.
fn wait_for_newest_change(
    changes: &Receiver<FrameChange>,
    fade_interval: Option<Duration>,
    current_frame: Frame,
) -> FrameChange {
    match changes.recv_timeout(fade_interval.unwrap_or(Duration::MAX)) {
        Ok(change) => changes.try_iter().last().unwrap_or(change),
        Err(RecvTimeoutError::Timeout) => FrameChange::now(Some(current_frame)),
        Err(RecvTimeoutError::Disconnected) => FrameChange::now(None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::VgaPos;
    use crate::monitor_state::{Aspect, Lamp, MonitorLook, MonitorState, MonitorStyle, VideoMode};
    use crate::vga::Framebuffer;

    const SIZE: Size = Size::new(320, 200);
    const PLAIN_STYLE: MonitorStyle = MonitorStyle {
        mode: VideoMode::Vga,
        look: MonitorLook::Sharp,
        aspect: Aspect::SquarePixels,
        has_case: false,
    };

    fn frame_with_text(text: &str) -> Frame {
        let mut screen = Framebuffer::default();
        screen.text(VgaPos::new(20, 30), text, 15);
        let monitor_state = MonitorState::showing(0, 0);
        Frame { screen, monitor_state, style: PLAIN_STYLE, title: text.into(), hides_pointer: false }
    }

    /// Makes a recording for which all the changes are already waiting. Each has its time in milliseconds.
    fn recording_of(first_frame: Frame, changes: Vec<(u64, Option<Frame>)>) -> RecordingThread {
        let start_time = Instant::now();
        let (sender, receiver) = mpsc::channel();
        for (milliseconds, next_frame) in changes {
            let time = start_time + Duration::from_millis(milliseconds);
            sender.send(FrameChange { time, next_frame }).unwrap();
        }
        RecordingThread { size: SIZE, start_time, first_frame, changes: receiver }
    }

    fn gif_frames(recording: RecordingThread) -> Vec<gif::Frame<'static>> {
        let mut bytes = Vec::new();
        recording.write_gif(&mut bytes).unwrap();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let decoder = options.read_info(bytes.as_slice()).unwrap();
        assert_eq!(Size::new(decoder.width().into(), decoder.height().into()), SIZE);
        decoder.into_iter().map(Result::unwrap).collect()
    }

    fn milliseconds_of(gif_frame: &gif::Frame) -> u32 {
        10 * u32::from(gif_frame.delay)
    }

    #[test]
    fn a_frame_lasts_until_the_stop_but_is_never_too_short() {
        for (stop_time, expected) in [(300, 300), (1, 20)] {
            let frames = gif_frames(recording_of(frame_with_text("a"), vec![(stop_time, None)]));
            assert_eq!(frames.len(), 1);
            assert_eq!(milliseconds_of(&frames[0]), expected);
        }
    }

    #[test]
    fn frames_that_pile_up_are_skipped_and_their_time_is_kept() {
        let changes = vec![(100, Some(frame_with_text("skipped"))), (250, Some(frame_with_text("b")))];
        let frames = gif_frames(recording_of(frame_with_text("a"), changes));
        assert_eq!(frames.len(), 2);
        assert_eq!(milliseconds_of(&frames[0]), 250);

        let changes = vec![(250, Some(frame_with_text("b")))];
        let expected_frames = gif_frames(recording_of(frame_with_text("a"), changes));
        assert!(frames[1].buffer == expected_frames[1].buffer);
    }

    #[test]
    fn a_change_of_style_is_recorded() {
        let mut restyled = frame_with_text("a");
        restyled.style.aspect = Aspect::FourByThree;
        let frames = gif_frames(recording_of(frame_with_text("a"), vec![(100, Some(restyled))]));
        assert_eq!(frames.len(), 2);
    }

    #[test]
    fn the_red_lamp_is_not_recorded() {
        let [running, recording] = [Lamp::Running, Lamp::Recording].map(|lamp| {
            let mut frame = frame_with_text("a");
            frame.style.has_case = true;
            frame.monitor_state.lamp = lamp;
            gif_frames(recording_of(frame, vec![(100, None)]))
        });
        assert!(running[0].buffer == recording[0].buffer);
    }

    #[test]
    fn a_fading_frame_follows_itself() {
        let (_sender, receiver) = mpsc::channel();
        let change = wait_for_newest_change(&receiver, Some(Duration::ZERO), frame_with_text("a"));
        assert_eq!(change.next_frame.unwrap().title, "a");
    }

    #[test]
    fn a_failed_write_is_an_error() {
        let mut full_disk = [0; 20];
        let result = recording_of(frame_with_text("a"), vec![(100, None)]).write_gif(&mut full_disk[..]);
        assert!(result.is_err());
    }

    #[test]
    fn nothing_is_sent_after_the_stop() {
        let (sender, receiver) = mpsc::channel();
        let mut recorder = Recorder { changes: Some(sender), threads: Vec::new() };
        recorder.add_frame(&frame_with_text("a"));
        recorder.stop();
        recorder.add_frame(&frame_with_text("b"));
        recorder.finish();
        let titles: Vec<_> = receiver.iter().map(|change| Some(change.next_frame?.title)).collect();
        assert_eq!(titles, [Some("a".to_string()), None]);
    }
}
