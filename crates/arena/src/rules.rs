//! What the contestants play.

use fogbound_battleship::{Announce, BattleshipDuel, DuelRules, Ocean, Turns};
use fogbound_catalog::{Entry, Source};
use fogbound_engine::{TwoPlayerGame, TwoPlayerPresentation};

use crate::duel::Deal;
use crate::play::{self, Finished};
use crate::seat::Seat;
use crate::{ArenaError, Limits, duel};

/// A game and its kind of level, which lack only a seed.
#[derive(Debug)]
pub enum Rules {
    /// A game for one.
    Solo(Source),
    /// A duel.
    Duel(DuelRules),
}

impl Rules {
    /// The `game` of that name, on a `preset` or else on the text of a level `file`.
    ///
    /// # Errors
    /// If they give no level, or a solo game is given the rules of a duel.
    pub fn choose(
        game: &str,
        preset: Option<&str>,
        file: Option<&str>,
        turns: Option<Turns>,
        announce: Option<Announce>,
    ) -> Result<Self, ArenaError> {
        if game.eq_ignore_ascii_case(BattleshipDuel::NAME) {
            return Self::choose_duel(preset, file, turns, announce).map(Self::Duel);
        }
        let game =
            fogbound_catalog::find(game).map_err(|error| ArenaError::Refused(format!("{error}, duel")))?;
        if turns.is_some() || announce.is_some() {
            return Err(ArenaError::refused("turns and announce are only for a duel"));
        }
        let source = match file {
            Some(file) => Source::file(game, file.to_owned()),
            None => Source::preset(game, preset).map_err(ArenaError::refused)?,
        };
        source.start(0)?;
        Ok(Self::Solo(source))
    }

    /// The same for a duel. Each side places its own fleet, so the positions in a file are ignored.
    ///
    /// # Errors
    /// If they give no ocean.
    pub fn choose_duel(
        preset: Option<&str>,
        file: Option<&str>,
        turns: Option<Turns>,
        announce: Option<Announce>,
    ) -> Result<DuelRules, ArenaError> {
        let ocean = match file {
            Some(file) => file.parse().map_err(ArenaError::Level)?,
            None => Ocean::preset(preset.unwrap_or("standard")).map_err(ArenaError::refused)?,
        };
        let announce = announce.unwrap_or(Ocean::announce(&ocean));
        Ok(DuelRules { ocean: ocean.announcing(announce).into(), turns: turns.unwrap_or_default() })
    }

    /// Whether there is only one level, whatever the seed.
    pub fn is_fixed(&self) -> bool {
        matches!(self, Self::Solo(source) if source.is_fixed())
    }

    pub(crate) fn check(&self, limits: Limits) -> Result<(), ArenaError> {
        if limits.has_memory && !self.is_duel() {
            return Err(ArenaError::refused("only the computer of a duel has a memory"));
        }
        Ok(())
    }

    /// Whether two play it.
    pub fn is_duel(&self) -> bool {
        matches!(self, Self::Duel(_))
    }

    pub(crate) fn solo_game(&self) -> Option<&'static Entry> {
        if let Self::Solo(source) = self { Some(source.game()) } else { None }
    }

    pub(crate) fn game_name(&self) -> &'static str {
        self.solo_game().map_or(BattleshipDuel::NAME, Entry::name)
    }

    pub(crate) fn title(&self) -> &'static str {
        self.solo_game().map_or(BattleshipDuel::TITLE, Entry::title)
    }

    pub(crate) fn preset_name(&self) -> Option<&'static str> {
        match self {
            Self::Solo(source) => source.preset_name(),
            Self::Duel(rules) => BattleshipDuel::preset(rules),
        }
    }

    /// Plays one game. After the last, no process is kept, so that its log has all that the bot says.
    pub(crate) fn play(&self, seats: &mut [Seat], deal: Deal, is_last: bool) -> Result<Finished, ArenaError> {
        if is_last {
            seats.iter_mut().for_each(|seat| seat.limits.keeps_process = false);
        }
        match self {
            Self::Solo(source) => play::solo(source, &mut seats[0], deal.seed),
            Self::Duel(rules) => duel::play(rules, seats, deal),
        }
    }
}
