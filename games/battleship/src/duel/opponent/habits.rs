//! Theories of how a player places a fleet, from people at large and from the player's earlier fleets.

use super::Meeting;
use super::prior::{Depth, Prior, slot};
use crate::rules::placement::Placement;
use crate::{Level, Ocean};

/// The chances that a stranger places uniformly, halfway to how people do, like them, and along the rim.
const STRANGERS: [f64; 4] = [0.12, 0.85, 0.025, 0.005];
/// Against a stranger who may place either way, one prior between the two did better than a blend of both.
const HALFWAY: f64 = 0.45;
/// The weight of each [`Depth`] for someone who hugs the rim.
const RIM: [f64; 4] = [12.0, 3.0, 1.0, 1.0];
/// The chance that a player's way of placing changes between two duels.
const CHANGE: f64 = 0.03;
/// How much a fleet counts beside the one after it.
const FADING: f64 = 0.93;
/// How many ships it takes to half believe a habit, from a rule to next to none, each with its chance.
const DOUBTS: [(f64, f64); 4] = [(1.0, 0.03), (8.0, 0.1), (60.0, 0.27), (1000.0, 0.6)];
/// What was learned counts once for each meeting, up to this, beside 1 for all the ways of strangers.
const MOST_TRUST: f64 = 8.0;
/// What it counts, on the same scale, that the last fleet will be used again.
const REPEAT: f64 = 0.15;
/// The chance that a ship has been moved in a fleet that is otherwise repeated.
const MOVED: f64 = 0.1;
/// The ships side by side that are taken to have been both seen and expected before the first duel.
const TOUCHES_ASSUMED: f64 = 2.0;

pub(super) struct Theory<'a> {
    pub(super) prior: Prior<'a>,
    /// Its chance before any attack, give or take the same factor for all.
    pub(super) chance: f64,
}

pub(super) fn theories<'a>(ocean: &'a Ocean, earlier: &[&Meeting]) -> Vec<Theory<'a>> {
    let rim = Prior::uniform(ocean).times(&|placement| RIM[Depth::of(ocean, placement) as usize]);
    let priors = [Prior::uniform(ocean), Prior::towards_people(ocean, HALFWAY), Prior::people(ocean), rim];
    let mut chances = STRANGERS;
    for meeting in earlier {
        for (chance, prior) in chances.iter_mut().zip(&priors) {
            placements(&meeting.fleet).for_each(|placement| *chance *= prior.weight(placement));
        }
        allow_for_change(&mut chances, &STRANGERS);
    }
    let mut theories: Vec<_> =
        priors.into_iter().zip(chances).map(|(prior, chance)| Theory { prior, chance }).collect();
    if let Some(last) = earlier.last() {
        let likeliest =
            (0..chances.len()).fold(0, |best, next| if chances[next] > chances[best] { next } else { best });
        let meetings = earlier.len() as f64;
        theories.push(Theory {
            prior: learned(theories[likeliest].prior.clone(), earlier),
            chance: meetings.min(MOST_TRUST),
        });
        theories.push(Theory { prior: repeated(ocean, &last.fleet), chance: REPEAT });
    }
    theories
}

fn placements(fleet: &Level) -> impl Iterator<Item = Placement> + Clone {
    fleet.ships().iter().map(|ship| ship.placement)
}

/// Scales `chances` to sum to 1, and moves them a little back towards those at `first`.
fn allow_for_change(chances: &mut [f64], first: &[f64]) {
    let total: f64 = chances.iter().sum();
    for (chance, first) in chances.iter_mut().zip(first) {
        *chance = (1.0 - CHANGE) * *chance / total + CHANGE * first;
    }
}

fn repeated<'a>(ocean: &'a Ocean, fleet: &Level) -> Prior<'a> {
    let stay = 2.0 * ocean.area() as f64 / MOVED;
    Prior::uniform(ocean)
        .times(&|placement| if placements(fleet).any(|own| own == placement) { stay } else { 1.0 })
}

/// Each habit accounts only for what those before it leave unexplained.
fn learned<'a>(prior: Prior<'a>, earlier: &[&Meeting]) -> Prior<'a> {
    let ocean = prior.ocean;
    let third = |first: u8, last: u8, side: u8| 3 * usize::from(first + last + 1) / usize::from(2 * side);
    let habits: [&dyn Fn(Placement) -> usize; 4] = [
        &|placement| Depth::of(ocean, placement) as usize,
        &|placement| placement.orientation() as usize,
        &|Placement { first, last }| {
            3 * third(first.row, last.row, ocean.rows()) + third(first.col, last.col, ocean.cols())
        },
        &|placement| slot(ocean, placement),
    ];
    habits.into_iter().fold(prior, |prior, kind| with_habit(prior, kind, earlier))
}

/// Moves the chance of each `kind` of placement towards its share of the earlier ships. How far depends on
/// which of the [`DOUBTS`] would have foreseen each fleet best from those before, so mere chance moves it little.
fn with_habit<'a>(prior: Prior<'a>, kind: &dyn Fn(Placement) -> usize, earlier: &[&Meeting]) -> Prior<'a> {
    let fleet = prior.ocean.ships();
    let mut expected = vec![0.0; prior.slots().max(9)];
    for ship in fleet {
        let placements = prior.placements(ship.size());
        let share = 1.0 / (placements.len() * fleet.len()) as f64;
        placements.iter().for_each(|&placement| expected[kind(placement)] += share * prior.weight(placement));
    }
    let factor = |seen: &[f64], ships: f64, doubt: f64, placement| {
        let kind = kind(placement);
        (seen[kind] / expected[kind] + doubt) / (ships + doubt)
    };
    let first_chances = DOUBTS.map(|(_, chance)| chance);
    let (mut seen, mut ships, mut chances) = (vec![0.0; expected.len()], 0.0, first_chances);
    for meeting in earlier {
        for (chance, (doubt, _)) in chances.iter_mut().zip(DOUBTS) {
            placements(&meeting.fleet)
                .for_each(|placement| *chance *= factor(&seen, ships, doubt, placement));
        }
        allow_for_change(&mut chances, &first_chances);
        seen.iter_mut().for_each(|seen| *seen *= FADING);
        placements(&meeting.fleet).for_each(|placement| seen[kind(placement)] += 1.0);
        ships = FADING * ships + fleet.len() as f64;
    }
    prior.times(&|placement| {
        chances
            .iter()
            .zip(DOUBTS)
            .map(|(chance, (doubt, _))| chance * factor(&seen, ships, doubt, placement))
            .sum()
    })
}

/// How often the player's ships lie side by side, over how often they would by chance. Ships from two
/// different fleets show what chance gives, wherever the player likes to put them.
pub(super) fn touching(earlier: &[&Meeting]) -> f64 {
    let touches = |one: &Level, other: &Level| {
        let (mut clear, mut touches) = (0.0, 0.0);
        for (ship, own) in placements(one).enumerate() {
            for other in placements(other).take(ship).filter(|&other| !own.comes_within(0, other)) {
                clear += 1.0;
                touches += f64::from(u8::from(own.borders(other)));
            }
        }
        let ships = one.ships().len();
        touches / f64::max(clear, 1.0) * (ships * (ships - 1) / 2) as f64
    };
    let (mut seen, mut expected) = (TOUCHES_ASSUMED, TOUCHES_ASSUMED);
    for pair in earlier.windows(2) {
        let (before, fleet) = (&pair[0].fleet, &pair[1].fleet);
        seen += touches(fleet, fleet);
        expected += (touches(before, fleet) + touches(fleet, before)) / 2.0;
    }
    seen / expected
}
