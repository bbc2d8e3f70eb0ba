//! Who plays whom, and on which seed.

use fogbound_engine::{Rng, text};
use fogbound_grader::Fingerprint;

use super::folder;
use crate::{ArenaError, Contestant};

/// Every result is held in memory.
const MAX_GAMES: u64 = 2_000_000;
/// The work of rating them grows with the cube of their number.
const MAX_DUELLISTS: usize = 2_000;

/// One game of the schedule.
pub(super) struct Game {
    /// One, or for a duel two, by their places in the list.
    pub(super) contestants: Vec<usize>,
    pub(super) round: u32,
    pub(super) file_name: String,
}

impl Game {
    /// A record holds its game's seed, which must not give away the next one. So no two duels share a seed here,
    /// and each pair has seeds of its own, which keeps a contestant's duels independent of each other.
    pub(super) fn seed(&self, of_tournament: u64, contestants: &[Contestant]) -> u64 {
        let draw = |seed, stream: u32| Rng::stream(seed, stream.into()).next_u64();
        if self.contestants.len() == 1 {
            return draw(of_tournament, self.round);
        }
        let letters = self.contestants.iter().flat_map(|&index| contestants[index].name.chars());
        draw(letters.map(u32::from).fold(of_tournament, draw), self.round)
    }
}

/// Each contestant alone, or the pairs that meet in duels. In a `gauntlet`, those have one of the names in it.
pub(super) fn groups(
    contestants: &[Contestant],
    is_duel: bool,
    gauntlet: &[String],
    rounds: u32,
) -> Result<Vec<Vec<usize>>, ArenaError> {
    let count = contestants.len();
    if count <= usize::from(is_duel) {
        let needed = if is_duel { "two contestants" } else { "a contestant" };
        return Err(ArenaError::Refused(format!(
            "this tournament needs at least {needed}; add one with [[contestant]]"
        )));
    }
    let groups = if is_duel {
        pairs(contestants, gauntlet)?
    } else if gauntlet.is_empty() {
        (0..count).map(|one| vec![one]).collect()
    } else {
        return Err(ArenaError::refused("a gauntlet is only for duels"));
    };
    let total = u64::from(rounds) * groups.len() as u64;
    if !(1..=MAX_GAMES).contains(&total) {
        let [total, most] = [total, MAX_GAMES].map(text::grouped);
        return Err(ArenaError::Refused(format!(
            "that makes {total} games; a tournament has from 1 to {most}"
        )));
    }
    Ok(groups)
}

fn pairs(contestants: &[Contestant], gauntlet: &[String]) -> Result<Vec<Vec<usize>>, ArenaError> {
    let count = contestants.len();
    if count > MAX_DUELLISTS {
        return Err(ArenaError::Refused(format!(
            "there are {count} contestants; a tournament of duels has at most {MAX_DUELLISTS}"
        )));
    }
    let mut meets_all = vec![gauntlet.is_empty(); count];
    for name in gauntlet {
        let place =
            contestants.iter().position(|contestant| contestant.name == name.trim()).ok_or_else(|| {
                let known: Vec<_> = contestants.iter().map(|contestant| contestant.name.as_str()).collect();
                let (name, known) = (text::quote(name), text::excerpt(&known.join(", "), 300));
                ArenaError::Refused(format!("the gauntlet has no contestant {name}; choose from {known}"))
            })?;
        meets_all[place] = true;
    }
    let all = (0..count).flat_map(|one| (one + 1..count).map(move |other| [one, other]));
    Ok(all.filter(|pair| pair.iter().any(|&index| meets_all[index])).map(Vec::from).collect())
}

/// Group by group. A game depends on what is `common` and on its contestants' `fingerprints`.
pub(super) fn games(
    contestants: &[Contestant],
    groups: Vec<Vec<usize>>,
    rounds: u32,
    common: &Fingerprint,
    fingerprints: &[[u8; 32]],
) -> Vec<Game> {
    let games = |group: Vec<usize>| {
        let mut fingerprint = common.clone();
        for &index in &group {
            fingerprint.add(fingerprints[index]);
        }
        let key = fingerprint.key();
        let names: Vec<_> = group.iter().map(|&index| contestants[index].name.as_str()).collect();
        (0..rounds).map(move |round| Game {
            contestants: group.clone(),
            round,
            file_name: folder::file_name(&names, round, &key),
        })
    };
    groups.into_iter().flat_map(games).collect()
}
