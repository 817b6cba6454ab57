//! X11, through a second connection beside minifb's.

mod patches;
mod xdnd;

use std::ffi::c_int;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11_dl::xlib::{Display, Xlib};
use x11rb::connection::Connection;
use x11rb::properties::WmSizeHints;
use x11rb::protocol::Event;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xinput::{self, ButtonPressEvent, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _,
    CreateGCAux, EventMask, ImageFormat, ImageOrder, MapState, ModMask, PropMode, Screen,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use self::patches::Shown;
use self::xdnd::DropTarget;
use super::{Desktop, DesktopEvent, Modifiers, USUAL_DPI, icon};
use crate::app::{Button, Gesture};
use crate::geom::{Size, WindowPos};
use crate::host::ending;
use crate::monitor::{MAX_SIZE, MIN_SIZE};

const ICON_SIDE: usize = 48;
/// A window that is made later than this after it was asked for is taken to be another program's.
const LONGEST_OPENING: Duration = Duration::from_secs(2);

pub struct X11 {
    connection: RustConnection,
    screen: Screen,
    window: u32,
    context: u32,
    shown: Shown,
    drops: Option<DropTarget>,
    /// Where the window was before it filled the screen with no window manager's help.
    windowed: Option<ConfigureWindowAux>,
    /// What has happened without the server saying so.
    pending: Vec<DesktopEvent>,
}

impl X11 {
    fn atom(&self, name: &str) -> Result<Atom> {
        Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }

    fn fills_screen(&self) -> Result<bool> {
        let (state, full) = (self.atom("_NET_WM_STATE")?, self.atom("_NET_WM_STATE_FULLSCREEN")?);
        let states =
            self.connection.get_property(false, self.window, state, AtomEnum::ATOM, 0, 64)?.reply()?;
        Ok(self.windowed.is_some() || states.value32().into_iter().flatten().any(|state| state == full))
    }
}

impl Desktop for X11 {
    /// Fails where minifb would fail obscurely, or crash.
    fn connect() -> Result<Self> {
        let (connection, screen) = x11rb::connect(None)?;
        let screen = connection.setup().roots[screen].clone();
        ensure!(
            matches!(screen.root_depth, 24 | 32),
            "it has {}-bit colour, and 24 bits are needed",
            screen.root_depth
        );
        connection
            .xinput_xi_query_version(2, 0)
            .context("it has no XInput 2")?
            .reply()
            .context("it has no XInput 2")?;
        Ok(Self {
            connection,
            screen,
            window: 0,
            context: 0,
            shown: Shown::default(),
            drops: None,
            windowed: None,
            pending: Vec::new(),
        })
    }

    fn screen_size(&self) -> Option<Size> {
        let reply = self
            .connection
            .randr_get_monitors(self.screen.root, true)
            .ok()
            .and_then(|cookie| cookie.reply().ok());
        let main = reply.and_then(|reply| reply.monitors.into_iter().max_by_key(|monitor| monitor.primary));
        let whole = (self.screen.width_in_pixels, self.screen.height_in_pixels);
        let (width, height) = main.map_or(whole, |monitor| (monitor.width, monitor.height));
        Some(Size::new(width.into(), height.into()))
    }

    /// Goes by the desktop's setting for text.
    fn density(&self) -> f32 {
        let asked = self.connection.get_property(
            false,
            self.screen.root,
            AtomEnum::RESOURCE_MANAGER,
            AtomEnum::STRING,
            0,
            1 << 16,
        );
        let resources =
            asked.ok().and_then(|cookie| cookie.reply().ok()).map(|reply| reply.value).unwrap_or_default();
        let dpi = String::from_utf8_lossy(&resources)
            .lines()
            .find_map(|line| line.strip_prefix("Xft.dpi:")?.trim().parse().ok());
        dpi.unwrap_or(USUAL_DPI) / USUAL_DPI
    }

    /// minifb shows its window without a class, and some window managers read that only once. So a thread stands by
    /// to give it one the moment it is made. If that is too late, the rest still learn of it from [`Self::adopt`].
    fn expect_window(&self, size: Size) {
        let Ok((connection, _)) = x11rb::connect(None) else { return };
        let births = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        if !connection
            .change_window_attributes(self.screen.root, &births)
            .is_ok_and(|asked| asked.check().is_ok())
        {
            return;
        }
        let centred = |screen: u16, side: u32| (i64::from(u32::from(screen).saturating_sub(side) / 2), side);
        let place = [
            centred(self.screen.width_in_pixels, size.width),
            centred(self.screen.height_in_pixels, size.height),
        ];
        let until = Instant::now() + LONGEST_OPENING;
        std::thread::spawn(move || {
            while let Some(event) = connection.wait_for_event().ok().filter(|_| Instant::now() < until) {
                if let Event::CreateNotify(new) = event
                    && [(new.x.into(), new.width.into()), (new.y.into(), new.height.into())] == place
                {
                    return drop(set_class(&connection, new.window));
                }
            }
        });
    }

    fn adopt(&mut self, window: &minifb::Window) -> Result<()> {
        let Ok(RawWindowHandle::Xlib(handle)) = window.window_handle().map(|handle| handle.as_raw()) else {
            bail!("the window is not an X11 window");
        };
        self.window = handle.window as u32;
        wind_up_if_cut_off()?;
        let (connection, window) = (&self.connection, self.window);
        self.context = connection.generate_id()?;
        connection.create_gc(self.context, window, &CreateGCAux::new())?;
        let mouse = XIEventMask::BUTTON_PRESS
            | XIEventMask::BUTTON_RELEASE
            | XIEventMask::MOTION
            | XIEventMask::LEAVE;
        let mask = xinput::EventMask { deviceid: xinput::Device::ALL_MASTER.into(), mask: vec![mouse] };
        connection.xinput_xi_select_events(window, &[mask])?.check()?;
        connection.change_window_attributes(
            window,
            &ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE | EventMask::PROPERTY_CHANGE),
        )?;
        set_class(connection, window)?;
        connection.change_property32(
            PropMode::REPLACE,
            window,
            self.atom("_NET_WM_PID")?,
            AtomEnum::CARDINAL,
            &[std::process::id()],
        )?;
        connection.change_property32(
            PropMode::REPLACE,
            window,
            self.atom("_NET_WM_ICON")?,
            AtomEnum::CARDINAL,
            &[vec![ICON_SIDE as u32; 2], icon::pixels(ICON_SIDE)].concat(),
        )?;
        let machine = gethostname::gethostname();
        connection.change_property8(
            PropMode::REPLACE,
            window,
            AtomEnum::WM_CLIENT_MACHINE,
            AtomEnum::STRING,
            machine.as_encoded_bytes(),
        )?;
        self.drops = Some(DropTarget::new(connection, self.screen.root, window)?);
        let limit = |size: Size| Some((size.width as i32, size.height as i32));
        WmSizeHints { min_size: limit(MIN_SIZE), max_size: limit(MAX_SIZE), ..WmSizeHints::new() }
            .set_normal_hints(connection, window)?;
        Ok(connection.flush()?)
    }

    fn patch(&mut self, size: Size, pixels: &[u32], is_lost: bool) -> bool {
        if is_lost
            || !self.shown.has_size(size)
            || self.connection.setup().image_byte_order != ImageOrder::LSB_FIRST
        {
            self.shown.replace(size, pixels);
            // Patches that are still on their way must not land on top of the new picture.
            let _ = self.connection.sync();
            return false;
        }
        // If the server has gone, minifb's own connection is about to end the program.
        self.shown.update(pixels, |patch| {
            let (width, height, depth) =
                (patch.size.width as u16, patch.size.height as u16, self.screen.root_depth);
            let (x, y) = (patch.x as i16, patch.y as i16);
            let _ = self.connection.put_image(
                ImageFormat::Z_PIXMAP,
                self.window,
                self.context,
                width,
                height,
                x,
                y,
                0,
                depth,
                patch.bytes,
            );
        });
        let _ = self.connection.flush();
        true
    }

    fn is_shown(&self) -> bool {
        let attributes =
            self.connection.get_window_attributes(self.window).ok().and_then(|cookie| cookie.reply().ok());
        attributes.is_some_and(|attributes| attributes.map_state == MapState::VIEWABLE)
    }

    fn set_full_screen(&mut self, fills: bool) -> Result<()> {
        let (connection, root) = (&self.connection, self.screen.root);
        let manager = connection.get_property(
            false,
            root,
            self.atom("_NET_SUPPORTING_WM_CHECK")?,
            AtomEnum::WINDOW,
            0,
            1,
        )?;
        if manager.reply()?.value_len > 0 {
            let request = [fills.into(), self.atom("_NET_WM_STATE_FULLSCREEN")?, 0, 1, 0];
            let message = ClientMessageEvent::new(32, self.window, self.atom("_NET_WM_STATE")?, request);
            connection.send_event(
                false,
                root,
                EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY,
                message,
            )?;
        } else if fills != self.windowed.is_some() {
            let place_of = |window| -> Result<_> {
                let at = connection.get_geometry(window)?.reply()?;
                let corner = ConfigureWindowAux::new().x(i32::from(at.x)).y(i32::from(at.y));
                Ok(corner.width(u32::from(at.width)).height(u32::from(at.height)))
            };
            let (now, whole_screen) = (place_of(self.window)?, place_of(root)?);
            connection.configure_window(self.window, &self.windowed.unwrap_or(whole_screen))?;
            self.windowed = self.windowed.is_none().then_some(now);
            self.pending.push(DesktopEvent::FullScreen(fills));
        }
        Ok(connection.flush()?)
    }

    fn poll(&mut self) -> Vec<DesktopEvent> {
        let mut events = std::mem::take(&mut self.pending);
        while let Ok(Some(event)) = self.connection.poll_for_event() {
            events.extend(match event {
                Event::PropertyNotify(_) => self.fills_screen().ok().map(DesktopEvent::FullScreen),
                Event::ClientMessage(_) | Event::SelectionNotify(_) => {
                    let dropped =
                        self.drops.as_mut().and_then(|drops| drops.hear(&self.connection, &event).ok()?);
                    dropped.map(DesktopEvent::Dropped)
                }
                event => translate(event),
            });
        }
        events
    }
}

/// Xlib ends the program, with status 1, when minifb's connection breaks, as it does at a logout.
#[allow(unsafe_code)]
fn wind_up_if_cut_off() -> Result<()> {
    extern "C" fn hear(_: *mut Display) -> c_int {
        ending::wind_up();
        let _ = writeln!(io::stderr(), "life13h: the connection to the display was lost");
        0
    }
    let xlib = Xlib::open()?;
    // SAFETY: `hear` has the signature that is asked for, and makes no call to Xlib.
    unsafe { (xlib.XSetIOErrorHandler)(Some(hear)) };
    Ok(())
}

fn set_class(connection: &RustConnection, window: u32) -> Result<()> {
    let (name, kind) = (AtomEnum::WM_CLASS, AtomEnum::STRING);
    Ok(connection.change_property8(PropMode::REPLACE, window, name, kind, b"life13h\0life13h\0")?.check()?)
}

fn translate(event: Event) -> Option<DesktopEvent> {
    let button = |event: &ButtonPressEvent| {
        [Button::Left, Button::Middle, Button::Right].get(event.detail.wrapping_sub(1) as usize).copied()
    };
    let (gesture, event) = match event {
        Event::XinputMotion(event) => (Gesture::Move, event),
        Event::XinputButtonPress(event) if matches!(event.detail, 4 | 5) => {
            (Gesture::Wheel { up: event.detail == 4 }, event)
        }
        Event::XinputButtonPress(event) if matches!(event.detail, 6 | 7) => {
            (Gesture::Sideways { right: event.detail == 7 }, event)
        }
        Event::XinputButtonPress(event) => (Gesture::Press(button(&event)?), event),
        Event::XinputButtonRelease(event) => (Gesture::Release(button(&event)?), event),
        // A drag goes on outside the window, and a window manager's grab is not the mouse leaving.
        Event::XinputLeave(event) => {
            let is_gone =
                event.mode != xinput::NotifyMode::GRAB && event.buttons.iter().all(|&held| held == 0);
            return is_gone.then_some(DesktopEvent::MouseGone);
        }
        Event::Expose(_) => return Some(DesktopEvent::Exposed),
        _ => return None,
    };
    let holds = |key: ModMask| event.mods.effective & u32::from(key) != 0;
    let at = WindowPos { x: event.event_x >> 16, y: event.event_y >> 16 };
    Some(DesktopEvent::Mouse {
        gesture,
        at,
        modifiers: Modifiers { shift: holds(ModMask::SHIFT), ctrl: holds(ModMask::CONTROL) },
    })
}
