//! A game as a value, so that one can be chosen at run time.

use fogbound_engine::{
    BuiltInPlayer, FileError, GameId, LevelError, Presentation, Preset, Record, RecordError, Session,
};

use crate::any_session::AnySession;
use crate::built_in::BuiltIn;
use crate::host::Host;
use crate::position::Rulebook;

type Started<E> = Result<Box<dyn AnySession>, E>;

/// One game of the catalog.
#[derive(Debug)]
pub struct Entry {
    rulebook: Rulebook,
    summary: &'static str,
    presets: &'static [Preset],
    default_preset: &'static str,
    generate: fn(&str, u64) -> Started<LevelError>,
    parse: fn(&str, u64) -> Started<FileError>,
    open: fn(&Record) -> Started<RecordError>,
    players: fn() -> Vec<&'static str>,
    player: fn(&str) -> Option<BuiltIn>,
    overlay_name: Option<&'static str>,
    recognizes_file: fn(&str) -> bool,
    score_figures: fn(i64) -> Vec<(&'static str, i64)>,
    pub(crate) typescript: fn() -> Vec<String>,
}

impl Entry {
    pub(crate) const fn of<G: Presentation>() -> Self {
        Self {
            rulebook: Rulebook::of::<G>(),
            summary: G::SUMMARY,
            presets: G::PRESETS,
            default_preset: G::DEFAULT_PRESET,
            generate: |preset, seed| Ok(Box::new(Session::<G>::generate(preset, seed)?)),
            parse: |text, seed| Ok(Box::new(Session::<G>::new(G::parse(text, seed)?))),
            open: |record| Ok(Box::new(Session::<G>::from_record(record)?)),
            players: BuiltInPlayer::<G>::names,
            player: BuiltIn::find::<G>,
            overlay_name: G::OVERLAY,
            recognizes_file: G::recognizes_file,
            score_figures: G::score_figures,
            typescript: G::typescript,
        }
    }

    /// The word for the game in commands, IDs and records.
    pub fn name(&self) -> &'static str {
        self.rulebook.name
    }

    /// The name that players see.
    pub fn title(&self) -> &'static str {
        self.rulebook.title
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

    /// The ID of the daily level: the default preset, with the date that `host` gives as its seed.
    pub fn daily_id(&self, host: &dyn Host) -> GameId {
        GameId::new(self.name(), self.default_preset, host.today())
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

    /// Whether `text` is meant to be one of its level files, valid or not.
    pub fn recognizes_file(&self, text: &str) -> bool {
        (self.recognizes_file)(text)
    }

    /// The names of its built-in players.
    pub fn players(&self) -> Vec<&'static str> {
        (self.players)()
    }

    /// The built-in player called `name`, in any letter case.
    pub fn player(&self, name: &str) -> Option<BuiltIn> {
        (self.player)(name)
    }

    /// What it is called, and how it is played.
    pub fn rulebook(&self) -> Rulebook {
        self.rulebook
    }

    /// The name of the advisor's overlay, if it has one.
    pub fn overlay_name(&self) -> Option<&'static str> {
        self.overlay_name
    }

    /// The figures that a win's merit is made of, each with its name.
    pub fn score_figures(&self, merit: i64) -> Vec<(&'static str, i64)> {
        (self.score_figures)(merit)
    }

    pub(crate) fn open(&self, record: &Record) -> Started<RecordError> {
        (self.open)(record)
    }
}
