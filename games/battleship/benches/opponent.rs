//! The strength and the speed of the duel's computer opponent, on the standard ocean and one thread.
//!
//! `cargo bench -p fogbound-battleship --bench opponent -- [--games N] [--seed N] [--people FILE] [PART...]`.
//! FILE has ten rows of ten numbers: how often people put a ship on each square, in percent. Without it, the
//! fleets of `easy` stand for people's.

use std::fmt::{self, Display};
use std::time::{Duration, Instant};

use fogbound_battleship::{
    Announce, Battleship, Chart, DuelSkill, Level, Meeting, Ocean, Odds, Orientation, Ship, ShipClass, Square,
};
use fogbound_engine::{BuiltInPlayer, Game, Rng, Skill, Strategy};

type Part = (&'static str, fn(&Bench));

const PARTS: &[Part] = &[
    ("casual", casual),
    ("uniform", uniform),
    ("people", people),
    ("habits", habits),
    ("memory", memory),
    ("hiding", hiding),
    ("duels", duels),
    ("salvo", salvo),
    ("climb", climb),
    ("time", time),
];

struct Bench {
    games: u64,
    first_seed: u64,
    people: Option<String>,
    ocean: Ocean,
    advisor: Strategy<Battleship>,
}

impl Bench {
    /// The seeds for one game in every `fraction`.
    fn seeds(&self, fraction: u64) -> std::ops::Range<u64> {
        self.first_seed..self.first_seed + self.games.div_ceil(fraction)
    }

    fn uniform_fleet(&self, seed: u64) -> Level {
        Level::random(self.ocean.clone(), &mut Rng::new(seed)).unwrap()
    }

    /// Uniform over the fleets whose every ship is `allowed`.
    fn fleet_of(&self, touching: bool, allowed: impl Fn(&Ship) -> bool, rng: &mut Rng) -> Level {
        loop {
            let draw = |class| std::iter::repeat_with(|| any_place(class, rng)).find(&allowed).unwrap();
            let ships: Vec<_> = self.ocean.ships().iter().map(draw).collect();
            if Level::new(10, 10, touching, &ships).is_ok() {
                return Level::new(10, 10, true, &ships).unwrap();
            }
        }
    }

    fn advisors_game(&self, fleet: &Level) -> Chart {
        play(fleet, |chart| (self.advisor)(chart, &mut Rng::new(0)).into_iter().collect()).0
    }
}

struct Sample(Vec<f64>);

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl Sample {
    fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }
}

impl Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mean, count) = (self.mean(), self.0.len() as f64);
        let variance = self.0.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
        write!(f, "{mean:.2} ± {:.2} (n = {count})", (variance / count).sqrt())
    }
}

/// The last chart, and the turns taken.
fn play(fleet: &Level, mut turn: impl FnMut(&Chart) -> Vec<Square>) -> (Chart, f64) {
    let (mut state, mut turns) = (Battleship::start(fleet), 0.0);
    while !Battleship::status(&state).is_over() {
        for square in turn(Battleship::view(&state)) {
            if !Battleship::status(&state).is_over() {
                Battleship::apply(&mut state, &square, &mut Vec::new()).unwrap();
            }
        }
        turns += 1.0;
    }
    (Battleship::view(&state).clone(), turns)
}

fn attacks(skill: Skill, fleet: &Level, earlier: &[Meeting], seed: u64) -> f64 {
    play(fleet, |chart| skill.attacks(chart, 1, earlier, seed)).1
}

fn unfought(fleet: Level) -> Meeting {
    let chart = Chart::new(fleet.ocean().clone());
    Meeting::new(fleet, chart)
}

fn any_place(class: &ShipClass, rng: &mut Rng) -> Ship {
    let (line, along) = (rng.below(10) as usize, rng.below(11 - u32::from(class.size())) as usize);
    let (way, row, col) = if rng.chance(1, 2) {
        (Orientation::Horizontal, line, along)
    } else {
        (Orientation::Vertical, along, line)
    };
    Ship::new(class.name().as_str(), way, class.size().into(), row, col).unwrap()
}

fn index(square: Square) -> usize {
    usize::from(square.row * 10 + square.col)
}

fn is_on_the_rim(square: Square) -> bool {
    square.row.is_multiple_of(9) || square.col.is_multiple_of(9)
}

/// For each square, the percentage of `fleets` with a ship on it.
fn usage(fleets: &[Level]) -> Vec<f64> {
    let mut usage = vec![0.0; 100];
    let squares = fleets.iter().flat_map(Level::ships).flat_map(Ship::squares);
    squares.for_each(|square| usage[index(square)] += 100.0 / fleets.len() as f64);
    usage
}

fn busiest(fleets: &[Level]) -> String {
    let most = usage(fleets).into_iter().fold(0.0, f64::max);
    let error = (most * (100.0 - most) / fleets.len() as f64).sqrt();
    format!("{most:.1}% ± {error:.1} (n = {})", fleets.len())
}

fn casual(bench: &Bench) {
    for skill in [Skill::Easy, Skill::Normal] {
        let games = bench.seeds(2).map(|seed| attacks(skill, &bench.uniform_fleet(seed), &[], seed));
        println!("{skill:?} on uniform fleets: {}", games.collect::<Sample>());
    }
}

fn uniform(bench: &Bench) {
    let games = bench.seeds(1).map(|seed| attacks(Skill::Hard, &bench.uniform_fleet(seed), &[], seed));
    println!("Hard on uniform fleets: {}", games.collect::<Sample>());
}

/// A fleet with a chance in proportion to the product of its squares' `weights`.
fn weighted_fleets(bench: &Bench, weights: &[f64], seeds: std::ops::Range<u64>) -> Vec<Level> {
    let weigh = |ship: &Ship| ship.squares().map(|square| weights[index(square)]).product::<f64>();
    let mut rng = Rng::new(0);
    let heaviest = |class| (0..5_000).map(|_| weigh(&any_place(class, &mut rng))).fold(0.0, f64::max);
    let heaviest: Vec<_> = bench.ocean.ships().iter().map(heaviest).collect();
    let fleet = |seed| {
        let mut rng = Rng::new(seed);
        loop {
            let draw = |(class, heaviest): (_, &f64)| loop {
                let ship = any_place(class, &mut rng);
                if rng.chance((1e6 * weigh(&ship) / heaviest) as u32, 1_000_000) {
                    break ship;
                }
            };
            let ships: Vec<_> = bench.ocean.ships().iter().zip(&heaviest).map(draw).collect();
            if let Ok(fleet) = Level::new(10, 10, true, &ships) {
                return fleet;
            }
        }
    };
    seeds.map(fleet).collect()
}

fn fitted_fleets(bench: &Bench, path: &str) -> Vec<Level> {
    let text = std::fs::read_to_string(path).unwrap();
    let numbers = text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
    let wanted: Vec<f64> = numbers.map(|number| number.parse().unwrap()).collect();
    let mut weights = vec![1.0; 100];
    for round in 0..30 {
        let found = usage(&weighted_fleets(bench, &weights, round << 20..(round << 20) + 10_000));
        (0..100).for_each(|square| weights[square] *= (wanted[square] / found[square]).powf(0.35));
    }
    weighted_fleets(bench, &weights, bench.seeds(1))
}

fn people(bench: &Bench) {
    let like_easy =
        || bench.seeds(1).map(|seed| Skill::Easy.place(&bench.ocean, &[], seed).unwrap()).collect();
    let fleets = bench.people.as_ref().map_or_else(like_easy, |path| fitted_fleets(bench, path));
    let games = fleets.iter().zip(bench.seeds(1)).map(|(fleet, seed)| attacks(Skill::Hard, fleet, &[], seed));
    println!("Hard on people's fleets: {}", games.collect::<Sample>());
    let games = fleets.iter().map(|fleet| bench.advisors_game(fleet).shots().len() as f64);
    println!("The advisor on the same: {}", games.collect::<Sample>());
}

fn habits(bench: &Bench) {
    let report = |habit: &str, meetings: &[usize], fleet: &dyn Fn(u64, &mut Rng) -> Level| {
        for &meetings in meetings {
            let game = |seed| {
                let mut rng = Rng::new(seed);
                let earlier: Vec<_> = (0..meetings).map(|_| unfought(fleet(seed, &mut rng))).collect();
                attacks(Skill::Hard, &fleet(seed, &mut rng), &earlier, seed)
            };
            println!(
                "Hard on {habit}, after {meetings} games: {}",
                bench.seeds(8).map(game).collect::<Sample>()
            );
        }
    };
    report("fleets along the rim", &[0, 10], &|_, rng| {
        bench.fleet_of(true, |ship| ship.squares().all(is_on_the_rim), rng)
    });
    report("ships that reach the rim", &[0, 10], &|_, rng| {
        bench.fleet_of(true, |ship| ship.squares().any(is_on_the_rim), rng)
    });
    report("ships that never touch", &[0, 10], &|_, rng| bench.fleet_of(false, |_| true, rng));
    report("one fleet over and over", &[1, 2], &|seed, _| bench.uniform_fleet(seed));
}

fn memory(bench: &Bench) {
    let mut earlier = Vec::new();
    let game = |seed| {
        let fleet = bench.uniform_fleet(seed);
        let attacks = attacks(Skill::Hard, &fleet, &earlier, seed);
        earlier.push(unfought(fleet));
        attacks
    };
    println!("Hard on uniform fleets, remembering them: {}", bench.seeds(1).map(game).collect::<Sample>());
}

/// The fleets of `hard` for a run of duels with the advisor, and the attacks that each cost it.
fn hidden_fleets(bench: &Bench, remembers: bool) -> (Vec<Level>, Sample) {
    let (mut earlier, mut fleets, mut costs) = (Vec::new(), Vec::new(), Vec::new());
    for seed in bench.seeds(2) {
        let fleet = Skill::Hard.place(&bench.ocean, &earlier, seed).unwrap();
        let chart = bench.advisors_game(&fleet);
        costs.push(chart.shots().len() as f64);
        earlier.extend(remembers.then(|| Meeting::new(bench.uniform_fleet(seed), chart)));
        fleets.push(fleet);
    }
    (fleets, Sample(costs))
}

fn hiding(bench: &Bench) {
    for (when, remembers) in [("at a first meeting", false), ("with memory", true)] {
        let (fleets, costs) = hidden_fleets(bench, remembers);
        println!("The advisor on hard's fleets, {when}: {costs}; the busiest square: {}", busiest(&fleets));
    }
}

/// With single turns, neither side's attacks depend on the other's, so the two are played apart. A meeting
/// holds only the attacks made before the duel ended.
fn duels(bench: &Bench) {
    for (when, remembers) in [("at a first meeting", false), ("with memory", true)] {
        let mut earlier = Vec::new();
        let duel = |seed: u64| {
            let (own, theirs) =
                (Skill::Hard.place(&bench.ocean, &earlier, seed).unwrap(), bench.uniform_fleet(seed));
            let allowed = attacks(Skill::Hard, &theirs, &earlier, seed) as u64 - seed % 2;
            let mut state = Battleship::start(&own);
            for _ in 0..allowed {
                if let Some(square) = (bench.advisor)(Battleship::view(&state), &mut Rng::new(0)) {
                    Battleship::apply(&mut state, &square, &mut Vec::new()).unwrap();
                }
            }
            earlier.extend(remembers.then(|| Meeting::new(theirs, Battleship::view(&state).clone())));
            if Battleship::status(&state).is_over() { 0.0 } else { 100.0 }
        };
        println!(
            "Hard's wins over the advisor in percent, {when}: {}",
            bench.seeds(2).map(duel).collect::<Sample>()
        );
    }
}

fn salvo(bench: &Bench) {
    for count in [3, 5] {
        let likeliest = |chart: &Chart| {
            let (odds, mut open) = (Odds::quick(chart).unwrap(), chart.open_squares().collect::<Vec<_>>());
            open.sort_by_key(|&square| std::cmp::Reverse(odds.count(square)));
            open.into_iter().take(count).collect()
        };
        let turns = |seed| {
            let fleet = bench.uniform_fleet(seed);
            (play(&fleet, |chart| Skill::Hard.attacks(chart, count, &[], seed)).1, play(&fleet, likeliest).1)
        };
        let turns: Vec<_> = bench.seeds(8).map(turns).collect();
        let own: Sample = turns.iter().map(|(own, _)| *own).collect();
        let saved: Sample = turns.iter().map(|(own, likeliest)| likeliest - own).collect();
        println!("Hard's salvos of {count}: {own} turns, {saved} fewer than by the likeliest squares");
    }
}

/// Moves one ship at a time, and keeps the move if it costs `hard` more on the same seeds. A few games weed
/// out most moves. The winner is lucky in those seeds, so it is measured on others.
fn climb(bench: &Bench) {
    let cost = |fleet: &Level, seeds: std::ops::Range<u64>| -> Sample {
        seeds.map(|seed| attacks(Skill::Hard, fleet, &[], bench.first_seed + seed)).collect()
    };
    let mut rng = Rng::new(bench.first_seed);
    let mut best = Skill::Hard.place(&bench.ocean, &[], bench.first_seed).unwrap();
    let mut most = cost(&best, 0..80).mean();
    for _ in 0..bench.games / 16 {
        let mut ships = best.ships().to_vec();
        let moved = rng.below(5) as usize;
        ships[moved] = any_place(&bench.ocean.ships()[moved], &mut rng);
        let Ok(fleet) = Level::new(10, 10, true, &ships) else { continue };
        let mut costs = Sample(Vec::new());
        for (games, slack) in [(10, 2.0), (30, 0.7), (80, 0.0)] {
            costs.0.extend(cost(&fleet, costs.0.len() as u64..games).0);
            if costs.mean() + slack <= most {
                break;
            }
        }
        if costs.0.len() == 80 && costs.mean() > most {
            (best, most) = (fleet, costs.mean());
        }
    }
    let places: Vec<_> =
        best.ships().iter().map(|ship| (ship.row(), ship.col(), ship.orientation())).collect();
    println!(
        "Hard on the climb's fleet: {}, and {most:.1} in the climb",
        cost(&best, 80..80 + bench.games / 8)
    );
    println!("That fleet: {places:?}");
}

/// The best of three, so that the worst is the work's own and not an interruption's.
fn least_time<T>(work: impl Fn() -> T) -> Duration {
    let time = |_| {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed()
    };
    (0..3).map(time).min().unwrap()
}

fn time(bench: &Bench) {
    let largest = Ocean::new(26, 26, true, ShipClass::fleet(&[5, 4, 3, 3, 2].repeat(4)).unwrap()).unwrap();
    let oceans = [
        ("standard", bench.ocean.clone(), 40),
        ("standard, with sinkings not told", bench.ocean.clone().announcing(Announce::None), 400),
        ("apart", Ocean::preset("apart").unwrap(), 800),
        ("flotilla", Ocean::preset("flotilla").unwrap(), 800),
        ("26x26 with 20 ships", largest, 4_000),
    ];
    for (name, ocean, fraction) in oceans {
        let fleet = |seed| Level::random(ocean.clone(), &mut Rng::new(seed)).unwrap();
        let met = |seed| {
            Meeting::new(
                fleet(seed),
                play(&fleet(!seed), |chart| Skill::Normal.attacks(chart, 20, &[], seed)).0,
            )
        };
        let earlier: Vec<_> = (0..Meeting::REMEMBERED as u64).map(met).collect();
        let (mut placing, mut worst) = (Duration::ZERO, [Duration::ZERO; 2]);
        for seed in bench.seeds(fraction) {
            placing = placing.max(least_time(|| Skill::Hard.place(&ocean, &earlier, seed)));
            for (worst, count) in worst.iter_mut().zip([1, ocean.ships().len()]) {
                play(&fleet(seed), |chart| {
                    let turn = || Skill::Hard.attacks(chart, count, &earlier, seed);
                    *worst = least_time(turn).max(*worst);
                    turn()
                });
            }
        }
        let ([single, salvo], games) = (worst, bench.seeds(fraction).count());
        println!(
            "Hard's slowest in {games} games of {name}: placing {placing:.1?}, an attack {single:.1?}, a salvo {salvo:.1?}"
        );
    }
}

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let option = |name: &str| arguments.iter().skip_while(|argument| *argument != name).nth(1);
    let number = |name, default| option(name).map_or(default, |number| number.parse().unwrap());
    let bench = Bench {
        games: number("--games", 4_000),
        first_seed: number("--seed", 900_000_000),
        people: option("--people").cloned(),
        ocean: Ocean::preset("standard").unwrap(),
        advisor: BuiltInPlayer::<Battleship>::strategy("advisor").unwrap(),
    };
    let is_named = |(name, _): &&Part| arguments.iter().any(|argument| argument == name);
    let runs_all = !PARTS.iter().any(|part| is_named(&part));
    PARTS.iter().filter(|part| runs_all || is_named(part)).for_each(|(_, run)| run(&bench));
}
