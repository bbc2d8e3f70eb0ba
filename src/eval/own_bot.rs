//! One game with the user's own bot.

use std::ffi::{OsStr, OsString};
use std::process::Command;
use std::time::{Duration, Instant};

use fogbound_catalog::{AnySession, Bot};
use fogbound_engine::text;
use fogbound_subprocess::{Silence, Subprocess};

use crate::failure::{Failure, Outcome};

/// The time to exit once its input has ended.
const FAREWELL: Duration = Duration::from_millis(500);

pub(super) struct OwnBot<'a> {
    pub(super) program: &'a OsStr,
    pub(super) arguments: &'a [OsString],
    pub(super) timeout: Duration,
}

impl OwnBot<'_> {
    /// Plays to the end, or until the bot forfeits for the reason given.
    pub(super) fn play(&self, session: &mut dyn AnySession) -> Outcome<Option<String>> {
        let mut bot =
            Subprocess::spawn(Command::new(self.program).args(self.arguments)).map_err(|error| {
                Failure::refused(format!(
                    "cannot start {}: {error}",
                    text::quote(&self.program.to_string_lossy())
                ))
            })?;
        let mut unread = Vec::new();
        loop {
            bot.send(format!("{}\n", session.snapshot(session.position() == 0)));
            if session.status().is_over() {
                bot.close_input();
                bot.wait(Instant::now() + FAREWELL);
                return Ok(None);
            }
            let played = self.next_line(&mut bot, &mut unread).and_then(|line| {
                session
                    .play(&line)
                    .map_err(|refusal| format!("it answered {}: {refusal}", text::quote(&line)))
            });
            if let Err(reason) = played {
                return Ok(Some(format!("at move {}, {reason}", session.position() + 1)));
            }
        }
    }

    /// The next line that isn't blank.
    fn next_line(&self, bot: &mut Subprocess, unread: &mut Vec<u8>) -> Result<String, String> {
        let deadline = Instant::now() + self.timeout;
        loop {
            unread.drain(..unread.len() - unread.trim_ascii_start().len());
            match unread.iter().take(Bot::MAX_LINE + 1).position(|&byte| byte == b'\n') {
                Some(end) => return Ok(text::decode(unread.drain(..end).as_slice()).trim().to_owned()),
                None if unread.len() > Bot::MAX_LINE => {
                    return Err(format!("it wrote a line of over {} bytes", Bot::MAX_LINE));
                }
                None => {}
            }
            match bot.receive(deadline) {
                Ok(bytes) => unread.extend(bytes),
                Err(Silence::Ended) if !unread.is_empty() => unread.push(b'\n'),
                Err(Silence::Ended) => {
                    let status = bot.wait(Instant::now() + FAREWELL);
                    return Err(
                        status.map_or("it closed its output".to_owned(), |how| format!("it ended ({how})"))
                    );
                }
                Err(Silence::TimedOut) => {
                    return Err(format!("it gave no answer in {:?}; does it flush each line?", self.timeout));
                }
            }
        }
    }
}
