//! Derives the numbers in `tactics/tuning.rs` of Battleship's advisor. Each command takes some minutes on two cores.

mod fit;
mod game;
mod paired;

use std::ops::Range;

use clap::{Parser, ValueEnum};
use fogbound_battleship::tunable::tactics::tuning::Constants;
use fogbound_battleship::tunable::tactics::tuning_for;
use fogbound_battleship::{Ocean, Square};

use crate::game::{Player, Sample};

/// Prints how many attacks a change adds to a game, against the committed tuning on the same fleets.
/// Commit a change only if it saves twice its standard error.
#[derive(Parser)]
struct Arguments {
    change: Change,
    #[arg(long, default_value = "standard", value_parser = ["standard", "apart"])]
    preset: String,
    #[arg(long, default_value_t = 8_000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
}

#[derive(Clone, ValueEnum)]
enum Change {
    Weights,
    Constants,
    OpeningAndEnding,
}

fn main() {
    let arguments = Arguments::parse();
    let baseline = Baseline::new(&arguments.preset, arguments.games);
    match arguments.change {
        Change::Weights => derive_weights(&baseline),
        Change::Constants => derive_constants(&baseline),
        Change::OpeningAndEnding => derive_opening_and_ending(&baseline),
    }
}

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

fn derive_weights(baseline: &Baseline) {
    let explorer = Player { spread: 0.035, ..baseline.player };
    let seeds = FIRST_FITTING_SEED..FIRST_FITTING_SEED + 4 * baseline.seeds.end;
    let weights = fit::weights(&explorer.games(&baseline.preset, seeds), explorer.tuning.weights);
    baseline.compare("these weights", |player| player.tuning.weights = weights);
}

fn derive_constants(baseline: &Baseline) {
    type Field = fn(&mut Constants) -> &mut f32;
    let fields: [(&str, Field); 6] = [
        ("candidates", |all| &mut all.candidates),
        ("least_share", |all| &mut all.least_share),
        ("finishing_misses", |all| &mut all.finishing_misses),
        ("unfound_cost", |all| &mut all.unfound_cost),
        ("plan_boost", |all| &mut all.plan_boost),
        ("size_power", |all| &mut all.size_power),
    ];
    for (name, field) in fields {
        for factor in [0.5, 2.0] {
            baseline.compare(&format!("{name} × {factor}"), |player| {
                *field(&mut player.tuning.constants) *= factor
            });
        }
    }
}

fn derive_opening_and_ending(baseline: &Baseline) {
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
        player.tuning.weights.iter_mut().for_each(|(_, costs)| costs.fill(0.0));
    });
    assert!(added > 2.0 * error, "{added} ± {error}");
}
