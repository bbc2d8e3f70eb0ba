//! Why the forecast may not come true. What rests on it must then not be told as a fact.

use fogbound_engine::Budget;

use crate::generator::forecast::Rehearsal;
use crate::generator::safe_player::SafePlayer;
use crate::{Event, Obstacle, Verdict};

/// What could make the coming rounds differ from the forecast.
#[derive(Clone, Copy, Default)]
pub(crate) struct Doubt {
    /// A goblin will step where a trap may lie, and the forecast knows no traps.
    goblin_may_die: bool,
    /// One goblin holds up another, which would go elsewhere without it.
    goblins_meet: bool,
    /// The forecast, or the work, ends too soon.
    is_too_far: bool,
}

impl Doubt {
    /// For so many `rounds` from now.
    pub(crate) fn within(player: &SafePlayer<'_>, rounds: u32, budget: &Budget<'_>) -> Self {
        let mut doubt = Self { is_too_far: !player.forecast.covers(rounds), ..Self::default() };
        if player.view.goblins().is_empty() {
            return doubt;
        }
        budget.charge(player.view.map().grid().area() as u64 / 2 + 2 * player.view.clues().len() as u64);
        let mut rehearsal = Rehearsal::new(player.view);
        for _ in 0..rounds {
            if budget.spend(Rehearsal::work_per_round(player.view)).is_none() {
                doubt.is_too_far = true;
                break;
            }
            for event in rehearsal.play_round() {
                match *event {
                    Event::GoblinMoved { to, .. } if player.knowledge.verdict(to) != Verdict::Safe => {
                        doubt.goblin_may_die = true;
                    }
                    Event::GoblinBlocked { by: Obstacle::Goblin, .. } => doubt.goblins_meet = true,
                    _ => {}
                }
            }
            if rehearsal.goblins_repeat().is_some() {
                break;
            }
        }
        doubt
    }

    /// Why harm that is foreseen may never come, as a sentence.
    pub(crate) fn about_harm(self) -> Option<&'static str> {
        if self.goblin_may_die {
            return Some("That may change, as a goblin is heading for ground that may hold a trap.");
        }
        if self.goblins_meet {
            return Some("That may change, as goblins stand in each other's way.");
        }
        self.is_too_far.then_some("That may change, as the forecast does not reach far enough.")
    }

    /// Whether waiting could bring a harmless way where none is foreseen.
    pub(crate) fn may_open_a_way(self) -> bool {
        self.is_too_far || self.goblin_may_die
    }

    /// Whether a way that looks harmless may not be.
    pub(crate) fn may_close_a_way(self) -> bool {
        self.is_too_far || self.goblin_may_die && self.goblins_meet
    }
}
