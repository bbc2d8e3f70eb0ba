//! Playing one game.

use fogbound_catalog::{AnySession, Order};
use fogbound_engine::{Advice, Status, text};
use fogbound_store::Save;
use ratatui::style::Style;

use super::new_game;
use super::table::{self, Log};
use crate::app::{Context, Go, Screen};
use crate::boards::{self, Board, Reply, Scene};
use crate::canvas::{Canvas, cut_top};
use crate::input::{Input, Key};
use crate::job::Job;
use crate::look::{ACCENT, BAD, FAINT, GOOD, WARN};

pub(super) struct Game {
    save: Save,
    board: Box<dyn Board>,
    log: Log,
    hint: Option<Job<Option<Advice<String>>>>,
    notice: Option<String>,
    is_resigning: bool,
}

fn session(save: &Save) -> &dyn AnySession {
    save.item().games()[0]
}

fn advice(hint: Option<&Job<Option<Advice<String>>>>) -> Option<&Advice<String>> {
    hint?.result()?.as_ref()
}

fn scene<'a>(save: &'a Save, hint: Option<&'a Job<Option<Advice<String>>>>) -> Scene<'a> {
    let hint = advice(hint).map(|advice| advice.action.as_str());
    Scene { marks: Some(save.marks()), hint, ..Scene::live(session(save)) }
}

impl Game {
    pub(super) fn new(save: Save) -> Self {
        let board = boards::of(session(&save).game());
        let mut game =
            Self { save, board, log: Log::default(), hint: None, notice: None, is_resigning: false };
        game.refresh();
        game
    }

    fn refresh(&mut self) {
        (self.log, self.hint) = (Log::of(&self.save), None);
        self.board.refresh(session(&self.save));
    }

    /// Tells whether it was carried out.
    fn obey(&mut self, order: &Order) -> bool {
        let before = (self.save.revision(), self.save.number());
        let outcome = self.save.obey(order);
        if outcome.is_ok() && *order != Order::Assist || outcome.is_err() && before.0 != self.save.revision()
        {
            self.refresh();
        }
        self.notice = outcome.as_ref().err().map(text::sentence);
        if let (Some(old), Some(new)) = (before.1, self.save.number())
            && old != new
        {
            self.notice = Some(format!("Play goes on in a copy, save {new}."));
        }
        outcome.is_ok()
    }

    fn command(&mut self, input: Input, context: &Context) -> Go {
        let game = session(&self.save);
        match input {
            Input::Char('u') => drop(self.obey(&Order::Undo)),
            Input::Char('r') => drop(self.obey(&Order::Redo)),
            Input::Char('R') => {
                if self.obey(&Order::Restart) {
                    self.notice
                        .get_or_insert_with(|| "Back at the start. Press r to redo your moves.".to_owned());
                }
            }
            Input::Char('x') => self.is_resigning = !game.status().is_over(),
            Input::Char('i') => {
                if self.hint.is_none() && self.obey(&Order::Assist) {
                    let mut copy = session(&self.save).duplicate();
                    self.hint = Some(Job::start(move |_| copy.hint()));
                }
            }
            Input::Char('y') => {
                if let Some(action) = advice(self.hint.as_ref()).map(|advice| advice.action.clone()) {
                    self.obey(&Order::Play(action));
                }
            }
            Input::Char('v') => return Go::Push(super::replay(self.save.item())),
            Input::Char('n') => {
                return Go::Push(Box::new(new_game::like(game.entry(), game.preset(), context)));
            }
            _ if self.log.scroll(input) => {}
            _ => return Go::Pass,
        }
        Go::Stay
    }

    fn notes(&self) -> Vec<(String, Style)> {
        let game = session(&self.save);
        let state = match (game.status(), game.score(), &self.hint) {
            _ if self.is_resigning => Some(("Resign this game? Press y to give up.".to_owned(), WARN)),
            (_, Some(score), _) => {
                Some((format!("You win: {score}! Press v for the review, or n for the next game."), GOOD))
            }
            (Status::Lost, ..) => Some(("You lose. Press v for the review.".to_owned(), BAD)),
            (.., Some(hint)) => Some(match advice(Some(hint)) {
                Some(advice) => {
                    (format!("Hint: {}. {}", self.board.in_words(&advice.action), advice.why), ACCENT)
                }
                None => ("Thinking…".to_owned(), ACCENT),
            }),
            _ if game.position() == 0 => Some((format!("{} Press ? for the rules.", game.aim()), FAINT)),
            _ => None,
        };
        let notice = self.notice.clone().map(|notice| (notice, WARN));
        [notice, state, table::trouble(&self.save)].into_iter().flatten().collect()
    }
}

impl Screen for Game {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let (scene, notes) = (scene(&self.save, self.hint.as_ref()), self.notes());
        let game = scene.game;
        let own = match () {
            () if self.is_resigning => vec![Key::letter("y", "resign"), Key::escape("play on")],
            () if game.status().is_over() => vec![Key::letter("v", "review and replay")],
            () => self.board.keys(),
        };
        let hint = if scene.hint.is_some() { Key::letter("y", "play it") } else { Key::letter("i", "hint") };
        let [undo, redo, restart, resign, new] =
            [("u", "undo"), ("r", "redo"), ("R", "restart"), ("x", "resign"), ("n", "new")]
                .map(|(label, does)| Key::letter(label, does));
        let ways_out = [new, Key::HELP, Key::escape("home"), Key::QUIT];
        let common = match () {
            () if self.is_resigning => Vec::new(),
            () if game.status().is_over() => [&[undo, restart][..], &ways_out].concat(),
            () => [&[hint, undo, redo, restart, resign][..], &ways_out].concat(),
        };
        let flags = [(game.is_assisted(), " · assisted"), (!self.save.is_stored(), " · NOT SAVED")];
        let aside =
            flags.iter().filter(|flag| flag.0).fold(game.name().to_string(), |aside, flag| aside + flag.1);

        let (board, side) = table::split(canvas.page(&table::title(game), &aside, [&own, &common]));
        self.board.draw(canvas, board, &scene);
        let (status, log) = cut_top(side, self.board.status_height(&scene) + 2);
        let inside = canvas.panel(status, "");
        self.board.draw_status(canvas, inside, &scene);
        self.log.draw(canvas, log, "Log", &notes);
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Go {
        self.notice = None;
        if std::mem::take(&mut self.is_resigning) {
            if input == Input::Char('y') {
                self.obey(&Order::Play("resign".to_owned()));
            }
            return if input == Input::Char('q') { Go::Pass } else { Go::Stay };
        }
        match self.board.handle(input, &scene(&self.save, self.hint.as_ref())) {
            Reply::Pass => return self.command(input, context),
            Reply::Done => {}
            Reply::Say(notice) => self.notice = Some(notice),
            Reply::Play(action) => drop(self.obey(&Order::Play(action))),
            Reply::Mark(cell) => self.save.mark(cell, !self.save.marks().contains(&cell)),
            Reply::Overlay => {
                if self.obey(&Order::Assist) {
                    self.board.show_overlay(session(&self.save));
                }
            }
        }
        Go::Stay
    }

    fn tick(&mut self) -> bool {
        if self.save.catch_up() {
            self.refresh();
            self.notice = Some("This game has moved on in another window.".to_owned());
        }
        self.board.tick() | self.hint.as_mut().is_some_and(Job::poll)
    }

    fn topic(&self) -> Option<&'static str> {
        Some(session(&self.save).game())
    }
}
