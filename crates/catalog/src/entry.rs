//! A game as a value, so that one can be chosen at run time.

use fogbound_engine::{
    BuiltInPlayer, FileError, LevelError, Presentation, Preset, Record, RecordError, Session,
};

use crate::any_session::AnySession;
use crate::built_in::BuiltIn;
use crate::position::Rulebook;

type Started<E> = Result<Box<dyn AnySession>, E>;

/// One game of the catalog.
#[derive(Debug)]
pub struct Entry {
    rulebook: Rulebook,
    summary: &'static str,
    presets: &'static [Preset],
    default_preset: &'static str,
    ladder: &'static [&'static str],
    daily_week: [&'static str; 7],
    ranked_by_par: &'static [&'static str],
    slips: &'static [(&'static str, &'static str)],
    signs: &'static [(char, &'static str)],
    has_puzzles: bool,
    at_puzzle: fn(u8, u64) -> Option<Box<dyn AnySession>>,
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
            ladder: G::LADDER,
            daily_week: G::DAILY_WEEK,
            ranked_by_par: G::RANKED_BY_PAR,
            slips: G::SLIPS,
            signs: G::SIGNS,
            has_puzzles: G::PUZZLE_PRESET.is_some(),
            at_puzzle: |grade, seed| Some(Box::new(Session::<G>::at_puzzle(grade, seed)?)),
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

    /// The presets that the apps lead to after the lessons, easiest first.
    pub fn ladder(&self) -> &'static [&'static str] {
        self.ladder
    }

    /// The daily level's preset on each day of the week, from Monday.
    pub fn daily_week(&self) -> [&'static str; 7] {
        self.daily_week
    }

    /// Whether wins on this preset rank by the difference from par.
    pub fn ranks_by_par(&self, preset: &str) -> bool {
        self.ranked_by_par.contains(&preset)
    }

    /// The kinds of bad move, each as its stored word and what a player reads.
    pub fn slips(&self) -> &'static [(&'static str, &'static str)] {
        self.slips
    }

    /// As [`Presentation::SIGNS`].
    pub fn signs(&self) -> &'static [(char, &'static str)] {
        self.signs
    }

    /// Whether it draws puzzles.
    pub fn has_puzzles(&self) -> bool {
        self.has_puzzles
    }

    /// As [`Session::at_puzzle`].
    pub fn at_puzzle(&self, grade: u8, seed: u64) -> Option<Box<dyn AnySession>> {
        (self.at_puzzle)(grade, seed)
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
