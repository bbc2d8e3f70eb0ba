//! Where levels come from.

use fogbound_engine::{FileError, Game, GameId, LevelError, Name, Preset};

use crate::UnknownGame;
use crate::any_session::AnySession;
use crate::entry::Entry;
use crate::host::Host;

/// A game and a kind of level for it, which lacks only a seed.
#[derive(Clone, Debug)]
pub struct Source {
    game: &'static Entry,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Origin {
    Preset(&'static Preset),
    File(String),
}

/// Why a [`Source`] gave no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// An ID names no game.
    #[error(transparent)]
    Game(#[from] UnknownGame),
    /// The generator failed.
    #[error(transparent)]
    Level(#[from] LevelError),
    /// The file is at fault.
    #[error(transparent)]
    File(#[from] FileError),
}

impl Source {
    /// The preset called `name`, or the game's default.
    ///
    /// # Errors
    /// If the game has no such preset.
    pub fn preset(game: &'static Entry, name: Option<&str>) -> Result<Self, LevelError> {
        let preset = Preset::find(game.presets(), name.unwrap_or(game.default_preset()))?;
        Ok(Self { game, origin: Origin::Preset(preset) })
    }

    /// The game and the preset that `id` names.
    ///
    /// # Errors
    /// If either does not exist.
    pub fn of_id(id: &GameId) -> Result<Self, StartError> {
        Ok(Self::preset(crate::find(id.game())?, Some(id.preset()))?)
    }

    /// A level file's text, which is checked when a game starts.
    pub fn file(game: &'static Entry, text: String) -> Self {
        Self { game, origin: Origin::File(text) }
    }

    /// The game.
    pub fn game(&self) -> &'static Entry {
        self.game
    }

    /// The name of the preset, unless it is a file.
    pub fn preset_name(&self) -> Option<&'static str> {
        if let Origin::Preset(preset) = self.origin { Some(preset.name()) } else { None }
    }

    /// Whether it is a preset with one level, whatever the seed.
    pub fn is_fixed(&self) -> bool {
        matches!(self.origin, Origin::Preset(preset) if !preset.is_seeded())
    }

    /// A seed for a player who gave none: a new one, or 0 where it makes no difference.
    #[cfg(feature = "system")]
    pub fn fresh_seed(&self) -> u64 {
        self.seed_from(&crate::System)
    }

    fn seed_from(&self, host: &dyn Host) -> u64 {
        if self.is_fixed() { 0 } else { host.draw_seed() }
    }

    /// Starts a game for the player called `name`, now, with a fresh seed unless one is given.
    ///
    /// # Errors
    /// As for [`Source::start`].
    #[cfg(feature = "system")]
    pub fn begin(&self, seed: Option<u64>, name: Name) -> Result<Box<dyn AnySession>, StartError> {
        self.begin_on(&crate::System, seed, name)
    }

    /// Starts a game for the player called `name`, with the time and, unless one is given, a seed from `host`.
    ///
    /// # Errors
    /// As for [`Source::start`].
    pub fn begin_on(
        &self,
        host: &dyn Host,
        seed: Option<u64>,
        name: Name,
    ) -> Result<Box<dyn AnySession>, StartError> {
        let mut session = self.start(seed.unwrap_or_else(|| self.seed_from(host)))?;
        session.sign(name, host.now());
        Ok(session)
    }

    /// The level alone, for a caller that plays too many to afford a session for each.
    ///
    /// # Errors
    /// As for [`Source::start`].
    ///
    /// # Panics
    /// If `G` is not this source's game.
    pub fn level<G: Game>(&self, seed: u64) -> Result<G::Level, StartError> {
        assert_eq!(G::NAME, self.game.name());
        Ok(match &self.origin {
            Origin::Preset(preset) => G::generate(preset.name(), seed)?,
            Origin::File(text) => G::parse(text, seed)?,
        })
    }

    /// Starts a game that is nobody's.
    ///
    /// # Errors
    /// If the file is not a playable level.
    pub fn start(&self, seed: u64) -> Result<Box<dyn AnySession>, StartError> {
        Ok(match &self.origin {
            Origin::Preset(preset) => self.game.generate(preset.name(), seed)?,
            Origin::File(text) => self.game.parse(text, seed)?,
        })
    }
}
