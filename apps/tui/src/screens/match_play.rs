//! Playing a match.

use std::time::{Duration, Instant};

use fogbound_app::{GameView, MatchView, Order, Replay, Replays, Request, SaveView, Start};
use ratatui::layout::Rect;

use super::shown_save::ShownSave;
use super::side_panel::{self, Log};
use crate::app::{Context, Go, Screen};
use crate::boards::{self, Board, BoardState, Reply};
use crate::canvas::{Canvas, cut_top, row};
use crate::input::{Input, Key};
use crate::look::{ACCENT, BAD, FAINT, GOOD, STRONG, TEXT, WARN};

pub(super) struct MatchPlay {
    save: ShownSave,
    /// One for each game, so that each player finds the cursor where they left it.
    boards: Vec<Box<dyn Board>>,
    /// When the pause after an attack ends.
    pause: Option<Instant>,
    /// Until when Enter or a click is taken for one that was meant for the pause.
    guard: Option<Instant>,
    /// After the end: every game, and the one being looked at.
    ending: Option<(Vec<Replay>, usize)>,
    log: Log,
    is_resigning: bool,
}

fn match_view(save: &SaveView) -> &MatchView {
    save.match_view.as_ref().expect("this screen is made only for a match")
}

/// The game in view, and its place in the match.
fn in_view<'a>(
    save: &'a SaveView,
    is_paused: bool,
    ending: Option<&'a (Vec<Replay>, usize)>,
) -> (&'a GameView, usize) {
    match (ending, &match_view(save).last) {
        (Some((games, slot)), _) => (games[*slot].whole(), *slot),
        (None, Some(last)) if is_paused => (&last.game, last.slot),
        _ => (&save.game, save.slot),
    }
}

impl MatchPlay {
    pub(super) fn new(shown: SaveView, context: &Context) -> Self {
        let boards = match_view(&shown).games.iter().map(|_| boards::of(shown.game.game)).collect();
        let mut screen = Self {
            save: ShownSave::new(shown),
            boards,
            pause: None,
            guard: None,
            ending: None,
            log: Log::default(),
            is_resigning: false,
        };
        screen.refresh(context);
        screen
    }

    fn refresh(&mut self, context: &Context) {
        let played = match_view(&self.save.view);
        (self.log, self.is_resigning) = (Log::of(&self.save.view), false);
        if played.verdict.is_some() {
            let is_a_persons = |&slot: &usize| !played.games[slot].computer && played.games[slot].moves > 0;
            let slot = (0..played.games.len()).chain([self.save.view.slot]).rfind(is_a_persons).unwrap_or(0);
            let replays = context.ask::<Replays>(Request::Replays { save: self.save.view.save.clone() });
            self.ending = replays.ok().map(|replays| (replays.games, slot));
        }
    }

    /// Tells whether it was carried out.
    fn apply(&mut self, order: Order, context: &Context) -> bool {
        let is_done = self.save.apply(order, context);
        if is_done {
            let pause = Duration::from_millis(match_view(&self.save.view).pause_ms);
            self.pause = (!pause.is_zero()).then(|| Instant::now() + pause);
            self.refresh(context);
        }
        is_done
    }

    /// Ends the pause, or makes the guard after it last longer.
    fn start_guard(&mut self) {
        let guard = Duration::from_millis(match_view(&self.save.view).guard_ms);
        (self.pause, self.guard) = (None, Some(Instant::now() + guard));
    }

    fn draw_standings(&self, canvas: &mut Canvas<'_>, area: Rect, game: &GameView) {
        let played = match_view(&self.save.view);
        for (index, standing) in played.standings.iter().enumerate() {
            let (marker, style) = if standing.name == game.name { ("▸", STRONG) } else { (" ", TEXT) };
            let tally = match standing.resigned {
                true => " resigned".to_owned(),
                false => format!(" {:>3} · {:>2}", standing.attacks, standing.afloat),
            };
            let rank = if played.verdict.is_some() { format!("{}. ", standing.rank) } else { String::new() };
            let rest = canvas.text_right(row(area, index), &tally, style);
            canvas.text(rest, &format!("{marker} {rank}{}", standing.name), style);
        }
    }
}

impl Screen for MatchPlay {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let played = match_view(&self.save.view);
        let (game, slot) = in_view(&self.save.view, self.pause.is_some(), self.ending.as_ref());
        let is_waiting = self.pause.is_some() || played.awaits_computer;
        let (own, state) = match &played.verdict {
            Some(verdict) => (
                vec![
                    Key::group("←→", "other oceans"),
                    Key::letter("v", "review"),
                    Key::letter("g", "rematch"),
                ],
                (verdict.clone(), if played.is_won { GOOD } else { BAD }),
            ),
            None if self.is_resigning => (
                vec![Key::letter("y", "resign"), Key::escape("play on")],
                (format!("{}, resign the match and rank last? Press y to give up.", game.name), WARN),
            ),
            None if is_waiting => (
                vec![Key::enter("go on")],
                played.round_result.clone().map_or(("…".to_owned(), FAINT), |result| (result, WARN)),
            ),
            None => (
                vec![
                    Key::group("←↓↑→", "aim"),
                    Key::enter("attack"),
                    Key::letter("x", "resign"),
                    Key::LABELS,
                ],
                (format!("{}, it is your turn.", game.name), ACCENT),
            ),
        };
        let title = format!(
            "{} match · {} · round {} of {}",
            game.title, played.preset, played.games[slot].round, played.rounds
        );
        let common = [Key::letter("n", "new"), Key::HELP, Key::escape("home"), Key::QUIT];
        let aside = if self.save.view.is_stored { "" } else { "NOT SAVED" };
        let (board, side) = side_panel::split(canvas.page(&title, aside, [&own, &common]));

        let owner = format!("{}'s ocean", game.name);
        self.boards[slot].draw(
            canvas,
            board,
            &BoardState { is_live: !is_waiting, caption: Some(&owner), ..BoardState::of(game) },
        );
        let (standings, log) = cut_top(side, played.standings.len() as u16 + 2);
        let inside = canvas.panel(standings, "Attacks · ships to sink");
        self.draw_standings(canvas, inside, game);
        self.log.draw(canvas, log, "Log", &self.save.notes(vec![state]));
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Go {
        self.save.notice = None;
        let played = match_view(&self.save.view);
        let takes_moves = played.verdict.is_none() && self.pause.is_none() && !played.awaits_computer;
        match (input, &mut self.ending) {
            (Input::Char('y'), _) if self.is_resigning => {
                _ = self.apply(Order::Play("resign".to_owned()), context)
            }
            (Input::Char('q'), _) => return Go::Pass,
            _ if self.is_resigning => {}
            (Input::Char('n'), _) => return Go::Push(super::match_setup::screen(context)),
            (Input::Char('i' | 'o' | 'u' | 'r' | 'b'), _) => _ = self.apply(Order::Assist, context),
            (Input::Char('v'), Some((games, slot))) => {
                return Go::Push(super::replay::of_game(games[*slot].clone()));
            }
            (Input::Char('g'), Some(_)) => {
                match super::new_game::start(Start::Match(played.setup.clone()), context) {
                    Ok(go) => return go,
                    Err(cause) => self.save.notice = Some(cause),
                }
            }
            (Input::Arrow(0, step), Some((games, slot))) => {
                *slot = (*slot + games.len()).wrapping_add_signed(step.into()) % games.len()
            }
            _ if self.log.scroll(input) => {}
            // An attack is never made on an ocean that is not yet in view.
            (Input::Enter | Input::Click(..) | Input::Arrow(..), _) if self.pause.is_some() => {
                self.start_guard()
            }
            (Input::Enter | Input::Click(..), _) if self.guard.is_some_and(|end| Instant::now() < end) => {
                self.start_guard()
            }
            _ if !takes_moves => return Go::Pass,
            (Input::Char('x'), _) => {
                self.is_resigning = true;
                return Go::Stay;
            }
            _ => {
                self.guard = None;
                match self.boards[self.save.view.slot].handle(input, &BoardState::of(&self.save.view.game)) {
                    Reply::Play(action) => _ = self.apply(Order::Play(action), context),
                    Reply::Letters(has_letters) => {
                        self.save.use_letters(has_letters, context);
                        self.refresh(context);
                    }
                    Reply::Pass => return Go::Pass,
                    _ => {}
                }
            }
        }
        self.is_resigning = false;
        Go::Stay
    }

    fn tick(&mut self, context: &Context) -> bool {
        if self.save.catch_up(context) {
            self.refresh(context);
        }
        if self.pause.is_some_and(|end| end <= Instant::now()) {
            self.start_guard();
        }
        self.pause.is_some()
            || match_view(&self.save.view).awaits_computer && self.apply(Order::Computer, context)
    }

    fn more_keys(&self) -> Vec<Key> {
        vec![Log::KEYS]
    }

    fn topic(&self) -> Option<&'static str> {
        Some(self.save.view.game.game)
    }
}
