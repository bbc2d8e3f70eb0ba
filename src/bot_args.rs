//! How `eval` and `tournament` run bots.

use std::time::Duration;

use crate::input::seconds;

#[derive(clap::Args)]
#[command(next_help_heading = "Running the bots")]
pub(crate) struct BotArgs {
    /// How long a bot may take over a move [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) timeout: Option<Duration>,
    /// The extra time for a process's first move [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) startup: Option<Duration>,
    /// Let one process play game after game, in place of starting one for each
    #[arg(long)]
    pub(crate) keep_process: bool,
    /// In duels, let hard remember its earlier duels with each opponent
    #[arg(long)]
    pub(crate) memory: bool,
    /// How many games to play at once [default: one for each core, or one for eval --keep-process]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
}
