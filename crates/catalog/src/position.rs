//! One seat's game with its types erased: all that the seat may know, as text and JSON.

use std::any::Any;
use std::fmt::Debug;

use fogbound_engine::{
    Budget, Game, GameId, Name, Notation, Presentation, Record, Refusal, Review, ReviewedMove, Score,
    Session, Status, Symbol, TwoPlayerPresentation,
};
use serde::Serialize;
use serde_json::value::RawValue;
use ts_rs::TS;

use crate::any_session::AnySession;

/// What a game is called, and how it is played.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Rulebook {
    /// Its word in commands, IDs and records.
    pub name: &'static str,
    /// The name that players see.
    pub title: &'static str,
    /// The rules in brief, a paragraph each.
    pub rules: &'static [&'static str],
    /// What the things on its board mean.
    pub legend: &'static [Symbol],
}

impl Rulebook {
    pub(crate) const fn of<G: Presentation>() -> Self {
        Self { name: G::NAME, title: G::TITLE, rules: G::RULES, legend: G::LEGEND }
    }

    pub(crate) const fn for_two<G: TwoPlayerPresentation>() -> Self {
        Self { name: G::NAME, title: G::TITLE, rules: G::RULES, legend: G::LEGEND }
    }
}

/// A single game, one game of a match, or one side of a game for two.
pub trait Position: Any + Debug + Send + Sync {
    /// Its game.
    fn rulebook(&self) -> Rulebook;
    /// Its player.
    fn name(&self) -> &Name;
    /// Whether that player has won or lost.
    fn status(&self) -> Status;
    /// Whether they have had help.
    fn is_assisted(&self) -> bool;
    /// How many of their moves stand. A secret move, such as placing a fleet, does not count.
    fn position(&self) -> usize;
    /// Those moves as text, and then any that are undone, after skipping `first` of them.
    fn moves_from(&self, first: usize) -> Vec<String>;
    /// Up to `moves` of the last that stand, oldest first: each one's number, and what it did in words.
    fn story(&self, moves: usize) -> Vec<(usize, String)>;
    /// Why it has ended, if it has.
    fn ending(&self) -> Option<String>;
    /// How its sentences name squares.
    fn notation(&self) -> Notation;
    /// An action's text as a player would say it, such as "go up" for `U`.
    fn in_words(&self, action: &str) -> Option<String>;

    /// The position as the bot protocol tells it: `status`, `view`, `legal` and `events`; `level` if asked for; and
    /// after the end `secrets`.
    fn snapshot(&self, with_level: bool) -> Box<RawValue>;
    /// What a drawing needs besides that.
    fn extras(&self) -> Option<Box<RawValue>>;

    /// A copy that has gone back to just after so many `moves`, if more stand.
    fn at(&self, moves: usize) -> Box<dyn Position>;
    /// As [`Session::review_showing`].
    fn review(
        &self,
        budget: &Budget<'_>,
        go_on: &mut dyn FnMut() -> bool,
        show: &mut dyn FnMut(&ReviewedMove),
    ) -> Option<Review>;
    /// The verdict that `action` would get after so many `moves`. Resigning gets none.
    ///
    /// # Errors
    /// If it could not have been played there.
    fn judge(&self, moves: usize, action: &str, budget: &Budget<'_>)
    -> Result<Option<ReviewedMove>, Refusal>;

    /// The game as data. It holds every secret.
    fn record(&self) -> Record;
    /// Its slot at the table that its record opens as.
    fn slot_in_record(&self) -> usize {
        0
    }
    /// The same game, unless it is a side of a game for two.
    fn session(&self) -> Option<&dyn AnySession> {
        None
    }
}

impl dyn Position {
    /// The position with its types, for an app that draws it.
    pub fn downcast<T: Position>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

/// The bot protocol's position.
#[derive(Serialize)]
pub(crate) struct Snapshot<'a, Level, View, Event, Ending> {
    pub(crate) status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) level: Option<Level>,
    pub(crate) view: View,
    pub(crate) legal: Vec<String>,
    pub(crate) events: &'a [Event],
    #[serde(flatten)]
    pub(crate) ending: Option<Ending>,
}

pub(crate) fn json(value: impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(&value).expect("what a game shows is plain data")
}

impl<G: Presentation> Position for Session<G> {
    fn rulebook(&self) -> Rulebook {
        Rulebook::of::<G>()
    }

    fn name(&self) -> &Name {
        Session::name(self)
    }

    fn status(&self) -> Status {
        Session::status(self)
    }

    fn is_assisted(&self) -> bool {
        Session::is_assisted(self)
    }

    fn position(&self) -> usize {
        Session::position(self)
    }

    fn moves_from(&self, first: usize) -> Vec<String> {
        self.moves().iter().skip(first).map(ToString::to_string).collect()
    }

    fn story(&self, moves: usize) -> Vec<(usize, String)> {
        Session::story(self, moves)
    }

    fn ending(&self) -> Option<String> {
        Session::ending(self)
    }

    fn notation(&self) -> Notation {
        Session::notation(self)
    }

    fn in_words(&self, action: &str) -> Option<String> {
        let action = action.parse().ok()?;
        Some(match <G as Game>::SQUARE_WORDS {
            Some(words) => (words.action)(&action, self.notation()),
            None => G::in_words(&action),
        })
    }

    fn snapshot(&self, with_level: bool) -> Box<RawValue> {
        #[derive(Serialize)]
        struct Ending<'a, Secrets> {
            secrets: Secrets,
            id: Option<&'a GameId>,
            score: Option<Score>,
        }
        json(Snapshot {
            status: self.status(),
            level: with_level.then(|| G::setting(self.view())),
            view: self.view(),
            legal: AnySession::legal(self),
            events: self.events(),
            ending: self.secrets().map(|secrets| Ending { secrets, id: self.id(), score: self.score() }),
        })
    }

    fn extras(&self) -> Option<Box<RawValue>> {
        G::extras(self.view()).map(json)
    }

    fn at(&self, moves: usize) -> Box<dyn Position> {
        let mut copy = self.clone();
        if moves < self.position() {
            // The last move is played forwards, for its events.
            copy.seek(moves.saturating_sub(1));
            copy.seek(moves);
        }
        Box::new(copy)
    }

    fn review(
        &self,
        budget: &Budget<'_>,
        go_on: &mut dyn FnMut() -> bool,
        show: &mut dyn FnMut(&ReviewedMove),
    ) -> Option<Review> {
        self.review_showing(budget, go_on, show)
    }

    fn judge(
        &self,
        moves: usize,
        action: &str,
        budget: &Budget<'_>,
    ) -> Result<Option<ReviewedMove>, Refusal> {
        let mut before = self.clone();
        before.seek(moves.min(self.position()));
        AnySession::play(&mut before.clone(), action)?;
        Ok(action.parse().ok().and_then(|action| before.review_action_within(&action, budget)))
    }

    fn record(&self) -> Record {
        Session::record(self)
    }

    fn session(&self) -> Option<&dyn AnySession> {
        Some(self)
    }
}
