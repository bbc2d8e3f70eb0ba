//! `fogbound bot`

use std::io::{self, Write};

use fogbound_catalog::{Bot, Entry};

use crate::failure::Outcome;
use crate::input::read_line;
use crate::level_args::{LevelArgs, game_parser};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game to play
    #[arg(value_parser = game_parser(), ignore_case = true)]
    game: &'static Entry,
    #[command(flatten)]
    level: LevelArgs,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let mut bot = args.level.start(args.game, Bot::new)?;
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let mut send =
        |answer: String| output.write_all((answer + "\n").as_bytes()).and_then(|()| output.flush());
    send(bot.opening())?;
    while let Some(line) = read_line(&mut input, Bot::MAX_LINE)? {
        if let Some(answer) = bot.answer(&line) {
            send(answer)?;
        }
    }
    Ok(())
}
