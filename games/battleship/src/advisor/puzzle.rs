//! Puzzles: the sure hit, and the sure miss.
//!
//! Puzzle IDs depend on which positions get which grade, and on the stroll.

use fogbound_engine::{Answer, Puzzle, Rng};

use crate::odds::evidence::Evidence;
use crate::rules::placement::Placement;
use crate::{Chart, Odds, Square};

/// The simplest reason why a square is an answer.
struct Proof {
    grade: u8,
    reasoning: &'static str,
    words: &'static str,
    hits: Vec<Square>,
}

/// A careless attack, which leaves damaged ships about.
pub(super) fn stroll(chart: &Chart, rng: &mut Rng) -> Option<Square> {
    let open: Vec<_> = chart.open_squares().collect();
    // With fewer squares left, a guess would too often be right.
    if open.len() <= chart.shots().len() {
        return None;
    }
    rng.pick(&open).copied()
}

/// After a `slip`, it asks for what that attack overlooked.
pub(super) fn pose(chart: &Chart, slip: Option<Square>) -> Option<Puzzle<'_>> {
    let odds = Odds::quick(chart).ok().filter(Odds::is_exact)?;
    let has_sure_hit = odds.best().is_some_and(|best| odds.count(best) == odds.layouts());
    let wants_hit = match slip {
        Some(square) if odds.count(square) == odds.layouts() => return None,
        _ if has_sure_hit => true,
        Some(square) if odds.count(square) == 0 => false,
        _ => return None,
    };
    let (task, wanted) = match wants_hit {
        true => ("Attack a square that is a sure hit.", odds.layouts()),
        false => ("Choose a new square on which no ship can lie.", 0),
    };
    let evidence = Evidence::new(chart);
    let prove =
        move |square| if wants_hit { prove_hit(&evidence, square) } else { prove_miss(&evidence, square) };
    let answers = chart.open_squares().filter(|&square| odds.count(square) == wanted);
    let answers: Vec<_> = answers.collect();
    let (Proof { grade, reasoning, .. }, easiest) =
        answers.iter().map(|&square| (prove(square), square)).min_by_key(|(proof, _)| proof.grade)?;
    // Anyone would guess such a square, however hard the proof is.
    if slip.is_none() && grade > 1 && answers.iter().any(|&square| is_in_line_with_two_hits(chart, square)) {
        return None;
    }
    let check =
        move |answer: &str| match answer.parse().ok().filter(|&square| chart.check_target(square).is_ok()) {
            None => Answer::Beside("Choose a square that has not been attacked.".to_owned()),
            Some(square) if odds.count(square) == wanted => {
                let Proof { words, hits, .. } = prove(square);
                Answer::Right(words.to_owned(), hits.into_iter().map(Square::into).collect())
            }
            Some(square) => {
                Answer::Wrong(format!("The chance of a ship there is {}.", odds.percentage(square)))
            }
        };
    Some(Puzzle {
        task: task.to_owned(),
        grade,
        reasoning,
        answer: easiest.to_string(),
        check: Box::new(check),
    })
}

fn is_in_line_with_two_hits(chart: &Chart, square: Square) -> bool {
    let hits = chart.hits();
    let is_hit = |down: i32, right: i32| {
        let place = (i32::from(square.row) + down, i32::from(square.col) + right);
        hits.iter().any(|hit| (hit.square.row.into(), hit.square.col.into()) == place)
    };
    [(0, 1), (1, 0), (0, -1), (-1, 0)]
        .into_iter()
        .any(|(down, right)| is_hit(down, right) && (is_hit(2 * down, 2 * right) || is_hit(-down, -right)))
}

fn prove_hit(evidence: &Evidence, square: Square) -> Proof {
    let proof =
        |grade, reasoning, words, hits: &[Square]| Proof { grade, reasoning, words, hits: hits.to_vec() };
    // The ships that can lie on a hit, and leave the square empty.
    let escapes = |hit: Square| {
        let ships = evidence.placements.iter().enumerate();
        let places = ships.flat_map(|(ship, places)| places.iter().map(move |&place| (ship, place)));
        places.filter(move |(_, place)| place.covers(hit) && !place.covers(square))
    };
    if let Some(&hit) = evidence.hits.iter().find(|&&hit| escapes(hit).next().is_none()) {
        return proof(
            1,
            "Follow up one hit",
            "Every ship that fits through the marked hit covers this square.",
            &[hit],
        );
    }
    if evidence.placements.iter().any(|places| places.iter().all(|place| place.covers(square))) {
        let words = "Every place that is left for one of the ships covers this square.";
        return proof(2, "See where one ship still fits", words, &[]);
    }
    for (index, &hit) in evidence.hits.iter().enumerate() {
        for &other in &evidence.hits[..index] {
            let fits_with = |one: (usize, Placement)| {
                escapes(other)
                    .any(|two| one == two || one.0 != two.0 && !one.1.comes_within(evidence.gap, two.1))
            };
            if !escapes(hit).any(fits_with) {
                let words = "If this square were water, the ships could not cover both marked hits.";
                return proof(2, "Follow up two hits together", words, &[other, hit]);
            }
        }
    }
    let words =
        "If this square were water, there would be no way to cover the marked hits and place every ship.";
    proof(3, "Fit the whole fleet together", words, &evidence.hits)
}

fn prove_miss(evidence: &Evidence, square: Square) -> Proof {
    let (grade, reasoning, words) = match evidence.reach().contains(square) {
        false => (1, "Measure the gaps", "No ship that is afloat fits there."),
        true => (3, "Fit the whole fleet together", "A ship there would leave no way to place the others."),
    };
    Proof { grade, reasoning, words, hits: Vec::new() }
}
