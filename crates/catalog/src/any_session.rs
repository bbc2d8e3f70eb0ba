//! A session with its game's types erased: actions go in as text, and positions come out as JSON.

use std::any::Any;
use std::fmt::{Debug, Display};

use fogbound_engine::{
    Advice, Advisor, Budget, Game, GameId, Name, Preset, Record, Review, ReviewedMove, Score, Session,
    Status, text,
};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::Entry;

/// Why a session did nothing, as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    pub(crate) fn new(reason: impl Display) -> Self {
        Self(reason.to_string())
    }
}

/// One field of [`AnySession::snapshot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// The public part that never changes.
    Level,
    /// The public part that does.
    View,
    /// What the last move caused.
    Events,
    /// What was hidden, which is null until the end.
    Secrets,
}

mod sealed {
    /// Keeps other crates from implementing `AnySession`, so that it can gain methods.
    pub trait Sealed {}
    impl<G: fogbound_engine::Game> Sealed for fogbound_engine::Session<G> {}
}

/// A [`Session`] of any game. Each method does what the session's method of that name does.
#[allow(missing_docs, reason = "documented on Session")]
pub trait AnySession: sealed::Sealed + Any + Debug + Send + Sync {
    fn play(&mut self, text: &str) -> Result<(), Refusal>;
    fn undo(&mut self) -> Result<(), Refusal>;
    fn redo(&mut self) -> Result<(), Refusal>;
    fn restart(&mut self);
    fn sign(&mut self, name: Name, started: i64);
    fn status(&self) -> Status;
    fn score(&self) -> Option<Score>;
    fn legal(&self) -> Vec<String>;
    fn position(&self) -> usize;
    fn id(&self) -> Option<&GameId>;
    fn name(&self) -> &Name;
    fn record(&self) -> Record;
    fn hint(&mut self) -> Option<Advice<String>> {
        self.hint_within(&Budget::default())
    }
    fn hint_within(&mut self, budget: &Budget<'_>) -> Option<Advice<String>>;
    fn review(&self, go_on: &mut dyn FnMut() -> bool) -> Option<Review> {
        self.review_within(&Budget::unlimited(), go_on)
    }
    fn review_within(&self, budget: &Budget<'_>, go_on: &mut dyn FnMut() -> bool) -> Option<Review> {
        self.review_showing(budget, go_on, &mut |_| {})
    }
    fn review_showing(
        &self,
        budget: &Budget<'_>,
        go_on: &mut dyn FnMut() -> bool,
        show: &mut dyn FnMut(&ReviewedMove),
    ) -> Option<Review>;
    fn review_action(&self, action: &str) -> Option<ReviewedMove> {
        self.review_action_within(action, &Budget::default())
    }
    fn review_action_within(&self, action: &str, budget: &Budget<'_>) -> Option<ReviewedMove>;
    fn ending(&self) -> Option<String>;
    fn seek(&mut self, position: usize);
    fn story(&self, moves: usize) -> Vec<(usize, String)>;
    fn started(&self) -> i64;
    fn is_assisted(&self) -> bool;
    fn mark_assisted(&mut self);
    fn note_export(&mut self, status: Status);

    /// The game's [`Game::NAME`].
    fn game(&self) -> &'static str;
    /// How many moves there are, the undone ones included.
    fn move_count(&self) -> usize;
    /// Those moves as text, after skipping `first` of them.
    fn moves_from(&self, first: usize) -> Vec<String>;
    /// A copy that goes its own way.
    fn duplicate(&self) -> Box<dyn AnySession>;
    /// A game that starts from this view with its secrets drawn afresh, or `None` as for [`Game::resample`].
    ///
    /// It is for searching: it has no ID, undo stops at its start, and its record never opens.
    fn resample(&self, seed: u64) -> Option<Box<dyn AnySession>>;

    /// The position as the bot protocol tells it: `status`, `view`, `legal` and `events`; `level` if asked
    /// for; and after the end `secrets`, `id` and `score`.
    fn snapshot(&self, with_level: bool) -> Box<RawValue>;
    /// One field of that, without the cost of the others.
    fn part(&self, part: Part) -> Value;
}

impl dyn AnySession {
    /// The session with its types, if it is of the game `G`.
    pub fn downcast<G: Game>(&self) -> Option<&Session<G>> {
        (self as &dyn Any).downcast_ref()
    }

    /// Its game in the catalog.
    ///
    /// # Panics
    /// If it is of a game that the catalog lacks.
    pub fn entry(&self) -> &'static Entry {
        crate::find(self.game()).expect("the game is in the catalog")
    }

    /// The preset of its ID. It panics as `entry` does.
    pub fn preset(&self) -> Option<&'static Preset> {
        Preset::find(self.entry().presets(), self.id()?.preset()).ok()
    }

    /// A sentence on what to do: a lesson's own, or the game's. It panics as `entry` does.
    pub fn aim(&self) -> String {
        let lesson = self.preset().filter(|preset| !preset.is_seeded());
        text::sentence(lesson.map_or(self.entry().summary(), Preset::summary))
    }
}

#[derive(Serialize)]
struct Snapshot<'a, G: Game, Setting> {
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<Setting>,
    view: G::View<'a>,
    legal: Vec<String>,
    events: &'a [G::Event],
    #[serde(flatten)]
    ending: Option<Ending<'a, G::Secrets>>,
}

#[derive(Serialize)]
struct Ending<'a, Secrets> {
    secrets: Secrets,
    id: Option<&'a GameId>,
    score: Option<Score>,
}

impl<G: Advisor> AnySession for Session<G> {
    fn play(&mut self, text: &str) -> Result<(), Refusal> {
        Session::play(self, text).map(drop).map_err(Refusal::new)
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        Session::undo(self).map_err(Refusal::new)
    }

    fn redo(&mut self) -> Result<(), Refusal> {
        Session::redo(self).map(drop).map_err(Refusal::new)
    }

    fn restart(&mut self) {
        Session::restart(self);
    }

    fn sign(&mut self, name: Name, started: i64) {
        Session::sign(self, name, started);
    }

    fn status(&self) -> Status {
        Session::status(self)
    }

    fn score(&self) -> Option<Score> {
        Session::score(self)
    }

    fn legal(&self) -> Vec<String> {
        Session::legal(self).iter().map(ToString::to_string).collect()
    }

    fn position(&self) -> usize {
        Session::position(self)
    }

    fn id(&self) -> Option<&GameId> {
        Session::id(self)
    }

    fn record(&self) -> Record {
        Session::record(self)
    }

    fn name(&self) -> &Name {
        Session::name(self)
    }

    fn hint_within(&mut self, budget: &Budget<'_>) -> Option<Advice<String>> {
        Session::hint_within(self, budget)
            .map(|advice| Advice::new(advice.action.to_string(), advice.why).pointing_at(advice.evidence))
    }

    fn review_showing(
        &self,
        budget: &Budget<'_>,
        go_on: &mut dyn FnMut() -> bool,
        show: &mut dyn FnMut(&ReviewedMove),
    ) -> Option<Review> {
        Session::review_showing(self, budget, go_on, show)
    }

    fn review_action_within(&self, action: &str, budget: &Budget<'_>) -> Option<ReviewedMove> {
        Session::review_action_within(self, &action.parse().ok()?, budget)
    }

    fn ending(&self) -> Option<String> {
        Session::ending(self)
    }

    fn seek(&mut self, position: usize) {
        Session::seek(self, position);
    }

    fn story(&self, moves: usize) -> Vec<(usize, String)> {
        Session::story(self, moves)
    }

    fn started(&self) -> i64 {
        Session::started(self)
    }

    fn is_assisted(&self) -> bool {
        Session::is_assisted(self)
    }

    fn mark_assisted(&mut self) {
        Session::mark_assisted(self);
    }

    fn note_export(&mut self, status: Status) {
        Session::note_export(self, status);
    }

    fn game(&self) -> &'static str {
        G::NAME
    }

    fn move_count(&self) -> usize {
        self.moves().len()
    }

    fn moves_from(&self, first: usize) -> Vec<String> {
        self.moves().iter().skip(first).map(ToString::to_string).collect()
    }

    fn duplicate(&self) -> Box<dyn AnySession> {
        Box::new(self.clone())
    }

    fn resample(&self, seed: u64) -> Option<Box<dyn AnySession>> {
        Some(Box::new(Session::resample(self, seed)?))
    }

    fn part(&self, part: Part) -> Value {
        match part {
            Part::Level => json!(G::setting(self.view())),
            Part::View => json!(self.view()),
            Part::Events => json!(self.events()),
            Part::Secrets => json!(self.secrets()),
        }
    }

    fn snapshot(&self, with_level: bool) -> Box<RawValue> {
        let snapshot = Snapshot::<G, _> {
            status: self.status(),
            level: with_level.then(|| G::setting(self.view())),
            view: self.view(),
            legal: AnySession::legal(self),
            events: self.events(),
            ending: self.secrets().map(|secrets| Ending { secrets, id: self.id(), score: self.score() }),
        };
        serde_json::value::to_raw_value(&snapshot).expect("what a game shows is plain data")
    }
}
