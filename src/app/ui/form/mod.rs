//! The one shape that every dialog has: a title, any fields, lists and texts one below another, and
//! a row of buttons. Each part keeps its state, its input and its painting in one file.

mod button;
mod field;
mod layout;
mod list;
mod preview;
mod rule_diagrams;
mod text_area;

use std::ops::{Index, IndexMut};
use std::time::Duration;

pub use button::Button;
pub use field::Field;
use layout::Layout;
pub use list::{List, Row};
pub use preview::Preview;
use rule_diagrams::RuleDiagrams;
pub use text_area::Page;

use crate::app::event::Key;
use crate::formats::printable;
use crate::geom::{VgaPos, VgaRect};
use crate::life::Pattern;
use crate::scene::chrome;
use crate::scene::text::LINE;
use crate::vga::{Framebuffer, colour};

/// What the user did to a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Typed,
    Selected,
    Pressed(Button),
}

/// Some lines of prose.
pub struct Text {
    pub words: String,
    /// Lines that are kept for it, so that the form keeps its size as it changes. If 0, it takes what it needs.
    lines: usize,
}

#[derive(Clone, Copy)]
enum Part {
    Field(FieldId),
    List(ListId),
    Text(TextId),
    Page,
    RuleDiagrams,
}

#[derive(Default)]
pub struct Form {
    pub title: String,
    pub is_alarm: bool,
    /// From the top down.
    parts: Vec<Part>,
    fields: Vec<Field>,
    lists: Vec<List>,
    texts: Vec<Text>,
    buttons: Vec<Button>,
    /// It plays beside the list that leaves room for it.
    pub preview: Option<Preview>,
    lesson: Option<RuleDiagrams>,
    /// For typing, it counts as the field after the last.
    page: Option<Page>,
    /// The field that takes typing, the list that takes ↑ and ↓, and the button that Enter presses.
    active_field: usize,
    active_list: usize,
    active_button: usize,
}

/// Gives each kind of part a handle, which adding one returns and by which a form is indexed.
macro_rules! handles {
    ($($id:ident: $part:ident in $store:ident, $add:ident;)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $id(usize);

        impl Form {
            pub fn $add(&mut self, part: $part) -> $id {
                let id = $id(self.$store.len());
                self.$store.push(part);
                self.parts.push(Part::$part(id));
                id
            }
        }

        impl Index<$id> for Form {
            type Output = $part;
            fn index(&self, id: $id) -> &$part {
                &self.$store[id.0]
            }
        }

        impl IndexMut<$id> for Form {
            fn index_mut(&mut self, id: $id) -> &mut $part {
                &mut self.$store[id.0]
            }
        }
    )*};
}

handles! {
    FieldId: Field in fields, add_field;
    ListId: List in lists, add_list;
    TextId: Text in texts, add_text;
}

impl Text {
    pub const WIDTH: i32 = layout::INNER_WIDTH;

    pub fn fixed(words: impl Into<String>) -> Self {
        Self { words: words.into(), lines: 0 }
    }

    pub fn changing(lines: usize) -> Self {
        Self { words: String::new(), lines }
    }
}

impl Form {
    /// The first button is the one that Enter presses, and that taking a row does.
    pub fn new(title: &str, buttons: &[Button]) -> Self {
        Self { title: title.into(), buttons: buttons.to_vec(), ..Self::default() }
    }

    pub fn focus_on(&mut self, button: Button) {
        self.active_button = self.buttons.iter().position(|&other| other == button).unwrap_or(0);
    }

    pub fn add_button(&mut self, button: Button) {
        self.buttons.push(button);
    }

    pub fn replace_button(&mut self, old: Button, new: Button) {
        self.buttons.iter_mut().filter(|button| **button == old).for_each(|button| *button = new);
    }

    pub fn add_lesson(&mut self) {
        self.lesson = Some(RuleDiagrams::new());
        self.parts.push(Part::RuleDiagrams);
    }

    /// A form with a page is there to be read, so nothing takes typing until the user asks for that.
    pub fn add_page(&mut self, page: Page) {
        (self.page, self.active_field) = (Some(page), self.fields.len() + 1);
        self.parts.push(Part::Page);
    }

    pub fn page(&self) -> Option<&Page> {
        self.page.as_ref()
    }

    fn active_page(&mut self) -> Option<&mut Page> {
        self.page.as_mut().filter(|_| self.active_field == self.fields.len())
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.preview.iter_mut().for_each(|preview| preview.tick(elapsed));
        self.lesson.iter_mut().for_each(|lesson| lesson.tick(elapsed));
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.preview
            .iter()
            .map(Preview::next_wake)
            .chain(self.lesson.iter().map(RuleDiagrams::next_wake))
            .min()
    }

    /// Types some text, or into a field its first line.
    pub fn paste(&mut self, text: &str) {
        if let Some(page) = self.active_page() {
            let lines: Vec<_> = text.lines().map(printable).collect();
            let characters = lines.join("\n");
            let keys = characters
                .chars()
                .map(|character| if character == '\n' { Key::Enter } else { Key::Char(character) });
            return keys.take(10 * field::LONGEST_TEXT).for_each(|key| page.edit(key));
        }
        let line = text.trim().lines().next().unwrap_or_default();
        for character in printable(&line.chars().take(field::LONGEST_TEXT).collect::<String>()).chars() {
            self.on_key(Key::Char(character), false);
        }
    }

    pub fn takes_text(&self) -> bool {
        self.active_field < self.fields.len() + usize::from(self.page.is_some())
    }

    pub fn show_preview(&mut self, pattern: Option<&Pattern>) {
        let area = Layout::of(self).preview;
        self.preview = pattern.zip(area).and_then(|(pattern, area)| Preview::new(pattern, area));
    }

    pub fn on_key(&mut self, key: Key, is_repeat: bool) -> Option<Signal> {
        if let Some(page) =
            self.active_page().filter(|_| !matches!(key, Key::Tab | Key::Escape | Key::Function(_)))
        {
            page.edit(key);
            return None;
        }
        match (key, self.takes_text()) {
            (Key::Tab, _) if self.page.is_some() => {
                self.active_field = (self.active_field + 1) % (self.fields.len() + 2);
                None
            }
            (Key::Up | Key::Down | Key::PageUp | Key::PageDown, _) if self.page.is_some() => {
                self.page.as_mut()?.scroll_by(key);
                None
            }
            (Key::Enter | Key::Escape | Key::Function(_), _) if is_repeat => None,
            (Key::Escape | Key::Function(1), _) | (Key::Char('h' | '?'), false) => {
                Some(Signal::Pressed(Button::Cancel))
            }
            (Key::Enter, _) | (Key::Char(' '), false) => {
                Some(Signal::Pressed(self.buttons[self.active_button]))
            }
            (Key::Tab, _) | (Key::Left | Key::Right, false) => {
                self.move_focus(key != Key::Left);
                None
            }
            (Key::Down | Key::PageDown, _) if self.lesson.is_some() => self.on_wheel(false),
            (Key::Up | Key::Down | Key::PageUp | Key::PageDown, _) => {
                self.lists.get_mut(self.active_list)?.on_key(key).then_some(Signal::Selected)
            }
            _ => self.fields.get_mut(self.active_field)?.edit(key).then_some(Signal::Typed),
        }
    }

    /// Through the fields first, and then round the buttons.
    fn move_focus(&mut self, forward: bool) {
        let count = self.buttons.len();
        if self.active_field + 1 < self.fields.len() {
            self.active_field += 1;
            return;
        }
        self.active_button = (self.active_button + if forward { 1 } else { count - 1 }) % count;
        if self.active_button == 0 && self.page.is_none() {
            self.active_field = 0;
        }
    }

    pub fn on_wheel(&mut self, up: bool) -> Option<Signal> {
        self.page.iter_mut().for_each(|page| page.scroll(!up, 1));
        // What follows the lesson is behind its first button.
        if self.lesson.is_some() && !up {
            return Some(Signal::Pressed(self.buttons[0]));
        }
        self.lists.get_mut(self.active_list)?.step(if up { -1 } else { 1 }).then_some(Signal::Selected)
    }

    pub fn on_click(&mut self, pixel: VgaPos) -> Option<Signal> {
        let layout = Layout::of(self);
        match layout.part_at(pixel) {
            Some((Part::Field(field), _)) => self.active_field = field.0,
            Some((Part::Page, area)) => {
                self.active_field = self.fields.len();
                self.active_page()?.click(area, pixel);
            }
            Some((Part::List(list), area)) => {
                self.active_list = list.0;
                let row = self[list].row_at(area, pixel)?;
                // A second click on a row takes it, which makes a double click work at any speed.
                let is_again = self[list].pick(row);
                return Some(if is_again { Signal::Pressed(self.buttons[0]) } else { Signal::Selected });
            }
            _ => {}
        }
        let mut buttons = self.buttons.iter().zip(layout.buttons);
        buttons.find(|(_, area)| area.grown(2).contains(pixel)).map(|(&button, _)| Signal::Pressed(button))
    }

    /// Takes hold of the scroll bar at a pixel, if there is one.
    pub fn grab_thumb(&mut self, pixel: VgaPos) -> bool {
        let Some((Part::List(list), area)) = Layout::of(self).part_at(pixel) else { return false };
        let is_on_bar = self[list].scroll_bar(area).is_some_and(|bar| bar.contains(pixel));
        if is_on_bar {
            self.active_list = list.0;
            self.drag_thumb_to(pixel.y);
        }
        is_on_bar
    }

    pub fn drag_thumb_to(&mut self, y: i32) {
        for (part, area) in Layout::of(self).parts {
            if matches!(part, Part::List(list) if list.0 == self.active_list) {
                self.lists[self.active_list].drag_thumb_to(area, y);
            }
        }
    }

    pub fn paint(&self, screen: &mut Framebuffer) {
        let layout = Layout::of(self);
        chrome::window(
            screen,
            layout.frame,
            &self.title,
            if self.is_alarm { colour::RED } else { colour::BLUE },
        );
        for (part, area) in layout.parts {
            match part {
                Part::Field(field) => self[field].paint(screen, area, field.0 == self.active_field),
                Part::List(list) => self[list].paint(screen, area),
                Part::Text(text) => self[text].paint(screen, area),
                Part::Page => self
                    .page
                    .iter()
                    .for_each(|page| page.paint(screen, area, self.active_field == self.fields.len())),
                Part::RuleDiagrams => self.lesson.iter().for_each(|lesson| lesson.paint(screen, area)),
            }
        }
        if let Some(area) = layout.preview {
            chrome::well(screen, area, colour::BLACK);
        }
        if let Some(preview) = &self.preview {
            preview.paint(screen);
        }
        for (index, (button, area)) in self.buttons.iter().zip(layout.buttons).enumerate() {
            button.paint(screen, area, index == self.active_button);
        }
    }
}

impl Text {
    fn paint(&self, screen: &mut Framebuffer, area: VgaRect) {
        for (row, line) in (0..).zip(layout::lines_of(self)) {
            screen.text(VgaPos::new(area.x, area.y + 1 + row * LINE), &line, colour::BLACK);
        }
    }
}
