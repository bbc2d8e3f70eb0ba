//! What a device has to send to the other one: as a link, and through a relay.

use fogbound_engine::{Letter, Name, Remote, Side};
use serde::Serialize;
use ts_rs::TS;

use super::save::Save;
use crate::sharing::channel::{Channel, Envelope, Pair};
use crate::sharing::post::{Invite, invite_link, turn_link};
use crate::storage::Storage;
use crate::storage::identity::Id;

/// For a table whose other seat is on a device that keeps its own secret.
#[derive(Debug, Serialize, TS)]
pub struct Outbox {
    /// Whether the other player is known to have joined.
    pub has_friend: bool,
    /// The link to send, once the player has moved.
    pub link: Option<OutgoingLink>,
    /// Where the same goes through a relay.
    pub topics: Topics,
}

/// A link that holds all that this device has said.
#[derive(Debug, Serialize, TS)]
pub struct OutgoingLink {
    /// What follows the page's own address.
    pub fragment: String,
    /// Whether it is the invitation, which no relay carries.
    pub is_invitation: bool,
    /// Whether the game waits for it to arrive.
    pub is_due: bool,
    /// What to do with it, in a few words.
    pub label: &'static str,
    /// What it is for, in a sentence or two.
    pub words: String,
}

/// A table's topics at an MQTT broker.
#[derive(Debug, Default, Serialize, TS)]
pub struct Topics {
    /// Each with the message that the broker is to keep there.
    pub send: Vec<(String, String)>,
    /// Where the other device's messages come.
    pub listen: Vec<String>,
    /// Where this device says that its player is there, and where the other does.
    pub presence: Option<[String; 2]>,
    /// Where a message shows that the other player has begun a rematch.
    pub rematch: Option<String>,
}

fn topic(game: impl std::fmt::Display, is_inviters: bool) -> String {
    format!("fogbound/{game}/{}", if is_inviters { "inviter" } else { "invited" })
}

impl Outbox {
    pub(crate) fn of<S: Storage>(open: &Save<S>) -> Option<Self> {
        let ((remote, channel), table) = (open.correspondence()?, open.table());
        let (game, friend) = (open.listing().identity.id, table.opponent()?);
        let is_over = table.to_move().is_none();
        let (fragment, topics) = match channel {
            &Channel::Inviting { key, secret } => {
                let (name, rules) = (open.listing().game.clone(), table.rules()?);
                let invite =
                    Invite { key, inviter: secret.public(), game: name, rules, letter: remote.letter() };
                (invite_link(&invite).ok()?, Topics { listen: vec![topic(game, false)], ..Topics::default() })
            }
            Channel::Joined(pair) => {
                let envelope = pair.seal(&remote.letter(), game, remote.pact().is_inviter).ok()?;
                let enclosed = pair.enclosed.as_deref().filter(|_| !remote.has_been_heard());
                let fragment = turn_link(enclosed, &envelope);
                let mut topics = Topics::new(pair, remote, game, &fragment, is_over)?;
                if let Some(enclosed) = enclosed {
                    // The other device may not know yet that the game before has ended, and then listens only there.
                    let before = Envelope::read(enclosed)?;
                    topics.send.push((
                        topic(pair.alias(before.game), before.is_from_inviter),
                        turn_link(None, enclosed),
                    ));
                }
                (fragment, topics)
            }
        };
        let (has_friend, is_invitation) =
            (remote.messages_of(Side::Two) > 0, matches!(channel, Channel::Inviting { .. }));
        let (label, words) = wording(friend, is_invitation, has_friend, is_over);
        let is_due = remote.has_news() && !table.may_move(0);
        let link = OutgoingLink { fragment, is_invitation, is_due, label, words };
        Some(Self { has_friend, link: (remote.messages_of(Side::One) > 0).then_some(link), topics })
    }
}

fn wording(friend: &Name, is_invitation: bool, has_friend: bool, is_over: bool) -> (&'static str, String) {
    if is_invitation {
        let words = "Send the link to one friend, or show its QR code. The first to answer plays.";
        ("Send the invitation", words.to_owned())
    } else if is_over {
        let words = format!("Send {friend} one more link, so that their device can check your answers.");
        ("Send the result", words)
    } else if has_friend {
        let words = format!("Send the link through any chat, or show its QR code. {friend} sends one back.");
        ("Send your turn", words)
    } else {
        ("Send the rematch", format!("The link invites {friend} to the rematch."))
    }
}

impl Topics {
    /// Whoever has the invitation knows the game's ID. So the two use that only to meet, and then go by an alias.
    fn new(pair: &Pair, remote: &Remote, game: Id, turn: &str, is_over: bool) -> Option<Self> {
        let (is_inviter, is_first_game) = (remote.pact().is_inviter, remote.pact().is_tossed);
        let [own, theirs] = [is_inviter, !is_inviter].map(|is_inviters| topic(pair.alias(game), is_inviters));
        let mut topics = Self {
            presence: Some([format!("{own}/here"), format!("{theirs}/here")]),
            rematch: is_over.then(|| topic(pair.alias(game.of_rematch()), !is_inviter)),
            send: vec![(own, turn.to_owned())],
            listen: vec![theirs],
        };
        if is_first_game && is_inviter {
            // An empty letter tells latecomers that the seat is taken.
            let notice = turn_link(None, &pair.seal(&Letter::default(), game, true).ok()?);
            topics.send.push((topic(game, true), notice));
        } else if is_first_game && !remote.has_been_heard() {
            topics.send.push((topic(game, false), turn.to_owned()));
            topics.listen.push(topic(game, true));
        }
        if remote.messages_of(Side::One) == 0 {
            topics.send.clear();
        }
        Some(topics)
    }
}
