//! A duel as a `fogbound.Game`, which is seen by the side to move.

use fogbound_battleship::{BattleshipDuel, Chart, DuelAction};
use fogbound_catalog::{Part, Table, VersusTable};
use fogbound_engine::{Rng, Score, Side, Skill, Status, TwoPlayerAdvisor, Versus, text};
use pyo3::PyResult;
use serde_json::{Value, json};

use super::planes::{self, Numbered};
use super::terms::NAME;
use crate::errors;
use crate::play::Play;
use crate::tasks::OwnedObservation;

pub(super) const WHY: &str = "This is what the hard computer would do.";

/// As in Battleship for one, if `side` has sunk the whole fleet.
pub(super) fn score(duel: &Versus<BattleshipDuel>, side: Side) -> Option<Score> {
    let stats = duel.session().view(side).attacks.stats();
    let attacks = stats.attacks();
    (stats.afloat() == 0).then(|| Score::new(-(attacks as i64), text::count(attacks, "attack", "attacks")))
}

pub(super) fn computer_action(duel: &Versus<BattleshipDuel>, skill: Skill) -> PyResult<DuelAction> {
    let side = duel.session().to_move().ok_or_else(errors::over)?;
    // With the duel's own seed, it would choose the fleet that a computer on the other side has.
    let seed = Rng::stream(duel.seating().seed, side.index() as u64).next_u64();
    let actions =
        BattleshipDuel::choose(skill, duel.session().view(side), &[], seed).map_err(errors::level)?;
    actions.into_iter().next().ok_or_else(|| errors::value("the computer has no action"))
}

#[derive(Clone)]
pub(crate) struct DuelPlay {
    duel: Versus<BattleshipDuel>,
    /// How many moves were made before it was resampled.
    floor: usize,
}

impl From<Versus<BattleshipDuel>> for DuelPlay {
    fn from(duel: Versus<BattleshipDuel>) -> Self {
        Self { duel, floor: 0 }
    }
}

impl DuelPlay {
    /// After the end it is the first side, since the side that moved last has nearly always won.
    fn side(&self) -> Side {
        self.duel.session().to_move().unwrap_or(Side::One)
    }

    fn go_back_to(&mut self, moves: usize) -> PyResult<()> {
        if self.duel.remote().is_some() {
            return Err(errors::illegal("a duel on two devices cannot be taken back"));
        }
        self.duel = self.duel.after(moves);
        Ok(())
    }
}

impl Play for DuelPlay {
    fn name(&self) -> &'static str {
        NAME
    }

    fn id(&self) -> Option<String> {
        None
    }

    fn status(&self) -> Status {
        self.duel.session().status(self.side())
    }

    fn to_move(&self) -> Option<usize> {
        self.duel.session().to_move().map(Side::index)
    }

    fn winner(&self) -> Option<usize> {
        self.duel.session().winner().map(Side::index)
    }

    fn moves(&self) -> Vec<String> {
        self.duel.session().log()[self.floor..].iter().map(|logged| logged.played.to_string()).collect()
    }

    fn is_at_start(&self) -> bool {
        self.duel.session().log().len() == self.floor
    }

    fn legal(&self) -> Vec<String> {
        self.duel.session().legal(self.side()).iter().map(ToString::to_string).collect()
    }

    fn apply(&mut self, action: &str) -> PyResult<()> {
        self.duel.play(self.side(), action).map_err(errors::illegal)
    }

    fn undo(&mut self) -> PyResult<()> {
        let moves = self.duel.session().log().len().checked_sub(1);
        self.go_back_to(moves.ok_or_else(|| errors::illegal("there is nothing to undo"))?)
    }

    fn restart(&mut self) -> PyResult<()> {
        self.go_back_to(self.floor)
    }

    fn part(&self, part: Part) -> Value {
        let (session, side) = (self.duel.session(), self.side());
        match part {
            Part::Level => {
                let position = self.position(None).expect("the side to move has a position");
                serde_json::from_str::<Value>(&position).expect("a position is JSON")["level"].take()
            }
            Part::View => json!(session.view(side)),
            Part::Events => json!(session.log().last().map_or(&[][..], |last| &last.events)),
            Part::Secrets => json!(session.secrets(side.other())),
        }
    }

    fn position(&self, side: Option<usize>) -> PyResult<String> {
        let side = side.map_or(Ok(self.side()), super::to_side)?;
        let table = VersusTable::from(self.duel.clone());
        Ok(table.position(side.index()).expect("a duel has two sides").snapshot(true).to_string())
    }

    fn score(&self) -> Option<Score> {
        score(&self.duel, self.side())
    }

    fn observation(&self) -> PyResult<OwnedObservation> {
        let session = self.duel.session();
        let mut seen = OwnedObservation::blank(&planes::shape(&self.duel.rules().ocean, false));
        planes::observe(session.view(self.side()), &[], !session.is_over(), &mut seen.parts());
        Ok(seen)
    }

    fn action_text(&self, number: i64) -> PyResult<String> {
        let ocean = &self.duel.rules().ocean;
        let actions = planes::shape(ocean, false).actions;
        match usize::try_from(number).map(|number| planes::action(ocean, number)) {
            Ok(Numbered::Attack(square)) => Ok(square.to_string()),
            _ => Err(errors::no_such_action(actions)),
        }
    }

    fn action_number(&self, typed: &str) -> PyResult<usize> {
        let ocean = &self.duel.rules().ocean;
        match typed.parse().map_err(errors::value)? {
            DuelAction::Attack(square) if ocean.contains(square) => Ok(ocean.index(square)),
            _ => Err(errors::no_number(typed)),
        }
    }

    fn hint(&mut self) -> PyResult<(String, String)> {
        Ok((computer_action(&self.duel, Skill::Hard)?.to_string(), WHY.to_owned()))
    }

    fn hint_number(&mut self) -> PyResult<(usize, String)> {
        let (action, why) = self.hint()?;
        Ok((self.action_number(&action)?, why))
    }

    fn study_chart(&mut self) -> Option<Chart> {
        Some(self.duel.session().view(self.side()).attacks.clone())
    }

    fn resample(&self, seed: u64) -> Option<Box<dyn Play>> {
        let duel = self.duel.resample(self.side(), seed)?;
        Some(Box::new(Self { floor: duel.session().log().len(), duel }))
    }

    fn record(&self) -> String {
        self.duel.record().to_json()
    }

    fn duplicate(&self) -> Box<dyn Play> {
        Box::new(self.clone())
    }

    fn render(&self) -> String {
        planes::render(self.duel.session().view(self.side()))
    }
}
