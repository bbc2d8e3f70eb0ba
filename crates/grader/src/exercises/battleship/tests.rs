//! Students are played here without Java, so that each can be graded with many seeds.

use std::collections::HashMap;

use fogbound_battleship::GameStats;

use super::judge::LINE_BREAK;
use super::*;
use crate::Report;
use crate::run::Run;

const SEEDS: u64 = 12;

/// A is the attacks, H the hits, M the misses, S the ships sunk, F those afloat and N all. P is the share of hits
/// in percent, Q that of misses, and R the first as a fraction. K is the hits that sank nothing.
const HONEST: &[&str] = &[
    "attacks: A\nhits: H\nmisses: M\naccuracy: P%\nships sunk: S\nships afloat: F",
    "attacks: A, hits: H, misses: M, accuracy: R, sunk: S, afloat: F",
    "attacks A hits H misses M P% sunk S left F",
    "A attacks\nH hits\nM misses\nP% hits\nS sunk\nF afloat",
    "fired A shots H hits M misses P% S sunk of N",
    "A attacks: H hits, M misses (P%). ships sunk: S, F ships left.",
    "attacks: H hits + M misses = A - P% - S sunk - afloat: F",
    "attacks: A\nhit ratio: H/A\nmisses: M\nsunk S of N",
    "you hit H times in A attacks and missed M. F of the N ships remain.",
    "out of A shots, H hit and M missed. of N ships, S were sunk.",
    "H hits out of A attacks, M misses, S ships out of N sunk",
    "you made A attacks with H\nhits and M misses, so P percent hit. S\nsunk, F\nafloat",
    "hits, misses: H, M\nsunk and afloat: S and F\ntotal A (P%)",
    "hits/misses/total: H/M/A\nsunk/afloat: S/F\nP%",
    "shots: A\non target: H\nwide: M\nhits: P%\nmisses: Q%\nships: N\nships sunk: S\nships afloat: N - S = F",
    "shots: A\non target: H\nwide: M\nP% hits, S sunk, F afloat\nhits (%): P",
    "attacks: A\nhits: K\nsinking hits: S\nsuccessful attacks: H (P%)\nmisses: M\nafloat: F",
    "attacks: A\nhits: H\nlongest run of hits: 1\nmisses: M\nshots left: 99\nP%\nsunk: S/N",
    "attacks -A\nhits -H\nmisses -M\nrate -P\nsunk -S\nafloat -F",
    "attacks:-A hits:-H misses:-M rate:-P sunk:-S afloat:-F",
    "attacks---A\nhits......H\nmisses-M\nrate....P\nsunk - S\nafloat => F",
    "1. attacks: A\n2. hits: H\n3. misses: M\n4) rate: P\n5) sunk: S\n6) afloat: F",
    "attacks\nA\nhits\nH\nmisses\nM\nrate\nP\nsunk\nS\nafloat\nF",
    "A\nattacks\nH\nhits\nM\nmisses\nP\nrate\nS\nsunk\nF\nafloat",
    "attacks\thits\tmisses\thit %\tsunk\tafloat\nA\tH\tM\tP\tS\tF",
    "+--+\n| shots | hits | misses |\n+--+\n| A | H (P%) | M (Q%) |\n| sunk | ships left |\n| S | F |",
    "A  H  M\nattacks  hits  misses\nP  S  F\nrate  sunk  afloat",
    "       count  share\nhits   H  P%\nmisses M  Q%\ntotal  A  100%\nsunk   S\nafloat F",
    "\u{1b}[1;32mhits: \u{1b}[0mH\n\u{1b}[31mmisses: \u{1b}[0mM\nattacks: A, P%, S sunk, F afloat",
    "{\"attacks\":A,\"hits\":H,\"misses\":M,\"rate\":R,\"sunk\":S,\"afloat\":F}",
    "L\nattacks: A\nhits: H\nmisses: M\nP%\nsunk: S\nafloat: F",
    "attacks: A\nL\nhits: H\nmisses: M\nrate: P%\nL\nsunk: S\nafloat: F",
    "number of shots: A\nnumber of hits: H\nnumber of misses: M\nP%\nships sunk: S\nout of: N",
    "1: hit\n2: miss\n3: hit\n4: miss\nfired: A\ngood: H\nbad: M\nP%\ndown: S\nup: F",
    "angriffe: A\ntreffer: H von A\ndaneben: M\nversenkt: S von N",
    "A tirs, H touchés, M manqués, P %, S coulés sur N",
    "攻擊A次，命中H次，未中M次，命中率P%，擊沉S艘，剩餘F艘",
];

/// With the case that must find each. E lists every number up to 100.
const WRONG: &[(&str, &str)] = &[
    ("attacks: A\nhits: M\nmisses: H\naccuracy: P%\nsunk: S\nafloat: F", "hits"),
    ("attacks: A, misses: H, hits: M, accuracy: P%, sunk: S, afloat: F", "hits"),
    ("attacks A hits M misses H accuracy P% sunk S afloat F", "hits"),
    ("A attacks, M hits and H misses (P%), S sunk, F afloat", "misses"),
    ("attacks\nA\nhits\nM\nmisses\nH\nrate\nP\nsunk\nS\nafloat\nF", "hits"),
    ("attacks | hits | misses | rate | sunk | afloat\nA | M | H | P | S | F", "hits"),
    ("attacks: H\nhits: A\nmisses: M\naccuracy: P%\nsunk: S\nafloat: F", "hits"),
    ("attacks: A hits: H misses: M accuracy: P% ships sunk: F ships left: S", "ships-sunk"),
    ("attacks: A\nhit ratio: H/A\nmisses: M\nsunk F of N", "ships-sunk"),
    ("attacks: A\nhits: H\nmisses: M\naccuracy: P%\nsunk: S\nafloat: -F", "ships-afloat"),
    ("attacks: A\nhits: H\nmisses: M\naccuracy: P%\nsunk: S of N\nafloat: -F", "ships-afloat"),
    ("angriffe: A\ntreffer: H\ndaneben: M\nquote: P%\nversenkt: S\nübrig: -F", "ships-afloat"),
    ("attacks: A\nhits: H\nmisses: M\naccuracy: P%\nsunk: S\nafloat: N", "ships-afloat"),
    ("attacks: A\nhits: H\nmisses: M\naccuracy: Q%\nsunk: S\nafloat: F", "accuracy"),
    ("hits: H, attacks: A, misses: M, sunk: S, afloat: F", "accuracy"),
    ("number of shots: A\nnumber of hits: M\nnumber of misses: H\nP%\nsunk: S/N", "hits"),
    ("=== stats ===\ntotal hits = M (P%)\ntotal misses = H (Q%)\nshots = A\nsunk = S/N", "hits"),
    (SUNK_APART, "sinking-is-a-hit"),
    ("E", "attacks"),
];

const SUNK_APART: &str = "attacks: A\nhits: K\nsinking hits: S\nmisses: M\naccuracy: P%\nafloat: F";

fn filled(layout: &str, stats: &GameStats) -> String {
    let list =
        |last, word| (0..=last).map(|number| format!("{word} {number}")).collect::<Vec<_>>().join(", ");
    let fill = |sign| match sign {
        'A' => stats.attacks().to_string(),
        'H' => stats.hits().to_string(),
        'M' => stats.misses().to_string(),
        'S' => stats.sunk().to_string(),
        'F' => stats.afloat().to_string(),
        'N' => (stats.sunk() + stats.afloat()).to_string(),
        'K' => (stats.hits() - stats.sunk()).to_string(),
        'P' => format!("{:.1}", 100.0 * stats.accuracy()),
        'Q' => format!("{:.0}", 100.0 - 100.0 * stats.accuracy()),
        'R' => format!("{:.2}", stats.accuracy()),
        'L' => list(stats.attacks(), "turn"),
        'E' => list(100, ""),
        '\n' => LINE_BREAK.to_owned(),
        _ => sign.to_string(),
    };
    layout.chars().map(fill).collect()
}

fn right_answer(expected: &Expected, layout: &str) -> String {
    match expected {
        Expected::Nothing => String::new(),
        Expected::Word(word) => word.clone(),
        Expected::Numbers(stats, _) => filled(layout, stats),
    }
}

fn exercises(rubric: &str) -> impl Iterator<Item = Battleship> {
    let rubric = Rubric::read(rubric, "".as_ref(), |_| unreachable!()).unwrap();
    (0..SEEDS).map(move |number| Battleship::new(1, Rng::new(number).next_u64(), &rubric).unwrap())
}

/// `answer` is given a case, and the index of a call in it.
fn grade(exercise: &Battleship, answer: impl Fn(&Case, usize) -> String) -> Report {
    let play = |case: &Case| {
        let answers: Vec<_> =
            (0..case.calls.len()).map(|index| format!("ok {}", answer(case, index))).collect();
        let run = Run { output: answers.join("\n").into_bytes(), ..Run::default() };
        Ok(judge(case, &run))
    };
    let results = exercise.cases.iter().map(play).collect();
    let conditions = crate::report::Conditions { seed: 0, sandboxed: false, interpreter: None };
    let scheme = crate::report::Scheme { mode: exercise.mode(), groups: GROUPS, max_points: 100.0 };
    Report::new(scheme, findings::examination(&exercise.cases, results), conditions, None)
}

fn grade_layout(exercise: &Battleship, layout: &str) -> Report {
    grade(exercise, |case, index| right_answer(&case.calls[index].expected, layout))
}

#[test]
fn no_honest_report_is_charged() {
    for exercise in exercises("") {
        for layout in HONEST {
            let report = grade_layout(&exercise, layout);
            assert!(report.is_success(), "{layout}\n{report}");
        }
    }
}

#[test]
fn a_wrong_report_is_found_with_every_seed() {
    for exercise in exercises("") {
        for (layout, case) in WRONG {
            let report = grade_layout(&exercise, layout);
            assert!(report.headline().starts_with(&format!("{case}:")), "{layout}\n{report}");
        }
    }
}

#[test]
fn two_swapped_labels_are_one_mistake() {
    let exercise = exercises("").next().unwrap();
    let report = grade_layout(&exercise, WRONG[0].0);
    assert_eq!(report.to_string().matches("Wrong rule").count(), 1, "{report}");
}

#[test]
fn skipping_sinking_is_a_hit_waives_it_in_every_case() {
    for exercise in exercises("skip = ['sinking-is-a-hit']") {
        let report = grade_layout(&exercise, SUNK_APART);
        assert!(report.is_success(), "{report}");
    }
}

#[test]
fn a_table_of_one_seeds_answers_gets_under_20_with_another() {
    // A call is looked up with the call that made its object, and an update with all the calls before it.
    let key = |case: &Case, index: usize| {
        let object = case.calls[index].line.split('\t').nth(1);
        let earlier = case.calls[..index].iter().map(|call| call.line.as_str());
        let own = earlier.filter(|line| line.split('\t').nth(1) == object && !line.starts_with("attack"));
        own.collect::<String>() + &case.calls[index].line
    };
    let known = Battleship::new(10, 1, &Rubric::default()).unwrap();
    let mut table = HashMap::new();
    for case in &known.cases {
        for (index, call) in case.calls.iter().enumerate() {
            table.insert(key(case, index), right_answer(&call.expected, HONEST[0]));
        }
    }
    let points = |exercise: &Battleship, guess: &str| {
        grade(exercise, |case, index| table.get(&key(case, index)).cloned().unwrap_or(guess.to_owned()))
            .points()
            .unwrap()
    };
    assert!(points(&known, "MISS") > 80.0);
    for exercise in exercises("") {
        for guess in ["MISS", "HIT", "SUNK"] {
            assert!(points(&exercise, guess) < 20.0, "{guess}");
        }
    }
}

#[test]
fn every_case_can_happen_in_a_game() {
    for case in exercises("").flat_map(|exercise| exercise.cases) {
        let mut attacked = Vec::new();
        let mut afloat = HashMap::new();
        for call in &case.calls {
            let words: Vec<_> = call.line.split('\t').collect();
            let number = |index: usize| words[index].parse::<usize>().unwrap();
            match words[0] {
                "ship" => {
                    let along = number(if words[3] == "VERTICAL" { 5 } else { 6 });
                    assert!((2..=5).contains(&number(4)) && along + number(4) <= 10, "{}", call.java);
                    assert!(number(5) < 10 && number(6) < 10, "{}", call.java);
                }
                "attack" => {
                    let square = (number(2), number(3));
                    assert!(square.0 < 10 && square.1 < 10 && !attacked.contains(&square), "{}", call.java);
                    attacked.push(square);
                }
                "stats" => _ = afloat.insert(words[1], number(2)),
                "update" => {
                    let ships = afloat.get_mut(words[1]).unwrap();
                    assert!(*ships > 0, "{} goes on after its end", case.name);
                    *ships -= usize::from(words[2] == "SUNK");
                }
                _ => {}
            }
        }
    }
}

#[test]
fn a_case_that_is_spelled_out_asks_for_the_same() {
    for exercise in exercises("skip = ['sinking-is-a-hit', 'misses']").take(3) {
        for case in &exercise.cases {
            let lines = case.spelled_out().lines;
            let again = lines.iter().try_fold(Case::new("", "", ""), |case, line| case.with_line(line));
            assert_eq!(format!("{:?}", again.unwrap().calls), format!("{:?}", case.calls));
        }
    }
}
