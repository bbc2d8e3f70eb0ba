//! A list of calls to `Ship` and `GameStats`, with the answers that our own classes give.

use fogbound_battleship::{GameStats, Orientation, Outcome, Ship};

use super::berth::{Berth, OCEAN, Square};
use super::quantity::Quantity;
use crate::exercises::OneCase;
use crate::report::Verdict;
use crate::report::picture::{Picture, SHIP, WATER};

#[derive(Clone, Debug)]
pub(super) enum Expected {
    Nothing,
    Word(String),
    /// A report that has these quantities of the tally among its numbers.
    Numbers(GameStats, Vec<Quantity>),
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

    pub(super) fn report(self, stats: usize, quantities: &[Quantity]) -> Self {
        let numbers = Expected::Numbers(self.tallies[stats - 1], quantities.to_vec());
        self.call(format!("report\tstats{stats}"), format!("stats{stats}.toString()"), numbers)
    }

    /// A line for each call, with its result.
    pub(super) fn to_text(&self) -> String {
        let line = |call: &Call| match &call.expected {
            Expected::Nothing => format!("{}\n", call.java),
            Expected::Word(word) => format!("{} -> {word}\n", call.java),
            Expected::Numbers(stats, _) => {
                format!("{} -> {}\n", call.java, stats.to_string().replace('\n', ", "))
            }
        };
        self.calls.iter().map(line).collect()
    }

    /// The driver's lines, with what each report must show.
    pub(super) fn spelled_out(&self) -> OneCase {
        let line = |call: &Call| match &call.expected {
            Expected::Numbers(_, asked) => {
                asked.iter().fold(call.line.clone(), |line, quantity| line + "\t" + quantity.case())
            }
            _ => call.line.clone(),
        };
        OneCase { name: self.name.clone(), lines: self.calls.iter().map(line).collect() }
    }

    /// Adds one of those lines, if it is a call that can be made.
    pub(super) fn with_line(self, line: &str) -> Option<Self> {
        let number = |word: &str| word.parse::<u8>().ok().map(usize::from);
        let made = |word: &str, count: usize| {
            number(word.trim_start_matches(char::is_alphabetic)).filter(|own| (1..=count).contains(own))
        };
        let (ships, tallies) = (self.ships.len(), self.tallies.len());
        Some(match line.split('\t').collect::<Vec<_>>()[..] {
            ["constants"] => self.constants(),
            ["private"] => self.private_members(),
            ["ship", _, name, way, size, row, col] => {
                let orientation =
                    if way == "VERTICAL" { Orientation::Vertical } else { Orientation::Horizontal };
                let (size, row, col) = (number(size)?, number(row)?, number(col)?);
                Ship::new(name, orientation, size, row, col).ok()?;
                self.ship(&Berth { name: name.to_owned(), orientation, size, row, col })
            }
            ["attack", ship, row, col] => self.attack(made(ship, ships)?, &[(number(row)?, number(col)?)]),
            ["name", ship] => self.name(made(ship, ships)?),
            ["stats", _, fleet] => self.stats(number(fleet)?),
            ["update", stats, word] => {
                let all = [Outcome::Miss, Outcome::Hit, Outcome::Sunk];
                self.update(made(stats, tallies)?, &[all.into_iter().find(|&own| constant(own) == word)?])
            }
            ["report", stats, ref asked @ ..] => {
                let asked: Vec<_> =
                    Quantity::ALL.into_iter().filter(|own| asked.contains(&own.case())).collect();
                self.report(made(stats, tallies)?, &asked)
            }
            _ => return None,
        })
    }

    /// The ocean before and after the last of so many calls, if that is an attack.
    pub(super) fn boards(&self, count: usize) -> Vec<Picture> {
        if !self.calls[count - 1].line.starts_with("attack") {
            return Vec::new();
        }
        let after = format!("After {}, by the rules", self.calls[count - 1].java);
        vec![self.picture("Before the last call".to_owned(), count - 1), self.picture(after, count)]
    }

    pub(super) fn picture(&self, caption: String, calls: usize) -> Picture {
        let square = |row: usize, col: usize| {
            let is_covered = |ship: &Ship| ship.clone().attack(row, col) != Outcome::Miss;
            let ground = if self.ships.iter().any(is_covered) { SHIP } else { WATER };
            let place = format!(".attack({row}, {col})");
            match self.calls[..calls].iter().find(|call| call.java.ends_with(&place)) {
                Some(Call { expected: Expected::Word(answer), .. }) => format!("{ground}{}", &answer[..1]),
                _ => ground.to_string(),
            }
        };
        let squares: Vec<Vec<_>> =
            (0..OCEAN).map(|row| (0..OCEAN).map(|col| square(row, col)).collect()).collect();
        let meanings = [(WATER, "water"), (SHIP, "ship"), ('M', "MISS"), ('H', "HIT"), ('S', "SUNK")];
        Picture::new(caption, &squares, &meanings)
    }
}
