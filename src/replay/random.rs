//! Any sequence of events is survived, and can be undone.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::geom::Size;

fn random_event(rng: &mut Xoshiro256PlusPlus) -> Event {
    use Key::*;
    let named = [
        Enter,
        Enter,
        Escape,
        Escape,
        Tab,
        Backspace,
        Delete,
        Home,
        End,
        PageUp,
        PageDown,
        Left,
        Right,
        Up,
        Down,
        Function(1),
    ];
    let letter =
        |rng: &mut Xoshiro256PlusPlus, from: &str| *from.chars().collect::<Vec<_>>().choose(rng).unwrap();

    let key = match rng.random_range(0..10) {
        0..2 => *named.choose(rng).unwrap(),
        2..4 => Char(letter(rng, "r13p g+-aluexy<>[[[]]fcmihé")),
        4 => Ctrl(letter(rng, "acxvvnzzyrso")),
        _ => {
            let button = *[Button::Left, Button::Left, Button::Middle, Button::Right].choose(rng).unwrap();
            let gestures = [
                Gesture::Move,
                Gesture::Press(button),
                Gesture::Release(button),
                Gesture::Wheel { up: rng.random() },
            ];
            let vga = VgaPos::new(rng.random_range(-30..350), rng.random_range(-30..230));
            let control =
                rng.random_bool(0.02).then(|| *[Control::Power, Control::Knob].choose(rng).unwrap());
            let pointer = Pointer { vga, control, shift: rng.random_bool(0.2), ..Pointer::default() };
            return if rng.random_bool(0.02) {
                Event::MouseGone
            } else {
                Event::Mouse(*gestures.choose(rng).unwrap(), pointer)
            };
        }
    };
    Event::Key { key, repeats: if rng.random_bool(0.1) { rng.random_range(0..500) } else { 0 } }
}

#[test]
fn undoing_everything_restores_the_start() {
    let rounds = std::env::var("LIFE13H_RANDOM_ROUNDS").map_or(24, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let edges = [Edges::Dead, Edges::Wrap, Edges::Open][seed as usize % 3];
        let soup = Soup { size: Size::new(70, 45), edges, cells: 900, seed, ..SOUP };
        let mut rig = Rig::new(soup, |settings| settings.world = soup.to_world(2).unwrap());
        *rig.clipboard.lock().unwrap() = "bo$2bo$3o!".into();
        for _ in 0..400 {
            rig.update(Duration::from_millis(rng.random_range(0..150)), Some(random_event(&mut rng)));
            rig.app.frame();
        }
        rig.keys(&[Key::Function(2)]);
        rig.keys(&[Key::Escape; 8]);
        rig.keys(&[Key::Ctrl('z'); 400]);
        let start = soup.to_world(DEFAULT_MEMORY_MIB).unwrap();
        assert_eq!(
            (rig.generation(), rig.world().rule(), rig.world().topology()),
            (0, start.rule(), start.topology()),
            "seed {seed}"
        );
        assert!(rig.world().same_cells(&start), "seed {seed}");
    }
}
