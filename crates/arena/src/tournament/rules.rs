//! What a tournament's contestants play.

use fogbound_battleship::{BattleshipDuel, Duel, DuelRules, Ocean};
use fogbound_catalog::{Entry, EntryForTwo, Source, now, read_text};
use fogbound_engine::{Name, Opponent, Rng, Seating, Side, TwoPlayerGame, text};

use super::Settings;
use crate::play::{self, GameResult};
use crate::seat::Seat;
use crate::{ArenaError, Contestant};

#[derive(Debug)]
pub(super) enum Rules {
    Solo(Source),
    Duel(DuelRules),
}

impl Rules {
    /// Also gives words that differ whenever the rules do.
    pub(super) fn new(settings: &Settings) -> Result<(Self, String), ArenaError> {
        let Settings { game, preset, level, turns, announce, .. } = settings;
        let games = "planet, battleship, encounter or duel";
        let game = game.as_deref().ok_or_else(|| {
            ArenaError::Refused(format!("say which game to play, with --game or in the file: {games}"))
        })?;
        if preset.is_some() && level.is_some() {
            return Err(ArenaError::refused("give a preset or a level file, but not both"));
        }
        let file =
            level.as_deref().map(|path| read_text(path, text::MAX_FILE_BYTES).map_err(ArenaError::at(path)));
        let file = file.transpose()?;
        if game.eq_ignore_ascii_case(BattleshipDuel::NAME) {
            let ocean = match file {
                Some(file) => file.parse().map_err(ArenaError::Level)?,
                None => {
                    Ocean::preset(preset.as_deref().unwrap_or("standard")).map_err(ArenaError::refused)?
                }
            };
            let announce = announce.unwrap_or(Ocean::announce(&ocean));
            let (ocean, turns) = (ocean.announcing(announce), turns.unwrap_or_default());
            let identity = serde_json::json!([ocean, turns]).to_string();
            return Ok((Self::Duel(DuelRules { ocean: ocean.into(), turns }), identity));
        }
        let game =
            fogbound_catalog::find(game).map_err(|error| ArenaError::Refused(format!("{error}, duel")))?;
        if turns.is_some() || announce.is_some() {
            return Err(ArenaError::refused("turns and announce are only for a duel"));
        }
        let source = match &file {
            Some(file) => Source::file(game, file.clone()),
            None => Source::preset(game, preset.as_deref()).map_err(ArenaError::refused)?,
        };
        source.start(0)?;
        let identity = serde_json::json!([game.name(), source.preset_name(), file]).to_string();
        Ok((Self::Solo(source), identity))
    }

    pub(super) fn solo_game(&self) -> Option<&'static Entry> {
        if let Self::Solo(source) = self { Some(source.game()) } else { None }
    }

    pub(super) fn built_in(&self, name: &str) -> Result<Contestant, ArenaError> {
        match self {
            Self::Solo(source) => Contestant::built_in(source.game(), name),
            Self::Duel(_) => Contestant::computer(EntryForTwo::of::<BattleshipDuel>(), name),
        }
    }

    /// Plays game number `round` of these seats. Gives a result for each, and the record.
    pub(super) fn play(
        &self,
        seats: &mut [Seat],
        seed: u64,
        round: u32,
    ) -> Result<(Vec<GameResult>, String), ArenaError> {
        // A record holds its game's seed. That must not give away the next one.
        let draw = |seed, stream: u32| Rng::stream(seed, stream.into()).next_u64();
        match self {
            Self::Solo(source) => {
                let (result, session) = play::solo(source, &mut seats[0], draw(seed, round))?;
                Ok((vec![result], session.record().to_json()))
            }
            Self::Duel(rules) => {
                // Each pair has seeds of its own, so that a contestant's duels are independent of each other.
                let letters = seats.iter().flat_map(|seat| seat.contestant.name.chars());
                let seed = draw(letters.map(u32::from).fold(seed, draw), round);
                let begin = |names| {
                    let mut seating = Seating::new(names, Opponent::Local, seed);
                    seating.first = Side::BOTH[round as usize % 2];
                    Duel::new(rules.clone(), seating, now())
                };
                // Long names can clash once they are cut short.
                let unnamed = |_| {
                    begin(["Side one", "Side two"].map(|name| name.parse::<Name>().expect("it is plain")))
                };
                let duel = begin([0, 1].map(|side| seats[side].contestant.short_name())).or_else(unnamed);
                play::versus(duel.map_err(ArenaError::refused)?, seats)
            }
        }
    }
}
