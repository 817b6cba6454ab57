//! The window: passes input to the app's thread, and shows the frames that come back.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::desktop::{Desktop, DesktopEvent, ThisDesktop};
use super::keyboard::Keyboard;
use super::presenter::Presenter;
use super::window_requests::WindowRequest;
use super::{interrupt, paths, pictures};
use crate::app::{Event, Frame};
use crate::export::Image;
use crate::geom::Size;
use crate::monitor::{DEFAULT_SIZE, MAX_SIZE, MIN_SIZE};

const SIZE_ON_UNKNOWN_SCREEN: Size = Size::new(960, 720);
/// Rows of the screen to leave for the title bar and the desktop's panels.
const DESKTOP_ROWS: u32 = 64;
/// How often input is read. None is lost between polls, so this only sets the delay.
const IDLE_POLL: Duration = Duration::from_millis(16);
/// How often input is read while the user is busy.
const BUSY_POLL: Duration = Duration::from_millis(3);
/// How long after the last input the user counts as busy.
const BUSY_TIME: Duration = Duration::from_millis(500);

pub struct WindowOptions {
    pub size: Option<Size>,
    /// The size from the settings. It gives way to `size`, and to a screen that is too small for it.
    pub remembered_size: Option<Size>,
    pub full_screen: bool,
}

pub struct Window {
    native: minifb::Window,
    desktop: ThisDesktop,
    keyboard: Keyboard,
    presenter: Presenter,
    /// The latest frame from the app.
    frame: Frame,
    /// Whether the monitor has to draw that frame, or draw it again.
    needs_drawing: bool,
    /// Whether the desktop has lost part of the picture, as when another window has covered it.
    is_exposed: bool,
    events: Sender<Event>,
    had_focus: bool,
    last_input: Instant,
    /// Full screen from the start has to wait until the window manager has shown the window.
    awaits_full_screen: bool,
    screenshot_writers: Vec<JoinHandle<()>>,
}

impl Window {
    pub fn open(frame: Frame, options: &WindowOptions, events: Sender<Event>) -> Result<Self> {
        let mut desktop = ThisDesktop::connect()?;
        let size = first_size(options, &desktop);
        let _ = events.send(Event::Resized(size));
        // Building the monitor takes about as long as opening the window, so the two are done at once.
        let style = frame.style;
        let presenter = thread::spawn(move || Presenter::new(size, style));

        desktop.before_window_opens(size);
        let mut native = open_native(&frame.title, size, desktop.scale_factor())?;
        let (keyboard, key_callback) = Keyboard::new();
        native.set_input_callback(Box::new(key_callback));
        if frame.hides_pointer {
            native.set_cursor_visibility(false);
        }
        desktop.attach(&native)?;
        Ok(Self {
            native,
            desktop,
            keyboard,
            presenter: presenter.join().ok().context("the monitor could not be drawn")?,
            frame,
            needs_drawing: true,
            is_exposed: false,
            events,
            had_focus: false,
            last_input: Instant::now(),
            awaits_full_screen: options.full_screen,
            screenshot_writers: Vec::new(),
        })
    }

    /// Runs until the app's thread has ended, which closes `requests`.
    pub fn serve(&mut self, requests: &Receiver<WindowRequest>) {
        let is_interrupted = interrupt::watch_flag();
        let mut wait = Duration::ZERO;
        loop {
            let first_request = match requests.recv_timeout(wait) {
                Ok(request) => Some(request),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => break,
            };
            ThisDesktop::run_turn(|| self.take_turn(first_request.into_iter().chain(requests.try_iter())));
            if !self.native.is_open() || is_interrupted.load(Ordering::Relaxed) {
                self.send(Event::Close);
            }
            wait = self.time_until_next_poll();
        }
        for writer in self.screenshot_writers.drain(..) {
            let _ = writer.join();
        }
    }

    fn take_turn(&mut self, requests: impl Iterator<Item = WindowRequest>) {
        for request in requests {
            self.on_request(request);
        }
        self.show_picture();
        self.read_input();
        if self.awaits_full_screen && self.desktop.is_shown() {
            self.awaits_full_screen = false;
            self.set_full_screen(true);
        }
    }

    fn on_request(&mut self, request: WindowRequest) {
        match request {
            WindowRequest::Show(waiting) => {
                if let Some(frame) = waiting.take() {
                    self.set_frame(frame);
                }
            }
            WindowRequest::FullScreen(is_full_screen) => self.set_full_screen(is_full_screen),
            WindowRequest::Screenshot => self.take_screenshot(),
        }
    }

    fn set_frame(&mut self, frame: Frame) {
        if frame.title != self.frame.title {
            self.native.set_title(&frame.title);
        }
        if frame.hides_pointer != self.frame.hides_pointer {
            self.native.set_cursor_visibility(!frame.hides_pointer);
        }
        self.frame = frame;
        self.needs_drawing = true;
    }

    fn set_full_screen(&mut self, is_full_screen: bool) {
        if let Err(error) = self.desktop.set_full_screen(is_full_screen) {
            self.send(Event::Notice(format!("No full screen: {error:#}")));
        }
    }

    /// Brings the window's pixels up to date. minifb also collects its input here, so it is called either way.
    fn show_picture(&mut self) {
        let window_size = self.size();
        let (picture_size, _) = self.presenter.picture();
        if window_size != picture_size {
            self.send(Event::Resized(window_size));
        }
        self.needs_drawing |= self.presenter.set_size_and_style(window_size, self.frame.style);
        self.needs_drawing |= self.presenter.time_until_redraw() == Some(Duration::ZERO);
        if !self.needs_drawing && !self.is_exposed {
            self.native.update();
            return;
        }

        if self.needs_drawing {
            self.presenter.draw(&self.frame);
        }
        let (size, pixels) = self.presenter.picture();
        if self.desktop.show_changes(size, pixels, self.is_exposed) {
            self.native.update();
        } else {
            // This fails only for a buffer that is smaller than its stated size.
            let _ = self.native.update_with_buffer(pixels, size.width as usize, size.height as usize);
        }
        self.needs_drawing = false;
        self.is_exposed = false;
    }

    fn read_input(&mut self) {
        let mut events = Vec::new();
        for event in self.desktop.poll() {
            match event {
                DesktopEvent::Mouse { gesture, at, modifiers } => {
                    events.push(Event::Mouse(gesture, self.presenter.pointer_at(at, modifiers)));
                }
                DesktopEvent::Key(input) => events.extend(self.keyboard.on_input(input, Instant::now())),
                DesktopEvent::Shortcut { key, repeats } => events.push(Event::Key { key, repeats }),
                DesktopEvent::FocusLost => self.keyboard.on_focus_lost(),
                DesktopEvent::Dropped(path) => events.push(Event::Dropped(paths::location_of(&path).into())),
                DesktopEvent::MouseGone => events.push(Event::MouseGone),
                DesktopEvent::FullScreen(is_full_screen) => events.push(Event::FullScreen(is_full_screen)),
                DesktopEvent::Exposed => self.is_exposed = true,
            }
        }
        events.extend(self.keyboard.take_events(Instant::now()));

        // With no window manager the window never has the focus, yet keys arrive. So only losing it means anything.
        let has_focus = self.native.is_active();
        if self.had_focus && !has_focus {
            self.keyboard.on_focus_lost();
        }
        self.had_focus = has_focus;

        for event in events {
            self.last_input = Instant::now();
            self.send(event);
        }
    }

    fn time_until_next_poll(&self) -> Duration {
        let is_busy = self.last_input.elapsed() < BUSY_TIME;
        let poll = if is_busy { BUSY_POLL } else { IDLE_POLL };
        match self.presenter.time_until_redraw() {
            Some(until_redraw) => poll.min(until_redraw),
            None => poll,
        }
    }

    fn size(&self) -> Size {
        let (width, height) = self.desktop.window_size(&self.native);
        // Windows gives a minimised window no size, and that is not a size to remember.
        if width == 0 || height == 0 {
            return self.presenter.picture().0;
        }
        Size::new((width as u32).min(MAX_SIZE.width), (height as u32).min(MAX_SIZE.height))
    }

    fn take_screenshot(&mut self) {
        self.presenter.draw(&self.frame);
        let (size, pixels) = self.presenter.picture();
        let pixels = pixels.to_vec();
        let events = self.events.clone();
        self.screenshot_writers.retain(|writer| !writer.is_finished());
        self.screenshot_writers.push(thread::spawn(move || {
            let event = match pictures::save_screenshot(Image::Rgb(size, &pixels)) {
                Ok(words) => Event::Notice(words),
                Err(error) => Event::Failure(format!("{error:#}")),
            };
            let _ = events.send(event);
        }));
    }

    fn send(&self, event: Event) {
        // If the app has quit, the loop is about to end anyway.
        let _ = self.events.send(event);
    }
}

fn open_native(title: &str, size: Size, scale_factor: f32) -> Result<minifb::Window> {
    // macOS measures a window in points, and stretches a picture that has all its pixels over them.
    let is_in_points = cfg!(target_os = "macos");
    let pixels_per_unit = if is_in_points { scale_factor } else { 1.0 };
    let scale_mode = if is_in_points { minifb::ScaleMode::Stretch } else { minifb::ScaleMode::UpperLeft };
    let width = (size.width as f32 / pixels_per_unit) as usize;
    let height = (size.height as f32 / pixels_per_unit) as usize;
    let options = minifb::WindowOptions { resize: true, scale_mode, ..Default::default() };
    let mut native =
        minifb::Window::new(title, width, height, options).map_err(|error| anyhow!("{error:?}"))?;
    // minifb's own pacing sleeps after reading input, and runs slow.
    native.set_target_fps(0);
    Ok(native)
}

fn first_size(options: &WindowOptions, desktop: &ThisDesktop) -> Size {
    if let Some(size) = options.size {
        return size;
    }
    let Some(screen) = desktop.screen_size() else {
        return options.remembered_size.unwrap_or(SIZE_ON_UNKNOWN_SCREEN);
    };
    match options.remembered_size {
        Some(size) if screen.can_contain(size) => size,
        _ => default_size_on(screen, desktop.scale_factor()),
    }
}

/// The default size, enlarged for a dense screen, or else the largest 4:3 size that the screen has room for.
fn default_size_on(screen: Size, scale_factor: f32) -> Size {
    let scaled = |rows: u32| (rows as f32 * scale_factor.clamp(1.0, 4.0)) as u32;
    let free_rows = screen.height.saturating_sub(scaled(DESKTOP_ROWS));
    let rows_that_fit = free_rows.min(screen.width * 3 / 4);
    let fewest_rows = MIN_SIZE.width * 3 / 4;
    let most_rows = scaled(DEFAULT_SIZE.height).max(DEFAULT_SIZE.height);
    let third_of_height = rows_that_fit.clamp(fewest_rows, most_rows) / 3;
    Size::new(4 * third_of_height, 3 * third_of_height)
}
