//! Whether a level that someone drew is fair.
//!
//! The generator may pass over a fair level, as it can draw another. An author must not be told that one is unfair.
//! So where the generator's safe players give up, these go on for as long as there is any hope.

mod scouts;

use std::fmt::{self, Display};

use fogbound_engine::{Budget, Game};

use crate::doubt::Doubt;
use crate::generator::fair::{ORDERS, Planner};
use crate::generator::safe_player::{Groundwork, SafePlayer};
use crate::{Direction, Level, MAX_AMOUNT, Planet};

/// How careful players fare on a level. They see only the view, enter only cells proved safe, and take no hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fairness {
    /// All of them win, and this much oxygen is enough.
    Fair(u32),
    /// Some win, but the others run out of oxygen. This much is enough for all.
    SomeRunOut(u32),
    /// They run out of oxygen. This much is enough.
    AllRunOut(u32),
    /// One of them gets to where only a guess or a hit is left.
    Cornered,
    /// It is proved that every win takes a guess or a hit.
    NoCarefulWay,
    /// The work ran out.
    Undecided,
}

impl Fairness {
    /// Plays `level` with eight careful players, each with its own way of breaking ties.
    pub fn of(level: &Level, budget: &Budget<'_>) -> Self {
        let (start, oxygen) = (Planet::start(level), level.map().oxygen());
        let runs = &budget.part(budget.left() / 4 * 3);
        let needs: Result<Vec<_>, _> = if Groundwork::max_work(start.view()) < runs.left() {
            let planner = Planner::new(start.view(), runs);
            ORDERS.iter().map(|order| oxygen_needed(level, &planner, order, runs)).collect()
        } else {
            Err(Self::Undecided)
        };
        let needs = match needs {
            Ok(needs) => needs,
            Err(_) if scouts::way(start, oxygen.saturating_sub(1), budget) == Err(Self::Cornered) => {
                return Self::NoCarefulWay;
            }
            Err(failure) => return failure,
        };
        let most = needs.iter().copied().fold(0, u32::max);
        if most <= oxygen {
            Self::Fair(most)
        } else if needs.iter().any(|&need| need <= oxygen) {
            Self::SomeRunOut(most)
        } else {
            Self::AllRunOut(most)
        }
    }

    /// `None` if that is not known.
    pub fn is_fair(self) -> Option<bool> {
        (self != Self::Undecided).then_some(matches!(self, Self::Fair(_)))
    }
}

impl Display for Fairness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fair(oxygen) => {
                write!(f, "it is fair: a careful player never guesses, and needs {oxygen} oxygen")
            }
            Self::SomeRunOut(oxygen) => write!(
                f,
                "it is not fair yet: some careful players win, but others run out of oxygen. With {oxygen} they all win"
            ),
            Self::AllRunOut(oxygen) => {
                write!(
                    f,
                    "it is not fair yet: the careful players that were tried run out of oxygen. With {oxygen} they all win"
                )
            }
            Self::Cornered => {
                f.write_str("it is not fair: some careful players get stuck, and must guess or take a hit")
            }
            Self::NoCarefulWay => f.write_str("it is not fair: it cannot be won without a guess or a hit"),
            Self::Undecided => {
                f.write_str("the check could not tell within its limit of work whether the map is fair")
            }
        }
    }
}

/// With the 1 that must be left on arrival. The error is [`Fairness::Cornered`] or [`Fairness::Undecided`].
fn oxygen_needed(
    level: &Level,
    planner: &Planner,
    order: &[Direction],
    budget: &Budget<'_>,
) -> Result<u32, Fairness> {
    let oxygen = level.map().oxygen();
    let with_plenty = run(level, MAX_AMOUNT, planner.clone(), order, budget);
    if with_plenty.is_ok_and(|needed| needed <= oxygen) {
        return with_plenty;
    }
    // A player who is short of oxygen passes over the long safe ways, and may find a shorter one.
    match run(level, oxygen, planner.clone(), order, budget) {
        Err(Fairness::Cornered) => with_plenty,
        outcome => outcome,
    }
}

fn run(
    level: &Level,
    oxygen: u32,
    mut planner: Planner,
    order: &[Direction],
    budget: &Budget<'_>,
) -> Result<u32, Fairness> {
    let mut state = Planet::start(level);
    state.visible.player.oxygen = oxygen as i32;
    // The rest of the scouts' way, from its end. It serves while the player waits for goblins to clear a path.
    let mut way = Vec::new();
    while !Planet::status(&state).is_over() {
        let view = state.view();
        let limit = view.player().oxygen as u32 - 1;
        let planned = planner.plan(view, order, limit, budget).map(|plan| plan.first);
        let player = SafePlayer::new(view, planner.groundwork.as_ref().expect("it has just planned"));
        let planned = planned.or_else(|| hopeful_step(&player, order, limit, budget));
        if budget.ran_out() {
            return Err(Fairness::Undecided);
        }
        if let Some(step) = planned {
            way = vec![step];
        } else if !way.last().is_some_and(|&step| is_proved_safe(&player, step)) {
            if !Doubt::within(&player, limit, budget).may_open_a_way() {
                return Err(Fairness::Cornered);
            }
            way = scouts::way(state.clone(), limit, budget)?;
        }
        let step = way.pop().expect("the player is not yet at the spaceship");
        Planet::apply(&mut state, &step, &mut Vec::new()).expect("a way keeps to walkable cells");
        if state.visible.player.hp < level.map().hp() as i32 {
            return Err(Fairness::Cornered);
        }
    }
    Planet::score(&state).ok_or(Fairness::Cornered)?;
    Ok(oxygen - state.visible.player.oxygen as u32 + 1)
}

/// A safe player reads a count only where it could then stay on proved ground. This trusts the count to open a way.
fn hopeful_step(
    player: &SafePlayer<'_>,
    order: &[Direction],
    limit: u32,
    budget: &Budget<'_>,
) -> Option<Direction> {
    player.search(order, limit, None, budget, &|pos, _| player.has_news(pos)).map(|plan| plan.first)
}

fn is_proved_safe(player: &SafePlayer<'_>, step: Direction) -> bool {
    player.view.map().walk(player.view.player().pos, step).is_some_and(|to| player.knowledge.is_safe(to))
}
