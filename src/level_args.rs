//! The arguments that choose a game and a level, shared by the commands that start one.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use fogbound_battleship::{BattleshipDuel, Duel};
use fogbound_catalog::{Bot, Entry, GAMES, Host, Source, StartError, System};
use fogbound_engine::{GameId, LevelError, Opponent, Seating, TwoPlayerGame, TwoPlayerPresentation};

use crate::duel::DuelArgs;
use crate::failure::{Failure, Outcome};
use crate::input::TextFile;

/// Reads a GAME argument, and lists the games in help and completions.
pub(crate) fn game_parser() -> impl TypedValueParser<Value = &'static Entry> {
    PossibleValuesParser::new(GAMES.iter().map(|game| PossibleValue::new(game.name()).help(game.title())))
        .try_map(|name| fogbound_catalog::find(&name))
}

/// As [`game_parser`], with the duel. It gives the name.
pub(crate) fn bot_game_parser() -> PossibleValuesParser {
    let games = GAMES
        .iter()
        .map(|game| (game.name(), game.title()))
        .chain([(BattleshipDuel::NAME, BattleshipDuel::TITLE)]);
    PossibleValuesParser::new(games.map(|(name, title)| PossibleValue::new(name).help(title)))
}

#[derive(clap::Args)]
pub(crate) struct LevelArgs {
    /// The kind of level, such as hard or lesson-1 [default: the game's own]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["id", "file"])]
    preset: Option<String>,
    /// Settles the level's chance [default: a new one]
    #[arg(long, value_name = "N", conflicts_with = "id")]
    seed: Option<u64>,
    /// A game ID, such as planet:hard:42
    #[arg(long, conflicts_with = "file")]
    pub(crate) id: Option<GameId>,
    /// A map, ocean or scenario file
    #[arg(long)]
    file: Option<PathBuf>,
}

impl LevelArgs {
    /// The game that the ID names.
    pub(crate) fn game_of_id(&self) -> Outcome<&'static Entry> {
        fogbound_catalog::find(self.id.as_ref().map_or("", GameId::game)).map_err(Failure::refused)
    }

    pub(crate) fn draws_seed(&self) -> bool {
        self.seed.is_none() && self.id.is_none()
    }

    /// A bot's duel against the computer.
    pub(crate) fn duel_bot(&self, duel: &DuelArgs) -> Outcome<Bot> {
        if self.id.is_some() {
            return Err(Failure::refused("a duel has no game ID; use --preset and --seed"));
        }
        let rules = duel.rules(self.preset.as_deref(), self.file.as_deref())?;
        let (names, seed) =
            ([Bot::name(), duel.skill().player_name()], self.seed.unwrap_or_else(|| System.draw_secret()));
        let seating = Seating::new(names, Opponent::Computer(duel.skill()), seed);
        let game = Duel::new(rules, seating, System.now());
        Ok(Bot::against_computer(game.map_err(Failure::refused)?.into(), seed))
    }

    /// Calls `start` with the source and the seed asked for, and blames the file for what is its fault.
    pub(crate) fn start<T>(
        &self,
        game: &'static Entry,
        start: impl FnOnce(Source, u64) -> Result<T, StartError>,
    ) -> Outcome<T> {
        if let Some(id) = self.id.as_ref().filter(|id| id.game() != game.name()) {
            let found = id.game().to_owned();
            return Err(Failure::refused(LevelError::OtherGame { expected: game.name(), found }));
        }
        let file = self.file.as_deref().map(TextFile::read).transpose()?;
        let preset = self.id.as_ref().map(GameId::preset).or(self.preset.as_deref());
        let source = match &file {
            Some(file) => Source::file(game, file.text.clone()),
            None => Source::preset(game, preset).map_err(Failure::refused)?,
        };
        let seed = self.id.as_ref().map(GameId::seed).or(self.seed).unwrap_or_else(|| source.fresh_seed());
        start(source, seed).map_err(|error| match (error, &file) {
            (StartError::File(error), Some(file)) => file.blame(&error),
            (error, _) => Failure::refused(error),
        })
    }
}
