//! Games for two sides, each with secrets of its own.

pub mod conformance;
mod knowledge;
mod presentation;
mod remote;
mod review;
mod seating;
mod session;
mod versus;

use std::error::Error;
use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::knowledge::Knowledge;
pub use self::presentation::{TwoPlayerAdvisor, TwoPlayerPresentation};
pub use self::remote::{Letter, Pact, Remote};
pub use self::seating::{Opponent, Seating, Skill};
pub use self::session::{LoggedMove, TwoPlayerSession};
pub use self::versus::Versus;
use crate::{Rng, Status};

/// One of the two seats of a [`TwoPlayerGame`]. It does not say who moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// It is `1` in a record.
    One,
    /// It is `2` in a record.
    Two,
}

impl Side {
    /// The two, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// The side opposite.
    #[must_use]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    /// Its place in [`Side::BOTH`].
    pub fn index(self) -> usize {
        self as usize
    }
}

impl Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["1", "2"][self.index()])
    }
}

/// The rules of a game for two. Implement it on an empty type, and check it with [`conformance::check`].
///
/// A side may learn of the other's secrets only through events, which both sides hear.
pub trait TwoPlayerGame: Clone + Debug + Send + Sync + 'static {
    /// The lower-case word for the game in commands and records.
    const NAME: &'static str;

    /// All that both sides know before the first move. It is a JSON object, and deserializing must validate it.
    type Rules: Clone + Debug + Serialize + DeserializeOwned + Send + Sync;
    /// What changes in play, with the secrets of both sides.
    type State: Clone + Debug + PartialEq + Send + Sync;
    /// What a side does. Its one text form serves bots and records alike.
    type Action: Clone + Debug + PartialEq + Display + FromStr<Err: Error> + Send + Sync;
    /// Something that both sides are told.
    type Event: Clone + Debug + PartialEq + Serialize + Send + Sync;
    /// Why an action was refused.
    type Illegal: Error;
    /// All that one side may know.
    type View<'a>: Copy + Serialize;
    /// What one side has hidden.
    type Secrets: PartialEq + Serialize;

    /// Checks that a new game under `rules` can be played.
    ///
    /// # Errors
    /// If it cannot.
    fn check_rules(_rules: &Self::Rules) -> Result<(), Self::Illegal> {
        Ok(())
    }

    /// The position before the first move. Where the sides take turns, `first` begins.
    fn start(rules: &Self::Rules, first: Side) -> Self::State;

    /// A side that has to move, or `None` after the end. Where both may move, it is either.
    fn to_move(state: &Self::State) -> Option<Side>;

    /// What `side` may know.
    fn view(state: &Self::State, side: Side) -> Self::View<'_>;

    /// Appends actions that apply once they are [settled](Self::settle). There are none while the side must wait.
    fn legal(view: Self::View<'_>, actions: &mut Vec<Self::Action>);

    /// Draws whatever `action` leaves to chance, so that a record needs no seed.
    ///
    /// # Errors
    /// If nothing can be drawn.
    fn settle(
        _view: Self::View<'_>,
        action: Self::Action,
        _rng: &mut Rng,
    ) -> Result<Self::Action, Self::Illegal> {
        Ok(action)
    }

    /// Plays a settled `action` for `side`, and appends what happened to `events`.
    ///
    /// # Errors
    /// If the action is illegal, or the side may not move. Neither `state` nor `events` changes then.
    fn apply(
        state: &mut Self::State,
        side: Side,
        action: &Self::Action,
        events: &mut Vec<Self::Event>,
    ) -> Result<(), Self::Illegal>;

    /// Whether `side` has won or lost.
    fn status(state: &Self::State, side: Side) -> Status;

    /// What `side` has hidden. A [`TwoPlayerSession`] offers it only after the end.
    fn reveal(state: &Self::State, side: Side) -> Self::Secrets;

    /// Whether the other side never learns what this action was.
    fn is_secret(action: &Self::Action) -> bool;

    /// A secret action that the other side could have made, drawn to fit `view`. A bounded search may find none.
    fn guess_secret(view: Self::View<'_>, rng: &mut Rng) -> Option<Self::Action>;

    /// A game that fits all that one side knows, with the other's secrets drawn afresh, for searching without cheating.
    ///
    /// It tries [guesses](Self::guess_secret) until one fits. That search is bounded, so it may give `None`.
    fn resample(known: &Knowledge<'_, Self>, rng: &mut Rng) -> Option<TwoPlayerSession<Self>> {
        known.guess_until_one_fits(rng)
    }

    /// For play on two devices, where each side starts with one secret action: an action in place of the one that the
    /// other device keeps. It gives these `answers` in order. A move that needs one more waits, with no events, and
    /// the other side is then to move. A move whose answer cannot be true is illegal.
    fn stand_in(_answers: &[String]) -> Option<Self::Action> {
        None
    }

    /// What the side of `view` answers to the move that has just caused `events`. It is one line.
    fn answer(_rules: &Self::Rules, _view: Self::View<'_>, _events: &[Self::Event]) -> String {
        String::new()
    }
}
