//! One side's view of a duel as planes, and its actions as numbers.
//!
//! With A squares on the ocean, a number below A attacks that square. The next A put the next ship's left end
//! there, and the last A its top end.

use fogbound_battleship::{Ocean, Orientation, SideView, Square};

use crate::tasks::battleship::{SUNK, code};
use crate::tasks::{Observation, Shape};

/// A ship's top or left end, and the way that it points.
pub(super) type Berth = (Square, Orientation);

pub(super) enum Numbered {
    Attack(Square),
    Ship(Berth),
}

pub(super) fn berth_number(ocean: &Ocean, (first, way): Berth) -> usize {
    (1 + way as usize) * ocean.area() + ocean.index(first)
}

pub(super) fn action(ocean: &Ocean, number: usize) -> Numbered {
    let (place, cols) = (number % ocean.area(), usize::from(ocean.cols()));
    let square = Square::new((place / cols) as u8, (place % cols) as u8);
    match number / ocean.area() {
        0 => Numbered::Attack(square),
        1 => Numbered::Ship((square, Orientation::Horizontal)),
        _ => Numbered::Ship((square, Orientation::Vertical)),
    }
}

pub(super) fn shape(ocean: &Ocean, is_placing: bool) -> Shape {
    let planes = usize::from(SUNK) + 2 + 2 * ocean.ships().len();
    Shape {
        board: [planes, ocean.rows().into(), ocean.cols().into()],
        board_high: 1,
        status_high: vec![1.0],
        actions: if is_placing { 3 * ocean.area() } else { ocean.area() },
    }
}

/// Writes the planes, and marks the attacks if the side `may_move`. `berths` are its ships, until it has a whole fleet.
pub(super) fn observe(view: SideView<'_>, berths: &[Berth], may_move: bool, out: &mut Observation<'_>) {
    let ocean = view.attacks.ocean();
    let area = ocean.area();
    out.board.fill(0);
    let (attacks, rest) = out.board.split_at_mut((usize::from(SUNK) + ocean.ships().len()) * area);
    let (pending, rest) = rest.split_at_mut(area);
    let (incoming, ships) = rest.split_at_mut(area);

    attacks[..area].fill(1);
    for shot in view.attacks.shots() {
        let place = ocean.index(shot.square);
        attacks[place] = 0;
        attacks[usize::from(code(shot.answer)) * area + place] = 1;
    }
    view.pending.iter().for_each(|&square| pending[ocean.index(square)] = 1);
    view.incoming.shots().iter().for_each(|shot| incoming[ocean.index(shot.square)] = 1);

    let fleet =
        view.fleet.iter().map(|ship| (Square::new(ship.row() as u8, ship.col() as u8), ship.orientation()));
    let placed = fleet.chain(berths.iter().copied()).zip(ocean.ships());
    for (((first, way), ship), plane) in placed.zip(ships.chunks_exact_mut(area)) {
        let stride = if way == Orientation::Vertical { ocean.cols().into() } else { 1 };
        (0..usize::from(ship.size())).for_each(|part| plane[ocean.index(first) + part * stride] = 1);
    }

    out.mask.fill(0);
    if may_move && view.attacks_left > 0 {
        for ((is_legal, &is_open), &is_chosen) in out.mask.iter_mut().zip(&attacks[..area]).zip(&*pending) {
            *is_legal = (is_open & !is_chosen).cast_signed();
        }
    }
}

/// The side's own ocean, and then the other's.
pub(super) fn render(view: SideView<'_>) -> String {
    let [own, other] = [view.incoming.sketch(view.fleet), view.attacks.sketch(&[])];
    let rows = own.lines().zip(other.lines()).take(view.attacks.ocean().rows().into());
    let rows: String = rows.map(|(left, right)| format!("{left}   {right}\n")).collect();
    rows + "Your fleet, and your attacks\n"
}
