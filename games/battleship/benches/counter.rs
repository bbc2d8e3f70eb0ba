//! The exact counters' speed: on the empty ocean, and on every position of many real games.
//!
//! `cargo bench -p fogbound-battleship --bench counter`. The baseline is our own plain counter, on a smaller
//! ocean. After `--`, `--skyline PATH` adds a program that counts `flotilla`, which is run as
//! `PATH 10 10 4,3,3,2,2,2,1,1,1,1`.

use std::collections::HashMap;
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use fogbound_battleship::{Battleship, Chart, Counter, Ocean, Odds};
use fogbound_engine::{Advisor, BuiltInPlayer, Rng, Session};

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

fn median_time<T>(runs: usize, work: impl Fn() -> T) -> Duration {
    let mut times: Vec<_> = (0..runs).map(|_| time(&work)).collect();
    times.sort_unstable();
    times[runs / 2]
}

fn empty_ocean(name: &str, ocean: Ocean, runs: usize, baseline: Option<Duration>) {
    let portable = if ocean.touching() { Counter::PortableLines } else { Counter::PortableSkyline };
    let chart = Chart::new(ocean);
    baseline.inspect(|baseline| println!("Empty {name}, baseline: {baseline:.2?}"));
    for (way, counter) in [("portable", portable), ("as chosen", Counter::Quickest)] {
        let median = median_time(runs, || Odds::counted_by(counter, &chart).unwrap().unwrap());
        let ratio =
            baseline.map(|baseline| format!(", {:.1} times as fast", baseline.div_duration_f64(median)));
        println!("Empty {name}, {way}: {median:.2?}{}", ratio.unwrap_or_default());
    }
}

fn run_skyline(path: &str) {
    let output = Command::new(path).args(["10", "10", "4,3,3,2,2,2,1,1,1,1"]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1855545978831780"));
}

/// The best of three, so that the worst is the work's own and not an interruption's.
fn least_time<T>(work: impl Fn() -> T) -> Duration {
    (0..3).map(|_| time(&work)).min().unwrap()
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let (count, mean) = (times.len(), times.iter().sum::<Duration>() / times.len() as u32);
    let (nearly_worst, worst) = (times[count - 1 - count / 1000], times[count - 1]);
    println!("{count} {what}: mean {mean:.2?}, 99.9% within {nearly_worst:.2?}, worst {worst:.2?}");
}

fn real_games(preset: &str, games: u64) {
    let advisor = BuiltInPlayer::<Battleship>::strategy("advisor").unwrap();
    // Games share their openings, and each position is timed only once.
    let (mut timed, mut counts, mut hints, mut estimates) = (HashMap::new(), Vec::new(), Vec::new(), [0; 2]);
    for seed in 0..games {
        let mut game = Session::<Battleship>::generate(preset, seed).unwrap();
        while let Some(square) = advisor(game.view(), &mut Rng::new(0)) {
            let chart = game.view();
            let measure = || {
                let is_estimate = [Odds::of, Odds::quick].map(|odds| !odds(chart).unwrap().is_exact());
                (least_time(|| Odds::of(chart)), least_time(|| Battleship::advise(chart)), is_estimate)
            };
            let &mut (count, hint, is_estimate) = timed.entry(chart.shots().to_vec()).or_insert_with(measure);
            counts.push(count);
            hints.push(hint);
            estimates = [0, 1].map(|job| estimates[job] + usize::from(is_estimate[job]));
            game.apply(square).unwrap();
        }
    }
    report(&format!("positions of {games} games of {preset}, {} of them estimated", estimates[0]), counts);
    report(&format!("hints for them, {} of them by an estimate", estimates[1]), hints);
}

fn main() {
    let [standard, apart, flotilla] =
        ["standard", "apart", "flotilla"].map(|name| Ocean::preset(name).unwrap());
    let smaller = Ocean::new(7, 7, true, standard.ships().to_vec()).unwrap();
    let plain = time(|| Odds::counted_by(Counter::Plain, &Chart::new(smaller.clone())));
    empty_ocean("7x7", smaller, 501, Some(plain));
    empty_ocean("standard", standard, 501, None);
    empty_ocean("apart", apart, 15, None);
    let skyline = std::env::args().skip_while(|argument| argument != "--skyline").nth(1);
    empty_ocean("flotilla", flotilla, 15, skyline.map(|path| median_time(15, || run_skyline(&path))));
    real_games("standard", 1000);
    real_games("apart", 200);
    real_games("flotilla", 200);
}
