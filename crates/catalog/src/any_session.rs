//! A single game with its types erased: actions go in as text.

use std::any::Any;

use fogbound_engine::{
    Advice, Budget, Game, GameId, Name, Notation, Presentation, Preset, Puzzle, Refusal, Score, Session,
};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::entry::Entry;
use crate::position::{self, Position};
use crate::table::Order;

/// One field of [`Position::snapshot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// A [`Session`] of any game. Most methods do what the session's, or its [`Presentation`]'s, of that name does.
#[allow(missing_docs, clippy::missing_errors_doc, reason = "documented there")]
pub trait AnySession: Position {
    fn play(&mut self, text: &str) -> Result<(), Refusal>;
    /// Carries out an order. If the rules forbid it, nothing changes.
    fn apply(&mut self, order: &Order) -> Result<(), Refusal>;
    fn sign(&mut self, name: Name, started: i64);
    fn use_notation(&mut self, notation: Notation);
    fn mark_assisted(&mut self);
    fn hint(&mut self, budget: &Budget<'_>) -> Option<Advice<String>>;
    fn score(&self) -> Option<Score>;
    fn legal(&self) -> Vec<String>;
    fn id(&self) -> Option<&GameId>;
    fn started(&self) -> i64;
    fn goal(&self) -> Option<String>;
    fn headline(&self) -> Option<String>;
    fn sketch(&self) -> String;
    fn why_no_win(&self) -> Option<String>;
    fn pose(&self, slip: Option<&str>) -> Option<Puzzle<'_>>;
    fn overlay(&self, budget: &Budget<'_>) -> Option<Box<RawValue>>;
    fn refuses_mark(&self, row: u16, col: u16) -> Option<&'static str>;
    fn character_name(&self) -> Option<Name>;

    /// A copy that goes its own way.
    fn duplicate(&self) -> Box<dyn AnySession>;
    /// A game that starts from this view with its secrets drawn afresh, or `None` as for [`Game::resample`].
    ///
    /// It is for searching: it has no ID, undo stops at its start, and its record never opens.
    fn resample(&self, seed: u64) -> Option<Box<dyn AnySession>>;
    /// One field of the snapshot, without the cost of the others.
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
        crate::find(self.rulebook().name).expect("the game is in the catalog")
    }

    /// The preset of its ID. It panics as `entry` does.
    pub fn preset(&self) -> Option<&'static Preset> {
        Preset::find(self.entry().presets(), self.id()?.preset()).ok()
    }
}

impl<G: Presentation> AnySession for Session<G> {
    fn play(&mut self, text: &str) -> Result<(), Refusal> {
        Session::play(self, text).map(drop).map_err(|error| self.refusal(error))
    }

    fn apply(&mut self, order: &Order) -> Result<(), Refusal> {
        match order {
            Order::Play(action) => AnySession::play(self, action)?,
            Order::Undo => self.undo().map_err(Refusal::new)?,
            Order::Redo => self.redo().map(drop).map_err(Refusal::new)?,
            Order::Restart if self.position() == 0 => {
                return Err(Refusal::new("the game is at its start already"));
            }
            Order::Restart => self.restart(),
            Order::Assist if self.status().is_over() => return Err(Refusal::new("the game is over")),
            Order::Assist => self.mark_assisted(),
            Order::Export => self.note_export(self.status()),
            Order::Computer => return Err(Refusal::new("the computer does not play in this game")),
        }
        Ok(())
    }

    fn sign(&mut self, name: Name, started: i64) {
        Session::sign(self, name, started);
    }

    fn use_notation(&mut self, notation: Notation) {
        Session::use_notation(self, notation);
    }

    fn mark_assisted(&mut self) {
        Session::mark_assisted(self);
    }

    fn hint(&mut self, budget: &Budget<'_>) -> Option<Advice<String>> {
        let advice = self.hint_within(budget)?;
        Some(Advice::new(advice.action.to_string(), advice.why).pointing_at(advice.evidence))
    }

    fn score(&self) -> Option<Score> {
        Session::score(self)
    }

    fn legal(&self) -> Vec<String> {
        Session::legal(self).iter().map(ToString::to_string).collect()
    }

    fn id(&self) -> Option<&GameId> {
        Session::id(self)
    }

    fn started(&self) -> i64 {
        Session::started(self)
    }

    fn goal(&self) -> Option<String> {
        G::goal(self.view())
    }

    fn headline(&self) -> Option<String> {
        G::headline(self.events())
    }

    fn sketch(&self) -> String {
        G::sketch(self.view())
    }

    fn why_no_win(&self) -> Option<String> {
        G::why_no_win(self.view())
    }

    fn pose(&self, slip: Option<&str>) -> Option<Puzzle<'_>> {
        G::pose(self.view(), slip.and_then(|slip| slip.parse().ok()).as_ref())
    }

    fn overlay(&self, budget: &Budget<'_>) -> Option<Box<RawValue>> {
        G::overlay(self.view(), budget).map(position::json)
    }

    fn refuses_mark(&self, row: u16, col: u16) -> Option<&'static str> {
        G::refuses_mark(self.view(), row, col)
    }

    fn character_name(&self) -> Option<Name> {
        G::character_name(self.view())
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
}
