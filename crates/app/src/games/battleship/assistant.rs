//! The assistant: odds and advice beside a game of Battleship that is played elsewhere.

use std::hash::BuildHasher;

use fogbound_battleship::{Chart, Choice, Extras, Ocean, PaperAdvice, PaperGame, PaperRules, Square};
use fogbound_catalog::Host;
use fogbound_engine::{Budget, Notation, text};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::rules::RulesOnOffer;
use crate::error::AppError;
use crate::job::Job;
use crate::service::Service;
use crate::sharing::link;
use crate::storage::Storage;
use crate::storage::setting::Setting;

const MAX_UNDOS: usize = 100;

/// A change to the assistant's board. All but the last can be undone.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "order", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the fields say what they are")]
pub enum AssistantOrder {
    /// Notes a [`Choice::answer`].
    Enter { square: Square, answer: String },
    /// Takes back a square's entry.
    Erase { square: Square },
    /// Takes back the entries of several squares, as one step.
    EraseAll { squares: Vec<Square> },
    /// Changes the rules, and keeps the entries.
    Rules { rules: PaperRules },
    /// Starts an empty board under the same rules.
    New,
    /// Takes the board of a link.
    Open { link: String },
    /// Goes back to the board before.
    Undo,
}

/// The assistant's board.
#[derive(Debug, Serialize, TS)]
pub struct AssistantView {
    /// Differs for every board.
    pub version: String,
    /// As they were given.
    pub rules: PaperRules,
    /// Others to choose.
    pub offer: RulesOnOffer,
    /// The ocean that they make.
    pub level: Ocean,
    /// The entries.
    pub view: Chart,
    /// What else there is to draw.
    pub extras: Option<Extras>,
    /// The entries in words, oldest first.
    pub log: Vec<String>,
    /// What can be entered.
    pub choices: Vec<Choice>,
    /// What to say if none of them suits.
    pub why_no_choice: &'static str,
    /// Whether squares are named A1 to J10.
    pub has_letters: bool,
    /// Whether there is an earlier board.
    pub can_undo: bool,
    /// The fragment of a link to this board, unless it is too large for one.
    pub fragment: Option<String>,
    /// Something to tell the player about their last order.
    pub notice: Option<String>,
    /// Why the board is not stored, as a sentence.
    pub trouble: Option<String>,
}

/// Advice, and the version of the board that it is for.
#[derive(Debug, Serialize, TS)]
pub struct AssistantAdvice {
    /// See [`AssistantView::version`].
    pub version: String,
    /// The odds and the best attack.
    pub advice: PaperAdvice,
}

/// **This is a stored format.** The earlier boards are checked only when they are returned to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Boards {
    board: PaperGame,
    earlier: Vec<Box<serde_json::value::RawValue>>,
}

/// Gives the [`AssistantAdvice`] for a board.
#[derive(Debug, Serialize, Deserialize)]
pub struct AssistJob {
    board: PaperGame,
    has_letters: bool,
}

impl Job for AssistJob {
    type Reply = AssistantAdvice;

    fn work(self, budget: &Budget<'_>) -> Result<AssistantAdvice, AppError> {
        let advice =
            self.board.advice_within(Notation::for_screen(self.has_letters), &budget.part(Budget::JOB));
        Ok(AssistantAdvice { version: version(&self.board, self.has_letters), advice })
    }
}

fn version(board: &PaperGame, has_letters: bool) -> String {
    let json = serde_json::to_string(board).expect("a board is plain data");
    format!(
        "{:x}",
        std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default().hash_one((json, has_letters))
    )
}

/// When the boards of another copy replace `ours`, undo leads back to the one that was here.
pub(crate) fn keep_for_undo(ours: &Value, theirs: &mut Value) {
    let is_shown = ours["board"] == theirs["board"];
    if let Some(earlier) = theirs.get_mut("earlier").and_then(Value::as_array_mut)
        && !is_shown
        && !earlier.contains(&ours["board"])
    {
        earlier.push(ours["board"].clone());
    }
}

impl Boards {
    /// Gives any notice.
    fn apply(&mut self, order: AssistantOrder) -> Result<Option<String>, AppError> {
        let (mut next, mut notice) = (self.board.clone(), None);
        let entries = |board: &PaperGame| board.chart().shots().len();
        match order {
            AssistantOrder::Enter { square, answer } => {
                next.enter(square, &answer).map_err(AppError::refused)?
            }
            AssistantOrder::Erase { square } => {
                next.erase(square);
                notice = (next == self.board)
                    .then(|| "That square has no entry. Choose one that has, or undo your last.".to_owned());
            }
            AssistantOrder::EraseAll { squares } => squares.into_iter().for_each(|square| next.erase(square)),
            AssistantOrder::New => next = PaperGame::new(next.rules().clone()).map_err(AppError::refused)?,
            AssistantOrder::Rules { rules } => {
                next = next.with_rules(rules).map_err(AppError::refused)?;
                let lost = Some(entries(&self.board) - entries(&next)).filter(|&lost| lost > 0);
                let lost = lost.map(|lost| text::count(lost, "entry", "entries"));
                notice = lost
                    .map(|lost| format!("This ocean is smaller, so it leaves out {lost}. Undo goes back."));
            }
            AssistantOrder::Open { link: typed } => {
                let typed = link::tidied(&typed);
                let packed = typed.rsplit_once("/assistant/").map(|(_, packed)| packed);
                next =
                    link::unpack(packed.ok_or_else(|| AppError::refused("that is not a link to a board"))?)?;
                notice = (next != self.board && entries(&self.board) > 0)
                    .then(|| "This is the link's board. Undo goes back to your own.".to_owned());
            }
            AssistantOrder::Undo => {
                let earlier = self.earlier.pop().and_then(|earlier| serde_json::from_str(earlier.get()).ok());
                self.board = earlier.ok_or_else(|| AppError::refused("there is nothing to undo"))?;
                return Ok(None);
            }
        }
        if next != self.board {
            self.earlier.push(serde_json::value::to_raw_value(&self.board).expect("a board is plain data"));
            self.earlier.drain(..self.earlier.len().saturating_sub(MAX_UNDOS));
            self.board = next;
        }
        Ok(notice)
    }
}

impl<S: Storage, H: Host> Service<S, H> {
    /// The assistant's board, after an order if one is given.
    pub fn assistant(&self, order: Option<AssistantOrder>) -> Result<AssistantView, AppError> {
        let ((notice, boards), trouble) = self.with_draft(Setting::Assistant, |boards: &mut Boards| {
            Ok((order.map_or(Ok(None), |order| boards.apply(order))?, boards.clone()))
        })?;
        let (board, notation) = (&boards.board, self.notation(true));
        let (chart, has_letters) = (board.chart(), notation.has_letter());
        Ok(AssistantView {
            version: version(board, has_letters),
            rules: board.rules().clone(),
            offer: RulesOnOffer::new(),
            level: chart.ocean().clone(),
            extras: Extras::of(&chart),
            view: chart,
            log: board.story(notation),
            choices: board.choices(notation),
            why_no_choice: board.why_no_choice(),
            has_letters,
            can_undo: !boards.earlier.is_empty(),
            fragment: link::pack(board).ok().map(|packed| format!("#/assistant/{packed}")),
            notice,
            trouble,
        })
    }

    /// The odds and the best attack on that board.
    pub fn assistant_advice(&self) -> Result<AssistJob, AppError> {
        let (board, _) =
            self.with_draft(Setting::Assistant, |boards: &mut Boards| Ok(boards.board.clone()))?;
        Ok(AssistJob { board, has_letters: self.notation(true).has_letter() })
    }
}
