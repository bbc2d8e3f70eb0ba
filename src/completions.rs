//! `fogbound completions`

use std::io::{self, Write};

use clap::CommandFactory;

use crate::Cli;
use crate::failure::Outcome;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

pub(crate) fn run(args: &Args) -> Outcome {
    // The generator panics if it cannot write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "fogbound", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
