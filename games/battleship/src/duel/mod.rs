//! The duel: each side places a fleet, and the first to sink the other's wins.

pub(crate) mod action;
mod hiding;
pub(crate) mod opponent;
mod presentation;
pub(crate) mod rules;
mod stand_in;

use fogbound_engine::{
    Advisor, AdvisorCache, Appraisal, Budget, Notation, Scale, Side, Skill, TwoPlayerAdvisor,
    TwoPlayerSession, Versus,
};

use crate::advisor::appraise_in_salvo;
use crate::{Battleship, BattleshipDuel, DuelAction, DuelIllegal, DuelSkill, Level, Meeting, SideView};

/// A duel between two named players.
///
/// ```
/// use fogbound_battleship::{Duel, DuelRules, Ocean, Turns};
/// use fogbound_engine::{Opponent, Seating, Side};
///
/// let rules = DuelRules { ocean: Ocean::preset("small")?.into(), turns: Turns::Single };
/// let mut duel = Duel::new(rules, Seating::new(["Ann".parse()?, "Bo".parse()?], Opponent::Local, 7), 0)?;
/// duel.play(Side::One, "place 0 0 h 2 0 h 4 0 v")?;
/// duel.play(Side::Two, "place random")?;
/// let first = duel.seating().first;
/// duel.play(first, "3 4")?;
/// assert_eq!(duel.session().view(first).attacks.shots().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Duel = Versus<BattleshipDuel>;

/// The fleet of `side`, if it was placed and the duel has ended.
fn fleet_of(duel: &TwoPlayerSession<BattleshipDuel>, side: Side) -> Option<Level> {
    let placements: Vec<_> = duel.secrets(side)?.ships.iter().map(|ship| ship.placement).collect();
    (!placements.is_empty()).then(|| Level::of_layout(duel.view(side).attacks.ocean.clone(), &placements))
}

impl TwoPlayerAdvisor for BattleshipDuel {
    const SCALE: Scale = Battleship::SCALE;

    fn memory(skill: Skill) -> usize {
        if skill == Skill::Hard { Meeting::REMEMBERED } else { 0 }
    }

    fn choose(
        skill: Skill,
        view: SideView<'_>,
        earlier: &[TwoPlayerSession<Self>],
        seed: u64,
    ) -> Result<Vec<DuelAction>, DuelIllegal> {
        let meeting =
            |duel| Some(Meeting::new(fleet_of(duel, Side::One)?, duel.view(Side::One).attacks.clone()));
        let earlier: Vec<_> = earlier.iter().filter_map(meeting).collect();
        if view.fleet.is_empty() {
            let fleet =
                skill.place(view.attacks.ocean(), &earlier, seed).map_err(|_| DuelIllegal::Crowded)?;
            return Ok(vec![DuelAction::placing(&fleet)]);
        }
        let salvo = skill.attacks(view.attacks, view.pending.len() + view.attacks_left, &earlier, seed);
        let rest = salvo.into_iter().filter(|square| !view.pending.contains(square));
        Ok(rest.take(view.attacks_left).map(DuelAction::Attack).collect())
    }

    fn appraise(
        view: SideView<'_>,
        action: &DuelAction,
        turn: &[DuelAction],
        budget: &Budget<'_>,
        cache: &AdvisorCache,
        notation: Notation,
    ) -> Option<Appraisal<DuelAction>> {
        let square = action.square()?;
        let salvo: Vec<_> = turn.iter().filter_map(DuelAction::square).collect();
        let appraisal = if salvo.len() > 1 {
            appraise_in_salvo(view.attacks, square, &salvo, budget, cache, notation)
        } else {
            Battleship::appraise_within(view.attacks, &square, budget, cache, notation)
        };
        Some(appraisal?.map(DuelAction::Attack))
    }

    fn commentary(
        duel: &Duel,
        side: Side,
        budget: &Budget<'_>,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Vec<String> {
        hiding::hiding(duel, side, budget, go_on)
    }
}
