//! What happens when the two characters meet.

use std::cmp::Ordering;

use crate::rules::house::AreaId;
use crate::{Favours, House, Qualities, Side};

/// How an engagement ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub(crate) winner: Option<Side>,
    pub(crate) player: Qualities,
    pub(crate) foreign: Qualities,
}

/// Settles an engagement in an area with these `favours`.
pub(crate) fn engage(player: Qualities, foreign: Qualities, favours: Favours) -> Outcome {
    match player.sum_of(favours).cmp(&foreign.sum_of(favours)) {
        Ordering::Equal => Outcome { winner: None, player, foreign },
        Ordering::Greater => {
            let (player, foreign) = take_half(player, foreign, favours);
            Outcome { winner: Some(Side::Player), player, foreign }
        }
        Ordering::Less => {
            let (foreign, player) = take_half(foreign, player, favours);
            Outcome { winner: Some(Side::Foreign), player, foreign }
        }
    }
}

fn take_half(mut winner: Qualities, mut loser: Qualities, favours: Favours) -> (Qualities, Qualities) {
    for quality in favours.iter() {
        let held = loser.get(quality).hundredths();
        let taken = held / 2;
        winner = winner.storing(quality, winner.get(quality).hundredths() + taken);
        loser = loser.storing(quality, held - taken);
    }
    (winner, loser)
}

/// Where the player may land after an engagement in `site`, each as likely as the next.
pub(crate) fn landings(house: &House, site: AreaId) -> impl ExactSizeIterator<Item = AreaId> + use<> {
    let others = house.areas().len() as AreaId - 1;
    (0..others).map(move |area| area + AreaId::from(area >= site))
}
