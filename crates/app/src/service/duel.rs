//! Starting and playing duels, for the owner of the storage and for guests.

use fogbound_battleship::{Duel, DuelAction, DuelTerms, Meeting, Opponent, Skill};
use fogbound_engine::{Move, Name, Side, text};

use super::Service;
use crate::duel::{Audience, finished_duels, version};
use crate::open_saves::OpenSave;
use crate::{
    AppError, Declined, DuelOffer, DuelOrder, DuelReplay, DuelRequest, DuelSetup, DuelStamp, DuelView,
    ErrorKind, FleetCheck, Host, Invitation, Item, Origin, Reply, Request, Save, Setting, Storage,
    StoreError, letters,
};

fn duel_in<S: Storage>(open: &OpenSave<S>) -> Result<&Duel, AppError> {
    if let Item::Duel(duel) = open.save.item() {
        Ok(duel)
    } else {
        Err(AppError::refused("that save is not a duel"))
    }
}

impl<S: Storage, H: Host> Service<S, H> {
    pub(super) fn owner(&self) -> Audience<'_> {
        Audience::Owner { guests_url: self.guests_url.as_deref() }
    }

    pub(super) fn duel_offer(&self, viewer: &Name) -> DuelOffer {
        DuelOffer::new(Setting::Duel.get(&self.storage), viewer.clone(), self.guests_url.is_some())
    }

    pub(super) fn start_duel(&self, setup: &DuelSetup, viewer: &Name) -> Result<DuelView, AppError> {
        let shown = self.begin_duel(setup.terms(viewer, self.host.draw_secret())?)?;
        // If this cannot be stored, the form only starts from the usual choices again.
        let _ = Setting::Duel.set(&self.storage, setup);
        Ok(shown)
    }

    fn begin_duel(&self, terms: DuelTerms) -> Result<DuelView, AppError> {
        let has_guest = terms.opponent == Opponent::Guest;
        if has_guest && self.guests_url.is_none() {
            return Err(AppError::refused(DuelOffer::how_to_host()));
        }
        let mut duel = Duel::new(terms, self.host.now()).map_err(AppError::refused)?;
        if duel.awaits_computer() {
            duel.play_computer(&self.meetings(&duel)).map_err(AppError::refused)?;
        }
        let save = Save::begin(&self.storage, Item::Duel(duel), Origin::Drawn);
        if has_guest {
            // A guest finds the duel through the storage alone.
            save.trouble().cloned().map_or(Ok(()), Err)?;
            save.number().map(|number| self.invite(number)).transpose()?;
        }
        self.open.add(save, self.host.draw_seed(), |open| self.duel_view(open, None, self.owner()))
    }

    /// What the computer has seen of side one, oldest first.
    fn meetings(&self, duel: &Duel) -> Vec<Meeting> {
        let listings = (duel.terms().opponent == Opponent::Computer(Skill::Hard))
            .then(|| finished_duels(&self.storage, Some(duel.terms().name(Side::One))).ok());
        let computers: Vec<_> =
            Skill::ALL.iter().map(|skill| Some(skill.player_name().to_string())).collect();
        let listings =
            listings.into_iter().flatten().flatten().filter(|own| computers.contains(&own.opponent));
        let meeting = |save| match self.storage.load(save).and_then(|stored| stored.item()) {
            Ok(Item::Duel(earlier)) => earlier.meeting(Side::One),
            _ => None,
        };
        let mut meetings: Vec<_> =
            listings.filter_map(|own| meeting(own.save)).take(Meeting::REMEMBERED).collect();
        meetings.reverse();
        meetings
    }

    fn invite(&self, save: u64) -> Result<(), StoreError> {
        let token = format!("{:016x}{:016x}", self.host.draw_secret(), self.host.draw_secret());
        self.storage.set_invitation(save, Some(&Invitation { token, rematch_token: None }))
    }

    pub(super) fn duel_view(
        &self,
        open: &OpenSave<S>,
        side: Option<Side>,
        audience: Audience<'_>,
    ) -> Result<DuelView, AppError> {
        let duel = duel_in(open)?;
        Ok(DuelView::new(open, duel, audience.side(duel, side), audience, &self.storage))
    }

    /// The one door for guests. Their token names the duel, whatever save the request does.
    pub(super) fn handle_guest(&self, token: &str, request: Request) -> Result<Reply, AppError> {
        let no_duel = || {
            AppError::missing(
                "this link does not lead to a duel, or has been withdrawn; ask your friend for a new one",
            )
        };
        let Request::Duel { request, .. } = request else {
            return Err(AppError::missing("a guest can only play the duel that they were invited to"));
        };
        let answer = || {
            let save = self.storage.invited_save(token)?.ok_or_else(no_duel)?;
            self.duel(&save.to_string(), request, Audience::Guest)
        };
        answer().map_err(|error| match error.kind() {
            ErrorKind::Missing => no_duel(),
            // The cause names the host's files.
            ErrorKind::Unavailable => error.reworded("your host's computer cannot open the duel just now"),
            _ => error,
        })
    }

    pub(super) fn duel(
        &self,
        save: &str,
        request: DuelRequest,
        audience: Audience<'_>,
    ) -> Result<Reply, AppError> {
        let ocean = || self.with(save, |open| Ok(duel_in(open)?.terms().ocean.clone()));
        let replay = |side| {
            self.with(save, |open| {
                let duel = duel_in(open)?;
                let replay = DuelReplay::new(duel, letters::are_used_between_people(&self.storage))?;
                Ok((replay, audience.side(duel, side).unwrap_or(Side::One)))
            })
        };
        Ok(match request {
            DuelRequest::Show { side } => {
                self.with(save, |open| self.duel_view(open, side, audience))?.into()
            }
            DuelRequest::Stamp => self.stamp(save)?.into(),
            DuelRequest::Order { side, version, order } => {
                self.with(save, |open| self.duel_order(open, side, &version, order, audience))?.into()
            }
            DuelRequest::CheckFleet(draft) => FleetCheck::of(&draft, &*ocean()?)?.into(),
            DuelRequest::Shuffle => FleetCheck::shuffled(&*ocean()?, self.host.draw_secret())?.into(),
            DuelRequest::ReadFleet(file) => FleetCheck::read(&file, &*ocean()?)?.into(),
            DuelRequest::Step { side, attacks } => {
                replay(side).map(|(replay, side)| replay.step(side, attacks))?.into()
            }
            DuelRequest::Review { side } => replay(side).map(|(replay, side)| replay.review(side))?.into(),
            DuelRequest::Judge { side, number } => {
                replay(side).map(|(replay, side)| replay.judge(side, number))?.into()
            }
            _ if matches!(audience, Audience::Guest) => {
                return Err(AppError::refused("only the host can do that"));
            }
            DuelRequest::Rematch => self.rematch(save, replay(None)?.0.duel())?.into(),
            DuelRequest::Invite => self.change_invitation(save, |number| self.invite(number))?.into(),
            DuelRequest::Withdraw => {
                self.change_invitation(save, |number| self.storage.set_invitation(number, None))?.into()
            }
        })
    }

    fn stamp(&self, save: &str) -> Result<DuelStamp, AppError> {
        let save =
            save.parse().map_err(|_| AppError::missing(format!("there is no save {}", text::quote(save))))?;
        let revision = self.storage.revision(save)?.ok_or(StoreError::NoSave(save))?;
        Ok(DuelStamp { save, revision, invitation: self.storage.invitation(save)? })
    }

    fn duel_order(
        &self,
        open: &mut OpenSave<S>,
        side: Option<Side>,
        meant_for: &str,
        order: DuelOrder,
        audience: Audience<'_>,
    ) -> Result<DuelView, AppError> {
        let duel = duel_in(open)?;
        let side = audience
            .side(duel, side)
            .filter(|&side| version(duel, side) == meant_for)
            .ok_or(Declined::Stale)?;
        let (view, notation) = (duel.view(side), letters::between_people(&self.storage));
        let moves = match order {
            DuelOrder::Place { fleet } => {
                let level = fleet.level_on(&duel.terms().ocean).map_err(AppError::refused)?;
                vec![Move::Action(DuelAction::placing(&level))]
            }
            DuelOrder::Attack { squares } if squares.len() == view.attacks_left.max(1) => {
                squares.into_iter().map(DuelAction::Attack).map(Move::Action).collect()
            }
            DuelOrder::Attack { .. } if view.attacks_left == 0 => {
                return Err(AppError::refused("it is not your turn"));
            }
            DuelOrder::Attack { .. } => {
                return Err(AppError::refused(format!(
                    "choose {}",
                    text::count(view.attacks_left, "square", "squares")
                )));
            }
            DuelOrder::Resign => vec![Move::Resign],
            DuelOrder::Computer => {
                if duel.awaits_computer() {
                    let meetings = open.meetings.clone().unwrap_or_else(|| self.meetings(duel).into());
                    open.save.change_duel(|duel| duel.play_computer(&meetings))?;
                    open.meetings = Some(meetings);
                }
                Vec::new()
            }
            DuelOrder::Name { name }
                if matches!(audience, Audience::Guest) && view.fleet.is_empty() && !duel.is_over() =>
            {
                let name = name.parse().map_err(AppError::refused)?;
                open.save.change_duel(|duel| duel.rename_opponent(name))?;
                Vec::new()
            }
            DuelOrder::Name { .. } => {
                return Err(AppError::refused("only a guest who has not placed a fleet can choose a name"));
            }
        };
        if !moves.is_empty() {
            let made = open.save.change_duel(|duel| duel.make(side, moves));
            made.map_err(|error| error.reworded(notation.restate(&error.to_string())))?;
        }
        let duel = duel_in(open)?;
        // A fleet that has just been placed must not stay on a shared screen.
        let is_done_placing =
            duel.terms().opponent == Opponent::Local && !duel.is_over() && duel.attacks().is_empty();
        let side = if is_done_placing { audience.side(duel, Some(side)) } else { Some(side) };
        Ok(DuelView::new(open, duel, side, audience, &self.storage))
    }

    fn rematch(&self, save: &str, ended: &Duel) -> Result<DuelView, AppError> {
        let before = self.stamp(save).ok().and_then(|stamp| Some((stamp.save, stamp.invitation?)));
        // The guest may be in the rematch already, so a second press must lead there too.
        let token = before.as_ref().and_then(|(_, invitation)| invitation.rematch_token.as_deref());
        if let Some(started) = token.map(|token| self.storage.invited_save(token)).transpose()?.flatten() {
            return self.with(&started.to_string(), |open| self.duel_view(open, None, self.owner()));
        }
        let shown = self.begin_duel(ended.terms().rematch(self.host.draw_secret()))?;
        if let Some((number, invitation)) = before {
            let rematch_token = self.stamp(&shown.save)?.invitation.map(|next| next.token);
            self.storage.set_invitation(number, Some(&Invitation { rematch_token, ..invitation }))?;
        }
        Ok(shown)
    }

    fn change_invitation(
        &self,
        save: &str,
        change: impl FnOnce(u64) -> Result<(), StoreError>,
    ) -> Result<DuelView, AppError> {
        self.with(save, |open| {
            let has_guest = duel_in(open)?.terms().opponent == Opponent::Guest;
            change(
                open.save
                    .number()
                    .filter(|_| has_guest)
                    .ok_or_else(|| AppError::refused("this duel has no guest"))?,
            )?;
            self.duel_view(open, None, self.owner())
        })
    }
}
