//! Reads the mouse and the shortcuts on macOS, with an event monitor that sees each event before minifb does.

use std::cell::{Cell, RefCell};
use std::ptr::{NonNull, null_mut};

use block2::RcBlock;
use objc2::MainThreadOnly;
use objc2::rc::Retained;
use objc2_app_kit::{NSEvent, NSEventMask, NSEventModifierFlags, NSEventType, NSView};
use objc2_foundation::NSPoint;

use super::queue;
use crate::app::{Gesture, Key, MouseButton};
use crate::geom::WindowPos;
use crate::host::desktop::interface::DesktopEvent;
use crate::host::desktop::notches::NotchCounter;
use crate::host::keyboard::{Modifiers, shortcut_for_letter};

/// A touchpad scrolls this far for one notch.
const TOUCHPAD_DELTA_PER_NOTCH: f64 = 2.0;
/// A press within this many points of the edge resizes the window, and its release is never reported.
const RESIZING_BORDER: f64 = 4.0;
const MIDDLE_BUTTON_NUMBER: isize = 2;

thread_local! {
    /// minifb sets its pointers only after it has first read events, and until then any input makes it crash.
    static IS_MINIFB_READY: Cell<bool> = const { Cell::new(false) };
}

pub fn mark_minifb_ready() {
    IS_MINIFB_READY.set(true);
}

pub fn install_event_monitor(view: Retained<NSView>) {
    let mouse_tracker = MouseTracker { view, held_button_count: 0, notch_counter: NotchCounter::default() };
    let mouse_tracker = RefCell::new(mouse_tracker);
    let handler = RcBlock::new(move |event_pointer: NonNull<NSEvent>| {
        // SAFETY: AppKit lends the event for the length of the call.
        let event = unsafe { event_pointer.as_ref() };
        mouse_tracker.borrow_mut().on_event(event);
        let was_shortcut = handle_shortcut(event);
        let would_crash_minifb = !IS_MINIFB_READY.get() && is_key_button_or_wheel(event);
        if was_shortcut || would_crash_minifb { null_mut() } else { event_pointer.as_ptr() }
    });
    // SAFETY: the handler returns the event that it was given, or null to keep it from the window.
    let event_monitor =
        unsafe { NSEvent::addLocalMonitorForEventsMatchingMask_handler(NSEventMask::Any, &handler) };
    // The monitor is needed until the program ends.
    std::mem::forget(event_monitor);
}

pub fn pixels_per_point(view: &NSView) -> f64 {
    let Some(window) = view.window() else { return 1.0 };
    window.backingScaleFactor()
}

fn is_key_button_or_wheel(event: &NSEvent) -> bool {
    matches!(
        event.r#type(),
        NSEventType::KeyDown
            | NSEventType::KeyUp
            | NSEventType::FlagsChanged
            | NSEventType::ScrollWheel
            | NSEventType::LeftMouseDown
            | NSEventType::LeftMouseUp
            | NSEventType::RightMouseDown
            | NSEventType::RightMouseUp
            | NSEventType::OtherMouseDown
            | NSEventType::OtherMouseUp
    )
}

/// Cmd counts as Ctrl.
fn modifiers_of(event: &NSEvent) -> Modifiers {
    let flags = event.modifierFlags();
    Modifiers {
        shift: flags.intersects(NSEventModifierFlags::Shift),
        ctrl: flags.intersects(NSEventModifierFlags::Command | NSEventModifierFlags::Control),
    }
}

/// Queues the shortcut if the event is Cmd or Ctrl with a letter. Returns true if minifb must not see the event,
/// because minifb goes by where the keys are on an American keyboard, and would report another shortcut.
fn handle_shortcut(event: &NSEvent) -> bool {
    let modifiers = modifiers_of(event);
    if event.r#type() != NSEventType::KeyDown || !modifiers.ctrl {
        return false;
    }
    let Some(character) = shortcut_character(event) else { return false };
    // Some layouts have punctuation where the American one has a letter.
    if character.is_ascii_punctuation() {
        return true;
    }
    let letter = character.to_ascii_lowercase();
    // Cmd+H is left to hide the program.
    if !letter.is_ascii_lowercase() || letter == 'h' {
        return false;
    }
    let has_command = event.modifierFlags().contains(NSEventModifierFlags::Command);
    let has_control = event.modifierFlags().contains(NSEventModifierFlags::Control);
    let key = match letter {
        // F11 is Show Desktop, and this is the system's own shortcut for full screen.
        'f' if has_command && has_control => Key::Function(11),
        // Closing the only window ends the program.
        'w' if has_command => Key::Ctrl('q'),
        _ => shortcut_for_letter(letter, modifiers.shift),
    };
    queue::push(DesktopEvent::Shortcut { key, repeats: event.isARepeat().into() });
    true
}

fn shortcut_character(event: &NSEvent) -> Option<char> {
    // Some layouts have other letters under Cmd, which must be heeded. Under Ctrl there are only control codes.
    let is_ctrl_held = event.modifierFlags().contains(NSEventModifierFlags::Control);
    let text = if is_ctrl_held { event.charactersIgnoringModifiers() } else { event.characters() };
    text?.to_string().parse().ok()
}

/// Turns the mouse events of the whole program into gestures in the view.
struct MouseTracker {
    view: Retained<NSView>,
    /// This counts the buttons that went down in the view and are still down.
    held_button_count: u32,
    notch_counter: NotchCounter,
}

impl MouseTracker {
    fn on_event(&mut self, event: &NSEvent) {
        // A move, unlike a drag, means that no button is down. So something else has taken the release.
        if event.r#type() == NSEventType::MouseMoved && self.held_button_count > 0 {
            self.held_button_count = 0;
            queue::push(DesktopEvent::MouseGone);
            return;
        }
        let Some(gestures) = self.gestures_for(event) else { return };
        let point = self.view.convertPoint_fromView(event.locationInWindow(), None);
        // A drag goes on outside the view.
        if !self.is_in_view(event, point) && self.held_button_count == 0 {
            queue::push(DesktopEvent::MouseGone);
            return;
        }

        let at = self.position_of(point);
        for gesture in gestures {
            match gesture {
                // The click that brings the window to the front must not draw a cell.
                Gesture::Press(_) if !self.view.window().is_some_and(|window| window.isKeyWindow()) => {
                    continue;
                }
                Gesture::Press(_) => self.held_button_count += 1,
                Gesture::Release(_) => self.held_button_count = self.held_button_count.saturating_sub(1),
                _ => {}
            }
            queue::push(DesktopEvent::Mouse { gesture, at, modifiers: modifiers_of(event) });
        }
    }

    /// Returns `None` for an event that is not the mouse's, or is for a button that the app does not use.
    fn gestures_for(&mut self, event: &NSEvent) -> Option<Vec<Gesture>> {
        let is_middle_button = || event.buttonNumber() == MIDDLE_BUTTON_NUMBER;
        let gesture = match event.r#type() {
            NSEventType::LeftMouseDown => Gesture::Press(MouseButton::Left),
            NSEventType::RightMouseDown => Gesture::Press(MouseButton::Right),
            NSEventType::OtherMouseDown if is_middle_button() => Gesture::Press(MouseButton::Middle),
            NSEventType::LeftMouseUp => Gesture::Release(MouseButton::Left),
            NSEventType::RightMouseUp => Gesture::Release(MouseButton::Right),
            NSEventType::OtherMouseUp if is_middle_button() => Gesture::Release(MouseButton::Middle),
            NSEventType::MouseMoved
            | NSEventType::LeftMouseDragged
            | NSEventType::RightMouseDragged
            | NSEventType::OtherMouseDragged => Gesture::Move,
            NSEventType::ScrollWheel => {
                let is_touchpad = event.hasPreciseScrollingDeltas();
                let right = notches_for(-event.deltaX(), is_touchpad);
                let up = notches_for(event.deltaY(), is_touchpad);
                return Some(self.notch_counter.add(right, up));
            }
            _ => return None,
        };
        Some(vec![gesture])
    }

    fn is_in_view(&self, event: &NSEvent, point: NSPoint) -> bool {
        let size = self.view.bounds().size;
        event.window(self.view.mtm()) == self.view.window()
            && (RESIZING_BORDER..size.width - RESIZING_BORDER).contains(&point.x)
            && (RESIZING_BORDER..size.height - RESIZING_BORDER).contains(&point.y)
    }

    fn position_of(&self, point: NSPoint) -> WindowPos {
        let scale = pixels_per_point(&self.view);
        // AppKit counts upwards from the bottom.
        let from_top = self.view.bounds().size.height - point.y;
        WindowPos { x: (point.x * scale) as i32, y: (from_top * scale) as i32 }
    }
}

fn notches_for(delta: f64, is_touchpad: bool) -> f32 {
    if is_touchpad || delta == 0.0 {
        return (delta / TOUCHPAD_DELTA_PER_NOTCH) as f32;
    }
    // A wheel sends one event for each notch, and the size of the delta says only how fast it was turned.
    delta.signum() as f32
}
