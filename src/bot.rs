//! `fogbound bot`

use std::io::{self, Write};

use fogbound_catalog::Bot;

use crate::duel::DuelArgs;
use crate::failure::Outcome;
use crate::input::read_line;
use crate::level_args::{LevelArgs, bot_game_parser};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game to play
    #[arg(value_parser = bot_game_parser(), ignore_case = true)]
    game: String,
    #[command(flatten)]
    level: LevelArgs,
    #[command(flatten)]
    duel: DuelArgs,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let mut bot = match fogbound_catalog::find(&args.game) {
        Ok(game) => {
            args.duel.check_unused()?;
            args.level.start(game, Bot::new)?
        }
        Err(_) => args.level.duel_bot(&args.duel)?,
    };
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let mut send =
        |answer: String| output.write_all((answer + "\n").as_bytes()).and_then(|()| output.flush());
    send(bot.opening())?;
    while let Some(line) = read_line(&mut input, Bot::MAX_LINE)? {
        bot.answer(&line).map(&mut send).transpose()?;
    }
    Ok(())
}
