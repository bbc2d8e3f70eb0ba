//! What a save keeps beside its records. **This is a stored format.**

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::progress::rating::Rating;
use crate::sharing::challenge::Challenge;
use crate::sharing::channel::Channel;

/// A copy that lies more turnings back than this is taken for another continuation.
const MAX_DROPPED: usize = 1000;

/// Cells, each as its row and column.
pub type Marks = BTreeSet<(u16, u16)>;

/// The marks, the score to beat, the moves that were taken back, the rating and the keys.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// How often each cell has changed, by row and column. An odd count is a mark, and of two copies the higher is later.
    pub(crate) marks: BTreeMap<u16, BTreeMap<u16, u32>>,
    pub(crate) challenge: Option<Challenge>,
    /// How often there has been an undo, a redo or a restart, or a guest has chosen a name.
    pub(crate) rewinds: u64,
    /// Each time that a move replaced undone ones: how many stayed, and the others. It shows that an older copy is not
    /// another continuation.
    pub(crate) dropped: Vec<(usize, Vec<String>)>,
    /// What the review came to, once the game has ended and has had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<Rating>,
    /// The keys for a game with another device. They are no part of its record, which can be handed to anyone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) channel: Option<Channel>,
}

impl Notes {
    /// Of a save from before there were notes. `challenge` is JSON.
    pub fn new(marks: &Marks, challenge: Option<&str>) -> Self {
        let mut notes =
            Self { challenge: challenge.and_then(|json| serde_json::from_str(json).ok()), ..Self::default() };
        marks.iter().for_each(|&cell| notes.mark(cell, true));
        notes
    }

    /// The cells that the player has marked.
    pub fn marks(&self) -> Marks {
        let mut marks = Marks::new();
        for (&row, counts) in &self.marks {
            marks.extend(counts.iter().filter(|&(_, count)| count % 2 == 1).map(|(&col, _)| (row, col)));
        }
        marks
    }

    pub(crate) fn mark(&mut self, (row, col): (u16, u16), is_marked: bool) {
        let count = self.marks.entry(row).or_default().entry(col).or_default();
        if (*count % 2 == 1) != is_marked {
            *count = count.wrapping_add(1);
        }
    }

    pub(crate) fn note_dropped(&mut self, kept: usize, moves: Vec<String>) {
        self.dropped.push((kept, moves));
        self.dropped.drain(..self.dropped.len().saturating_sub(MAX_DROPPED));
    }

    /// Whether the game whose moves are now `moves` has ever begun with `earlier`.
    pub(crate) fn has_passed(&self, moves: &[String], earlier: &[String]) -> bool {
        let mut line: Vec<&String> = moves.iter().collect();
        let begins_so = |line: &[&String]| line.iter().copied().take(earlier.len()).eq(earlier);
        for (kept, dropped) in self.dropped.iter().rev() {
            if begins_so(&line) {
                return true;
            }
            line.truncate(*kept);
            line.extend(dropped);
        }
        begins_so(&line)
    }

    /// Takes in the marks, the score to beat, the rating and the keys of another copy.
    pub(crate) fn merge(&mut self, other: &Self) {
        for (&row, counts) in &other.marks {
            for (&col, &count) in counts {
                let own = self.marks.entry(row).or_default().entry(col).or_default();
                *own = count.max(*own);
            }
        }
        self.challenge = self.challenge.take().max(other.challenge.clone());
        self.rating = self.rating.take().max(other.rating.clone());
        self.channel = self.channel.take().max(other.channel.clone());
    }
}
