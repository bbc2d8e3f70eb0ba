//! A search for slow inputs, which prints the worst that it finds for each job.
//!
//! Usage: `[--cases N] [--seed N] [planet|solver|battleship|encounter]...`. Half the cases are drawn at random. Each
//! of the rest changes one choice of a case that is the slowest so far for some job.

mod awkward;

use std::collections::BTreeMap;

use fogbound_engine::{Budget, Rng};
use fogbound_planet::Solver;

use crate::awkward::{Dials, Jobs};

#[cfg(unix)]
fn cpu_seconds() -> f64 {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let usage = getrusage(UsageWho::RUSAGE_SELF).unwrap();
    (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
}

#[cfg(not(unix))]
fn cpu_seconds() -> f64 {
    std::time::UNIX_EPOCH.elapsed().unwrap().as_secs_f64()
}

#[derive(Default)]
struct Worst {
    seconds: f64,
    /// Of the slowest case.
    work: u64,
    about: String,
    seeds: Vec<u64>,
    /// The most of any case.
    bytes: u64,
    cases: u32,
    ran_out: u32,
}

fn solver(dials: &mut Dials<'_>) -> Option<Jobs> {
    let level = awkward::planet_level(dials, &[9, 20, 64, 256, 1024])?;
    Some(vec![("planet solve", Box::new(move |_| drop(Solver::new().solve(&level))))])
}

fn search(
    make: fn(&mut Dials<'_>) -> Option<Jobs>,
    cases: u64,
    rng: &mut Rng,
) -> BTreeMap<&'static str, Worst> {
    let mut worst = BTreeMap::<_, Worst>::new();
    for case in 0..cases {
        let mut seeds: Vec<_> = (0..Dials::COUNT).map(|_| rng.next_u64()).collect();
        let slowest: Vec<_> = worst.values().filter(|_| case >= cases / 2).collect();
        if let Some(parent) = rng.pick(&slowest) {
            seeds.clone_from(&parent.seeds);
            seeds[rng.below(Dials::COUNT as u32) as usize] = rng.next_u64();
        }
        let mut dials = Dials::new(&seeds);
        for (name, job) in make(&mut dials).unwrap_or_default() {
            let (budget, start) = (Budget::default(), cpu_seconds());
            let bytes = allocation_counter::measure(|| job(&budget)).bytes_max;
            let (seconds, own) = (cpu_seconds() - start, worst.entry(name).or_default());
            (own.bytes, own.cases, own.ran_out) =
                (own.bytes.max(bytes), own.cases + 1, own.ran_out + u32::from(budget.ran_out()));
            if seconds >= own.seconds {
                (own.seconds, own.work, own.about, own.seeds) =
                    (seconds, budget.spent(), dials.about.clone(), seeds.clone());
            }
        }
    }
    worst
}

fn main() {
    let args: Vec<_> = std::env::args().collect();
    let number =
        |flag| args.iter().position(|arg| arg == flag).map(|at| args[at + 1].parse::<u64>().unwrap());
    let (cases, seed) = (number("--cases").unwrap_or(400), number("--seed").unwrap_or(1));
    let parts: [(_, fn(&mut Dials<'_>) -> _, _); 4] = [
        ("planet", |dials| awkward::planet(dials, &[9, 20, 64, 64, 256, 1024]), cases),
        ("solver", solver, cases / 10),
        ("battleship", awkward::battleship, cases),
        ("encounter", awkward::encounter, cases),
    ];
    let is_named = |name| args.iter().any(|arg| arg == name);
    let runs_all = !parts.iter().any(|part| is_named(part.0));
    for (part, make, cases) in parts.into_iter().filter(|part| runs_all || is_named(part.0)) {
        for (job, Worst { seconds, work, about, bytes, cases, ran_out, .. }) in
            search(make, cases, &mut Rng::new(seed))
        {
            println!(
                "{part}, {job}: {seconds:.3} s for {} million units; at most {} MB; ran out in {ran_out} of {cases}\n  {about}",
                work / 1_000_000,
                bytes.div_ceil(1_000_000),
            );
        }
    }
}
