//! Playing one game.

use fogbound_app::{Hint, HintReply, Order, Request, SaveView};
use fogbound_engine::text;
use ratatui::style::Style;

use super::new_game;
use super::question::Question;
use super::shown_save::ShownSave;
use super::side_panel::{self, Log};
use crate::app::{Context, Go, Screen};
use crate::boards::{self, Board, BoardState, Reply};
use crate::canvas::Canvas;
use crate::input::{Input, Key};
use crate::job::Job;
use crate::look::{ACCENT, BAD, FAINT, GOOD, TEXT, WARN};
use crate::terminal;

type HintJob = Job<Option<HintReply>>;

/// What may need a yes first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Deed {
    Hint,
    Overlay,
    Undo,
    Restart,
    Resign,
}

pub(super) struct Game {
    save: ShownSave,
    board: Box<dyn Board>,
    log: Log,
    hint: Option<HintJob>,
    question: Option<Question<Deed>>,
    /// With the ID, once that has been asked for. The log is too narrow to keep it on one line.
    shared_title: Option<String>,
}

fn advice(hint: Option<&HintJob>) -> Option<&Hint> {
    hint?.result()?.as_ref()?.hint.as_ref()
}

fn board_state<'a>(save: &'a SaveView, hint: Option<&'a HintJob>) -> BoardState<'a> {
    let (hint, evidence) = advice(hint).map(|advice| (advice.action.as_str(), &advice.evidence[..])).unzip();
    BoardState {
        marks: Some(&save.marks),
        hint,
        evidence: evidence.unwrap_or_default(),
        ..BoardState::of(&save.game)
    }
}

impl Game {
    pub(super) fn new(shown: SaveView) -> Self {
        let (board, save) = (boards::of(shown.game.game), ShownSave::new(shown));
        let mut game =
            Self { save, board, log: Log::default(), hint: None, question: None, shared_title: None };
        game.refresh();
        game
    }

    fn refresh(&mut self) {
        (self.log, self.hint, self.question) = (Log::of(&self.save.view), None, None);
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

    /// Does it at once, unless there is something to ask first.
    fn propose(&mut self, deed: Deed, context: &Context) -> Result<(), String> {
        let SaveView { game, help_warning, restart_warning, .. } = &self.save.view;
        let is_possible = if matches!(deed, Deed::Undo | Deed::Restart) {
            game.position > 0
        } else {
            game.ending.is_none()
        };
        let restart = restart_warning
            .as_ref()
            .filter(|_| deed == Deed::Restart)
            .map(|warning| format!("Restart? {warning}"));
        self.question = match (restart, help_warning) {
            _ if !is_possible => None,
            _ if deed == Deed::Resign => Some(Question::new("Resign this game?", deed)),
            (Some(restart), Some(help)) => Some(Question::about_help(&format!("{restart} {help}"), deed)),
            (Some(restart), None) => Some(Question::new(&restart, deed)),
            (None, help) => help.map(|help| Question::about_help(help, deed)),
        };
        if self.question.is_some() { Ok(()) } else { self.carry_out(deed, context) }
    }

    fn carry_out(&mut self, deed: Deed, context: &Context) -> Result<(), String> {
        let order = match deed {
            Deed::Hint | Deed::Overlay => Order::Assist,
            Deed::Undo => Order::Undo,
            Deed::Restart => Order::Restart,
            Deed::Resign => Order::Play("resign".to_owned()),
        };
        match (self.apply(order, context), deed) {
            (true, Deed::Hint) => {
                self.hint =
                    Some(Job::of_app(context.ask(Request::Hint { save: self.save.view.save.clone() })?));
            }
            (true, Deed::Overlay) => self.board.show_overlay(self.save.view.game.session()),
            (true, Deed::Restart) => {
                self.save
                    .notice
                    .get_or_insert_with(|| "Back at the start. Press r to redo your moves.".to_owned());
            }
            _ => {}
        }
        Ok(())
    }

    fn command(&mut self, input: Input, context: &Context) -> Result<Go, String> {
        let (save, game) = (self.save.view.save.clone(), &self.save.view.game);
        match input {
            Input::Char('u') => self.propose(Deed::Undo, context)?,
            Input::Char('r') => _ = self.apply(Order::Redo, context),
            Input::Char('b') => self.propose(Deed::Restart, context)?,
            Input::Char('x') => self.propose(Deed::Resign, context)?,
            Input::Char('i') if self.hint.is_none() => self.propose(Deed::Hint, context)?,
            Input::Char('y') => {
                // A key that is typed ahead of the hint is for that hint.
                self.hint.iter_mut().for_each(Job::wait);
                if let Some(action) = advice(self.hint.as_ref()).map(|advice| advice.action.clone()) {
                    self.apply(Order::Play(action), context);
                }
            }
            Input::Char('s') => {
                let no_id = || format!("this level has no ID; `fogbound link {save}` prints a link to it");
                let id = game.id.as_ref().ok_or_else(no_id)?;
                self.save.notice =
                    Some("The ID is now at the top. A friend can play this level by it.".to_owned());
                self.shared_title = Some(format!("{} · {id}", game.title));
            }
            Input::Char('c') => self.save.notice = self.save.view.daily_result.as_deref().map(terminal::copy),
            Input::Char('g') => {
                let next = game.ending.as_ref().and_then(|ending| ending.next.as_ref());
                return next
                    .map_or(Ok(Go::Pass), |next| new_game::start_preset(next.game, next.preset, context));
            }
            Input::Char('v') => return super::replay_save(save, context).map(Go::Push),
            Input::Char('n') => return new_game::like(game, context)?.push(),
            _ if self.log.scroll(input) => {}
            _ => return Ok(Go::Pass),
        }
        Ok(Go::Stay)
    }

    fn act(&mut self, input: Input, context: &Context) -> Result<Go, String> {
        if let Some(question) = self.question.take() {
            question.answer(input, context).map(|deed| self.carry_out(deed, context)).transpose()?;
            return Ok(if input == Input::Char('q') { Go::Pass } else { Go::Stay });
        }
        match self.board.handle(input, &board_state(&self.save.view, self.hint.as_ref())) {
            Reply::Pass => return self.command(input, context),
            Reply::Done => {}
            Reply::Say(notice) => self.save.notice = Some(notice),
            Reply::Play(action) => _ = self.apply(Order::Play(action), context),
            Reply::Mark((row, col)) => {
                let (save, marked) =
                    (self.save.view.save.clone(), !self.save.view.marks.contains(&(row, col)));
                self.save.view.marks = context.ask(Request::Mark { save, row, col, marked })?;
            }
            Reply::Overlay => self.propose(Deed::Overlay, context)?,
            Reply::Letters(has_letters) => {
                self.save.use_letters(has_letters, context);
                (self.log, self.hint) = (Log::of(&self.save.view), None);
            }
        }
        Ok(Go::Stay)
    }

    fn notes(&self) -> Vec<(String, Style)> {
        let SaveView { game, challenge, daily_result, .. } = &self.save.view;
        let mut state = match (&self.question, &game.ending, &self.hint) {
            (Some(question), ..) => vec![(question.words.clone(), WARN)],
            (_, Some(ending), _) => {
                let next =
                    ending.next.as_ref().map_or_else(String::new, |next| format!(" g: {}.", next.label));
                vec![
                    (
                        text::sentence(&ending.heading),
                        if game.session().score().is_some() { GOOD } else { BAD },
                    ),
                    (ending.why.clone(), TEXT),
                    (format!("v: Review.{next}"), ACCENT),
                ]
            }
            (.., Some(hint)) => vec![match advice(Some(hint)) {
                Some(advice) => (format!("Hint: {}. {}", advice.words, advice.why), ACCENT),
                None => ("Thinking…".to_owned(), ACCENT),
            }],
            _ if game.position == 0 => vec![(format!("{} Press ? for the rules.", game.aim), FAINT)],
            _ if game.is_lesson => vec![(game.aim.clone(), FAINT)],
            _ => Vec::new(),
        };
        let is_news = game.position == 0 || game.ending.is_some();
        state.extend(
            challenge.iter().filter(|_| is_news).chain(daily_result).map(|words| (words.clone(), WARN)),
        );
        self.save.notes(state)
    }

    /// The two lines at the bottom.
    fn keys(&self) -> [Vec<Key>; 2] {
        let SaveView { game, daily_result, .. } = &self.save.view;
        let [undo, redo, restart, resign, new] =
            [("u", "undo"), ("r", "redo"), ("b", "restart"), ("x", "resign"), ("n", "new")]
                .map(|(label, does)| Key::letter(label, does));
        let ways_out = [
            new.explained("start a new game. This one stays among the saved games"),
            Key::HELP,
            Key::escape("home"),
            Key::QUIT,
        ];
        match (&self.question, &game.ending) {
            _ if self.save.is_gone() => [Vec::new(), ways_out.into()],
            (Some(question), _) => [question.keys(), Vec::new()],
            (_, Some(ending)) => {
                let next = ending.next.as_ref().map(|_| Key::letter("g", "go on"));
                let copy = daily_result.as_ref().map(|_| Key::letter("c", "copy the result"));
                let own = [Some(Key::letter("v", "review and replay")), next, copy];
                [own.into_iter().flatten().collect(), [&[undo, restart][..], &ways_out].concat()]
            }
            _ => {
                let share = (!game.shows_id && game.id.is_some())
                    .then(|| Key::letter("s", "share").explained("show the level's ID, for a friend"));
                let hint = match advice(self.hint.as_ref()) {
                    Some(_) => Key::letter("y", "play it"),
                    None => {
                        Key::letter("i", "hint").explained("ask for a hint with its reason. Then y plays it")
                    }
                };
                [
                    self.board.keys().into_iter().chain(share).collect(),
                    [&[hint, undo, redo, restart, resign][..], &ways_out].concat(),
                ]
            }
        }
    }
}

impl Screen for Game {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let (view, notes, [own, common]) = (&self.save.view.game, self.notes(), self.keys());
        let flags = [
            (self.save.view.is_daily, " · daily level"),
            (view.assisted, " · assisted"),
            (!self.save.view.is_stored, " · NOT SAVED"),
        ];
        let aside =
            flags.iter().filter(|flag| flag.0).fold(view.name.to_string(), |aside, flag| aside + flag.1);
        let title = self.shared_title.clone().unwrap_or_else(|| side_panel::title(view));
        let body = canvas.page(&title, &aside, [&own, &common]);
        let log = side_panel::draw_board(
            canvas,
            body,
            &mut *self.board,
            &board_state(&self.save.view, self.hint.as_ref()),
        );
        self.log.draw(canvas, log, "Log", &notes);
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Go {
        self.save.notice = None;
        self.act(input, context).unwrap_or_else(|refusal| {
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

    fn more_keys(&self) -> Vec<Key> {
        let replay = self.save.view.game.ending.is_none().then(|| Key::letter("v", "replay the game so far"));
        replay.into_iter().chain([Log::KEYS]).collect()
    }

    fn topic(&self) -> Option<&'static str> {
        Some(self.save.view.game.game)
    }
}
