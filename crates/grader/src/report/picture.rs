//! A board at one moment, as text for the feedback and as SVG for a page.

use maud::{Markup, html};
use serde::{Deserialize, Serialize};

pub(crate) const PLAIN: char = '.';
pub(crate) const SWAMP: char = '~';
pub(crate) const MOUNTAIN: char = '#';
pub(crate) const VOLCANO: char = '^';
pub(crate) const WATER: char = SWAMP;
pub(crate) const SHIP: char = MOUNTAIN;

/// The side of a square, in pixels.
const SIDE: usize = 26;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Picture {
    pub(crate) caption: String,
    /// Squares with a space between them. A square is the sign of its ground, and then what is on it.
    pub(crate) rows: Vec<String>,
    /// What the signs in it mean.
    pub(crate) key: Vec<String>,
}

impl Picture {
    /// `meanings` has the words for each sign that a square may have.
    pub(crate) fn new(caption: String, squares: &[Vec<String>], meanings: &[(char, &str)]) -> Self {
        let rows: Vec<_> = squares.iter().map(|row| row.join(" ")).collect();
        let used = meanings.iter().filter(|(sign, _)| rows.iter().any(|row| row.contains(*sign)));
        Self { caption, key: used.map(|(sign, meaning)| format!("{sign} {meaning}")).collect(), rows }
    }

    fn columns(&self) -> usize {
        self.rows.first().map_or(0, |row| row.split(' ').count())
    }

    pub(super) fn to_text(&self) -> String {
        let width = self.rows.iter().flat_map(|row| row.split(' ')).map(str::len).fold(2, usize::max);
        let header: String = (0..self.columns()).map(|col| format!(" {col:<width$}")).collect();
        let mut lines = vec![self.caption.clone(), format!("  {header}")];
        for (number, row) in self.rows.iter().enumerate() {
            let squares: String = row.split(' ').map(|square| format!(" {square:width$}")).collect();
            lines.push(format!("{number:2}{squares}"));
        }
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    }

    /// A whole SVG file, which can also stand in a page.
    pub(crate) fn to_svg(&self) -> Markup {
        let [width, height] = [self.columns(), self.rows.len()].map(|count| (count + 1) * SIDE);
        let middle = |index: usize| (index + 1) * SIDE + SIDE / 2;
        html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={"0 0 " (width) " " (height)}
                role="img" font-family="sans-serif" font-size="14" text-anchor="middle" {
                title { (self.caption) }
                g fill="#808080" font-size="11" {
                    @for col in 0..self.columns() { text x=(middle(col)) y=(SIDE - 6) { (col) } }
                    @for row in 0..self.rows.len() { text x=(SIDE - 10) y=(middle(row) + 4) { (row) } }
                }
                @for (row, squares) in self.rows.iter().enumerate() {
                    @for (col, square) in squares.split(' ').enumerate() {
                        @let (ground, thing) = square.split_at_checked(1).unwrap_or_default();
                        path d={"M" ((col + 1) * SIDE) " " ((row + 1) * SIDE) "h24v24h-24z"} fill=[colour(ground)] {}
                        @if !thing.is_empty() {
                            text x=(middle(col) - 1) y=(middle(row) + 4) font-weight="bold" { (thing) }
                        }
                    }
                }
            }
        }
    }
}

/// Only a ground has one.
pub(super) fn colour(sign: &str) -> Option<&'static str> {
    match sign.chars().next()? {
        PLAIN => Some("#c5e3a6"),
        SWAMP => Some("#9cc7ec"),
        MOUNTAIN => Some("#b0b0b8"),
        VOLCANO => Some("#f29a7c"),
        _ => None,
    }
}

/// The entries of all the pictures' keys, each once.
pub(super) fn key(pictures: &[Picture]) -> Vec<&str> {
    let mut entries = Vec::new();
    for entry in pictures.iter().flat_map(|picture| &picture.key) {
        if !entries.contains(&entry.as_str()) {
            entries.push(entry);
        }
    }
    entries
}
