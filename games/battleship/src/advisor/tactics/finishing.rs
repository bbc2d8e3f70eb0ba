//! The attacks worth weighing while some ship has been hit and still floats.

use super::afloat::{Afloat, Place, SQUARES, total_chance};
use super::plan::Hunt;
use super::route::Route;
use super::{Candidate, Feature};

/// A ship less likely than this to be the damaged one gets no plan of its own.
const LEAST_SUSPICION: f32 = 0.02;
/// How many hits are followed up, those likeliest to be on a ship afloat first.
const LEADS: usize = 4;

pub(super) fn candidates(afloat: &Afloat, route: &Route) -> Vec<Candidate> {
    let least = afloat.constants.least_share * afloat.targets[0].1;
    let targets: Vec<_> = afloat
        .targets
        .iter()
        .copied()
        .take(afloat.constants.candidates as usize)
        .filter(|&(_, chance)| chance >= least)
        .collect();
    let (regrets, sequels) = (regrets(afloat, &targets), sequels(afloat));
    let candidate = |((square, chance), regret): ((usize, f32), f32)| {
        let waste = sequels.iter().map(|(share, sequel)| share * sequel.detour(square)).sum();
        let finds = afloat.ships.iter().map(|ship| ship.chance_found_at(square));
        let finding = finds.zip(route.savings(&afloat.ships)).map(|(chance, saving)| chance * saving).sum();
        let features = [
            (Feature::Miss, 1.0 - chance),
            (Feature::FinishingMisses, regret),
            (Feature::Detour, (1.0 - chance) * route.detour(square)),
            (Feature::DetourAfterSinking, waste),
            (Feature::OtherShip, finding),
        ];
        Candidate::new(square, &features)
    };
    targets.into_iter().zip(regrets).map(candidate).collect()
}

/// For each size that the damaged ship may have, its share of the suspicion and the hunt that would follow.
fn sequels(afloat: &Afloat) -> Vec<(f32, Route)> {
    let ships = &afloat.ships;
    let damaged = afloat.expected_damaged();
    let sequel = |suspect: usize| {
        let is_alike = |ship: &usize| ships[*ship].size == ships[suspect].size;
        let alike = (0..ships.len()).filter(is_alike);
        let share = total_chance(alike.clone().flat_map(|ship| &ships[ship].damaged)) / damaged;
        let others = (0..ships.len()).filter(|&ship| ship != suspect).map(|ship| &ships[ship]);
        let only_one_is_damaged = damaged < 1.5;
        (alike.min() == Some(suspect) && share >= LEAST_SUSPICION).then(|| {
            (share, Route::new(Hunt::new(others, only_one_is_damaged, afloat.constants), afloat.cols))
        })
    };
    (0..ships.len()).filter_map(sequel).collect()
}

/// For each target, the misses that starting there adds to sinking the ship on some hit, at the least.
fn regrets(afloat: &Afloat, targets: &[(usize, f32)]) -> Vec<f32> {
    let damaged = || afloat.ships.iter().flat_map(|ship| &ship.damaged).copied();
    let attacked = (0..SQUARES).filter(|square| afloat.attacked >> square & 1 == 1);
    let mut leads: Vec<Vec<_>> =
        attacked.map(|hit| damaged().filter(|place| place.covers(hit)).collect()).collect();
    leads.retain(|places| !places.is_empty());
    leads.sort_by(|one, other| total_chance(other).total_cmp(&total_chance(one)));

    let mut regrets = vec![f32::MAX; targets.len()];
    for places in leads.iter().take(LEADS) {
        let misses = targets.iter().map(|&(square, chance)| {
            // The lead misses there whenever its own ship is elsewhere, but another ship may be hit.
            let counted = total_chance(places.iter().filter(|place| !place.covers(square)));
            misses_from(places, afloat.attacked, square) - counted + (1.0 - chance)
        });
        let misses: Vec<_> = misses.collect();
        let least = misses.iter().copied().fold(misses_to_sink(places, afloat.attacked), f32::min);
        regrets.iter_mut().zip(misses).for_each(|(regret, misses)| *regret = regret.min(misses - least));
    }
    regrets
}

/// The misses in sinking the ship at one of `places`, by the likeliest square each time, weighed by chance.
pub fn misses_to_sink(places: &[Place], attacked: u128) -> f32 {
    if places.len() <= 1 {
        return 0.0;
    }
    let (mut chances, mut likeliest) = ([0.0; SQUARES], (0.0, None));
    for place in places {
        for square in place.squares().filter(|square| attacked >> square & 1 == 0) {
            chances[square] += place.chance;
            if chances[square] > likeliest.0 {
                likeliest = (chances[square], Some(square));
            }
        }
    }
    likeliest.1.map_or(0.0, |square| misses_from(places, attacked, square))
}

fn misses_from(places: &[Place], attacked: u128, square: usize) -> f32 {
    let attacked = attacked | 1 << square;
    let unsunk = places.iter().filter(|place| place.bits & !attacked != 0);
    let (hit, missed): (Vec<Place>, Vec<Place>) = unsunk.partition(|place| place.covers(square));
    total_chance(&missed) + misses_to_sink(&hit, attacked) + misses_to_sink(&missed, attacked)
}
