//! `life13h render`: the window's picture without the window, or a plain picture of the cells.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::value_parser;

use super::console;
use super::destinations::refuse_to_replace_input;
use super::options::{PatternArg, ViewArgs, WorldArgs};
use super::progress::{Progress, advance};
use super::render_views::{PictureKind, ViewChooser};
use super::start::generations_to_start;
use crate::app::Preferences;
use crate::export::MAX_GIF_FPS;
use crate::film::{DEFAULT_GIF_FRAMES, PictureFormat, PlainSettings, RenderSettings, write_cells_as_svg};
use crate::host::{AtomicFile, paths};
use crate::launch::{ViewOptions, usage};
use crate::life::parse_generations;
use crate::monitor::DEFAULT_SIZE;
use crate::scene::Scheme;
use crate::vga::Resolution;

#[derive(clap::Args)]
#[command(mut_arg("fullscreen", |flag| flag.hide(true)))]
pub struct RenderArgs {
    #[command(flatten)]
    pattern: PatternArg,
    /// The .png or .gif to write, or an .svg, which is always plain
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Generations to advance before the first picture
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = parse_generations)]
    gens: u64,
    /// The length of a GIF [default: 100]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000))]
    frames: Option<u64>,
    /// Exactly one period of an oscillator, a spaceship or a gun, so that the GIF has no seam
    #[arg(long = "loop", conflicts_with = "frames")]
    loops: bool,
    /// Write the framebuffer itself, in indexed colour
    #[arg(long, conflicts_with_all = ["look", "no_bezel", "aspect", "window"])]
    raw: bool,
    /// Write the cells alone, cropped to the pattern, at --zoom pixels each [default zoom: 16, or less if large]
    #[arg(long, conflicts_with_all = ["raw", "mode", "look", "no_bezel", "aspect", "window", "fullscreen"])]
    #[arg(conflicts_with_all = ["center", "follow"])]
    plain: bool,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    view: ViewArgs,
}

/// What is to be written.
#[derive(Clone, Copy)]
enum Product {
    Png,
    Gif {
        frames: u64,
    },
    /// A GIF of exactly one period.
    Loop,
    Svg,
}

pub fn run(args: &RenderArgs) -> Result<()> {
    if args.view.fullscreen {
        console::warn("a picture has no screen to fill; give its size with --window");
    }
    let product = product(args)?;
    let is_named_as_plain = PictureFormat::is_name_of_plain_picture(&paths::name_of(&args.output));
    if is_named_as_plain && !args.plain && !matches!(product, Product::Svg) {
        console::warn("this picture has the monitor in it; --plain gives the cells alone");
    }
    let input = args.pattern.pattern.as_deref();
    refuse_to_replace_input(input, "--output", &args.output)?;
    let (first, options) = args.world.open(input)?;
    let view = args.view.applied_to(options.view);
    let settings = render_settings(args, view);
    if matches!(product, Product::Gif { .. } | Product::Loop) && settings.fps > MAX_GIF_FPS {
        console::warn(&format!("a GIF plays at most {MAX_GIF_FPS} frames a second"));
    }
    let generations = args.gens.saturating_add(generations_to_start(&first, &options));
    // The zoom of a link is that of somebody's window, so a plain picture takes only that of the flag.
    let plain_zoom = args.view.applied_to(ViewOptions::default()).framing.zoom;
    let kind = if args.plain {
        let RenderSettings { scheme, fps, speed, .. } = settings;
        PictureKind::Plain(PlainSettings { scheme, zoom: plain_zoom, fps, speed })
    } else {
        PictureKind::Screen(settings, ViewChooser::new(&first, settings, view.framing, args.raw))
    };
    let mut world = first.world;

    // The file is created first, so that a path that cannot be written is refused before a long run.
    let cannot_write = || paths::cannot_write(&args.output);
    let mut file = AtomicFile::create(&args.output).with_context(cannot_write)?;
    let written = match product {
        Product::Png => kind.at_first_frame(&mut world, generations, 1)?.write_png(&world, &mut file),
        Product::Gif { frames } => {
            let mut renderer = kind.at_first_frame(&mut world, generations, frames)?;
            let mut progress = Progress::new("frames", frames);
            renderer.write_gif(&mut world, frames, &mut file, &mut |done| progress.set(done))
        }
        Product::Loop => {
            advance(&mut world, generations)?;
            let (found, settings) = kind.find_loop(&mut world).context("cannot make a loop")?;
            let mut progress = Progress::new("frames", found.frame_count(settings.speed));
            found.write_gif(&mut world, settings, &mut file, &mut |done| progress.set(done))
        }
        Product::Svg => {
            warn_if_svg_lacks(settings.scheme);
            advance(&mut world, generations)?;
            let title = first.origin.credits.name.as_deref();
            write_cells_as_svg(&world, title, settings.scheme, plain_zoom, &mut file)
        }
    };
    written.with_context(cannot_write)?;
    file.commit().with_context(cannot_write)
}

fn product(args: &RenderArgs) -> Result<Product> {
    match PictureFormat::of_file_name(&paths::name_of(&args.output)) {
        Some(PictureFormat::Gif) => {
            if args.loops {
                return Ok(Product::Loop);
            }
            Ok(Product::Gif { frames: args.frames.unwrap_or(DEFAULT_GIF_FRAMES) })
        }
        Some(PictureFormat::Png) => {
            if args.loops || args.frames.is_some_and(|frames| frames > 1) {
                return Err(usage("a .png has one frame; write a .gif for more"));
            }
            Ok(Product::Png)
        }
        Some(PictureFormat::Svg) => {
            if args.loops || args.frames.is_some_and(|frames| frames > 1) {
                return Err(usage("an .svg has one frame; write a .gif for more"));
            }
            if let Some(flag) = flag_for_the_screen(args) {
                return Err(usage(format!(
                    "an .svg shows the cells alone, so {flag} cannot be used with it"
                )));
            }
            Ok(Product::Svg)
        }
        None => {
            Err(usage("the name after --output must end in .png or .gif, or for the cells alone in .svg"))
        }
    }
}

/// A flag that was given and that does not go with `--plain`. An .svg is plain without `--plain`, so clap cannot refuse
/// these flags for it.
fn flag_for_the_screen(args: &RenderArgs) -> Option<&'static str> {
    let view = args.view.applied_to(ViewOptions::default());
    let flags = [
        ("--raw", args.raw),
        ("--mode", view.mode.is_some()),
        ("--look", view.look.is_some()),
        ("--no-bezel", view.no_bezel),
        ("--aspect", args.view.aspect.is_some()),
        ("--window", args.view.window.is_some()),
        ("--center", view.framing.centre.is_some()),
        ("--follow", view.framing.follow),
    ];
    let (flag, _) = flags.into_iter().find(|&(_, is_given)| is_given)?;
    Some(flag)
}

fn warn_if_svg_lacks(scheme: Scheme) {
    if scheme.needs_pixel_ages() || matches!(scheme, Scheme::Rainbow | Scheme::Why) {
        let name = scheme.name();
        console::warn(&format!(
            "an .svg has one colour for each state; use a .png for all of the {name} scheme"
        ));
    }
}

fn render_settings(args: &RenderArgs, view: ViewOptions) -> RenderSettings {
    // A picture must not depend on whose machine makes it, so the user's settings are not read.
    let appearance = view.appearance(&Preferences::default());
    let size = args.view.window.unwrap_or(DEFAULT_SIZE);
    let monitor = if args.raw { None } else { Some((size, appearance.style)) };
    RenderSettings {
        scheme: appearance.scheme,
        resolution: Resolution::new(appearance.style.mode, size),
        is_plain: false,
        monitor,
        fps: view.rate().fps,
        speed: view.rate().speed,
    }
}
