//! Setting a puzzle, and judging an answer.
//!
//! A puzzle's key is an ID such as `planet:puzzle-2:42`, or a save and one of its moves, such as `12-5`.

use fogbound_catalog::{AnySession, Entry, GAMES, Host, Rulebook, Table};
use fogbound_engine::{Answer, GameId, Puzzle, text};
use serde::Serialize;
use ts_rs::TS;

use super::practice::{self, DAYS_AWAY, Practice};
use crate::error::AppError;
use crate::players::roster::Roster;
use crate::service::Service;
use crate::storage::identity::Id;
use crate::storage::listing::Origin;
use crate::storage::{Filter, Storage};
use crate::table::game_view::GameView;

/// Asks for the puzzle that suits the player now.
pub const NEXT_PUZZLE: &str = "next";
const GRADES: [&str; Puzzle::HARDEST as usize] = ["Easy", "Medium", "Hard"];
/// After so many are solved, a game's puzzles go up a grade.
const SOLVED_PER_GRADE: usize = 3;
/// Drawn IDs are short enough to say.
const SEEDS: u64 = 1_000_000;

/// The puzzles on offer.
#[derive(Debug, Serialize, TS)]
pub struct PuzzleOffer {
    /// How the player stands, in a sentence or two.
    pub standing: String,
    /// Each game's title, and its grades.
    pub games: Vec<(&'static str, Vec<PuzzleGrade>)>,
}

/// One grade of one game's puzzles.
#[derive(Debug, Serialize, TS)]
pub struct PuzzleGrade {
    /// It asks for a new one.
    pub key: String,
    /// Such as "Easy".
    pub label: &'static str,
    /// How many the player has solved.
    pub solved: usize,
}

/// A puzzle to answer.
#[derive(Debug, Serialize, TS)]
pub struct PuzzleView {
    /// What requests and links call it.
    pub key: String,
    /// What asks for another like it.
    pub next: String,
    /// Its position.
    pub game: GameView,
    /// That game's rules.
    pub rulebook: Rulebook,
    /// What to find.
    pub task: String,
    /// Its grade, and the reasoning that it needs.
    pub grade: String,
    /// Its ID, or the game that it is from.
    pub source: String,
}

/// What an answer came to.
#[derive(Debug, Serialize, TS)]
pub struct PuzzleVerdict {
    /// The verdict in a few words.
    pub heading: String,
    /// The proof, or what is wrong.
    pub why: String,
    /// Whether `answer` is a right one, which ends the puzzle.
    pub is_right: bool,
    /// The player's answer, or the one that they asked to be shown.
    pub answer: String,
    /// The cells that the proof reasons from.
    pub evidence: Vec<(u16, u16)>,
}

/// Whether `typed` is meant to be a puzzle's ID or a link to one, and that ID.
pub fn puzzle_id(typed: &str) -> Option<GameId> {
    let id: GameId = typed.trim().trim_end_matches('.').rsplit('/').next()?.parse().ok()?;
    id.preset().starts_with("puzzle").then_some(id)
}

fn kind_of(game: &Entry, grade: u8) -> String {
    format!("{}:puzzle-{grade}", game.name())
}

/// A puzzle's position, and where it is from.
struct Found {
    game: Box<dyn AnySession>,
    slip: Option<String>,
    key: String,
    /// Its name among the player's answers.
    name: String,
    source: String,
}

impl Found {
    fn puzzle(&self) -> Result<Puzzle<'_>, AppError> {
        self.game.pose(self.slip.as_deref()).ok_or_else(|| AppError::missing("that move makes no puzzle"))
    }
}

fn drawn(id: &GameId) -> Result<Found, AppError> {
    let entry = fogbound_catalog::find(id.game()).map_err(AppError::missing)?;
    let grade = (1..=Puzzle::HARDEST).find(|grade| id.preset() == format!("puzzle-{grade}"));
    let grade = grade.ok_or_else(|| AppError::missing("a puzzle's ID has puzzle-1, puzzle-2 or puzzle-3"))?;
    let game =
        entry.at_puzzle(grade, id.seed()).ok_or_else(|| AppError::missing("that game has no puzzles"))?;
    Ok(Found { game, slip: None, key: id.to_string(), name: id.to_string(), source: id.to_string() })
}

impl<S: Storage, H: Host> Service<S, H> {
    /// How the viewer stands, and the grades to choose from.
    pub fn puzzles(&self) -> PuzzleOffer {
        let (practice, waiting) = self.practice();
        let (tried, solved) = practice.count("");
        let next = match waiting.len() {
            0 => "Your own mistakes become puzzles, and a missed one comes back.".to_owned(),
            count => format!("{} from your mistakes.", text::count(count, "puzzle waits", "puzzles wait")),
        };
        let grades = |game| {
            let grade = |(grade, label)| {
                let key = kind_of(game, grade);
                PuzzleGrade { solved: practice.count(&key).1, key, label }
            };
            (1..).zip(GRADES).map(grade).collect()
        };
        PuzzleOffer {
            standing: if tried > 0 { format!("You have solved {solved} of {tried}. {next}") } else { next },
            games: GAMES
                .iter()
                .filter(|game| game.has_puzzles())
                .map(|game| (game.title(), grades(game)))
                .collect(),
        }
    }

    /// `wanted` is a key, an ID without its seed, or [`NEXT_PUZZLE`].
    pub fn puzzle(&self, wanted: &str) -> Result<PuzzleView, AppError> {
        let (practice, waiting) = self.practice();
        let of_kind = |kind: &str| self.find_puzzle(&format!("{kind}:{}", self.host.draw_seed() % SEEDS));
        let is_kind = wanted.matches(':').count() == 1;
        let found = if wanted == NEXT_PUZZLE {
            let mut own = waiting.iter().filter_map(|key| self.find_puzzle(key).ok());
            own.find(|found| found.puzzle().is_ok())
                .map_or_else(|| of_kind(&kind_to_practise(&practice)), Ok)?
        } else if is_kind {
            of_kind(wanted)?
        } else {
            self.find_puzzle(wanted)?
        };
        let Puzzle { task, grade, reasoning, .. } = found.puzzle()?;
        let mut table: Box<dyn Table> = found.game.duplicate().into();
        table.use_notation(self.notation(false));
        let again = if practice.is_missed(&found.name) { "missed before · " } else { "" };
        Ok(PuzzleView {
            next: if is_kind { wanted } else { NEXT_PUZZLE }.to_owned(),
            game: GameView::new(&*table, 0, Origin::Imported)?,
            rulebook: found.game.rulebook(),
            task,
            grade: format!("{}: {}.", GRADES[usize::from(grade) - 1], reasoning.to_lowercase()),
            source: format!("{again}{}", found.source),
            key: found.key.clone(),
        })
    }

    /// Judges an answer, or with `None` shows one. Only a right answer at the first try of a day solves it.
    pub fn answer_puzzle(&self, key: &str, answer: Option<String>) -> Result<PuzzleVerdict, AppError> {
        let mut found = self.find_puzzle(key)?;
        found.game.use_notation(self.notation(false));
        let (puzzle, has_given_up) = (found.puzzle()?, answer.is_none());
        let answer = answer.unwrap_or(puzzle.answer);
        let (is_right, mut why, evidence) = match (puzzle.check)(&answer) {
            Answer::Right(why, evidence) => (true, why, evidence),
            Answer::Wrong(why) => (false, why, Vec::new()),
            Answer::Beside(why) => return Err(AppError::refused(why)),
        };
        let today = self.host.today();
        let is_missed = Roster::change(&self.storage, |storage, roster| {
            let name = self.name_in(roster);
            let player = roster.named(&name).unwrap_or_else(|| Id::draw(&self.host));
            roster.add(player, &name);
            let seen = |is_right| practice::answer_seen(player, &found.name, today, is_right);
            storage.note_seen(&[seen(is_right && !has_given_up)])?;
            storage.has_seen(player, &seen(false).1)
        });
        match is_missed {
            Ok(true) if is_right => {
                why += &format!(" You missed this puzzle, so it comes back in {DAYS_AWAY} days.")
            }
            Ok(_) => {}
            Err(error) => why += &format!(" Your answer is not saved: {error}."),
        }
        let heading = match found.game.in_words(&answer) {
            _ if !is_right => "Not that one. Try again.".to_owned(),
            _ if !has_given_up => "Right!".to_owned(),
            Some(words) => format!("One right answer: {words}."),
            None => "Here is one right answer.".to_owned(),
        };
        Ok(PuzzleVerdict { heading, why, is_right, answer, evidence })
    }

    fn find_puzzle(&self, key: &str) -> Result<Found, AppError> {
        if let Some(id) = puzzle_id(key) {
            return drawn(&id);
        }
        let unknown = || {
            AppError::missing(format!(
                "{} is not a puzzle's ID, which looks like planet:puzzle-1:42",
                text::quote(key)
            ))
        };
        let (save, number) = key.split_once('-').ok_or_else(unknown)?;
        let (save, number): (u64, usize) = save.parse().ok().zip(number.parse().ok()).ok_or_else(unknown)?;
        let stored = self.storage.load(save)?;
        let table = stored.table()?;
        let whole = table.solo().filter(|game| game.status().is_over()).ok_or_else(AppError::not_ended)?;
        if !(1..=whole.position()).contains(&number) {
            return Err(unknown());
        }
        Ok(Found {
            game: whole.at(number - 1).session().ok_or_else(unknown)?.duplicate(),
            slip: whole.moves_from(number - 1).into_iter().next(),
            key: key.to_owned(),
            name: practice::lasting_name(&stored.listing, number),
            source: format!("move {number} of your save {save}"),
        })
    }

    /// The viewer's answers, and the puzzles that wait for them.
    fn practice(&self) -> (Practice, Vec<String>) {
        let roster = self.roster();
        let viewer = self.viewer(&roster);
        let own = roster.list_of(viewer, &self.storage, &Filter::default()).unwrap_or_default();
        let practice = Practice::load(&self.storage, &roster, viewer);
        let waiting = practice.waiting(&own, &self.ratings(), self.host.today());
        (practice, waiting)
    }
}

/// The games take turns, each at the lowest grade that is not yet mastered.
fn kind_to_practise(practice: &Practice) -> String {
    let games = GAMES.iter().filter(|game| game.has_puzzles());
    let game = games.min_by_key(|game| practice.count(&format!("{}:", game.name())).0).unwrap_or(&GAMES[0]);
    let grade =
        (1..Puzzle::HARDEST).find(|&grade| practice.count(&kind_of(game, grade)).1 < SOLVED_PER_GRADE);
    kind_of(game, grade.unwrap_or(Puzzle::HARDEST))
}
