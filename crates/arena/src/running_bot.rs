//! A conversation with a bot's process: a position out, a line back.

use std::time::{Duration, Instant};

use fogbound_catalog::Bot;
use fogbound_engine::text;
use fogbound_subprocess::{Deadline, ErrorLog, Scratch, Silence, Subprocess};

use crate::Limits;
use crate::move_times::MoveTimes;

/// The time to exit once its input has ended.
const FAREWELL: Duration = Duration::from_millis(500);

pub(crate) struct RunningBot {
    process: Subprocess,
    _files: Option<Scratch>,
    unread: Vec<u8>,
    has_answered: bool,
}

impl RunningBot {
    pub(crate) fn new((process, _files): (Subprocess, Option<Scratch>)) -> Self {
        Self { process, _files, unread: Vec::new(), has_answered: false }
    }

    pub(crate) fn errors(&self) -> ErrorLog {
        self.process.errors().clone()
    }

    pub(crate) fn tell(&self, position: &str) {
        self.process.send(format!("{position}\n"));
    }

    /// Its answer, or why there is none. The first is not added to the `times`, as it includes the start-up.
    pub(crate) fn ask(
        &mut self,
        position: &str,
        limits: Limits,
        times: &mut MoveTimes,
    ) -> Result<String, String> {
        let is_starting = !std::mem::replace(&mut self.has_answered, true);
        let asked = Instant::now();
        self.tell(position);
        let line = self.next_line(limits, is_starting)?;
        if !is_starting {
            times.add_move(asked.elapsed());
        }
        Ok(line)
    }

    /// Blank lines are skipped.
    fn next_line(&mut self, limits: Limits, is_starting: bool) -> Result<String, String> {
        let time = limits.per_move + if is_starting { limits.startup } else { Duration::ZERO };
        let (deadline, unread) = (&mut Deadline::after(time), &mut self.unread);
        loop {
            unread.drain(..unread.len() - unread.trim_ascii_start().len());
            match unread.iter().take(Bot::MAX_LINE + 1).position(|&byte| byte == b'\n') {
                Some(end) => return Ok(text::decode(unread.drain(..end).as_slice()).trim().to_owned()),
                None if unread.len() > Bot::MAX_LINE => {
                    return Err(format!("it wrote a line of over {} bytes", Bot::MAX_LINE));
                }
                None => {}
            }
            return Err(match self.process.receive(deadline) {
                Ok(bytes) => {
                    unread.extend(bytes);
                    continue;
                }
                Err(Silence::Ended) if !unread.is_empty() => {
                    unread.push(b'\n');
                    continue;
                }
                Err(Silence::Ended) => self.ending(FAREWELL).unwrap_or("it closed its output".to_owned()),
                Err(Silence::TimedOut) => self.ending(Duration::ZERO).unwrap_or_else(|| {
                    let included = if is_starting { ", start-up included" } else { "" };
                    format!("it gave no answer in {time:?}{included}; does it flush each line?")
                }),
            });
        }
    }

    pub(crate) fn has_exited_cleanly(&mut self) -> bool {
        self.process.wait(&mut Deadline::now()).is_some_and(|status| status.success())
    }

    /// How it ended, if it does within `patience`.
    fn ending(&mut self, patience: Duration) -> Option<String> {
        let status = self.process.wait(&mut Deadline::after(patience))?;
        let how = status.code().map_or_else(|| format!("by {status}"), |code| format!("with status {code}"));
        let words = self.process.last_words();
        // Python names the fault in its last line. Java does so before the lines of the stack, which are indented.
        let fault = words.lines().rfind(|line| !line.is_empty() && !line.starts_with(char::is_whitespace));
        let fault = fault.filter(|line| !status.success() && !line.starts_with("Picked up JAVA"));
        Some(format!(
            "it ended {how}{}",
            fault.map_or(String::new(), |line| format!(": {}", text::excerpt(line, 160)))
        ))
    }

    /// Lets it finish by itself. Dropping it kills it at once.
    pub(crate) fn dismiss(mut self) {
        self.process.close_input();
        self.process.wait(&mut Deadline::after(FAREWELL));
    }
}
