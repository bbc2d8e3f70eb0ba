//! The cases, from the simplest rule up. Each is drawn from the seed, and no square is attacked twice.

use fogbound_battleship::Orientation::{self, Horizontal, Vertical};
use fogbound_engine::Rng;

use super::berth::{Berth, SIZES, draw};
use super::case::Case;
use super::game::{Game, Stage};
use super::quantity::Quantity::{self, Accuracy, Afloat, Attacks, Hits, Misses, Sunk};
use super::{ATTACKS, CLASSES, COUNTS, GAMES, SINKING};

pub(super) const SINKING_IS_A_HIT: &str = "sinking-is-a-hit";

pub(super) fn named(rng: &mut Rng) -> Vec<Case> {
    [classes(rng), attacks(rng), sinking(rng), counts(rng)].concat()
}

fn classes(rng: &mut Rng) -> Vec<Case> {
    let case = |name, rule| Case::new(name, CLASSES, rule);
    vec![
        case("constants", "VERTICAL differs from HORIZONTAL, and HIT, MISS and SUNK differ from each other.")
            .constants(),
        case("not-private", "Another class of the package can use the constants, constructors and methods.")
            .private_members(),
        case("name", "getName() gives the name that the ship was made with.").ship(&any_ship(rng)).name(1),
        case("report-at-the-start", "A GameStats can be shown before the first attack.")
            .stats(draw(3..=8, rng))
            .report(1, &[]),
    ]
}

/// No ship comes close to sinking here, so that a mistake in the damage does not show.
fn attacks(rng: &mut Rng) -> Vec<Case> {
    let case = |name, rule, ship: &Berth, squares: &[_]| {
        Case::new(name, ATTACKS, rule).ship(ship).attack(1, squares)
    };
    let hit = |name, rule, orientation, rng: &mut Rng| {
        let ship = Berth::at_sea(orientation, 4..=5, rng);
        case(
            name,
            rule,
            &ship,
            &shuffled(vec![ship.square(0), ship.square(draw(1..=ship.size - 2, rng))], rng),
        )
    };
    let ends = |name, rule, orientation, rng: &mut Rng| {
        let ship = Berth::at_sea(orientation, 3..=5, rng);
        let squares = [ship.beyond_ends(), vec![ship.square(ship.size - 1)]].concat();
        case(name, rule, &ship, &shuffled(squares, rng))
    };
    let beside = |name, rule, orientation, rng: &mut Rng| {
        let ship = Berth::at_sea(orientation, 3..=4, rng);
        case(name, rule, &ship, &shuffled([ship.alongside(), vec![ship.square(1)]].concat(), rng))
    };
    let corner = |name, rule, ship: Berth, square, rng: &mut Rng| {
        case(name, rule, &ship, &shuffled([ship.far_away(1, rng), vec![square]].concat(), rng))
    };
    let ship = any_ship(rng);
    let in_corner = Berth { row: 0, col: 0, ..Berth::anywhere(3..=5, rng) };
    let in_far_corner = Berth::anywhere(3..=5, rng).in_far_corner();
    vec![
        case("miss", "An attack far from the ship is a MISS.", &ship, &ship.far_away(3, rng)),
        hit(
            "horizontal-hit",
            "A horizontal ship lies in its row, from its column to the right.",
            Horizontal,
            rng,
        ),
        hit("vertical-hit", "A vertical ship lies in its column, from its row downwards.", Vertical, rng),
        ends(
            "horizontal-ends",
            "A horizontal ship covers as many squares as its size, and no more.",
            Horizontal,
            rng,
        ),
        ends(
            "vertical-ends",
            "A vertical ship covers as many squares as its size, and no more.",
            Vertical,
            rng,
        ),
        beside("beside-horizontal", "The rows above and below a horizontal ship are water.", Horizontal, rng),
        beside("beside-vertical", "The columns beside a vertical ship are water.", Vertical, rng),
        corner("corner", "A ship may lie in row 0 and column 0.", in_corner, (0, 0), rng),
        corner("far-corner", "A ship may lie in row 9 and column 9.", in_far_corner, (9, 9), rng),
    ]
}

fn sinking(rng: &mut Rng) -> Vec<Case> {
    let case = |name, rule, ship: &Berth| Case::new(name, SINKING, rule).ship(ship);
    let sinks = |name, rule, ship: Berth| case(name, rule, &ship).attack(1, &ship.squares());
    let any_order = |name, rule, rng: &mut Rng| {
        let ship = Berth::at_sea(any_orientation(rng), 5..=5, rng);
        let mut squares = ship.squares();
        let inner = squares.remove(draw(1..=3, rng));
        case(name, rule, &ship).attack(1, &shuffled(squares, rng)).attack(1, &[inner])
    };
    let with_misses = |name, rule, rng: &mut Rng| {
        let ship = any_ship(rng);
        let mut squares = ship.squares();
        for miss in ship.far_away(ship.size, rng) {
            squares.insert(draw(1..=squares.len() - 1, rng), miss);
        }
        case(name, rule, &ship).attack(1, &squares)
    };
    let miss_after = |name, rule, rng: &mut Rng| {
        let ship = any_ship(rng);
        sinks(name, rule, ship.clone()).attack(1, &ship.far_away(1, rng))
    };
    vec![
        sinks(
            "horizontal-sinks",
            "The hit on a horizontal ship's last unhit square is SUNK.",
            Berth::at_sea(Horizontal, 3..=5, rng),
        ),
        sinks(
            "vertical-sinks",
            "The hit on a vertical ship's last unhit square is SUNK.",
            Berth::at_sea(Vertical, 3..=5, rng),
        ),
        any_order("any-order", "A ship's squares can be hit in any order.", rng),
        with_misses("misses-do-no-damage", "A MISS does no damage, and undoes none.", rng),
        miss_after("miss-after-sinking", "Water is still a MISS after the ship has sunk.", rng),
        sinks(
            "two-squares",
            "A ship of size 2 sinks at its second hit.",
            Berth::at_sea(any_orientation(rng), 2..=2, rng),
        ),
        two_ships(rng),
    ]
}

fn two_ships(rng: &mut Rng) -> Case {
    let first = any_ship(rng);
    let near = first.surroundings();
    let second = loop {
        let ship = any_ship(rng);
        if ship.name != first.name && !ship.squares().iter().any(|square| near.contains(square)) {
            break ship;
        }
    };
    let squares = first.squares();
    let (early, late) = squares.split_at(draw(1..=first.size - 1, rng));
    Case::new("two-ships", SINKING, "Each ship has its own place and its own damage.")
        .ship(&first)
        .ship(&second)
        .attack(1, early)
        .attack(2, &second.squares())
        .attack(1, late)
        .name(1)
}

fn counts(rng: &mut Rng) -> Vec<Case> {
    let mut case = |name, rule, stage, quantities| {
        with_two_reports(Case::new(name, COUNTS, rule), &Game::draw(stage, rng), quantities)
    };
    let (before, after) = (Stage::BeforeSinking, Stage::AfterSinking);
    vec![
        case(Attacks.case(), "The report shows the number of attacks.", before, &[Attacks]),
        case(Hits.case(), "The report shows the number of hits.", before, &[Hits]),
        case(Misses.case(), "The report shows the number of misses.", before, &[Misses]),
        case(Accuracy.case(), "The report shows what share of the attacks were hits.", before, &[Accuracy]),
        case(Sunk.case(), "The report shows the number of ships sunk.", after, &[Sunk]),
        case(Afloat.case(), "The report shows the number of ships still afloat.", after, &[Afloat]),
        case(
            SINKING_IS_A_HIT,
            "An attack that sinks a ship counts as an attack and as a hit.",
            after,
            &[Attacks, Hits, Misses, Accuracy],
        ),
        two_tallies(rng),
    ]
}

fn with_two_reports(case: Case, game: &Game, quantities: &'static [Quantity]) -> Case {
    case.stats(game.fleet)
        .update(1, &game.parts[0])
        .report(1, quantities)
        .update(1, &game.parts[1])
        .report(1, quantities)
}

fn two_tallies(rng: &mut Rng) -> Case {
    let game = Game::draw(Stage::AfterSinking, rng);
    let other = loop {
        let other = Game::draw(Stage::AfterSinking, rng);
        if other.fleet != game.fleet {
            break other;
        }
    };
    Case::new("two-tallies", COUNTS, "Each GameStats has its own counts.")
        .stats(game.fleet)
        .update(1, &game.parts[0])
        .report(1, &Quantity::ALL)
        .stats(other.fleet)
        .update(2, &other.parts[0])
        .report(2, &Quantity::ALL)
        .update(1, &game.parts[1])
        .report(1, &Quantity::ALL)
}

/// A ship anywhere, the squares on and around it in any order, and the tally of a whole game.
pub(super) fn random(number: u32, rng: &mut Rng) -> Case {
    let ship = Berth::anywhere(SIZES, rng);
    let rule = "All the rules together, with a random ship and random attacks.";
    let case = Case::new(&format!("random-{number}"), GAMES, rule)
        .ship(&ship)
        .attack(1, &shuffled(ship.surroundings(), rng));
    let game = Game::draw(Stage::AfterSinking, rng);
    // At the end a report may say no more than "You won".
    with_two_reports(case, &game, &Quantity::ALL).update(1, &game.parts[2]).report(1, &[])
}

fn any_orientation(rng: &mut Rng) -> Orientation {
    if rng.chance(1, 2) { Vertical } else { Horizontal }
}

fn any_ship(rng: &mut Rng) -> Berth {
    Berth::at_sea(any_orientation(rng), 3..=5, rng)
}

fn shuffled<T>(mut items: Vec<T>, rng: &mut Rng) -> Vec<T> {
    rng.shuffle(&mut items);
    items
}
