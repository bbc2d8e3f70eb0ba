//! A contestant at play, with its process if it has one.

use std::fmt::Display;
use std::time::Duration;

use fogbound_engine::text;
use fogbound_subprocess::ErrorLog;

use crate::Contestant;
use crate::contestant::Program;
use crate::duel::DuelSession;
use crate::move_times::MoveTimes;
use crate::play::{GameResult, SeatResult};
use crate::running_bot::RunningBot;

/// How the players are run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The time for a move.
    pub per_move: Duration,
    /// What a process gets on top of that for its first move.
    pub startup: Duration,
    /// Whether a process plays game after game, and not one alone.
    pub keeps_process: bool,
    /// Whether the duel's computer remembers its earlier duels with the same opponent.
    pub has_memory: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            per_move: Duration::from_secs(5),
            startup: Duration::from_secs(10),
            keeps_process: false,
            has_memory: false,
        }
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
    pub(crate) limits: Limits,
    /// Oldest first.
    pub(crate) earlier_duels: Vec<DuelSession>,
    is_logged: bool,
    bot: Option<RunningBot>,
    /// Of the last process, which may have ended.
    errors: ErrorLog,
    /// What a process said as it left between two games.
    parting_words: String,
    times: MoveTimes,
}

impl<'a> Seat<'a> {
    /// With `is_logged`, each result has the bot's standard error.
    pub(crate) fn new(contestant: &'a Contestant, limits: Limits, is_logged: bool) -> Self {
        Self {
            contestant,
            limits,
            earlier_duels: Vec::new(),
            is_logged,
            bot: None,
            errors: ErrorLog::default(),
            parting_words: String::new(),
            times: MoveTimes::default(),
        }
    }

    fn start(&mut self, program: &Program) -> Result<RunningBot, Forfeit> {
        let process =
            program.start(self.is_logged).map_err(|error| Forfeit::NotStarted(error.to_string()))?;
        let bot = RunningBot::new(process);
        self.errors = bot.errors();
        Ok(bot)
    }

    /// Asks `program` for its move of that `number`, and gives the answer to `play`. A bot that fails is killed.
    pub(crate) fn take_turn<E: Display>(
        &mut self,
        program: &Program,
        position: &str,
        number: usize,
        play: impl FnOnce(&str) -> Result<(), E>,
    ) -> Result<(), Forfeit> {
        let was_kept = self.bot.is_some() && number == 1;
        let mut bot = self.bot.take().map_or_else(|| self.start(program), Ok)?;
        let mut answer = bot.ask(position, self.limits, &mut self.times);
        // A bot that was written for one game leaves after it, which is no fault.
        if answer.is_err() && was_kept && bot.has_exited_cleanly() {
            self.errors.await_end();
            self.parting_words = self.errors.take();
            bot = self.start(program)?;
            answer = bot.ask(position, self.limits, &mut self.times);
        }
        let played = answer.and_then(|line| {
            play(&line).map_err(|refusal| format!("it answered {}: {refusal}", text::quote(&line)))
        });
        played.map(|()| self.bot = Some(bot)).map_err(|cause| Forfeit::AtMove(number, cause))
    }

    /// Shows the bot, if there is one, how the game ended.
    pub(crate) fn end_game(
        &mut self,
        result: GameResult,
        last_position: impl FnOnce() -> String,
    ) -> SeatResult {
        self.bot.as_ref().inspect(|bot| bot.tell(&last_position()));
        if !self.limits.keeps_process {
            self.dismiss();
        }
        let mut errors = std::mem::take(&mut self.parting_words);
        if self.is_logged {
            if self.bot.is_none() {
                self.errors.await_end();
            }
            errors += &self.errors.take();
        }
        SeatResult { result, times: std::mem::take(&mut self.times), errors }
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
