//! A friend's score to beat.

use std::cmp::Ordering;

use fogbound_catalog::AnySession;
use fogbound_engine::Name;
use serde::{Deserialize, Serialize};

/// It is stored with the save, as JSON. The greater is the harder to beat.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Challenge {
    merit: i64,
    name: Name,
    score: String,
    assisted: bool,
}

impl Challenge {
    /// `None` unless the game is won.
    pub(crate) fn of(game: &dyn AnySession) -> Option<Self> {
        let (name, score) = (game.name().clone(), game.score()?);
        Some(Self { name, merit: score.merit(), score: score.to_string(), assisted: game.is_assisted() })
    }

    /// How `game` stands against it, in a sentence.
    pub(crate) fn standing(&self, game: &dyn AnySession) -> String {
        let name = if self.name == Name::default() { "Your friend" } else { self.name.as_str() };
        let score = format!("{}{}", self.score, if self.assisted { ", with help" } else { "" });
        let verdict = match game.score().map(|own| own.merit().cmp(&self.merit)) {
            _ if !game.status().is_over() => "Can you beat that?",
            Some(Ordering::Greater) => "You did better!",
            Some(Ordering::Equal) => "You did just as well.",
            _ => "You did not beat that.",
        };
        format!("{name} won this level: {score}. {verdict}")
    }
}
