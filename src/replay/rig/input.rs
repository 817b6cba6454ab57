//! Gives the app what a user would: keys, the mouse and dropped files. Positions are in VGA pixels.

use super::Rig;
use crate::app::{Event, Gesture, Key, MouseButton, Pointer};
use crate::geom::{CellPos, CellRect, VgaPos};
use crate::host::paths;
use crate::monitor_state::CaseControl;

/// The buttons of a tour or a challenge are below this row of mode 13h.
const BUTTON_ROW: i32 = 185;

impl Rig {
    pub fn press_keys(&mut self, keys: &[Key]) {
        for &key in keys {
            self.send(Event::Key { key, repeats: 0 });
        }
    }

    /// Types text, in which `\n` is Enter and `\t` is Tab.
    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            let key = match character {
                '\n' => Key::Enter,
                '\t' => Key::Tab,
                _ => Key::Char(character),
            };
            self.press_keys(&[key]);
        }
    }

    /// Puts text on the clipboard and presses Ctrl+V. A pattern then floats until a click puts it down.
    pub fn paste(&mut self, text: &str) {
        self.set_clipboard(text);
        self.press_keys(&[Key::Ctrl('v')]);
    }

    /// Presses Ctrl+S, types the name, and presses Enter.
    pub fn save_as(&mut self, name: &str) {
        self.press_keys(&[Key::Ctrl('s')]);
        self.type_text(&format!("{name}\n"));
    }

    /// Drops a file of the working folder on the window.
    pub fn drop_file(&mut self, name: &str) {
        let location = paths::location_of(&self.path_of(name));
        self.send(Event::Dropped(location.into()));
    }

    pub fn mouse(&mut self, gesture: Gesture, x: i32, y: i32) {
        let pointer = Pointer { vga: VgaPos::new(x, y), ..Pointer::default() };
        self.send(Event::Mouse(gesture, pointer));
    }

    pub fn click(&mut self, x: i32, y: i32) {
        self.plain_drag(&[(x, y)]);
    }

    /// Clicks on a cell, wherever the camera has it.
    pub fn click_cell(&mut self, x: i64, y: i64) {
        let pixel = self.app.viewport().pixels_of(CellRect::at(CellPos::new(x, y))).centre();
        self.click(pixel.x, pixel.y);
    }

    /// Clicks on a button in the panel of a tour or a challenge, whose text may have the same word in it.
    #[track_caller]
    pub fn click_button(&mut self, label: &str) {
        let Some(corner) = self.find_from_row(BUTTON_ROW, label) else {
            panic!("there is no button {label:?}")
        };
        self.mouse(Gesture::Move, corner.x + 4, corner.y + 4);
        self.click(corner.x + 4, corner.y + 4);
    }

    /// On the cells, this draws or erases.
    pub fn plain_drag(&mut self, path: &[(i32, i32)]) {
        self.drag(false, path);
    }

    /// On the cells, this selects.
    pub fn shift_drag(&mut self, path: &[(i32, i32)]) {
        self.drag(true, path);
    }

    /// Presses the left button at the start of the path, and releases it at the end.
    pub fn drag(&mut self, shift: bool, path: &[(i32, i32)]) {
        let pointer_at = |(x, y)| Pointer { vga: VgaPos::new(x, y), shift, ..Pointer::default() };
        self.send(Event::Mouse(Gesture::Press(MouseButton::Left), pointer_at(path[0])));
        for &point in path {
            self.send(Event::Mouse(Gesture::Move, pointer_at(point)));
        }
        self.send(Event::Mouse(Gesture::Release(MouseButton::Left), pointer_at(path[path.len() - 1])));
    }

    /// Clicks on a control of the monitor's case.
    pub fn click_on_case(&mut self, control: CaseControl) {
        let below_the_screen = VgaPos::new(300, 220);
        let pointer = Pointer { vga: below_the_screen, control: Some(control), ..Pointer::default() };
        self.send(Event::Mouse(Gesture::Press(MouseButton::Left), pointer));
        self.send(Event::Mouse(Gesture::Release(MouseButton::Left), pointer));
    }

    #[track_caller]
    pub fn click_on(&mut self, text: &str) {
        let Some(corner) = self.find(text) else { panic!("{text:?} is not on the screen") };
        let x = corner.x + 4;
        let y = corner.y + 4;
        self.mouse(Gesture::Move, x, y);
        self.click(x, y);
    }

    /// Moves the mouse to bring up the menu bar, and clicks on each of these labels in turn.
    #[track_caller]
    pub fn click_in_menu_bar(&mut self, labels: &[&str]) {
        self.wait(0.5);
        self.mouse(Gesture::Move, 190, 3);
        self.mouse(Gesture::Move, 191, 3);
        for label in labels {
            self.click_on(label);
        }
    }
}
