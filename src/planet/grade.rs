//! `fogbound planet grade`

use std::ffi::OsString;

use fogbound_grader::{Grader, Language, Suite};
use fogbound_planet::Mode;

use crate::failure::{Failure, Outcome};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    Basic,
    Extension,
    Both,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The part of the exercise
    mode: Part,
    #[command(flatten)]
    options: crate::grade::Options,
    /// Overlook colours and spacing
    #[arg(long)]
    ignore_style: bool,
    /// The only language to look for [default: Python. For one submission with no --out or --gradescope, Java will do too]
    #[arg(long, value_parser = ["python", "java"], conflicts_with = "command")]
    language: Option<String>,
    /// The program to run, with its arguments and no shell. {mode} stands for the mode [default: the
    /// student's StrangePlanet.py or StrangePlanet.java]
    #[arg(last = true, conflicts_with = "autograder")]
    command: Vec<OsString>,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let (word, modes): (_, &[Mode]) = match args.mode {
        Part::Basic => ("basic", &[Mode::Basic]),
        Part::Extension => ("extension", &[Mode::Extension]),
        Part::Both => ("both", &[Mode::Basic, Mode::Extension]),
    };
    let mut words = vec!["planet", "grade", word];
    words.extend(args.ignore_style.then_some("--ignore-style"));
    words.extend(args.language.iter().flat_map(|language| ["--language", language]));
    let language = match args.language.as_deref() {
        Some("java") => Some(Language::Java),
        Some(_) => Some(Language::Python),
        // Every student is given a finished program in Java.
        None => args.options.gives_marks().then_some(Language::Python),
    };
    if language == Some(Language::Java) && args.options.kit.is_some() {
        return Err(Failure::refused("the kit is for Python, so leave out --language java"));
    }
    let strictness = |grader: Grader| grader.ignore_style(args.ignore_style).language(language);
    args.options.run(
        &words,
        &args.command,
        40,
        |random, seed, rubric| Suite::planet(modes, random, seed, rubric),
        strictness,
    )
}
