//! What the home screen leads on to.

use fogbound_catalog::Entry;
use fogbound_engine::text;
use serde::Serialize;
use ts_rs::TS;

use crate::lobby::{GameTitle, PresetView};
use crate::storage::listing::Listing;

/// Something to do next.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Lead {
    /// What it is, such as "Next lesson".
    pub label: &'static str,
    /// Which one, in a few words.
    pub detail: String,
    /// What it opens.
    pub goal: Goal,
}

/// What a [`Lead`] opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[allow(missing_docs, reason = "the fields are names in commands")]
pub enum Goal {
    Preset { game: &'static str, preset: &'static str },
    Daily { daily: &'static str },
    Puzzles,
}

/// The preset to play next, for a player who has done the lessons or won without them. `own` are their saves.
pub(crate) fn next_rung(game: &Entry, presets: &[PresetView], own: &[Listing]) -> Option<&'static str> {
    let is_lesson_won = |view: &PresetView| view.preset.is_seeded() || view.best.is_some();
    if !has_full_win(presets) && !presets.iter().all(is_lesson_won) {
        return None;
    }
    let is_won = |preset: &str| {
        let mut wins = own.iter().filter(|own| own.is_ranked_win() && !own.assisted);
        wins.any(|win| win.game == game.name() && win.preset.as_deref() == Some(preset))
    };
    let ladder = game.ladder();
    let climbed = ladder.iter().rposition(|preset| is_won(preset)).map_or(0, |highest| highest + 1);
    ladder.get(climbed).or(ladder.last()).copied()
}

fn has_full_win(presets: &[PresetView]) -> bool {
    presets.iter().any(|view| view.preset.is_seeded() && view.best.is_some())
}

fn lesson(game: &GameTitle) -> Option<Lead> {
    let lessons = game.presets.iter().filter(|view| !view.preset.is_seeded());
    let has_begun = lessons.clone().any(|view| view.best.is_some());
    if !has_begun && has_full_win(&game.presets) {
        return None;
    }
    let (view, number) = lessons.zip(1..).find(|(view, _)| view.best.is_none())?;
    Some(Lead {
        label: if has_begun { "Next lesson" } else { "Start with a lesson" },
        detail: format!("{} {number}: {}", game.rulebook.title, view.title),
        goal: Goal::Preset { game: game.rulebook.name, preset: view.preset.name() },
    })
}

fn daily(game: &GameTitle) -> Option<Lead> {
    let streak = game.today.streak_words.as_ref().map_or_else(String::new, |streak| format!(", {streak}"));
    game.today.save.is_none().then(|| Lead {
        label: "Daily level",
        detail: format!("{}{streak}", game.rulebook.title),
        goal: Goal::Daily { daily: game.rulebook.name },
    })
}

fn difficulty(game: &GameTitle) -> Option<Lead> {
    let preset = game.next_rung?;
    Some(Lead {
        label: "Next difficulty",
        detail: format!("{}, {preset}", game.rulebook.title),
        goal: Goal::Preset { game: game.rulebook.name, preset },
    })
}

/// The next lesson, a daily level, puzzles and the next difficulty. Each keeps to the game in hand while it can.
pub(crate) fn leads(games: &[GameTitle], own: &[Listing], waiting_puzzles: usize) -> Vec<Lead> {
    let named = |listing: &Listing| games.iter().find(|game| game.rulebook.name == listing.game);
    let Some(in_hand) = own.iter().find_map(named).or(games.first()) else { return Vec::new() };
    let in_order = || [in_hand].into_iter().chain(games);
    let puzzles = Lead {
        label: "Puzzles",
        detail: match waiting_puzzles {
            0 => "Find the sure answer".to_owned(),
            count => format!("{} from your mistakes", text::grouped(count as u64)),
        },
        goal: Goal::Puzzles,
    };
    let (daily, difficulty) = (in_order().find_map(daily), in_order().find_map(difficulty));
    let leads = match lesson(in_hand) {
        Some(next) => [Some(next), daily, Some(puzzles), difficulty],
        // A course that has just ended leads to its own game.
        None if !has_full_win(&in_hand.presets) => {
            [difficulty, daily, Some(puzzles), games.iter().find_map(lesson)]
        }
        None => [daily, Some(puzzles), difficulty, games.iter().find_map(lesson)],
    };
    leads.into_iter().flatten().collect()
}
