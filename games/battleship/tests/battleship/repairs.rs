//! Entries that cannot all be true, against a replay of them on every layout.

use std::collections::BTreeSet;

use fogbound_battleship::{Announce, Ocean, Orientation, PaperGame, PaperRules, Ship, Square};
use fogbound_engine::{Budget, Game, Notation, Rng};

use crate::brute_force;
use crate::oceans::tight_level;

type Entry = (Square, String);

/// What the rules tell of an attack on `square`, after those on `earlier`.
fn answer(announce: Announce, layout: &[Ship], earlier: &[Entry], square: Square) -> String {
    let Some(ship) = layout.iter().find(|ship| ship.squares().any(|own| own == square)) else {
        return "miss".to_owned();
    };
    let sinks = ship.squares().all(|own| own == square || earlier.iter().any(|entry| entry.0 == own));
    match (announce, sinks) {
        (Announce::HitName, false) => format!("hit {}", ship.name()),
        (Announce::None, _) | (_, false) => "hit".to_owned(),
        (Announce::Sunk, _) => "sunk".to_owned(),
        (Announce::SunkSize, _) => format!("sunk {}", ship.size()),
        (Announce::SunkOutline, _) => {
            format!("sunk {} {}", ship.squares().next().unwrap(), ship.squares().last().unwrap())
        }
        _ => format!("sunk {}", ship.name()),
    }
}

struct Oracle {
    announce: Announce,
    layouts: Vec<Vec<Ship>>,
}

impl Oracle {
    fn fitting(&self, entries: &[Entry]) -> impl Iterator<Item = &Vec<Ship>> {
        self.layouts.iter().filter(move |layout| {
            (0..entries.len())
                .all(|at| answer(self.announce, layout, &entries[..at], entries[at].0) == entries[at].1)
        })
    }

    fn fits_in_some_order(&self, entries: &[Entry]) -> bool {
        let mut sorted = entries.to_vec();
        sorted.sort_by_key(|entry| entry.1.starts_with("sunk"));
        self.fitting(&sorted).next().is_some()
    }

    fn answers_on(&self, square: Square, ocean: &Ocean) -> BTreeSet<String> {
        let everywhere: Vec<_> = ocean.squares().map(|square| (square, String::new())).collect();
        let both =
            |layout| [&[][..], &everywhere].map(|earlier| answer(self.announce, layout, earlier, square));
        self.layouts.iter().flat_map(|layout| both(layout)).collect()
    }
}

/// Sinkings side by side may be taken for one wreck, which the oracle knows nothing of.
fn may_be_wreck(entries: &[Entry]) -> bool {
    let sinkings = || entries.iter().filter(|entry| entry.1.starts_with("sunk"));
    let are_beside =
        |one: Square, other: Square| one.row.abs_diff(other.row) + one.col.abs_diff(other.col) == 1;
    sinkings().any(|one| sinkings().any(|other| one.1 == other.1 && are_beside(one.0, other.0)))
}

fn paper(ocean: &Ocean, entries: &[Entry]) -> PaperGame {
    let mut paper = PaperGame::new(PaperRules::from(ocean)).unwrap();
    entries.iter().for_each(|(square, answer)| paper.enter(*square, answer).unwrap());
    paper
}

fn changed(entries: &[Entry], change: &Entry) -> Vec<Entry> {
    entries.iter().map(|entry| if entry.0 == change.0 { change } else { entry }).cloned().collect()
}

fn check_boards(seeds: std::ops::Range<u64>) {
    let (cases, mut repaired, mut erased) = (seeds.end - seeds.start, 0, 0);
    for seed in seeds {
        let (rng, announce) = (&mut Rng::new(seed), Announce::ALL[seed as usize % 6]);
        let ocean = tight_level(12, rng).ocean().clone().announcing(announce);
        let oracle = Oracle { announce, layouts: brute_force::layouts(&ocean) };
        let (layout, mut entries) = (rng.pick(&oracle.layouts).unwrap(), Vec::new());
        let mut squares: Vec<_> = ocean.squares().collect();
        rng.shuffle(&mut squares);
        for &square in squares.iter().take(rng.between(3, 9) as usize) {
            entries.push((square, answer(announce, layout, &entries, square)));
        }
        for _ in 0..rng.between(1, 5) {
            let square = rng.pick(&entries).unwrap().0;
            let answers: Vec<_> = oracle.answers_on(square, &ocean).into_iter().collect();
            entries = changed(&entries, &(square, rng.pick(&answers).unwrap().clone()));
        }
        if may_be_wreck(&entries) || oracle.layouts.len() > 3_000 {
            continue;
        }
        let advice = paper(&ocean, &entries).advice(Notation::LETTERS);
        let context = format!("seed {seed}: {entries:?}: {advice:?}");
        assert_eq!(advice.fault.is_none(), oracle.fits_in_some_order(&entries), "{context}");
        if advice.fault.is_none() {
            continue;
        }

        let offered: Vec<_> =
            advice.repairs.iter().map(|repair| (repair.square, repair.answer.clone())).collect();
        let answers = entries
            .iter()
            .flat_map(|entry| oracle.answers_on(entry.0, &ocean).into_iter().map(|answer| (entry.0, answer)));
        for change in answers.chain(offered.clone()) {
            let after = changed(&entries, &change);
            if may_be_wreck(&after) {
                assert_eq!(
                    offered.contains(&change),
                    paper(&ocean, &after).advice(Notation::LETTERS).fault.is_none()
                );
            } else {
                assert_eq!(
                    offered.contains(&change),
                    oracle.fits_in_some_order(&after),
                    "{change:?} in {context}"
                );
            }
        }
        // Slips with sinkings have weights of their own.
        let was_sinking =
            |square| entries.iter().any(|entry| entry.0 == square && entry.1.starts_with("sunk"));
        let plain = offered.iter().filter(|change| !change.1.starts_with("sunk") && !was_sinking(change.0));
        let counts = plain.map(|change| oracle.fitting(&changed(&entries, change)).count());
        assert!(counts.filter(|&count| count > 0).is_sorted_by(|one, next| one >= next), "{context}");
        repaired += u64::from(!offered.is_empty());

        assert_eq!(offered.is_empty(), !advice.erasures.is_empty(), "{context}");
        if offered.is_empty() {
            let kept = |bits: u32| {
                (0..entries.len())
                    .filter(|at| bits >> at & 1 == 1)
                    .map(|at| entries[at].clone())
                    .collect::<Vec<_>>()
            };
            let rest: Vec<_> =
                entries.iter().filter(|entry| !advice.erasures.contains(&entry.0)).cloned().collect();
            let mut larger =
                (0..1u32 << entries.len()).filter(|bits| bits.count_ones() as usize > rest.len());
            assert!(oracle.fits_in_some_order(&rest), "{context}");
            assert!(!larger.any(|bits| oracle.fits_in_some_order(&kept(bits))), "{context}");
            erased += 1;
        }
    }
    println!("{repaired} boards were repaired, and {erased} needed erasures");
    assert!(repaired > cases / 5 && erased > cases / 40);
}

#[test]
fn every_single_change_is_offered_or_else_the_fewest_erasures() {
    check_boards(0..300);
}

#[test]
#[ignore = "it takes minutes"]
fn so_it_is_on_thousands_of_boards() {
    check_boards(300..12_000);
}

/// Makes one slip in each game of scattered shots and some sinkings. Gives how many the assistant
/// noticed, and how often the right change was the first.
fn check_slips(preset: &str, announce: Announce, seeds: std::ops::Range<u64>) -> (u32, u32) {
    let (mut noticed, mut first, mut most_work) = (0, 0, 0);
    for seed in seeds {
        let (rng, mut entries) = (&mut Rng::new(seed), Vec::new());
        let level = fogbound_battleship::Battleship::generate(preset, seed).unwrap().announcing(announce);
        let mut squares: Vec<_> = level.ocean().squares().collect();
        rng.shuffle(&mut squares);
        squares.truncate(rng.between(5, 60) as usize);
        for ship in level.ships().iter().filter(|ship| ship.orientation() == Orientation::Horizontal) {
            squares.retain(|&square| ship.squares().all(|own| own != square));
            squares.extend(ship.squares());
        }
        for &square in &squares {
            entries.push((square, answer(announce, level.ships(), &entries, square)));
        }
        let hits: Vec<_> = entries.iter().filter(|entry| entry.1 != "miss").cloned().collect();
        let truth =
            rng.pick(if seed % 2 == 0 || hits.is_empty() { &entries } else { &hits }).unwrap().clone();
        let slip = (truth.0, if truth.1 == "hit" { "miss" } else { "hit" }.to_owned());
        let budget = Budget::default();
        let advice =
            paper(level.ocean(), &changed(&entries, &slip)).advice_within(Notation::LETTERS, &budget);
        if advice.fault.is_some() {
            let rank = advice
                .repairs
                .iter()
                .position(|repair| (repair.square, &repair.answer) == (truth.0, &truth.1));
            assert!(rank.is_some() && !advice.why.contains("work"), "seed {seed}: {advice:?}");
            (noticed, first) = (noticed + 1, first + u32::from(rank == Some(0)));
            most_work = most_work.max(budget.spent());
        }
    }
    println!("{preset}, {announce}: {noticed} noticed, {first} first, at most {most_work} units");
    assert!(most_work <= Budget::JOB);
    (noticed, first)
}

#[test]
fn a_slip_on_a_real_ocean_is_among_the_changes_within_the_budget() {
    let (noticed, first) = check_slips("flotilla", Announce::Sunk, 0..40);
    assert!(noticed >= 10 && 2 * first > noticed);
}

#[test]
#[ignore = "it takes minutes"]
fn so_it_is_in_thousands_of_games() {
    for preset in ["flotilla", "standard"] {
        for announce in [Announce::Sunk, Announce::SunkName] {
            check_slips(preset, announce, 0..1_000);
        }
    }
}

#[test]
fn a_board_of_nonsense_is_put_right_by_erasing() {
    let (ocean, rng) = (Ocean::preset("flotilla").unwrap(), &mut Rng::new(1));
    let entries: Vec<_> = ocean
        .squares()
        .map(|square| (square, rng.pick(&["miss", "miss", "hit", "sunk"]).unwrap().to_string()))
        .collect();
    let mut board = paper(&ocean, &entries);
    let advice = board.advice(Notation::LETTERS);
    assert!(advice.repairs.is_empty() && advice.why.starts_with("No single change"), "{advice:?}");
    advice.erasures.iter().for_each(|&square| board.erase(square));
    assert!(advice.erasures.len() < 50 && board.advice(Notation::LETTERS).fault.is_none());
}
