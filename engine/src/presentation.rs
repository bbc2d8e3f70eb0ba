//! What an app needs of a game besides its rules, so that no app repeats them.

use serde::Serialize;
use ts_rs::TS;

use crate::{Advisor, Budget, Name};

/// A game's words, and what follows from its view. All of it comes from a view, so none of it can leak.
pub trait Presentation: Advisor {
    /// The rules in brief, a paragraph each.
    const RULES: &'static [&'static str];
    /// What the things on the board mean. Each app has its own picture for each.
    const LEGEND: &'static [Symbol] = &[];
    /// The signs in the grid of a [`Presentation::sketch`], each with a word or two for it.
    const SIGNS: &'static [(char, &'static str)] = &[];
    /// The name of the advisor's overlay, if the game has one.
    const OVERLAY: Option<&'static str> = None;
    /// The presets that the apps lead to after the lessons, easiest first.
    const LADDER: &'static [&'static str] = &[Self::DEFAULT_PRESET];
    /// The daily level's preset on each day of the week, from Monday.
    const DAILY_WEEK: [&'static str; 7] = [Self::DEFAULT_PRESET; 7];
    /// The presets whose levels differ so much that their wins rank by the difference from par.
    const RANKED_BY_PAR: &'static [&'static str] = &[];

    /// An action as a player would say it, such as "go up".
    fn in_words(action: &Self::Action) -> String {
        action.to_string()
    }

    /// Whether `text` is meant to be a level file of this game, valid or not.
    fn recognizes_file(text: &str) -> bool {
        Self::parse(text, 0).is_ok()
    }

    /// What it takes to win this level, for a game whose board does not show it. It stays on the screen.
    fn goal(_view: Self::View<'_>) -> Option<String> {
        None
    }

    /// Why a game that goes on can no longer be won, if the view proves that with little work.
    fn why_no_win(_view: Self::View<'_>) -> Option<String> {
        None
    }

    /// A few words on what a move brought about, if that is worth a heading.
    fn headline(_events: &[Self::Event]) -> Option<String> {
        None
    }

    /// The view in plain text: any grid, as rows of signs with a space between them, and then a caption.
    fn sketch(_view: Self::View<'_>) -> String {
        String::new()
    }

    /// What a drawing needs that follows from the view, and is no help.
    fn extras(_view: Self::View<'_>) -> Option<impl Serialize> {
        None::<()>
    }

    /// What the advisor makes of the view, with the work counted against `budget`.
    fn overlay(_view: Self::View<'_>, _budget: &Budget<'_>) -> Option<impl Serialize> {
        None::<()>
    }

    /// Why the player cannot mark a cell, if they cannot.
    fn refuses_mark(_view: Self::View<'_>, _row: u16, _col: u16) -> Option<&'static str> {
        Some("this game has no marks")
    }

    /// What the level calls the player, who goes by that until they choose a name.
    fn character_name(_view: Self::View<'_>) -> Option<Name> {
        None
    }

    /// The figures that the merit of a [`crate::Score`] is made of, each with its name, for a table of means.
    fn score_figures(merit: i64) -> Vec<(&'static str, i64)> {
        vec![("merit", merit)]
    }

    /// The TypeScript declarations of its JSON, from [`crate::typescript::declarations`]. One of them is
    /// `Kind`, with the fields `level`, `view`, `event`, `secrets`, `extras` and `overlay`.
    fn typescript() -> Vec<String> {
        vec!["type Kind = Record<\"level\" | \"view\" | \"event\" | \"secrets\" | \"extras\" | \"overlay\", any>;".to_owned()]
    }
}

/// A thing on the board, and what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[ts(rename = "LegendSymbol")]
pub struct Symbol {
    /// The word by which an app finds its picture.
    pub name: &'static str,
    /// A sentence or two for the player.
    pub meaning: &'static str,
}

impl Symbol {
    /// A line of a legend.
    pub const fn new(name: &'static str, meaning: &'static str) -> Self {
        Self { name, meaning }
    }
}
