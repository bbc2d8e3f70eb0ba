//! The duel: each side places a fleet, and the first to sink the other's wins.

pub(crate) mod action;
mod hiding;
pub(crate) mod opponent;
mod review;
pub(crate) mod rules;
pub(crate) mod terms;

use std::sync::Arc;

use fogbound_engine::{
    Budget, Move, Name, PlayError, Record, RecordError, Rng, Side, Status, TwoPlayerGame, TwoPlayerSession,
    text,
};

use crate::{
    BattleshipDuel, Chart, DuelAction, DuelIllegal, DuelTerms, Event, Level, Meeting, OceanError, Opponent,
    Report, Ship, SideView, Skill,
};

/// Why a duel did not begin or move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DuelError {
    /// Both players have this name.
    #[error("both players are called {}; choose another name", text::quote(.0.as_str()))]
    SameName(Name),
    /// A person has one of the computer's names.
    #[error("{} is the computer's name; choose another", text::quote(.0.as_str()))]
    ComputersName(Name),
    /// The fleet cannot be placed at random.
    #[error("this ocean is too crowded for a duel; make it larger, or the fleet smaller")]
    Crowded,
    /// The computer was asked to move out of turn.
    #[error("it is not the computer's turn")]
    NotComputers,
    /// The rules forbid the move.
    #[error(transparent)]
    Refused(#[from] PlayError<DuelIllegal>),
}

/// An attack that has been answered.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DuelAttack {
    /// The attacker.
    pub side: Side,
    /// What it did.
    pub event: Event,
}

/// A duel between two named players.
///
/// ```
/// use fogbound_battleship::{Duel, DuelTerms, Ocean, Opponent, Skill, Turns};
/// use fogbound_engine::{Rng, Side};
///
/// let names = ["Ann".parse()?, Skill::Easy.player_name()];
/// let ocean = Ocean::preset("small")?.into();
/// let mut duel = Duel::new(DuelTerms::new(ocean, Turns::Single, names, Opponent::Computer(Skill::Easy), 7), 0)?;
/// duel.play(Side::One, "place 0 0 h 2 0 h 4 0 v", &mut Rng::new(0))?;
/// while duel.awaits_computer() {
///     duel.play_computer(&[])?;
/// }
/// duel.play(Side::One, "3 4", &mut Rng::new(0))?;
/// assert_eq!(duel.view(Side::One).attacks.shots().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Duel {
    terms: DuelTerms,
    started: i64,
    assisted: bool,
    session: Box<TwoPlayerSession<BattleshipDuel>>,
}

impl Duel {
    /// The word for a duel in commands, lists and records.
    pub const NAME: &str = BattleshipDuel::NAME;
    /// The name that players see.
    pub const TITLE: &str = "Battleship duel";

    /// Starts a duel. `started` is in seconds since 1970-01-01 00:00 UTC.
    ///
    /// # Errors
    /// If the names clash, or the fleet is too crowded to place at random.
    pub fn new(terms: DuelTerms, started: i64) -> Result<Self, DuelError> {
        check_names(&terms)?;
        let fixed = vec![None; terms.ocean.ships().len()];
        Level::proof_of_room(terms.ocean.as_ref().clone(), &fixed, &Budget::unlimited())?;
        let session = TwoPlayerSession::new(&(Arc::clone(&terms.ocean), terms.turns), terms.first).into();
        Ok(Self { terms, started, assisted: false, session })
    }

    /// Opens a record by replaying every move in it.
    ///
    /// # Errors
    /// If it is of another game, or its terms or moves break the rules.
    pub fn from_record(record: &Record) -> Result<Self, RecordError> {
        if record.game != Self::NAME {
            return Err(RecordError::OtherGame(record.game.clone()));
        }
        if record.position != record.actions.len() {
            return Err(RecordError::Position { position: record.position, moves: record.actions.len() });
        }
        let terms: DuelTerms = serde_json::from_str(record.level.get())
            .map_err(|error| RecordError::Level(text::in_plain_words(&error.to_string())))?;
        let rules = (Arc::clone(&terms.ocean), terms.turns);
        let session = TwoPlayerSession::replay(&rules, terms.first, &record.actions)?.into();
        Ok(Self { terms, started: record.started, assisted: record.assisted, session })
    }

    /// The duel as data: its terms are the `level`, and its log is the `actions`. It holds both fleets.
    pub fn record(&self) -> Record {
        let terms = serde_json::value::to_raw_value(&self.terms).expect("terms are plain data");
        let mut record = Record::new(Self::NAME, terms);
        (record.name, record.started) = (self.terms.name(Side::One).clone(), self.started);
        record.actions = self.session.log().iter().map(ToString::to_string).collect();
        (record.position, record.assisted) = (record.actions.len(), self.assisted);
        record
    }

    /// What was agreed. Its seed determines the computer's fleet.
    pub fn terms(&self) -> &DuelTerms {
        &self.terms
    }

    /// The game itself.
    pub fn session(&self) -> &TwoPlayerSession<BattleshipDuel> {
        &self.session
    }

    /// What `side` may know.
    pub fn view(&self, side: Side) -> SideView<'_> {
        self.session.view(side)
    }

    /// Whether `side` has won or lost.
    pub fn status(&self, side: Side) -> Status {
        self.session.status(side)
    }

    /// Whether it has ended.
    pub fn is_over(&self) -> bool {
        self.session.to_move().is_none()
    }

    /// Whether `side` can place or attack now.
    pub fn may_move(&self, side: Side) -> bool {
        !self.is_over() && (self.view(side).fleet.is_empty() || self.view(side).attacks_left > 0)
    }

    /// Whether side one has had the chance to read the computer's fleet.
    pub fn is_assisted(&self) -> bool {
        self.assisted
    }

    /// Notes that the record is handed out. Before the end that counts as help.
    pub fn note_export(&mut self) {
        self.assisted |= !self.is_over();
    }

    /// Gives side two another name.
    ///
    /// # Errors
    /// If that clashes.
    pub fn rename_opponent(&mut self, name: Name) -> Result<(), DuelError> {
        let terms = DuelTerms { names: [self.terms.names[0].clone(), name], ..self.terms.clone() };
        check_names(&terms).map(|()| self.terms = terms)
    }

    /// Plays an action, or `resign`, from its text. `rng` draws the fleet of `place random`.
    ///
    /// # Errors
    /// If the rules forbid it. Nothing changes then.
    pub fn play(&mut self, side: Side, text: &str, rng: &mut Rng) -> Result<(), DuelError> {
        Ok(self.session.play(side, text, rng)?)
    }

    /// Makes all of `moves`, such as those of a salvo.
    ///
    /// # Errors
    /// If the rules forbid one. None is made then.
    pub fn make(&mut self, side: Side, moves: Vec<Move<DuelAction>>) -> Result<(), DuelError> {
        let mut session = self.session.clone();
        moves.into_iter().try_for_each(|next| session.make(side, next))?;
        self.session = session;
        Ok(())
    }

    /// Whether the computer has to place or attack.
    pub fn awaits_computer(&self) -> bool {
        matches!(self.terms.opponent, Opponent::Computer(_)) && self.may_move(Side::Two)
    }

    /// Places the computer's fleet, or makes its next attack or salvo. `earlier` is what it has seen of side one.
    ///
    /// # Errors
    /// If it is not the computer's turn.
    pub fn play_computer(&mut self, earlier: &[Meeting]) -> Result<(), DuelError> {
        match self.terms.opponent {
            Opponent::Computer(skill) if self.awaits_computer() => {
                let actions = skill.actions(self.view(Side::Two), earlier, self.terms.seed)?;
                self.make(Side::Two, actions.into_iter().map(Move::Action).collect())
            }
            _ => Err(DuelError::NotComputers),
        }
    }

    /// What the other side has learned of the player of `side`, once the duel has ended.
    pub fn meeting(&self, side: Side) -> Option<Meeting> {
        Some(Meeting::new(self.fleet(side)?, self.view(side).attacks.clone()))
    }

    /// The fleet of `side`, if it was placed and the duel has ended.
    pub fn fleet(&self, side: Side) -> Option<Level> {
        let placements: Vec<_> =
            self.session.secrets(side)?.ships.iter().map(|ship: &Ship| ship.placement).collect();
        (!placements.is_empty()).then(|| Level::of_layout(Arc::clone(&self.terms.ocean), &placements))
    }

    /// The attacks of both sides, in the order of their answers.
    pub fn attacks(&self) -> Vec<DuelAttack> {
        let log = self.session.log().iter();
        log.flat_map(|own| own.events.iter().map(|event| DuelAttack { side: own.side, event: event.clone() }))
            .collect()
    }

    /// The last `attacks` attacks in words, oldest first.
    pub fn story(&self, attacks: usize) -> Vec<String> {
        let all = self.attacks();
        let told = all[all.len().saturating_sub(attacks)..].iter();
        told.map(|attack| format!("{}: {}", self.terms.name(attack.side), attack.event)).collect()
    }

    /// Who won and how, once the duel has ended.
    pub fn verdict(&self) -> Option<String> {
        let winner = Side::BOTH.into_iter().find(|&side| self.status(side) == Status::Won)?;
        let [name, loser] = [winner, winner.other()].map(|side| self.terms.name(side));
        if self.session.resigned().is_some() {
            return Some(format!("{loser} resigned, so {name} wins."));
        }
        let view = self.view(winner);
        let attacks = text::count(view.attacks.shots().len(), "attack", "attacks");
        let afloat = text::count(view.fleet.iter().filter(|ship| !ship.is_sunk()).count(), "ship", "ships");
        Some(format!("{name} sank the whole fleet in {attacks}, and has {afloat} afloat."))
    }

    /// The chart of `side` as it was after so many `attacks` of both sides.
    pub fn chart_after(&self, side: Side, attacks: usize) -> Chart {
        let own = self.attacks().iter().take(attacks).filter(|attack| attack.side == side).count();
        let reports: Vec<Report> = self.view(side).attacks.reports().take(own).collect();
        Chart::after(&self.terms.ocean, &reports)
    }
}

impl Skill {
    /// What it does in `view`, where it may move: a fleet, an attack, or the rest of a salvo.
    ///
    /// # Errors
    /// If the fleet is too crowded to place.
    pub fn actions(
        self,
        view: SideView<'_>,
        earlier: &[Meeting],
        seed: u64,
    ) -> Result<Vec<DuelAction>, DuelError> {
        if view.fleet.is_empty() {
            return Ok(vec![DuelAction::placing(&self.place(view.attacks.ocean(), earlier, seed)?)]);
        }
        let salvo = self.attacks(view.attacks, view.pending.len() + view.attacks_left, earlier, seed);
        let rest = salvo.into_iter().filter(|square| !view.pending.contains(square));
        Ok(rest.take(view.attacks_left).map(DuelAction::Attack).collect())
    }
}

impl From<OceanError> for DuelError {
    fn from(_: OceanError) -> Self {
        Self::Crowded
    }
}

/// The record of wins goes by names, so each must stand for one player.
fn check_names(DuelTerms { names: [one, two], opponent, .. }: &DuelTerms) -> Result<(), DuelError> {
    let people = [one, two].into_iter().take(if let Opponent::Computer(_) = opponent { 1 } else { 2 });
    for name in people {
        if Skill::ALL.iter().any(|skill| skill.player_name().matches(name.as_str())) {
            return Err(DuelError::ComputersName(name.clone()));
        }
    }
    if one.matches(two.as_str()) { Err(DuelError::SameName(two.clone())) } else { Ok(()) }
}
