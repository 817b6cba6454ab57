//! Drawing, flipping and turning under hexagonal and triangular rules.

use super::*;

/// An oscillator, with a stray cell that spoils its symmetry.
const HEXAGONAL_SPINNER: &str = "x=6,y=7,rule=B2/S34H\no$obo$2b2o$5bo3$bo!";
const TRIANGLES: &str = "x=6,y=3,rule=R1,C0,S2-4,B3,NL\n2obo$b3obo$o2bo!";
/// This board's first cell has an odd sum, so its triangles point the other way from the open plane's.
const TRIANGLES_ON_BOARD: &str = "x=6,y=3,rule=R1,C0,S2-4,B3,NL:P102,100\n2obo$b3obo$o2bo!";
const PATTERNS: [&str; 3] = [HEXAGONAL_SPINNER, TRIANGLES, TRIANGLES_ON_BOARD];

/// The population in each of the next generations, which no symmetry of the lattice changes.
fn populations(world: &World) -> Vec<u128> {
    let mut world = world.clone();
    let mut populations = Vec::new();
    for _ in 0..12 {
        world.advance(1).unwrap();
        populations.push(world.live().population());
    }
    populations
}

fn rig_with_selected(rle: &str) -> Rig {
    let mut rig = Rig::with_file(rle);
    rig.skip_looking_ahead();
    rig.press_keys(&[Key::Ctrl('a')]);
    rig
}

#[test]
fn a_turned_or_flipped_selection_runs_as_before() {
    for rle in PATTERNS {
        let mut rig = rig_with_selected(rle);
        let expected = populations(rig.world());
        assert_ne!(expected[3], 0);
        for key in [">", "x", ">", "y", "<", "x", "y"] {
            let before = rig.world().cells().centred();
            rig.type_text(key);
            assert_ne!(rig.world().cells().centred(), before, "{rle}: {key}");
            assert_eq!(populations(rig.world()), expected, "{rle}: {key}");
        }
    }
}

#[test]
fn a_turned_or_flipped_piece_runs_as_before() {
    for rle in PATTERNS {
        for keys in [">", "<", "x", "y"] {
            let mut rig = rig_with_selected(rle);
            let before = rig.world().clone();
            rig.press_keys(&[Key::Ctrl('x'), Key::Ctrl('v')]);
            rig.click(160, 100);
            let expected = populations(rig.world());

            rig.press_keys(&[Key::Ctrl('z'), Key::Ctrl('v')]);
            rig.type_text(keys);
            rig.click(160, 100);
            assert_ne!(rig.world().cells().centred(), before.cells().centred(), "{rle}: {keys}");
            assert_eq!(populations(rig.world()), expected, "{rle}: {keys}");
        }
    }
}

#[test]
fn six_turns_or_two_flips_restore_a_selection() {
    for rle in PATTERNS {
        let mut rig = rig_with_selected(rle);
        let start = rig.world().cells();
        // Both flips together are half a turn.
        for keys in [">>>>>>", "<>", "xx", "yy", "xy>>>"] {
            rig.type_text(keys);
            assert_eq!(rig.world().cells(), start, "{rle}: {keys}");
        }
    }
}

#[test]
fn turning_right_is_clockwise_on_the_screen() {
    for rle in ["x=7,y=1,rule=B2/S34H\n7o!", "x=9,y=1,rule=R1,C0,S2-4,B3,NL\n9o!"] {
        let mut rig = rig_with_selected(rle);
        rig.type_text(">");
        let screen = rig.screen();
        let is_live = |&pixel: &VgaPos| crate::scene::palette::LIVE.contains(&screen.get(pixel).unwrap());
        let pixels: Vec<VgaPos> = VGA_SCREEN.pixels().filter(is_live).collect();
        assert!(pixels[0].x + 20 < pixels[pixels.len() - 1].x, "{rle}");
    }
}

#[test]
fn the_mouse_follows_a_change_of_rule() {
    let mut rig = Rig::empty();
    rig.type_text("uhexlife\n");
    rig.plain_drag(&[(160, 60), (160, 140)]);
    // Straight down the screen, hexagons are one column further along in every second row.
    let bounds = rig.world().bounds().unwrap();
    assert_eq!(bounds.height(), 81);
    assert!((40..=42).contains(&bounds.width()), "{bounds:?}");

    rig.press_keys(&[Key::Ctrl('z'), Key::Ctrl('z')]);
    assert_eq!(rig.rule_name(), "B3/S23");
    rig.plain_drag(&[(160, 60), (160, 140)]);
    assert_eq!(rig.world().bounds().unwrap().width(), 1);
}
