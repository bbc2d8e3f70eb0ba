//! The few allocations worth listing, out of the countless that are valid.

use crate::{Favours, House, Points, Qualities, Quality};

/// Ways to spread the points of `present`, in a fixed order. Some may repeat, or equal `present`.
pub(crate) fn useful(
    house: &House,
    defeat_at: Points,
    present: Qualities,
) -> impl Iterator<Item = Qualities> {
    let pure = Quality::ALL.into_iter().map(Favours::only);
    let mixed = house.areas().map(|area| area.favours()).filter(|favours| favours.len() > 1);
    let splits = pure.chain(mixed).map(move |favours| present.split_over(favours));
    splits.chain(Quality::ALL.into_iter().filter_map(move |quality| banked(present, defeat_at, quality)))
}

/// Just enough in intelligence to outlast any engagement that leaves it alone, and the rest in `quality`.
fn banked(present: Qualities, defeat_at: Points, quality: Quality) -> Option<Qualities> {
    let tolerance = Points::TOLERANCE.hundredths();
    let bank = (defeat_at.hundredths() + 1).max(tolerance);
    let rest = present.sum().hundredths().checked_sub(bank)?;
    (quality != Quality::Intelligence && rest >= tolerance)
        .then(|| Qualities::NONE.storing(Quality::Intelligence, bank).storing(quality, rest))
}
