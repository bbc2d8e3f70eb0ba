//! The keys, the symbols and the rules in brief.

use fogbound_catalog::GAMES;

use crate::app::{Context, Go, Screen};
use crate::boards;
use crate::canvas::{Canvas, centred, cut_left, cut_top, row};
use crate::input::{Input, Key};
use crate::look::{ACCENT, FAINT, SELECTED, TEXT, WARN};

const WIDTH: usize = 78;
const KEY_WIDTH: u16 = 13;

/// In a page, a line that starts with "# " is a heading, and " | " parts a key or a symbol from its meaning.
const KEYS: &str = "\
# In every game
arrows, hjkl | Move, aim or choose. You can click too, also on the keys below
Enter, Space | Attack, or do what is chosen
i, y | Ask for a hint with its reason, and play it
u, r, R | Undo a move, redo it, and restart the level
x | Resign
v | Replay the game; once it has ended, with its review
n | Start a new game. This one stays among the saved games
s | Show the level's ID, so that a friend can play the same level
PgUp, PgDn | Scroll the log
Esc, q | Go back, and quit. Every move is saved as you make it

# Scores
Only wins rank. A hint, an overlay, undo, restart or a second try at the same
level marks a game as assisted, and assisted wins have tables of their own.";

struct Help {
    /// The keys, and then each game.
    page: usize,
    scrolled: usize,
}

pub(crate) fn help(topic: Option<&str>) -> Box<dyn Screen> {
    let page = GAMES.iter().position(|game| Some(game.name()) == topic).map_or(0, |game| game + 1);
    Box::new(Help { page, scrolled: 0 })
}

impl Help {
    /// A game's page has its rules, and then its board's symbols and keys.
    fn text(&self) -> String {
        let Some(game) = self.page.checked_sub(1).map(|game| &GAMES[game]) else { return KEYS.to_owned() };
        let rules: String = game.rules().iter().map(|rule| textwrap::fill(rule, WIDTH) + "\n\n").collect();
        game.legend().iter().fold(rules + boards::of(game.name()).help(), |page, symbol| {
            let meaning = textwrap::wrap(symbol.meaning, WIDTH - usize::from(KEY_WIDTH)).join("\n  | ");
            page.replace(&format!("{{{}}}", symbol.name), &meaning)
        })
    }
}

impl Screen for Help {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let keys = [Key::group("←→", "page"), Key::group("↑↓", "scroll"), Key::escape("back"), Key::QUIT];
        let body = canvas.page("Fogbound", "help", [&[], &keys]);
        let (mut tabs, page) = cut_top(centred(body, 80, body.height.min(32)), 1);
        for (index, title) in ["Keys"].into_iter().chain(GAMES.iter().map(|game| game.title())).enumerate() {
            let (label, style) = if index == self.page {
                (format!("▸ {title} "), SELECTED)
            } else {
                (format!("  {title} "), FAINT)
            };
            let tab = cut_left(tabs, 1).1;
            tabs = canvas.text(tab, &label, style);
            canvas.hotspot(cut_left(tab, tab.width - tabs.width).0, Input::Choose(index));
        }
        let inside = canvas.frame(page, "");
        let hidden = self.text().lines().count().saturating_sub(inside.height.into());
        self.scrolled = self.scrolled.min(hidden);
        if self.scrolled < hidden {
            canvas.text_right(cut_left(row(page, usize::from(page.height) - 1), 78).0, " ↓ more ", ACCENT);
        }
        for (index, line) in self.text().lines().skip(self.scrolled).enumerate() {
            let place = row(inside, index);
            if let Some(heading) = line.strip_prefix("# ") {
                canvas.text(place, heading, WARN);
            } else if let Some((key, meaning)) = line.split_once(" | ") {
                canvas.text(place, key, ACCENT);
                canvas.text(cut_left(place, KEY_WIDTH).1, meaning, TEXT);
            } else {
                canvas.text(place, line, TEXT);
            }
        }
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Go {
        let pages = GAMES.len() + 1;
        let page = match input {
            Input::Arrow(0, step) => (self.page + pages).wrapping_add_signed(step.into()) % pages,
            Input::Tab => (self.page + 1) % pages,
            Input::Choose(page) => page,
            Input::Char('?') | Input::Enter => return Go::Back,
            _ => {
                self.scrolled =
                    input.moved(self.scrolled, self.text().lines().count()).unwrap_or(self.scrolled);
                return Go::Pass;
            }
        };
        *self = Self { page, scrolled: 0 };
        Go::Stay
    }
}
