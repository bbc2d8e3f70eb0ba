//! Playing one game.

use fogbound_app::{Hint, HintReply, Order, Request, SaveView};
use fogbound_engine::{Status, text};
use ratatui::style::Style;

use super::new_game;
use super::shown_save::ShownSave;
use super::side_panel::{self, Log};
use crate::app::{Context, Go, Screen};
use crate::boards::{self, Board, BoardState, Reply};
use crate::canvas::{Canvas, cut_top};
use crate::input::{Input, Key};
use crate::job::Job;
use crate::look::{ACCENT, BAD, FAINT, GOOD, WARN};

type HintJob = Job<Option<HintReply>>;

pub(super) struct Game {
    save: ShownSave,
    board: Box<dyn Board>,
    log: Log,
    hint: Option<HintJob>,
    is_resigning: bool,
    /// With the ID, once that has been asked for. The log is too narrow to keep it on one line.
    shared_title: Option<String>,
}

fn advice(hint: Option<&HintJob>) -> Option<&Hint> {
    hint?.result()?.as_ref()?.hint.as_ref()
}

fn board_state<'a>(save: &'a SaveView, hint: Option<&'a HintJob>) -> BoardState<'a> {
    let hint = advice(hint).map(|advice| advice.action.as_str());
    BoardState { marks: Some(&save.marks), hint, ..BoardState::of(&save.game) }
}

impl Game {
    pub(super) fn new(shown: SaveView) -> Self {
        let (board, save) = (boards::of(shown.game.game), ShownSave::new(shown));
        let mut game =
            Self { save, board, log: Log::default(), hint: None, is_resigning: false, shared_title: None };
        game.refresh();
        game
    }

    fn refresh(&mut self) {
        (self.log, self.hint) = (Log::of(&self.save.view), None);
        self.board.refresh(self.save.view.game.session());
    }

    /// Tells whether it was carried out.
    fn apply(&mut self, order: Order, context: &Context) -> bool {
        let changes_position = order != Order::Assist;
        let is_done = self.save.apply(order, context);
        if is_done && changes_position {
            self.refresh();
        }
        is_done
    }

    fn command(&mut self, input: Input, context: &Context) -> Result<Go, String> {
        let (save, game) = (self.save.view.save.clone(), &self.save.view.game);
        match input {
            Input::Char('u') => _ = self.apply(Order::Undo, context),
            Input::Char('r') => _ = self.apply(Order::Redo, context),
            Input::Char('R') => {
                if self.apply(Order::Restart, context) {
                    self.save
                        .notice
                        .get_or_insert_with(|| "Back at the start. Press r to redo your moves.".to_owned());
                }
            }
            Input::Char('x') => self.is_resigning = !game.session().status().is_over(),
            Input::Char('i') => {
                if self.hint.is_none() && self.apply(Order::Assist, context) {
                    self.hint =
                        Some(Job::of_app(context.ask(Request::Hint { save: self.save.view.save.clone() })?));
                }
            }
            Input::Char('y') => {
                if let Some(action) = advice(self.hint.as_ref()).map(|advice| advice.action.clone()) {
                    self.apply(Order::Play(action), context);
                }
            }
            Input::Char('s') => {
                let no_id =
                    || format!("a level from a file has no ID; `fogbound link {save}` prints a link to it");
                let id = game.id.as_ref().ok_or_else(no_id)?;
                self.save.notice =
                    Some("The ID is now at the top. A friend can play this level by it.".to_owned());
                self.shared_title = Some(format!("{} · {id}", game.title));
            }
            Input::Char('v') => return super::replay_save(save, context).map(Go::Push),
            Input::Char('n') => return new_game::like(game, context)?.push(),
            _ if self.log.scroll(input) => {}
            _ => return Ok(Go::Pass),
        }
        Ok(Go::Stay)
    }

    fn notes(&self) -> Vec<(String, Style)> {
        let (view, game) = (&self.save.view.game, self.save.view.game.session());
        let mut notes = self.save.notes(match (game.status(), game.score(), &self.hint) {
            _ if self.is_resigning => Some(("Resign this game? Press y to give up.".to_owned(), WARN)),
            (_, Some(score), _) => {
                Some((format!("You win: {score}! Press v for the review, or n for the next game."), GOOD))
            }
            (Status::Lost, ..) => Some(("You lose. Press v for the review.".to_owned(), BAD)),
            (.., Some(hint)) => Some(match advice(Some(hint)) {
                Some(advice) => (format!("Hint: {}. {}", advice.words, advice.why), ACCENT),
                None => ("Thinking…".to_owned(), ACCENT),
            }),
            _ if view.position == 0 => Some((format!("{} Press ? for the rules.", view.aim), FAINT)),
            _ => None,
        });
        let is_news = view.position == 0 || game.status().is_over();
        notes.extend(self.save.view.challenge.clone().filter(|_| is_news).map(|challenge| (challenge, WARN)));
        notes
    }
}

impl Screen for Game {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let (state, notes) = (board_state(&self.save.view, self.hint.as_ref()), self.notes());
        let (game, view) = (state.game, &self.save.view.game);
        let own = match () {
            () if self.save.is_gone() => Vec::new(),
            () if self.is_resigning => vec![Key::letter("y", "resign"), Key::escape("play on")],
            () if game.status().is_over() => vec![Key::letter("v", "review and replay")],
            () => self
                .board
                .keys()
                .into_iter()
                .chain((!view.shows_id && view.id.is_some()).then(|| Key::letter("s", "share")))
                .collect(),
        };
        let hint = if state.hint.is_some() { Key::letter("y", "play it") } else { Key::letter("i", "hint") };
        let [undo, redo, restart, resign, new] =
            [("u", "undo"), ("r", "redo"), ("R", "restart"), ("x", "resign"), ("n", "new")]
                .map(|(label, does)| Key::letter(label, does));
        let ways_out = [new, Key::HELP, Key::escape("home"), Key::QUIT];
        let common = match () {
            () if self.save.is_gone() => ways_out.to_vec(),
            () if self.is_resigning => Vec::new(),
            () if game.status().is_over() => [&[undo, restart][..], &ways_out].concat(),
            () => [&[hint, undo, redo, restart, resign][..], &ways_out].concat(),
        };
        let flags = [(game.is_assisted(), " · assisted"), (!self.save.view.is_stored, " · NOT SAVED")];
        let aside =
            flags.iter().filter(|flag| flag.0).fold(game.name().to_string(), |aside, flag| aside + flag.1);

        let (board, side) = side_panel::split(canvas.page(
            &self.shared_title.clone().unwrap_or_else(|| side_panel::title(view)),
            &aside,
            [&own, &common],
        ));
        self.board.draw(canvas, board, &state);
        let (status, log) = cut_top(side, self.board.status_height(&state) + 2);
        let inside = canvas.panel(status, "");
        self.board.draw_status(canvas, inside, &state);
        self.log.draw(canvas, log, "Log", &notes);
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Go {
        self.save.notice = None;
        if std::mem::take(&mut self.is_resigning) {
            if input == Input::Char('y') {
                self.apply(Order::Play("resign".to_owned()), context);
            }
            return if input == Input::Char('q') { Go::Pass } else { Go::Stay };
        }
        let mut outcome = Ok(Go::Stay);
        match self.board.handle(input, &board_state(&self.save.view, self.hint.as_ref())) {
            Reply::Pass => outcome = self.command(input, context),
            Reply::Done => {}
            Reply::Say(notice) => self.save.notice = Some(notice),
            Reply::Play(action) => _ = self.apply(Order::Play(action), context),
            Reply::Mark((row, col)) => {
                let (save, marked) =
                    (self.save.view.save.clone(), !self.save.view.marks.contains(&(row, col)));
                outcome = context
                    .ask(Request::Mark { save, row, col, marked })
                    .map(|marks| self.save.view.marks = marks)
                    .and(outcome);
            }
            Reply::Overlay => {
                if self.apply(Order::Assist, context) {
                    self.board.show_overlay(self.save.view.game.session());
                }
            }
        }
        outcome.unwrap_or_else(|refusal| {
            self.save.notice = Some(text::sentence(refusal));
            Go::Stay
        })
    }

    fn tick(&mut self, context: &Context) -> bool {
        if self.save.catch_up(context) {
            self.refresh();
            self.save.notice = Some("This game has moved on in another window.".to_owned());
        }
        self.board.tick() | self.hint.as_mut().is_some_and(Job::poll)
    }

    fn topic(&self) -> Option<&'static str> {
        Some(self.save.view.game.game)
    }
}
