//! What one device has told the other. **This is a stored format.**
//!
//! | Message | When |
//! |---|---|
//! | `commit HASH HASH NAME` | First: the hashes of the `reveal` and of the `coin` to come |
//! | `coin SALT` | Once the other's commitment is known |
//! | `play ACTION` | For each move that is no secret |
//! | `answer TEXT` | For each move of the other side that causes events |
//! | `resign` | At any time, once the other side has joined |
//! | `reveal SALT ACTION` | Last |

use sha2::{Digest, Sha256};

use crate::{Name, Refusal};

/// Far more than the longest, which is the answer to a salvo of 20.
const MAX_MESSAGE_BYTES: usize = 4096;

/// The SHA-256 of some lines, in hexadecimal.
pub(super) fn hash<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let mut hasher = Sha256::new();
    for line in lines {
        hasher.update(line);
        hasher.update("\n");
    }
    hex::encode(hasher.finalize())
}

/// It names its sender, so that the other side cannot copy it and then copy what it stands for.
pub(super) fn seal(is_inviter: bool, message: &str) -> String {
    hash(["fogbound", if is_inviter { "inviter" } else { "invited" }, message])
}

#[derive(Clone, Debug)]
pub(super) struct Commitment {
    pub(super) secret: String,
    pub(super) coin: String,
    pub(super) name: Name,
}

impl Commitment {
    fn read(text: &str) -> Option<Self> {
        let (secret, rest) = text.split_once(' ')?;
        let (coin, name) = rest.split_once(' ')?;
        Some(Self { secret: secret.to_owned(), coin: coin.to_owned(), name: name.parse().ok()? })
    }
}

/// One side's messages, in order and by kind.
#[derive(Clone, Debug, Default)]
pub(super) struct Said {
    pub(super) all: Vec<String>,
    pub(super) commitment: Option<Commitment>,
    /// The whole message, as that is what the commitment is to. So is `reveal`.
    pub(super) coin: Option<String>,
    pub(super) plays: Vec<String>,
    pub(super) answers: Vec<String>,
    pub(super) has_resigned: bool,
    pub(super) reveal: Option<String>,
}

impl Said {
    /// No move may follow a resignation, or its sender could read the other's secret and then play on.
    pub(super) fn is_playing(&self) -> bool {
        self.commitment.is_some() && !self.has_resigned && self.reveal.is_none()
    }

    pub(super) fn add(&mut self, message: &str) -> Result<(), Refusal> {
        let unreadable = || Refusal::new("the other device sent a message that has no place in this game");
        if self.reveal.is_some() || message.len() > MAX_MESSAGE_BYTES || message.contains(char::is_control) {
            return Err(unreadable());
        }
        let (kind, rest) = message.split_once(' ').unwrap_or((message, ""));
        match kind {
            "commit" if self.all.is_empty() => {
                self.commitment = Some(Commitment::read(rest).ok_or_else(unreadable)?);
            }
            "coin" if self.is_playing() && self.coin.is_none() => self.coin = Some(message.to_owned()),
            "play" if self.is_playing() => self.plays.push(rest.to_owned()),
            "answer" if self.is_playing() => self.answers.push(rest.to_owned()),
            "resign" if !self.has_resigned => self.has_resigned = true,
            "reveal" if self.commitment.is_some() => self.reveal = Some(message.to_owned()),
            _ => return Err(unreadable()),
        }
        self.all.push(message.to_owned());
        Ok(())
    }
}
