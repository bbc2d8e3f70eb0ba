//! A game as a value, so that one can be chosen at run time.

use fogbound_engine::{Advisor, FileError, GameId, LevelError, Player, Preset, Record, RecordError, Session};

use crate::{AnySession, BuiltIn};

type Started<E> = Result<Box<dyn AnySession>, E>;

/// One game of the catalog.
#[derive(Debug)]
pub struct Entry {
    name: &'static str,
    title: &'static str,
    summary: &'static str,
    presets: &'static [Preset],
    default_preset: &'static str,
    generate: fn(&str, u64) -> Started<LevelError>,
    parse: fn(&str, u64) -> Started<FileError>,
    open: fn(&Record) -> Started<RecordError>,
    players: fn() -> Vec<&'static str>,
    player: fn(&str) -> Option<BuiltIn>,
}

impl Entry {
    pub(crate) const fn of<G: Advisor>() -> Self {
        Self {
            name: G::NAME,
            title: G::TITLE,
            summary: G::SUMMARY,
            presets: G::PRESETS,
            default_preset: G::DEFAULT_PRESET,
            generate: |preset, seed| Ok(Box::new(Session::<G>::generate(preset, seed)?)),
            parse: |text, seed| Ok(Box::new(Session::<G>::new(G::parse(text, seed)?))),
            open: |record| Ok(Box::new(Session::<G>::from_record(record)?)),
            players: Player::<G>::names,
            player: BuiltIn::find::<G>,
        }
    }

    /// The word for the game in commands, IDs and records.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The name that players see.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// One sentence that tells a newcomer the aim.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// Its kinds of level, in the order to offer them.
    pub fn presets(&self) -> &'static [Preset] {
        self.presets
    }

    /// The preset to use when none is asked for.
    pub fn default_preset(&self) -> &'static str {
        self.default_preset
    }

    /// The ID of today's daily level: the default preset, with the local date as its seed.
    pub fn daily_id(&self) -> GameId {
        GameId::new(self.name, self.default_preset, crate::clock::daily_seed())
            .expect("the conformance kit checks the names")
    }

    /// Starts the level of a preset and a seed.
    ///
    /// # Errors
    /// If there is no such preset.
    pub fn generate(&self, preset: &str, seed: u64) -> Result<Box<dyn AnySession>, LevelError> {
        (self.generate)(preset, seed)
    }

    /// Starts the level in a file's text.
    ///
    /// # Errors
    /// If the text is not a playable level.
    pub fn parse(&self, text: &str, seed: u64) -> Result<Box<dyn AnySession>, FileError> {
        (self.parse)(text, seed)
    }

    /// The names of its built-in players.
    pub fn players(&self) -> Vec<&'static str> {
        (self.players)()
    }

    /// The built-in player called `name`, in any letter case.
    pub fn player(&self, name: &str) -> Option<BuiltIn> {
        (self.player)(name)
    }

    pub(crate) fn open(&self, record: &Record) -> Started<RecordError> {
        (self.open)(record)
    }
}
