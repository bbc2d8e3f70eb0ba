//! Playing at a table of any kind: what the keys do.

mod drawing;

use fogbound_app::{Hint, HintReply, Rated, SaveView, Stage, Stars};
use fogbound_catalog::Order;
use fogbound_engine::text;
use fogbound_store::LocalService;

use super::live_table::LiveTable;
use super::new_game;
use super::question::Question;
use super::side_panel::Log;
use crate::app::{Go, Screen};
use crate::boards::{self, Board, BoardState, Reply};
use crate::canvas::Canvas;
use crate::input::{Input, Key};
use crate::job::Job;
use crate::terminal;

type HintJob = Job<Result<HintReply, String>>;

/// What may need a yes first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Deed {
    Hint,
    Overlay,
    Undo,
    Restart,
    Resign,
}

struct Play {
    table: LiveTable,
    /// The [`LiveTable::changes`] that the fields below are for.
    settled: Option<u64>,
    /// There is none at a hand-over: where a player has looked could tell the next one a secret.
    board: Option<Box<dyn Board>>,
    log: Log,
    /// The notes, where they have a panel of their own.
    news: Log,
    hint: Option<HintJob>,
    /// The review of a single game that has ended, and then what it came to.
    rating: Option<Job<Result<Vec<Rated>, String>>>,
    stars: Option<Stars>,
    question: Option<Question<Deed>>,
    /// Whether the ID has been asked for. It goes to the top, as the log is too narrow to keep it on one line.
    is_shared: bool,
}

pub(crate) fn play(view: SaveView, service: &LocalService) -> Box<dyn Screen> {
    let (table, log, news) = (LiveTable::new(view), Log::default(), Log::default());
    let mut screen = Play {
        table,
        settled: None,
        board: None,
        log,
        news,
        hint: None,
        rating: None,
        stars: None,
        question: None,
        is_shared: false,
    };
    screen.settle(service);
    Box::new(screen)
}

fn advice(hint: Option<&HintJob>) -> Option<&Hint> {
    hint?.reply()?.hint.as_ref()
}

fn board_state<'a>(table: &'a LiveTable, hint: Option<&'a HintJob>) -> Option<BoardState<'a>> {
    let (game, advice) = (table.game()?, advice(hint));
    Some(BoardState {
        marks: Some(&table.view.marks),
        hint: advice.map(|advice| advice.action.as_str()),
        evidence: advice.map_or(&[], |advice| &advice.evidence),
        caption: table.view.scene.standings.is_some().then_some(&game.label),
        is_live: table.takes_moves(),
        save: Some(&table.view.save),
        ..BoardState::of(game)
    })
}

impl Play {
    /// Brings the screen's own state into line with the table.
    fn settle(&mut self, service: &LocalService) {
        if self.settled.replace(self.table.changes) == Some(self.table.changes) {
            return;
        }
        (self.log, self.news, self.hint) = (Log::new(self.table.view.log.clone()), Log::default(), None);
        let view = &self.table.view;
        let rating = if view.stage == Stage::Over { service.rate(&view.save).ok() } else { None };
        (self.rating, self.stars) = (rating.map(Job::of_app), None);
        // A resignation does not depend on what the other side has done meanwhile.
        self.question
            .take_if(|question| question.deed != Deed::Resign || self.table.view.stage == Stage::Over);
        let Some(state) = board_state(&self.table, None) else { return self.board = None };
        self.board.get_or_insert_with(|| boards::of(state.game.rulebook().name)).refresh(&state, service);
    }

    /// Keeps the rating once it has come, and tells whether the screen has more to draw.
    fn collect_rating(&mut self, service: &LocalService) -> bool {
        let Some(job) = &mut self.rating else { return false };
        if !job.poll() {
            let rated = job.reply().map_or(&[][..], Vec::as_slice);
            // If it cannot be kept, the statistics work it out again.
            let _ = service.keep_ratings(rated);
            (self.stars, self.rating) = (rated.first().and_then(|own| own.stars.clone()), None);
        }
        true
    }

    /// Does it at once, unless there is something to ask first.
    fn propose(&mut self, deed: Deed, service: &LocalService) -> Result<(), String> {
        let SaveView { stage, moves, allows, scene, help_warning, restart_warning, .. } = &self.table.view;
        let is_possible = match deed {
            Deed::Resign => *stage != Stage::Over,
            Deed::Hint | Deed::Overlay => allows.help && *stage != Stage::Over,
            Deed::Undo | Deed::Restart => allows.help && *moves > 0,
        };
        self.question = match (deed, restart_warning, help_warning) {
            _ if !is_possible => None,
            (Deed::Resign, ..) => Some(Question::new(&scene.resignation, deed)),
            (Deed::Restart, Some(restart), Some(help)) => {
                Some(Question::about_help(&format!("Restart? {restart} {help}"), deed))
            }
            (Deed::Restart, Some(restart), None) => Some(Question::new(&format!("Restart? {restart}"), deed)),
            (_, _, help) => help.map(|help| Question::about_help(help, deed)),
        };
        if self.question.is_some() { Ok(()) } else { self.carry_out(deed, service) }
    }

    fn carry_out(&mut self, deed: Deed, service: &LocalService) -> Result<(), String> {
        let order = match deed {
            Deed::Hint | Deed::Overlay => Order::Assist,
            Deed::Undo => Order::Undo,
            Deed::Restart => Order::Restart,
            Deed::Resign => Order::Play("resign".to_owned()),
        };
        self.table.order(&order, service)?;
        if order == Order::Assist {
            // The position is the same, so the board keeps what the player is doing.
            self.settled = Some(self.table.changes);
        }
        match (deed, &mut self.board, self.table.game()) {
            (Deed::Hint, ..) => self.hint = Some(Job::of_app(service.hint(&self.table.view.save)?)),
            (Deed::Overlay, Some(board), Some(game)) => board.show_overlay(game.seen()),
            (Deed::Restart, ..) if self.table.notice.is_none() => {
                self.table.notice = Some("Back at the start. Press r to redo your moves.".to_owned());
            }
            _ => {}
        }
        Ok(())
    }

    fn share(&mut self) -> Result<(), String> {
        if self.table.game().is_some_and(|game| game.id.is_some()) {
            self.is_shared = true;
            self.table.notice =
                Some("The ID is now at the top. A friend can play this level by it.".to_owned());
            return Ok(());
        }
        Err(format!("this level has no ID; `fogbound link {}` prints a link to it", self.table.view.save))
    }

    fn command(&mut self, input: Input, service: &LocalService) -> Result<Go, String> {
        let view = &self.table.view;
        match input {
            Input::Enter if view.stage == Stage::HandOver => self.table.show(Some(view.seat), service)?,
            Input::Enter if view.stage == Stage::Passing => self.table.show(None, service)?,
            _ if view.stage == Stage::HandOver => return Ok(Go::Pass),
            Input::Char('u') => self.propose(Deed::Undo, service)?,
            Input::Char('r') => self.table.order(&Order::Redo, service)?,
            Input::Char('b') => self.propose(Deed::Restart, service)?,
            Input::Char('x') if self.can_resign() => self.propose(Deed::Resign, service)?,
            Input::Char('i') if self.hint.is_none() => self.propose(Deed::Hint, service)?,
            Input::Char('y') => {
                // A key that is typed ahead of the hint is for that hint.
                self.hint.iter_mut().for_each(Job::wait);
                if let Some(advice) = advice(self.hint.as_ref()) {
                    self.table.order(&Order::Play(advice.action.clone()), service)?;
                }
            }
            Input::Char('s') if view.allows.help => self.share()?,
            Input::Char('c') => self.table.notice = view.daily_result.as_deref().map(terminal::copy),
            Input::Char('g') if view.scene.next.is_some() => {
                return Ok(Go::Switch(play(service.go_on(&view.save)?, service)));
            }
            Input::Char('v') => return super::replay_save(&view.save, service).map(Go::Push),
            Input::Char('n') => return new_game::like(view, service).map(Go::Push),
            _ if self.log.scroll(input) => _ = self.news.scroll(input),
            _ => return Ok(Go::Pass),
        }
        Ok(Go::Stay)
    }

    /// In a match, only the player whose turn it is can.
    fn can_resign(&self) -> bool {
        self.table.takes_moves() || !self.table.view.allows.onlookers || self.table.view.allows.help
    }

    fn act(&mut self, input: Input, service: &LocalService) -> Result<Go, String> {
        if let Some(question) = self.question.take() {
            question.answer(input, service).map(|deed| self.carry_out(deed, service)).transpose()?;
            return Ok(if input == Input::Char('q') { Go::Pass } else { Go::Stay });
        }
        let reply = match (&mut self.board, board_state(&self.table, self.hint.as_ref())) {
            (Some(board), Some(state)) => board.handle(input, &state, service),
            _ => Reply::Pass,
        };
        let view = &mut self.table.view;
        match reply {
            Reply::Pass => return self.command(input, service),
            Reply::Done => {}
            Reply::Say(notice) => self.table.notice = Some(notice),
            Reply::Open(screen) => return Ok(Go::Push(screen)),
            Reply::Play(action) => self.table.order(&Order::Play(action), service)?,
            Reply::Mark(cell) => view.marks = service.mark(&view.save, cell, !view.marks.contains(&cell))?,
            Reply::Overlay => self.propose(Deed::Overlay, service)?,
            Reply::Letters(has_letters) => {
                let seat = view.seat;
                service.use_letters(has_letters)?;
                self.table.show(Some(seat), service)?;
            }
        }
        Ok(Go::Stay)
    }
}

impl Screen for Play {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        self.draw_table(canvas);
    }

    fn handle(&mut self, input: Input, service: &mut LocalService) -> Go {
        if self.question.is_none() && self.table.swallows(input) {
            return Go::Stay;
        }
        self.table.notice = None;
        let go = self.act(input, service).unwrap_or_else(|refusal| {
            self.table.notice = (!self.table.is_deleted).then(|| text::sentence(refusal));
            Go::Stay
        });
        self.settle(service);
        go
    }

    fn tick(&mut self, service: &LocalService) -> bool {
        self.table.catch_up(service);
        let is_paused = self.question.is_none() && !self.table.is_deleted && self.table.end_pause(service);
        self.settle(service);
        is_paused
            | self.collect_rating(service)
            | self.board.as_mut().is_some_and(|board| board.tick())
            | self.hint.as_mut().is_some_and(Job::poll)
    }

    fn uncover(&mut self, service: &LocalService) {
        self.table.uncover();
        if let (Some(board), Some(state)) = (&mut self.board, board_state(&self.table, None)) {
            board.uncover(&state, service);
        }
    }

    fn takes_drags(&self) -> bool {
        self.question.is_none() && self.board.as_ref().is_some_and(|board| board.takes_drags())
    }

    fn more_keys(&self) -> Vec<Key> {
        let can_replay = self.table.view.stage != Stage::Over && !self.table.view.replays.is_empty();
        can_replay
            .then(|| Key::letter("v", "replay the game so far"))
            .into_iter()
            .chain([Log::KEYS])
            .collect()
    }

    fn topic(&self) -> Option<&'static str> {
        Some(self.table.game()?.game)
    }
}
