//! Playing a Battleship match.

use std::time::{Duration, Instant};

use fogbound_battleship::{Battleship, Match};
use fogbound_catalog::{Item, Order};
use fogbound_engine::{Game, text};
use fogbound_store::Save;
use ratatui::layout::Rect;

use super::table::{self, Log};
use crate::app::{Context, Go, Screen};
use crate::boards::{self, Board, Reply, Scene};
use crate::canvas::{Canvas, cut_top, row};
use crate::input::{Input, Key};
use crate::look::{ACCENT, FAINT, GOOD, STRONG, TEXT, WARN};

/// How long an attack stays in view before the next player's ocean, and the same once only computers play.
const PAUSE: Duration = Duration::from_millis(800);
const SHORT_PAUSE: Duration = Duration::from_millis(120);

pub(super) struct Contest {
    save: Save,
    /// One for each game, so that each player finds the cursor where they left it.
    boards: Vec<Box<dyn Board>>,
    shown: usize,
    /// When the pause after an attack ends.
    pause: Option<Instant>,
    log: Log,
    notice: Option<String>,
    is_resigning: bool,
}

fn contest(save: &Save) -> &Match {
    let Item::Match(contest) = save.item() else { unreachable!("this screen is made only for a match") };
    contest
}

impl Contest {
    pub(super) fn new(save: Save) -> Self {
        let boards = contest(&save).games().iter().map(|_| boards::of(Battleship::NAME)).collect();
        let (log, shown) = (Log::of(&save), contest(&save).turn().unwrap_or(0));
        Self { save, boards, shown, pause: None, log, notice: None, is_resigning: false }
    }

    fn obey(&mut self, order: &Order) {
        let outcome = self.save.obey(order);
        self.notice = outcome.as_ref().err().map(text::sentence);
        let contest = contest(&self.save);
        self.log = Log::of(&self.save);
        if outcome.is_ok() && contest.turn().is_some() {
            let mut recent = contest.turns().iter().rev().take(contest.terms().seats.len());
            let is_unwatched = contest.awaits_computer() && recent.all(|&game| contest.is_computers(game));
            let pause = if is_unwatched { SHORT_PAUSE } else { PAUSE };
            let plays_again = contest.turn() == Some(self.shown) && !contest.awaits_computer();
            self.pause = (!plays_again && contest.needs_people()).then(|| Instant::now() + pause);
        }
    }

    fn draw_standings(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let contest = contest(&self.save);
        let shown_seat = contest.round_and_seat(self.shown).1;
        for (index, standing) in contest.standings().iter().enumerate() {
            let (marker, style) = if standing.seat == shown_seat { ("▸", STRONG) } else { (" ", TEXT) };
            let tally = match standing.resigned {
                true => " resigned".to_owned(),
                false => format!(" {:>3} · {:>2}", standing.attacks, standing.afloat),
            };
            let rank = if contest.turn().is_none() { format!("{}. ", standing.rank) } else { String::new() };
            let rest = canvas.text_right(row(area, index), &tally, style);
            let name = &contest.terms().seats[standing.seat].name;
            canvas.text(rest, &format!("{marker} {rank}{name}"), style);
        }
    }
}

impl Screen for Contest {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let contest = contest(&self.save);
        let (terms, game) = (contest.terms(), &contest.games()[self.shown]);
        let is_waiting = self.pause.is_some() || contest.awaits_computer();
        let (own, state) = match contest.verdict() {
            Some(verdict) => {
                (vec![Key::group("←→", "other oceans"), Key::letter("v", "review")], (verdict, GOOD))
            }
            None if self.is_resigning => (
                vec![Key::letter("y", "resign"), Key::escape("play on")],
                (format!("{}, resign the match and rank last? Press y to give up.", game.name()), WARN),
            ),
            None if is_waiting => (vec![Key::enter("go on")], ("…".to_owned(), FAINT)),
            None => (
                vec![Key::group("←↓↑→", "aim"), Key::enter("attack"), Key::letter("x", "resign")],
                (format!("{}, it is your turn.", game.name()), ACCENT),
            ),
        };
        let round = contest.round_and_seat(self.shown).0 + 1;
        let title = format!("Battleship match · {} · round {round} of {}", terms.preset, terms.rounds);
        let common = [Key::letter("n", "new"), Key::HELP, Key::escape("home"), Key::QUIT];
        let aside = if self.save.is_stored() { "" } else { "NOT SAVED" };
        let (board, side) = table::split(canvas.page(&title, aside, [&own, &common]));

        let owner = format!("{}'s ocean", game.name());
        let scene = Scene { is_live: !is_waiting, caption: Some(&owner), ..Scene::live(game) };
        self.boards[self.shown].draw(canvas, board, &scene);
        let (standings, log) = cut_top(side, terms.seats.len() as u16 + 2);
        let inside = canvas.panel(standings, "Attacks · ships to sink");
        self.draw_standings(canvas, inside);
        let notes =
            [self.notice.clone().map(|notice| (notice, WARN)), Some(state), table::trouble(&self.save)];
        self.log.draw(canvas, log, "Log", &notes.into_iter().flatten().collect::<Vec<_>>());
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Go {
        self.notice = None;
        let contest = contest(&self.save);
        let (games, is_over) = (contest.games().len(), contest.turn().is_none());
        match input {
            Input::Char('y') if self.is_resigning => self.obey(&Order::Play("resign".to_owned())),
            Input::Char('q') => return Go::Pass,
            _ if self.is_resigning => {}
            Input::Char('n') => return Go::Push(super::match_setup::screen(context)),
            Input::Char('i' | 'o' | 'u' | 'r' | 'R') => self.obey(&Order::Assist),
            Input::Char('v') if is_over => {
                return Go::Push(super::replay::of_game(&contest.games()[self.shown]));
            }
            Input::Arrow(0, step) if is_over => {
                self.shown = (self.shown + games).wrapping_add_signed(step.into()) % games
            }
            _ if self.log.scroll(input) => {}
            // An attack is never made on an ocean that is not yet in view.
            Input::Enter | Input::Click(..) | Input::Arrow(..) if self.pause.is_some() => self.pause = None,
            _ if is_over || self.pause.is_some() || contest.awaits_computer() => return Go::Pass,
            Input::Char('x') => {
                self.is_resigning = true;
                return Go::Stay;
            }
            _ => match self.boards[self.shown].handle(input, &Scene::live(&contest.games()[self.shown])) {
                Reply::Play(action) => self.obey(&Order::Play(action)),
                Reply::Pass => return Go::Pass,
                _ => {}
            },
        }
        self.is_resigning = false;
        Go::Stay
    }

    fn tick(&mut self) -> bool {
        if self.save.catch_up() {
            (self.log, self.is_resigning) = (Log::of(&self.save), false);
        }
        if self.pause.is_some_and(|end| Instant::now() < end) {
            return true;
        }
        self.pause = None;
        self.shown = contest(&self.save).turn().unwrap_or(self.shown);
        if contest(&self.save).awaits_computer() {
            self.obey(&Order::Computer);
            let contest = contest(&self.save);
            if contest.turn().is_none() {
                self.shown = contest
                    .turns()
                    .iter()
                    .rfind(|&&game| !contest.is_computers(game))
                    .map_or(self.shown, |&game| game);
            }
        }
        self.pause.is_some() || contest(&self.save).awaits_computer()
    }

    fn topic(&self) -> Option<&'static str> {
        Some(Battleship::NAME)
    }
}
