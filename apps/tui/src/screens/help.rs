//! The keys, the symbols and the rules in brief.

use fogbound_catalog::{Entry, GAMES, Rulebook};
use fogbound_engine::text;
use fogbound_store::LocalService;

use crate::app::{Go, Screen};
use crate::boards;
use crate::canvas::{Canvas, centred, cut_left, cut_top, row};
use crate::input::{Input, Key, turned};
use crate::look::{ACCENT, FAINT, SELECTED, TEXT, WARN};

const WIDTH: usize = 78;
const KEY_WIDTH: u16 = 13;

/// In a page, a line that starts with "# " is a heading, and " | " parts a key or a symbol from its meaning.
const AFTER_THE_KEYS: &str = "
# On every screen
hjkl, Space | The same as the arrows, and as Enter
the mouse | Click a cell, a line, or a key at the bottom
Ctrl-Z | Suspend. Every move is saved as you make it
Ctrl-L | Draw the screen again

# Scores
Only wins rank. A hint, an overlay, undo, restart or a second try at the same
level marks a game as assisted, and assisted wins have tables of their own.
You get a star for a win, one for a game with no mistake, and one for par,
which is what the advisor needs on the same level.";

const MARKS: &str = "
< > | The hint, or in a review the better move.
( ) | In a review, the move that you played.
underlined | What a hint or a verdict reasons from.";

struct HelpPage {
    title: &'static str,
    text: String,
}

impl HelpPage {
    /// A paragraph for each of `rules`, and then `symbols`, which are marked up as a page is.
    fn new(title: &'static str, rules: &[&str], symbols: &str) -> Self {
        let rules: String = rules.iter().map(|rule| textwrap::fill(rule, WIDTH) + "\n\n").collect();
        Self { title, text: rules + symbols }
    }

    fn of_game(game: Rulebook) -> Self {
        let symbols =
            game.legend.iter().fold(boards::of(game.name).help().to_owned() + MARKS, |page, symbol| {
                page.replace(&format!("{{{}}}", symbol.name), &beside_a_key(symbol.meaning))
            });
        Self::new(game.title, game.rules, &symbols)
    }
}

struct Help {
    /// The keys, and each game.
    pages: Vec<HelpPage>,
    page: usize,
    scrolled: usize,
}

/// `keys` are those of the screen that it is asked from.
pub(crate) fn help(topic: Option<&str>, keys: &[Key]) -> Box<dyn Screen> {
    let for_two = fogbound_catalog::games_for_two().into_iter().map(|game| game.rulebook);
    let games: Vec<_> = GAMES.iter().map(Entry::rulebook).chain(for_two).collect();
    let after_keys = games.iter().position(|game| Some(game.name) == topic);
    let line = |key: &Key| {
        format!("{} | {}\n", key.label, beside_a_key(if key.about.is_empty() { key.does } else { key.about }))
    };
    let keys = format!("# On this screen\n{}{AFTER_THE_KEYS}", keys.iter().map(line).collect::<String>());
    let pages =
        [HelpPage::new("Keys", &[], &keys)].into_iter().chain(games.into_iter().map(HelpPage::of_game));
    Box::new(Help { pages: pages.collect(), page: after_keys.map_or(0, |index| index + 1), scrolled: 0 })
}

fn beside_a_key(meaning: &str) -> String {
    textwrap::wrap(&text::sentence(meaning), WIDTH - usize::from(KEY_WIDTH)).join("\n  | ")
}

impl Help {
    fn text(&self) -> &str {
        &self.pages[self.page].text
    }
}

impl Screen for Help {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let keys = [Key::group("←→", "page"), Key::group("↑↓", "scroll"), Key::BACK, Key::QUIT];
        let body = canvas.page("Fogbound", "help", [&[], &keys]);
        let (mut tabs, page) = cut_top(centred(body, 80, body.height.min(32)), 1);
        for (index, title) in self.pages.iter().map(|page| page.title).enumerate() {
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

    fn handle(&mut self, input: Input, _: &mut LocalService) -> Go {
        let pages = self.pages.len();
        let page = match input {
            Input::Arrow(0, step) => turned(self.page, step, pages),
            Input::Tab => turned(self.page, 1, pages),
            Input::Choose(page) => page,
            Input::Char('?') | Input::Enter => return Go::Back,
            _ => {
                self.scrolled =
                    input.moved(self.scrolled, self.text().lines().count()).unwrap_or(self.scrolled);
                return Go::Pass;
            }
        };
        (self.page, self.scrolled) = (page, 0);
        Go::Stay
    }
}
