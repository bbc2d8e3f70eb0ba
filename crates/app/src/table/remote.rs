//! Seats for people whose own devices keep their secrets: inviting them, and taking in what they send.

use fogbound_catalog::{Host, Table};
use fogbound_engine::{Remote, text};

use super::save::{Heritage, Save};
use super::view::SaveView;
use crate::error::{AppError, ErrorKind};
use crate::service::Service;
use crate::sharing::channel::{Channel, Envelope, Key, Pair};
use crate::sharing::link::damaged;
use crate::sharing::post::{Invite, Post};
use crate::storage::Storage;
use crate::storage::identity::Id;
use crate::storage::listing::Origin;

pub(crate) const UNNAMED_FRIEND: &str = "Friend";
const OWN_LINK: &str = "This is the link that you sent. Your friend must open it on their device.";
const NOT_HERE: &str = "this link is a turn in a game that is not saved here; paste it under \"Game ID or link\" in the \
     browser or the app where you play that game";

impl Heritage {
    /// For a table that is yet to be offered to somebody.
    pub(super) fn of_inviter(host: &dyn Host) -> Self {
        let (key, secret) = (Key::draw(host), Key::draw(host));
        Self { id: key.game(), channel: Some(Channel::Inviting { key, secret }) }
    }
}

impl<S: Storage> Save<S> {
    /// A game that was imported alone has no keys.
    pub(super) fn correspondence(&self) -> Option<(&Remote, &Channel)> {
        self.table().remote().zip(self.notes().channel.as_ref())
    }

    /// Gives a word for the player, if it has changed nothing.
    fn open_envelope(&mut self, envelope: &Envelope) -> Result<Option<&'static str>, AppError> {
        let (remote, channel) = self.correspondence().ok_or_else(|| AppError::missing(NOT_HERE))?;
        let is_inviter = remote.pact().is_inviter;
        if envelope.is_from_inviter == is_inviter {
            return Ok(Some(OWN_LINK));
        }
        let pair = match channel {
            &Channel::Inviting { key, secret } => Pair::of_inviter(key, secret, envelope.invited)?,
            Channel::Joined(pair) if pair.invited == envelope.invited => pair.clone(),
            Channel::Joined(_) if is_inviter => {
                return Err(AppError::refused(
                    "this link is not from the device that joined your game first",
                ));
            }
            // Anyone at a relay could write this, so it is believed only until the seat is known to be ours.
            Channel::Joined(_) if remote.has_been_heard() || !remote.pact().is_tossed => {
                return Err(damaged());
            }
            Channel::Joined(_) => {
                return Err(AppError::stale(
                    "another device has joined this game first; if it is yours, go on there, and if not, ask for a \
                     new invitation",
                ));
            }
        };
        let is_new = self.receive(&pair.open(envelope)?, Channel::Joined(pair))?;
        Ok((!is_new).then_some("This link has nothing new. The game stands as it did."))
    }
}

impl<S: Storage, H: Host> Service<S, H> {
    /// Takes in a turn that has come for `save` without the player's doing. It starts no game, whatever it holds.
    pub fn receive(&self, save: &str, link: &str) -> Result<SaveView, AppError> {
        let Some(Post::Turn { enclosed, envelope }) = Post::read(link)? else { return Err(damaged()) };
        self.with(save, |open| {
            if open.listing().identity.id != envelope.game {
                return Err(damaged());
            }
            open.open_envelope(&envelope)
        })?;
        if let Some(enclosed) = enclosed {
            // That game may have been deleted.
            let _ = self.deliver(&enclosed);
        }
        self.table(save).show(None)
    }

    /// Goes to the game that a link is about, and starts it if the link is an invitation or a rematch.
    pub(crate) fn follow_post(&self, post: Post) -> Result<SaveView, AppError> {
        let (enclosed, envelope) = match post {
            Post::Invite(invite) => return self.accept(&invite),
            Post::Turn { enclosed, envelope } => (enclosed, envelope),
        };
        let before = enclosed.filter(|enclosed| enclosed.game.of_rematch() == envelope.game);
        let Some(ended) = before.and_then(|enclosed| self.deliver(&enclosed).ok()) else {
            return self.deliver(&envelope);
        };
        self.go_on(&ended.save)?;
        let mut shown = self.deliver(&envelope)?;
        if let (None, Some(verdict)) = (&ended.notice, ended.scene.news.first()) {
            shown.notice = Some(format!("{verdict} This is the rematch."));
        }
        Ok(shown)
    }

    fn deliver(&self, envelope: &Envelope) -> Result<SaveView, AppError> {
        self.at_game(envelope.game, |open| open.open_envelope(envelope))?
            .ok_or_else(|| AppError::missing(NOT_HERE))
    }

    /// Shows the save with that ID, if there is one, after `work` and with the notice that it gives.
    pub(super) fn at_game(
        &self,
        id: Id,
        work: impl FnOnce(&mut Save<S>) -> Result<Option<&'static str>, AppError>,
    ) -> Result<Option<SaveView>, AppError> {
        match self.with(&id.as_key(), |open| Ok((work(open)?, open.key()))) {
            Ok((notice, save)) => {
                Ok(Some(SaveView { notice: notice.map(str::to_owned), ..self.table(&save).show(None)? }))
            }
            Err(error) if error.kind() == ErrorKind::Missing => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn accept(&self, invite: &Invite) -> Result<SaveView, AppError> {
        // Whoever has seen an invitation can write another with its key, so only the first is read.
        let again = |open: &mut Save<S>| {
            Ok(open.table().remote().is_some_and(|remote| remote.pact().is_inviter).then_some(OWN_LINK))
        };
        if let Some(shown) = self.at_game(invite.key.game(), again)? {
            return Ok(shown);
        }
        let pair = Pair::of_invited(invite.key, invite.inviter, Key::draw(&self.host))?;
        let table = self.invited_table(invite)?;
        let heritage = Heritage { id: invite.key.game(), channel: Some(Channel::Joined(pair)) };
        self.begin(table, Origin::Drawn, Some(heritage), None)
    }

    fn invited_table(&self, invite: &Invite) -> Result<Box<dyn Table>, AppError> {
        let game = fogbound_catalog::find_for_two(&invite.game).ok_or_else(|| {
            AppError::refused(format!(
                "this invitation is to {}, which is not a game here",
                text::quote(&invite.game)
            ))
        })?;
        let names = [self.player(), self.other_name(UNNAMED_FRIEND)];
        let mut table = game.accept(&invite.rules, names, &self.host).map_err(AppError::refused)?;
        table.receive(&invite.letter).map_err(AppError::refused)?;
        Ok(table)
    }
}

#[cfg(test)]
mod tests {
    use fogbound_catalog::{Order, System};
    use fogbound_engine::Opponent;

    use super::*;
    use crate::games::battleship::DuelSetup;
    use crate::storage::memory::MemoryStorage;

    #[test]
    fn a_second_invitation_with_the_same_key_adds_nothing() {
        let [ann, bo] = [(); 2].map(|()| Service::new(MemoryStorage::default(), System));
        let shown =
            ann.start_duel(&DuelSetup { opponent: Opponent::Remote, ..DuelSetup::default() }).unwrap();
        ann.table(&shown.save).order(&shown.version, &Order::Play("place random".into())).unwrap();
        let link = ann.link(&shown.save, 0, false).unwrap().fragment;
        let Ok(Some(Post::Invite(mut invite))) = Post::read(&link) else { panic!("{link}") };
        let joined = bo.accept(&invite).unwrap();
        invite.letter.messages.push("resign".to_owned());
        assert_eq!(bo.accept(&invite).unwrap().moves, joined.moves);
    }
}
