//! Selects the houses of `generator/house_list.rs`. It plays the advisor, which the generator may not call.

use fogbound_engine::{Advisor, Status};

use crate::generator::blueprint::Blueprint;
use crate::generator::houses;
use crate::one_quality::{best_quality, turns_to_win};
use crate::{Encounter, House, Level, Quality, State};

const WANTED: usize = 32;
/// A phone shows no more in the scene of one area.
const MOST_DOORS: usize = 4;
const FEWEST_TURNS: u32 = 15;
const MOST_TURNS: u32 = 25;
/// It is under the 30% that is promised, to allow for the error of a sample.
const ONE_QUALITY_PERCENT: usize = 28;
const GAMES_PER_START: u64 = 30;

/// How closely a house is examined.
struct Trial {
    /// The starts from which `one-quality` plays.
    starts: u64,
    advisors_seeds: std::ops::Range<u64>,
    /// How many games the advisor may lose, at any time, beyond one in five.
    spare_losses: usize,
}

const SCREENING: Trial = Trial { starts: 10, advisors_seeds: 0..30, spare_losses: 2 };
/// The advisor has to win 76% of these.
const PROOF: Trial = Trial { starts: 200, advisors_seeds: 30..230, spare_losses: 8 };

#[test]
#[ignore = "it takes minutes, and only prints a list"]
fn select_houses() {
    let selected = (0..).filter_map(|draw| Some((draw, turn_limit(&Blueprint::draw(draw))?)));
    for house in selected.take(WANTED) {
        println!("{house:?},");
    }
}

/// `None` if the house is not fit to play.
fn turn_limit(blueprint: &Blueprint) -> Option<u32> {
    let level = houses::furnish(blueprint, MOST_TURNS, 0).check(0).ok()?;
    if !is_worth_trying(&level.scenario.house) {
        return None;
    }
    SCREENING.passed_with(blueprint)?;
    PROOF.passed_with(blueprint)
}

fn is_worth_trying(house: &House) -> bool {
    let counts_somewhere = |quality| house.areas().any(|area| area.favours().contains(quality));
    // Few houses with more than two of these pass, and games are a slow way to find that out.
    let areas_of_one_quality = house.areas().filter(|area| area.favours().len() == 1).count();
    areas_of_one_quality <= 2
        && Quality::ALL.into_iter().all(counts_somewhere)
        && house.areas().all(|area| area.doors().count() <= MOST_DOORS)
        && house.has_plain_floor_plan()
}

impl Trial {
    fn passed_with(&self, blueprint: &Blueprint) -> Option<u32> {
        let turns = self.too_few_turns_for_one_quality(blueprint)?;
        let mut losses = 0;
        for (played, seed) in self.advisors_seeds.clone().enumerate() {
            losses += usize::from(!advisor_wins(&level(blueprint, turns, seed)));
            if losses > (played + 1) / 5 + self.spare_losses {
                return None;
            }
        }
        Some(turns)
    }

    /// The player never looks at the turns left, so one set of games tries every limit.
    fn too_few_turns_for_one_quality(&self, blueprint: &Blueprint) -> Option<u32> {
        let mut wins = Vec::new();
        for start in 0..self.starts {
            let level = level(blueprint, MOST_TURNS, start);
            let quality = best_quality(State::new(&level).view());
            let seeds = (0..GAMES_PER_START).map(|game| (start + 1) << 32 | game);
            wins.extend(seeds.filter_map(|seed| turns_to_win(&level.with_seed(seed), quality)));
        }
        let allowed = (self.starts * GAMES_PER_START) as usize * ONE_QUALITY_PERCENT / 100;
        let wins_within = |limit: u32| wins.iter().filter(|&&turns| turns <= limit).count();
        (FEWEST_TURNS..=MOST_TURNS).rev().find(|&limit| wins_within(limit) <= allowed)
    }
}

fn level(blueprint: &Blueprint, turns: u32, seed: u64) -> Level {
    houses::furnish(blueprint, turns, seed).check(seed).expect("no seed changes the doors")
}

fn advisor_wins(level: &Level) -> bool {
    let mut state = State::new(level);
    while let Some(advice) = Encounter::advise(state.view()) {
        Encounter::apply_silently(&mut state, &advice.action).expect("advice is legal");
    }
    state.view().status() == Status::Won
}
