//! Help that is made from the definitions: the list of keys, completions and the man page.

use anyhow::Result;
use clap::CommandFactory;
use clap_mangen::Man;

use super::{Cli, console};
use crate::app::help_rows;

pub fn key_list() -> String {
    help_rows()
        .fold("Keys in the window:".into(), |list, (keys, label)| format!("{list}\n  {keys:16}{label}"))
}

pub fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "life13h", &mut script);
    console::print(script)
}

/// One page, with a section for each command in place of a page for each.
pub fn man_page() -> Result<()> {
    let (summary, examples) = super::EXAMPLES.split_once("\n\nExamples:\n").unwrap_or_default();
    let mut command = Cli::command().about(summary).disable_help_subcommand(true);
    command.build();
    let (man, mut page) = (Man::new(command.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    let verbatim = |title: &str, text: &str| {
        format!(".SH {title}\n.nf\n{}\n.fi\n", text.replace('-', "\\-")).into_bytes()
    };
    page.extend(verbatim("EXAMPLES", examples));
    man.render_options_section(&mut page)?;
    for subcommand in command.get_subcommands_mut() {
        let title = format!("\"LIFE13H {}\"", subcommand.get_name().to_uppercase());
        page.extend(verbatim(&title, &subcommand.clone().term_width(72).render_help().to_string()));
    }
    page.extend(verbatim("KEYS", &key_list()));
    console::print(page)
}
