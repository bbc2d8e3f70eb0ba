//! Puzzles: the safe cell, the sure trap, and the harmless step. An answer is a cell, as "ROW COL".
//!
//! Puzzle IDs depend on which positions get which grade, and on the stroll.

use fogbound_engine::{Answer, Budget, Game, Puzzle, Rng};

use super::Survey;
use super::proof::counts_that_prove;
use super::reasons::Reasons;
use crate::generator::fair::ORDERS;
use crate::generator::inference::Knowledge;
use crate::generator::safe_player::{Groundwork, SafePlayer};
use crate::rules::cell_set::CellSet;
use crate::{Direction, Event, Planet, Pos, Verdict, View};

/// On a larger map, finding the place would be more work than the reasoning.
const MAX_AREA: usize = 400;
const REASONING: [&str; 3] =
    ["Read each count by itself", "Compare two counts", "Compare three counts or more"];

/// A safe player's move.
pub(super) fn stroll(view: View<'_>, rng: &mut Rng) -> Option<Direction> {
    let budget = &Budget::default();
    let groundwork = Groundwork::new(view, Knowledge::new(view, budget), None, budget);
    let plan = SafePlayer::new(view, &groundwork).plan(rng.pick(&ORDERS)?, u32::MAX, None, budget);
    Some(plan?.first)
}

/// After a `slip`, it asks for what that step overlooked.
pub(super) fn pose<'a>(view: View<'a>, slip: Option<Direction>) -> Option<Puzzle<'a>> {
    let grid = view.map().grid();
    // A player would take the spaceship as safe and deduce more from that, which the counts alone do not prove.
    let is_near_the_end = view.clues().iter().any(|clue| clue.pos.is_neighbour(grid.spaceship()));
    if grid.area() > MAX_AREA || is_near_the_end {
        return None;
    }
    let survey = Survey::new(view);
    if survey.caveat().is_some() {
        return None;
    }
    let board = Board { view, survey };
    let Some(step) = slip else {
        return board.clone().find(Verdict::Safe).or_else(|| board.find(Verdict::Trapped));
    };
    match board.survey.verdict(view.map().walk(view.player().pos, step)?) {
        Verdict::Trapped => board.find(Verdict::Trapped),
        Verdict::InDoubt => board.clone().find(Verdict::Safe).or_else(|| board.harmless_step()),
        Verdict::Safe => board.danger(step).and_then(|_| board.harmless_step()),
    }
}

#[derive(Clone)]
struct Board<'a> {
    view: View<'a>,
    survey: Survey,
}

impl<'a> Board<'a> {
    /// Whether it takes no reasoning to see that `pos` has no trap.
    fn is_plain(&self, pos: Pos) -> bool {
        let (view, grid) = (self.view, self.view.map().grid());
        !grid.contains(pos)
            || !view.is_unexplored(pos)
            || view.is_trodden(pos)
            || pos == grid.spaceship()
            || view.clues().iter().any(|clue| clue.traps_near == 0 && clue.pos.is_neighbour(pos))
    }

    /// The cell with that verdict that takes the least reasoning, and its grade.
    fn easiest(&self, wanted: Verdict) -> Option<(u8, Pos)> {
        let budget = &Budget::default();
        let cells = self.view.map().grid().cells();
        let proved: Vec<_> =
            cells.filter(|&pos| self.survey.verdict(pos) == wanted && !self.is_plain(pos)).collect();
        let first = *proved.first()?;
        let (by_single_counts, _) = Knowledge::from_single_counts(self.view, budget);
        if let Some(&pos) = proved.iter().find(|&&pos| by_single_counts.verdict(pos) == wanted) {
            return Some((1, pos));
        }
        let needs_a_pair =
            |pos| counts_that_prove(self.view, pos, wanted, budget).is_some_and(|counts| counts.len() <= 2);
        Some(proved.into_iter().find(|&pos| needs_a_pair(pos)).map_or((3, first), |pos| (2, pos)))
    }

    fn find(self, wanted: Verdict) -> Option<Puzzle<'a>> {
        let (grade, Pos { row, col }) = self.easiest(wanted)?;
        let task = match wanted {
            Verdict::Trapped => "Choose a cell that must hold a trap.",
            _ => {
                "Choose a new cell that must be safe. Cells beside a 0, or with a goblin's tracks, do not count."
            }
        };
        let check = move |answer: &str| match Pos::of_answer(answer) {
            None => Answer::Beside("Choose a cell.".to_owned()),
            Some(pos) if self.is_plain(pos) => {
                Answer::Beside(format!("It is easy to see that {pos} has no trap. Choose another cell."))
            }
            Some(pos) if self.survey.verdict(pos) == wanted => {
                let (words, evidence) = self.explain(pos);
                Answer::Right(words, evidence)
            }
            Some(pos) => Answer::Wrong(self.explain(pos).0),
        };
        let reasoning = REASONING[usize::from(grade) - 1];
        Some(Puzzle {
            task: task.to_owned(),
            grade,
            reasoning,
            answer: format!("{row} {col}"),
            check: Box::new(check),
        })
    }

    /// What is known of `pos` and why, with the evidence.
    fn explain(&self, pos: Pos) -> (String, Vec<(u16, u16)>) {
        let budget = &Budget::default();
        // The words take for granted only what single counts show.
        let (granted, _) = Knowledge::from_single_counts(self.view, budget);
        let groundwork = Groundwork::new(self.view, granted, None, budget);
        let safe_player = SafePlayer::new(self.view, &groundwork);
        let mut reasons = Reasons::new(&safe_player, budget);
        let words = match self.survey.verdict(pos) {
            Verdict::Safe => format!("{pos} has no trap: {}.", reasons.why_safe(pos)),
            Verdict::Trapped => format!("{pos} has a trap, by {}.", reasons.proof(pos, Verdict::Trapped)),
            Verdict::InDoubt => {
                format!("{pos} is in doubt: the counts fit with a trap there, and without one.")
            }
        };
        (words, reasons.evidence())
    }

    /// What hurts on this step, besides a trap.
    fn danger(&self, step: Direction) -> Option<&'static str> {
        let (mut state, mut events) = (self.view.supposing(CellSet::new(self.view.map().grid())), Vec::new());
        Planet::apply(&mut state, &step, &mut events).ok()?;
        if state.visible.player.hp == self.view.player().hp {
            return None;
        }
        let is_burned = events.iter().any(|event| matches!(event, Event::PlayerBurned { .. }));
        Some(if is_burned { "lava" } else { "a goblin" })
    }

    fn harmless_step(self) -> Option<Puzzle<'a>> {
        let (map, here) = (self.view.map(), self.view.player().pos);
        let exits: Vec<_> =
            Direction::ALL.into_iter().filter_map(|step| Some((step, map.walk(here, step)?))).collect();
        let is_harmless = |&&(step, pos): &&(Direction, Pos)| {
            self.survey.verdict(pos) == Verdict::Safe && self.danger(step).is_none()
        };
        let (_, Pos { row, col }) = *exits.iter().find(is_harmless)?;
        let check = move |answer: &str| {
            let Some(&(step, pos)) = exits.iter().find(|&&(_, pos)| Some(pos) == Pos::of_answer(answer))
            else {
                return Answer::Beside("Choose a cell that you can step to.".to_owned());
            };
            let (words, evidence) = self.explain(pos);
            match self.danger(step) {
                Some(danger) => Answer::Wrong(format!("You would meet {danger} at {pos}.")),
                None if self.survey.verdict(pos) == Verdict::Safe => {
                    Answer::Right(words + " No goblin or lava reaches it in this round.", evidence)
                }
                None => Answer::Wrong(words),
            }
        };
        Some(Puzzle {
            task: "Choose a step that is sure to cost no HP.".to_owned(),
            grade: 1,
            reasoning: "Look one step ahead",
            answer: format!("{row} {col}"),
            check: Box::new(check),
        })
    }
}
