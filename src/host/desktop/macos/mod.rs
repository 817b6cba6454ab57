//! macOS, by watching the program's events before minifb does, and as the delegate of its window.
//! All of it runs on the main thread, while minifb is asked for events.

#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ptr::{NonNull, null_mut};

use anyhow::{Context, Result, bail};
use block2::RcBlock;
use objc2::rc::{Retained, autoreleasepool};
use objc2::runtime::ProtocolObject;
use objc2::{AnyThread, MainThreadMarker, MainThreadOnly, define_class, msg_send};
use objc2_app_kit::{
    NSApplication, NSApplicationDelegate, NSApplicationTerminateReply, NSDragOperation,
    NSDraggingDestination, NSDraggingInfo, NSEvent, NSEventMask, NSEventModifierFlags, NSEventType, NSImage,
    NSPasteboardTypeFileURL, NSScreen, NSView, NSWindow, NSWindowCollectionBehavior, NSWindowDelegate,
    NSWindowStyleMask,
};
use objc2_foundation::{NSArray, NSData, NSNotification, NSObject, NSObjectProtocol, NSSize, NSURL};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};

use super::notches::Notches;
use super::{Desktop, DesktopEvent, Modifiers, icon};
use crate::app::{Button, Gesture};
use crate::export::{Image, write_png};
use crate::geom::{Size, WindowPos};
use crate::host::ending;
use crate::host::keyboard::shortcut;
use crate::monitor::MIN_SIZE;

/// How far a touchpad scrolls for one notch.
const NOTCH: f64 = 2.0;
/// A press this many points from the edge resizes the window, and its release is never reported.
const RESIZING_BORDER: f64 = 4.0;
const ICON_SIDE: usize = 256;

thread_local! {
    static HEARD: RefCell<Vec<DesktopEvent>> = RefCell::default();
    /// minifb sets its pointers only after it has first read events, and until then input makes it crash.
    static IS_MINIFB_READY: Cell<bool> = const { Cell::new(false) };
}

fn note(event: DesktopEvent) {
    HEARD.with_borrow_mut(|events| events.push(event));
}

pub struct MacOs {
    main_thread: MainThreadMarker,
    view: Option<Retained<NSView>>,
}

impl Desktop for MacOs {
    fn connect() -> Result<Self> {
        Ok(Self { main_thread: MainThreadMarker::new().context("this is not the main thread")?, view: None })
    }

    /// Without the menu bar and the Dock.
    fn screen_size(&self) -> Option<Size> {
        let screen = NSScreen::mainScreen(self.main_thread)?;
        let (points, scale) = (screen.visibleFrame().size, screen.backingScaleFactor());
        Some(Size::new((points.width * scale) as u32, (points.height * scale) as u32))
    }

    fn density(&self) -> f32 {
        NSScreen::mainScreen(self.main_thread).map_or(1.0, |screen| screen.backingScaleFactor() as f32)
    }

    /// In pixels, where minifb gives points.
    fn window_size(&self, window: &minifb::Window) -> (usize, usize) {
        let Some(view) = &self.view else { return window.get_size() };
        let (points, scale) = (view.bounds().size, scale_of(view));
        ((points.width * scale) as usize, (points.height * scale) as usize)
    }

    fn adopt(&mut self, window: &minifb::Window) -> Result<()> {
        let Ok(RawWindowHandle::AppKit(handle)) = window.window_handle().map(|handle| handle.as_raw()) else {
            bail!("the window is not an AppKit window");
        };
        // SAFETY: the handle is that of a live NSView, and this is the main thread.
        let view = unsafe { Retained::retain(handle.ns_view.as_ptr().cast::<NSView>()) };
        let view = view.context("it has no view")?;
        let window = view.window().context("its view is in no window")?;
        window.setContentMinSize(NSSize::new(MIN_SIZE.width.into(), MIN_SIZE.height.into()));
        window.setCollectionBehavior(NSWindowCollectionBehavior::FullScreenPrimary);
        // SAFETY: a constant of AppKit's.
        window.registerForDraggedTypes(&NSArray::from_slice(&[unsafe { NSPasteboardTypeFileURL }]));

        let program = NSApplication::sharedApplication(self.main_thread);
        // SAFETY: `init` is NSObject's, and the class has no fields.
        let delegate: Retained<Delegate> = unsafe { msg_send![Delegate::alloc(self.main_thread), init] };
        window.setDelegate(Some(ProtocolObject::from_ref(&*delegate)));
        program.setDelegate(Some(ProtocolObject::from_ref(&*delegate)));
        // Neither of them keeps it alive.
        std::mem::forget(delegate);

        let (side, mut png) = (ICON_SIDE as u32, Vec::new());
        write_png(&mut png, Image::Direct(Size::new(side, side), &icon::pixels(ICON_SIDE)))?;
        let icon = NSImage::initWithData(NSImage::alloc(), &NSData::with_bytes(&png));
        // SAFETY: no image is allowed too, and means the ordinary icon.
        unsafe { program.setApplicationIconImage(icon.as_deref()) };

        let mouse = RefCell::new(Mouse { view: view.clone(), held: 0, notches: Notches::default() });
        let watcher = RcBlock::new(move |pointer: NonNull<NSEvent>| {
            // SAFETY: AppKit lends the event for the length of the call.
            let event = unsafe { pointer.as_ref() };
            mouse.borrow_mut().hear(event);
            let is_too_early = !IS_MINIFB_READY.get() && is_input(event);
            if take_shortcut(event) || is_too_early { null_mut() } else { pointer.as_ptr() }
        });
        // SAFETY: the block returns the event that it was given, or null to keep it from the window.
        let monitor =
            unsafe { NSEvent::addLocalMonitorForEventsMatchingMask_handler(NSEventMask::Any, &watcher) };
        std::mem::forget(monitor);
        self.view = Some(view);
        // minifb drops a picture that comes before it is ready.
        note(DesktopEvent::Exposed);
        Ok(())
    }

    fn set_full_screen(&mut self, fills: bool) -> Result<()> {
        let window = self.view.as_ref().and_then(|view| view.window()).context("there is no window")?;
        if window.styleMask().contains(NSWindowStyleMask::FullScreen) != fills {
            autoreleasepool(|_| window.toggleFullScreen(None));
        }
        Ok(())
    }

    fn poll(&mut self) -> Vec<DesktopEvent> {
        IS_MINIFB_READY.set(true);
        HEARD.take()
    }
}

fn scale_of(view: &NSView) -> f64 {
    view.window().map_or(1.0, |window| window.backingScaleFactor())
}

fn is_input(event: &NSEvent) -> bool {
    use NSEventType as Kind;
    matches!(
        event.r#type(),
        Kind::KeyDown
            | Kind::KeyUp
            | Kind::FlagsChanged
            | Kind::ScrollWheel
            | Kind::LeftMouseDown
            | Kind::LeftMouseUp
            | Kind::RightMouseDown
            | Kind::RightMouseUp
            | Kind::OtherMouseDown
            | Kind::OtherMouseUp
    )
}

fn modifiers_of(event: &NSEvent) -> Modifiers {
    let holds = |keys| event.modifierFlags().intersects(keys);
    Modifiers {
        shift: holds(NSEventModifierFlags::Shift),
        ctrl: holds(NSEventModifierFlags::Command | NSEventModifierFlags::Control),
    }
}

/// Reads Cmd or Ctrl with a letter by the keyboard's layout. True if minifb, which goes by the places of American keys,
/// must not see the event. Cmd+H is left to hide the program.
fn take_shortcut(event: &NSEvent) -> bool {
    let modifiers = modifiers_of(event);
    if event.r#type() != NSEventType::KeyDown || !modifiers.ctrl {
        return false;
    }
    // Some layouts have other letters under Cmd. Under Ctrl there are only control codes.
    let holds_ctrl = event.modifierFlags().contains(NSEventModifierFlags::Control);
    let text = if holds_ctrl { event.charactersIgnoringModifiers() } else { event.characters() };
    let typed = text.and_then(|text| text.to_string().parse::<char>().ok());
    let letter = typed.map(|letter| letter.to_ascii_lowercase());
    let Some(letter) = letter.filter(|&letter| letter.is_ascii_lowercase() && letter != 'h') else {
        return typed.is_some_and(|typed| typed.is_ascii_punctuation());
    };
    note(DesktopEvent::Shortcut {
        key: shortcut(letter, modifiers.shift),
        repeats: event.isARepeat().into(),
    });
    true
}

struct Mouse {
    view: Retained<NSView>,
    /// How many buttons went down in the view and are still down.
    held: u32,
    notches: Notches,
}

impl Mouse {
    fn hear(&mut self, event: &NSEvent) {
        use NSEventType as Kind;
        let gestures = match event.r#type() {
            Kind::LeftMouseDown => vec![Gesture::Press(Button::Left)],
            Kind::RightMouseDown => vec![Gesture::Press(Button::Right)],
            Kind::OtherMouseDown if event.buttonNumber() == 2 => vec![Gesture::Press(Button::Middle)],
            Kind::LeftMouseUp => vec![Gesture::Release(Button::Left)],
            Kind::RightMouseUp => vec![Gesture::Release(Button::Right)],
            Kind::OtherMouseUp if event.buttonNumber() == 2 => vec![Gesture::Release(Button::Middle)],
            // No button is down, so something else has taken the release.
            Kind::MouseMoved if std::mem::take(&mut self.held) > 0 => return note(DesktopEvent::MouseGone),
            Kind::MouseMoved | Kind::LeftMouseDragged | Kind::RightMouseDragged | Kind::OtherMouseDragged => {
                vec![Gesture::Move]
            }
            Kind::ScrollWheel => {
                // A wheel sends an event for each notch, whose size says only how fast it was turned.
                let is_wheel = !event.hasPreciseScrollingDeltas();
                let notches =
                    |delta: f64| if is_wheel && delta != 0.0 { delta.signum() } else { delta / NOTCH };
                self.notches.add(notches(-event.deltaX()) as f32, notches(event.deltaY()) as f32)
            }
            _ => return,
        };
        let (size, scale) = (self.view.bounds().size, scale_of(&self.view));
        let point = self.view.convertPoint_fromView(event.locationInWindow(), None);
        let is_within = |at: f64, length: f64| (RESIZING_BORDER..length - RESIZING_BORDER).contains(&at);
        let is_inside = event.window(self.view.mtm()) == self.view.window()
            && is_within(point.x, size.width)
            && is_within(point.y, size.height);
        if !is_inside && self.held == 0 {
            return note(DesktopEvent::MouseGone);
        }
        // AppKit counts upwards from the bottom.
        let at = WindowPos { x: (point.x * scale) as i32, y: ((size.height - point.y) * scale) as i32 };
        for gesture in gestures {
            match gesture {
                Gesture::Press(_) => self.held += 1,
                Gesture::Release(_) => self.held = self.held.saturating_sub(1),
                _ => {}
            }
            note(DesktopEvent::Mouse { gesture, at, modifiers: modifiers_of(event) });
        }
    }
}

// SAFETY: NSObject asks nothing of a subclass, and each method has the signature that its protocol gives it.
define_class!(
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    struct Delegate;

    unsafe impl NSObjectProtocol for Delegate {}

    unsafe impl NSApplicationDelegate for Delegate {
        /// For Quit in the menu or the Dock, and for a logout, which a refusal would call off.
        #[unsafe(method(applicationShouldTerminate:))]
        fn should_terminate(&self, _: &NSApplication) -> NSApplicationTerminateReply {
            match ending::wind_up() {
                0 => NSApplicationTerminateReply::TerminateNow,
                status => std::process::exit(status.into()),
            }
        }
    }

    unsafe impl NSWindowDelegate for Delegate {
        #[unsafe(method(windowDidResignKey:))]
        fn did_resign_key(&self, _: &NSNotification) {
            note(DesktopEvent::FocusLost);
        }

        /// Before it grows, so that the screen's size is not remembered as the window's.
        #[unsafe(method(windowWillEnterFullScreen:))]
        fn will_enter_full_screen(&self, _: &NSNotification) {
            note(DesktopEvent::FullScreen(true));
        }

        #[unsafe(method(windowDidFailToEnterFullScreen:))]
        fn did_fail_to_enter_full_screen(&self, _: &NSWindow) {
            note(DesktopEvent::FullScreen(false));
        }

        #[unsafe(method(windowDidExitFullScreen:))]
        fn did_exit_full_screen(&self, _: &NSNotification) {
            note(DesktopEvent::FullScreen(false));
        }

        #[unsafe(method(windowDidChangeOcclusionState:))]
        fn did_change_occlusion(&self, _: &NSNotification) {
            note(DesktopEvent::Exposed);
        }
    }

    // A window passes these on to its delegate.
    unsafe impl NSDraggingDestination for Delegate {
        #[unsafe(method(draggingEntered:))]
        fn dragging_entered(&self, _: &ProtocolObject<dyn NSDraggingInfo>) -> NSDragOperation {
            NSDragOperation::Copy
        }

        #[unsafe(method(performDragOperation:))]
        fn perform_drag(&self, drag: &ProtocolObject<dyn NSDraggingInfo>) -> bool {
            // SAFETY: a constant of AppKit's.
            let address = drag.draggingPasteboard().stringForType(unsafe { NSPasteboardTypeFileURL });
            let path = address.and_then(|address| NSURL::URLWithString(&address)?.filePathURL()?.path());
            path.map(|path| note(DesktopEvent::Dropped(path.to_string().into()))).is_some()
        }
    }
);
