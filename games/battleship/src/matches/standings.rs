//! Who leads a match, and who has won it.

use fogbound_engine::text;
use serde::Serialize;

use super::{Match, Seat};

/// A player's place in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The player's place in [`crate::Terms::seats`].
    pub seat: usize,
    /// 1 for the fewest attacks. Equals share a rank, and those who resigned share the last.
    pub rank: usize,
    /// The attacks in all rounds so far.
    pub attacks: usize,
    /// The ships still to sink, in all rounds.
    pub afloat: usize,
    /// Whether the player has given up.
    pub resigned: bool,
}

impl Match {
    /// Every player: in the order of their turns, and after the end the best first.
    pub fn standings(&self) -> Vec<Standing> {
        let tally = |seat| Standing {
            seat,
            rank: 0,
            attacks: self.games_of(seat).map(|game| game.view().stats().attacks()).sum(),
            afloat: self.games_of(seat).map(|game| game.view().stats().afloat()).sum(),
            resigned: self.has_resigned(seat),
        };
        let unranked: Vec<_> = (0..self.terms.seats.len()).map(tally).collect();
        let cost = |standing: &Standing| if standing.resigned { usize::MAX } else { standing.attacks };
        let rank = |own: &Standing| 1 + unranked.iter().filter(|other| cost(other) < cost(own)).count();
        let mut standings: Vec<_> = unranked.iter().map(|own| Standing { rank: rank(own), ..*own }).collect();
        if self.turn().is_none() {
            standings.sort_by_key(|standing| standing.rank);
        }
        standings
    }

    /// Those who share first place. There are none before the end, or if everyone resigned.
    pub fn winners(&self) -> impl Iterator<Item = &Seat> {
        let is_over = self.turn().is_none();
        let first = self.standings().into_iter().filter(move |own| is_over && own.rank == 1 && !own.resigned);
        first.map(|standing| &self.terms.seats[standing.seat])
    }

    /// Who won, as a sentence, once all have finished.
    pub fn verdict(&self) -> Option<String> {
        let names: Vec<_> = self.winners().map(|seat| seat.name.as_str()).collect();
        let attacks = text::count(self.standings()[0].attacks, "attack", "attacks");
        self.turn().is_none().then(|| match names[..] {
            [] => "Everyone resigned, so nobody wins.".to_owned(),
            [name] => format!("{name} wins with {attacks}."),
            _ => format!("{} share the win with {attacks}.", text::list(&names)),
        })
    }
}
