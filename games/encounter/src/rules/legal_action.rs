//! Checks an action before anything changes, so that a turn, once begun, cannot fail.

use fogbound_engine::text;

use crate::rules::house::AreaId;
use crate::{Action, AreaName, Points, Qualities, QualitiesError, Quality, View};

/// Why an action was refused. A refused action takes no turn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The house has no area of this name.
    #[error("there is no area {}", text::quote(.0.as_str()))]
    UnknownArea(AreaName),
    /// The player is in this area now.
    #[error("you are already in {}; use wait to stay", text::quote(.0.as_str()))]
    AlreadyThere(AreaName),
    /// The area does not adjoin the player's.
    #[error("no door leads from {} to {}", text::quote(.from.as_str()), text::quote(.to.as_str()))]
    NoDoor {
        /// Where the player is.
        from: AreaName,
        /// The area asked for.
        to: AreaName,
    },
    /// An `adjust` asked for more points than there are.
    #[error(transparent)]
    Adjustment(#[from] QualitiesError),
    /// A `set` gave this quality a value between 0 and the tolerance.
    #[error("{0} must be 0 or at least {tolerance}, not {1}", tolerance = Points::TOLERANCE)]
    BelowTolerance(Quality, Points),
    /// The values of a `set` do not add up to this, the player's sum.
    #[error("the five values must add up to your {0} points")]
    WrongSum(Points),
    /// The game has ended.
    #[error("the game is over")]
    Over,
}

/// An action that is known to be legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LegalAction {
    Go(AreaId),
    Wait,
    Reallocate(Qualities),
}

impl LegalAction {
    #[inline]
    pub(crate) fn new(view: View<'_>, action: &Action) -> Result<Self, Illegal> {
        if view.status().is_over() {
            return Err(Illegal::Over);
        }
        let present = view.player().qualities();
        Ok(match *action {
            Action::Go(ref name) => Self::Go(destination(view, name)?),
            Action::Wait => Self::Wait,
            Action::Adjust(quality, value) => Self::Reallocate(present.adjusted(quality, value)?),
            Action::Set(values) => Self::Reallocate(allocation(values, present.sum())?),
        })
    }
}

fn destination(view: View<'_>, name: &AreaName) -> Result<AreaId, Illegal> {
    let here = view.player().area();
    // The doors are few, and nearly always enough.
    if let Some(area) = here.doors().find(|area| area.name().matches_strictly(name.as_str())) {
        return Ok(area.id());
    }
    Err(match view.house().find(name.as_str()) {
        Some(area) if here.doors().any(|door| door == area) => return Ok(area.id()),
        None => Illegal::UnknownArea(name.clone()),
        Some(area) if area == here => Illegal::AlreadyThere(here.name().clone()),
        Some(area) => Illegal::NoDoor { from: here.name().clone(), to: area.name().clone() },
    })
}

fn allocation(values: [Points; 5], sum: Points) -> Result<Qualities, Illegal> {
    let too_small = Quality::ALL.into_iter().zip(values).find(|&(_, value)| value.stored() != value);
    if let Some((quality, value)) = too_small {
        return Err(Illegal::BelowTolerance(quality, value));
    }
    Qualities::new(values).ok().filter(|wanted| wanted.sum() == sum).ok_or(Illegal::WrongSum(sum))
}
