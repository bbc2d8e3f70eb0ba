//! A contestant at play, with its process if it has one.

use std::fmt::Display;
use std::time::Duration;

use fogbound_engine::text;

use crate::Contestant;
use crate::contestant::Program;
use crate::running_bot::RunningBot;

/// How a bot is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The time for a move.
    pub per_move: Duration,
    /// What a process gets on top of that for its first move.
    pub startup: Duration,
    /// Whether a process plays game after game, and not one alone.
    pub keeps_process: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self { per_move: Duration::from_secs(5), startup: Duration::from_secs(10), keeps_process: false }
    }
}

/// A time limit of so many seconds.
///
/// # Errors
/// If it is out of range.
pub fn seconds(seconds: f64) -> Result<Duration, &'static str> {
    let is_in_range = (0.001..=86_400.0).contains(&seconds);
    is_in_range
        .then(|| Duration::from_secs_f64(seconds))
        .ok_or("give a number of seconds from 0.001 to 86400")
}

/// Why a bot lost a game without playing it out.
pub(crate) enum Forfeit {
    NotStarted(String),
    AtMove(usize, String),
}

impl Display for Forfeit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::NotStarted(cause) => f.write_str(&text::excerpt(cause, 200)),
            Self::AtMove(number, cause) => write!(f, "at move {number}, {cause}"),
        }
    }
}

pub(crate) struct Seat<'a> {
    pub(crate) contestant: &'a Contestant,
    limits: Limits,
    bot: Option<RunningBot>,
}

impl<'a> Seat<'a> {
    pub(crate) fn new(contestant: &'a Contestant, limits: Limits) -> Self {
        Self { contestant, limits, bot: None }
    }

    /// Asks `program` for its move of that `number`, and gives the answer to `play`. A bot that fails is killed.
    pub(crate) fn take_turn<E: Display>(
        &mut self,
        program: &Program,
        position: &str,
        number: usize,
        play: impl FnOnce(&str) -> Result<(), E>,
    ) -> Result<(), Forfeit> {
        let start =
            || program.start().map(RunningBot::new).map_err(|error| Forfeit::NotStarted(error.to_string()));
        let was_kept = self.bot.is_some() && number == 1;
        let mut bot = self.bot.take().map_or_else(start, Ok)?;
        let mut answer = bot.ask(position, self.limits);
        // A bot that was written for one game leaves after it, which is no fault.
        if answer.is_err() && was_kept && bot.has_exited_cleanly() {
            bot = start()?;
            answer = bot.ask(position, self.limits);
        }
        let played = answer.and_then(|line| {
            play(&line).map_err(|refusal| format!("it answered {}: {refusal}", text::quote(&line)))
        });
        played.map(|()| self.bot = Some(bot)).map_err(|cause| Forfeit::AtMove(number, cause))
    }

    /// Shows the bot, if there is one, how the game ended.
    pub(crate) fn end_game(&mut self, last_position: impl FnOnce() -> String) {
        self.bot.as_ref().inspect(|bot| bot.tell(&last_position()));
        if !self.limits.keeps_process {
            self.dismiss();
        }
    }

    fn dismiss(&mut self) {
        if let Some(bot) = self.bot.take() {
            bot.dismiss();
        }
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.dismiss();
    }
}
