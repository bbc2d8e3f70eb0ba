//! The attacks worth weighing while no ship afloat has been hit.

use super::afloat::Afloat;
use super::plan::{Hunt, openness};
use super::route::Route;
use super::{Candidate, Feature};

/// One plan for all the ships misjudges how the search will change as they are found. So a square is also
/// held against a plan for the smallest ships alone, and one for the rest.
pub(super) fn candidates(afloat: &Afloat, route: &Route) -> Vec<Candidate> {
    let smallest = afloat.ships.iter().map(|ship| ship.size).min().unwrap_or(1);
    let ships =
        |are_smallest| afloat.ships.iter().filter(move |ship| (ship.size == smallest) == are_smallest);
    let parts = ships(false).next().map(|_| {
        [true, false].map(|part| Route::new(Hunt::new(ships(part), false, afloat.constants), afloat.cols))
    });

    let routes = || [route].into_iter().chain(parts.iter().flatten());
    let mut targets = afloat.targets.clone();
    targets.sort_by_key(|&(square, _)| -route.appeal(square));
    let is_candidate = |&(rank, (square, _)): &(usize, (usize, f32))| {
        rank < afloat.constants.candidates as usize
            || square == afloat.targets[0].0
            || routes().any(|route| route.plan.first == square)
    };
    let candidate = |(_, (square, chance))| {
        let detour = route.detour(square);
        let [for_smallest, for_rest] =
            parts.as_ref().map_or([detour; 2], |parts| parts.each_ref().map(|part| part.detour(square)));
        let in_the_open = ships(true).map(|ship| {
            let ways = ship.hidden.iter().filter(|place| place.covers(square)).count();
            ship.chance_found_at(square) * openness(ways as f32, smallest)
        });
        let features = [
            (Feature::EarlyHit, chance * route.plan.attacks),
            (Feature::Detour, detour),
            (Feature::DetourForSmallest, for_smallest),
            (Feature::DetourForRest, for_rest),
            (Feature::FindInTheOpen, in_the_open.sum()),
        ];
        Candidate::new(square, &features)
    };
    targets.into_iter().enumerate().filter(is_candidate).map(candidate).collect()
}
