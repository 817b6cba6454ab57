//! The window: passes input to the app's thread, and shows the frames that come back.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::app_thread::{AppThread, WindowRequest};
use super::atomic::remove_abandoned_files;
use super::clipboard::SystemClipboard;
use super::desktop::{Desktop, DesktopEvent, ThisDesktop};
use super::front_end::DesktopFrontEnd;
use super::keyboard::Keyboard;
use super::presenter::Presenter;
use super::rule_folders::RuleFolders;
use super::workers::JobWorkers;
use super::{ending, folders, interrupt, paths, pictures};
use crate::app::{App, Event, Frame};
use crate::export::Image;
use crate::geom::Size;
use crate::monitor::{DEFAULT_SIZE, MAX_SIZE, MIN_SIZE};
use crate::services;

const SIZE_ON_UNKNOWN_SCREEN: Size = Size::new(960, 720);
/// Rows of the screen to leave for the title bar and the desktop's panels.
const DESKTOP_ROWS: u32 = 64;
/// No input is lost between polls, so this only sets the delay.
const IDLE_POLL: Duration = Duration::from_millis(16);
/// How often input is read while the user is busy, and how long after the last input that goes on.
const BUSY_POLL: Duration = Duration::from_millis(3);
const BUSY_TIME: Duration = Duration::from_millis(500);

pub struct WindowOptions {
    pub size: Option<Size>,
    /// It gives way to `size`, and to a screen that is too small for it.
    pub remembered_size: Option<Size>,
    pub full_screen: bool,
}

/// Shows the app until it quits. However that comes about, `finish` then gets the app as it was, and gives the exit status.
pub fn run_window(
    app: App,
    options: &WindowOptions,
    rules: RuleFolders,
    finish: impl FnOnce(Result<App>) -> u8 + Send + 'static,
) -> Result<u8> {
    let cannot_open = |cause: anyhow::Error| {
        anyhow!(
            "cannot open a window on the display: {cause:#}. With no display, try \"life13h render -o life.png\""
        )
    };
    let (event_sender, events) = mpsc::channel();
    let mut window = Window::open(app.frame(), options, event_sender.clone()).map_err(cannot_open)?;
    for own_folder in [folders::state(), folders::configuration()].into_iter().flatten() {
        remove_abandoned_files(&own_folder);
    }
    let clipboard = Box::<SystemClipboard>::default();
    let front_end =
        Arc::new(DesktopFrontEnd::new(folders::state(), folders::configuration(), rules, clipboard));
    let workers = start_workers(front_end.clone(), event_sender.clone());
    let (request_sender, requests) = mpsc::channel();
    let app_thread =
        AppThread { app, events, event_sender: event_sender.clone(), workers, window: request_sender };
    let app_thread = thread::spawn(move || app_thread.run());
    ending::prepare(Box::new(move || {
        let _ = event_sender.send(Event::Close);
        let app = app_thread.join().map_err(|_| anyhow!("the simulation stopped unexpectedly"));
        front_end.close_clipboard();
        finish(app)
    }));
    window.serve(&requests);
    drop(window);
    Ok(ending::wind_up())
}

fn start_workers(front_end: Arc<DesktopFrontEnd>, events: Sender<Event>) -> JobWorkers {
    JobWorkers::new(Arc::new(move |job, keep_going| services::perform(job, &*front_end, keep_going)), events)
}

struct Window {
    native: minifb::Window,
    desktop: ThisDesktop,
    keyboard: Keyboard,
    presenter: Presenter,
    frame: Frame,
    events: Sender<Event>,
    had_focus: bool,
    last_input: Instant,
    /// Full screen from the start has to wait until the window manager has shown the window.
    awaits_full_screen: bool,
    screenshots: Vec<JoinHandle<()>>,
}

impl Window {
    fn open(frame: Frame, options: &WindowOptions, events: Sender<Event>) -> Result<Self> {
        let mut desktop = ThisDesktop::connect()?;
        let screen = desktop.screen_size();
        let remembered =
            options.remembered_size.filter(|&size| screen.is_none_or(|screen| screen.holds(size)));
        let size = options.size.or(remembered).unwrap_or_else(|| {
            screen.map_or(SIZE_ON_UNKNOWN_SCREEN, |screen| size_for(screen, desktop.density()))
        });
        let _ = events.send(Event::Resized(size));
        // macOS measures a window in points, over which a picture with all its pixels is stretched.
        let (scale_mode, unit) = if cfg!(target_os = "macos") {
            (minifb::ScaleMode::Stretch, desktop.density())
        } else {
            (minifb::ScaleMode::UpperLeft, 1.0)
        };
        let [width, height] = [size.width, size.height].map(|pixels| (pixels as f32 / unit) as usize);
        let settings = minifb::WindowOptions { resize: true, scale_mode, ..Default::default() };
        let style = frame.style;
        let presenter = thread::spawn(move || Presenter::new(size, style));
        desktop.expect_window(size);
        let mut native = minifb::Window::new(&frame.title, width, height, settings)
            .map_err(|error| anyhow!("{error:?}"))?;
        // minifb's own pacing sleeps after reading input, and runs slow.
        native.set_target_fps(0);
        let (keyboard, callback) = Keyboard::new();
        native.set_input_callback(Box::new(callback));
        if frame.hides_pointer {
            native.set_cursor_visibility(false);
        }
        desktop.adopt(&native)?;
        let presenter = presenter.join().ok().context("the monitor could not be drawn")?;
        let (last_input, awaits_full_screen) = (Instant::now(), options.full_screen);
        Ok(Self {
            native,
            desktop,
            keyboard,
            presenter,
            frame,
            events,
            had_focus: false,
            last_input,
            awaits_full_screen,
            screenshots: Vec::new(),
        })
    }

    /// Runs until the app's thread has ended.
    fn serve(&mut self, messages: &Receiver<WindowRequest>) {
        let interrupted = interrupt::wind_up_on_interrupt();
        let (mut is_stale, mut is_exposed, mut wait) = (true, false, Duration::ZERO);
        loop {
            let first = match messages.recv_timeout(wait) {
                Err(RecvTimeoutError::Disconnected) => break,
                message => message.ok(),
            };
            for message in first.into_iter().chain(messages.try_iter()) {
                is_stale |= self.obey(message);
            }
            if self.size() != self.presenter.picture().0 {
                self.send(Event::Resized(self.size()));
            }
            is_stale |= self.presenter.adapt(self.size(), self.frame.style);
            is_stale |= self.presenter.until_faded() == Some(Duration::ZERO);
            if is_stale {
                self.presenter.draw(&self.frame);
            }
            let (size, pixels) = self.presenter.picture();
            if (std::mem::take(&mut is_stale) || is_exposed) && !self.desktop.patch(size, pixels, is_exposed)
            {
                // It fails only for a buffer that is smaller than its stated size.
                let _ = self.native.update_with_buffer(pixels, size.width as usize, size.height as usize);
            } else {
                self.native.update();
            }
            is_exposed = self.read_input();
            if self.awaits_full_screen && self.desktop.is_shown() {
                self.awaits_full_screen = false;
                self.obey(WindowRequest::FullScreen(true));
            }
            if !self.native.is_open() || interrupted.load(Ordering::Relaxed) {
                self.send(Event::Close);
            }
            let is_busy = self.last_input.elapsed() < BUSY_TIME;
            wait = if is_busy { BUSY_POLL } else { IDLE_POLL };
            wait = wait.min(self.presenter.until_faded().unwrap_or(wait));
        }
        self.screenshots.drain(..).for_each(|writer| drop(writer.join()));
    }

    fn size(&self) -> Size {
        match self.desktop.window_size(&self.native) {
            // Windows says so of a minimised window, and that is no size to remember.
            (0, _) | (_, 0) => self.presenter.picture().0,
            (width, height) => {
                Size::new((width as u32).min(MAX_SIZE.width), (height as u32).min(MAX_SIZE.height))
            }
        }
    }

    fn send(&self, event: Event) {
        // If the app has quit, the loop is about to end anyway.
        let _ = self.events.send(event);
    }

    /// True if the picture has to be drawn again.
    fn obey(&mut self, message: WindowRequest) -> bool {
        match message {
            WindowRequest::Show(frame) => {
                if frame.title != self.frame.title {
                    self.native.set_title(&frame.title);
                }
                if frame.hides_pointer != self.frame.hides_pointer {
                    self.native.set_cursor_visibility(!frame.hides_pointer);
                }
                self.frame = *frame;
                return true;
            }
            WindowRequest::FullScreen(fills) => {
                if let Err(error) = self.desktop.set_full_screen(fills) {
                    self.send(Event::Notice(format!("No full screen: {error:#}")));
                }
            }
            WindowRequest::Screenshot => self.take_screenshot(),
        }
        false
    }

    fn take_screenshot(&mut self) {
        self.presenter.draw(&self.frame);
        let (size, pixels) = self.presenter.picture();
        let (pixels, events) = (pixels.to_vec(), self.events.clone());
        self.screenshots.retain(|writer| !writer.is_finished());
        self.screenshots.push(thread::spawn(move || {
            let saved = pictures::save_screenshot(Image::Direct(size, &pixels));
            let event = saved.map_or_else(|error| Event::Failure(format!("{error:#}")), Event::Notice);
            let _ = events.send(event);
        }));
    }

    /// True if the window needs its picture again.
    fn read_input(&mut self) -> bool {
        let (mut events, mut is_exposed) = (Vec::new(), false);
        for event in self.desktop.poll() {
            match event {
                DesktopEvent::Mouse { gesture, at, modifiers } => {
                    events.push(Event::Mouse(gesture, self.presenter.pointer(at, modifiers)))
                }
                DesktopEvent::Key(raw) => events.extend(self.keyboard.hear(raw, Instant::now())),
                DesktopEvent::Shortcut { key, repeats } => events.push(Event::Key { key, repeats }),
                DesktopEvent::FocusLost => self.keyboard.lose_focus(),
                DesktopEvent::Dropped(path) => events.push(Event::Dropped(paths::location_of(&path).into())),
                DesktopEvent::MouseGone => events.push(Event::MouseGone),
                DesktopEvent::FullScreen(fills) => events.push(Event::FullScreen(fills)),
                DesktopEvent::Exposed => is_exposed = true,
            }
        }
        events.extend(self.keyboard.events(Instant::now()));
        // With no window manager the window never has focus, yet keys arrive: only its loss means anything.
        if std::mem::replace(&mut self.had_focus, self.native.is_active()) && !self.had_focus {
            self.keyboard.lose_focus();
        }
        if !events.is_empty() {
            self.last_input = Instant::now();
        }
        events.into_iter().for_each(|event| self.send(event));
        is_exposed
    }
}

/// The default size, as much larger as the screen is dense, or the largest of the same shape that the screen has room for.
fn size_for(screen: Size, density: f32) -> Size {
    let scaled = |rows: u32| (rows as f32 * density.clamp(1.0, 4.0)) as u32;
    let rows = screen.height.saturating_sub(scaled(DESKTOP_ROWS)).min(screen.width * 3 / 4);
    let third = rows.clamp(MIN_SIZE.width * 3 / 4, scaled(DEFAULT_SIZE.height).max(DEFAULT_SIZE.height)) / 3;
    Size::new(4 * third, 3 * third)
}
