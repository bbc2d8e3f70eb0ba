//! The rules of the duel.
//!
//! Both sides place a fleet, in either order. Then they take turns, as [`Turns`] says. The attacks of a salvo are
//! held until its last, and are then answered in order. The first side to sink the other's fleet wins.

use std::sync::Arc;

use fogbound_engine::{Budget, Game, Rng, Side, Status, TwoPlayerGame};
use serde::{Deserialize, Serialize, Serializer};

use super::stand_in::{self, StandIn};
use crate::game::State;
use crate::rules::placement::Placement;
use crate::{
    Battleship, Chart, DuelAction, Event, Illegal, Level, Ocean, OceanError, Orientation, Secrets, Ship,
    Square, Turns,
};

/// Battleship for two.
#[derive(Clone, Copy, Debug)]
pub struct BattleshipDuel;

/// What the sides of a duel agree on. **This is a stored format.**
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DuelRules {
    /// The size, the fleet of each side, and what is announced.
    pub ocean: Arc<Ocean>,
    /// How long a turn is.
    pub turns: Turns,
}

impl DuelRules {
    /// Where the next ship can lie, once the first ships of the fleet have these `positions` on the ocean.
    pub fn open_positions(&self, positions: &[(Square, Orientation)]) -> Vec<(Square, Orientation)> {
        let ships = self.ocean.ships();
        let Some(next) = ships.get(positions.len()) else { return Vec::new() };
        let taken = ships.iter().zip(positions);
        let taken: Vec<_> =
            taken.map(|(ship, &(first, way))| Placement::new(first, way, ship.size())).collect();
        self.ocean
            .placements(next.size())
            .filter(|place| taken.iter().all(|&other| !place.comes_within(self.ocean.gap(), other)))
            .map(|place| (place.first, place.orientation()))
            .collect()
    }
}

/// A duel at one moment, both fleets included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DuelState {
    turns: Turns,
    /// The chart of a fleet that has not been placed.
    blank: Chart,
    /// For each side, its own fleet and the attacks on that.
    fleets: [Option<Fleet>; 2],
    attacker: Side,
    /// The squares of the attacker's salvo so far.
    pending: Vec<Square>,
    /// Whether those are a whole turn, which another device has yet to answer.
    awaits_answer: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Fleet {
    Here(State),
    Elsewhere(StandIn),
}

/// How far a duel has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DuelPhase {
    /// A fleet has still to be placed.
    Placing,
    /// Both have been.
    Firing,
}

/// All that one side of a duel may know.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SideView<'a> {
    /// How far the duel has come.
    pub phase: DuelPhase,
    /// The side's own ships. There are none until it has placed them.
    pub fleet: &'a [Ship],
    /// Its attacks that have been answered.
    pub attacks: &'a Chart,
    /// The other side's, as they were told to that side.
    pub incoming: &'a Chart,
    /// The squares of its salvo so far.
    pub pending: &'a [Square],
    /// How many attacks it has to make before the next answer. It is 0 while it waits.
    pub attacks_left: usize,
}

impl SideView<'_> {
    pub(super) fn afloat(&self) -> usize {
        afloat(self.fleet)
    }
}

fn afloat(ships: &[Ship]) -> usize {
    ships.iter().filter(|ship| !ship.is_sunk()).count()
}

/// Why a duel did not begin, or ignored an action.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DuelIllegal {
    /// The fleet cannot be placed at random.
    #[error("this ocean is too crowded for a duel; make it larger, or the fleet smaller")]
    Crowded,
    /// The side has no fleet yet.
    #[error(
        "place your fleet first: \"place random\", or \"place\" and then ROW COL h or ROW COL v for each ship"
    )]
    Unplaced,
    /// The side has a fleet already.
    #[error("your fleet has been placed already")]
    Placed,
    /// [`DuelAction::PlaceRandom`] was not settled.
    #[error("a record must give each ship's position")]
    Unsettled,
    /// There is not one position for each ship.
    #[error("the fleet needs {needed} positions, one for each ship, but this has {given}")]
    Positions {
        /// The ships in the fleet.
        needed: usize,
        /// The positions in the action.
        given: usize,
    },
    /// The ships do not fit where they were put.
    #[error(transparent)]
    Fleet(#[from] OceanError),
    /// The other side has to move.
    #[error("it is not your turn")]
    Turn,
    /// The square cannot be attacked.
    #[error(transparent)]
    Attack(#[from] Illegal),
    /// What another device has answered to it cannot be true.
    #[error("the answer to that attack cannot be true")]
    Answer,
}

impl DuelState {
    fn attacks_on(&self, side: Side) -> &Chart {
        match &self.fleets[side.index()] {
            Some(Fleet::Here(fleet)) => Battleship::view(fleet),
            Some(Fleet::Elsewhere(stand_in)) => &stand_in.chart,
            None => &self.blank,
        }
    }

    fn ships(&self, side: Side) -> &[Ship] {
        if let Some(Fleet::Here(fleet)) = &self.fleets[side.index()] { fleet.ships() } else { &[] }
    }

    fn unplaced(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.fleets[side.index()].is_none())
    }

    fn loser(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.attacks_on(side).stats().afloat() == 0)
    }

    fn attacks_left(&self, side: Side) -> usize {
        if side != self.attacker || self.awaits_answer || self.unplaced().is_some() || self.loser().is_some()
        {
            return 0;
        }
        let afloat = match &self.fleets[side.index()] {
            Some(Fleet::Elsewhere(stand_in)) => stand_in.afloat,
            _ => afloat(self.ships(side)),
        };
        match self.turns {
            Turns::Salvo => {
                afloat.min(self.attacks_on(side.other()).open_squares().count()) - self.pending.len()
            }
            Turns::Single | Turns::Again => 1,
        }
    }

    fn place(&mut self, side: Side, positions: &[(Square, Orientation)]) -> Result<(), DuelIllegal> {
        let ocean = self.blank.ocean();
        if self.fleets[side.index()].is_some() {
            return Err(DuelIllegal::Placed);
        }
        if positions.len() != ocean.ships().len() {
            return Err(DuelIllegal::Positions { needed: ocean.ships().len(), given: positions.len() });
        }
        let placements = ocean.ships().iter().zip(positions).map(|(class, &(first, way))| {
            let placement = ocean.contains(first).then(|| Placement::new(first, way, class.size()));
            placement.ok_or_else(|| OceanError::OffOcean(class.name().clone()))
        });
        let level = Level::of_placements(&self.blank.ocean, &placements.collect::<Result<Vec<_>, _>>()?)?;
        self.fleets[side.index()] = Some(Fleet::Here(Battleship::start(&level)));
        Ok(())
    }

    fn attack(&mut self, side: Side, square: Square, events: &mut Vec<Event>) -> Result<(), DuelIllegal> {
        let attacks_left = self.attacks_left(side);
        match attacks_left {
            0 if self.fleets[side.index()].is_none() => return Err(DuelIllegal::Unplaced),
            0 => return Err(DuelIllegal::Turn),
            _ if self.pending.contains(&square) => return Err(Illegal::Repeat(square).into()),
            _ => self.attacks_on(side.other()).check_target(square)?,
        }
        self.pending.push(square);
        if attacks_left > 1 {
            return Ok(());
        }
        match self.fleets[side.other().index()].as_mut().expect("attacks come after both fleets") {
            Fleet::Here(target) => {
                for square in &self.pending {
                    // It is refused only if the salvo has sunk the last ship already.
                    let _ = Battleship::apply(target, square, events);
                }
            }
            Fleet::Elsewhere(stand_in) => {
                let reports = stand_in.take(&self.pending, self.turns).inspect_err(|_| {
                    self.pending.pop();
                })?;
                self.awaits_answer = reports.is_empty();
                events.extend(reports.into_iter().map(|report| report.event(self.blank.ocean())));
            }
        }
        if self.awaits_answer {
            return Ok(());
        }
        self.pending.clear();
        if self.turns != Turns::Again || matches!(events.last(), Some(Event::Miss(_))) {
            self.attacker = side.other();
        }
        Ok(())
    }
}

impl TwoPlayerGame for BattleshipDuel {
    const NAME: &'static str = "duel";

    type Rules = DuelRules;
    type State = DuelState;
    type Action = DuelAction;
    type Event = Event;
    type Illegal = DuelIllegal;
    type View<'a> = SideView<'a>;
    type Secrets = Secrets;

    fn check_rules(DuelRules { ocean, .. }: &DuelRules) -> Result<(), DuelIllegal> {
        let room =
            Level::proof_of_room(Ocean::clone(ocean), &vec![None; ocean.ships().len()], &Budget::unlimited());
        room.map(drop).map_err(|_| DuelIllegal::Crowded)
    }

    fn start(DuelRules { ocean, turns }: &DuelRules, first: Side) -> DuelState {
        let blank = Chart::new(Arc::clone(ocean));
        DuelState {
            turns: *turns,
            blank,
            fleets: [None, None],
            attacker: first,
            pending: Vec::new(),
            awaits_answer: false,
        }
    }

    fn to_move(state: &DuelState) -> Option<Side> {
        let in_play = if state.awaits_answer { state.attacker.other() } else { state.attacker };
        state.loser().is_none().then(|| state.unplaced().unwrap_or(in_play))
    }

    fn view(state: &DuelState, side: Side) -> SideView<'_> {
        SideView {
            phase: if state.unplaced().is_some() { DuelPhase::Placing } else { DuelPhase::Firing },
            fleet: state.ships(side),
            attacks: state.attacks_on(side.other()),
            incoming: state.attacks_on(side),
            pending: if side == state.attacker { &state.pending } else { &[] },
            attacks_left: state.attacks_left(side),
        }
    }

    fn legal(view: SideView<'_>, actions: &mut Vec<DuelAction>) {
        if view.fleet.is_empty() {
            actions.push(DuelAction::PlaceRandom);
        } else if view.attacks_left > 0 {
            let open = view.attacks.open_squares().filter(|square| !view.pending.contains(square));
            actions.extend(open.map(DuelAction::Attack));
        }
    }

    fn settle(view: SideView<'_>, action: DuelAction, rng: &mut Rng) -> Result<DuelAction, DuelIllegal> {
        Ok(match action {
            DuelAction::PlaceRandom => {
                DuelAction::placing(&Level::random(view.attacks.ocean().clone(), rng)?)
            }
            settled => settled,
        })
    }

    fn apply(
        state: &mut DuelState,
        side: Side,
        action: &DuelAction,
        events: &mut Vec<Event>,
    ) -> Result<(), DuelIllegal> {
        match action {
            DuelAction::PlaceRandom => Err(DuelIllegal::Unsettled),
            DuelAction::Place(positions) => state.place(side, positions),
            &DuelAction::Attack(square) => state.attack(side, square, events),
            DuelAction::PlaceElsewhere(_) if state.fleets[side.index()].is_some() => Err(DuelIllegal::Placed),
            DuelAction::PlaceElsewhere(answers) => {
                state.fleets[side.index()] =
                    Some(Fleet::Elsewhere(StandIn::new(state.blank.clone(), answers)));
                Ok(())
            }
        }
    }

    fn status(state: &DuelState, side: Side) -> Status {
        match state.loser() {
            None => Status::Playing,
            Some(loser) if loser == side => Status::Lost,
            Some(_) => Status::Won,
        }
    }

    fn reveal(state: &DuelState, side: Side) -> Secrets {
        Secrets { ships: state.ships(side).to_vec() }
    }

    fn is_secret(action: &DuelAction) -> bool {
        !matches!(action, DuelAction::Attack(_))
    }

    fn guess_secret(view: SideView<'_>, rng: &mut Rng) -> Option<DuelAction> {
        Level::fitting(view.attacks, rng).as_ref().map(DuelAction::placing)
    }

    fn stand_in(answers: &[String]) -> Option<DuelAction> {
        Some(DuelAction::PlaceElsewhere(answers.to_vec()))
    }

    fn answer(rules: &DuelRules, view: SideView<'_>, events: &[Event]) -> String {
        stand_in::answer(view, events.len(), rules.turns)
    }
}

impl Serialize for SideView<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a, Shots> {
            phase: DuelPhase,
            fleet: &'a [Ship],
            #[serde(flatten)]
            attacks: &'a Chart,
            incoming: Shots,
            pending: &'a [Square],
            attacks_left: usize,
        }
        let &Self { phase, fleet, attacks, incoming, pending, attacks_left } = self;
        Json { phase, fleet, attacks, incoming: incoming.shots_json(), pending, attacks_left }
            .serialize(serializer)
    }
}
