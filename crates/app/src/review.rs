//! A finished game's review, in the words that every app shows.

use fogbound_catalog::{AnySession, Entry};
use fogbound_engine::{Budget, Grade, Review, ReviewedMove, Scale, text};
use serde::Serialize;
use ts_rs::TS;

use crate::AppError;

/// A finished game's review.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
#[allow(missing_docs, reason = "documented on the engine's Review")]
pub struct GameReview {
    pub scale: Scale,
    pub accuracy: Option<f64>,
    pub turning_point: Option<usize>,
    pub moves: Vec<MoveReview>,
    pub ending: String,
    pub commentary: Vec<String>,
    /// Such as "Accuracy 80%".
    pub heading: String,
    /// How many moves got each verdict, in words.
    pub tally: String,
}

/// What a screen calls a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// See [`Grade::Good`].
    Good,
    /// See [`Grade::Doubtful`].
    Doubtful,
    /// See [`Grade::Mistake`].
    Mistake,
    /// The game was lost already.
    Lost,
    /// The work ran out.
    Unjudged,
}

/// A reviewed move, with its actions as a player would say them.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct MoveReview {
    /// The grade and the reasons.
    #[serde(flatten)]
    pub reviewed: ReviewedMove,
    /// Its grade, unless it counts for nothing.
    pub verdict: Verdict,
    /// That in words, such as "a mistake, the turning point".
    pub verdict_words: String,
    /// The move that was played.
    pub played_words: String,
    /// The better move, if this one was doubtful or a mistake. Such a move can be retried.
    pub better_words: Option<String>,
}

/// Another move, tried in a finished game's position.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Retry {
    /// The verdict on it.
    pub review: MoveReview,
    /// Whether it is good enough.
    pub is_solved: bool,
    /// What to tell the player first.
    pub heading: String,
}

impl MoveReview {
    pub(crate) fn new(reviewed: ReviewedMove, entry: &Entry, is_turning_point: bool) -> Self {
        let (verdict, words) = match reviewed.grade {
            _ if reviewed.already_lost => (Verdict::Lost, "already lost"),
            _ if !reviewed.judged => (Verdict::Unjudged, "not judged"),
            Grade::Good => (Verdict::Good, "good"),
            Grade::Doubtful => (Verdict::Doubtful, "doubtful"),
            Grade::Mistake => (Verdict::Mistake, "a mistake"),
        };
        let better =
            reviewed.better.as_deref().filter(|_| matches!(verdict, Verdict::Doubtful | Verdict::Mistake));
        Self {
            verdict,
            verdict_words: format!("{words}{}", if is_turning_point { ", the turning point" } else { "" }),
            played_words: entry.in_words(&reviewed.played),
            better_words: better.map(|better| entry.in_words(better)),
            reviewed,
        }
    }
}

/// The heading and the tally of a review.
pub(crate) fn summary(moves: &[ReviewedMove]) -> (String, String) {
    let count = |grade| moves.iter().filter(|reviewed| reviewed.grade == grade && reviewed.counts()).count();
    let [good, doubtful, mistakes] = [Grade::Good, Grade::Doubtful, Grade::Mistake].map(count);
    let mut tally =
        format!("{good} good, {doubtful} doubtful, {}", text::count(mistakes, "mistake", "mistakes"));
    let counted = good + doubtful + mistakes;
    let lost = moves.iter().filter(|reviewed| reviewed.already_lost).count();
    if lost > 0 {
        tally += &format!(", and {lost} when the game was already lost");
    }
    if counted + lost == 0 && !moves.is_empty() {
        tally = format!("{} not judged within the limit of work", moves.len());
    } else if counted + lost < moves.len() {
        tally += &format!(", and {} not judged within the limit of work", moves.len() - counted - lost);
    }
    let heading = match counted {
        0 if lost < moves.len() => "No move could be judged".to_owned(),
        0 => "No moves to judge".to_owned(),
        _ => format!("Accuracy {:.0}%", 100.0 * (good as f64 / counted as f64)),
    };
    (heading, tally)
}

pub(crate) fn not_ended() -> AppError {
    AppError::refused("the review comes when the game has ended")
}

impl GameReview {
    pub(crate) fn of(
        game: &dyn AnySession,
        budget: &Budget<'_>,
        go_on: &mut dyn FnMut() -> bool,
        show: &mut dyn FnMut(MoveReview),
    ) -> Result<Self, AppError> {
        let mut show = |reviewed: &ReviewedMove| show(MoveReview::new(reviewed.clone(), game.entry(), false));
        let review = game.review_showing(budget, go_on, &mut show).ok_or_else(not_ended)?;
        let Review { scale, accuracy, turning_point, moves, ending, commentary, .. } = review;
        let (heading, tally) = summary(&moves);
        let in_words = |reviewed: ReviewedMove| {
            let is_turning_point = turning_point == Some(reviewed.number);
            MoveReview::new(reviewed, game.entry(), is_turning_point)
        };
        let moves = moves.into_iter().map(in_words).collect();
        Ok(Self { scale, accuracy, turning_point, moves, ending, commentary, heading, tally })
    }
}

impl Retry {
    /// Plays `action` after `position` moves of a copy of a game.
    pub(crate) fn of(
        mut game: Box<dyn AnySession>,
        position: usize,
        action: &str,
        budget: &Budget<'_>,
    ) -> Result<Self, AppError> {
        if !game.status().is_over() {
            return Err(not_ended());
        }
        game.seek(position.min(game.position()));
        let reviewed = game.review_action_within(action, budget);
        game.play(action).map_err(AppError::refused)?;
        let reviewed = reviewed.ok_or_else(|| AppError::refused("that is not a move to judge"))?;
        let review = MoveReview::new(reviewed, game.entry(), false);
        let is_solved = review.better_words.is_none();
        let heading = format!("{}: {}", review.played_words, review.verdict_words);
        let heading = text::sentence(heading) + if is_solved { " Well done!" } else { " Try again." };
        Ok(Self { review, is_solved, heading })
    }
}
