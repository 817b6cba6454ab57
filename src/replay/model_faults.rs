//! Copies, pieces and fills at the limits of what they are used for.

use super::*;
use crate::app::FileSource;

/// A pattern whose empty space flashes, so that odd and even generations step differently.
const FLASHING: &str =
    "x = 7, y = 6, rule = B026/S1\nbboobbo$\nobbooob$\nbbobbbb$\nobooooo$\nobobbbo$\nboooooo!\n";

fn open(rig: &mut Rig, text: &str) {
    rig.send(Event::Dropped(FileSource::given("given.rle", text)));
}

#[test]
fn a_copy_of_a_flashing_world_goes_on_as_the_world_does() {
    for steps_before_copying in ["", " ", "  ", "   "] {
        let mut rig = Rig::empty();
        open(&mut rig, FLASHING);
        rig.type_text(steps_before_copying);
        let mut original = rig.world().clone();
        original.advance(1).unwrap();

        rig.keys(&[Key::Ctrl('a'), Key::Ctrl('c'), Key::CtrlShift('v')]);
        assert_eq!(rig.app.origin().caption(), "Clipboard");
        rig.type_text(" ");
        assert_eq!(rig.world().cells().centred(), original.cells().centred());
    }
}

#[test]
fn a_new_world_drops_the_floating_piece() {
    let mut rig = Rig::empty();
    *rig.clipboard.lock().unwrap() = "9o!".into();
    rig.keys(&[Key::Ctrl('v')]);
    open(&mut rig, "2o$2o!");
    rig.keys(&[Key::Function(2)]);
    assert!(rig.shows("About this pattern") && rig.shows("Block"));
}

#[test]
fn a_fill_that_is_too_wide_is_refused_with_its_true_size() {
    let mut rig = Rig::empty();
    open(&mut rig, "o1099511627774bo!");
    rig.keys(&[Key::Ctrl('a'), Key::Char('n')]);
    assert!(rig.shows("1099511627776x1"));
}
