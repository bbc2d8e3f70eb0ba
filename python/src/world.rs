//! A game in play with its types erased: a real one, or one whose secrets were drawn afresh.

use std::any::Any;

use fogbound_battleship::Chart;
use fogbound_engine::{Advice, Move, Record, Rng, Score, Session, Status};
use pyo3::PyResult;
use serde_json::{Value, json};

use crate::errors;
use crate::tasks::{Observation, Shape, Task};

/// What the two kinds do differently.
trait Line: Clone + Send + Sync + 'static {
    type Game: Task;

    fn view(&self) -> <Self::Game as fogbound_engine::Game>::View<'_>;
    fn status(&self) -> Status;
    fn score(&self) -> Option<Score>;
    fn secrets(&self) -> Value;
    fn play(&mut self, action: &str) -> PyResult<()>;
    fn undo(&mut self) -> PyResult<()>;
    fn events(&self) -> Value;
    fn moves(&self) -> Vec<String>;
}

impl<G: Task> Line for Session<G> {
    type Game = G;

    fn view(&self) -> G::View<'_> {
        Session::view(self)
    }

    fn status(&self) -> Status {
        Session::status(self)
    }

    fn score(&self) -> Option<Score> {
        Session::score(self)
    }

    fn secrets(&self) -> Value {
        json!(Session::secrets(self))
    }

    fn play(&mut self, action: &str) -> PyResult<()> {
        Session::play(self, action).map(drop).map_err(errors::illegal)
    }

    fn undo(&mut self) -> PyResult<()> {
        Session::undo(self).map_err(errors::illegal)
    }

    fn events(&self) -> Value {
        json!(Session::events(self))
    }

    fn moves(&self) -> Vec<String> {
        Session::moves(self)[..self.position()].iter().map(Move::to_string).collect()
    }
}

/// A game that starts from a resampled state. No level leads there, so it has no record.
struct Supposed<G: Task> {
    start: G::State,
    state: G::State,
    actions: Vec<G::Action>,
    events: Vec<G::Event>,
}

impl<G: Task> Clone for Supposed<G> {
    fn clone(&self) -> Self {
        let Self { start, state, actions, events } = self;
        Self { start: start.clone(), state: state.clone(), actions: actions.clone(), events: events.clone() }
    }
}

impl<G: Task> Line for Supposed<G> {
    type Game = G;

    fn view(&self) -> G::View<'_> {
        G::view(&self.state)
    }

    fn status(&self) -> Status {
        G::status(&self.state)
    }

    fn score(&self) -> Option<Score> {
        G::score(&self.state)
    }

    fn secrets(&self) -> Value {
        json!(G::status(&self.state).is_over().then(|| G::reveal(&self.state)))
    }

    fn play(&mut self, action: &str) -> PyResult<()> {
        let (action, mut events) = (action.trim().parse().map_err(errors::illegal)?, Vec::new());
        G::apply(&mut self.state, &action, &mut events).map_err(errors::illegal)?;
        self.actions.push(action);
        self.events = events;
        Ok(())
    }

    fn undo(&mut self) -> PyResult<()> {
        self.actions.pop().ok_or_else(|| errors::illegal("there is nothing to undo since the resampling"))?;
        self.state = self.start.clone();
        let replayed =
            self.actions.iter().try_for_each(|action| G::apply(&mut self.state, action, &mut self.events));
        self.events.clear();
        replayed.map_err(errors::illegal)
    }

    fn events(&self) -> Value {
        json!(self.events)
    }

    fn moves(&self) -> Vec<String> {
        self.actions.iter().map(ToString::to_string).collect()
    }
}

/// The parts of a position that are given as JSON.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Level,
    View,
    Events,
    Score,
    Secrets,
}

pub(crate) trait World: Any + Send + Sync {
    fn game(&self) -> &'static str;
    fn standing(&self) -> Status;
    fn legal(&self) -> Vec<String>;
    fn apply(&mut self, action: &str) -> PyResult<()>;
    fn take_back(&mut self) -> PyResult<()>;
    fn played(&self) -> Vec<String>;
    fn json(&self, part: Part) -> Value;
    fn advise(&self) -> Option<Advice<String>>;
    fn chart(&self) -> Option<&Chart>;
    fn observe(&self) -> (Shape, Vec<u8>, Vec<f32>);
    fn render(&self) -> String;
    fn resample(&self, seed: u64) -> Option<Box<dyn World>>;
    fn duplicate(&self) -> Box<dyn World>;
    /// `None` if it was resampled.
    fn record(&self) -> Option<Record>;
    /// The same for the player's eyes, which before the end counts as help.
    fn export(&mut self) -> Option<Record>;
    fn note_help(&mut self);
}

impl<G: Task, L: Line<Game = G>> World for L {
    fn game(&self) -> &'static str {
        G::NAME
    }

    fn standing(&self) -> Status {
        self.status()
    }

    fn legal(&self) -> Vec<String> {
        let mut actions = Vec::new();
        if !self.status().is_over() {
            G::legal(self.view(), &mut actions);
        }
        actions.iter().map(ToString::to_string).collect()
    }

    fn apply(&mut self, action: &str) -> PyResult<()> {
        self.play(action)
    }

    fn take_back(&mut self) -> PyResult<()> {
        self.undo()
    }

    fn played(&self) -> Vec<String> {
        self.moves()
    }

    fn json(&self, part: Part) -> Value {
        match part {
            Part::Level => json!(G::setting(self.view())),
            Part::View => json!(self.view()),
            Part::Events => self.events(),
            Part::Score => json!(self.score()),
            Part::Secrets => self.secrets(),
        }
    }

    fn advise(&self) -> Option<Advice<String>> {
        let advice = if self.status().is_over() { None } else { G::advise(self.view()) };
        advice.map(|advice| Advice::new(advice.action.to_string(), advice.why))
    }

    fn chart(&self) -> Option<&Chart> {
        G::chart(self.view())
    }

    fn observe(&self) -> (Shape, Vec<u8>, Vec<f32>) {
        let shape = G::shape(self.view());
        let (mut board, mut status) = (vec![0; shape.cells()], vec![0.0; shape.status_high.len()]);
        G::observe(
            self.view(),
            Observation { board: &mut board, status: &mut status, mask: &mut vec![0; shape.actions] },
        );
        (shape, board, status)
    }

    fn render(&self) -> String {
        G::render(self.view())
    }

    fn resample(&self, seed: u64) -> Option<Box<dyn World>> {
        let start = G::resample(self.view(), &mut Rng::new(seed))?;
        Some(Box::new(Supposed::<G> { state: start.clone(), start, actions: Vec::new(), events: Vec::new() }))
    }

    fn duplicate(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn record(&self) -> Option<Record> {
        (self as &dyn Any).downcast_ref().map(Session::<G>::record)
    }

    fn export(&mut self) -> Option<Record> {
        (self as &mut dyn Any).downcast_mut().map(Session::<G>::export)
    }

    fn note_help(&mut self) {
        (self as &mut dyn Any).downcast_mut().into_iter().for_each(Session::<G>::mark_assisted);
    }
}
