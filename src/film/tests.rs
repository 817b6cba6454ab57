use super::*;
use crate::export::play;
use crate::formats::LibraryPattern;
use crate::geom::CellRect;

fn setup(scheme: Scheme) -> Setup {
    Setup { scheme, monitor: Some((Size::new(400, 300), Style::default())), fps: 10, speed: 1 }
}

fn world_of(name: &str) -> World {
    LibraryPattern::find(name).unwrap().pattern.to_world(64).unwrap()
}

fn loop_of(world: &mut World) -> Result<Loop> {
    let topology = world.topology();
    Loop::find(world, 3000, 1, |cells| Viewport::with_room(SCREEN, Some(cells), topology))
}

#[test]
fn the_frame_after_a_loops_last_is_its_first() {
    let cases = [
        ("pulsar", 3, Scheme::Rainbow),
        ("glider", 4, Scheme::Trails),
        ("lwss", 4, Scheme::Amber),
        ("gosper-gun", 30, Scheme::Age),
    ];
    for (name, period, scheme) in cases {
        let mut world = world_of(name);
        let found = loop_of(&mut world).unwrap();
        let mut camera = Camera::new(setup(scheme), found.viewport_for(&world), Track::Looping(found));
        camera.warm_up(&mut world, setup(scheme).warm_up().next_multiple_of(period)).unwrap();
        let mut pictures = (0..=period).map(|_| {
            let Image::Direct(_, pixels) = camera.shoot(&world) else { unreachable!() };
            let pixels = pixels.to_vec();
            world.advance(1).unwrap();
            pixels
        });
        let (first, second, last) = (pictures.next(), pictures.next(), pictures.last());
        assert!(found.frames(1) == period && first == last && first != second, "{name}");
    }
}

#[test]
fn what_cannot_loop_says_why() {
    for (name, reason) in
        [("r-pentomino", "until generation 1103"), ("diehard", "dies out"), ("puffer-1", "puffer")]
    {
        assert!(loop_of(&mut world_of(name)).err().unwrap().to_string().contains(reason), "{name}");
    }
}

#[test]
fn a_ship_leaves_no_track_in_a_gif() {
    let (mut world, mut file) = (world_of("lwss"), Vec::new());
    let viewport = Viewport::centred(SCREEN, CellRect::at(Default::default()), "4".parse().unwrap());
    let camera = || Camera::new(setup(Scheme::White), viewport, Track::Fixed);
    camera().write_gif(&mut world, 40, &mut file, &mut |_| ()).unwrap();
    let (pictures, mut camera) = (play(&file).0, camera());
    let Image::Direct(_, still) = camera.shoot(&world) else { unreachable!() };
    // Equal colours of the still picture are equal in the GIF, wherever the ship has been, and near to the truth.
    let mut shown_as = std::collections::HashMap::new();
    for (&truth, &shown) in still.iter().zip(&pictures[39]) {
        assert_eq!(*shown_as.entry(truth).or_insert(shown), shown);
    }
    let error = |(truth, shown): (&u32, &[u8; 3])| u32::from((*truth as u8).abs_diff(shown[2]));
    assert!(still.iter().zip(&pictures[39]).map(error).sum::<u32>() < 2 * still.len() as u32);
}
