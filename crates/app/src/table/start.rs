//! The ways to sit down at a new table.

use fogbound_catalog::{Host, Occupant, Order, Source, Table};
use fogbound_engine::{GameId, Name, Skill};

use super::invitation::HOW_TO_HOST;
use super::save::{Heritage, Save};
use super::view::SaveView;
use crate::error::AppError;
use crate::players::daily::{self, first_tries};
use crate::players::rivalry::finished_games;
use crate::players::tries::{level_key, level_of};
use crate::service::Service;
use crate::sharing::channel::Channel;
use crate::storage::listing::{Listing, Origin};
use crate::storage::{Filter, Storage};

/// A level to play alone.
#[derive(Debug)]
#[allow(missing_docs, reason = "the fields say what they are")]
pub enum Start {
    /// The level of a game ID.
    Id(String),
    /// The level of a link, or of a game ID.
    Link(String),
    /// Today's level of a game, or the player's game of it.
    Daily(String),
    /// A level of a preset, or of the game's default preset.
    Preset { game: String, preset: Option<String> },
    /// The level in a file's text.
    File { game: String, text: String },
}

impl<S: Storage, H: Host> Service<S, H> {
    /// Starts a game, or resumes the player's unfinished game of that level.
    pub fn start(&self, start: Start) -> Result<SaveView, AppError> {
        let find = |name: &str| fogbound_catalog::find(name).map_err(AppError::refused);
        let of_id = |id: GameId| {
            Source::of_id(&id).map(|source| (source, Some(id.seed()))).map_err(AppError::refused)
        };
        let (source, seed) = match start {
            Start::Link(link) => return self.follow_link(&link),
            Start::Id(id) => of_id(id.parse().map_err(AppError::refused)?)?,
            Start::Daily(name) => {
                let entry = find(&name)?;
                let id = daily::id_of(entry, self.host.today());
                let filter = Filter::of_game(entry.name());
                let own = self.saves_of(&self.player(), &filter);
                if let Some(played) = daily::date_of(id.seed()).and_then(|day| first_tries(&own).remove(&day))
                    && let Ok(shown) = self.table(&played.save.to_string()).show(None)
                {
                    return Ok(shown);
                }
                of_id(id)?
            }
            Start::Preset { game, preset } => {
                (Source::preset(find(&game)?, preset.as_deref()).map_err(AppError::refused)?, None)
            }
            Start::File { game, text } => (Source::file(find(&game)?, text), None),
        };
        let game = source.begin_on(&self.host, seed, self.player()).map_err(AppError::refused)?;
        self.sit_down(game.into(), if seed.is_some() { Origin::Fresh } else { Origin::Drawn })
    }

    /// Stores a table of any kind, and shows it. If its player has that level unfinished, that game goes on instead:
    /// a second copy could be resigned, to read the secrets of the first.
    pub fn sit_down(&self, table: Box<dyn Table>, origin: Origin) -> Result<SaveView, AppError> {
        let is_new = origin != Origin::Imported;
        if is_new
            && let Some(game) = table.solo().filter(|game| game.moves_from(0).is_empty())
            && let Some(level) = game.id().map(level_key)
        {
            let unfinished = self.saves_of(game.name(), &Filter::unfinished());
            let mut tries = unfinished.iter().filter(|listing| level_of(listing).as_ref() == Some(&level));
            if let Some(resumed) = tries.find_map(|listing| self.resumed(listing.save).ok()) {
                return Ok(resumed);
            }
        }
        let heritage = (is_new && table.remote().is_some()).then(|| Heritage::of_inviter(&self.host));
        self.begin(table, origin, heritage, None)
    }

    /// The guest's seat, if there is one, is kept for `device`.
    pub(super) fn begin(
        &self,
        table: Box<dyn Table>,
        origin: Origin,
        heritage: Option<Heritage>,
        device: Option<String>,
    ) -> Result<SaveView, AppError> {
        let is_new = origin != Origin::Imported;
        let has_guest = is_new && !table.seats_of(Occupant::Guest).is_empty();
        if has_guest && self.guests_url.is_none() {
            return Err(AppError::refused(HOW_TO_HOST));
        }
        let mut save = Save::begin_as(&self.storage, table, origin, &self.host, heritage);
        if has_guest {
            // A guest finds the table through the storage alone.
            self.new_invitation(save.stored_number()?, device)?;
        }
        // Nobody could watch the computer's first move, so there is no reason to wait for it.
        if is_new && !save.table().allows().onlookers && save.table().awaits_computer() {
            self.remind_computer(&mut save);
            save.apply(0, &Order::Computer)?;
        }
        let is_second_try = is_new && save.table().is_assisted();
        let mut shown = self.table(&self.open.add(save)).show(None)?;
        if is_second_try {
            shown.notice =
                Some("This level was tried here before, so the game counts as assisted.".to_owned());
        }
        Ok(shown)
    }

    /// Those of the player who has that name.
    pub(crate) fn saves_of(&self, name: &Name, filter: &Filter) -> Vec<Listing> {
        let roster = self.roster();
        roster.list_of(roster.named(name), &self.storage, filter).unwrap_or_default()
    }

    pub(crate) fn resumed(&self, save: u64) -> Result<SaveView, AppError> {
        let mut shown = self.table(&save.to_string()).show(None)?;
        if shown.moves > 0 {
            shown.notice = Some("You had not finished this level, so your game goes on.".to_owned());
        }
        Ok(shown)
    }

    /// Starts what a finished table offers next: a rematch, or another level.
    pub fn go_on(&self, save: &str) -> Result<SaveView, AppError> {
        // The save stays locked, so that two presses at once cannot start two rematches.
        self.with(save, |open| {
            if open.table().to_move().is_some() {
                return Err(AppError::not_ended());
            }
            let mut next = open.table().next(&self.host, None).map_err(AppError::refused)?;
            if next.has_seat_elsewhere() {
                return self.rematch(open, next);
            }
            if next.solo().is_some() {
                next.rename(0, self.player()).map_err(AppError::refused)?;
            }
            self.sit_down(next, Origin::Drawn)
        })
    }

    /// The other player comes along, with no new invitation. They may be there already, so a second press leads there too.
    fn rematch(&self, ended: &Save<S>, next: Box<dyn Table>) -> Result<SaveView, AppError> {
        let id = ended.listing().identity.id;
        if let Some(started) = self.at_game(id.of_rematch(), |_| Ok(None))? {
            return Ok(started);
        }
        let channel = match ended.correspondence() {
            Some((remote, Channel::Joined(pair))) => {
                let enclosed = pair.seal(&remote.letter(), id, remote.pact().is_inviter)?;
                Some(Channel::Joined(pair.enclosing(enclosed)))
            }
            _ if next.remote().is_some() => {
                return Err(AppError::refused("this game was played elsewhere; start a new one"));
            }
            _ => None,
        };
        let invitation = self.invitation_of(ended.number());
        // A guest whose link has been withdrawn is not wanted in the rematch either.
        let device = invitation.token.and(invitation.device);
        self.begin(next, Origin::Drawn, Some(Heritage { id: id.of_rematch(), channel }), device)
    }

    /// Tells the computer what it has seen of the first seat's player.
    pub(super) fn remind_computer(&self, save: &mut Save<S>) {
        save.remind(|save| {
            let roster = self.roster();
            let player = save.listing().identity.owner().map(|id| roster.main_id(id));
            let mut listings =
                finished_games(&self.storage, &roster, &save.listing().game).unwrap_or_default();
            let computers: Vec<_> =
                Skill::ALL.iter().map(|skill| Some(skill.player_name().to_string())).collect();
            listings.retain(|listing| {
                listing.identity.owner() == player && computers.contains(&listing.opponent)
            });
            let latest = listings.iter().take(save.table().memory()).rev();
            latest.filter_map(|listing| self.storage.load(listing.save).ok()?.table().ok()).collect()
        });
    }
}
