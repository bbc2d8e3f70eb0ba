//! What the review of a finished game comes to. A save keeps it, so that lists and statistics need no review.

use std::cmp::Ordering;
use std::collections::HashMap;

use fogbound_catalog::{Host, Position};
use fogbound_engine::{Budget, Grade, Review, Status, text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::AppError;
use crate::job::{Job, PositionCopy};
use crate::service::Service;
use crate::storage::listing::Listing;
use crate::storage::{Filter, Storage};

/// One bad game must not fill the list of puzzles.
const PUZZLES_PER_GAME: usize = 2;
/// Of a game's worst moves, so many are tried for a puzzle.
const SLIPS_TO_TRY: usize = 8;
/// A job takes up to so many games, and starts no more of them after so much work.
const GAMES_PER_JOB: usize = 50;
const WORK_PER_JOB: u64 = Budget::JOB / 2;

/// The ratings that are kept, by the number of the save.
pub type Ratings = HashMap<u64, Rating>;

/// **This is a stored format.** It has no text to show, as it may come from a file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Rating {
    /// The moves that count, and the good ones among them.
    pub(crate) counted: u32,
    pub(crate) good: u32,
    pub(crate) over_par: Option<i32>,
    pub(crate) is_sound: bool,
    /// How many bad moves there were of each kind.
    pub(crate) slips: Vec<(String, u32)>,
    /// The numbers of the bad moves that make puzzles, worst first.
    pub(crate) puzzles: Vec<usize>,
}

impl Rating {
    fn new(game: &dyn Position, review: &Review) -> Self {
        let counted = review.moves.iter().filter(|reviewed| reviewed.counts());
        let mut bad: Vec<_> = counted.filter(|reviewed| reviewed.grade != Grade::Good).collect();
        let kinds = game.session().map_or(&[][..], |game| game.entry().slips());
        let count = |kind| bad.iter().filter(|reviewed| reviewed.slip == Some(kind)).count() as u32;
        let slips =
            kinds.iter().map(|&(kind, _)| (kind.to_owned(), count(kind))).filter(|own| own.1 > 0).collect();

        let mut puzzles = Vec::new();
        for _ in 0..SLIPS_TO_TRY {
            let worst = (0..bad.len()).min_by(|&one, &other| bad[other].loss.total_cmp(&bad[one].loss));
            let Some(slip) = worst.map(|index| bad.remove(index)) else { break };
            let before = game.at(slip.number - 1);
            // Moves that follow each other mostly overlook the same thing.
            let is_new = puzzles.iter().all(|&number: &usize| number.abs_diff(slip.number) > 2);
            if puzzles.len() < PUZZLES_PER_GAME
                && is_new
                && before.session().is_some_and(|before| before.pose(Some(&slip.played)).is_some())
            {
                puzzles.push(slip.number);
            }
        }
        Self { slips, puzzles, ..Self::figures(review) }
    }

    /// All that needs no second look at the game.
    fn figures(review: &Review) -> Self {
        let par = review.par.as_ref();
        Self {
            counted: review.moves.iter().filter(|reviewed| reviewed.counts()).count() as u32,
            good: review.count(Grade::Good) as u32,
            over_par: par.and_then(|par| par.over?.try_into().ok()),
            is_sound: par.is_some_and(|par| par.is_sound),
            ..Self::default()
        }
    }

    /// For a win, for sound play and for par.
    pub(crate) fn stars(&self, is_won: bool) -> [bool; 3] {
        [is_won, self.is_sound, self.over_par.is_some_and(|over| over <= 0)]
    }
}

/// Such as "★★☆".
pub(crate) fn drawn(stars: [bool; 3]) -> String {
    let earned = stars.iter().filter(|&&is_earned| is_earned).count();
    "★".repeat(earned) + &"☆".repeat(stars.len() - earned)
}

/// Such as "2 under par".
pub(crate) fn against_par(over: i32) -> String {
    match over.cmp(&0) {
        Ordering::Less => format!("{} under par", over.unsigned_abs()),
        Ordering::Equal => "on par".to_owned(),
        Ordering::Greater => format!("{over} over par"),
    }
}

/// A finished game's stars, in the words that every app shows.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Stars {
    /// What each is for, and whether it was earned.
    pub each: [(String, bool); 3],
    /// The difference from par, if the game was won.
    pub over_par: Option<i32>,
    /// How the game compares with par.
    pub words: String,
}

impl Stars {
    pub(crate) fn new(status: Status, review: &Review) -> Option<Self> {
        let par = review.par.as_ref()?;
        let rating @ Rating { over_par, .. } = Rating::figures(review);
        let [is_won, is_sound, is_par] = rating.stars(status == Status::Won);
        let mistakes = review.count(Grade::Mistake);
        let soundness = match mistakes {
            0 => "sound play".to_owned(),
            _ => text::count(mistakes, "mistake", "mistakes"),
        };
        let each = [
            ("win".to_owned(), is_won),
            (soundness, is_sound),
            (over_par.map_or_else(|| "par".to_owned(), against_par), is_par),
        ];
        Some(Self { each, over_par, words: par.words.clone() })
    }

    /// All three on one line of text, with `gap` between the words of each.
    pub fn line(&self, gap: &str) -> String {
        let star = |(what, is_earned): &(String, bool)| {
            format!("{} {what}", if *is_earned { '★' } else { '☆' }).replace(' ', gap)
        };
        self.each.iter().map(star).collect::<Vec<_>>().join("  ")
    }
}

/// A game that has been reviewed. Give it to [`Service::keep_ratings`].
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct Rated {
    /// There is none while the save cannot be stored.
    save: Option<u64>,
    rating: Rating,
    /// What to show.
    #[serde(skip_deserializing)]
    pub stars: Option<Stars>,
}

/// Gives a [`Rated`] for each of the first few of its games.
#[derive(Debug, Serialize, Deserialize)]
pub struct RatingJob(Vec<(Option<u64>, PositionCopy)>);

impl Job for RatingJob {
    type Reply = Vec<Rated>;

    fn work(self, budget: &Budget<'_>) -> Result<Vec<Rated>, AppError> {
        let mut rated = Vec::new();
        for (save, PositionCopy(game)) in self.0 {
            let review = game.review(budget, &mut || !budget.is_cancelled(), &mut |_| {});
            let review = review.ok_or_else(AppError::not_ended)?;
            let stars = Stars::new(game.status(), &review);
            rated.push(Rated { save, rating: Rating::new(&*game, &review), stars });
            if budget.spent() > WORK_PER_JOB {
                break;
            }
        }
        Ok(rated)
    }
}

impl Listing {
    /// Whether it goes into the statistics: a finished game for one, played here on a preset's level.
    pub(crate) fn is_result(&self) -> bool {
        self.ranks && self.is_over() && fogbound_catalog::find(&self.game).is_ok()
    }

    pub(crate) fn ranks_by_par(&self) -> bool {
        let game = fogbound_catalog::find(&self.game).ok();
        game.zip(self.preset.as_ref()).is_some_and(|(game, preset)| game.ranks_by_par(preset))
    }
}

impl<S: Storage, H: Host> Service<S, H> {
    /// Rates a finished game for one.
    pub fn rate(&self, save: &str) -> Result<RatingJob, AppError> {
        self.with(save, |open| {
            let game =
                open.table().solo().ok_or_else(|| AppError::refused("only a single game has stars"))?;
            Ok(RatingJob(vec![(open.number().filter(|_| open.is_stored()), PositionCopy::of(game))]))
        })
    }

    /// Rates the newest games that have no rating. With `for_scores`, it takes only the wins that need one to rank.
    pub fn rate_the_rest(&self, for_scores: bool) -> Result<RatingJob, AppError> {
        let ratings = self.ratings();
        let mut listings = self.storage.list(&Filter { ranked_wins: for_scores, ..Filter::default() })?;
        listings.retain(|own| own.is_result() && !ratings.contains_key(&own.save));
        listings.retain(|own| !for_scores || own.ranks_by_par());
        let copy = |listing: &Listing| {
            let table = self.storage.load(listing.save).ok()?.table().ok()?;
            Some((Some(listing.save), PositionCopy::of(table.solo().filter(|game| game.status().is_over())?)))
        };
        Ok(RatingJob(listings.iter().filter_map(copy).take(GAMES_PER_JOB).collect()))
    }

    /// Stores what a [`RatingJob`] gave. A finished game never changes, so it cannot be out of date.
    pub fn keep_ratings(&self, rated: &[Rated]) -> Result<(), AppError> {
        Ok(self.storage.atomically(|storage| {
            for Rated { save, rating, .. } in rated {
                let Some(mut stored) = save.and_then(|save| storage.load(save).ok()) else { continue };
                if stored.listing.is_over() && stored.notes.rating.as_ref() != Some(rating) {
                    stored.notes.rating = Some(rating.clone());
                    stored.store(storage)?;
                }
            }
            Ok(())
        })?)
    }

    /// [`Self::rate_the_rest`] and [`Self::keep_ratings`] at once, for an app that can wait. Gives the number of games.
    pub fn rate_some(&self, for_scores: bool) -> Result<usize, AppError> {
        let rated = self.rate_the_rest(for_scores)?.run(&|| true)?;
        if !rated.is_empty() {
            self.keep_ratings(&rated)?;
        }
        Ok(rated.len())
    }

    /// Rates every win that needs it to rank. A store that cannot be written still has scores, so it never fails.
    pub fn rate_for_scores(&self) {
        while self.rate_some(true).is_ok_and(|games| games > 0) {}
    }

    /// They can be worked out again, so damage to them is no fault.
    pub(crate) fn ratings(&self) -> Ratings {
        self.storage.ratings().unwrap_or_default()
    }
}
