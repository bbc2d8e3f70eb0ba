//! A game for two on two devices, each of which keeps its own secret. On both, side one is the device's own player.
//!
//! Each side only ever adds to its own list of messages, and the game follows from the two lists. So it does not matter
//! how often, or in which order, they arrive.

mod messages;
mod referee;

use serde::{Deserialize, Serialize};

use self::messages::{Said, hash, seal};
pub(super) use self::referee::Ruling;
use super::{Side, TwoPlayerGame};
use crate::{Move, Name, RecordError, Refusal};

/// This many digits of a hash tell two lists apart. They guard against accidents, as a reveal checks all else.
const CHECK_DIGITS: usize = 8;

/// What a device settles for itself before the first move. **This is a stored format.**
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pact {
    /// Whether its player sent the invitation.
    pub is_inviter: bool,
    /// Whether the coins say who moves first. In a rematch, the seating does.
    pub is_tossed: bool,
    /// 128 random bits as one word, which hide the secret in its hash.
    pub salt: String,
    /// Another such word.
    pub coin: String,
}

/// All that one side has said. The latest is enough, whatever became of the others.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Letter {
    /// The sender's messages, from the first.
    pub messages: Vec<String>,
    /// How many of the receiver's messages the sender has.
    pub heard: usize,
    /// The start of their hash.
    pub check: String,
}

/// The messages of both devices, as one of them knows them.
#[derive(Clone, Debug)]
pub struct Remote {
    pact: Pact,
    /// The lines of the record: each message after its side, and the player's own secret.
    lines: Vec<String>,
    secret: Option<String>,
    own: Said,
    theirs: Said,
}

fn check_of(messages: &[String]) -> String {
    hash(messages.iter().map(String::as_str))[..CHECK_DIGITS].to_owned()
}

impl Remote {
    pub(super) fn new(pact: Pact) -> Self {
        Self { pact, lines: Vec::new(), secret: None, own: Said::default(), theirs: Said::default() }
    }

    pub(super) fn replay(pact: Pact, lines: &[String]) -> Result<Self, RecordError> {
        let mut remote = Self::new(pact);
        for (line, number) in lines.iter().zip(1..) {
            let added = match line.split_once(' ') {
                Some(("1", message)) => remote.add(Side::One, message),
                Some(("2", message)) => remote.add(Side::Two, message),
                Some(("secret", action)) if remote.secret.is_none() => {
                    remote.keep(action);
                    Ok(())
                }
                _ => Err(Refusal::new("it must start with its side, 1 or 2")),
            };
            added.map_err(|cause| RecordError::Move {
                number,
                action: line.clone(),
                cause: cause.to_string(),
            })?;
        }
        Ok(remote)
    }

    /// What this device has settled. It holds secrets.
    pub fn pact(&self) -> &Pact {
        &self.pact
    }

    /// It only ever grows, and holds the player's secret.
    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    /// How many messages `side` is known to have sent.
    pub fn messages_of(&self, side: Side) -> usize {
        [&self.own, &self.theirs][side.index()].all.len()
    }

    /// Whether the other device has shown that it has had a letter. It says no more than its commitment until then.
    pub fn has_been_heard(&self) -> bool {
        self.theirs.all.len() > 1
    }

    /// Whether the other device is taken to lack some of this one's messages.
    pub fn has_news(&self) -> bool {
        let has_spoken_last = self.lines.last().is_some_and(|line| line.starts_with("1 "));
        let is_end_unheard = self.own.reveal.is_some() && self.theirs.is_playing();
        has_spoken_last || is_end_unheard
    }

    /// What to send to the other device.
    pub fn letter(&self) -> Letter {
        Letter {
            messages: self.own.all.clone(),
            heard: self.theirs.all.len(),
            check: check_of(&self.theirs.all),
        }
    }

    pub(super) fn their_name(&self) -> Option<&Name> {
        self.theirs.commitment.as_ref().map(|commitment| &commitment.name)
    }

    fn add(&mut self, side: Side, message: &str) -> Result<(), Refusal> {
        [&mut self.own, &mut self.theirs][side.index()].add(message)?;
        self.lines.push(format!("{side} {message}"));
        Ok(())
    }

    fn keep(&mut self, action: &str) {
        self.secret = Some(action.to_owned());
        self.lines.push(format!("secret {action}"));
    }

    fn coin(&self) -> String {
        format!("coin {}", self.pact.coin)
    }

    fn reveal(&self) -> String {
        format!("reveal {} {}", self.pact.salt, self.secret.as_deref().unwrap_or_default())
    }

    /// Tells of a legal move of this device's player, who is called `name`.
    pub(super) fn say<G: TwoPlayerGame>(
        &mut self,
        played: &Move<G::Action>,
        name: &Name,
    ) -> Result<(), Refusal> {
        let message = match played {
            Move::Resign if self.theirs.all.is_empty() => {
                return Err(Refusal::new("nobody has joined yet, so set the game aside or delete it"));
            }
            Move::Resign => "resign".to_owned(),
            Move::Action(action) if G::is_secret(action) => {
                self.keep(&action.to_string());
                let [secret, coin] =
                    [self.reveal(), self.coin()].map(|later| seal(self.pact.is_inviter, &later));
                format!("commit {secret} {coin} {name}")
            }
            Move::Action(action) => format!("play {action}"),
        };
        self.add(Side::One, &message)
    }

    /// Says all that the device owes without asking its player, and gives the game as it then stands.
    pub(super) fn follow_up<G: TwoPlayerGame>(
        &mut self,
        rules: &G::Rules,
        first: Side,
    ) -> Result<Ruling<G>, Refusal> {
        if self.own.is_playing() && self.own.coin.is_none() && self.theirs.commitment.is_some() {
            self.add(Side::One, &self.coin())?;
        }
        let ruling = self.rule::<G>(rules, first)?;
        if self.own.is_playing() {
            for answer in ruling.own_answers.iter().skip(self.own.answers.len()) {
                self.add(Side::One, &format!("answer {answer}"))?;
            }
        }
        if ruling.session.is_over() && self.own.commitment.is_some() && self.own.reveal.is_none() {
            self.add(Side::One, &self.reveal())?;
        }
        Ok(ruling)
    }

    /// Adds what is new in `letter`. After an error it must be thrown away.
    pub(super) fn take_in<G: TwoPlayerGame>(
        &mut self,
        letter: &Letter,
        rules: &G::Rules,
        first: Side,
    ) -> Result<Ruling<G>, Refusal> {
        if letter.messages.iter().zip(&self.theirs.all).any(|(sent, known)| sent != known) {
            return Err(Refusal::new(
                "your friend has made other moves than before, perhaps in an older copy of their saves; \
                 they must go on where they played last",
            ));
        }
        for message in letter.messages.iter().skip(self.theirs.all.len()) {
            self.add(Side::Two, message)?;
        }
        let ruling = self.follow_up(rules, first)?;
        // Their answers are to the moves that they have heard. Set against other moves, they would seem false.
        let heard = self.own.all.get(..letter.heard);
        if heard.is_none_or(|heard| check_of(heard) != letter.check) {
            return Err(Refusal::new(
                "you have played on in another copy of this game, so go on there, or bring its saves here",
            ));
        }
        Ok(ruling)
    }
}
