//! `life13h check`: marks answers to a challenge.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::console;
use super::destinations::is_stdin;
use super::start::{link_fragment, load};
use crate::formats::challenge::{BUILT_IN_CHALLENGES, Challenge, Course};
use crate::formats::{LoadedPattern, RuleSearch, has_zip_extension, printable};
use crate::host::{RuleFolders, files, listing, paths};
use crate::judge::{Verdict, judge};
use crate::launch::AppOptions;
use crate::launch::link::Link;
use crate::life::Pattern;

/// Answers are looked for this many folders deep, which allows for a zip with a folder for each pupil.
const DEEPEST_FOLDER: usize = 3;
/// The reasons line up, unless a name is longer than this.
const WIDEST_NAME: usize = 40;

#[derive(clap::Args)]
pub struct CheckArgs {
    /// A challenge's file or link, or the name of a built-in one
    challenge: PathBuf,
    /// Files that each hold a whole board before it has run, or folders or zips of such files
    #[arg(required = true, value_name = "ANSWER")]
    answers: Vec<PathBuf>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
}

struct MarkedAnswer {
    file: String,
    verdict: Verdict,
}

pub fn run(args: &CheckArgs) -> Result<ExitCode> {
    let rule_folders = RuleFolders::with(&[]);
    let rules = rule_folders.search(None);
    let challenge = read_challenge(&args.challenge, &rules)?;

    let mut marked = Vec::new();
    for argument in &args.answers {
        for path in answers_at(argument, DEEPEST_FOLDER) {
            // A folder of answers may hold the challenge too.
            if path != *argument && same_file::is_same_file(&path, &args.challenge).unwrap_or(false) {
                continue;
            }
            let verdict = match read_answer(&path, &rules) {
                Ok(answer) => mark(&challenge, answer)?,
                Err(error) => Verdict::refusal(format!("it cannot be read: {}", error.root_cause())),
            };
            marked.push(MarkedAnswer { file: path.to_string_lossy().into(), verdict });
        }
    }
    console::print(if args.json { to_json(&marked) } else { to_text(&marked) })?;
    let have_all_passed = marked.iter().all(|answer| answer.verdict.has_passed);
    Ok(if have_all_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn mark(challenge: &Challenge, answer: LoadedPattern) -> Result<Verdict> {
    if answer.course.is_some() {
        return Ok(Verdict::refusal(
            "this is a challenge, and not an answer; Save writes an answer as .rle".into(),
        ));
    }
    let mut verdict = judge(challenge, &answer.pattern, &mut |_| true).context("interrupted")?;
    for warning in answer.warnings {
        verdict.reason += &format!(" (warning: {warning})");
    }
    Ok(verdict)
}

fn read_challenge(argument: &Path, rules: &RuleSearch) -> Result<Arc<Challenge>> {
    let name = argument.to_string_lossy();
    let course = if let Some(fragment) = link_fragment(argument) {
        Link::parse(fragment, AppOptions::with_seed(0))?.into_first_world(rules)?.0.course
    } else if files::is_file(argument) || is_stdin(argument) {
        load(argument, rules)?.course
    } else if let Some(course) = Course::built_in_at(&name) {
        Some(course)
    } else if argument.is_dir() {
        bail!("{} is a folder; name one challenge in it", paths::shown(argument));
    } else {
        let names: Vec<_> = BUILT_IN_CHALLENGES.iter().map(|&(name, _)| name).collect();
        bail!(
            "{}: no such file or built-in challenge; those are {}",
            paths::shown(argument),
            names.join(", ")
        );
    };
    let course =
        course.with_context(|| format!("{} is a pattern, and not a challenge", paths::shown(argument)))?;
    ensure!(
        !has_zip_extension(&name) || course.challenges().len() == 1,
        "{} holds several challenges; add one to its path",
        paths::shown(argument)
    );
    Ok(course.present().clone())
}

/// The files in a folder or a zip. Any other path stands for itself, as does a folder with none.
fn answers_at(path: &Path, depth: usize) -> Vec<PathBuf> {
    let mut answers = Vec::new();
    if depth > 0
        && let Ok(listing) = listing::list(path)
    {
        for entry in listing.entries.iter().filter(|entry| entry.location.name != "..") {
            let inner_path = path.join(paths::path_of(&entry.location).file_name().unwrap_or_default());
            if entry.is_folder {
                answers.extend(answers_at(&inner_path, depth - 1));
            } else {
                answers.push(inner_path);
            }
        }
    }
    if answers.is_empty() { vec![path.into()] } else { answers }
}

fn read_answer(path: &Path, rules: &RuleSearch) -> Result<LoadedPattern> {
    ensure!(!path.is_dir(), "this folder is empty, or over {DEEPEST_FOLDER} folders deep");
    if let Some(fragment) = link_fragment(path) {
        let (first, _) = Link::parse(fragment, AppOptions::with_seed(0))?.into_first_world(rules)?;
        let loaded = LoadedPattern::new(Pattern::of(&first.world, Default::default()));
        return Ok(LoadedPattern { warnings: first.warnings, course: first.course, ..loaded });
    }
    // A name is never taken for a built-in pattern here, since a file that is missing must be reported.
    if is_stdin(path) { load(path, rules) } else { files::load(path, rules) }
}

fn to_json(marked: &[MarkedAnswer]) -> String {
    let mut results = Vec::new();
    for MarkedAnswer { file, verdict } in marked {
        results.push(json!({"file": file, "passed": verdict.has_passed, "reason": verdict.reason, "score": verdict.score}));
    }
    format!("{}\n", json!({"results": Value::from(results)}))
}

fn to_text(marked: &[MarkedAnswer]) -> String {
    let width = marked.iter().map(|answer| answer.file.chars().count()).max().unwrap_or(0).min(WIDEST_NAME);
    let mut text = String::new();
    for MarkedAnswer { file, verdict } in marked {
        let mark = if verdict.has_passed { "pass" } else { "FAIL" };
        let score = verdict.score.map_or(String::new(), |score| format!("score {score}; "));
        text += &format!("{mark}  {:width$}  {score}{}\n", printable(file), printable(&verdict.reason));
    }
    text
}
