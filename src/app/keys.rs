//! The key table. Dispatch, the help screen, `--help` and the manual all come from it.

use super::Key::{self, *};
use crate::life::Turn;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Reseed,
    /// In tenths of the area.
    ReseedAt(u8),
    RunOrPause,
    Step,
    StepBack,
    BackToStart,
    AskGeneration,
    Faster,
    Slower,
    SelectAll,
    Copy,
    Cut,
    Paste,
    ClearSelection,
    EmptyBoard,
    Turn(Turn),
    Undo,
    Redo,
    Zoom {
        closer: bool,
    },
    Pan(i32, i32),
    Fit,
    Library,
    Open,
    Save,
    AskRule,
    AskEdges,
    NextScheme,
    NextLook,
    ToggleStatus,
    ToggleIdentify,
    ToggleAuto,
    FullScreen,
    Screenshot,
    Help,
    Dismiss,
    Quit,
}

impl Action {
    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        use Action::*;
        matches!(self, Step | StepBack | Faster | Slower | Undo | Redo | Zoom { .. } | Pan(..))
    }
}

/// One line of help. Those for the mouse have no keys.
pub struct Binding {
    pub label: &'static str,
    pub help: &'static str,
    keys: &'static [(Key, Action)],
}

pub struct Section {
    pub title: &'static str,
    pub bindings: &'static [Binding],
}

const fn bind(label: &'static str, help: &'static str, keys: &'static [(Key, Action)]) -> Binding {
    Binding { label, help, keys }
}

#[rustfmt::skip]
pub const KEY_TABLE: &[Section] = {
    use Action::*;
    use self::Turn::*;
    &[
        Section { title: "Run", bindings: &[
            bind("R", "New soup", &[(Char('r'), Reseed)]),
            bind("1 to 9", "New soup, 10% to 90%", &[
                (Char('1'), ReseedAt(1)), (Char('2'), ReseedAt(2)), (Char('3'), ReseedAt(3)),
                (Char('4'), ReseedAt(4)), (Char('5'), ReseedAt(5)), (Char('6'), ReseedAt(6)),
                (Char('7'), ReseedAt(7)), (Char('8'), ReseedAt(8)), (Char('9'), ReseedAt(9)),
            ]),
            bind("Enter, P", "Run or pause", &[(Enter, RunOrPause), (Char('p'), RunOrPause)]),
            bind("Space", "Pause, then step", &[(Char(' '), Step)]),
            bind("Right click", "Pause, then step", &[]),
            bind("Backspace", "Step back; hold: rewind", &[(Backspace, StepBack)]),
            bind("Home Ctrl+R", "Back to the start", &[(Home, BackToStart), (Ctrl('r'), BackToStart)]),
            bind("G", "Go to a generation", &[(Char('g'), AskGeneration)]),
            bind("+ and -", "Faster, slower", &[(Char('+'), Faster), (Char('='), Faster), (Char('-'), Slower)]),
            bind("A", "Reseed once settled", &[(Char('a'), ToggleAuto)]),
        ] },
        Section { title: "Patterns", bindings: &[
            bind("L", "Pattern library", &[(Char('l'), Library)]),
            bind("Ctrl+O", "Open a file", &[(Ctrl('o'), Open)]),
            bind("Ctrl+S", "Save the board", &[(Ctrl('s'), Save)]),
            bind("U", "Change the rule", &[(Char('u'), AskRule)]),
            bind("E", "Change edges and size", &[(Char('e'), AskEdges)]),
            bind("I", "Identify the objects", &[(Char('i'), ToggleIdentify)]),
        ] },
        Section { title: "Draw", bindings: &[
            bind("Ctrl+N", "Empty the board", &[(Ctrl('n'), EmptyBoard)]),
            bind("Click, drag", "Toggle; draw or erase", &[]),
            bind("Shift+drag", "Select", &[]),
            bind("Ctrl+A", "Select everything", &[(Ctrl('a'), SelectAll)]),
            bind("Ctrl+C", "Copy as RLE text", &[(Ctrl('c'), Copy)]),
            bind("Ctrl+X", "Cut", &[(Ctrl('x'), Cut)]),
            bind("Ctrl+V", "Paste; click to place", &[(Ctrl('v'), Paste)]),
            bind("X, Y", "Flip what you place", &[(Char('x'), Turn(FlipX)), (Char('y'), Turn(FlipY))]),
            bind("< and >", "Rotate what you place", &[
                (Char('<'), Turn(Anticlockwise)), (Char(','), Turn(Anticlockwise)),
                (Char('>'), Turn(Clockwise)), (Char('.'), Turn(Clockwise)),
            ]),
            bind("Delete", "Clear the selection", &[(Delete, ClearSelection)]),
            bind("Ctrl+Z", "Undo", &[(Ctrl('z'), Undo)]),
            bind("Ctrl+Y", "Redo", &[(Ctrl('y'), Redo)]),
        ] },
        Section { title: "View", bindings: &[
            bind("Wheel, [ ]", "Zoom about the pointer", &[
                (Char(']'), Zoom { closer: true }), (Char('['), Zoom { closer: false }),
            ]),
            bind("Arrows", "Pan (or middle drag)", &[
                (Left, Pan(-1, 0)), (Right, Pan(1, 0)), (Up, Pan(0, -1)), (Down, Pan(0, 1)),
            ]),
            bind("F", "Fit on the screen", &[(Char('f'), Fit)]),
            bind("C", "Colour scheme", &[(Char('c'), NextScheme)]),
            bind("M", "Monitor look", &[(Char('m'), NextLook)]),
            bind("Tab", "Status line", &[(Tab, ToggleStatus)]),
            bind("F11", "Full screen", &[(Function(11), FullScreen)]),
            bind("F12", "Screenshot", &[(Function(12), Screenshot)]),
        ] },
        Section { title: "On the case", bindings: &[
            bind("Knob", "Brightness: drag, wheel", &[]),
            bind("Buttons", "Full screen; power", &[]),
        ] },
        Section { title: "Program", bindings: &[
            bind("F1, H, ?", "Help", &[(Function(1), Help), (Char('h'), Help), (Char('?'), Help)]),
            bind("Esc", "Close; otherwise quit", &[(Escape, Dismiss)]),
            bind("Q", "Quit", &[(Char('q'), Quit), (Ctrl('q'), Quit)]),
        ] },
    ]
};

pub fn action_for(key: Key) -> Option<Action> {
    let key = match key {
        Char(character) => Char(latin(character)),
        Ctrl(letter) => Ctrl(latin(letter)),
        other => other,
    };
    let mut keys = KEY_TABLE.iter().flat_map(|section| section.bindings).flat_map(|binding| binding.keys);
    keys.find(|(bound, _)| *bound == key).map(|&(_, action)| action)
}

/// The lower-case letter, or for a Russian one the Latin letter on the same key.
fn latin(character: char) -> char {
    let lower = character.to_lowercase().next().unwrap_or(character);
    let mut same_key = "йцукенгшщзхъфывапролдячсмитьбю".chars().zip("qwertyuiop[]asdfghjklzxcvbnm,.".chars());
    same_key.find(|&(russian, _)| russian == lower).map_or(lower, |(_, latin)| latin)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_bound_twice_and_all_help_fits_the_screen() {
        for binding in KEY_TABLE.iter().flat_map(|section| section.bindings) {
            assert!(binding.label.len() <= 11 && binding.help.len() <= 23, "{}", binding.label);
            assert!(
                binding.keys.iter().all(|&(key, action)| action_for(key) == Some(action)),
                "{}",
                binding.label
            );
        }
        assert_eq!([action_for(Char('R')), action_for(Char('К'))], [Some(Action::Reseed); 2]);
    }
}
