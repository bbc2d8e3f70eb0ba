//! The exact counter's speed: on the empty standard ocean, and on every position of many real games.
//!
//! `cargo bench -p fogbound-battleship --bench counter -- --yardstick PATH` compares it with the program at
//! PATH, which is run as `PATH 10 10 5,4,3,3,2 touching`. Otherwise the baseline is our own plain counter,
//! on 7×7, since 10×10 would take it many minutes.

use std::collections::HashMap;
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use fogbound_battleship::{Battleship, Chart, Counter, Ocean, Odds};
use fogbound_engine::{Advisor, BuiltInPlayer, Rng, Session};

const GAMES: u64 = 1000;

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

fn empty_ocean(ocean: Ocean, baseline: Option<Duration>) {
    let (name, chart) = (format!("Empty {}x{}", ocean.rows(), ocean.cols()), Chart::new(ocean));
    baseline.inspect(|baseline| println!("{name}, baseline: {baseline:.2?}"));
    for (way, counter) in [("portable", Counter::PortableLines), ("as chosen", Counter::Quickest)] {
        let mut times: Vec<_> = (0..501).map(|_| time(|| Odds::counted_by(counter, &chart))).collect();
        times.sort_unstable();
        let median = times[times.len() / 2];
        let ratio =
            baseline.map(|baseline| format!(", {:.0} times as fast", baseline.div_duration_f64(median)));
        println!("{name}, {way}: {median:.2?}{}", ratio.unwrap_or_default());
    }
}

fn run_yardstick(path: &str) {
    let output = Command::new(path).args(["10", "10", "5,4,3,3,2", "touching"]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("30093975536"));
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

fn real_games() {
    let advisor = BuiltInPlayer::<Battleship>::strategy("advisor").unwrap();
    // Games share their openings, and each position is timed only once.
    let (mut timed, mut counts, mut hints) = (HashMap::new(), Vec::new(), Vec::new());
    for seed in 0..GAMES {
        let mut game = Session::<Battleship>::generate("standard", seed).unwrap();
        while let Some(square) = advisor(game.view(), &mut Rng::new(0)) {
            let chart = game.view();
            let measure = || (least_time(|| Odds::of(chart)), time(|| Battleship::advise(chart)));
            let &mut (count, hint) = timed.entry(chart.shots().to_vec()).or_insert_with(measure);
            counts.push(count);
            hints.push(hint);
            game.apply(square).unwrap();
        }
    }
    report(&format!("positions of {GAMES} games"), counts);
    report("hints for them", hints);
}

fn main() {
    let standard = Ocean::preset("standard").unwrap();
    let yardstick = std::env::args().skip_while(|argument| argument != "--yardstick").nth(1);
    if yardstick.is_none() {
        let smaller = Ocean::new(7, 7, true, standard.ships().to_vec()).unwrap();
        let plain = time(|| Odds::counted_by(Counter::Plain, &Chart::new(smaller.clone())));
        empty_ocean(smaller, Some(plain));
    }
    empty_ocean(standard, yardstick.map(|path| time(|| run_yardstick(&path))));
    real_games();
}
