//! The cases, from the simplest rule up. No square is ever attacked twice.

use fogbound_battleship::Orientation::{Horizontal, Vertical};
use fogbound_engine::Rng;

use super::case::Case;
use super::numbers::Quantity::{self, Accuracy, Afloat, Attacks, Hits, Misses, Sunk};
use super::{ATTACKS, CLASSES, COUNTS, GAMES, SINKING};

/// The quantities differ from each other after each part, so that one cannot stand in for another.
const WITHOUT_SINKING: [&str; 2] = ["mhmmhmm", "hhmmhhhmmm"];
const WITH_SINKING: [&str; 2] = ["mhhsmmhsmmmm", "hhsmmhhhsmhsmm"];
const FLEET: usize = 31;

pub(super) fn named() -> Vec<Case> {
    let across = |name, group, rule| Case::new(name, group, rule).ship("Cruiser", Horizontal, 3, 2, 5);
    let down = |name, group, rule| Case::new(name, group, rule).ship("Cruiser", Vertical, 3, 5, 2);
    let tally = |name: &str, rule, [first, second]: [&str; 2], quantities| {
        Case::new(name, COUNTS, rule)
            .stats(FLEET)
            .update(1, first)
            .report(1, quantities)
            .update(1, second)
            .report(1, quantities)
    };
    vec![
        Case::new(
            "constants",
            CLASSES,
            "VERTICAL differs from HORIZONTAL, and HIT, MISS and SUNK differ from each other.",
        )
        .constants(),
        Case::new("name", CLASSES, "getName() gives the name that the ship was made with.")
            .ship("Patrol boat", Vertical, 2, 0, 0)
            .name(1),
        Case::new("report-at-the-start", CLASSES, "A GameStats can be shown before the first attack.")
            .stats(FLEET)
            .report(1, &[]),
        across("miss", ATTACKS, "An attack far from the ship is a MISS.")
            .attack(1, &[(9, 0), (0, 0), (7, 9)]),
        across("horizontal-hit", ATTACKS, "A horizontal ship lies in its row, from its column to the right.")
            .attack(1, &[(2, 5), (2, 6)]),
        down("vertical-hit", ATTACKS, "A vertical ship lies in its column, from its row downwards.")
            .attack(1, &[(5, 2), (6, 2)]),
        across(
            "horizontal-ends",
            ATTACKS,
            "A horizontal ship covers as many squares as its size, and no more.",
        )
        .attack(1, &[(2, 4), (2, 8), (2, 7)]),
        down("vertical-ends", ATTACKS, "A vertical ship covers as many squares as its size, and no more.")
            .attack(1, &[(4, 2), (8, 2), (7, 2)]),
        across("beside-horizontal", ATTACKS, "The rows above and below a horizontal ship are water.")
            .attack(1, &[(1, 6), (3, 5), (3, 6), (5, 2)]),
        down("beside-vertical", ATTACKS, "The columns beside a vertical ship are water.")
            .attack(1, &[(6, 1), (5, 3), (6, 3), (2, 5)]),
        Case::new("corner", ATTACKS, "A ship may lie in row 0 and column 0.")
            .ship("Cruiser", Horizontal, 3, 0, 0)
            .attack(1, &[(0, 0), (1, 0)]),
        across("horizontal-sinks", SINKING, "The hit on a horizontal ship's last unhit square is SUNK.")
            .attack(1, &[(2, 5), (2, 6), (2, 7)]),
        down("vertical-sinks", SINKING, "The hit on a vertical ship's last unhit square is SUNK.")
            .attack(1, &[(5, 2), (6, 2), (7, 2)]),
        across("any-order", SINKING, "A ship's squares can be hit in any order.")
            .attack(1, &[(2, 7), (2, 5), (2, 6)]),
        across("misses-do-no-damage", SINKING, "A MISS does no damage, and undoes none.")
            .attack(1, &[(2, 5), (9, 0), (9, 1), (2, 6), (0, 0), (2, 7)]),
        across("miss-after-sinking", SINKING, "Water is still a MISS after the ship has sunk.")
            .attack(1, &[(2, 5), (2, 6), (2, 7), (9, 0)]),
        Case::new("one-square", SINKING, "A ship of size 1 sinks at its first hit.")
            .ship("Raft", Vertical, 1, 4, 4)
            .attack(1, &[(4, 4)]),
        across("two-ships", SINKING, "Each ship has its own place and its own damage.")
            .ship("Destroyer", Horizontal, 2, 7, 0)
            .attack(1, &[(2, 5), (2, 6)])
            .attack(2, &[(7, 0), (7, 1)])
            .attack(1, &[(2, 7)])
            .name(1),
        tally(Attacks.case(), "The report shows the number of attacks.", WITHOUT_SINKING, &[Attacks]),
        tally(Hits.case(), "The report shows the number of hits.", WITHOUT_SINKING, &[Hits]),
        tally(Misses.case(), "The report shows the number of misses.", WITHOUT_SINKING, &[Misses]),
        tally(
            Accuracy.case(),
            "The report shows what share of the attacks were hits.",
            WITHOUT_SINKING,
            &[Accuracy],
        ),
        tally(Sunk.case(), "The report shows the number of ships sunk.", WITH_SINKING, &[Sunk]),
        tally(Afloat.case(), "The report shows the number of ships still afloat.", WITH_SINKING, &[Afloat]),
        tally(
            "sinking-is-a-hit",
            "An attack that sinks a ship counts as an attack and as a hit.",
            WITH_SINKING,
            &[Attacks, Hits, Misses, Accuracy],
        ),
        Case::new("two-tallies", COUNTS, "Each GameStats has its own counts.")
            .stats(FLEET)
            .update(1, WITH_SINKING[0])
            .stats(9)
            .update(2, WITH_SINKING[1])
            .report(1, &Quantity::ALL),
    ]
}

/// A ship anywhere, the squares on and around it in any order, and a tally of any attacks.
pub(super) fn random(number: u32, rng: &mut Rng) -> Case {
    let mut below = |limit: usize| rng.below(limit as u32) as usize;
    let (size, row, col, is_vertical) = (1 + below(7), below(16), below(16), below(2) == 0);
    let [rows, cols] = if is_vertical { [size, 1] } else { [1, size] };
    let mut squares: Vec<_> = (row.saturating_sub(1)..=row + rows)
        .flat_map(|row| (col.saturating_sub(1)..=col + cols).map(move |col| (row, col)))
        .collect();
    let results: String = (0..10 + below(20)).map(|_| ['m', 'm', 'm', 'h', 'h', 's'][below(6)]).collect();
    let fleet = results.matches('s').count() + below(4);
    rng.shuffle(&mut squares);
    Case::new(
        &format!("random-{number}"),
        GAMES,
        "All the rules together, with a random ship and random attacks.",
    )
    .ship("Ship", if is_vertical { Vertical } else { Horizontal }, size, row, col)
    .attack(1, &squares)
    .stats(fleet.max(1))
    .update(1, &results)
    .report(1, &Quantity::ALL)
}
