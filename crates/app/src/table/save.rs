//! A table in play, kept in step with its storage.

use fogbound_catalog::{AnySession, Order, Source, Table};
use fogbound_engine::{GameId, Name, Notation, Preset, Record, RecordError, Refusal, Status};

use crate::error::StoreError;
use crate::sharing::challenge::Challenge;
use crate::storage::listing::Listing;
use crate::storage::{Commit, Filter, Marks, NewSave, Progress, Storage, StoredSave};

/// Where a new save comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It is starting now. A win ranks if it is a single game with an ID.
    Fresh,
    /// It was played elsewhere, and never ranks.
    Imported,
    /// As `Fresh`, but from a drawn seed, so that its ID is a secret.
    Drawn,
}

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
    /// It has changes since that revision that could not be written.
    Ahead {
        number: u64,
        revision: u64,
    },
    Deleted {
        number: u64,
    },
}

/// A table that writes every change before it returns.
///
/// If writing fails, play goes on: [`Save::trouble`] tells why, and the next change also saves those that were missed.
#[derive(Clone, Debug)]
pub struct Save<S> {
    storage: S,
    table: Box<dyn Table>,
    /// Whether its computer has been told of earlier games.
    is_reminded: bool,
    marks: Marks,
    challenge: Option<Challenge>,
    ranks: bool,
    origin: Origin,
    state: State,
    /// For each record, how many of its first moves are known to be stored.
    kept: Vec<usize>,
    /// Whether the storage has been told that the players have started these levels.
    is_start_noted: bool,
    trouble: Option<StoreError>,
}

/// The same for all the IDs of one level. A lesson is one level, whatever its seed.
pub fn level_key(id: &GameId) -> String {
    let preset =
        Source::of_id(id).ok().and_then(|source| Preset::find(source.game().presets(), id.preset()).ok());
    let seed = if preset.is_none_or(Preset::is_seeded) { id.seed() } else { 0 };
    format!("{}:{}:{seed}", id.game(), id.preset())
}

impl StoredSave {
    /// Replays it.
    ///
    /// # Errors
    /// If a part is missing, or it breaks the rules.
    pub fn table(&self) -> Result<Box<dyn Table>, StoreError> {
        let open = || {
            let moves: u64 = self.records.iter().map(|record| record.position as u64).sum();
            if self.records.is_empty() || moves != self.listing.moves {
                return Err(RecordError::Damaged { line: 1, cause: "part of it is missing".to_owned() });
            }
            let mut table = fogbound_catalog::open_table(self.terms.as_deref(), &self.records)?;
            // A guest chooses their name after the record has been written.
            if let Some(Ok(name)) = self.listing.opponent.as_deref().map(Name::from_stored) {
                let _ = table.rename(1, name);
            }
            Ok(table)
        };
        open().map_err(|cause| StoreError::BadSave { save: self.listing.save, cause })
    }
}

impl<S: Storage> Save<S> {
    /// Stores a new table. Starting a level that was started before under the same name marks it as assisted.
    pub fn begin(storage: &S, table: Box<dyn Table>, origin: Origin) -> Self {
        let mut save = Self {
            storage: storage.clone(),
            ranks: origin != Origin::Imported && table.solo().is_some_and(|game| game.id().is_some()),
            kept: vec![0; table.sessions().len().max(1)],
            table,
            is_reminded: false,
            marks: Marks::new(),
            challenge: None,
            origin,
            state: State::New,
            is_start_noted: false,
            trouble: None,
        };
        save.trouble = save.insert().err();
        save.mark_other_tries(|_, game| game.status().is_over());
        save
    }

    /// Opens a save by replaying it.
    ///
    /// # Errors
    /// If there is none of that number, or it or the storage is at fault.
    pub fn open(storage: &S, number: u64) -> Result<Self, StoreError> {
        let stored = storage.load(number)?;
        Ok(Self {
            storage: storage.clone(),
            kept: stored.records.iter().map(|record| record.actions.len()).collect(),
            table: stored.table()?,
            is_reminded: false,
            marks: stored.marks,
            challenge: stored.challenge.and_then(|json| serde_json::from_str(&json).ok()),
            ranks: stored.listing.ranks,
            origin: match stored.listing {
                Listing { imported: true, .. } => Origin::Imported,
                Listing { is_drawn: true, .. } => Origin::Drawn,
                _ => Origin::Fresh,
            },
            state: State::Stored { number, revision: stored.revision },
            is_start_noted: true,
            trouble: None,
        })
    }

    /// The games of the level `id` that `name` began here and has not finished, last played first.
    ///
    /// # Errors
    /// If the storage is at fault.
    pub(crate) fn unfinished_tries(
        storage: &S,
        id: &GameId,
        name: &Name,
    ) -> Result<Vec<Listing>, StoreError> {
        let mut tries =
            storage.list(&Filter { unfinished: true, name_key: Some(name.key()), ..Filter::default() })?;
        let level_of = |listing: &Listing| Some(level_key(&listing.id.as_ref()?.parse().ok()?));
        tries.retain(|listing| listing.ranks && level_of(listing) == Some(level_key(id)));
        Ok(tries)
    }

    /// What is played.
    pub fn table(&self) -> &dyn Table {
        &*self.table
    }

    pub(crate) fn origin(&self) -> Origin {
        self.origin
    }

    pub(crate) fn use_notation(&mut self, notation: Notation) {
        self.table.use_notation(notation);
    }

    /// Gives its computer the `earlier` games, unless it has them or wants none.
    pub(crate) fn remind(&mut self, earlier: impl FnOnce(&dyn Table) -> Vec<Box<dyn Table>>) {
        if !self.is_reminded && self.table.memory() > 0 {
            let earlier = earlier(&*self.table);
            self.table.remember(&earlier);
            self.is_reminded = true;
        }
    }

    /// Its number, or why it has none.
    pub(crate) fn stored_number(&self) -> Result<u64, StoreError> {
        self.number().ok_or_else(|| self.trouble.clone().unwrap_or(StoreError::NoFolder))
    }

    /// Its number, once it has been stored. It changes when play goes on in a copy: after undoing a win or
    /// restarting a finished game, so that it stays, and when unsaved moves would overwrite another program's.
    pub fn number(&self) -> Option<u64> {
        match self.state {
            State::New => None,
            State::Stored { number, .. } | State::Ahead { number, .. } | State::Deleted { number } => {
                Some(number)
            }
        }
    }

    /// A count that rises with every stored change.
    pub fn revision(&self) -> u64 {
        match self.state {
            State::Stored { revision, .. } | State::Ahead { revision, .. } => revision,
            State::New | State::Deleted { .. } => 0,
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
    pub fn is_deleted(&self) -> bool {
        matches!(self.state, State::Deleted { .. })
    }

    /// The cells that the player has marked.
    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    /// Marks a cell, or clears its mark.
    pub fn mark(&mut self, cell: (u16, u16), is_marked: bool) {
        let _ = if is_marked { self.marks.insert(cell) } else { self.marks.remove(&cell) };
        if let Some(number) = self.number()
            && let Err(error) = self.storage.mark(number, cell, is_marked)
        {
            self.trouble = Some(error);
        }
    }

    pub(crate) fn challenge(&self) -> Option<&Challenge> {
        self.challenge.as_ref()
    }

    pub(crate) fn set_challenge(&mut self, challenge: Challenge) {
        self.challenge = Some(challenge);
        if let Err(error) = self.store_challenge() {
            self.trouble = Some(error);
        }
    }

    fn store_challenge(&self) -> Result<(), StoreError> {
        let Some((number, challenge)) = self.number().zip(self.challenge.as_ref()) else { return Ok(()) };
        self.storage.set_challenge(number, &serde_json::to_string(challenge).expect("it is plain data"))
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
        let (status, before) = (self.table.status(), self.progress());
        let were_over: Vec<_> = self.table.sessions().iter().map(|game| game.status().is_over()).collect();
        self.table.apply(seat, order)?;
        let is_newly_marked =
            self.progress().games.iter().zip(&before.games).any(|(now, then)| now.assisted != then.assisted);
        match order {
            // A move replaces any that were undone.
            Order::Play(_) => self
                .kept
                .iter_mut()
                .zip(&before.games)
                .for_each(|(kept, game)| *kept = game.position.min(*kept)),
            Order::Undo if status == Status::Won => self.state = State::New,
            Order::Restart if status.is_over() => self.state = State::New,
            _ => {}
        }
        if is_newly_marked || !self.is_stored() || !matches!(order, Order::Assist | Order::Export) {
            self.write()?;
        }
        self.mark_other_tries(|slot, game| {
            *order == Order::Export || game.status().is_over() && !were_over[slot]
        });
        Ok(())
    }

    pub(crate) fn rename(&mut self, seat: usize, name: Name) -> Result<(), Declined> {
        self.check_is_current()?;
        self.table.rename(seat, name)?;
        self.write()
    }

    fn check_is_current(&mut self) -> Result<(), Declined> {
        match (self.catch_up(), self.is_deleted()) {
            (true, _) => Err(Declined::Stale),
            (false, true) => Err(Declined::Deleted),
            (false, false) => Ok(()),
        }
    }

    /// Whoever sees a level's secrets has had help in their other games of it.
    fn mark_other_tries(&self, shows_secrets: impl Fn(usize, &dyn AnySession) -> bool) {
        for (slot, game) in self.table.sessions().into_iter().enumerate() {
            let Some(id) = game.id().filter(|_| shows_secrets(slot, game)) else { continue };
            let tries = Self::unfinished_tries(&self.storage, id, game.name()).unwrap_or_default();
            for other in tries.iter().filter(|other| !other.assisted && Some(other.save) != self.number()) {
                if let Ok(mut other) = Self::open(&self.storage, other.save) {
                    while other.apply(0, &Order::Assist) == Err(Declined::Stale) {}
                }
            }
        }
    }

    fn reload(&mut self, number: u64) -> bool {
        Self::open(&self.storage, number).map(|latest| *self = latest).is_ok()
    }

    fn write(&mut self) -> Result<(), Declined> {
        let (State::Stored { number, revision } | State::Ahead { number, revision }) = self.state else {
            self.trouble = self.insert().err();
            return Ok(());
        };
        let could_give_way = self.is_stored();
        self.state = State::Ahead { number, revision };
        let progress = self.progress();
        match self.storage.commit(number, revision, &progress) {
            Ok(Commit::Done) => self.note_stored(number, revision + 1, &progress),
            Ok(Commit::Outdated) if could_give_way && self.reload(number) => return Err(Declined::Stale),
            // Moves that have been shown are never dropped, so they go to a copy.
            Ok(Commit::Outdated) => self.trouble = self.insert().err(),
            Ok(Commit::Deleted) => {
                self.state = State::Deleted { number };
                return Err(Declined::Deleted);
            }
            Err(error) => self.trouble = Some(error),
        }
        Ok(())
    }

    fn insert(&mut self) -> Result<(), StoreError> {
        if !self.is_start_noted {
            let mut is_first_try = true;
            for game in self.table.sessions() {
                is_first_try &= game
                    .id()
                    .map_or(Ok(true), |id| self.storage.note_start(&game.name().key(), &level_key(id)))?;
            }
            if !is_first_try
                && self.origin != Origin::Imported
                && let Some(game) = self.table.solo()
            {
                let mut game = game.duplicate();
                game.mark_assisted();
                self.table = game.into();
            }
            self.is_start_noted = true;
        }
        self.kept.fill(0);
        let progress = self.progress();
        let number = self.storage.insert(&self.new_save(), &progress)?;
        self.note_stored(number, 1, &progress);
        self.store_challenge()
    }

    fn note_stored(&mut self, number: u64, revision: u64, progress: &Progress) {
        self.state = State::Stored { number, revision };
        self.kept = progress.games.iter().map(|game| game.kept + game.added.len()).collect();
        self.trouble = None;
    }

    fn new_save(&self) -> NewSave {
        let (records, terms) = (self.table.records(), self.table.terms());
        let Record { game, id, name, started, .. } = &records[0];
        let players: Vec<_> = self.table.seats().iter().map(|seat| seat.name).collect();
        let listing = Listing {
            game: game.clone(),
            preset: id.as_ref().map(GameId::preset).or(self.table.preset()).map(str::to_owned),
            id: id.as_ref().filter(|_| terms.is_none()).map(ToString::to_string),
            name: if terms.is_some() { fogbound_engine::text::list(&players) } else { name.to_string() },
            name_key: name.key(),
            started: *started,
            is_match: terms.is_some(),
            ranks: self.ranks,
            is_drawn: self.origin == Origin::Drawn,
            imported: self.origin == Origin::Imported,
            ..Listing::default()
        };
        let unplayed = |mut record: Record| {
            (record.actions, record.position) = (Vec::new(), 0);
            record
        };
        NewSave {
            listing,
            terms,
            records: records.into_iter().map(unplayed).collect(),
            marks: self.marks.clone(),
        }
    }

    fn progress(&self) -> Progress {
        Progress {
            games: self.table.progress(&self.kept),
            status: self.table.status(),
            score: self.table.solo().and_then(|game| game.score()),
            opponent: self.table.opponent().map(Name::to_string),
        }
    }
}
