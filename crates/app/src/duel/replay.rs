//! Going through a finished duel attack by attack, and its review.

use fogbound_battleship::{Battleship, Duel, Notation, Opponent, Square};
use fogbound_engine::{Budget, Game, Record, ReviewedMove, Side};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ts_rs::TS;

use super::view::LOG_ATTACKS;
use crate::job::Task;
use crate::{AppError, DuelBoard, Job, MoveReview, review};

/// A duel that has ended.
#[derive(Clone, Debug)]
pub struct DuelReplay {
    duel: Duel,
    has_letters: bool,
}

/// A finished duel after so many attacks, with both fleets.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct DuelStep {
    /// The oceans at that point.
    pub board: DuelBoard,
    /// How many attacks have been made.
    pub number: usize,
    /// How many the whole duel has.
    pub attacks: usize,
    /// Whether the last of them was the other player's.
    pub is_incoming: bool,
    /// Where it fell.
    pub square: Option<Square>,
    /// What it did, in words. Before the first, how the duel ended.
    pub told: String,
    /// The latest attacks up to that point, in words. Before the first, those that ended the duel.
    pub log: Vec<String>,
}

/// The verdict on one side's play.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct DuelReview {
    /// Such as "Accuracy 80%".
    pub heading: String,
    /// How many attacks got each verdict, in words.
    pub tally: String,
    /// How well the fleet was hidden, in sentences.
    pub hiding: Vec<String>,
    /// The side's attacks. Each one's `number` is that of its [`DuelStep`].
    pub moves: Vec<MoveReview>,
}

/// A duel that travels as its record.
#[derive(Debug)]
pub(crate) struct DuelCopy(pub(crate) Duel);

impl Serialize for DuelCopy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.record().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for DuelCopy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Duel::from_record(&Record::deserialize(deserializer)?).map(Self).map_err(serde::de::Error::custom)
    }
}

impl DuelReplay {
    pub(crate) fn new(duel: &Duel, has_letters: bool) -> Result<Self, AppError> {
        let replay = duel.is_over().then(|| Self { duel: duel.clone(), has_letters });
        replay.ok_or_else(|| AppError::refused("that duel has not ended; finish or resign it first"))
    }

    /// The duel itself.
    pub fn duel(&self) -> &Duel {
        &self.duel
    }

    /// The sides that are worth a review: all but the computer's.
    pub fn sides(&self) -> &'static [Side] {
        if let Opponent::Computer(_) = self.duel.terms().opponent { &[Side::One] } else { &Side::BOTH }
    }

    /// Every attack in words.
    pub fn story(&self) -> Vec<String> {
        let notation = Notation::for_screen(self.has_letters);
        self.duel.story(usize::MAX).iter().map(|line| notation.restate(line)).collect()
    }

    /// The duel as `side` saw it after so many `attacks`, or after all.
    pub fn step(&self, side: Side, attacks: usize) -> DuelStep {
        let all = self.duel.attacks();
        let made = &all[..attacks.min(all.len())];
        let story = self.story();
        let told = story[..made.len()].last().cloned();
        let end = if made.is_empty() { all.len() } else { made.len() };
        DuelStep {
            board: DuelBoard::new(&self.duel, side, made, self.has_letters),
            number: made.len(),
            attacks: all.len(),
            is_incoming: made.last().is_some_and(|last| last.side != side),
            square: made.last().map(|last| last.event.square()),
            told: told.or_else(|| self.duel.verdict()).unwrap_or_default(),
            log: story[end.saturating_sub(LOG_ATTACKS)..end].to_vec(),
        }
    }

    /// The job that gives the [`DuelReview`] of `side`.
    pub fn review(&self, side: Side) -> Job {
        Job::new(Task::ReviewDuel { duel: DuelCopy(self.duel.clone()), side }).with_letters(self.has_letters)
    }

    /// The job that gives the [`MoveReview`] of one attack of `side`, without waiting for the others.
    pub fn judge(&self, side: Side, number: usize) -> Job {
        Job::new(Task::JudgeAttack { duel: DuelCopy(self.duel.clone()), side, number })
            .with_letters(self.has_letters)
    }
}

impl DuelReview {
    pub(crate) fn of(
        duel: &Duel,
        side: Side,
        budget: &Budget<'_>,
        go_on: &mut dyn FnMut() -> bool,
        show: &mut dyn FnMut(MoveReview),
    ) -> Result<Self, AppError> {
        let moves =
            duel.review_showing(side, budget, go_on, &mut |reviewed| show(in_words(reviewed.clone())));
        let moves = moves.ok_or_else(review::not_ended)?;
        let (heading, tally) = review::summary(&moves);
        let moves = moves.into_iter().map(in_words).collect();
        Ok(Self { heading, tally, hiding: duel.hiding_within(side, budget, go_on), moves })
    }
}

impl DuelCopy {
    pub(crate) fn judge(
        &self,
        side: Side,
        number: usize,
        budget: &Budget<'_>,
    ) -> Result<MoveReview, AppError> {
        let reviewed = self.0.review_attack(side, number, budget);
        reviewed.map(in_words).ok_or_else(|| AppError::missing("that side has no attack with this number"))
    }
}

fn in_words(reviewed: ReviewedMove) -> MoveReview {
    MoveReview::new(reviewed, fogbound_catalog::find(Battleship::NAME).expect("it is built in"), false)
}
