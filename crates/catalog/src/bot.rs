//! The bot protocol: a line of text in, a line of JSON out.

use fogbound_engine::{Budget, Name, Refusal, Rng, text};
use serde_json::json;

use crate::source::{Source, StartError};
use crate::system::System;
use crate::table::{Order, Table};

/// The stream of a seed that gives the seed of its rematch.
const REMATCH_STREAM: u64 = u64::MAX - 3;

/// The game's side of a conversation with a bot, which has the first seat.
#[derive(Debug)]
pub struct Bot {
    table: Box<dyn Table>,
    sequel: Sequel,
}

/// What `new` starts.
#[derive(Debug)]
enum Sequel {
    Level(Source),
    Rematch { seed: u64 },
}

impl Bot {
    /// The most bytes in a line from a bot. No action comes near it.
    pub const MAX_LINE: usize = 4096;

    /// The name on a bot's games.
    pub fn name() -> Name {
        "Bot".parse().expect("it is a plain word")
    }

    /// Starts the first of a run of single games.
    ///
    /// # Errors
    /// If the source gives no level.
    pub fn new(source: Source, seed: u64) -> Result<Self, StartError> {
        Ok(Self { table: source.begin(Some(seed), Self::name())?.into(), sequel: Sequel::Level(source) })
    }

    /// Sits down at a table where the computer has the other seats. `seed` settles the rematches.
    pub fn against_computer(table: Box<dyn Table>, seed: u64) -> Self {
        Self { table, sequel: Sequel::Rematch { seed } }
    }

    /// The line to send before any input.
    pub fn opening(&self) -> String {
        self.snapshot(true)
    }

    /// The answer to a line of input, unless that is blank.
    pub fn answer(&mut self, line: &str) -> Option<String> {
        let outcome = match line.trim() {
            _ if line.len() > Self::MAX_LINE => {
                Err(Refusal::new(format!("the line is over the limit of {} bytes", Self::MAX_LINE)))
            }
            "" => return None,
            command => self.run(command),
        };
        Some(outcome.unwrap_or_else(|refusal| json!({ "error": refusal.to_string() }).to_string()))
    }

    fn run(&mut self, command: &str) -> Result<String, Refusal> {
        let order = match command.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["new"] => return self.start_again(None),
            ["new", seed] => return self.start_again(Some(parse_seed(seed)?)),
            ["record"] if self.table.status().is_over() => return Ok(self.table.to_json()),
            ["record"] => {
                return Err(Refusal::new("the record holds the secrets, so it comes after the end"));
            }
            ["hint"] => return self.hint(),
            ["undo"] => Order::Undo,
            ["redo"] => Order::Redo,
            ["restart"] => Order::Restart,
            _ => Order::Play(command.to_owned()),
        };
        self.table.apply(0, &order)?;
        while self.table.awaits_computer() {
            self.table.apply(0, &Order::Computer)?;
        }
        Ok(self.snapshot(false))
    }

    fn hint(&mut self) -> Result<String, Refusal> {
        self.table.apply(0, &Order::Assist)?;
        let advice = self.table.solo().and_then(|game| game.duplicate().hint(&Budget::default()));
        let advice = advice.ok_or_else(|| Refusal::new("the game is over"))?;
        Ok(json!({ "hint": advice.action, "why": advice.why }).to_string())
    }

    fn start_again(&mut self, asked: Option<u64>) -> Result<String, Refusal> {
        self.table = match &mut self.sequel {
            Sequel::Level(source) => source.begin(asked, Self::name()).map_err(Refusal::new)?.into(),
            Sequel::Rematch { seed } => {
                *seed = asked.unwrap_or_else(|| Rng::stream(*seed, REMATCH_STREAM).next_u64());
                self.table.next(&System, Some(*seed))?
            }
        };
        Ok(self.opening())
    }

    fn snapshot(&self, with_level: bool) -> String {
        Box::<str>::from(self.table.first_position().snapshot(with_level)).into()
    }
}

fn parse_seed(word: &str) -> Result<u64, Refusal> {
    let refusal = || format!("a seed is a whole number from 0 to {}, not {}", u64::MAX, text::quote(word));
    word.parse().map_err(|_| Refusal::new(refusal()))
}
