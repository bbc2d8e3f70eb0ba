//! A table as one seat may see it. Until the end, all that is told of a game comes from that seat's position.

use fogbound_catalog::{Allows, Host, Occupant, Scene};
use fogbound_engine::text;
use serde::Serialize;
use ts_rs::TS;

use super::AtTable;
use super::game_view::GameView;
use super::guests::Pass;
use super::help::help_warning;
use super::invitation::InvitationView;
use super::outbox::Outbox;
use super::replay::ReplayChoice;
use super::save::Save;
use crate::error::StoreError;
use crate::players::daily::Daily;
use crate::players::rivalry::Rivalry;
use crate::storage::Storage;
use crate::storage::notes::Marks;

/// How many moves back the log goes.
const LOG_MOVES: usize = 40;

/// Longer than a double click, and than a held key waits before it starts to repeat.
const GUARD_MS: u64 = 700;

/// What the viewer has to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Take the shared screen, which shows nothing, and ask to be shown as [`SaveView::seat`].
    HandOver,
    /// Make a move.
    Moving,
    /// Wait for someone elsewhere, or for the computer.
    Waiting,
    /// Look at the answer, and then ask to be shown as no seat, for the hand-over.
    Passing,
    /// Nothing: it has ended.
    Over,
}

/// A table in play.
#[derive(Debug, Serialize, TS)]
pub struct SaveView {
    /// What requests call it: its number, a word while it cannot be stored, or a guest's pass. An order can change it.
    pub save: String,
    /// Differs for every position in which this seat has had to move.
    pub version: String,
    /// The moves of all seats, or the messages of two devices. Where there is no undo, a later view has no fewer.
    pub moves: usize,
    /// Whose view this is.
    pub seat: usize,
    /// The player in that seat.
    pub name: String,
    /// In a game for two, the other player.
    pub friend: Option<String>,
    /// What the viewer has to do.
    pub stage: Stage,
    /// Whether two people with secrets take turns at this screen.
    pub is_shared: bool,
    /// What they may do besides moving.
    pub allows: Allows,
    /// The words around the board.
    #[serde(flatten)]
    pub scene: Scene,
    /// The game to draw. There is none at a hand-over.
    pub game: Option<GameView>,
    /// The game of the last move, if that is to be drawn in its place for [`Scene::pause_ms`].
    pub last: Option<GameView>,
    /// Whether to send the order `computer` after that pause.
    pub awaits_computer: bool,
    /// For how long after the turn has changed hands a press of Enter is taken for a late one, and ignored.
    pub guard_ms: u64,
    /// The last moves in words, oldest first.
    pub log: Vec<String>,
    /// The cells that the player has marked.
    #[ts(as = "Vec<(u16, u16)>")]
    pub marks: Marks,
    /// The games that can be replayed now.
    pub replays: Vec<ReplayChoice>,
    /// Something to tell the player about their last request.
    pub notice: Option<String>,
    /// Why the last change is not stored, as a sentence.
    pub trouble: Option<String>,
    /// The same as a value.
    #[serde(skip)]
    pub store_error: Option<StoreError>,
    /// Whether this is the viewer's game of a daily level.
    pub is_daily: bool,
    /// A line for friends, if this was a daily level and has ended.
    pub daily_result: Option<String>,
    /// What to ask before a hint, an overlay, undo, restart or export marks the game as assisted. `None` if it is
    /// marked already, or the player wants no asking.
    pub help_warning: Option<&'static str>,
    /// What to ask before a restart, while the game is in progress.
    pub restart_warning: Option<String>,
    /// For the host of a table with a guest.
    pub invitation: Option<InvitationView>,
    /// For a table that two devices play apart.
    pub outbox: Option<Outbox>,
    /// Whether the viewer can stop waiting for someone elsewhere, without resigning.
    pub can_set_aside: bool,
    /// Whether the viewer needs a name for someone elsewhere to see, and can still choose one.
    pub can_choose_name: bool,
    /// For a guest: the token of the rematch, once the host has started one.
    pub rematch_token: Option<String>,
}

impl<S: Storage, H: Host> AtTable<'_, S, H> {
    /// For `seat`, or with `None` the hand-over of a shared screen.
    pub(super) fn view(&self, open: &Save<S>, seat: Option<usize>) -> SaveView {
        let (table, seats) = (open.table(), open.table().seats());
        let (mover, is_shared) = (table.to_move(), self.seat(table, None).is_none());
        let stage = match seat {
            None => Stage::HandOver,
            Some(_) if mover.is_none() => Stage::Over,
            Some(seat) if table.may_move(seat) && seats[seat].occupant != Occupant::Computer => Stage::Moving,
            Some(_) if is_shared => Stage::Passing,
            Some(_) => Stage::Waiting,
        };
        let seat = seat.or(mover).unwrap_or(0);
        let mut scene = table.scene(seat);
        let next_player = seats[mover.unwrap_or(0)].name;
        match stage {
            Stage::HandOver => {
                (scene.heading, scene.news) = (Some(format!("Pass the screen to {next_player}")), Vec::new())
            }
            Stage::Passing => scene.heading = Some(format!("Now it is {next_player}'s turn")),
            _ => {}
        }
        let is_shown = stage != Stage::HandOver;
        let game_in = |slot| self.game_view(open, slot).ok();
        let mut view = SaveView {
            save: open.key(),
            version: open.version(seat),
            moves: table.remote().map_or_else(|| table.moves(), |remote| remote.lines().len()),
            seat,
            name: seats[seat].name.to_string(),
            friend: table.opponent().map(|_| seats[1 - seat].name.to_string()),
            stage,
            is_shared,
            allows: table.allows(),
            game: if is_shown { game_in(scene.slot) } else { None },
            last: scene.last_slot.and_then(game_in),
            scene,
            awaits_computer: table.awaits_computer(),
            guard_ms: if seats.len() > 1 { GUARD_MS } else { 0 },
            log: if is_shown { table.log(LOG_MOVES) } else { Vec::new() },
            marks: open.marks(),
            replays: ReplayChoice::all(table),
            notice: None,
            trouble: open.trouble().map(text::sentence),
            store_error: open.trouble().cloned(),
            is_daily: false,
            daily_result: None,
            help_warning: None,
            restart_warning: None,
            invitation: None,
            outbox: None,
            can_set_aside: false,
            can_choose_name: self.can_choose_name(table, seat),
            rematch_token: None,
        };
        match &self.pass {
            Some(pass) => self.adapt_for_guest(&mut view, open, pass),
            None => self.add_for_owner(&mut view, open),
        }
        view
    }

    fn adapt_for_guest(&self, view: &mut SaveView, open: &Save<S>, pass: &Pass) {
        view.save = pass.key();
        view.allows.export = false;
        if view.scene.next.take().is_some() {
            view.rematch_token = self.rematch_token(open);
            if view.rematch_token.is_none() {
                view.scene.news.push("If your friend starts a rematch, it is offered here.".to_owned());
            }
        }
        // The cause names the host's files.
        view.trouble =
            view.store_error.take().map(|_| "Your host's computer cannot save just now.".to_owned());
    }

    fn add_for_owner(&self, view: &mut SaveView, open: &Save<S>) {
        let (storage, table) = (&self.service.storage, open.table());
        if view.game.as_ref().is_some_and(|game| !game.assisted) {
            view.help_warning = help_warning(storage, table.opponent().is_some());
        }
        if let Some(&seat) = table.seats_of(Occupant::Guest).first() {
            let invitation = self.service.invitation_view(table, seat, open.number());
            if view.stage == Stage::Waiting && invitation.link.is_none() {
                view.scene.heading = Some(format!("Waiting for {}", table.seats()[seat].name));
            }
            view.invitation = Some(invitation);
        }
        view.outbox = Outbox::of(open);
        if table.remote().is_some() && view.outbox.is_none() {
            view.scene.next = None;
        }
        view.can_set_aside = open.can_be_set_aside();
        if table.opponent().is_some() && table.status().is_over() {
            view.scene.news.extend(Rivalry::at(storage, open.listing()).map(|rivalry| rivalry.in_words()));
        }
        let Some(game) = table.solo() else { return };
        view.is_daily = open.listing().identity.is_daily;
        if view.is_daily && view.stage == Stage::Over {
            view.daily_result = Daily::result_of(storage, open.listing(), game);
        }
        if game.position() > 0 && view.stage != Stage::Over {
            let moves = text::count(game.position(), "move", "moves");
            view.restart_warning = Some(format!("This takes back your {moves}. Redo can play them again."));
        } else {
            view.scene.news.extend(open.notes().challenge.as_ref().map(|challenge| challenge.standing(game)));
        }
    }
}
