//! Windows, by listening to the window's messages before minifb does. What they mean is in `windows_messages`.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::ptr::null_mut;

use anyhow::{Context, Result, bail, ensure};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, POINT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTOPRIMARY, MONITORINFO, MonitorFromWindow,
};
use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, GetDpiForSystem, SetProcessDpiAwarenessContext,
};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    ReleaseCapture, SetCapture, TME_LEAVE, TRACKMOUSEEVENT, TrackMouseEvent,
};
use windows_sys::Win32::UI::Shell::{
    DefSubclassProc, DragAcceptFiles, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass,
};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::windows_messages::{
    KEY_DOWN, MOUSE_LEAVE, MOUSE_MOVE, Message, SIDEWAYS_WHEEL, SYSTEM_CHAR, Translator,
};
use super::{Desktop, DesktopEvent, USUAL_DPI, icon};
use crate::geom::Size;
use crate::host::ending;
use crate::monitor::MIN_SIZE;

const ICON_SIDE: usize = 48;

thread_local! {
    /// Messages come only to the window's own thread, while minifb is asked for them.
    static HEARD: RefCell<(Translator, Vec<DesktopEvent>)> = RefCell::default();
}

pub struct Windows {
    window: HWND,
    /// Its style and its place before it filled the screen.
    windowed: Option<(i32, WINDOWPLACEMENT)>,
}

// Each `unsafe` call below takes only numbers, pointers to locals that outlive it, and the window's handle, which
// Windows checks itself.
impl Desktop for Windows {
    fn connect() -> Result<Self> {
        // SAFETY: see above. It fails harmlessly if a program that embeds us has already chosen.
        unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
        Ok(Self { window: null_mut(), windowed: None })
    }

    fn screen_size(&self) -> Option<Size> {
        let room = monitor_of(null_mut())?.rcWork;
        Some(Size::new(room.right.abs_diff(room.left), room.bottom.abs_diff(room.top)))
    }

    fn density(&self) -> f32 {
        // SAFETY: see above.
        unsafe { GetDpiForSystem() as f32 / USUAL_DPI }
    }

    fn adopt(&mut self, window: &minifb::Window) -> Result<()> {
        let Ok(RawWindowHandle::Win32(handle)) = window.window_handle().map(|handle| handle.as_raw()) else {
            bail!("the window is not a Windows window");
        };
        self.window = handle.hwnd.get() as HWND;
        // SAFETY: `listen` has the signature that is asked for, and keeps no data with the window.
        ensure!(
            unsafe { SetWindowSubclass(self.window, Some(listen), 0, 0) } != 0,
            "its messages cannot be read"
        );
        centre(self.window);
        let (pixels, mask, side) =
            (icon::pixels(ICON_SIDE), [0u8; ICON_SIDE * ICON_SIDE / 8], ICON_SIDE as i32);
        // SAFETY: both bitmaps are as large as their stated size, and are copied.
        unsafe {
            let icon = CreateIcon(null_mut(), side, side, 1, 32, mask.as_ptr(), pixels.as_ptr().cast());
            for which in [ICON_SMALL, ICON_BIG] {
                SendMessageW(self.window, WM_SETICON, which as usize, icon as isize);
            }
            DragAcceptFiles(self.window, 1);
        }
        // SAFETY: see above. A console that no shell shares was opened by a double click.
        unsafe {
            if GetConsoleProcessList([0; 2].as_mut_ptr(), 2) == 1 {
                FreeConsole();
            }
        }
        Ok(())
    }

    fn set_full_screen(&mut self, fills: bool) -> Result<()> {
        let window = self.window;
        if fills && self.windowed.is_none() {
            let mut place =
                WINDOWPLACEMENT { length: size_of::<WINDOWPLACEMENT>() as u32, ..Default::default() };
            // SAFETY: see above.
            let (style, is_known) =
                unsafe { (GetWindowLongW(window, GWL_STYLE), GetWindowPlacement(window, &mut place) != 0) };
            let monitor =
                monitor_of(window).filter(|_| is_known).context("the monitor's size is not known")?;
            self.windowed = Some((style, place));
            restyle(window, style & !WS_OVERLAPPEDWINDOW as i32, monitor.rcMonitor);
        } else if let Some((style, place)) = self.windowed.take_if(|_| !fills) {
            restyle(window, style, place.rcNormalPosition);
            // SAFETY: see above.
            unsafe { SetWindowPlacement(window, &place) };
        }
        note(DesktopEvent::FullScreen(fills));
        Ok(())
    }

    fn poll(&mut self) -> Vec<DesktopEvent> {
        HEARD.with_borrow_mut(|(_, events)| std::mem::take(events))
    }
}

fn note(event: DesktopEvent) {
    HEARD.with_borrow_mut(|(_, events)| events.push(event));
}

/// The monitor that has most of a window, or else the main one.
fn monitor_of(window: HWND) -> Option<MONITORINFO> {
    let mut monitor = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
    // SAFETY: these take only the window's handle, which may be null, and a pointer to a local.
    let is_known =
        unsafe { GetMonitorInfoW(MonitorFromWindow(window, MONITOR_DEFAULTTOPRIMARY), &mut monitor) };
    (is_known != 0).then_some(monitor)
}

/// Windows puts each new window further down than the last, and so partly behind the taskbar.
fn centre(window: HWND) {
    let mut frame = RECT::default();
    // SAFETY: it takes only the window's handle, and a pointer to a local.
    let is_known = unsafe { GetWindowRect(window, &mut frame) } != 0;
    if let Some(MONITORINFO { rcWork: room, .. }) = monitor_of(window).filter(|_| is_known) {
        let (width, height) = (frame.right - frame.left, frame.bottom - frame.top);
        let left = room.left + (room.right - room.left - width).max(0) / 2;
        let top = room.top + (room.bottom - room.top - height).max(0) / 2;
        move_to(window, RECT { left, top, right: left + width, bottom: top + height });
    }
}

fn restyle(window: HWND, style: i32, place: RECT) {
    // SAFETY: these take only numbers and the window's handle.
    unsafe { SetWindowLongW(window, GWL_STYLE, style) };
    move_to(window, place);
}

fn move_to(window: HWND, RECT { left, top, right, bottom }: RECT) {
    // SAFETY: it takes only numbers and the window's handle.
    unsafe { SetWindowPos(window, HWND_TOP, left, top, right - left, bottom - top, SWP_FRAMECHANGED) };
}

/// # Safety
/// Only Windows may call it, with a message for the window.
unsafe extern "system" fn listen(
    window: HWND,
    id: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    let message = Message { id, wparam, lparam };
    match id {
        KEY_DOWN..=SYSTEM_CHAR | MOUSE_MOVE..=SIDEWAYS_WHEEL | MOUSE_LEAVE => {
            HEARD.with_borrow_mut(|(translator, events)| events.extend(translator.translate(message)));
            if (MOUSE_MOVE..=SIDEWAYS_WHEEL).contains(&id) {
                follow_mouse(window, message);
            }
        }
        // The user is logging off, and the program may be ended as soon as this returns.
        WM_ENDSESSION if wparam != 0 => std::process::exit(ending::wind_up().into()),
        WM_DROPFILES => take_drop(wparam as HDROP),
        WM_GETMINMAXINFO => {
            let mut frame =
                RECT { left: 0, top: 0, right: MIN_SIZE.width as i32, bottom: MIN_SIZE.height as i32 };
            // SAFETY: with this message, `lparam` points to a MINMAXINFO that is ours to change.
            unsafe {
                AdjustWindowRect(&mut frame, WS_OVERLAPPEDWINDOW, 0);
                (*(lparam as *mut MINMAXINFO)).ptMinTrackSize =
                    POINT { x: frame.right - frame.left, y: frame.bottom - frame.top };
            }
        }
        // SAFETY: with this message, `lparam` points to the place that suits the new monitor.
        WM_DPICHANGED => move_to(window, unsafe { *(lparam as *const RECT) }),
        // SAFETY: the message is passed on as it came.
        _ => return unsafe { DefSubclassProc(window, id, wparam, lparam) },
    }
    0
}

/// Keeps hold of the mouse through a drag, and asks to be told when it leaves.
fn follow_mouse(window: HWND, message: Message) {
    let cb_size = size_of::<TRACKMOUSEEVENT>() as u32;
    let mut request =
        TRACKMOUSEEVENT { cbSize: cb_size, dwFlags: TME_LEAVE, hwndTrack: window, dwHoverTime: 0 };
    // SAFETY: these take only the window's handle, and a pointer to a local that outlives the call.
    unsafe {
        if message.holds_a_button() {
            SetCapture(window);
        } else {
            ReleaseCapture();
        }
        TrackMouseEvent(&mut request);
    }
}

/// The first file of those that were dropped.
fn take_drop(files: HDROP) {
    let mut path = vec![0; 32768];
    // SAFETY: the buffer is as long as is stated, and the handle is not used after it is given back.
    let length = unsafe {
        let length = DragQueryFileW(files, 0, path.as_mut_ptr(), path.len() as u32);
        DragFinish(files);
        length as usize
    };
    if length > 0 {
        note(DesktopEvent::Dropped(OsString::from_wide(&path[..length]).into()));
    }
}
