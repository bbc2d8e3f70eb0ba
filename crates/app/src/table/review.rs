//! A finished game's review, in the words that every app shows.

use fogbound_catalog::Position;
use fogbound_engine::{Budget, Grade, Review, ReviewedMove, Scale, text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::AppError;
use crate::job::{Job, PositionCopy};
use crate::progress::rating::Stars;

/// A finished game's review.
#[derive(Debug, Serialize, TS)]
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
    /// Those of a game for one.
    pub stars: Option<Stars>,
}

/// What a screen calls a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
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
pub struct Retry {
    /// The verdict on it.
    pub review: MoveReview,
    /// Whether it is good enough.
    pub is_solved: bool,
    /// What to tell the player first.
    pub heading: String,
}

impl MoveReview {
    fn new(reviewed: ReviewedMove, game: &dyn Position, is_turning_point: bool) -> Self {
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
            played_words: game.in_words(&reviewed.played).unwrap_or_default(),
            better_words: better.and_then(|better| game.in_words(better)),
            reviewed,
        }
    }
}

/// The heading and the tally of a review.
fn summary(review: &Review) -> (String, String) {
    let moves = &review.moves;
    let [good, doubtful, mistakes] =
        [Grade::Good, Grade::Doubtful, Grade::Mistake].map(|grade| review.count(grade));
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
    let heading = match review.accuracy {
        Some(accuracy) => format!("Accuracy {:.0}%", 100.0 * accuracy),
        None if lost < moves.len() => "No move could be judged".to_owned(),
        None => "No moves to judge".to_owned(),
    };
    (heading, tally)
}

fn not_ended() -> AppError {
    AppError::refused("the review comes when the game has ended")
}

/// Gives a [`GameReview`].
#[derive(Debug, Serialize, Deserialize)]
pub struct ReviewJob(pub(super) PositionCopy);

impl ReviewJob {
    /// As [`Job::work`]. `go_on` is asked before each move, and `show` gets each as soon as it is judged.
    pub fn work_showing(
        self,
        budget: &Budget<'_>,
        go_on: &mut dyn FnMut() -> bool,
        show: &mut dyn FnMut(MoveReview),
    ) -> Result<GameReview, AppError> {
        let game = &*self.0.0;
        let review =
            game.review(budget, go_on, &mut |reviewed| show(MoveReview::new(reviewed.clone(), game, false)));
        let review = review.ok_or_else(not_ended)?;
        let stars = Stars::new(game.status(), &review);
        let (heading, tally) = summary(&review);
        let Review { scale, accuracy, turning_point, moves, ending, commentary, .. } = review;
        let in_words = |reviewed: ReviewedMove| {
            let is_turning_point = turning_point == Some(reviewed.number);
            MoveReview::new(reviewed, game, is_turning_point)
        };
        let moves = moves.into_iter().map(in_words).collect();
        Ok(GameReview { scale, accuracy, turning_point, moves, ending, commentary, heading, tally, stars })
    }
}

impl Job for ReviewJob {
    type Reply = GameReview;

    fn work(self, budget: &Budget<'_>) -> Result<GameReview, AppError> {
        self.work_showing(budget, &mut || !budget.is_cancelled(), &mut drop)
    }
}

/// Gives a [`Retry`].
#[derive(Debug, Serialize, Deserialize)]
pub struct RetryJob {
    pub(super) game: PositionCopy,
    pub(super) position: usize,
    pub(super) action: String,
}

impl Job for RetryJob {
    type Reply = Retry;

    fn work(self, budget: &Budget<'_>) -> Result<Retry, AppError> {
        let game = &*self.game.0;
        if !game.status().is_over() {
            return Err(not_ended());
        }
        let reviewed =
            game.judge(self.position, &self.action, &budget.part(Budget::JOB)).map_err(AppError::refused)?;
        let review = MoveReview::new(
            reviewed.ok_or_else(|| AppError::refused("that is not a move to judge"))?,
            game,
            false,
        );
        let is_solved = review.better_words.is_none();
        let heading = text::sentence(format!("{}: {}", review.played_words, review.verdict_words));
        Ok(Retry {
            heading: heading + if is_solved { " Well done!" } else { " Try again." },
            review,
            is_solved,
        })
    }
}
