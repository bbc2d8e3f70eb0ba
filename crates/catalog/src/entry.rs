//! A game as a value, so that one can be chosen at run time.

use fogbound_engine::{
    Budget, BuiltInPlayer, FileError, GameId, LevelError, Name, Presentation, Preset, Record, RecordError,
    Session, Symbol,
};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::{AnySession, BuiltIn, Host};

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
    rules: &'static [&'static str],
    legend: &'static [Symbol],
    overlay_name: Option<&'static str>,
    in_words: fn(&str) -> Option<String>,
    recognizes_file: fn(&str) -> bool,
    score_figures: fn(i64) -> Vec<(&'static str, i64)>,
    goal: fn(&dyn AnySession) -> Option<String>,
    headline: fn(&dyn AnySession) -> Option<String>,
    extras: fn(&dyn AnySession) -> Option<Box<RawValue>>,
    overlay: fn(&dyn AnySession, &Budget<'_>) -> Option<Box<RawValue>>,
    refuses_mark: fn(&dyn AnySession, u16, u16) -> Option<&'static str>,
    character_name: fn(&dyn AnySession) -> Option<Name>,
    typescript: fn() -> Vec<String>,
}

impl Entry {
    pub(crate) const fn of<G: Presentation>() -> Self {
        Self {
            name: G::NAME,
            title: G::TITLE,
            summary: G::SUMMARY,
            presets: G::PRESETS,
            default_preset: G::DEFAULT_PRESET,
            generate: |preset, seed| Ok(Box::new(Session::<G>::generate(preset, seed)?)),
            parse: |text, seed| Ok(Box::new(Session::<G>::new(G::parse(text, seed)?))),
            open: |record| Ok(Box::new(Session::<G>::from_record(record)?)),
            players: BuiltInPlayer::<G>::names,
            player: BuiltIn::find::<G>,
            rules: G::RULES,
            legend: G::LEGEND,
            overlay_name: G::OVERLAY,
            in_words: |action| Some(G::in_words(&action.parse().ok()?)),
            recognizes_file: G::recognizes_file,
            score_figures: G::score_figures,
            goal: |game| G::goal(game.downcast::<G>()?.view()),
            headline: |game| G::headline(game.downcast::<G>()?.events()),
            extras: |game| json(G::extras(game.downcast::<G>()?.view())),
            overlay: |game, budget| json(G::overlay_within(game.downcast::<G>()?.view(), budget)),
            refuses_mark: |game, row, col| G::refuses_mark(game.downcast::<G>()?.view(), row, col),
            character_name: |game| G::character_name(game.downcast::<G>()?.view()),
            // The site has no use for this code, and is smaller without it.
            typescript: if cfg!(target_family = "wasm") { Vec::new } else { G::typescript },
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
    #[cfg(feature = "system")]
    pub fn daily_id(&self) -> GameId {
        self.daily_id_on(&crate::System)
    }

    /// The ID of the daily level, on the date that `host` gives.
    pub fn daily_id_on(&self, host: &impl Host) -> GameId {
        GameId::new(self.name, self.default_preset, host.today())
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

    /// The rules in brief, a paragraph each.
    pub fn rules(&self) -> &'static [&'static str] {
        self.rules
    }

    /// What the things on its board mean.
    pub fn legend(&self) -> &'static [Symbol] {
        self.legend
    }

    /// The name of the advisor's overlay, if it has one.
    pub fn overlay_name(&self) -> Option<&'static str> {
        self.overlay_name
    }

    /// An action's text as a player would say it, such as "go up" for `U`.
    pub fn in_words(&self, action: &str) -> String {
        (self.in_words)(action).unwrap_or_else(|| action.to_owned())
    }

    /// The figures that a win's merit is made of, each with its name.
    pub fn score_figures(&self, merit: i64) -> Vec<(&'static str, i64)> {
        (self.score_figures)(merit)
    }

    #[doc(hidden)]
    pub fn typescript(&self) -> Vec<String> {
        (self.typescript)()
    }

    pub(crate) fn open(&self, record: &Record) -> Started<RecordError> {
        (self.open)(record)
    }
}

fn json(value: Option<impl Serialize>) -> Option<Box<RawValue>> {
    Some(serde_json::value::to_raw_value(&value?).expect("what a game shows is plain data"))
}

/// Each does what the [`Presentation`] method of its name does, and panics as `entry` does.
#[allow(missing_docs, reason = "documented on Presentation")]
impl dyn AnySession {
    pub fn goal(&self) -> Option<String> {
        (self.entry().goal)(self)
    }

    pub fn headline(&self) -> Option<String> {
        (self.entry().headline)(self)
    }

    pub fn extras(&self) -> Option<Box<RawValue>> {
        (self.entry().extras)(self)
    }

    pub fn overlay(&self) -> Option<Box<RawValue>> {
        self.overlay_within(&Budget::default())
    }

    pub fn overlay_within(&self, budget: &Budget<'_>) -> Option<Box<RawValue>> {
        (self.entry().overlay)(self, budget)
    }

    pub fn refuses_mark(&self, row: u16, col: u16) -> Option<&'static str> {
        (self.entry().refuses_mark)(self, row, col)
    }

    pub fn character_name(&self) -> Option<Name> {
        (self.entry().character_name)(self)
    }
}
