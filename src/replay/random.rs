//! Any sequence of events and late replies is survived, and can be undone.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::geom::Size;
use crate::testing::proptest_config;

#[derive(Clone, Debug)]
enum Step {
    Key {
        key: Key,
        repeats: u32,
    },
    Mouse(Gesture, Pointer),
    MouseGone,
    Wait(Duration),
    /// One of the waiting jobs ends.
    Finish(Index),
}

fn key() -> impl Strategy<Value = Key> {
    use Key::*;
    let letter = |from: &str| select(from.chars().collect::<Vec<_>>());
    prop_oneof![
        1 => select(vec![Enter, Escape]),
        1 => select(vec![Tab, Backspace, Delete, Home, End, PageUp, PageDown, Left, Right, Up, Down, Function(1), Function(10)]),
        2 => letter("r13p g+-aluexy<>[[[]]fcmihtwé").prop_map(Char),
        1 => letter("acxvvnzzyrso").prop_map(Ctrl),
    ]
}

fn step() -> impl Strategy<Value = Step> {
    let button = || select(vec![Button::Left, Button::Left, Button::Middle, Button::Right]);
    let gesture = prop_oneof![
        Just(Gesture::Move),
        button().prop_map(Gesture::Press),
        button().prop_map(Gesture::Release),
        any::<bool>().prop_map(|up| Gesture::Wheel { up }),
    ];
    let control = proptest::option::weighted(0.02, select(vec![Control::Power, Control::Knob]));
    let pointer =
        (-30..350, -30..230, control, proptest::bool::weighted(0.2)).prop_map(|(x, y, control, shift)| {
            Pointer { vga: VgaPos::new(x, y), control, shift, ..Pointer::default() }
        });
    prop_oneof![
        50 => (key(), prop_oneof![9 => Just(0), 1 => 0..500u32]).prop_map(|(key, repeats)| Step::Key { key, repeats }),
        50 => (gesture, pointer).prop_map(|(gesture, pointer)| Step::Mouse(gesture, pointer)),
        1 => Just(Step::MouseGone),
        25 => (0..600u64).prop_map(|milliseconds| Step::Wait(Duration::from_millis(milliseconds))),
        25 => any::<Index>().prop_map(Step::Finish),
    ]
}

proptest! {
    #![proptest_config(proptest_config(std::env::var("LIFE13H_RANDOM_ROUNDS").map_or(24, |rounds| rounds.parse().unwrap())))]

    #[test]
    fn undoing_everything_restores_the_start(
        seed in 0..1000u64,
        edges in select(vec![Edges::Dead, Edges::Wrap, Edges::Open]),
        steps in proptest::collection::vec(step(), 0..900),
    ) {
        let soup = Soup { size: Size::new(70, 45), edges, cells: 900, seed, ..SOUP };
        let start = soup.to_world(2).unwrap();
        let mut rig = Rig::new(soup, |settings| settings.start.world = start.clone());
        *rig.clipboard.lock().unwrap() = "bo$2bo$3o!".into();
        rig.is_slow = |_| true;
        for step in steps {
            match step {
                Step::Key { key, repeats } => rig.send(Event::Key { key, repeats }),
                Step::Mouse(gesture, pointer) => rig.send(Event::Mouse(gesture, pointer)),
                Step::MouseGone => rig.send(Event::MouseGone),
                Step::Wait(time) => rig.update(time, None),
                Step::Finish(_) if rig.waiting.is_empty() => {}
                Step::Finish(job) => rig.finish(job.index(rig.waiting.len())),
            }
            rig.app.frame();
        }
        rig.keys(&[Key::End]);
        rig.keys(&[Key::Escape; 12]);
        rig.keys(&[Key::Ctrl('z'); 400]);
        let world = rig.world();
        prop_assert_eq!((world.generation(), world.rule(), world.topology()), (0, start.rule(), start.topology()));
        prop_assert!(world.same_cells(&start));
    }
}
