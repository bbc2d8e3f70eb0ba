//! A match as a viewer may see it.

use fogbound_battleship::{Battleship, Match, Standing};
use fogbound_engine::{Name, Session};
use serde::Serialize;
use ts_rs::TS;

use crate::{GameView, MatchSetup, SeatSetup};

/// How long an attack stays in view before the next player's ocean, and the same between computers.
const PAUSE_MS: u64 = 800;
const SHORT_PAUSE_MS: u64 = 120;
const ROUND_PAUSE_MS: u64 = 4000;
/// A held key repeats after half a second on most systems.
const GUARD_MS: u64 = 600;

/// A match.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct MatchView {
    /// The ocean's preset.
    pub preset: String,
    /// How many fleets each player has to sink.
    pub rounds: usize,
    /// Round by round, and seat by seat within a round.
    pub games: Vec<MatchGame>,
    /// In the order of the turns, and after the end the best first.
    pub standings: Vec<StandingView>,
    /// Whether the next order is [`crate::Order::Computer`].
    pub awaits_computer: bool,
    /// Whether a person has a move still to make.
    pub needs_people: bool,
    /// How long to keep `last` in view before the next turn.
    pub pause_ms: u64,
    /// For how long after that pause, and after each press of Enter, a press is taken for a late one and ignored.
    pub guard_ms: u64,
    /// How the round went, if the last move ended one and another follows.
    pub round_result: Option<String>,
    /// Whether a person is among the winners.
    pub is_won: bool,
    /// Who won, once all have finished.
    pub verdict: Option<String>,
    /// What to start for a rematch.
    pub setup: MatchSetup,
    /// The game of the last move.
    pub last: Option<LastMove>,
}

/// One game of a match.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct MatchGame {
    /// Counted from 1.
    pub round: usize,
    /// Its player.
    #[ts(type = "string")]
    pub name: Name,
    /// Whether that is the computer.
    pub computer: bool,
    /// How many moves it has.
    pub moves: usize,
}

/// A player's place in a match.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
#[allow(missing_docs, reason = "documented on Battleship's Seat and Standing")]
pub struct StandingView {
    #[ts(type = "string")]
    pub name: Name,
    pub computer: bool,
    pub rank: usize,
    pub attacks: usize,
    pub afloat: usize,
    pub resigned: bool,
}

/// The game in which a match's last move was made.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct LastMove {
    /// Its place in the match.
    pub slot: usize,
    /// The game after that move.
    pub game: GameView,
}

impl MatchView {
    pub(crate) fn new(played: &Match, last: Option<LastMove>) -> Self {
        let terms = played.terms();
        let standing = |&Standing { seat, rank, attacks, afloat, resigned, .. }: &Standing| {
            let seat = &terms.seats[seat];
            StandingView { name: seat.name.clone(), computer: seat.computer, rank, attacks, afloat, resigned }
        };
        let game = |slot: usize| MatchGame {
            round: played.round_and_seat(slot).0 + 1,
            name: played.games()[slot].name().clone(),
            computer: played.is_computers(slot),
            moves: played.games()[slot].position(),
        };
        let seats = terms.seats.iter().map(|seat| SeatSetup::new(seat.name.as_str(), seat.computer));
        Self {
            setup: MatchSetup::new(&terms.preset, terms.rounds, seats.collect()).with_turns(terms.turns),
            preset: terms.preset.clone(),
            rounds: terms.rounds,
            games: (0..played.games().len()).map(game).collect(),
            standings: played.standings().iter().map(standing).collect(),
            awaits_computer: played.awaits_computer(),
            needs_people: played.needs_people(),
            pause_ms: pause_ms(played),
            guard_ms: GUARD_MS,
            round_result: round_result(played),
            is_won: played.turn().is_none() && played.winners().any(|seat| !seat.computer),
            verdict: played.verdict(),
            last,
        }
    }
}

fn pause_ms(played: &Match) -> u64 {
    let plays_again = played.turn() == played.turns().last().copied() && !played.awaits_computer();
    let mut recent = played.turns().iter().rev().take(played.terms().seats.len());
    if played.turns().is_empty() || plays_again || !played.needs_people() {
        0
    } else if round_result(played).is_some() {
        ROUND_PAUSE_MS
    } else if played.awaits_computer() && recent.all(|&game| played.is_computers(game)) {
        SHORT_PAUSE_MS
    } else {
        PAUSE_MS
    }
}

fn round_result(played: &Match) -> Option<String> {
    let round_of = |game| played.round_and_seat(game).0;
    let round = round_of(*played.turns().last()?);
    let result = |game: &Session<Battleship>| match game.score() {
        Some(score) => format!("{} {score}", game.name()),
        None => format!("{} resigned", game.name()),
    };
    let games = played.games().chunks(played.terms().seats.len()).nth(round)?;
    (round_of(played.turn()?) > round).then(|| {
        format!("Round {} is over: {}.", round + 1, games.iter().map(result).collect::<Vec<_>>().join(", "))
    })
}
