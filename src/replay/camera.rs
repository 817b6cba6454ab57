//! Zooming, panning, fitting and following.

use super::*;
use crate::geom::VgaRect;
use crate::scene::census::PANEL_X;
use crate::scene::palette::{DENSITY, LIVE};
use crate::vga::colour;

impl Rig {
    /// The smallest rectangle round the pixels of some colours.
    fn area_of(&self, is_wanted: impl Fn(u8) -> bool) -> Option<VgaRect> {
        let screen = self.app.frame().screen;
        let lit: Vec<_> =
            SCREEN.pixels().filter(|&pixel| screen.get(pixel).is_some_and(&is_wanted)).collect();
        let (left, right) = (lit.iter().map(|pixel| pixel.x).min()?, lit.iter().map(|pixel| pixel.x).max()?);
        Some(VgaRect::new(left, lit[0].y, right + 1 - left, lit[lit.len() - 1].y + 1 - lit[0].y))
    }

    pub(super) fn lit(&self) -> VgaRect {
        self.area_of(|colour| LIVE.contains(&colour) || DENSITY.contains(&colour)).expect("cells are in view")
    }

    pub(super) fn with_file(rle: &str) -> Self {
        let mut rig = Rig::empty();
        std::fs::write(rig.file("a.rle"), rle).unwrap();
        rig.keys(&[Key::Ctrl('o'), Key::Enter, Key::Escape]);
        rig
    }
}

#[test]
fn fit_fills_the_glass_and_keeps_clear_of_the_census() {
    for length in [40, 70, 700, 1100, 123_456] {
        let mut rig = Rig::with_file(&format!("o{length}bo!"));
        rig.type_text("f");
        assert!(rig.lit().width > 230, "{length}: {:?}", rig.lit());
        rig.type_text("i");
        let cells = rig.area_of(|shade| DENSITY.contains(&shade) || LIVE.contains(&shade)).unwrap();
        assert!(cells.width > 135 && cells.right() < PANEL_X, "{length}: {cells:?}");
    }
}

#[test]
fn a_lone_spaceship_stands_still_while_the_grid_slides() {
    let mut rig = Rig::empty();
    rig.type_text("lcopperhead\n\n");
    rig.wait(5.0);
    let (first, grid) = (rig.lit(), rig.app.frame().screen);
    for _ in 0..20 {
        rig.wait(1.0);
        assert_eq!(rig.lit(), first);
    }
    rig.wait(0.3);
    assert!(rig.app.frame().screen != grid);
    rig.keys(&[Key::Left]);
    rig.wait(40.0);
    assert!(rig.area_of(|shade| LIVE.contains(&shade)).is_none(), "panning takes the camera back");
}

#[test]
fn following_draws_back_as_a_pattern_grows_and_moves_gently() {
    let mut rig = Rig::empty();
    rig.type_text("lgosper\nt\n+++++");
    for _ in 0..60 {
        rig.wait(0.5);
        rig.keys(&[Key::Char('+'), Key::Escape]);
        rig.keys(&[Key::Char('-'), Key::Escape]);
        assert!(rig.lit().clipped(SCREEN.grown(-1)) == rig.lit(), "generation {}", rig.generation());
    }
    assert!(rig.lit().height > 120 && rig.world().bounds().unwrap().height() > 400);
}

#[test]
fn an_arrow_points_to_what_is_out_of_view_and_a_click_goes_there() {
    let mut rig = Rig::with_file("2o$2o!");
    assert_eq!(rig.area_of(|shade| shade == colour::YELLOW), None);
    rig.keys(&[Key::Right; 20]);
    let arrow = rig.area_of(|shade| shade == colour::YELLOW).unwrap();
    assert!(arrow.right() < 25 && arrow.contains(VgaPos::new(10, 100)), "{arrow:?}");
    rig.click(10, 100);
    assert!(rig.lit().contains(SCREEN.centre()) && rig.world().population() == 4);
}

#[test]
fn a_touchpad_pans_and_zooms_at_a_usable_rate() {
    let mut rig = Rig::with_file("2o$2o!");
    let before = rig.lit();
    rig.mouse(Gesture::Sideways { right: true }, 100, 100);
    for (gesture, x) in
        [(Gesture::Press(Button::Left), 100), (Gesture::Move, 130), (Gesture::Release(Button::Left), 130)]
    {
        rig.send(Event::Mouse(
            gesture,
            Pointer { vga: VgaPos::new(x, 100), ctrl: true, ..Pointer::default() },
        ));
    }
    assert_eq!((rig.lit().x, rig.world().population()), (before.x - 6 + 30, 4));

    rig.keys(&[Key::Tab]);
    for _ in 0..30 {
        rig.mouse(Gesture::Wheel { up: false }, 160, 100);
        rig.wait(0.01);
    }
    assert!(rig.shows("1:4 B3/S23"));
}

#[test]
fn a_panel_does_not_shrink_a_pattern_that_still_fits() {
    let mut rig = Rig::with_file("3o!");
    let width = rig.lit().width;
    rig.keys(&[Key::Tab]);
    assert!(width > 20 && rig.lit().width == width, "{width}: {:?}", rig.lit());
}
