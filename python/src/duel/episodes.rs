//! Duels as the episodes of an environment.

use std::borrow::Cow;
use std::sync::Arc;

use fogbound_battleship::{Battleship, BattleshipDuel, DuelAction, Ocean};
use fogbound_engine::{BuiltInPlayer, Move, Opponent, Rng, Side, Skill, Status, Strategy, Versus};
use pyo3::PyResult;

use super::planes::{self, Berth, Numbered};
use super::play::{computer_action, score};
use super::terms::{Terms, choose};
use crate::environment::{Ending, Environment, reward_for_winning};
use crate::errors;
use crate::tasks::{Observation, Shape};

/// The opponent's name when the agent plays both sides.
pub(super) const SELF_PLAY: &str = "self";
/// No other chance in a duel uses it.
const SEARCHER_STREAM: u64 = 1 << 63;

/// Who plays side two.
#[derive(Clone)]
enum Rival {
    Agent,
    Computer(Skill),
    /// A player of Battleship for one, with a random fleet.
    Searcher(Arc<Strategy<Battleship>>),
}

#[derive(Clone)]
pub(crate) struct Duels {
    pub(super) terms: Terms,
    pub(super) is_placing: bool,
    rival: Rival,
    /// A duel with no moves, whose rules have been checked.
    blank: Versus<BattleshipDuel>,
    shape: Shape,
}

#[derive(Clone)]
pub(crate) struct Episode {
    pub(super) duel: Versus<BattleshipDuel>,
    /// The ships that the side to move has placed. The duel gets them when the fleet is whole.
    pub(super) berths: Vec<Berth>,
    /// Whether the rival won before the agent's first step. That step then ends the episode, whatever its action.
    is_lost_unplayed: bool,
}

impl From<Versus<BattleshipDuel>> for Episode {
    fn from(duel: Versus<BattleshipDuel>) -> Self {
        Self { duel, berths: Vec::new(), is_lost_unplayed: false }
    }
}

impl Episode {
    fn ocean(&self) -> &Ocean {
        &self.duel.rules().ocean
    }

    fn is_placing(&self, side: Side) -> bool {
        let session = self.duel.session();
        session.view(side).fleet.is_empty() && session.to_move() == Some(side)
    }

    fn open_berths(&self) -> Vec<Berth> {
        self.duel.rules().open_positions(&self.berths)
    }

    pub(super) fn observe(&self, side: Side, mut out: Observation<'_>) {
        let session = self.duel.session();
        let is_placing = self.is_placing(side);
        let berths = if is_placing { &self.berths[..] } else { &[] };
        planes::observe(session.view(side), berths, !session.is_over(), &mut out);
        out.status[0] = side.index() as f32;
        if is_placing {
            self.open_berths()
                .into_iter()
                .for_each(|berth| out.mask[planes::berth_number(self.ocean(), berth)] = 1);
        }
        if self.is_lost_unplayed {
            out.mask.fill(1);
        }
    }

    /// Plays an action for `side`, and tells whether it was legal.
    pub(super) fn act(&mut self, side: Side, number: usize) -> bool {
        match planes::action(self.ocean(), number) {
            Numbered::Attack(square) => {
                self.duel.make(side, Move::Action(DuelAction::Attack(square))).is_ok()
            }
            Numbered::Ship(berth) if self.is_placing(side) && self.open_berths().contains(&berth) => {
                self.berths.push(berth);
                if self.berths.len() == self.ocean().ships().len() {
                    let fleet = DuelAction::Place(std::mem::take(&mut self.berths));
                    self.duel.make(side, Move::Action(fleet)).expect("each ship had room");
                } else if self.open_berths().is_empty() {
                    self.resign(side);
                }
                true
            }
            Numbered::Ship(_) => false,
        }
    }

    pub(super) fn resign(&mut self, side: Side) {
        self.duel.make(side, Move::Resign).expect("the duel is in play");
    }

    /// The number of what the computer would do for the side to move.
    pub(super) fn computer_number(&self, skill: Skill) -> PyResult<usize> {
        match computer_action(&self.duel, skill)? {
            DuelAction::Attack(square) => Ok(self.ocean().index(square)),
            DuelAction::Place(fleet) => {
                // The agent's earlier ships may lie where the computer would have put this one.
                let open = self.open_berths();
                let wanted = fleet[self.berths.len()];
                let berth = if open.contains(&wanted) { wanted } else { open[0] };
                Ok(planes::berth_number(self.ocean(), berth))
            }
            _ => Err(errors::value("the computer's action has no number")),
        }
    }

    pub(super) fn ending(&self, side: Side) -> Ending {
        Ending::new(self.duel.session().status(side), score(&self.duel, side))
    }
}

impl Duels {
    pub(crate) fn new(terms: Terms, is_placing: bool, opponent: &str) -> PyResult<Self> {
        let mut names = vec![SELF_PLAY];
        names.extend(Skill::ALL.iter().map(|skill| skill.name()));
        names.extend(BuiltInPlayer::<Battleship>::names());
        let name = choose("opponent", opponent, &names, |name| name)?;
        let (rival, blank) = if let Some(&skill) = Skill::ALL.iter().find(|skill| skill.name() == name) {
            let blank = terms.begin_against(skill.player_name().as_str(), Opponent::Computer(skill), 0)?;
            (Rival::Computer(skill), blank)
        } else if let Some(strategy) = BuiltInPlayer::<Battleship>::strategy(name) {
            (Rival::Searcher(Arc::new(strategy)), terms.begin_against(name, Opponent::Local, 0)?)
        } else {
            (Rival::Agent, terms.begin(0)?)
        };
        let shape = planes::shape(&blank.rules().ocean, is_placing);
        Ok(Self { terms, is_placing, rival, blank, shape })
    }

    /// A new duel. An agent that has none of the `fleets`, and does not place its own, gets a random one.
    pub(super) fn begin(&self, seed: u64, fleets: [Option<&str>; 2]) -> PyResult<Episode> {
        let mut duel = self.blank.with_seed(seed, fogbound_catalog::now());
        for (side, fleet) in Side::BOTH.into_iter().zip(fleets) {
            let is_agent = side == Side::One || matches!(self.rival, Rival::Agent);
            match fleet {
                Some(fleet) => duel.play(side, fleet).map_err(errors::illegal)?,
                None if is_agent && !self.is_placing => {
                    duel.play(side, "place random").map_err(errors::level)?
                }
                None => {}
            }
        }
        self.let_rival_play(&mut duel)?;
        Ok(Episode { is_lost_unplayed: duel.session().is_over(), ..duel.into() })
    }

    fn let_rival_play(&self, duel: &mut Versus<BattleshipDuel>) -> PyResult<()> {
        while duel.session().to_move() == Some(Side::Two) {
            match &self.rival {
                Rival::Agent => break,
                &Rival::Computer(skill) => {
                    duel.play_by_skill(Side::Two, skill, duel.seating().seed).map_err(errors::level)?;
                }
                Rival::Searcher(strategy) => search(duel, strategy)?,
            }
        }
        Ok(())
    }

    fn agent(&self, episode: &Episode) -> Side {
        if !matches!(self.rival, Rival::Agent) {
            return Side::One;
        }
        // The end is told to the side that brought it about.
        let session = episode.duel.session();
        session.to_move().or_else(|| Some(session.log().last()?.side)).unwrap_or(Side::One)
    }
}

/// Makes one move for side two.
fn search(duel: &mut Versus<BattleshipDuel>, strategy: &Strategy<Battleship>) -> PyResult<()> {
    let session = duel.session();
    let view = session.view(Side::Two);
    if view.fleet.is_empty() {
        return duel.play(Side::Two, "place random").map_err(errors::level);
    }
    let rng = &mut Rng::stream(duel.seating().seed, SEARCHER_STREAM + session.log().len() as u64);
    let attack = match strategy(view.attacks, rng) {
        Some(square) if !view.pending.contains(&square) => DuelAction::Attack(square),
        // It knows nothing of salvos, so it may choose a square twice.
        _ => rng.pick(&session.legal(Side::Two)).expect("the side to move has an action").clone(),
    };
    duel.make(Side::Two, Move::Action(attack)).map_err(errors::illegal)
}

impl Environment for Duels {
    type State = Episode;
    type Event = ();

    const IS_DUEL: bool = true;

    fn shape(&self) -> &Shape {
        &self.shape
    }

    fn draw(&self, seed: u64, episode: u64) -> u64 {
        Rng::stream(seed, episode).next_u64()
    }

    fn start(&self, level_seed: u64) -> PyResult<Cow<'_, Episode>> {
        self.begin(level_seed, [None; 2]).map(Cow::Owned)
    }

    fn observe(&self, episode: &Episode, out: Observation<'_>) {
        episode.observe(self.agent(episode), out);
    }

    fn play(
        &self,
        episode: &mut Episode,
        number: usize,
        _: &mut Vec<()>,
        out: Observation<'_>,
    ) -> PyResult<Status> {
        let side = self.agent(episode);
        episode.is_lost_unplayed = false;
        episode.act(side, number);
        self.let_rival_play(&mut episode.duel)?;
        self.observe(episode, out);
        Ok(episode.duel.session().status(side))
    }

    fn reward(status: Status, is_legal: bool) -> f64 {
        reward_for_winning(status, is_legal)
    }

    fn ending(&self, episode: &Episode) -> Ending {
        episode.ending(self.agent(episode))
    }

    fn render(&self, episode: &Episode) -> String {
        planes::render(episode.duel.session().view(self.agent(episode)))
    }

    fn duel(&self, episode: &Episode) -> Option<super::Duel> {
        Some(super::Duel::of(self.clone(), episode.clone()))
    }
}
