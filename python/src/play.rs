//! What `fogbound.Game` asks of a game, and how a game for one answers.

use fogbound_battleship::{Battleship, Chart};
use fogbound_catalog::{AnySession, Order, Part};
use fogbound_engine::{Budget, Score, Status};
use fogbound_planet::Planet;
use pyo3::PyResult;
use serde_json::Value;

use crate::tasks::OwnedObservation;
use crate::{errors, numbering};

/// Most methods are those of `Game` in `fogbound/_native.pyi`.
pub(crate) trait Play: Send + Sync {
    fn name(&self) -> &'static str;
    fn id(&self) -> Option<String>;
    fn status(&self) -> Status;
    fn to_move(&self) -> Option<usize>;
    fn winner(&self) -> Option<usize>;
    fn moves(&self) -> Vec<String>;
    fn is_at_start(&self) -> bool;
    fn legal(&self) -> Vec<String>;
    fn apply(&mut self, action: &str) -> PyResult<()>;
    fn undo(&mut self) -> PyResult<()>;
    fn restart(&mut self) -> PyResult<()>;
    fn part(&self, part: Part) -> Value;
    fn position(&self, side: Option<usize>) -> PyResult<String>;
    fn score(&self) -> Option<Score>;
    fn observation(&self) -> PyResult<OwnedObservation>;
    fn action_text(&self, number: i64) -> PyResult<String>;
    fn action_number(&self, text: &str) -> PyResult<usize>;
    fn hint(&mut self) -> PyResult<(String, String)>;
    fn hint_number(&mut self) -> PyResult<(usize, String)>;
    /// The player's attacks, for the odds. It counts as help.
    fn study_chart(&mut self) -> Option<Chart>;
    /// Strange Planet's level, for the solver. It counts as help.
    fn study_level(&mut self) -> Option<fogbound_planet::Level> {
        None
    }
    fn resample(&self, seed: u64) -> Option<Box<dyn Play>>;
    /// Notes that the player is given the record.
    fn export(&mut self) -> PyResult<()> {
        Ok(())
    }
    fn record(&self) -> String;
    fn duplicate(&self) -> Box<dyn Play>;
    fn render(&self) -> String;
}

pub(crate) struct Solo(pub(crate) Box<dyn AnySession>);

/// `$body` with `$session` as the session of a game that has an environment, and `$task` as that game.
macro_rules! with_session {
    ($solo:expr, $session:ident: $task:ident => $body:expr) => {{
        let result = with_task!($solo.name(), $task => $solo.0.downcast::<$task>().map(|$session| $body));
        result.flatten().ok_or_else(|| errors::no_task($solo.name()))
    }};
}

impl Play for Solo {
    fn name(&self) -> &'static str {
        self.0.rulebook().name
    }

    fn id(&self) -> Option<String> {
        self.0.id().map(ToString::to_string)
    }

    fn status(&self) -> Status {
        self.0.status()
    }

    fn to_move(&self) -> Option<usize> {
        (self.status() == Status::Playing).then_some(0)
    }

    fn winner(&self) -> Option<usize> {
        (self.status() == Status::Won).then_some(0)
    }

    fn moves(&self) -> Vec<String> {
        let mut moves = self.0.moves_from(0);
        moves.truncate(self.0.position());
        moves
    }

    fn is_at_start(&self) -> bool {
        self.0.position() == 0
    }

    fn legal(&self) -> Vec<String> {
        self.0.legal()
    }

    fn apply(&mut self, action: &str) -> PyResult<()> {
        self.0.play(action).map_err(errors::illegal)
    }

    fn undo(&mut self) -> PyResult<()> {
        self.0.apply(&Order::Undo).map_err(errors::illegal)
    }

    fn restart(&mut self) -> PyResult<()> {
        self.0.apply(&Order::Restart).map_err(errors::illegal)
    }

    fn part(&self, part: Part) -> Value {
        self.0.part(part)
    }

    fn position(&self, side: Option<usize>) -> PyResult<String> {
        if side.is_some_and(|side| side != 0) {
            return Err(errors::value("a game for one has only side 0"));
        }
        Ok(self.0.snapshot(true).to_string())
    }

    fn score(&self) -> Option<Score> {
        self.0.score()
    }

    fn observation(&self) -> PyResult<OwnedObservation> {
        let mut seen = with_session!(self, session: G => OwnedObservation::of::<G>(session.view()))?;
        // A view does not show that the player has resigned.
        if self.status().is_over() {
            seen.mask.fill(0);
        }
        Ok(seen)
    }

    fn action_text(&self, number: i64) -> PyResult<String> {
        with_session!(self, session: G => numbering::text::<G>(session.view(), number))?
    }

    fn action_number(&self, text: &str) -> PyResult<usize> {
        with_session!(self, session: G => numbering::number::<G>(session.view(), text))?
    }

    fn hint(&mut self) -> PyResult<(String, String)> {
        let advice = self.0.hint(&Budget::default()).ok_or_else(errors::over)?;
        Ok((advice.action, advice.why))
    }

    fn hint_number(&mut self) -> PyResult<(usize, String)> {
        let hint = with_session!(self, session: G => numbering::hint(session))?.ok_or_else(errors::over)?;
        self.0.mark_assisted();
        Ok(hint)
    }

    fn study_chart(&mut self) -> Option<Chart> {
        let chart = self.0.downcast::<Battleship>()?.view().clone();
        self.0.mark_assisted();
        Some(chart)
    }

    fn study_level(&mut self) -> Option<fogbound_planet::Level> {
        let level = serde_json::from_str(self.0.downcast::<Planet>()?.record().level.get()).ok()?;
        self.0.mark_assisted();
        Some(level)
    }

    fn resample(&self, seed: u64) -> Option<Box<dyn Play>> {
        Some(Box::new(Self(self.0.resample(seed)?)))
    }

    fn export(&mut self) -> PyResult<()> {
        self.0.apply(&Order::Export).map_err(errors::illegal)
    }

    fn record(&self) -> String {
        self.0.record().to_json()
    }

    fn duplicate(&self) -> Box<dyn Play> {
        Box::new(Self(self.0.duplicate()))
    }

    fn render(&self) -> String {
        let sketch = self.0.sketch();
        if sketch.is_empty() { self.0.part(Part::View).to_string() } else { sketch }
    }
}
