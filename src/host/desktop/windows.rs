//! The desktop on Windows.
//!
//! The window is subclassed, which means that [`window_procedure`] sees each of its messages before minifb does.
//! Input is translated by [`MessageTranslator`], and is queued until the next poll.
//!
//! Most `unsafe` calls here take only numbers, pointers to locals that outlive the call, and handles, which Windows
//! checks itself. Their comments say "plain arguments".

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::OsString;
use std::io::{IsTerminal, stderr, stdin, stdout};
use std::os::windows::ffi::OsStringExt;
use std::ptr::null_mut;

use anyhow::{Context, Result, bail, ensure};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use windows_sys::Win32::Foundation::{FALSE, HWND, LPARAM, LRESULT, POINT, RECT, TRUE, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTOPRIMARY, MONITORINFO, MonitorFromWindow,
};
use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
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

use super::icon;
use super::interface::{Desktop, DesktopEvent, STANDARD_DPI};
use super::windows_messages::{MessageTranslator, WindowMessage};
use crate::geom::Size;
use crate::host::ending;
use crate::monitor::MIN_SIZE;

const ICON_SIDE: usize = 48;
/// No path is longer than this, in UTF-16 units.
const MAX_PATH_LENGTH: usize = 32_768;
/// A window procedure returns this for a message that it has dealt with.
const HANDLED: LRESULT = 0;

// Messages come only to the window's own thread, while minifb is asked for them.
thread_local! {
    static TRANSLATOR: RefCell<MessageTranslator> = RefCell::default();
    static EVENTS: RefCell<Vec<DesktopEvent>> = RefCell::default();
}

fn queue_event(event: DesktopEvent) {
    EVENTS.with_borrow_mut(|events| events.push(event));
}

pub struct Windows {
    window: Option<HWND>,
    /// This is kept while the window is in full screen.
    windowed_state: Option<WindowedState>,
}

/// How the window was before it entered full screen.
struct WindowedState {
    style: i32,
    placement: WINDOWPLACEMENT,
}

impl Desktop for Windows {
    fn connect() -> Result<Self> {
        // Without this, Windows would enlarge and blur the picture on a high-resolution screen. The call fails
        // harmlessly if a program that embeds this one has already chosen.
        // SAFETY: plain arguments.
        unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
        Ok(Self { window: None, windowed_state: None })
    }

    fn screen_size(&self) -> Option<Size> {
        let work_area = monitor_of(null_mut())?.rcWork;
        Some(Size::new(width_of(work_area).unsigned_abs(), height_of(work_area).unsigned_abs()))
    }

    fn scale_factor(&self) -> f32 {
        // SAFETY: the call has no arguments.
        let dpi = unsafe { GetDpiForSystem() };
        dpi as f32 / STANDARD_DPI
    }

    fn attach(&mut self, window: &minifb::Window) -> Result<()> {
        let Ok(RawWindowHandle::Win32(handle)) = window.window_handle().map(|handle| handle.as_raw()) else {
            bail!("the window is not a Windows window");
        };
        let window = handle.hwnd.get() as HWND;
        self.window = Some(window);
        // SAFETY: the procedure has the required signature, and keeps no data with the window.
        let is_subclassed = unsafe { SetWindowSubclass(window, Some(window_procedure), 0, 0) } != FALSE;
        ensure!(is_subclassed, "its messages cannot be read");
        centre_window(window);
        set_icon(window);
        // SAFETY: plain arguments.
        unsafe { DragAcceptFiles(window, TRUE) };
        close_unshared_console();
        Ok(())
    }

    /// minifb misses a change of size that comes before its first update, as when Windows shrinks a new window to the screen.
    fn window_size(&self, window: &minifb::Window) -> (usize, usize) {
        let mut client = RECT::default();
        // SAFETY: plain arguments.
        if unsafe { GetClientRect(self.window.unwrap_or(null_mut()), &mut client) } == FALSE {
            return window.get_size();
        }
        (width_of(client) as usize, height_of(client) as usize)
    }

    fn set_full_screen(&mut self, is_full_screen: bool) -> Result<()> {
        let window = self.window.context("there is no window")?;
        if is_full_screen {
            if self.windowed_state.is_none() {
                self.windowed_state = Some(enter_full_screen(window)?);
            }
        } else if let Some(windowed_state) = self.windowed_state.take() {
            leave_full_screen(window, &windowed_state);
        }
        queue_event(DesktopEvent::FullScreen(is_full_screen));
        Ok(())
    }

    fn poll(&mut self) -> Vec<DesktopEvent> {
        EVENTS.take()
    }
}

fn set_icon(window: HWND) {
    let pixels = icon::pixels(ICON_SIDE);
    // The mask has a bit for each pixel, and zero is opaque.
    let mask = [0u8; ICON_SIDE * ICON_SIDE / 8];
    let side = ICON_SIDE as i32;
    let planes = 1;
    let bits_per_pixel = 32;
    // SAFETY: both bitmaps are as large as their stated size, and Windows copies them.
    let icon = unsafe {
        CreateIcon(null_mut(), side, side, planes, bits_per_pixel, mask.as_ptr(), pixels.as_ptr().cast())
    };
    for icon_kind in [ICON_SMALL, ICON_BIG] {
        // SAFETY: plain arguments.
        unsafe { SendMessageW(window, WM_SETICON, icon_kind as WPARAM, icon as LPARAM) };
    }
}

/// A console that no shell shares was opened by a double click on the program, and is only in the way.
fn close_unshared_console() {
    let mut process_ids = [0; 2];
    // SAFETY: the buffer is as long as is stated.
    let process_count = unsafe { GetConsoleProcessList(process_ids.as_mut_ptr(), process_ids.len() as u32) };
    if process_count != 1 {
        return;
    }
    // A handle to the console would go stale, and could then come to stand for another file. One that is redirected stays.
    let streams = [
        (STD_INPUT_HANDLE, stdin().is_terminal()),
        (STD_OUTPUT_HANDLE, stdout().is_terminal()),
        (STD_ERROR_HANDLE, stderr().is_terminal()),
    ];
    // SAFETY: the call has no arguments.
    unsafe { FreeConsole() };
    for (stream, was_console) in streams {
        if was_console {
            // SAFETY: plain arguments.
            unsafe { SetStdHandle(stream, null_mut()) };
        }
    }
}

/// A full-screen window is one that has no frame and covers its monitor.
fn enter_full_screen(window: HWND) -> Result<WindowedState> {
    const UNKNOWN_SIZE: &str = "the monitor's size is not known";
    // SAFETY: plain arguments.
    let style = unsafe { GetWindowLongW(window, GWL_STYLE) };
    let mut placement = WINDOWPLACEMENT { length: size_of::<WINDOWPLACEMENT>() as u32, ..Default::default() };
    // SAFETY: plain arguments.
    let has_placement = unsafe { GetWindowPlacement(window, &mut placement) } != FALSE;
    ensure!(has_placement, UNKNOWN_SIZE);
    let monitor = monitor_of(window).context(UNKNOWN_SIZE)?;

    set_style(window, style & !(WS_OVERLAPPEDWINDOW as i32));
    move_window(window, monitor.rcMonitor);
    Ok(WindowedState { style, placement })
}

fn leave_full_screen(window: HWND, windowed_state: &WindowedState) {
    set_style(window, windowed_state.style);
    move_window(window, windowed_state.placement.rcNormalPosition);
    // The placement also says whether the window was maximised.
    // SAFETY: plain arguments.
    unsafe { SetWindowPlacement(window, &windowed_state.placement) };
}

/// Returns the monitor that has most of the window. For a null window, that is the main monitor.
fn monitor_of(window: HWND) -> Option<MONITORINFO> {
    let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
    // SAFETY: plain arguments.
    let monitor = unsafe { MonitorFromWindow(window, MONITOR_DEFAULTTOPRIMARY) };
    // SAFETY: plain arguments.
    if unsafe { GetMonitorInfoW(monitor, &mut info) } == FALSE {
        return None;
    }
    Some(info)
}

/// Windows puts each new window further down than the last, and so a large one would be partly behind the taskbar.
fn centre_window(window: HWND) {
    let mut frame = RECT::default();
    // SAFETY: plain arguments.
    if unsafe { GetWindowRect(window, &mut frame) } == FALSE {
        return;
    }
    let Some(monitor) = monitor_of(window) else { return };
    let work_area = monitor.rcWork;
    let left = work_area.left + (width_of(work_area) - width_of(frame)).max(0) / 2;
    let top = work_area.top + (height_of(work_area) - height_of(frame)).max(0) / 2;
    move_window(window, RECT { left, top, right: left + width_of(frame), bottom: top + height_of(frame) });
}

/// The new style shows once the window has been moved.
fn set_style(window: HWND, style: i32) {
    // SAFETY: plain arguments.
    unsafe { SetWindowLongW(window, GWL_STYLE, style) };
}

fn move_window(window: HWND, frame: RECT) {
    let width = width_of(frame);
    let height = height_of(frame);
    // SAFETY: plain arguments.
    unsafe { SetWindowPos(window, HWND_TOP, frame.left, frame.top, width, height, SWP_FRAMECHANGED) };
}

fn width_of(rect: RECT) -> i32 {
    rect.right - rect.left
}

fn height_of(rect: RECT) -> i32 {
    rect.bottom - rect.top
}

/// Deals with the messages that minifb ignores or gets wrong, and passes the others on to it.
///
/// # Safety
/// Only Windows may call this, with a message for the window.
unsafe extern "system" fn window_procedure(
    window: HWND,
    id: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    _subclass_id: usize,
    _subclass_data: usize,
) -> LRESULT {
    let message = WindowMessage { id, wparam, lparam };
    if message.is_input() {
        on_input(window, message);
        return HANDLED;
    }
    match id {
        // The user is logging off, and Windows may end the program as soon as this returns.
        WM_ENDSESSION if wparam != 0 => std::process::exit(ending::wind_up().into()),
        WM_DROPFILES => on_dropped_files(wparam as HDROP),
        WM_GETMINMAXINFO => {
            let limits = lparam as *mut MINMAXINFO;
            // SAFETY: with this message, `lparam` points to a MINMAXINFO that is ours to change.
            unsafe { (*limits).ptMinTrackSize = min_frame_size() };
        }
        WM_DPICHANGED => {
            // SAFETY: with this message, `lparam` points to the rectangle that suits the new monitor.
            let suggested_frame = unsafe { *(lparam as *const RECT) };
            move_window(window, suggested_frame);
        }
        // SAFETY: the message is passed on as it came.
        _ => return unsafe { DefSubclassProc(window, id, wparam, lparam) },
    }
    HANDLED
}

fn on_input(window: HWND, message: WindowMessage) {
    for event in TRANSLATOR.with_borrow_mut(|translator| translator.translate(message)) {
        queue_event(event);
    }
    if message.is_mouse_action() {
        set_mouse_capture(window, message.is_button_held());
        request_leave_message(window);
    }
}

/// A window that has captured the mouse gets its messages even from outside, so no release is lost.
fn set_mouse_capture(window: HWND, is_captured: bool) {
    if is_captured {
        // SAFETY: plain arguments.
        unsafe { SetCapture(window) };
    } else {
        // SAFETY: the call has no arguments.
        unsafe { ReleaseCapture() };
    }
}

/// Windows reports that the mouse has left only on request, and only once for each request.
fn request_leave_message(window: HWND) {
    let mut request = TRACKMOUSEEVENT {
        cbSize: size_of::<TRACKMOUSEEVENT>() as u32,
        dwFlags: TME_LEAVE,
        hwndTrack: window,
        dwHoverTime: 0,
    };
    // SAFETY: plain arguments.
    unsafe { TrackMouseEvent(&mut request) };
}

/// Returns the smallest size of the window, with its frame and title bar.
fn min_frame_size() -> POINT {
    let mut frame = RECT { left: 0, top: 0, right: MIN_SIZE.width as i32, bottom: MIN_SIZE.height as i32 };
    let has_menu = FALSE;
    // SAFETY: plain arguments.
    unsafe { AdjustWindowRect(&mut frame, WS_OVERLAPPEDWINDOW, has_menu) };
    POINT { x: width_of(frame), y: height_of(frame) }
}

/// Only the first of the files is opened.
fn on_dropped_files(files: HDROP) {
    let mut path = vec![0; MAX_PATH_LENGTH];
    // SAFETY: the buffer is as long as is stated.
    let length = unsafe { DragQueryFileW(files, 0, path.as_mut_ptr(), path.len() as u32) };
    // SAFETY: the handle is not used again.
    unsafe { DragFinish(files) };
    path.truncate(length as usize);
    if !path.is_empty() {
        queue_event(DesktopEvent::Dropped(OsString::from_wide(&path).into()));
    }
}
