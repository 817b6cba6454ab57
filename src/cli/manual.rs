//! Help that is made from the definitions of the flags and keys: the list of keys, completions and the man page.

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use super::console;
use crate::app::help_rows;

pub const SUMMARY: &str = "Conway's Game of Life on an emulated VGA monitor";

pub const EXAMPLES: &str = "  life13h --cells 4000 --fps 10                 watch a soup; R reseeds, F1 helps
  life13h gosper-gun                            open a built-in pattern, or a file
  life13h --cells 0                             draw on an empty board
  life13h run acorn --until-stable --census     say what a pattern becomes
  life13h identify gosper-gun                   say what it is
  life13h render pulsar --frames 3 -o p.gif     make a picture, with no display
  life13h search --soups 1000 --find pulsar     look through many soups";

/// The columns that a man page has room for inside its margins.
const MAN_PAGE_WIDTH: usize = 72;

/// What `--help` begins with.
pub fn about() -> String {
    format!("{SUMMARY}\n\nExamples:\n{EXAMPLES}")
}

pub fn key_list() -> String {
    let mut list = String::from("Keys in the window:");
    for (keys, label) in help_rows() {
        list += &format!("\n  {keys:16}{label}");
    }
    list
}

pub fn print_completions(mut command: Command, shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "life13h", &mut script);
    console::print(script)
}

/// Prints one page, with a section for each command in place of a page for each.
pub fn print_man_page(command: Command) -> Result<()> {
    let mut command = command.about(SUMMARY).disable_help_subcommand(true);
    command.build();
    let man = Man::new(command.clone());
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    page.extend(verbatim_section("EXAMPLES", EXAMPLES));
    man.render_options_section(&mut page)?;
    for subcommand in command.get_subcommands() {
        let title = format!("\"LIFE13H {}\"", subcommand.get_name().to_uppercase());
        let help = subcommand.clone().term_width(MAN_PAGE_WIDTH).render_help();
        page.extend(verbatim_section(&title, &help.to_string()));
    }
    page.extend(verbatim_section("KEYS", &key_list()));
    console::print(page)
}

/// A section in roff whose lines are not filled. A bare `-` would be printed as a hyphen, which cannot be pasted as a flag.
fn verbatim_section(title: &str, text: &str) -> Vec<u8> {
    format!(".SH {title}\n.nf\n{}\n.fi\n", text.replace('-', "\\-")).into_bytes()
}
