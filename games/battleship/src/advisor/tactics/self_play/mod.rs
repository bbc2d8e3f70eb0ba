//! The commands that derive the numbers in [`super::tuning`]. Each takes some minutes on two cores:
//!
//! `PRESET=standard GAMES=8000 cargo test --release -p fogbound-battleship --lib --features tuning NAME -- --ignored --nocapture`
//!
//! `NAME` is one of the ignored tests below. Each prints how many attacks a change adds to a game, against the
//! committed tuning on the same fleets. Commit a change only if it saves twice its standard error.

mod fit;
mod game;
mod paired;

use std::ops::Range;

use self::game::{Player, Sample};
use super::tuning::{Constants, PHASES};
use super::tuning_for;
use crate::{Ocean, Square};

/// The weights are fitted on other fleets than they are judged on.
const FIRST_FITTING_SEED: u64 = 100_000;

/// The committed player and its games, to hold changes against.
struct Baseline {
    preset: String,
    seeds: Range<u64>,
    player: Player,
    games: Vec<Vec<Sample>>,
}

impl Baseline {
    fn new(preset: &str, games: u64) -> Self {
        let tuning = *tuning_for(&Ocean::preset(preset).unwrap());
        let player = Player { tuning, solves_endgames: false, spread: 0.0, first_attack: None };
        let (seeds, games) = (0..games, player.games(preset, 0..games));
        println!("misses in a game of {preset}: {:.3?}", paired::misses(&games));
        Self { preset: preset.to_owned(), seeds, player, games }
    }

    fn from_environment() -> Self {
        let games = std::env::var("GAMES").map_or(8_000, |games| games.parse().unwrap());
        Self::new(&std::env::var("PRESET").unwrap_or_else(|_| "standard".to_owned()), games)
    }

    /// The attacks that the change adds to a game, and the standard error.
    fn compare(&self, name: &str, change: impl FnOnce(&mut Player)) -> (f64, f64) {
        let mut changed = self.player;
        change(&mut changed);
        let (added, error) =
            paired::difference(&changed.games(&self.preset, self.seeds.clone()), &self.games);
        println!("{name}: {added:+.3} ± {error:.3}");
        (added, error)
    }
}

#[test]
#[ignore = "it plays many games"]
fn derive_weights() {
    let baseline = Baseline::from_environment();
    let explorer = Player { spread: 0.035, ..baseline.player };
    let seeds = FIRST_FITTING_SEED..FIRST_FITTING_SEED + 4 * baseline.seeds.end;
    let weights = fit::weights(&explorer.games(&baseline.preset, seeds), explorer.tuning.weights);
    baseline.compare("these weights", |player| player.tuning.weights = weights);
}

#[test]
#[ignore = "it plays many games"]
fn derive_constants() {
    type Field = fn(&mut Constants) -> &mut f32;
    let fields: [(&str, Field); 6] = [
        ("candidates", |all| &mut all.candidates),
        ("least_share", |all| &mut all.least_share),
        ("finishing_misses", |all| &mut all.finishing_misses),
        ("unfound_cost", |all| &mut all.unfound_cost),
        ("plan_boost", |all| &mut all.plan_boost),
        ("size_power", |all| &mut all.size_power),
    ];
    let baseline = Baseline::from_environment();
    for (name, field) in fields {
        for factor in [0.5, 2.0] {
            baseline.compare(&format!("{name} × {factor}"), |player| {
                *field(&mut player.tuning.constants) *= factor
            });
        }
    }
}

#[test]
#[ignore = "it plays many games"]
fn derive_opening_and_ending() {
    let baseline = Baseline::from_environment();
    baseline.compare("solved endgames", |player| player.solves_endgames = true);
    // Every other square near the middle mirrors one of these.
    for square in (2..5).flat_map(|row| (row..5).map(move |col| Square::new(row, col))) {
        baseline.compare(&format!("first attack {square}"), |player| player.first_attack = Some(square));
    }
}

/// The bounds are the published means and a little more. The second half shows that they can be broken.
#[test]
fn the_tactics_keep_their_strength() {
    let baseline = Baseline::new("standard", 400);
    let (misses, error) = paired::misses(&baseline.games);
    assert!(misses < 43.6 - 17.0 + 2.0 * error && error < 0.2, "{misses} ± {error}");
    let (added, error) = baseline.compare("no weights", |player| {
        player.tuning.weights.iter_mut().for_each(|(_, costs)| *costs = [0.0; PHASES]);
    });
    assert!(added > 2.0 * error, "{added} ± {error}");
}
