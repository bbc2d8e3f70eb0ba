//! The seed of a tournament in which somebody else's code plays.

use fogbound_grader::{Fingerprint, OutFolder, seed};

use super::Arrangements;
use super::folder::Folder;
use crate::{ArenaError, Contestant};

/// Holds the secret from which one user's shards get their seed.
const SHARDS: &str = "shards";

pub(super) fn check(given: Option<u64>) -> Result<(), ArenaError> {
    match given {
        Some(given) if !seed::is_long(given) => Err(ArenaError::Refused(format!(
            "a bot could work out the seed {given} from one game, and then know the others. \
             Leave the seed out, and one is drawn; or give a random one of at least 16 digits"
        ))),
        _ => Ok(()),
    }
}

/// The `given` seed, or that of the `merged` folders, or that of `out`, or else a new one.
pub(super) fn settle(
    mut given: Option<u64>,
    out: Option<&Folder>,
    merged: &[Folder],
    arrangements: &Arrangements,
    contestants: &[Contestant],
) -> Result<u64, ArenaError> {
    for folder in merged {
        let kept = folder.0.kept_seeds().map_err(ArenaError::at(folder.path()))?.pop();
        if kept.is_some() && given.is_some() && kept != given {
            let cause = "its games have another seed, as when a submission changed between two shards. \
                         Leave this folder out, and its games are played again";
            return Err(ArenaError::at(folder.path())(cause));
        }
        given = given.or(kept);
    }
    check(given)?;
    let Some(out) = out else { return Ok(given.unwrap_or_else(seed::draw)) };
    let is_open_shard = arrangements.shard.is_some() && given.is_none();
    let new = if is_open_shard { shared_by_shards(arrangements, contestants)? } else { seed::draw() };
    out.0.settle_seed(given, new).map_err(ArenaError::at(out.path()))
}

/// Shards with folders of their own cannot ask each other. They share only the user's home and the submissions.
fn shared_by_shards(arrangements: &Arrangements, contestants: &[Contestant]) -> Result<u64, ArenaError> {
    let home = arrangements.home.as_ref().ok_or_else(|| {
        ArenaError::refused(
            "there is no home folder in which shards can agree on a seed; give each the same --seed",
        )
    })?;
    let secret =
        OutFolder::create(&home.join(SHARDS)).and_then(|folder| folder.settle_seed(None, seed::draw()));
    let mut fingerprint = Fingerprint::default();
    fingerprint.add(secret.map_err(ArenaError::at(home))?.to_le_bytes());
    for submission in contestants.iter().filter_map(Contestant::submission) {
        fingerprint.add(submission.fingerprint().digest());
    }
    Ok(seed::from(&fingerprint))
}
