//! The bot protocol, for one side of a duel.

use fogbound_battleship::{Duel, DuelError, DuelTerms, Event, Meeting, Ocean, Secrets, SideView, Turns};
use fogbound_engine::{Rng, Side, Status};
use serde::Serialize;

use crate::bot::{answer_line, parse_seed};
use crate::{Refusal, now};

/// Streams of a duel's seed that the computer does not use: for a side's `place random`, and for the next duel.
const FLEET_STREAMS: [u64; 2] = [u64::MAX, u64::MAX - 1];
const REMATCH_STREAM: u64 = u64::MAX - 3;

#[derive(Serialize)]
struct Setting<'a> {
    #[serde(flatten)]
    ocean: &'a Ocean,
    turns: Turns,
    /// Whether this side attacks first.
    starts: bool,
}

#[derive(Serialize)]
struct Snapshot<'a> {
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<Setting<'a>>,
    view: SideView<'a>,
    legal: Vec<String>,
    events: &'a [Event],
    #[serde(skip_serializing_if = "Option::is_none")]
    secrets: Option<Secrets>,
}

/// The position as the bot protocol tells it to `side`. It has the level until the side has moved.
pub fn duel_snapshot(duel: &Duel, side: Side) -> String {
    let (terms, session) = (duel.terms(), duel.session());
    let last = session.log().iter().rfind(|logged| logged.side == side);
    let snapshot = Snapshot {
        status: duel.status(side),
        level: last.is_none().then(|| Setting {
            ocean: &terms.ocean,
            turns: terms.turns,
            starts: terms.first == side,
        }),
        view: duel.view(side),
        legal: session.legal(side).iter().map(ToString::to_string).collect(),
        events: last.map_or(&[], |last| &last.events),
        secrets: session.secrets(side.other()),
    };
    serde_json::to_string(&snapshot).expect("what a duel shows is plain data")
}

/// Plays a bot's action. The duel's seed settles `place random`, so that a run can be repeated.
///
/// # Errors
/// If the rules forbid it.
pub fn play_in_duel(duel: &mut Duel, side: Side, action: &str) -> Result<(), DuelError> {
    duel.play(side, action, &mut Rng::stream(duel.terms().seed, FLEET_STREAMS[side.index()]))
}

/// The computer's side of a conversation with a bot, which plays side one.
#[derive(Debug)]
pub struct DuelBot {
    duel: Duel,
    earlier: Vec<Meeting>,
}

impl DuelBot {
    /// Starts the first duel.
    ///
    /// # Errors
    /// If the terms make no duel.
    pub fn new(terms: DuelTerms) -> Result<Self, DuelError> {
        Ok(Self { duel: Duel::new(terms, now())?, earlier: Vec::new() })
    }

    /// The line to send before any input.
    pub fn opening(&self) -> String {
        duel_snapshot(&self.duel, Side::One)
    }

    /// The answer to a line of input, unless that is blank.
    pub fn answer(&mut self, line: &str) -> Option<String> {
        answer_line(line, |command| self.run(command))
    }

    fn run(&mut self, command: &str) -> Result<String, Refusal> {
        match command.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["new"] => self.start_again(Rng::stream(self.duel.terms().seed, REMATCH_STREAM).next_u64()),
            ["new", seed] => self.start_again(parse_seed(seed)?),
            ["record"] if self.duel.is_over() => return Ok(self.duel.record().to_json()),
            ["record"] => {
                return Err(Refusal::new("the record holds both fleets, so it comes after the end"));
            }
            ["hint" | "undo" | "redo" | "restart"] => {
                return Err(Refusal::new("a duel allows no hint or undo"));
            }
            _ => self.play(command),
        }
        .map_err(Refusal::new)?;
        Ok(self.opening())
    }

    fn play(&mut self, action: &str) -> Result<(), DuelError> {
        play_in_duel(&mut self.duel, Side::One, action)?;
        while self.duel.awaits_computer() {
            self.duel.play_computer(&self.earlier)?;
        }
        Ok(())
    }

    fn start_again(&mut self, seed: u64) -> Result<(), DuelError> {
        let next = Duel::new(self.duel.terms().rematch(seed), now())?;
        self.earlier.extend(std::mem::replace(&mut self.duel, next).meeting(Side::One));
        self.earlier.drain(..self.earlier.len().saturating_sub(Meeting::REMEMBERED));
        Ok(())
    }
}
