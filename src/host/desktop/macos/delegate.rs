//! The delegate of the application and of its window, which AppKit tells about quitting, focus, full screen and
//! dropped files.

use std::path::PathBuf;

use objc2::rc::Retained;
use objc2::runtime::ProtocolObject;
use objc2::{MainThreadMarker, MainThreadOnly, define_class, msg_send};
use objc2_app_kit::{
    NSApplication, NSApplicationDelegate, NSApplicationTerminateReply, NSDragOperation,
    NSDraggingDestination, NSDraggingInfo, NSPasteboardTypeFileURL, NSWindow, NSWindowDelegate,
};
use objc2_foundation::{NSArray, NSNotification, NSObject, NSObjectProtocol, NSURL};

use super::queue;
use crate::host::desktop::interface::DesktopEvent;
use crate::host::ending;

pub fn install(main_thread: MainThreadMarker, application: &NSApplication, window: &NSWindow) {
    // SAFETY: the static is a constant of AppKit's.
    let file_type = unsafe { NSPasteboardTypeFileURL };
    window.registerForDraggedTypes(&NSArray::from_slice(&[file_type]));

    // SAFETY: `init` is NSObject's, and the class has no fields.
    let delegate: Retained<Delegate> = unsafe { msg_send![Delegate::alloc(main_thread), init] };
    window.setDelegate(Some(ProtocolObject::from_ref(&*delegate)));
    application.setDelegate(Some(ProtocolObject::from_ref(&*delegate)));
    // Neither the window nor the application keeps its delegate alive.
    std::mem::forget(delegate);
}

fn dragged_file(drag: &ProtocolObject<dyn NSDraggingInfo>) -> Option<PathBuf> {
    // SAFETY: the static is a constant of AppKit's.
    let file_type = unsafe { NSPasteboardTypeFileURL };
    let address = drag.draggingPasteboard().stringForType(file_type)?;
    // The Finder's addresses name a file by its number, which `filePathURL` turns into a path.
    let url = NSURL::URLWithString(&address)?.filePathURL()?;
    Some(url.path()?.to_string().into())
}

// SAFETY: NSObject asks nothing of a subclass, and each method has the signature that its protocol gives it.
define_class!(
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    struct Delegate;

    unsafe impl NSObjectProtocol for Delegate {}

    unsafe impl NSApplicationDelegate for Delegate {
        /// AppKit calls this for Quit in the menu or the Dock, and at a logout, which a refusal would call off.
        #[unsafe(method(applicationShouldTerminate:))]
        fn should_terminate(&self, _: &NSApplication) -> NSApplicationTerminateReply {
            let status = ending::wind_up();
            // AppKit always exits with status 0, so a failure needs an exit of our own.
            if status != 0 {
                std::process::exit(status.into());
            }
            NSApplicationTerminateReply::TerminateNow
        }
    }

    unsafe impl NSWindowDelegate for Delegate {
        #[unsafe(method(windowDidResignKey:))]
        fn did_resign_key(&self, _: &NSNotification) {
            queue::push(DesktopEvent::FocusLost);
        }

        /// The app is told before the window grows, so that it does not remember the screen's size as the window's.
        #[unsafe(method(windowWillEnterFullScreen:))]
        fn will_enter_full_screen(&self, _: &NSNotification) {
            queue::push(DesktopEvent::FullScreen(true));
        }

        #[unsafe(method(windowDidFailToEnterFullScreen:))]
        fn did_fail_to_enter_full_screen(&self, _: &NSWindow) {
            queue::push(DesktopEvent::FullScreen(false));
        }

        #[unsafe(method(windowDidExitFullScreen:))]
        fn did_exit_full_screen(&self, _: &NSNotification) {
            queue::push(DesktopEvent::FullScreen(false));
        }

        #[unsafe(method(windowDidChangeOcclusionState:))]
        fn did_change_occlusion_state(&self, _: &NSNotification) {
            queue::push(DesktopEvent::Exposed);
        }
    }

    // A window passes these calls on to its delegate.
    unsafe impl NSDraggingDestination for Delegate {
        #[unsafe(method(draggingEntered:))]
        fn dragging_entered(&self, _: &ProtocolObject<dyn NSDraggingInfo>) -> NSDragOperation {
            NSDragOperation::Copy
        }

        #[unsafe(method(performDragOperation:))]
        fn perform_drag_operation(&self, drag: &ProtocolObject<dyn NSDraggingInfo>) -> bool {
            match dragged_file(drag) {
                Some(path) => {
                    queue::push(DesktopEvent::Dropped(path));
                    true
                }
                None => false,
            }
        }
    }
);
