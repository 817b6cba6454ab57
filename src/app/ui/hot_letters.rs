//! Gives each title of the bar, and each row of a menu, a letter that chooses it.

use crate::app::action::{MENUS, MenuItem};
use crate::geom::{VgaPos, VgaRect};
use crate::scene::text::{LINE_HEIGHT, width_of};
use crate::vga::Framebuffer;

/// Q quits even while a menu is open, so nothing else may have it.
const QUIT_LETTER: char = 'q';

/// A letter or a digit of a label.
#[derive(Clone, Copy)]
pub struct HotLetter {
    /// This is in lower case.
    pub letter: char,
    /// Its place in the label.
    byte: usize,
}

pub fn of_titles() -> Vec<Option<HotLetter>> {
    let mut taken = vec![QUIT_LETTER];
    MENUS.iter().map(|menu| take_free_letter(menu.title, &mut taken)).collect()
}

/// A row keeps the letter of its own key if its label has it, so that there is only one to learn.
pub fn of_rows(items: &[&MenuItem]) -> Vec<Option<HotLetter>> {
    let mut taken = vec![QUIT_LETTER];
    taken.extend(items.iter().filter_map(|item| item.own_character()));
    let mut letters = Vec::new();
    for item in items {
        let own = candidates(item.label).into_iter().find(|hot| Some(hot.letter) == item.own_character());
        letters.push(own.or_else(|| take_free_letter(item.label, &mut taken)));
    }
    letters
}

/// The place of the title or the row that a typed letter chooses.
pub fn position(letters: &[Option<HotLetter>], typed: char) -> Option<usize> {
    letters.iter().position(|hot| hot.is_some_and(|hot| hot.letter == typed))
}

fn take_free_letter(label: &str, taken: &mut Vec<char>) -> Option<HotLetter> {
    let hot = candidates(label).into_iter().find(|hot| !taken.contains(&hot.letter))?;
    taken.push(hot.letter);
    Some(hot)
}

/// The letters and digits of a label. Those that start a word are the easiest to remember, so they come first.
fn candidates(label: &str) -> Vec<HotLetter> {
    let mut initials = Vec::new();
    let mut others = Vec::new();
    for (byte, character) in label.char_indices() {
        if !character.is_ascii_alphanumeric() {
            continue;
        }
        let hot = HotLetter { letter: character.to_ascii_lowercase(), byte };
        if byte == 0 || label[..byte].ends_with(' ') {
            initials.push(hot);
        } else {
            others.push(hot);
        }
    }
    [initials, others].concat()
}

impl HotLetter {
    /// `corner` is where the label was written.
    pub fn underline(self, screen: &mut Framebuffer, corner: VgaPos, label: &str, ink: u8) {
        let x = corner.x + width_of(&label[..self.byte]);
        let width = width_of(&label[self.byte..=self.byte]) - 1;
        screen.fill(VgaRect::new(x, corner.y + LINE_HEIGHT - 1, width, 1), ink);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::app::Platform;

    fn count_different(letters: Vec<Option<HotLetter>>) -> usize {
        letters.into_iter().flatten().map(|hot| hot.letter).collect::<BTreeSet<_>>().len()
    }

    #[test]
    fn every_title_and_every_row_has_a_letter_of_its_own() {
        assert_eq!(count_different(of_titles()), MENUS.len());
        for menu in MENUS {
            let items: Vec<_> = menu.items(Platform::Desktop).collect();
            assert_eq!(count_different(of_rows(&items)), items.len(), "{}", menu.title);
        }
    }
}
