//! A game or a match in play, kept in step with its rows.

use std::collections::BTreeSet;

use fogbound_catalog::{Item, Order, Refusal};
use fogbound_engine::Status;

use crate::rows::{self, Marks};
use crate::{Store, StoreError};

/// Where a new save comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// It is starting now. A win ranks if it is a single game with an ID.
    Fresh,
    /// It was played elsewhere, and never ranks.
    Imported,
}

/// Why an order was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Declined {
    /// The rules forbid it.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// Another program moved first. The save now has its moves.
    #[error("this game has moved on in another window, and is now up to date")]
    Stale,
}

/// An item that writes every change before it returns.
///
/// If writing fails, play goes on: [`Save::trouble`] tells why, and the next change writes all that is owed.
#[derive(Debug)]
pub struct Save {
    store: Store,
    item: Item,
    marks: Marks,
    ranks: bool,
    /// The number and the revision last read or written.
    row: Option<(u64, u64)>,
    /// For each game, how many of its first moves are known to be stored.
    kept: Vec<usize>,
    /// Whether the item has changes that are not stored.
    is_ahead: bool,
    /// Whether it is still to be checked that this is the player's first try at the level.
    is_unchecked: bool,
    trouble: Option<StoreError>,
}

impl Save {
    /// Stores a new item. Starting an ID that was started before under the same name marks it as assisted.
    pub fn begin(store: &Store, item: Item, origin: Origin) -> Self {
        let is_fresh = origin == Origin::Fresh;
        let mut save = Self {
            store: store.clone(),
            ranks: is_fresh && matches!(&item, Item::Game(game) if game.id().is_some()),
            kept: vec![0; item.games().len()],
            item,
            marks: Marks::new(),
            row: None,
            is_ahead: true,
            is_unchecked: is_fresh,
            trouble: None,
        };
        save.write(false);
        save
    }

    /// Opens a save by replaying it.
    ///
    /// # Errors
    /// If there is none of that number, or it or the store is at fault.
    pub fn open(store: &Store, number: u64) -> Result<Self, StoreError> {
        let stored = store.read(|db| rows::load(db, number))?;
        let item = stored.item(number)?;
        Ok(Self {
            store: store.clone(),
            kept: move_counts(&item),
            item,
            marks: stored.marks,
            ranks: stored.ranks,
            row: Some((number, stored.revision)),
            is_ahead: false,
            is_unchecked: false,
            trouble: None,
        })
    }

    /// The game or the match.
    pub fn item(&self) -> &Item {
        &self.item
    }

    /// The game or the match, no longer tied to the store.
    pub fn into_item(self) -> Item {
        self.item
    }

    /// Its number, once it has been stored. It changes when play goes on in a copy: after undoing a win or
    /// restarting a finished game, so that it stays, and when unsaved moves would overwrite another program's.
    pub fn number(&self) -> Option<u64> {
        self.row.map(|(number, _)| number)
    }

    /// A count that rises with every stored change.
    pub fn revision(&self) -> u64 {
        self.row.map_or(0, |(_, revision)| revision)
    }

    /// Why the last change is not stored, if it isn't.
    pub fn trouble(&self) -> Option<&StoreError> {
        self.trouble.as_ref()
    }

    /// Whether every move is stored.
    pub fn is_stored(&self) -> bool {
        !self.is_ahead
    }

    /// The cells that the player has marked, each as its row and column.
    pub fn marks(&self) -> &BTreeSet<(u16, u16)> {
        &self.marks
    }

    /// Marks a cell, or clears its mark.
    pub fn mark(&mut self, cell: (u16, u16), is_marked: bool) {
        if is_marked {
            self.marks.insert(cell);
        } else {
            self.marks.remove(&cell);
        }
        if let Some(number) = self.number()
            && let Err(error) = self.store.write(|db| rows::mark(db, number, cell, is_marked))
        {
            self.trouble = Some(error);
        }
    }

    /// Takes in what another program has played, and tells whether there was anything.
    pub fn catch_up(&mut self) -> bool {
        let Some((number, revision)) = self.row.filter(|_| !self.is_ahead) else { return false };
        let latest = self.store.read(|db| rows::revision(db, number));
        matches!(latest, Ok(Some(latest)) if latest != revision) && self.reload(number)
    }

    /// Carries out an order and stores the result.
    ///
    /// # Errors
    /// If the rules forbid it, or another program has moved since this one looked.
    pub fn obey(&mut self, order: &Order) -> Result<(), Declined> {
        if self.catch_up() {
            return Err(Declined::Stale);
        }
        let is_noted = self.item.games().iter().all(|game| game.is_assisted());
        let (status, could_give_way) = (self.item.status(), !self.is_ahead);
        let positions: Vec<_> = self.item.games().iter().map(|game| game.position()).collect();
        self.item.obey(order)?;
        match order {
            Order::Assist | Order::Export if could_give_way && (is_noted || status.is_over()) => {
                return Ok(());
            }
            // A move replaces any that were undone.
            Order::Play(_) => {
                self.kept.iter_mut().zip(positions).for_each(|(kept, at)| *kept = at.min(*kept))
            }
            Order::Undo if status == Status::Won => self.row = None,
            Order::Restart if status.is_over() => self.row = None,
            _ => {}
        }
        self.is_ahead = true;
        if self.write(could_give_way) {
            return Ok(());
        }
        if self.number().is_some_and(|number| self.reload(number)) {
            return Err(Declined::Stale);
        }
        self.write(false);
        Ok(())
    }

    fn reload(&mut self, number: u64) -> bool {
        Self::open(&self.store, number).map(|latest| *self = latest).is_ok()
    }

    /// Stores what is owed. If another program has changed the save, it either gives way and returns
    /// `false`, or writes a copy.
    fn write(&mut self, give_way: bool) -> bool {
        let Self { item, row, kept, ranks, marks, is_unchecked, .. } = self;
        let written = self.store.write(|db| {
            if let Some((number, revision)) = *row {
                match rows::revision(db, number)? {
                    Some(stored) if stored == revision => {
                        return Ok(Some((number, rows::update(db, number, item, kept)?)));
                    }
                    Some(_) if give_way => return Ok(None),
                    _ => {}
                }
            }
            if !rows::see(db, item)?
                && *is_unchecked
                && let Item::Game(game) = item
            {
                game.mark_assisted();
            }
            let number = rows::insert(db, item, *ranks, marks)?;
            Ok(Some((number, rows::update(db, number, item, &vec![0; kept.len()])?)))
        });
        match written {
            Ok(None) => return false,
            Ok(row) => {
                (self.row, self.kept) = (row, move_counts(&self.item));
                (self.is_ahead, self.is_unchecked, self.trouble) = (false, false, None);
            }
            Err(error) => self.trouble = Some(error),
        }
        true
    }
}

fn move_counts(item: &Item) -> Vec<usize> {
    item.games().iter().map(|game| game.move_count()).collect()
}
