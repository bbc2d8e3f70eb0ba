//! What is played, saved and exported as one thing: a table with seats.

pub(crate) mod file;
mod matches;
pub(crate) mod scene;
pub(crate) mod solo;
pub(crate) mod versus;

use std::any::Any;
use std::fmt::Debug;

use fogbound_engine::{Letter, Name, Notation, Record, Refusal, Remote, Status};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use ts_rs::TS;

use self::scene::Scene;
use crate::any_session::AnySession;
use crate::host::Host;
use crate::position::Position;

/// Something that changes a table.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(tag = "order", content = "action", rename_all = "lowercase")]
pub enum Order {
    /// An action, or `resign`. In a game for two, several actions may come together, one on each line.
    Play(String),
    /// Takes back a move.
    Undo,
    /// Plays it again.
    Redo,
    /// Takes back every move.
    Restart,
    /// Notes that a hint or an advisor's overlay is about to be shown.
    Assist,
    /// Notes that the secrets are about to be handed out.
    Export,
    /// The computer takes its turn.
    Computer,
}

/// Who sits in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    /// A person at the screen, or a bot.
    Local,
    /// A person on another device, whose secrets are kept on this one.
    Guest,
    /// A person on another device, which keeps their secrets.
    Remote,
    /// The computer.
    Computer,
}

/// One player's place at a table.
#[derive(Clone, Copy, Debug)]
pub struct Seat<'a> {
    /// What the player is called.
    pub name: &'a Name,
    /// Who they are.
    pub occupant: Occupant,
}

/// What may be done at a table just now.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Allows {
    /// Hints, overlays, marks and going back.
    pub help: bool,
    /// Handing out the file, which holds the secrets of every seat.
    pub export: bool,
    /// Whether one seat may see what another does. If not, a shared screen is handed over, and no replay is given.
    pub onlookers: bool,
}

/// Where one of a table's records stands.
#[derive(Clone, Debug)]
pub struct GameProgress {
    /// How many of the stored moves stay.
    pub kept: usize,
    /// The moves that follow those.
    pub added: Vec<String>,
    /// How many moves stand.
    pub position: usize,
    /// Whether the player had help.
    pub assisted: bool,
}

/// A single game, a match or a game for two.
///
/// A *seat* is a place in [`Table::seats`]. A *slot* is one seat's game: a match has one for each seat in each round.
pub trait Table: Any + Debug + Send + Sync {
    /// The players, in order.
    fn seats(&self) -> Vec<Seat<'_>>;
    /// A seat that has to move, or `None` after the end.
    fn to_move(&self) -> Option<usize>;
    /// Whether `seat` has a move now. Several may have one.
    fn may_move(&self, seat: usize) -> bool {
        self.to_move() == Some(seat)
    }
    /// How many moves `seat` has made.
    fn moves_of(&self, seat: usize) -> usize;
    /// How it counts for the first seat. A match is won if any person is among its winners. A loss to an
    /// [`Occupant::Remote`] counts only once that has proved its answers.
    fn status(&self) -> Status;
    /// What may be done.
    fn allows(&self) -> Allows;

    /// Carries out an order from `seat`.
    ///
    /// # Errors
    /// If the rules forbid it. Nothing changes then.
    fn apply(&mut self, seat: usize, order: &Order) -> Result<(), Refusal>;
    /// Gives a seat another name.
    ///
    /// # Errors
    /// If the name clashes.
    fn rename(&mut self, seat: usize, name: Name) -> Result<(), Refusal>;
    /// Sets how its sentences name squares.
    fn use_notation(&mut self, notation: Notation);
    /// How many of the first seat's earlier games its computer wants to know.
    fn memory(&self) -> usize {
        0
    }
    /// Tells it of those, oldest first.
    fn remember(&mut self, _earlier: &[Box<dyn Table>]) {}

    /// The messages to and from an [`Occupant::Remote`], if it has one.
    fn remote(&self) -> Option<&Remote> {
        None
    }
    /// Takes in what that one has sent.
    ///
    /// # Errors
    /// If it does not fit. Nothing changes then.
    fn receive(&mut self, _letter: &Letter) -> Result<(), Refusal> {
        Err(Refusal::new("this game takes no letters"))
    }
    /// What [`crate::EntryForTwo::accept`] needs, if this is a game for two.
    fn rules(&self) -> Option<Box<RawValue>> {
        None
    }

    /// All that the seat of `slot` may know of that game.
    fn position(&self, slot: usize) -> Option<&dyn Position>;
    /// Whose game that is, in a few words.
    fn label(&self, slot: usize) -> String;
    /// The slots that are worth a replay.
    fn replays(&self) -> Vec<usize>;
    /// What to show `seat`.
    fn scene(&self, seat: usize) -> Scene;
    /// The last `moves` in words, oldest first.
    fn log(&self, moves: usize) -> Vec<String>;
    /// Who won, if several have played and it has ended.
    fn verdict(&self) -> Option<String> {
        None
    }

    /// The table that [`Scene::next`] offers. Without a `seed`, one is drawn.
    ///
    /// # Errors
    /// If there is none.
    fn next(&self, host: &dyn Host, seed: Option<u64>) -> Result<Box<dyn Table>, Refusal>;
    /// A copy that goes its own way.
    fn duplicate(&self) -> Box<dyn Table>;

    /// Its games that have a level of their own. A game for two has none.
    fn sessions(&self) -> Vec<&dyn AnySession>;
    /// The built-in kind of level that it is played on.
    fn preset(&self) -> Option<&'static str> {
        Some(self.sessions().first()?.preset()?.name())
    }
    /// Whether any of its games had help.
    fn is_assisted(&self) -> bool {
        self.sessions().iter().any(|game| game.is_assisted())
    }
    /// It as data, with every secret.
    fn records(&self) -> Vec<Record> {
        self.sessions().iter().map(|game| game.record()).collect()
    }
    /// What binds several records together, as JSON.
    fn terms(&self) -> Option<String> {
        None
    }
    /// Where each record stands, if so many of its first moves are stored.
    fn progress(&self, kept: &[usize]) -> Vec<GameProgress> {
        let progress = |(game, &kept): (&dyn AnySession, _)| GameProgress {
            kept,
            added: game.moves_from(kept),
            position: game.position(),
            assisted: game.is_assisted(),
        };
        self.sessions().into_iter().zip(kept).map(progress).collect()
    }
}

impl dyn Table {
    /// The table with its types.
    pub fn downcast<T: Table>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }

    /// Its one game, if one player sits at it.
    pub fn solo(&self) -> Option<&dyn AnySession> {
        Some(&*self.downcast::<solo::Solo>()?.0)
    }

    /// The first seat's first game.
    pub fn first_position(&self) -> &dyn Position {
        self.position(0).expect("every table has a first game")
    }

    /// What a bot is told where each seat has one game. The level comes until the seat has moved.
    pub fn snapshot_for(&self, seat: usize) -> Box<RawValue> {
        self.position(seat).expect("each seat has one game").snapshot(self.moves_of(seat) == 0)
    }

    /// How many moves stand, of all seats.
    pub fn moves(&self) -> usize {
        (0..self.seats().len()).map(|seat| self.moves_of(seat)).sum()
    }

    /// The seats of this kind of occupant.
    pub fn seats_of(&self, occupant: Occupant) -> Vec<usize> {
        let seats = self.seats();
        (0..seats.len()).filter(|&seat| seats[seat].occupant == occupant).collect()
    }

    /// Whether somebody plays at it from another device.
    pub fn has_seat_elsewhere(&self) -> bool {
        self.seats().iter().any(|seat| matches!(seat.occupant, Occupant::Guest | Occupant::Remote))
    }

    /// Whether the next order is [`Order::Computer`].
    pub fn awaits_computer(&self) -> bool {
        self.seats_of(Occupant::Computer).into_iter().any(|seat| self.may_move(seat))
    }

    /// The player in the second seat, if this is a game for two.
    pub fn opponent(&self) -> Option<&Name> {
        self.sessions().is_empty().then(|| self.seats()[1].name)
    }
}

impl Clone for Box<dyn Table> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}
