//! The app survives any sequence of events and late replies, and can undo it.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::geom::Size;
use crate::testing::proptest_config;

const DEFAULT_ROUNDS: u32 = 24;

#[derive(Clone, Debug)]
enum Step {
    Key { key: Key, repeats: u32 },
    Mouse(Gesture, Pointer),
    MouseGone,
    Wait(Duration),
    FinishJob(Index),
}

fn rounds() -> u32 {
    match std::env::var("LIFE13H_RANDOM_ROUNDS") {
        Ok(rounds) => rounds.parse().unwrap(),
        Err(_) => DEFAULT_ROUNDS,
    }
}

/// A character that is repeated comes up more often.
fn character_from(characters: &str) -> impl Strategy<Value = char> + use<> {
    select(characters.chars().collect::<Vec<_>>())
}

fn any_key() -> impl Strategy<Value = Key> {
    use Key::*;
    let mut other_keys = vec![Tab, Backspace, Delete, Home, End, PageUp, PageDown, Left, Right, Up, Down];
    other_keys.extend([Function(1), Function(3), Function(4), Function(7), Function(8), Function(10)]);
    prop_oneof![
        1 => select(vec![Enter, Escape]),
        1 => select(other_keys),
        2 => character_from("r13p g+-aluexy<>[[[]]fcmihtwjbnzé").prop_map(Char),
        1 => character_from("acxvvnzzyrsog").prop_map(Ctrl),
    ]
}

fn any_gesture() -> impl Strategy<Value = Gesture> {
    let button = select(vec![MouseButton::Left, MouseButton::Left, MouseButton::Middle, MouseButton::Right]);
    prop_oneof![
        Just(Gesture::Move),
        button.clone().prop_map(Gesture::Press),
        button.prop_map(Gesture::Release),
        any::<bool>().prop_map(|up| Gesture::Wheel { up }),
    ]
}

/// The pointer may be a little outside the screen, on the case.
fn any_pointer() -> impl Strategy<Value = Pointer> {
    let control = proptest::option::weighted(0.02, select(vec![CaseControl::Power, CaseControl::Knob]));
    let shift = proptest::bool::weighted(0.2);
    (-30..350, -30..230, control, shift).prop_map(|(x, y, control, shift)| Pointer {
        vga: VgaPos::new(x, y),
        control,
        shift,
        ..Pointer::default()
    })
}

fn any_step() -> impl Strategy<Value = Step> {
    let repeats = prop_oneof![9 => Just(0), 1 => 0..500u32];
    prop_oneof![
        50 => (any_key(), repeats).prop_map(|(key, repeats)| Step::Key { key, repeats }),
        50 => (any_gesture(), any_pointer()).prop_map(|(gesture, pointer)| Step::Mouse(gesture, pointer)),
        1 => Just(Step::MouseGone),
        25 => (0..600u64).prop_map(|milliseconds| Step::Wait(Duration::from_millis(milliseconds))),
        25 => any::<Index>().prop_map(Step::FinishJob),
    ]
}

fn take_step(rig: &mut Rig, step: Step) {
    match step {
        Step::Key { key, repeats } => rig.send(Event::Key { key, repeats }),
        Step::Mouse(gesture, pointer) => rig.send(Event::Mouse(gesture, pointer)),
        Step::MouseGone => rig.send(Event::MouseGone),
        Step::Wait(elapsed) => rig.update(elapsed, None),
        Step::FinishJob(index) => {
            if !rig.waiting.is_empty() {
                rig.finish_job(index.index(rig.waiting.len()));
            }
        }
    }
}

proptest! {
    #![proptest_config(proptest_config(rounds()))]

    #[test]
    fn undoing_everything_restores_the_start(
        seed in 0..1000u64,
        edges in select(vec![Edges::Dead, Edges::Wrap, Edges::Open]),
        steps in proptest::collection::vec(any_step(), 0..900),
    ) {
        let soup = Soup { size: Size::new(70, 45), edges, cell_count: 900, seed, ..SOUP };
        let memory_mib = 2;
        let start = soup.to_world(memory_mib).unwrap();
        let mut rig = Rig::new(soup, |settings| settings.start.world = start.clone());
        rig.set_clipboard("bo$2bo$3o!");
        rig.is_slow = |_| true;
        for step in steps {
            take_step(&mut rig, step);
            // Painting must not panic in any state either.
            rig.app.frame();
        }

        // Close whatever is open, and then undo more times than there can be changes.
        rig.press_keys(&[Key::End]);
        rig.press_keys(&[Key::Escape; 12]);
        rig.press_keys(&[Key::Ctrl('z'); 400]);
        let world = rig.world();
        prop_assert_eq!(world.generation(), 0);
        prop_assert_eq!(world.rule(), start.rule());
        prop_assert_eq!(world.topology(), start.topology());
        prop_assert!(world.same_cells(&start));
    }
}
