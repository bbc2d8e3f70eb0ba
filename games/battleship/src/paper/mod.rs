//! A game played on paper or in another app: its rules, and what the player has been told. **This is a stored
//! format.**

mod advice;
mod choices;
mod rules;

use std::sync::Arc;

use fogbound_engine::{Game, Notation, text};
use serde::{Deserialize, Serialize};

pub use self::advice::PaperAdvice;
pub use self::choices::Choice;
pub use self::rules::PaperRules;
use crate::{Battleship, Chart, MAX_SIDE, Ocean, OceanError, Report, ShipClass, Square};

/// Why rules or an entry were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PaperError {
    /// The ocean cannot be played.
    #[error(transparent)]
    Ocean(#[from] OceanError),
    /// This ship has no size.
    #[error("{0} needs a size after it; write the fleet as 5 4 3 3 2, or as Carrier 5, Destroyer 2")]
    NoSize(String),
    /// This is not a [`Choice::answer`] for that square.
    #[error("{0} cannot happen on that square")]
    Answer(String),
}

/// The entries are kept even if they cannot all be true, so that the player can put them right.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct PaperGame {
    rules: PaperRules,
    ocean: Arc<Ocean>,
    /// In the order entered, each with its [`Choice::answer`].
    entries: Vec<(Report, String)>,
}

#[derive(Serialize, Deserialize)]
struct Written {
    rules: PaperRules,
    /// Each a row, a column and an answer.
    #[serde(deserialize_with = "entries")]
    entries: Vec<(u8, u8, String)>,
}

fogbound_engine::list_limit!(entries, MAX_SIDE as usize * MAX_SIDE as usize);

impl From<PaperGame> for Written {
    fn from(game: PaperGame) -> Self {
        let entries =
            game.entries.into_iter().map(|(Report { square, .. }, answer)| (square.row, square.col, answer));
        Self { rules: game.rules, entries: entries.collect() }
    }
}

impl TryFrom<Written> for PaperGame {
    type Error = PaperError;

    fn try_from(Written { rules, entries }: Written) -> Result<Self, PaperError> {
        let mut game = Self::new(rules)?;
        entries.iter().try_for_each(|(row, col, answer)| game.enter(Square::new(*row, *col), answer))?;
        Ok(game)
    }
}

impl Default for PaperGame {
    fn default() -> Self {
        let ocean = Ocean::preset(Battleship::DEFAULT_PRESET).expect("the default preset exists");
        Self { rules: (&ocean).into(), ocean: Arc::new(ocean), entries: Vec::new() }
    }
}

impl PaperGame {
    /// A game with no entries.
    ///
    /// # Errors
    /// If the rules do not make an ocean.
    pub fn new(rules: PaperRules) -> Result<Self, PaperError> {
        Ok(Self { ocean: Arc::new(rules.ocean()?), rules, entries: Vec::new() })
    }

    /// The same entries under other rules, but for those outside the new ocean. A ship that the new fleet
    /// lacks is told by its size, or not at all.
    ///
    /// # Errors
    /// If the rules do not make an ocean.
    pub fn with_rules(&self, rules: PaperRules) -> Result<Self, PaperError> {
        let mut game = Self::new(rules)?;
        for (report, answer) in &self.entries {
            let size_in = |ocean: &Ocean, report: Report| {
                ocean.ships().get(report.suspects(ocean).trailing_zeros() as usize).map(ShipClass::size)
            };
            let (size, bare) =
                (size_in(&self.ocean, *report), report.told.outcome().to_string().to_lowercase());
            let means_the_same =
                |new: Report| report.named_ship().is_none() || size_in(&game.ocean, new) == size;
            let kept = choices::report_of(&game.ocean, report.square, answer).is_some_and(means_the_same);
            let by_size = size.map(|size| format!("{bare} {size}"));
            let answers = [kept.then(|| answer.clone()), by_size, Some(bare)];
            answers.iter().flatten().find(|answer| game.enter(report.square, answer).is_ok());
        }
        Ok(game)
    }

    /// The rules as they were given.
    pub fn rules(&self) -> &PaperRules {
        &self.rules
    }

    /// Notes what happened on `square`, in place of any earlier entry for it.
    ///
    /// # Errors
    /// If `answer` is not a [`Choice::answer`] for that square.
    pub fn enter(&mut self, square: Square, answer: &str) -> Result<(), PaperError> {
        let report = choices::report_of(&self.ocean, square, answer);
        let entry = (report.ok_or_else(|| PaperError::Answer(text::quote(answer)))?, answer.to_owned());
        match self.entries.iter_mut().find(|(earlier, _)| earlier.square == square) {
            Some(earlier) => *earlier = entry,
            None => self.entries.push(entry),
        }
        Ok(())
    }

    /// Takes back the entry for `square`, if there is one.
    pub fn erase(&mut self, square: Square) {
        self.entries.retain(|(report, _)| report.square != square);
    }

    /// The entries as they stand, whether they can be true or not.
    pub fn chart(&self) -> Chart {
        Chart::after(&self.ocean, &self.reports())
    }

    /// The entries as sentences, in the order entered.
    pub fn story(&self, notation: Notation) -> Vec<String> {
        self.entries.iter().map(|(report, _)| report.event(&self.ocean).in_words(notation)).collect()
    }

    /// The answers to offer.
    pub fn choices(&self, notation: Notation) -> Vec<Choice> {
        choices::offered(&self.chart(), notation)
    }

    /// Why there may be no answer to offer, as a sentence.
    pub fn why_no_choice(&self) -> &'static str {
        choices::why_none(self.rules.announce)
    }

    fn reports(&self) -> Vec<Report> {
        self.entries.iter().map(|&(report, _)| report).collect()
    }
}
