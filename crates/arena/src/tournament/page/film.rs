//! A game as a sketch of each step.

use std::collections::BTreeMap;

use fogbound_battleship::BattleshipDuel;
use fogbound_catalog::{Table, VersusTable};
use fogbound_engine::{Notation, Side, TwoPlayerPresentation};
use serde::Serialize;

use crate::duel::DuelSession;

/// A larger board cannot be read on a page, and a longer game cannot be stepped through.
const MOST_SKETCH_BYTES: usize = 10_000;
const MOST_MOVES: usize = 2_000;

#[derive(Default, Serialize)]
pub(super) struct Film {
    steps: Vec<Step>,
    #[serde(skip)]
    latest: Vec<Vec<String>>,
}

#[derive(Serialize)]
struct Step {
    told: String,
    /// For each board, the lines of its sketch that have changed, by their places.
    changes: Vec<BTreeMap<usize, String>>,
}

impl Film {
    /// `names` are those of its seats, in full.
    pub(super) fn of(table: &dyn Table, names: &[&str]) -> Option<Self> {
        if table.moves() > MOST_MOVES {
            return None;
        }
        let mut film = Self::default();
        let Some(game) = table.solo() else {
            film.add_duel(table.downcast()?, names);
            return Some(film);
        };
        if game.sketch().len() > MOST_SKETCH_BYTES {
            return None;
        }
        for (moves, told) in [(0, String::new())].into_iter().chain(game.story(game.position())) {
            film.add(told, &[game.at(moves).session()?.sketch()]);
        }
        Some(film)
    }

    /// It starts once the fleets are placed, and then has a step for each answer.
    fn add_duel(&mut self, table: &VersusTable<BattleshipDuel>, names: &[&str]) {
        let duel = table.game();
        let mut session = DuelSession::new(duel.rules(), duel.seating().first);
        let oceans = |session: &DuelSession| {
            Side::BOTH.map(|side| session.view(side).incoming.sketch(session.view(side).fleet))
        };
        for logged in duel.session().log() {
            if self.steps.is_empty() && !logged.events.is_empty() {
                self.add(String::new(), &oceans(&session));
            }
            session.make(logged.side, logged.played.clone()).expect("a move that applied once applies again");
            if !logged.events.is_empty() {
                let told = BattleshipDuel::narrate(&logged.events, Notation::default());
                self.add(format!("{}: {told}", names[logged.side.index()]), &oceans(&session));
            }
        }
        if self.steps.is_empty() {
            self.add(String::new(), &oceans(&session));
        }
    }

    fn add(&mut self, told: String, sketches: &[String]) {
        self.latest.resize(sketches.len(), Vec::new());
        let mut changes = Vec::new();
        for (sketch, latest) in sketches.iter().zip(&mut self.latest) {
            let lines: Vec<_> = sketch.lines().map(String::from).collect();
            let is_new = |(place, line): &(usize, String)| latest.get(*place) != Some(line);
            changes.push(lines.iter().cloned().enumerate().filter(is_new).collect());
            *latest = lines;
        }
        self.steps.push(Step { told, changes });
    }
}
