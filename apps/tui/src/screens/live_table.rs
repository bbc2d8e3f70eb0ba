//! The table that the play screen is showing: its orders, its pauses, and what others do at it meanwhile.

use std::time::{Duration, Instant};

use fogbound_app::{AppError, ErrorKind, GameView, SaveView, Stage, Stamp};
use fogbound_catalog::Order;
use fogbound_engine::text;
use fogbound_store::LocalService;

use super::guard::Guard;
use crate::input::Input;

pub(super) struct LiveTable {
    pub(super) view: SaveView,
    /// Stays until the next key.
    pub(super) notice: Option<String>,
    pub(super) is_deleted: bool,
    /// Counts the views, so that the screen can tell when there is a new one.
    pub(super) changes: u64,
    stamp: Option<Stamp>,
    /// Until when the last move stays in view, and the computer waits.
    pause: Option<Instant>,
    guard: Guard,
}

impl LiveTable {
    pub(super) fn new(mut view: SaveView) -> Self {
        view.last = None;
        let (notice, guard) = (view.notice.take(), Guard::new(Duration::from_millis(view.guard_ms)));
        let mut table = Self { view, notice, is_deleted: false, changes: 0, stamp: None, pause: None, guard };
        table.guard.after_key(Instant::now());
        table.start_pause();
        table
    }

    /// The game to draw.
    pub(super) fn game(&self) -> Option<&GameView> {
        self.view.last.as_ref().or(self.view.game.as_ref())
    }

    pub(super) fn takes_moves(&self) -> bool {
        self.view.stage == Stage::Moving && self.view.last.is_none()
    }

    fn start_pause(&mut self) {
        let is_due = self.view.last.is_some() || self.view.awaits_computer;
        self.pause = is_due.then(|| Instant::now() + Duration::from_millis(self.view.scene.pause_ms));
    }

    /// If the turn has changed hands, that raises the guard in the way given.
    fn accept(&mut self, mut next: SaveView, raise_guard: fn(&mut Guard, Instant)) {
        let turn = |view: &SaveView| (view.stage, view.seat, view.scene.slot);
        let is_before_first_move = next.game.as_ref().is_none_or(|game| game.position == 0);
        if turn(&next) != turn(&self.view) || is_before_first_move && next.moves != self.view.moves {
            raise_guard(&mut self.guard, Instant::now());
        }
        if next.moves == self.view.moves {
            next.last = None;
        }
        self.notice = next.notice.take();
        self.view = next;
        self.changes += 1;
        self.start_pause();
    }

    pub(super) fn order(&mut self, order: &Order, service: &LocalService) -> Result<(), AppError> {
        let next = service.table(&self.view.save).order(&self.view.version, order)?;
        self.accept(next, if *order == Order::Computer { Guard::after_other_side } else { Guard::after_key });
        Ok(())
    }

    /// Shows the table to `seat`, or to nobody for a hand-over.
    pub(super) fn show(&mut self, seat: Option<usize>, service: &LocalService) -> Result<(), AppError> {
        self.accept(service.table(&self.view.save).show(seat)?, Guard::after_key);
        Ok(())
    }

    /// Whether `input` only ends a pause, or was meant for a turn that is over.
    pub(super) fn swallows(&mut self, input: Input) -> bool {
        let now = Instant::now();
        let is_aiming = self.view.last.is_some() && matches!(input, Input::Click(..) | Input::Arrow(..));
        if self.pause.is_some() && (input == Input::Enter || is_aiming) {
            self.pause = Some(now);
            self.guard.after_key(now);
            return true;
        }
        if self.view.stage == Stage::Waiting && input == Input::Enter {
            // It may still be down when the turn comes.
            self.guard.after_key(now);
        }
        self.guard.stops(input, now)
    }

    /// A screen above this one has been closed by a key.
    pub(super) fn uncover(&mut self) {
        self.guard.after_key(Instant::now());
    }

    /// Ends a pause that is over, and tells whether one goes on.
    pub(super) fn end_pause(&mut self, service: &LocalService) -> bool {
        if self.pause.is_some_and(|end| end <= Instant::now()) {
            if !self.view.awaits_computer {
                (self.view.last, self.pause) = (None, None);
                self.guard.after_key(Instant::now());
            } else if let Err(refusal) = self.order(&Order::Computer, service) {
                self.notice = Some(text::sentence(refusal));
                self.pause = Some(Instant::now() + Duration::from_secs(1));
            }
        }
        self.pause.is_some()
    }

    /// Takes in what a guest or another window has done.
    pub(super) fn catch_up(&mut self, service: &LocalService) {
        let table = service.table(&self.view.save);
        let seat = (self.view.stage != Stage::HandOver).then_some(self.view.seat);
        if self.view.trouble.is_some()
            && let Ok(latest) = table.show(seat)
        {
            (self.view.trouble, self.view.save) = (latest.trouble, latest.save);
        }
        match table.stamp() {
            Ok(stamp) if self.stamp.as_ref() == Some(&stamp) => return,
            Ok(stamp) => self.stamp = Some(stamp),
            // A table that was never stored has no stamp.
            Err(error) => {
                return self.is_deleted = self.stamp.is_some() && error.kind() == ErrorKind::Missing;
            }
        }
        let Ok(latest) = table.show(seat) else { return };
        let has_moved_elsewhere = latest.version != self.view.version;
        if has_moved_elsewhere
            || latest.moves != self.view.moves
            || latest.scene.heading != self.view.scene.heading
        {
            self.accept(latest, Guard::after_other_side);
        }
        if has_moved_elsewhere {
            self.notice = Some("This game has moved on in another window.".to_owned());
        }
    }
}
