//! Battleship's one plane is the shots.

use fogbound_battleship::{Answer, Battleship, Chart, Event, Shot, Square};
use fogbound_engine::Status;

use super::{Observation, Shape, Task};
use crate::one_hot::Plane;

pub(crate) const SUNK: u8 = 3;

/// An attacked square in version 0, which is also its plane in version 1.
#[inline]
pub(crate) fn code(answer: Answer) -> u8 {
    match answer {
        Answer::Miss => 1,
        Answer::Hit => 2,
        Answer::Sunk(ship) => SUNK + ship as u8,
    }
}

fn mark(chart: &Chart, Shot { square, answer }: Shot, out: &mut Observation<'_>) {
    let index = usize::from(square.row) * usize::from(chart.ocean().cols()) + usize::from(square.col);
    out.mask[index] = 0;
    out.board[index] = code(answer);
    if let Answer::Sunk(ship) = answer {
        out.status[ship] = 0.0;
    }
    if chart.stats().afloat() == 0 {
        out.status.fill(0.0);
        out.mask.fill(0);
    }
}

impl Task for Battleship {
    fn shape(chart: &Chart) -> Shape {
        let (ocean, ships) = (chart.ocean(), chart.ocean().ships());
        let (rows, cols) = (usize::from(ocean.rows()), usize::from(ocean.cols()));
        let status_high = ships.iter().map(|ship| ship.size().into()).collect();
        Shape {
            board: [1, rows, cols],
            board_high: SUNK + ships.len() as u8 - 1,
            status_high,
            actions: rows * cols,
        }
    }

    fn planes(ships: usize) -> Vec<Plane> {
        (0..=u8::MAX).take(usize::from(SUNK) + ships).map(|code| Plane::Codes(0, code..=code)).collect()
    }

    fn observe(chart: &Chart, mut out: Observation<'_>) {
        out.board.fill(0);
        out.mask.fill(1);
        out.status.iter_mut().zip(chart.ocean().ships()).for_each(|(size, ship)| *size = ship.size().into());
        chart.shots().iter().for_each(|&shot| mark(chart, shot, &mut out));
    }

    fn update(chart: &Chart, _: &[Event], mut out: Observation<'_>) {
        chart.shots().last().into_iter().for_each(|&shot| mark(chart, shot, &mut out));
    }

    fn action(chart: &Chart, number: usize) -> Square {
        let cols = usize::from(chart.ocean().cols());
        Square::new((number / cols) as u8, (number % cols) as u8)
    }

    fn reward(_: Status, _: bool) -> f64 {
        -1.0
    }
}
