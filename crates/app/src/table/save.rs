//! A table in play, kept in step with its storage.

use fogbound_catalog::{Host, Order, Table};
use fogbound_engine::{Letter, Name, Notation, Refusal};

use crate::error::{AppError, StoreError};
use crate::players::roster::Roster;
use crate::players::{daily, tries};
use crate::sharing::challenge::Challenge;
use crate::sharing::channel::Channel;
use crate::storage::identity::{Id, Identity};
use crate::storage::listing::{Listing, Origin};
use crate::storage::merge::merge;
use crate::storage::notes::{Marks, Notes};
use crate::storage::stored_save::StoredSave;
use crate::storage::{Commit, Progress, Seen, Storage};

/// Why an order was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Declined {
    /// The rules forbid it.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// Another program moved first. The save now has its moves.
    #[error("this game has moved on in another window, and is now up to date")]
    Stale,
    /// Another program has deleted the save.
    #[error("this save has been deleted")]
    Deleted,
}

/// How a save in memory stands to its storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// It has no number yet.
    New,
    Stored {
        number: u64,
        revision: u64,
    },
    /// It has changes that could not be written.
    Ahead {
        number: u64,
    },
    Deleted {
        number: u64,
    },
}

/// What a new save is given, where others must be able to find it.
#[derive(Debug)]
pub(crate) struct Heritage {
    pub(crate) id: Id,
    pub(crate) channel: Option<Channel>,
}

/// A table that writes every change before it returns.
///
/// If writing fails, play goes on: [`Save::trouble`] tells why, and [`Save::retry`] or the next change stores it all.
#[derive(Clone, Debug)]
pub struct Save<S> {
    storage: S,
    table: Box<dyn Table>,
    listing: Listing,
    notes: Notes,
    state: State,
    /// Whether its computer has been told of earlier games.
    is_reminded: bool,
    /// For each record, how many of its first moves are known to be stored.
    kept: Vec<usize>,
    /// What its players have seen, and the storage has not been told of.
    unnoted: Vec<Seen>,
    /// The finished games that this is a copy of, if they could not be stored.
    owed: Vec<StoredSave>,
    trouble: Option<StoreError>,
}

impl<S: Storage> Save<S> {
    /// Stores a new table. It counts as assisted unless it is its player's first try at the level.
    pub fn begin(storage: &S, table: Box<dyn Table>, origin: Origin, host: &dyn Host) -> Self {
        Self::begin_as(storage, table, origin, host, None)
    }

    pub(crate) fn begin_as(
        storage: &S,
        mut table: Box<dyn Table>,
        origin: Origin,
        host: &dyn Host,
        heritage: Option<Heritage>,
    ) -> Self {
        let roster = Roster::load(storage).unwrap_or_default();
        let mut identity = Identity::of(&*table, Id::draw(host));
        roster.seat(&mut identity);
        if origin != Origin::Imported
            && let Some((game, player)) = table.solo().zip(identity.owner())
            && let Some(id) = game.id()
        {
            let level = tries::level_key(id);
            let has_started = tries::has_started(storage, &roster, player, &level);
            identity.is_daily = !has_started && *id == daily::id_of(game.entry(), host.today());
            if has_started || tries::is_spoiled(storage, &level) {
                let mut game = game.duplicate();
                game.mark_assisted();
                table = game.into();
            }
        }
        let mut notes = Notes::default();
        if let Some(heritage) = heritage {
            (identity.id, notes.channel) = (heritage.id, heritage.channel);
        }
        let listing = Listing::of(&*table, origin, identity);
        let mut save = Self::new(storage, table, listing, notes, State::New);
        save.unnoted = tries::seen_at(&*save.table, &save.listing, false);
        save.insert();
        save
    }

    /// Opens a save by replaying it.
    ///
    /// # Errors
    /// If there is none of that number, or it or the storage is at fault.
    pub fn open(storage: &S, number: u64) -> Result<Self, StoreError> {
        let stored = storage.load(number)?;
        let (table, state) = (stored.table()?, State::Stored { number, revision: stored.revision });
        let mut save = Self::new(storage, table, stored.listing, stored.notes, state);
        save.relabel();
        Ok(save)
    }

    /// Takes up play that an earlier run could not store. `number` is that of the save that it goes on from.
    pub(crate) fn resume(storage: &S, unsaved: StoredSave, number: Option<u64>) -> Result<Self, StoreError> {
        let (table, state) = (unsaved.table()?, number.map_or(State::New, |number| State::Ahead { number }));
        let mut save = Self::new(storage, table, unsaved.listing, unsaved.notes, state);
        save.unnoted = tries::seen_at(&*save.table, &save.listing, false);
        save.retry();
        Ok(save)
    }

    fn new(storage: &S, table: Box<dyn Table>, listing: Listing, notes: Notes, state: State) -> Self {
        Self {
            storage: storage.clone(),
            kept: table.records().iter().map(|record| record.actions.len()).collect(),
            table,
            listing,
            notes,
            state,
            is_reminded: false,
            unnoted: Vec::new(),
            owed: Vec::new(),
            trouble: None,
        }
    }

    /// What is played.
    pub fn table(&self) -> &dyn Table {
        &*self.table
    }

    pub(crate) fn listing(&self) -> &Listing {
        &self.listing
    }

    pub(crate) fn notes(&self) -> &Notes {
        &self.notes
    }

    pub(crate) fn use_notation(&mut self, notation: Notation) {
        self.table.use_notation(notation);
    }

    /// Gives the players their present names.
    pub(crate) fn relabel(&mut self) {
        if let Ok(roster) = Roster::load(&self.storage) {
            roster.relabel_table(&mut *self.table, &self.listing);
        }
    }

    /// Gives its computer the `earlier` games, unless it has them or wants none.
    pub(crate) fn remind(&mut self, earlier: impl FnOnce(&Self) -> Vec<Box<dyn Table>>) {
        if !self.is_reminded && self.table.memory() > 0 {
            let earlier = earlier(self);
            self.table.remember(&earlier);
            self.is_reminded = true;
        }
    }

    /// Its number, or why it has none.
    pub(crate) fn stored_number(&self) -> Result<u64, StoreError> {
        self.number().ok_or_else(|| self.trouble.clone().unwrap_or(StoreError::NoFolder))
    }

    /// Its number, once it has been stored. It changes when play goes on in a copy: after going back in a finished
    /// game, so that the result stays, and when unsaved moves would overwrite another program's.
    pub fn number(&self) -> Option<u64> {
        match self.state {
            State::New => None,
            State::Stored { number, .. } | State::Ahead { number } | State::Deleted { number } => {
                Some(number)
            }
        }
    }

    /// Why the last change is not stored, if it isn't.
    pub fn trouble(&self) -> Option<&StoreError> {
        self.trouble.as_ref()
    }

    /// Whether every move is stored.
    pub fn is_stored(&self) -> bool {
        matches!(self.state, State::Stored { .. })
    }

    /// Whether it has been found to be deleted. It then takes no more orders.
    pub(crate) fn is_deleted(&self) -> bool {
        matches!(self.state, State::Deleted { .. })
    }

    /// The games that have been shown and are not stored, with itself as the last.
    pub(crate) fn unsaved(&self) -> Vec<StoredSave> {
        if self.is_stored() || self.is_deleted() {
            return Vec::new();
        }
        self.owed.iter().cloned().chain([self.whole()]).collect()
    }

    fn whole(&self) -> StoredSave {
        StoredSave::of(&*self.table, self.listing.clone(), self.notes.clone())
    }

    /// The cells that the player has marked.
    pub fn marks(&self) -> Marks {
        self.notes.marks()
    }

    /// Marks a cell, or clears its mark.
    pub fn mark(&mut self, cell: (u16, u16), is_marked: bool) {
        self.change_notes(|notes| notes.mark(cell, is_marked));
    }

    pub(crate) fn set_challenge(&mut self, challenge: Challenge) {
        self.change_notes(|notes| notes.challenge = Some(challenge.clone()));
    }

    /// A note suits any position, so a move in another window is no reason to refuse it.
    fn change_notes(&mut self, change: impl Fn(&mut Notes)) {
        change(&mut self.notes);
        while self.write(true) == Err(Declined::Stale) {
            change(&mut self.notes);
        }
    }

    /// Takes in what another program has played, and tells whether there was anything.
    pub fn catch_up(&mut self) -> bool {
        let Some(number) = self.number() else { return false };
        match (self.storage.revision(number), self.state) {
            (Ok(None), _) => {
                self.state = State::Deleted { number };
                false
            }
            (Ok(Some(latest)), State::Stored { revision, .. }) => latest != revision && self.reload(number),
            _ => false,
        }
    }

    /// Carries out an order from `seat`, and stores the result.
    ///
    /// # Errors
    /// If the rules forbid it, or another program has moved or deleted the save since this one looked.
    pub fn apply(&mut self, seat: usize, order: &Order) -> Result<(), Declined> {
        self.check_is_current()?;
        let is_rewind = matches!(order, Order::Undo | Order::Redo | Order::Restart);
        let ended = (is_rewind && self.table.status().is_over()).then(|| self.unsaved());
        let undone = self.table.solo().map(|game| (game.position(), game.moves_from(game.position())));
        let (was_assisted, seen) =
            (self.table.is_assisted(), tries::seen_at(&*self.table, &self.listing, false));
        self.table.apply(seat, order)?;
        self.listing.sum_up(&*self.table);

        let was_set_aside =
            matches!(order, Order::Play(_)) && std::mem::take(&mut self.listing.identity.is_set_aside);
        let mut are_notes_new = is_rewind || was_set_aside;
        self.notes.rewinds += u64::from(is_rewind);
        if let (Order::Play(_), Some((position, undone))) = (order, undone)
            && !undone.is_empty()
        {
            self.kept[0] = position;
            self.notes.note_dropped(position, undone);
            are_notes_new = true;
        }
        let now_seen = tries::seen_at(&*self.table, &self.listing, *order == Order::Export);
        self.unnoted.extend(now_seen.into_iter().filter(|own| !seen.contains(own)));

        if let Some(unsaved) = ended {
            self.go_on_in_a_copy(unsaved);
            return Ok(());
        }
        let is_unchanged =
            matches!(order, Order::Assist | Order::Export) && was_assisted == self.listing.assisted;
        if is_unchanged && self.is_stored() && self.unnoted.is_empty() {
            Ok(())
        } else {
            self.write(are_notes_new)
        }
    }

    fn go_on_in_a_copy(&mut self, owed: Vec<StoredSave>) {
        let identity = &mut self.listing.identity;
        (identity.id, identity.is_daily) = (identity.id.derive("copy"), false);
        (self.state, self.owed) = (State::New, owed);
        self.notes.rating = None;
        if self.owed.is_empty() { self.insert() } else { self.retry() }
    }

    /// Takes in a letter that came through `channel`, and tells whether it had anything new. The first that has settles
    /// who the other player is.
    pub(crate) fn receive(&mut self, letter: &Letter, channel: Channel) -> Result<bool, AppError> {
        self.check_is_current()?;
        let lines = |table: &dyn Table| table.remote().map(|remote| remote.lines().len());
        let before = lines(&*self.table);
        self.table.receive(letter).map_err(AppError::stale)?;
        if lines(&*self.table) == before {
            return Ok(false);
        }
        let identity = &mut self.listing.identity;
        if let (Some(sitter), Some(name)) = (identity.seats.get_mut(1), self.table.opponent()) {
            sitter.name = name.clone();
        }
        identity.is_set_aside = false;
        self.listing.take_names_from_seats();
        self.listing.sum_up(&*self.table);
        self.notes.channel = Some(channel);
        self.write(true)?;
        Ok(true)
    }

    pub(crate) fn can_be_set_aside(&self) -> bool {
        self.table.has_seat_elsewhere() && !self.listing.is_over()
    }

    /// It lasts until either side moves.
    pub(crate) fn set_aside(&mut self) -> Result<(), Declined> {
        self.check_is_current()?;
        self.listing.identity.is_set_aside = true;
        self.write(true)
    }

    /// For a guest, whom the roster does not know.
    pub(crate) fn rename(&mut self, seat: usize, name: Name) -> Result<(), Declined> {
        self.check_is_current()?;
        self.table.rename(seat, name.clone())?;
        if let Some(sitter) = self.listing.identity.seats.get_mut(seat) {
            sitter.name = name;
        }
        self.listing.take_names_from_seats();
        self.notes.rewinds += 1;
        self.write(true)
    }

    fn check_is_current(&mut self) -> Result<(), Declined> {
        match (self.catch_up(), self.is_deleted()) {
            (true, _) => Err(Declined::Stale),
            (false, true) => Err(Declined::Deleted),
            (false, false) => Ok(()),
        }
    }

    fn reload(&mut self, number: u64) -> bool {
        let notation = self.table.first_position().notation();
        let is_reloaded = Self::open(&self.storage, number).map(|latest| *self = latest).is_ok();
        self.use_notation(notation);
        is_reloaded
    }

    fn insert(&mut self) {
        let whole = self.whole();
        let inserted = Roster::change(&self.storage, |storage, roster| {
            roster.admit(&self.listing.identity);
            let number = storage.insert(&whole)?;
            tries::note(storage, roster, &self.unnoted).map(|()| number)
        });
        match inserted {
            Ok(number) => self.note_stored(number, 1, &whole.progress()),
            Err(error) => self.trouble = Some(error),
        }
    }

    fn write(&mut self, are_notes_new: bool) -> Result<(), Declined> {
        let State::Stored { number, revision } = self.state else {
            self.retry();
            return Ok(());
        };
        let (listing, notes) = (self.listing.clone(), are_notes_new.then(|| self.notes.clone()));
        let progress =
            Progress { games: self.table.progress(&self.kept), listing: &listing, notes: notes.as_ref() };
        let outcome = self.storage.atomically(|storage| {
            let commit = storage.commit(number, revision, &progress)?;
            if commit == Commit::Done && !self.unnoted.is_empty() {
                tries::note(storage, &Roster::load(storage)?, &self.unnoted)?;
            }
            Ok(commit)
        });
        self.state = State::Ahead { number };
        match outcome {
            Ok(Commit::Done) => self.note_stored(number, revision + 1, &progress),
            Ok(Commit::Outdated) if self.reload(number) => return Err(Declined::Stale),
            Ok(Commit::Outdated) => self.retry(),
            Ok(Commit::Deleted) => {
                self.state = State::Deleted { number };
                return Err(Declined::Deleted);
            }
            Err(error) => self.trouble = Some(error),
        }
        Ok(())
    }

    /// Tries again to store what is not. It is merged in like any copy, as another program may have moved since.
    pub fn retry(&mut self) {
        if self.is_stored() || self.catch_up() || self.is_deleted() {
            return;
        }
        let merged = Roster::change(&self.storage, |storage, roster| {
            let numbers = merge(storage, roster, self.unsaved(), &self.unnoted)?.numbers;
            tries::settle_all(storage, roster)?;
            Ok(numbers[self.owed.len()])
        });
        match merged {
            Ok(number) if self.reload(number) => {}
            Ok(number) => self.state = State::Ahead { number },
            Err(error) => self.trouble = Some(error),
        }
    }

    fn note_stored(&mut self, number: u64, revision: u64, progress: &Progress<'_>) {
        (self.state, self.listing.save) = (State::Stored { number, revision }, number);
        self.kept = progress.games.iter().map(|game| game.kept + game.added.len()).collect();
        self.unnoted.clear();
        self.trouble = None;
    }
}
