//! One position, and a question about it whose answers can be proved.

use crate::{Advisor, Rng, Session};

/// A few levels are enough for most puzzles, and some hundreds for the rarest.
const MAX_LEVELS: u32 = 20_000;

/// What a game asks about a view.
pub struct Puzzle<'a> {
    /// What to find, in a sentence or two.
    pub task: String,
    /// From 1 to [`Puzzle::HARDEST`], by the reasoning that its easiest answer needs.
    pub grade: u8,
    /// That reasoning, in a few words.
    pub reasoning: &'static str,
    /// The easiest answer, as the board gives it.
    pub answer: String,
    /// Judges any answer.
    pub check: Box<dyn Fn(&str) -> Answer + 'a>,
}

impl Puzzle<'_> {
    /// The highest grade.
    pub const HARDEST: u8 = 3;
}

/// What an answer to a [`Puzzle`] comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// With the proof, and the cells that it reasons from.
    Right(String, Vec<(u16, u16)>),
    /// With the reason.
    Wrong(String),
    /// It is not the kind of thing that is asked for, so it counts for nothing.
    Beside(String),
}

impl<G: Advisor> Session<G> {
    /// A game that stands at a puzzle of this grade, the same in every release. `None` if the game has none.
    pub fn at_puzzle(grade: u8, seed: u64) -> Option<Self> {
        let (preset, mut rng) = (G::PUZZLE_PRESET?, Rng::stream(seed, grade.into()));
        for _ in 0..MAX_LEVELS {
            let mut game = Self::new(G::generate(preset, rng.next_u64()).ok()?);
            let mut positions = Vec::new();
            while !game.status().is_over()
                && let Some(action) = G::stroll(game.view(), &mut rng)
            {
                positions.push(game.clone());
                game.apply(action).ok()?;
            }
            rng.shuffle(&mut positions);
            let is_wanted = |game: &Self| G::pose(game.view(), None).is_some_and(|own| own.grade == grade);
            if let Some(found) = positions.into_iter().find(is_wanted) {
                return Some(found);
            }
        }
        None
    }
}
