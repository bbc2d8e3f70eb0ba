//! A game for two as a table.

use std::sync::Arc;

use fogbound_engine::two_player::LoggedMove;
use fogbound_engine::{
    Letter, Move, Name, Notation, Opponent, Pact, Record, Refusal, Remote, Seating, Side, Status,
    TwoPlayerGame, TwoPlayerPresentation, Versus,
};
use serde_json::value::RawValue;

use super::scene::Scene;
use super::{Allows, GameProgress, Occupant, Order, Seat, Table};
use crate::any_session::AnySession;
use crate::host::Host;
use crate::position::{Position, json};
use crate::side::SidePosition;

/// How long an answer stays in view before the computer's move.
const PAUSE_MS: u64 = 700;

/// A [`Versus`], with the position of each side.
#[derive(Clone, Debug)]
pub struct VersusTable<G: TwoPlayerGame>([SidePosition<G>; 2]);

impl<G: TwoPlayerPresentation> From<Versus<G>> for VersusTable<G> {
    fn from(game: Versus<G>) -> Self {
        let game = Arc::new(game);
        Self(Side::BOTH.map(|side| SidePosition { game: Arc::clone(&game), side }))
    }
}

impl<G: TwoPlayerPresentation> From<Versus<G>> for Box<dyn Table> {
    fn from(game: Versus<G>) -> Self {
        Box::new(VersusTable::from(game))
    }
}

impl<G: TwoPlayerPresentation> VersusTable<G> {
    /// A new game against a device that keeps its own secret.
    ///
    /// # Errors
    /// If the names clash, or the rules cannot be played.
    pub fn apart(
        rules: G::Rules,
        names: [Name; 2],
        is_inviter: bool,
        host: &dyn Host,
    ) -> Result<Self, Refusal> {
        let game = Versus::new(rules, Seating::new(names, Opponent::Remote, host.draw_secret()), host.now())?;
        Ok(game.apart(draw_pact(is_inviter, true, host))?.into())
    }

    /// The game itself, with the secrets of both sides.
    pub fn game(&self) -> &Versus<G> {
        &self.0[0].game
    }

    /// Works on a copy, so that a refusal in the middle of a salvo changes nothing.
    fn change(&mut self, work: impl FnOnce(&mut Versus<G>) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let mut game = self.game().clone();
        work(&mut game)?;
        *self = game.into();
        Ok(())
    }

    fn is_shared(&self) -> bool {
        self.game().seating().opponent == Opponent::Local
    }
}

fn draw_pact(is_inviter: bool, is_tossed: bool, host: &dyn Host) -> Pact {
    Pact { is_inviter, is_tossed, salt: host.draw_token(), coin: host.draw_token() }
}

impl<G: TwoPlayerPresentation> Table for VersusTable<G> {
    fn seats(&self) -> Vec<Seat<'_>> {
        let [one, two] = &self.game().seating().names;
        let occupant = match self.game().seating().opponent {
            Opponent::Local => Occupant::Local,
            Opponent::Guest => Occupant::Guest,
            Opponent::Remote => Occupant::Remote,
            Opponent::Computer(_) => Occupant::Computer,
        };
        vec![Seat { name: one, occupant: Occupant::Local }, Seat { name: two, occupant }]
    }

    fn to_move(&self) -> Option<usize> {
        self.game().session().to_move().map(Side::index)
    }

    fn may_move(&self, seat: usize) -> bool {
        self.game().session().may_move(Side::BOTH[seat])
    }

    fn moves_of(&self, seat: usize) -> usize {
        self.game().session().moves_of(Side::BOTH[seat]).count()
    }

    fn status(&self) -> Status {
        if self.game().awaits_proof() { Status::Playing } else { self.0[0].status() }
    }

    fn allows(&self) -> Allows {
        let is_over = self.game().session().is_over();
        Allows {
            help: false,
            export: is_over || self.game().seating().computer().is_some(),
            onlookers: is_over,
        }
    }

    fn apply(&mut self, seat: usize, order: &Order) -> Result<(), Refusal> {
        let seating = self.game().seating();
        match (order, seating.computer()) {
            (Order::Play(actions), _) => self.change(|game| {
                actions.trim().split('\n').try_for_each(|action| game.play(Side::BOTH[seat], action))
            }),
            (Order::Computer, Some(skill)) if self.may_move(1) => {
                self.change(|game| game.play_by_skill(Side::Two, skill, game.seating().seed))
            }
            (Order::Computer, _) => Err(Refusal::new("it is not the computer's turn")),
            (Order::Export, _) if self.allows().export => self.change(|game| {
                game.note_export();
                Ok(())
            }),
            (Order::Export, _) => Err(Refusal::new(
                "a game between two people can be exported when it has ended, as the file shows the secrets of both",
            )),
            _ => Err(Refusal::new("a game for two allows no hint or undo")),
        }
    }

    fn rename(&mut self, seat: usize, name: Name) -> Result<(), Refusal> {
        self.change(|game| game.rename(Side::BOTH[seat], name))
    }

    fn use_notation(&mut self, notation: Notation) {
        if notation != self.game().notation() {
            let mut game = self.game().clone();
            game.use_notation(notation);
            *self = game.into();
        }
    }

    fn memory(&self) -> usize {
        self.game().memory()
    }

    fn remember(&mut self, earlier: &[Box<dyn Table>]) {
        let mut game = self.game().clone();
        let earlier = earlier.iter().filter_map(|table| table.downcast::<Self>());
        game.remember(earlier.map(|table| table.game().session().clone()).collect());
        *self = game.into();
    }

    fn remote(&self) -> Option<&Remote> {
        self.game().remote()
    }

    fn receive(&mut self, letter: &Letter) -> Result<(), Refusal> {
        self.change(|game| game.receive(letter))
    }

    fn rules(&self) -> Option<Box<RawValue>> {
        Some(json(self.game().rules()))
    }

    fn position(&self, slot: usize) -> Option<&dyn Position> {
        Some(self.0.get(slot)?)
    }

    fn label(&self, slot: usize) -> String {
        let players = format!("{} against {}", self.0[slot].name(), self.0[1 - slot].name());
        match G::variant(self.game().rules()) {
            Some(variant) => format!("{players} · {variant}"),
            None => players,
        }
    }

    fn replays(&self) -> Vec<usize> {
        let is_unknown = self.remote().is_some() && !self.game().is_proved();
        if is_unknown || self.game().seating().computer().is_some() { vec![0] } else { vec![0, 1] }
    }

    fn scene(&self, seat: usize) -> Scene {
        let (game, side) = (self.game(), Side::BOTH[seat]);
        let (session, seating) = (game.session(), game.seating());
        let (name, other) = (seating.name(side), seating.name(side.other()));
        let mut scene =
            Scene::new(G::TITLE, session.status(side), format!("{name}, resign and lose this game?"));
        scene.slot = seat;
        if let Some(verdict) = game.verdict() {
            scene.heading = Some(match session.winner() {
                _ if game.awaits_proof() && session.resigned() == Some(side) => {
                    "You have resigned".to_owned()
                }
                _ if game.awaits_proof() => format!("{other} claims the win"),
                Some(winner) if winner == side && !self.is_shared() => "You win".to_owned(),
                Some(winner) => format!("{} wins", seating.name(winner)),
                None => "A draw".to_owned(),
            });
            if self.is_shared() {
                scene.status = Status::Won;
            }
            scene.news.push(verdict);
            if game.is_proved() && self.moves_of(0) > 1 {
                scene.news.push(format!("{}'s answers were all true.", seating.name(Side::Two)));
            }
            // Two devices agree on who starts a rematch only if they know who started this game.
            scene.next = game.first().map(|_| "Rematch".to_owned());
            return scene;
        }
        scene.heading = Some(G::heading(session.view(side), self.is_shared().then_some(name), other));
        let is_unanswered = |last: &LoggedMove<G::Action, G::Event>| {
            last.side == side && last.events.is_empty() && !last.played.action().is_some_and(G::is_secret)
        };
        let awaits_answer = !self.may_move(seat) && session.log().last().is_some_and(is_unanswered);
        for (mover, events) in
            session.last_turns().into_iter().filter(|turn| !(awaits_answer && turn.0 == side))
        {
            let told = G::narrate(&events, game.notation());
            scene.news.push(if mover == side { format!("You: {told}") } else { format!("{other}: {told}") });
        }
        if awaits_answer {
            scene.news.push(format!("You have moved. The answer comes from {other}'s device."));
        }
        if let (Some(first), []) = (game.first(), &scene.news[..]) {
            scene.news.push(if first == side {
                "You go first.".to_owned()
            } else {
                format!("{other} goes first.")
            });
        }
        if seating.computer().is_some() && self.may_move(1) {
            scene.pause_ms = PAUSE_MS;
        }
        scene
    }

    fn log(&self, moves: usize) -> Vec<String> {
        let (game, log) = (self.game(), self.game().session().log());
        let mut lines = Vec::new();
        for logged in &log[log.len().saturating_sub(moves)..] {
            let name = game.seating().name(logged.side);
            let told = logged.events.chunks(1).map(|event| G::narrate(event, game.notation()));
            lines.extend(told.map(|told| format!("{name}: {told}")));
            if logged.played == Move::Resign {
                lines.push(format!("{name} resigns."));
            }
        }
        lines
    }

    fn verdict(&self) -> Option<String> {
        self.game().verdict()
    }

    fn next(&self, host: &dyn Host, seed: Option<u64>) -> Result<Box<dyn Table>, Refusal> {
        self.game().first().ok_or_else(|| Refusal::new("this game never began, so it has no rematch"))?;
        let next = self.game().rematch(seed.unwrap_or_else(|| host.draw_secret()), host.now());
        match self.remote() {
            Some(remote) => Ok(next.apart(draw_pact(remote.pact().is_inviter, false, host))?.into()),
            None => Ok(next.into()),
        }
    }

    fn duplicate(&self) -> Box<dyn Table> {
        Box::new(self.clone())
    }

    fn sessions(&self) -> Vec<&dyn AnySession> {
        Vec::new()
    }

    fn preset(&self) -> Option<&'static str> {
        G::preset(self.game().rules())
    }

    fn is_assisted(&self) -> bool {
        self.game().is_assisted()
    }

    fn records(&self) -> Vec<Record> {
        vec![self.game().record()]
    }

    fn progress(&self, kept: &[usize]) -> Vec<GameProgress> {
        let (game, kept) = (self.game(), kept[0]);
        let position = game.session().log().len();
        vec![GameProgress { kept, added: game.lines_from(kept), position, assisted: game.is_assisted() }]
    }
}
