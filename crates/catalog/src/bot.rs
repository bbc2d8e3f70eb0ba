//! The bot protocol: a line of text in, a line of JSON out.

use fogbound_engine::{Name, text};
use serde_json::json;

use crate::{AnySession, Order, Refusal, Source, StartError};

/// The game's side of a conversation with a bot.
#[derive(Debug)]
pub struct Bot {
    source: Source,
    session: Box<dyn AnySession>,
}

impl Bot {
    /// The most bytes in a line from a bot. No action comes near it.
    pub const MAX_LINE: usize = 4096;

    /// The name on a bot's games.
    pub fn name() -> Name {
        "Bot".parse().expect("it is a plain word")
    }

    /// Starts the first game.
    ///
    /// # Errors
    /// If the source gives no level.
    pub fn new(source: Source, seed: u64) -> Result<Self, StartError> {
        Ok(Self { session: source.begin(Some(seed), Self::name())?, source })
    }

    /// The line to send before any input.
    pub fn opening(&self) -> String {
        self.snapshot(true)
    }

    /// The answer to a line of input, unless that is blank.
    pub fn answer(&mut self, line: &str) -> Option<String> {
        answer_line(line, |command| self.run(command))
    }

    fn run(&mut self, command: &str) -> Result<String, Refusal> {
        let order = match command.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["new"] => return self.start_again(None),
            ["new", seed] => return self.start_again(Some(parse_seed(seed)?)),
            ["record"] if self.session.status().is_over() => return Ok(self.session.record().to_json()),
            ["record"] => {
                return Err(Refusal::new("the record holds the secrets, so it comes after the end"));
            }
            ["hint"] => {
                let advice = self.session.hint().ok_or_else(|| Refusal::new("the game is over"))?;
                return Ok(json!({ "hint": advice.action, "why": advice.why }).to_string());
            }
            ["undo"] => Order::Undo,
            ["redo"] => Order::Redo,
            ["restart"] => Order::Restart,
            _ => Order::Play(command.to_owned()),
        };
        self.session.apply(&order)?;
        Ok(self.snapshot(false))
    }

    fn start_again(&mut self, seed: Option<u64>) -> Result<String, Refusal> {
        self.session = self.source.begin(seed, Self::name()).map_err(Refusal::new)?;
        Ok(self.opening())
    }

    fn snapshot(&self, with_level: bool) -> String {
        Box::<str>::from(self.session.snapshot(with_level)).into()
    }
}

pub(crate) fn answer_line(line: &str, run: impl FnOnce(&str) -> Result<String, Refusal>) -> Option<String> {
    let outcome = match line.trim() {
        _ if line.len() > Bot::MAX_LINE => {
            Err(Refusal::new(format!("the line is over the limit of {} bytes", Bot::MAX_LINE)))
        }
        "" => return None,
        command => run(command),
    };
    Some(outcome.unwrap_or_else(|refusal| json!({ "error": refusal.to_string() }).to_string()))
}

pub(crate) fn parse_seed(word: &str) -> Result<u64, Refusal> {
    let refusal = || format!("a seed is a whole number from 0 to {}, not {}", u64::MAX, text::quote(word));
    word.parse().map_err(|_| Refusal::new(refusal()))
}
