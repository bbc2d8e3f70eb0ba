//! Every job keeps to its budget on awkward levels, and stops when it is cancelled.

#[path = "../benches/slow/awkward.rs"]
mod awkward;

use fogbound_app::Job;
use fogbound_app::games::planet::MapCheckJob;
use fogbound_engine::{Budget, Rng};
use fogbound_planet::Level;
use serde_json::{Value, json};

use crate::awkward::Dials;

/// A small budget runs out as a whole one does, and sooner.
const UNITS: u64 = Budget::JOB / 40;

#[test]
fn awkward_jobs_keep_to_their_budget_and_stop_when_cancelled() {
    let games: [fn(&mut Dials<'_>) -> _; 3] =
        [|dials| awkward::planet(dials, &[9, 20, 40]), awkward::battleship, awkward::encounter];
    let (mut rng, mut ran_out, mut cancelled) = (Rng::new(1), 0, 0);
    for make in games.iter().cycle().take(30) {
        let seeds: Vec<_> = (0..Dials::COUNT).map(|_| rng.next_u64()).collect();
        let mut dials = Dials::new(&seeds);
        let jobs = make(&mut dials).unwrap_or_default();
        for (name, job) in
            jobs.iter().filter(|(name, _)| !name.starts_with("computer") && !name.starts_with("odds"))
        {
            let [small, unwanted] = [Budget::new(UNITS), Budget::cancellable(Budget::JOB, &|| false)];
            for budget in [&small, &unwanted] {
                job(budget);
                // A forecast is never cut off halfway.
                assert!(budget.spent() < 4 * UNITS, "{name} took {} on {}", budget.spent(), dials.about);
            }
            ran_out += u32::from(small.ran_out());
            cancelled += u32::from(unwanted.is_cancelled());
        }
    }
    assert!(ran_out > 10 && cancelled > 10, "{ran_out} and {cancelled}");
}

fn check(things: &str) -> MapCheckJob {
    let level: Level =
        format!("20 20 {}", things.replace('/', &format!("\n{}\n", "P".repeat(20)).repeat(20)))
            .parse()
            .unwrap();
    MapCheckJob(json!(level).to_string())
}

fn verdicts(job: MapCheckJob, units: u64) -> Value {
    json!(job.work(&Budget::new(units)).unwrap())
}

#[test]
fn the_map_editor_takes_less_than_a_whole_job() {
    let budget = Budget::default();
    check("999999 1 1 0 1/0 19 U\n5 5 9973").work(&budget).unwrap();
    assert!(budget.ran_out() && budget.spent() < Budget::JOB * 2 / 3, "{}", budget.spent());
}

#[test]
fn the_editor_says_what_it_could_not_tell() {
    let guarded = "99999 1 1 0 1/0 19 U\n5 5 9973";
    let told = verdicts(check(guarded), UNITS);
    for finding in [&told["winnable"], &told["fair"]] {
        assert!(
            finding["holds"].is_null() && finding["why"].as_str().unwrap().contains("limit of work"),
            "{told}"
        );
    }
    assert!(check(guarded).run(&|| false).is_err());
    let burning = verdicts(check("99 5 0 0 2/1 18 1\n5 5 701"), UNITS);
    assert_eq!((&burning["winnable"]["holds"], &burning["fair"]["holds"]), (&json!(true), &json!(false)));
}
