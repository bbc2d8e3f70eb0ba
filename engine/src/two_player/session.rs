//! A game for two in progress, with its one ordered log.

use std::fmt::{self, Display};

use super::{Side, TwoPlayerGame};
use crate::{Move, PlayError, RecordError, Rng, Status};

/// A move and what it caused. It displays as a line of a record, such as `2 4 7` or `1 resign`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LoggedMove<Action, Event> {
    /// Who made it.
    pub side: Side,
    /// What it was. It may be a secret.
    pub played: Move<Action>,
    /// What both sides were told.
    pub events: Vec<Event>,
}

impl<Action: Display, Event> Display for LoggedMove<Action, Event> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.side, self.played)
    }
}

/// The rules of `G` with a log, resigning and the keeping of secrets. There is no undo.
#[derive(Clone)]
pub struct TwoPlayerSession<G: TwoPlayerGame> {
    state: G::State,
    log: Vec<LoggedMove<G::Action, G::Event>>,
    /// A side that has cheated. It has lost, whatever the state says.
    disqualified: Option<Side>,
}

impl<G: TwoPlayerGame> TwoPlayerSession<G> {
    /// Starts a game.
    pub fn new(rules: &G::Rules, first: Side) -> Self {
        Self { state: G::start(rules, first), log: Vec::new(), disqualified: None }
    }

    /// Opens a game by playing the `lines` of its log.
    ///
    /// # Errors
    /// If one of them cannot be played.
    pub fn replay(rules: &G::Rules, first: Side, lines: &[String]) -> Result<Self, RecordError> {
        let mut session = Self::new(rules, first);
        for (line, number) in lines.iter().zip(1..) {
            let fault = |cause: String| RecordError::Move { number, action: line.clone(), cause };
            let (side, text) = match line.split_once(' ') {
                Some(("1", text)) => (Side::One, text),
                Some(("2", text)) => (Side::Two, text),
                _ => return Err(fault("it must start with its side, 1 or 2".to_owned())),
            };
            Self::read(text)
                .and_then(|next| session.make(side, next))
                .map_err(|error| fault(error.to_string()))?;
        }
        Ok(session)
    }

    fn read(text: &str) -> Result<Move<G::Action>, PlayError<G::Illegal>> {
        text.parse::<Move<G::Action>>().map_err(|error| PlayError::Unreadable(error.to_string()))
    }

    /// Plays an action, or `resign`, from its text. `rng` settles what the action leaves to chance.
    ///
    /// # Errors
    /// As for [`TwoPlayerSession::make`], and if the text is not an action.
    pub fn play(&mut self, side: Side, text: &str, rng: &mut Rng) -> Result<(), PlayError<G::Illegal>> {
        self.make(side, self.settle(side, text, rng)?)
    }

    pub(super) fn settle(
        &self,
        side: Side,
        text: &str,
        rng: &mut Rng,
    ) -> Result<Move<G::Action>, PlayError<G::Illegal>> {
        match Self::read(text)? {
            Move::Action(action) => {
                G::settle(self.view(side), action, rng).map(Move::Action).map_err(PlayError::Illegal)
            }
            Move::Resign => Ok(Move::Resign),
        }
    }

    /// Makes a settled move. A side can resign at any time.
    ///
    /// # Errors
    /// If it is illegal or the game is over. Nothing changes then.
    pub fn make(&mut self, side: Side, played: Move<G::Action>) -> Result<(), PlayError<G::Illegal>> {
        self.to_move().ok_or(PlayError::Over)?;
        let mut events = Vec::new();
        if let Move::Action(action) = &played {
            G::apply(&mut self.state, side, action, &mut events).map_err(PlayError::Illegal)?;
        }
        self.log.push(LoggedMove { side, played, events });
        Ok(())
    }

    /// The side that gave up, if one did.
    pub fn resigned(&self) -> Option<Side> {
        self.log.last().filter(|last| last.played == Move::Resign).map(|last| last.side)
    }

    pub(super) fn disqualify(&mut self, side: Side) {
        self.disqualified = Some(side);
    }

    /// The side that has lost without the rules saying so.
    fn forfeiter(&self) -> Option<Side> {
        self.disqualified.or(self.resigned())
    }

    /// A side that has to move, or `None` after the end.
    pub fn to_move(&self) -> Option<Side> {
        if self.forfeiter().is_some() { None } else { G::to_move(&self.state) }
    }

    /// Whether it has ended.
    pub fn is_over(&self) -> bool {
        self.to_move().is_none()
    }

    /// Whether `side` has an action now.
    pub fn may_move(&self, side: Side) -> bool {
        self.to_move() == Some(side) || !self.legal(side).is_empty()
    }

    /// The side that has won, if one has.
    pub fn winner(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.status(side) == Status::Won)
    }

    /// Whether `side` has won or lost.
    pub fn status(&self, side: Side) -> Status {
        match self.forfeiter() {
            Some(loser) if loser == side => Status::Lost,
            Some(_) => Status::Won,
            None => G::status(&self.state, side),
        }
    }

    /// What `side` may know.
    pub fn view(&self, side: Side) -> G::View<'_> {
        G::view(&self.state, side)
    }

    /// Actions that `side` can play now. Resigning is never listed.
    pub fn legal(&self, side: Side) -> Vec<G::Action> {
        let mut actions = Vec::new();
        if self.to_move().is_some() {
            G::legal(self.view(side), &mut actions);
        }
        actions
    }

    /// What `side` had hidden, once the game has ended.
    pub fn secrets(&self, side: Side) -> Option<G::Secrets> {
        self.to_move().is_none().then(|| G::reveal(&self.state, side))
    }

    /// Every move, in order. It holds the secrets of both sides.
    pub fn log(&self) -> &[LoggedMove<G::Action, G::Event>] {
        &self.log
    }

    /// The moves of `side`, in order.
    pub fn moves_of(&self, side: Side) -> impl Iterator<Item = &LoggedMove<G::Action, G::Event>> {
        self.log.iter().filter(move |logged| logged.side == side)
    }

    /// The places in the log of those moves of `side` that are no secret. A replay steps through these.
    pub fn open_moves(&self, side: Side) -> Vec<usize> {
        let is_open = |&place: &usize| {
            let LoggedMove { side: mover, played, .. } = &self.log[place];
            *mover == side && !played.action().is_some_and(G::is_secret)
        };
        (0..self.log.len()).filter(is_open).collect()
    }

    /// The events of the last turn of each side, the earlier first.
    pub fn last_turns(&self) -> Vec<(Side, Vec<G::Event>)> {
        let answered: Vec<_> = self.log.iter().filter(|logged| !logged.events.is_empty()).collect();
        let turns = answered.chunk_by(|one, other| one.side == other.side).rev().take(2);
        let mut turns: Vec<_> = turns
            .map(|turn| (turn[0].side, turn.iter().flat_map(|logged| logged.events.clone()).collect()))
            .collect();
        turns.reverse();
        turns
    }

    pub(super) fn state(&self) -> &G::State {
        &self.state
    }
}

// Leaves the state and the log out, so that a log line spoils nothing.
impl<G: TwoPlayerGame> fmt::Debug for TwoPlayerSession<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TwoPlayerSession").field("game", &G::NAME).finish_non_exhaustive()
    }
}
