//! `fogbound bot`

use std::io::{self, Write};

use fogbound_catalog::{Bot, DuelBot};

use crate::duel::DuelArgs;
use crate::failure::{Failure, Outcome};
use crate::input::read_line;
use crate::level_args::{BotGame, LevelArgs, bot_game_parser};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game to play
    #[arg(value_parser = bot_game_parser(), ignore_case = true)]
    game: BotGame,
    #[command(flatten)]
    level: LevelArgs,
    #[command(flatten)]
    duel: DuelArgs,
}

pub(crate) fn run(args: &Args) -> Outcome {
    match args.game {
        BotGame::Solo(game) => {
            args.duel.check_unused()?;
            let mut bot = args.level.start(game, Bot::new)?;
            converse(bot.opening(), |line| bot.answer(line))
        }
        BotGame::Duel => {
            let mut bot = DuelBot::new(args.level.duel_terms(&args.duel)?).map_err(Failure::refused)?;
            converse(bot.opening(), |line| bot.answer(line))
        }
    }
}

fn converse(opening: String, mut answer: impl FnMut(&str) -> Option<String>) -> Outcome {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let mut send =
        |answer: String| output.write_all((answer + "\n").as_bytes()).and_then(|()| output.flush());
    send(opening)?;
    while let Some(line) = read_line(&mut input, Bot::MAX_LINE)? {
        answer(&line).map(&mut send).transpose()?;
    }
    Ok(())
}
