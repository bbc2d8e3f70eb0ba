//! A list of calls to `Ship` and `GameStats`, with the answers that our own classes give.

use fogbound_battleship::{GameStats, Orientation, Outcome, Ship};

use super::berth::{Berth, Square};
use super::quantity::Quantity;
use crate::report::Verdict;

#[derive(Clone, Debug)]
pub(super) enum Expected {
    Nothing,
    Word(String),
    /// A report that has these quantities of the tally among its numbers.
    Numbers(GameStats, &'static [Quantity]),
}

#[derive(Clone, Debug)]
pub(super) struct Call {
    /// As the driver reads it.
    pub(super) line: String,
    /// As a student would write it.
    pub(super) java: String,
    pub(super) expected: Expected,
}

#[derive(Clone, Debug)]
pub(super) struct Case {
    pub(super) name: String,
    pub(super) rule: &'static str,
    pub(super) group: &'static str,
    pub(super) calls: Vec<Call>,
    ships: Vec<Ship>,
    tallies: Vec<GameStats>,
}

fn constant(outcome: Outcome) -> String {
    outcome.to_string().to_uppercase()
}

impl Case {
    pub(super) fn new(name: &str, group: &'static str, rule: &'static str) -> Self {
        Self { name: name.to_owned(), rule, group, calls: Vec::new(), ships: Vec::new(), tallies: Vec::new() }
    }

    pub(super) fn verdict(&self) -> Verdict {
        Verdict::new(&self.name, self.rule, None, self.group)
    }

    fn call(mut self, line: String, java: String, expected: Expected) -> Self {
        self.calls.push(Call { line, java, expected });
        self
    }

    pub(super) fn constants(self) -> Self {
        self.call("constants".into(), "the constants of Ship".into(), Expected::Word("distinct".into()))
    }

    pub(super) fn private_members(self) -> Self {
        self.call("private".into(), "the private members".into(), Expected::Word("none".into()))
    }

    /// Ships are numbered from 1, and so are tallies.
    pub(super) fn ship(mut self, berth: &Berth) -> Self {
        let Berth { ref name, orientation, size, row, col } = *berth;
        self.ships.push(Ship::new(name, orientation, size, row, col).expect("a berth is in the ocean"));
        let (ship, way) =
            (self.ships.len(), if orientation == Orientation::Vertical { "VERTICAL" } else { "HORIZONTAL" });
        let line = format!("ship\tship{ship}\t{name}\t{way}\t{size}\t{row}\t{col}");
        self.call(
            line,
            format!("ship{ship} = new Ship(\"{name}\", Ship.{way}, {size}, {row}, {col})"),
            Expected::Nothing,
        )
    }

    pub(super) fn attack(mut self, ship: usize, squares: &[Square]) -> Self {
        for &(row, col) in squares {
            let answer = Expected::Word(constant(self.ships[ship - 1].attack(row, col)));
            self = self.call(
                format!("attack\tship{ship}\t{row}\t{col}"),
                format!("ship{ship}.attack({row}, {col})"),
                answer,
            );
        }
        self
    }

    pub(super) fn name(self, ship: usize) -> Self {
        let name = Expected::Word(self.ships[ship - 1].name().to_string());
        self.call(format!("name\tship{ship}"), format!("ship{ship}.getName()"), name)
    }

    pub(super) fn stats(mut self, ships: usize) -> Self {
        self.tallies.push(GameStats::new(ships));
        let stats = self.tallies.len();
        self.call(
            format!("stats\tstats{stats}\t{ships}"),
            format!("stats{stats} = new GameStats({ships})"),
            Expected::Nothing,
        )
    }

    pub(super) fn update(mut self, stats: usize, results: &[Outcome]) -> Self {
        for &outcome in results {
            self.tallies[stats - 1].update(outcome);
            let word = constant(outcome);
            self = self.call(
                format!("update\tstats{stats}\t{word}"),
                format!("stats{stats}.update(Ship.{word})"),
                Expected::Nothing,
            );
        }
        self
    }

    pub(super) fn report(self, stats: usize, quantities: &'static [Quantity]) -> Self {
        let numbers = Expected::Numbers(self.tallies[stats - 1], quantities);
        self.call(format!("report\tstats{stats}"), format!("stats{stats}.toString()"), numbers)
    }
}
