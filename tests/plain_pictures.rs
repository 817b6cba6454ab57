//! `render --plain` and `.svg`: each file is decoded, and compared with the cells that `run` gives.

mod common;

use std::collections::BTreeSet;

use common::{Folder, Picture};

type Cells = BTreeSet<(i64, i64)>;
type Polygon = Vec<(f64, f64)>;

const BLACK: [u8; 3] = [0; 3];

fn cells_of(folder: &Folder, arguments: &str) -> Cells {
    folder.succeed(&format!("run {arguments} -o cells.lif"));
    let mut cells = Cells::new();
    for line in folder.read("cells.lif").lines().filter(|line| !line.starts_with('#')) {
        let (x, y) = line.split_once(' ').unwrap();
        cells.insert((x.parse().unwrap(), y.parse().unwrap()));
    }
    cells
}

/// The picture that `cells` should have, as whether each pixel is lit, if it is cropped to `all_cells`.
fn expected_rows(cells: &Cells, all_cells: &Cells, zoom: i64) -> Vec<Vec<bool>> {
    let xs: BTreeSet<i64> = all_cells.iter().map(|&(x, _)| x).collect();
    let ys: BTreeSet<i64> = all_cells.iter().map(|&(_, y)| y).collect();
    let pixels = |of: &BTreeSet<i64>| (of.first().unwrap() - 1) * zoom..(of.last().unwrap() + 2) * zoom;
    let is_lit = |x: i64, y: i64| cells.contains(&(x.div_euclid(zoom), y.div_euclid(zoom)));
    pixels(&ys).map(|y| pixels(&xs).map(|x| is_lit(x, y)).collect()).collect()
}

fn lit_rows(picture: &Picture) -> Vec<Vec<bool>> {
    picture
        .pixels
        .chunks(picture.width)
        .map(|row| row.iter().map(|&pixel| pixel != BLACK).collect())
        .collect()
}

/// The picture after each frame.
fn read_gif(folder: &Folder, name: &str) -> Vec<Picture> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(std::fs::File::open(folder.path(name)).unwrap()).unwrap();
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    let mut pixels = vec![[1, 2, 3]; width * height];
    let mut pictures = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let covered = &mut pixels[usize::from(frame.top) * width..];
        for (pixel, &[red, green, blue, alpha]) in covered.iter_mut().zip(frame.buffer.as_chunks().0) {
            if alpha != 0 {
                *pixel = [red, green, blue];
            }
        }
        pictures.push(Picture { width, height, pixels: pixels.clone() });
    }
    pictures
}

/// The value of the first attribute of this name.
fn attribute<'a>(svg: &'a str, name: &str) -> Option<&'a str> {
    let (_, rest) = svg.split_once(&format!(" {name}=\""))?;
    rest.split('"').next()
}

fn numbers(text: &str) -> Vec<f64> {
    text.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

/// The outlines of the first path, in the units of the view box.
fn polygons_of(svg: &str) -> Vec<Polygon> {
    let transform = attribute(svg, "transform").unwrap_or("scale(1 1)");
    let scale = numbers(transform.trim_start_matches("scale(").trim_end_matches(')'));
    let mut path = attribute(svg, "d").unwrap().to_string();
    for command in ["m", "h", "v", "l", "z"] {
        path = path.replace(command, &format!(";{command}"));
    }

    let mut polygons = Vec::new();
    let mut polygon = Polygon::new();
    let mut pen = (0.0, 0.0);
    for step in path.split(';').skip(1) {
        let (right, down) = match (&step[..1], &numbers(&step[1..])[..]) {
            ("m" | "l", &[right, down]) => (right, down),
            ("h", &[right]) => (right, 0.0),
            ("v", &[down]) => (0.0, down),
            ("z", []) => {
                pen = polygon[0];
                polygons.push(std::mem::take(&mut polygon));
                continue;
            }
            _ => panic!("unknown step {step}"),
        };
        pen = (pen.0 + right * scale[0], pen.1 + down * scale[1]);
        polygon.push(pen);
    }
    polygons
}

/// A point is inside if a ray from it crosses an odd number of sides.
fn is_filled(polygons: &[Polygon], x: f64, y: f64) -> bool {
    let mut crossings = 0;
    for polygon in polygons {
        for (index, &(from_x, from_y)) in polygon.iter().enumerate() {
            let (to_x, to_y) = polygon[(index + 1) % polygon.len()];
            if (from_y > y) != (to_y > y) && x < from_x + (y - from_y) / (to_y - from_y) * (to_x - from_x) {
                crossings += 1;
            }
        }
    }
    crossings % 2 == 1
}

#[test]
fn a_plain_png_is_the_cells_and_a_margin() {
    let folder = Folder::new();
    for (world, flag, zoom) in [
        ("gosper-gun --gens 40", "", 16),
        ("glider --gens 0", "--zoom 7", 7),
        ("--seed 3 --size 400x30 --gens 5", "--zoom 1", 1),
    ] {
        folder.succeed(&format!("render {world} --plain {flag} -o a.png"));
        let cells = cells_of(&folder, world);
        assert!(lit_rows(&folder.read_png("a.png")) == expected_rows(&cells, &cells, zoom), "{world}");
    }
}

#[test]
fn a_plain_gif_is_cropped_to_all_its_frames() {
    let folder = Folder::new();
    // The pentadecathlon is widest between the first frame and the last.
    folder.succeed("render pentadecathlon --plain --zoom 3 --frames 16 -o a.gif");
    let generations: Vec<Cells> =
        (0..16).map(|count| cells_of(&folder, &format!("pentadecathlon --gens {count}"))).collect();
    let all_cells = generations.iter().flatten().copied().collect();
    let expected: Vec<_> = generations.iter().map(|cells| expected_rows(cells, &all_cells, 3)).collect();
    assert!(read_gif(&folder, "a.gif").iter().map(lit_rows).collect::<Vec<_>>() == expected);

    folder.succeed("render pentadecathlon --plain --zoom 3 --loop -o a.gif");
    assert!(read_gif(&folder, "a.gif").iter().map(lit_rows).collect::<Vec<_>>() == expected[..15]);
}

#[test]
fn a_looping_spaceship_keeps_all_its_cells_and_its_margin() {
    let folder = Folder::new();
    for (ship, period) in [("glider", 4), ("lwss", 4), ("copperhead", 10)] {
        folder.succeed(&format!("render {ship} --plain --zoom 8 --loop -o a.gif"));
        let pictures = read_gif(&folder, "a.gif");
        assert_eq!(pictures.len(), period);
        for (generation, picture) in pictures.iter().enumerate() {
            let rows = lit_rows(picture);
            let mut lit_within_margin = 0;
            for row in &rows[8..picture.height - 8] {
                lit_within_margin += row[8..picture.width - 8].iter().filter(|&&is_lit| is_lit).count();
            }
            let cells = cells_of(&folder, &format!("{ship} --gens {generation}"));
            assert_eq!(lit_within_margin, 64 * cells.len(), "{ship} in generation {generation}");
        }
    }
}

#[test]
fn all_three_formats_have_the_same_colours() {
    let folder = Folder::new();
    for name in ["a.png", "a.gif", "a.svg"] {
        folder.succeed(&format!("render clock-and-diodes --plain --scheme paper --frames 1 -o {name}"));
    }
    let png = folder.read_png("a.png");
    assert!(png.pixels == read_gif(&folder, "a.gif")[0].pixels);

    let colours: BTreeSet<[u8; 3]> = png.pixels.into_iter().collect();
    let svg = folder.read("a.svg");
    assert_eq!((colours.len(), svg.matches("fill=").count()), (4, 4));
    for [red, green, blue] in colours {
        assert!(svg.contains(&format!("#{red:02x}{green:02x}{blue:02x}")));
    }
}

#[test]
fn an_svg_is_the_cells_and_a_margin() {
    let folder = Folder::new();
    folder.succeed("render gosper-gun --gens 40 --zoom 5 -o a.svg");
    let cells = cells_of(&folder, "gosper-gun --gens 40");
    let expected = expected_rows(&cells, &cells, 1);

    let svg = folder.read("a.svg");
    let view_box = format!("0 0 {} {}", expected[0].len(), expected.len());
    assert_eq!(attribute(&svg, "viewBox"), Some(view_box.as_str()));
    assert_eq!(numbers(attribute(&svg, "height").unwrap()), [5.0 * expected.len() as f64]);
    let polygons = polygons_of(&svg);
    assert_eq!(polygons.len(), cells.iter().filter(|&&(x, y)| !cells.contains(&(x - 1, y))).count());
    for (y, row) in expected.iter().enumerate() {
        for (x, &is_lit) in row.iter().enumerate() {
            assert_eq!(is_filled(&polygons, x as f64 + 0.5, y as f64 + 0.5), is_lit, "{x}, {y}");
        }
    }
}

#[test]
fn the_neighbours_of_a_hexagon_or_a_triangle_surround_it_evenly() {
    let folder = Folder::new();
    // Under each rule, a lone cell dies and gives birth to all its neighbours.
    for (rule, position, turns) in [
        ("B1/SH", "0,0", 6),
        ("R1,C0,S,B1,NL", "0,0", 3),
        ("R1,C0,S,B1,NL", "-3,0", 3),
        ("R1,C0,S,B1,NL:P22,20", "0,0", 3),
    ] {
        folder.write("one.rle", format!("#CXRLE Pos={position}\nx = 1, y = 1, rule = {rule}\no!"));
        folder.succeed("render one.rle --gens 1 -o a.svg");
        let polygons = polygons_of(&folder.read("a.svg"));

        let mut filled = Vec::new();
        for step in 0..10_000 {
            let (x, y) = (f64::from(step % 100) * 0.0613, f64::from(step / 100) * 0.0613);
            if is_filled(&polygons, x, y) {
                filled.push((x, y));
            }
        }
        let middle_x = filled.iter().map(|&(x, _)| x).sum::<f64>() / filled.len() as f64;
        let middle_y = filled.iter().map(|&(_, y)| y).sum::<f64>() / filled.len() as f64;
        assert!(!is_filled(&polygons, middle_x, middle_y), "{rule}");

        let (sine, cosine) = (std::f64::consts::TAU / f64::from(turns)).sin_cos();
        let mut missed = 0;
        for &(x, y) in &filled {
            let (x, y) = (x - middle_x, y - middle_y);
            if !is_filled(&polygons, middle_x + x * cosine - y * sine, middle_y + x * sine + y * cosine) {
                missed += 1;
            }
        }
        assert!(missed < filled.len() / 30, "{rule}: {missed} of {}", filled.len());
    }
}

#[test]
fn a_title_is_only_text() {
    let folder = Folder::new();
    folder.write("a.rle", "#N Tom & </title><b>Jerry\nx = 1, y = 1\no!");
    folder.succeed("render a.rle -o a.svg");
    assert!(folder.read("a.svg").contains("<title>Tom &amp; &lt;/title&gt;&lt;b&gt;Jerry</title>"));
}

#[test]
fn a_huge_pattern_is_shrunk_unless_a_zoom_is_given() {
    let folder = Folder::new();
    folder.succeed("render gosper-gun --gens 1e12 --plain -o a.png");
    let rows = lit_rows(&folder.read_png("a.png"));
    assert!((1024..=2048).contains(&rows.len()));
    let lit_row_count = rows.iter().filter(|row| row.contains(&true)).count();
    assert!(lit_row_count >= rows.len() - 3);
}

#[test]
fn what_cannot_be_drawn_is_refused_and_leaves_no_file() {
    let folder = Folder::new();
    for (arguments, expected_status, words) in [
        ("diehard --gens 130 --plain -o a.png", 1, "is empty"),
        ("--cells 0 --plain --loop -o a.gif", 1, "is empty"),
        ("--cells 0 -o a.svg", 1, "is empty"),
        ("gosper-gun --gens 1e12 --plain --zoom 1 -o a.png", 1, "at most 8192"),
        ("glider --plain --zoom 128 --frames 1000000 -o a.gif", 1, "at most 8192"),
        ("gosper-gun --gens 1e12 -o a.svg", 1, "at most 1000000 cells"),
        ("glider --plain --raw -o a.png", 2, "--raw"),
        ("glider --plain --follow -o a.gif", 2, "--follow"),
        ("glider --window 640x480 -o a.svg", 2, "--window"),
        ("glider --loop -o a.svg", 2, "one frame"),
    ] {
        let (status, _, stderr) = folder.run(&format!("render {arguments}"));
        assert!(status == expected_status && stderr.contains(words), "{arguments}: {status}, {stderr}");
        assert!(folder.names().is_empty());
    }
}
