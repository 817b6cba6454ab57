//! `life13h render`: the window's picture without the window, or a plain picture of the cells.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::value_parser;

use super::console;
use super::destinations::refuse_to_replace_input;
use super::options::{PatternArg, ViewArgs, WorldArgs};
use super::progress::{Progress, advance};
use super::start::generations_to_start;
use crate::analysis::DEFAULT_CAP;
use crate::app::Preferences;
use crate::export::MAX_GIF_FPS;
use crate::film::{
    DEFAULT_GIF_FRAMES, PictureFormat, PlainSettings, RenderSettings, Renderer, SeamlessLoop, ViewMotion,
    warm_up_frames, write_cells_as_svg,
};
use crate::geom::CellRect;
use crate::host::{AtomicFile, paths};
use crate::launch::{FirstWorld, ViewOptions, usage};
use crate::life::{Topology, World, parse_generations};
use crate::monitor::DEFAULT_SIZE;
use crate::monitor_state::Aspect;
use crate::scene::{Follower, Framing, Scheme, ViewRoom, Viewport};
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

/// What the pictures show.
enum PictureKind {
    /// The screen, with or without the monitor.
    Screen(RenderSettings, ViewChooser),
    Plain(PlainSettings),
}

/// Chooses the viewport, once it is known which cells must be in the picture.
struct ViewChooser {
    room: ViewRoom,
    is_raw: bool,
    framing: Framing,
    topology: Topology,
    /// A soup is shown whole, as in the window, whatever becomes of its cells.
    soup_viewport: Option<Viewport>,
}

impl ViewChooser {
    fn new(first: &FirstWorld, settings: RenderSettings, framing: Framing, is_raw: bool) -> Self {
        let mut room = ViewRoom::whole(settings.resolution);
        // A raw picture has no monitor, and keeps its cells in rows and columns.
        if let Some((_, style)) = settings.monitor {
            room = room.for_world(&first.world, style);
        }
        let soup_viewport = first.is_soup().then(|| first.viewport(room, framing));
        Self { room, is_raw, framing, topology: first.world.topology(), soup_viewport }
    }

    fn showing(&self, cells: Option<CellRect>) -> Viewport {
        if let Some(viewport) = self.soup_viewport {
            return viewport;
        }
        let usual = if self.is_raw {
            self.room.raw_view_of_cells(cells, self.topology)
        } else {
            self.room.view_of_cells(cells, self.topology)
        };
        self.framing.applied_to(usual, cells)
    }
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
        ("--aspect", view.aspect != Aspect::default()),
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
        shows_dots: !args.raw,
        is_plain: false,
        monitor,
        fps: view.rate().fps,
        speed: view.rate().speed,
    }
}

impl PictureKind {
    /// Advances the world by `generations`, and returns a renderer that is ready to take `frames` pictures from there.
    fn at_first_frame(&self, world: &mut World, generations: u64, frames: u64) -> Result<Renderer> {
        let (scheme, speed) = match self {
            Self::Screen(settings, _) => (settings.scheme, settings.speed),
            Self::Plain(settings) => (settings.scheme, settings.speed),
        };
        // Trails and fading phosphor show the past, so the camera watches the last frames before the first picture.
        let warm_up_frames = warm_up_frames(scheme).min(generations / speed);
        let warm_up_generations = warm_up_frames * speed;
        advance(world, generations - warm_up_generations)?;

        let mut renderer = match self {
            Self::Screen(settings, views) => {
                let mut cells_to_show = None;
                if views.soup_viewport.is_none() {
                    // A camera that follows need only start in the right place.
                    let length = if views.framing.follow { 0 } else { (frames - 1).saturating_mul(speed) };
                    cells_to_show = bounds_at_both_ends(world.clone(), warm_up_generations, length)?;
                }
                Renderer::new(*settings, views.showing(cells_to_show), track(views.framing, world))
            }
            Self::Plain(settings) => {
                let mut first_shown = world.clone();
                advance(&mut first_shown, warm_up_generations)?;
                settings.renderer(&first_shown, frames)?
            }
        };
        renderer.warm_up(world, warm_up_frames)?;
        Ok(renderer)
    }

    /// Returns the loop, and the settings with which to write it.
    fn find_loop(&self, world: &mut World) -> Result<(SeamlessLoop, RenderSettings)> {
        match self {
            Self::Screen(settings, views) => {
                let view_of = |cells| views.showing(Some(cells));
                Ok((SeamlessLoop::find(world, DEFAULT_CAP, settings.speed, view_of)?, *settings))
            }
            Self::Plain(settings) => settings.find_loop(world, DEFAULT_CAP),
        }
    }
}

fn track(framing: Framing, world: &World) -> ViewMotion {
    if !framing.follow {
        return ViewMotion::Fixed;
    }
    let follower = if framing.zoom.is_some() { Follower::at_chosen_zoom(world) } else { Follower::new() };
    ViewMotion::Following(Box::new(follower))
}

/// The rectangle that holds the pattern after `until_first` generations, and also `length` generations after that.
fn bounds_at_both_ends(mut world: World, until_first: u64, length: u64) -> Result<Option<CellRect>> {
    advance(&mut world, until_first)?;
    let first = world.bounds();
    advance(&mut world, length)?;
    match (first, world.bounds()) {
        (Some(first), Some(last)) => Ok(Some(first.union(last))),
        (first, last) => Ok(first.or(last)),
    }
}
