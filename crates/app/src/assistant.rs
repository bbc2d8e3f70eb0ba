//! The assistant: odds and advice beside a game of Battleship that is played elsewhere.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use fogbound_battleship::{
    Announce, Chart, Choice, Extras, Match, Notation, Ocean, PaperAdvice, PaperGame, PaperRules, Square,
};
use fogbound_engine::text;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::job::Task;
use crate::{AppError, Job, Setting, Storage, letters, link};

const MAX_UNDOS: usize = 100;

/// A change to the assistant's board. All but the last can be undone.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "order", rename_all = "snake_case")]
#[non_exhaustive]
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

/// A rule to choose.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Rule<Value> {
    /// What to send.
    pub value: Value,
    /// What to show.
    pub label: &'static str,
}

/// What the rules can be set to at a touch.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct RulesOnOffer {
    /// The built-in oceans.
    pub presets: Vec<Rule<PaperRules>>,
    /// The kinds of announcement.
    pub announcements: Vec<Rule<Announce>>,
}

/// The assistant's board.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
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
#[non_exhaustive]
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

/// Holds the boards, and the reason, for as long as the storage refuses them.
#[derive(Debug, Default)]
pub(crate) struct Assistant(Mutex<Option<(Boards, String)>>);

impl Clone for Assistant {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()))
    }
}

fn version(board: &PaperGame, has_letters: bool) -> String {
    let json = serde_json::to_string(board).expect("a board is plain data");
    format!(
        "{:x}",
        std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default().hash_one((json, has_letters))
    )
}

impl Boards {
    /// Gives any notice.
    fn obey(&mut self, order: AssistantOrder) -> Result<Option<String>, AppError> {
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

impl Assistant {
    pub(crate) fn show(
        &self,
        storage: &impl Storage,
        order: Option<AssistantOrder>,
    ) -> Result<AssistantView, AppError> {
        let mut unstored = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut boards, mut notice) = (current(unstored.as_ref(), storage), None);
        if let Some(order) = order {
            notice = boards.obey(order)?;
            *unstored = Setting::Assistant
                .set(storage, &boards)
                .err()
                .map(|error| (boards.clone(), text::sentence(error)));
        }
        let (board, has_letters) = (&boards.board, letters::are_used_between_people(storage));
        let (chart, notation) = (board.chart(), Notation::for_screen(has_letters));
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
            trouble: unstored.as_ref().map(|(_, trouble)| trouble.clone()),
        })
    }

    pub(crate) fn advise(&self, storage: &impl Storage) -> Job {
        let board = current(self.0.lock().unwrap_or_else(PoisonError::into_inner).as_ref(), storage).board;
        let has_letters = letters::are_used_between_people(storage);
        Job::new(Task::Assist { version: version(&board, has_letters), board }).with_letters(has_letters)
    }
}

fn current(unstored: Option<&(Boards, String)>, storage: &impl Storage) -> Boards {
    unstored.map(|(boards, _)| boards.clone()).or_else(|| Setting::Assistant.get(storage)).unwrap_or_default()
}

impl RulesOnOffer {
    pub(crate) fn new() -> Self {
        let presets = Match::presets().iter().filter_map(|preset| {
            Some(Rule { value: (&Ocean::preset(preset.name()).ok()?).into(), label: preset.name() })
        });
        let announcements = Announce::ALL.iter().map(|&value| Rule { value, label: value.summary() });
        Self { presets: presets.collect(), announcements: announcements.collect() }
    }
}
