//! The opening, the demo, the tubes and the clips.

use super::*;
use crate::panel::Lamp;
use crate::scene::Scheme;

fn light(rig: &Rig) -> f32 {
    let screen = rig.app.frame().screen;
    screen.bytes.iter().map(|&byte| screen.dac.read(byte).map(f32::from).iter().sum::<f32>()).sum::<f32>()
        / (64000.0 * 189.0)
}

#[test]
fn the_opening_holds_the_soup_and_then_keeps_the_pace() {
    let mut rig = Rig::new(SOUP, |settings| settings.intro = true);
    rig.wait(0.75);
    assert!(rig.shows("C:\\>LIFE13H"));
    rig.wait(0.7);
    assert!(rig.generation() == 0 && !rig.shows("Seed") && (0.062..0.063).contains(&light(&rig)));
    rig.wait(1.1);
    assert!(rig.generation() == 10 && rig.shows("Seed 1"));

    let mut rig = Rig::new(SOUP, |settings| settings.intro = true);
    rig.type_text("l");
    assert!(rig.shows("Pattern library"), "a key skips it, and still acts");
}

#[test]
fn everything_on_a_monochrome_tube_has_its_colour() {
    let mut rig = Rig::new(SOUP, |settings| settings.appearance.scheme = Scheme::Amber);
    rig.type_text("l");
    let frame = rig.app.frame();
    let is_amber =
        |[red, green, blue]: [u8; 3]| blue == 0 && (f32::from(green) - 0.7 * f32::from(red)).abs() < 1.5;
    assert!(
        frame.panel.is_monochrome
            && frame.screen.bytes.iter().all(|&byte| is_amber(frame.screen.dac.read(byte)))
    );
}

#[test]
fn the_demo_repeats_from_its_seed_and_never_flashes() {
    let [mut one, mut other] = [(); 2].map(|()| Rig::new(SOUP, |settings| settings.demo = Some(5)));
    [&mut one, &mut other]
        .into_iter()
        .for_each(|rig| [0.01; 2].into_iter().for_each(|seconds| rig.wait(seconds)));
    let (mut lights, mut has_finale) = (Vec::new(), false);
    for second in 0..75 {
        for _ in 0..30 {
            one.wait(1.0 / 30.0);
            lights.push(light(&one));
        }
        other.wait(1.0);
        assert!(one.app.frame() == other.app.frame() && one.app.frame().hides_pointer, "second {second}");
        has_finale = has_finale || (second % 5 == 0 && one.shows("Rarest"));
    }
    // A flash is a rise and a fall of the whole picture's light, each by more than a hundredth of white.
    let swings =
        |second: &[f32]| second.windows(3).filter(|at| (at[1] - at[0]).min(at[1] - at[2]) > 0.01).count();
    assert!(has_finale && lights.windows(31).all(|second| swings(second) <= 3));
}

#[test]
fn the_demo_gives_the_drawing_back() {
    let mut rig = Rig::empty();
    rig.drag(false, &[(50, 50), (52, 50)]);
    rig.type_text("\n");
    rig.reach_for(&["Soup", "Demo"]);
    let generation = rig.generation();
    rig.wait(5.0);
    assert!(light(&rig) > 0.005);
    rig.type_text("r");
    assert!(
        (rig.generation(), rig.world().population()) == (generation, 3) && !rig.app.frame().hides_pointer
    );
}

#[test]
fn k_makes_kaleidoscopes_and_r_keeps_to_them() {
    let mut rig = Rig::soup();
    rig.type_text("kkk");
    assert!(rig.shows("one mirror"));
    rig.type_text("r");
    let cells = rig.world().cells();
    assert_eq!(cells.mapped(|cell| crate::geom::CellPos::new(-1 - cell.x, cell.y)), cells);
}

#[test]
fn a_recording_lights_the_lamp_and_stops_at_its_limit() {
    let mut rig = Rig::empty();
    rig.keys(&[Key::Function(9)]);
    rig.wait(59.0);
    assert!(rig.is_recording && rig.app.frame().panel.lamp == Lamp::Recording);
    rig.wait(1.1);
    assert!(!rig.is_recording && rig.app.frame().panel.lamp == Lamp::Paused);
}

#[test]
fn saving_under_a_pictures_name_makes_that_picture() {
    let mut rig = Rig::empty();
    rig.send(Event::Resized(crate::geom::Size::new(400, 300)));
    rig.drag(false, &[(50, 50), (52, 50)]);
    for name in ["a.png", "a.GIF"] {
        rig.keys(&[Key::Ctrl('s')]);
        rig.type_text(&format!("{name}\n"));
    }
    assert!(std::fs::read(rig.file("a.png")).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(
        crate::export::play(&std::fs::read(rig.file("a.GIF")).unwrap()).0.len(),
        2,
        "a blinker's loop"
    );
}
