//! Every save is a table with seats: who may sit where, and what they see and do there.

pub(crate) mod game_view;
pub(crate) mod guests;
pub(crate) mod help;
pub(crate) mod invitation;
pub(crate) mod open_saves;
pub(crate) mod outbox;
pub(crate) mod remote;
pub(crate) mod replay;
pub(crate) mod review;
pub(crate) mod save;
pub(crate) mod start;
pub(crate) mod view;

use fogbound_catalog::{Host, Occupant, Order, Rulebook, Table};
use fogbound_engine::{Name, Notation};

use self::guests::Pass;
use self::save::{Declined, Save};
use self::view::SaveView;
use crate::error::AppError;
use crate::players::profile::ProfileChange;
use crate::service::Service;
use crate::storage::Storage;
use crate::storage::setting::Setting;

/// One table, as its owner or one guest comes to it. A guest can do only what this type offers.
#[derive(Debug)]
pub struct AtTable<'a, S, H> {
    pub(crate) service: &'a Service<S, H>,
    save: String,
    pass: Option<Pass>,
}

/// Games between people nearly always use letters, so they do unless the player has chosen numbers.
fn notation(has_chosen_letters: Option<bool>, is_between_people: bool) -> Notation {
    Notation::for_screen(has_chosen_letters.unwrap_or(is_between_people))
}

impl<S: Storage, H: Host> Service<S, H> {
    /// The table of a [`SaveView::save`].
    pub fn table(&self, save: &str) -> AtTable<'_, S, H> {
        AtTable { service: self, save: save.to_owned(), pass: None }
    }

    /// Lets `work` alone use a save, which is up to date and names squares as the player has chosen.
    pub(crate) fn with<T>(
        &self,
        save: &str,
        work: impl FnOnce(&mut Save<S>) -> Result<T, AppError>,
    ) -> Result<T, AppError> {
        self.open.with(&self.storage, save, |open| {
            open.relabel();
            open.use_notation(self.notation(open.table().opponent().is_some()));
            work(open)
        })
    }

    pub(crate) fn notation(&self, is_between_people: bool) -> Notation {
        notation(Setting::Letters.get(&self.storage), is_between_people)
    }

    /// Sets whether squares are named A1 to J10.
    pub fn use_letters(&self, has_letters: bool) -> Result<(), AppError> {
        Ok(Setting::Letters.set(&self.storage, &has_letters, self.host.now())?)
    }

    /// Stops waiting for someone elsewhere. The game counts for nobody, and goes on when either side moves.
    pub fn set_aside(&self, save: &str) -> Result<(), AppError> {
        self.with(save, |open| {
            if !open.can_be_set_aside() {
                return Err(AppError::refused("only a game in play with another device can be set aside"));
            }
            Ok(open.set_aside()?)
        })
    }

    /// Deletes a save and its score.
    pub fn delete(&self, save: u64) -> Result<(), AppError> {
        self.storage.delete(save)?;
        self.open.close(save);
        Ok(())
    }
}

impl<S: Storage, H: Host> AtTable<'_, S, H> {
    pub(crate) fn with<T>(
        &self,
        work: impl FnOnce(&mut Save<S>) -> Result<T, AppError>,
    ) -> Result<T, AppError> {
        let outcome = self.service.with(&self.save, |open| {
            // A look takes no seat, so that a host can try the link out. But a secret is shown to one device only.
            let table = open.table();
            if table.seats_of(Occupant::Guest).into_iter().any(|seat| table.moves_of(seat) > 0) {
                self.take_seat(open)?;
            }
            work(open)
        });
        if self.pass.is_some() { outcome.map_err(guests::for_a_guest) } else { outcome }
    }

    /// The seats that the viewer acts for.
    fn own_seats(&self, table: &dyn Table) -> Vec<usize> {
        table.seats_of(if self.pass.is_some() { Occupant::Guest } else { Occupant::Local })
    }

    /// The seat to show, or `None` for a shared screen that nobody has taken. `asked` counts only at such a screen.
    pub(crate) fn seat(&self, table: &dyn Table, asked: Option<usize>) -> Option<usize> {
        let own = self.own_seats(table);
        match own[..] {
            [only] => Some(only),
            _ if asked.is_some_and(|seat| own.contains(&seat)) && table.opponent().is_some() => asked,
            _ if table.allows().onlookers => Some(table.to_move().unwrap_or(0)),
            _ => None,
        }
    }

    /// The table as the viewer may see it. Where two share a screen, `seat` says who has it.
    pub fn show(&self, seat: Option<usize>) -> Result<SaveView, AppError> {
        self.with(|open| Ok(self.view(open, self.seat(open.table(), seat))))
    }

    /// A guest has no name here, and a player who has chosen none would have none on the other device.
    fn can_choose_name(&self, table: &dyn Table, seat: usize) -> bool {
        let is_unnamed =
            || *table.seats()[seat].name == Name::default() && self.service.player() == Name::default();
        let needs_name = self.pass.is_some() || table.remote().is_some() && is_unnamed();
        needs_name && table.moves_of(seat) == 0 && table.to_move().is_some()
    }

    /// Takes the name that [`SaveView::can_choose_name`] asks for.
    pub fn choose_name(&self, name: &str) -> Result<SaveView, AppError> {
        self.with(|open| {
            let seat = self.seat(open.table(), None).filter(|&seat| self.can_choose_name(open.table(), seat));
            let seat = seat
                .ok_or_else(|| AppError::refused("a name can be chosen here only before the first move"))?;
            let name = name.parse().map_err(AppError::refused)?;
            match self.pass {
                Some(_) => self.take_seat(open).and_then(|()| Ok(open.rename(seat, name)?)),
                None => open.table().duplicate().rename(seat, name).map_err(AppError::refused),
            }
        })?;
        if self.pass.is_none() {
            let change =
                ProfileChange { name: name.to_owned(), keep_games: true, ..ProfileChange::default() };
            self.service.change_profile(&change)?;
        }
        self.show(None)
    }

    /// Its game's rules in brief.
    pub fn rulebook(&self) -> Result<Rulebook, AppError> {
        self.with(|open| Ok(open.table().first_position().rulebook()))
    }

    /// Carries out an order. It names the [`SaveView::version`] that it was meant for, and so its seat. A repeated
    /// or stale order is never applied.
    pub fn order(&self, version: &str, order: &Order) -> Result<SaveView, AppError> {
        self.with(|open| {
            let table = open.table();
            // Where only computers play, the viewer is shown a seat that is not their own.
            let mut seats = self.own_seats(table).into_iter().chain(self.seat(table, None));
            let seat = seats.find(|&seat| open.version(seat) == version).ok_or(Declined::Stale)?;
            match order {
                Order::Computer if !table.awaits_computer() && table.seats().len() > 1 => {
                    return Err(Declined::Stale.into());
                }
                Order::Computer => self.service.remind_computer(open),
                Order::Export => return Err(AppError::refused("ask for the export itself")),
                _ => {}
            }
            self.take_seat(open)?;
            let before = open.number();
            open.apply(seat, order)?;

            let table = open.table();
            // A secret that has just been chosen must not stay on a shared screen.
            let was_secret =
                !table.may_move(seat) && table.position(seat).is_some_and(|own| own.position() == 0);
            let mut view = self.view(open, self.seat(table, (!was_secret).then_some(seat)));
            if let (Some(before), Some(number)) = (before, open.number())
                && before != number
            {
                view.notice = Some(format!("Play goes on in a copy, save {number}."));
            }
            Ok(view)
        })
    }
}
