//! The desktop on macOS.
//!
//! AppKit calls us in two ways. An event monitor sees the mouse and the keys before minifb does, and a delegate hears
//! about focus, full screen, dropped files and quitting. Both run on the main thread while minifb is asked for
//! events, and both queue what they learn until the next poll.
//!
//! AppKit measures in points. On a Retina screen a point is two pixels wide.

#![allow(unsafe_code)]

mod delegate;
mod input;
mod queue;

use anyhow::{Context, Result, bail};
use objc2::rc::{Retained, autoreleasepool};
use objc2::{AnyThread, MainThreadMarker};
use objc2_app_kit::{
    NSApplication, NSImage, NSScreen, NSView, NSWindowCollectionBehavior, NSWindowStyleMask,
};
use objc2_foundation::{NSData, NSSize};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};

use super::icon;
use super::interface::{Desktop, DesktopEvent};
use crate::export::{Image, write_png};
use crate::geom::Size;
use crate::monitor::MIN_SIZE;

const ICON_SIDE: usize = 256;

pub struct MacOs {
    main_thread: MainThreadMarker,
    /// The view is the part of the window that holds the picture.
    view: Option<Retained<NSView>>,
}

impl Desktop for MacOs {
    fn connect() -> Result<Self> {
        let main_thread = MainThreadMarker::new().context("this is not the main thread")?;
        Ok(Self { main_thread, view: None })
    }

    fn screen_size(&self) -> Option<Size> {
        let screen = NSScreen::mainScreen(self.main_thread)?;
        // The visible frame leaves out the menu bar and the Dock.
        let points = screen.visibleFrame().size;
        let scale = screen.backingScaleFactor();
        Some(Size::new((points.width * scale) as u32, (points.height * scale) as u32))
    }

    fn scale_factor(&self) -> f32 {
        let Some(screen) = NSScreen::mainScreen(self.main_thread) else { return 1.0 };
        screen.backingScaleFactor() as f32
    }

    /// minifb would give the size in points.
    fn window_size(&self, window: &minifb::Window) -> (usize, usize) {
        let Some(view) = &self.view else { return window.get_size() };
        let points = view.bounds().size;
        let scale = input::pixels_per_point(view);
        ((points.width * scale) as usize, (points.height * scale) as usize)
    }

    fn attach(&mut self, window: &minifb::Window) -> Result<()> {
        let Ok(RawWindowHandle::AppKit(handle)) = window.window_handle().map(|handle| handle.as_raw()) else {
            bail!("the window is not an AppKit window");
        };
        // SAFETY: the handle is that of a live NSView, and this is the main thread.
        let view = unsafe { Retained::retain(handle.ns_view.as_ptr().cast::<NSView>()) };
        let view = view.context("it has no view")?;
        let window = view.window().context("its view is in no window")?;
        window.setContentMinSize(NSSize::new(MIN_SIZE.width.into(), MIN_SIZE.height.into()));
        window.setCollectionBehavior(NSWindowCollectionBehavior::FullScreenPrimary);

        let application = NSApplication::sharedApplication(self.main_thread);
        delegate::install(self.main_thread, &application, &window);
        set_dock_icon(&application)?;
        input::install_event_monitor(view.clone());
        self.view = Some(view);
        // minifb drops a picture that comes before it is ready, so the first one must be shown again.
        queue::push(DesktopEvent::Exposed);
        Ok(())
    }

    fn set_full_screen(&mut self, is_full_screen: bool) -> Result<()> {
        let window = self.view.as_ref().and_then(|view| view.window()).context("there is no window")?;
        let was_full_screen = window.styleMask().contains(NSWindowStyleMask::FullScreen);
        if was_full_screen != is_full_screen {
            autoreleasepool(|_| window.toggleFullScreen(None));
        }
        Ok(())
    }

    /// minifb draws and sets the title outside any autorelease pool, so what AppKit makes for those would leak.
    fn run_turn(turn: impl FnOnce()) {
        autoreleasepool(|_| turn());
    }

    fn poll(&mut self) -> Vec<DesktopEvent> {
        // The window always lets minifb read events before it polls.
        input::mark_minifb_ready();
        queue::take_all()
    }
}

fn set_dock_icon(application: &NSApplication) -> Result<()> {
    let size = Size::new(ICON_SIDE as u32, ICON_SIDE as u32);
    let mut png = Vec::new();
    write_png(&mut png, Image::Rgb(size, &icon::pixels(ICON_SIDE)))?;
    let image = NSImage::initWithData(NSImage::alloc(), &NSData::with_bytes(&png));
    // SAFETY: the image may be `None`, which means the ordinary icon.
    unsafe { application.setApplicationIconImage(image.as_deref()) };
    Ok(())
}
