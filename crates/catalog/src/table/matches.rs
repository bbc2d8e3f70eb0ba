//! A match of Battleship as a table.

use fogbound_battleship::{Battleship, Match};
use fogbound_engine::{Game, Name, Notation, Refusal, Session, Status};

use super::scene::{Scene, Standing, Standings};
use super::{Allows, Occupant, Order, Seat, Table};
use crate::any_session::AnySession;
use crate::host::Host;
use crate::position::Position;

/// How long an attack stays in view before the next player's ocean, and the same between computers.
const PAUSE_MS: u64 = 800;
const SHORT_PAUSE_MS: u64 = 120;
const ROUND_PAUSE_MS: u64 = 4000;

impl Table for Match {
    fn seats(&self) -> Vec<Seat<'_>> {
        let occupant = |is_computer| if is_computer { Occupant::Computer } else { Occupant::Local };
        self.terms()
            .seats
            .iter()
            .map(|seat| Seat { name: &seat.name, occupant: occupant(seat.computer) })
            .collect()
    }

    fn to_move(&self) -> Option<usize> {
        Some(self.round_and_seat(self.turn()?).1)
    }

    fn moves_of(&self, seat: usize) -> usize {
        self.turns().iter().filter(|&&slot| self.round_and_seat(slot).1 == seat).count()
    }

    fn status(&self) -> Status {
        Match::status(self)
    }

    fn allows(&self) -> Allows {
        Allows { help: false, export: true, onlookers: true }
    }

    fn apply(&mut self, seat: usize, order: &Order) -> Result<(), Refusal> {
        match order {
            Order::Play(_) if self.to_move().is_some_and(|mover| mover != seat) => {
                return Err(Refusal::new("it is not your turn"));
            }
            Order::Play(action) => self.play(action).map_err(Refusal::new)?,
            Order::Computer => self.play_computer().map_err(Refusal::new)?,
            Order::Export => self.note_export(),
            _ => return Err(Refusal::new("a match allows no hint, undo or heat map")),
        }
        Ok(())
    }

    fn rename(&mut self, seat: usize, name: Name) -> Result<(), Refusal> {
        Match::rename(self, seat, name).map_err(Refusal::new)
    }

    fn use_notation(&mut self, notation: Notation) {
        Match::use_notation(self, notation);
    }

    fn position(&self, slot: usize) -> Option<&dyn Position> {
        Some(self.games().get(slot)?)
    }

    fn label(&self, slot: usize) -> String {
        let (name, round) = (self.games()[slot].name(), self.round_and_seat(slot).0 + 1);
        match self.terms().rounds {
            1 => format!("{name}'s ocean"),
            rounds => format!("{name}'s ocean, round {round} of {rounds}"),
        }
    }

    fn replays(&self) -> Vec<usize> {
        (0..self.games().len()).filter(|&slot| slot == 0 || self.games()[slot].position() > 0).collect()
    }

    fn scene(&self, _: usize) -> Scene {
        // After the end, people would rather see their own ocean than the computer's.
        let last_by_person = self.turns().iter().copied().rfind(|&slot| !self.is_computers(slot));
        let slot = self.turn().or(last_by_person).unwrap_or(0);
        let name = self.games()[slot].name();
        let resignation = format!("{name}, resign the match? You give up all your rounds, and rank last.");
        let mut scene = Scene::new(&format!("{} match", Battleship::TITLE), Match::status(self), resignation);
        scene.slot = slot;
        scene.standings = Some(standings(self));
        if let Some(verdict) = Match::verdict(self) {
            scene.heading = Some(verdict);
            scene.next = Some("Rematch".to_owned());
            return scene;
        }
        scene.heading = Some(if self.is_computers(slot) {
            format!("{name} is aiming")
        } else {
            format!("{name}, it is your turn")
        });
        scene.last_slot = self.turns().last().copied().filter(|&last| last != slot);
        scene.pause_ms = pause_ms(self);
        scene.aim = round_result(self);
        if self.turns().is_empty() {
            scene
                .news
                .push("Each player has a fleet of their own to sink. The fewest attacks wins.".to_owned());
        }
        scene
    }

    fn log(&self, moves: usize) -> Vec<String> {
        self.story(moves)
    }

    fn verdict(&self) -> Option<String> {
        Match::verdict(self)
    }

    fn next(&self, host: &dyn Host, seed: Option<u64>) -> Result<Box<dyn Table>, Refusal> {
        let mut terms = self.terms().clone();
        terms.seed = seed.unwrap_or_else(|| host.draw_seed());
        Ok(Box::new(Self::new(terms, host.now()).map_err(Refusal::new)?))
    }

    fn duplicate(&self) -> Box<dyn Table> {
        Box::new(self.clone())
    }

    fn sessions(&self) -> Vec<&dyn AnySession> {
        self.games().iter().map(|game| game as &dyn AnySession).collect()
    }

    fn terms(&self) -> Option<String> {
        serde_json::to_string(Match::terms(self)).ok()
    }
}

fn standings(played: &Match) -> Standings {
    let line = |own: fogbound_battleship::Standing| Standing {
        name: played.terms().seats[own.seat].name.to_string(),
        rank: played.turn().is_none().then_some(own.rank),
        figures: vec![
            if own.resigned { "resigned".to_owned() } else { own.attacks.to_string() },
            own.afloat.to_string(),
        ],
    };
    Standings {
        columns: vec!["Attacks", "To sink"],
        lines: played.standings().into_iter().map(line).collect(),
    }
}

fn pause_ms(played: &Match) -> u64 {
    let plays_again = played.turn() == played.turns().last().copied() && !played.awaits_computer();
    let mut recent = played.turns().iter().rev().take(played.terms().seats.len());
    if played.turns().is_empty() || plays_again || !played.needs_people() {
        0
    } else if round_result(played).is_some() {
        ROUND_PAUSE_MS
    } else if played.awaits_computer() && recent.all(|&game| played.is_computers(game)) {
        SHORT_PAUSE_MS
    } else {
        PAUSE_MS
    }
}

/// How the round went, if the last move ended one and another follows.
fn round_result(played: &Match) -> Option<String> {
    let round_of = |game| played.round_and_seat(game).0;
    let round = round_of(*played.turns().last()?);
    let result = |game: &Session<Battleship>| match game.score() {
        Some(score) => format!("{} {score}", game.name()),
        None => format!("{} resigned", game.name()),
    };
    let games = played.games().chunks(played.terms().seats.len()).nth(round)?;
    (round_of(played.turn()?) > round).then(|| {
        format!("Round {} is over: {}.", round + 1, games.iter().map(result).collect::<Vec<_>>().join(", "))
    })
}
