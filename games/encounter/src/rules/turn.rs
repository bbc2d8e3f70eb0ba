//! The phases of a turn, as one state machine.
//!
//! ```text
//! PlayerActs ──► ForeignActs ──► Reallocation ──► Finish
//!     │               │                            ▲  ▲
//!     └───────────────┴────────► Engagement ───────┘  │
//!                                    └──► Landing ────┘
//! ```

use fogbound_engine::{Name, ShortRng, Status};

use crate::rules::foreign::{Choice, Options};
use crate::rules::house::AreaId;
use crate::rules::legal_action::LegalAction;
use crate::rules::level::Scenario;
use crate::rules::position::Position;
use crate::rules::{engagement, foreign};
use crate::{AreaName, Engagement, Event, Qualities, Side, Stake, State};

#[derive(Clone, Copy, Debug)]
enum Phase {
    PlayerActs(LegalAction),
    /// The player's reallocation, if there is one, is still `pending`.
    ForeignActs {
        pending: Option<Qualities>,
    },
    Reallocation(Qualities),
    Engagement,
    Landing,
    Finish,
}

/// Plays one whole turn of a game that is not over, and tells of it in `events`, if there are any.
pub(crate) fn play(state: &mut State, action: LegalAction, mut events: Option<&mut Vec<Event>>) {
    let visible = &mut state.visible;
    visible.turn += 1;
    // With a stream for each turn, the seed is all the chance that a state has to keep.
    let rng = ShortRng::stream(state.seed, visible.turn.into());
    let mut turn = Turn {
        scenario: &visible.scenario,
        position: &mut visible.position,
        rng,
        events: events.as_deref_mut(),
    };

    let mut phase = Phase::PlayerActs(action);
    loop {
        phase = match phase {
            Phase::PlayerActs(action) => turn.player_acts(action),
            Phase::ForeignActs { pending } => turn.foreign_acts(pending),
            Phase::Reallocation(wanted) => turn.reallocate(wanted),
            Phase::Engagement => turn.engage(),
            Phase::Landing => turn.land(),
            Phase::Finish => break,
        };
    }
    if let Some(events) = events {
        events.extend(ending(state));
    }
}

fn ending(state: &State) -> Option<Event> {
    let view = state.view();
    let name = || view.foreign().name().clone();
    match (view.status(), view.defeated()) {
        (Status::Playing, _) => None,
        (_, Some(Side::Foreign)) => Some(Event::ForeignDefeated { name: name() }),
        (_, Some(Side::Player)) => Some(Event::PlayerDefeated { by: name() }),
        (_, None) => Some(Event::OutOfTurns),
    }
}

/// A turn under way. Each method plays one phase and names the next.
struct Turn<'a> {
    scenario: &'a Scenario,
    position: &'a mut Position,
    rng: ShortRng,
    events: Option<&'a mut Vec<Event>>,
}

impl Turn<'_> {
    fn player_acts(&mut self, action: LegalAction) -> Phase {
        match action {
            LegalAction::Wait => Phase::ForeignActs { pending: None },
            LegalAction::Reallocate(wanted) => Phase::ForeignActs { pending: Some(wanted) },
            LegalAction::Go(to) => {
                let from = std::mem::replace(&mut self.position.player.area, to);
                self.tell(|turn| Event::Moved { from: turn.name_of(from), to: turn.name_of(to) });
                if self.position.have_met() {
                    Phase::Engagement
                } else {
                    Phase::ForeignActs { pending: None }
                }
            }
        }
    }

    fn foreign_acts(&mut self, pending: Option<Qualities>) -> Phase {
        let Scenario { house, hunts, .. } = self.scenario;
        let standing = self.position.foreign;
        let options = Options::new(house, *hunts, *self.position);
        match options.draw(&mut self.rng) {
            Choice::Walk(to) => {
                self.position.foreign.area = to;
                self.tell(|turn| Event::ForeignMoved {
                    name: turn.foreign_name(),
                    from: turn.name_of(standing.area),
                    to: turn.name_of(to),
                    hunting: options.is_hunt(),
                });
            }
            Choice::Stay => {
                let after = foreign::reallocation(house, standing);
                self.position.foreign.qualities = after;
                self.tell(|turn| Event::ForeignStayed {
                    name: turn.foreign_name(),
                    area: turn.name_of(standing.area),
                    before: standing.qualities,
                    after,
                });
            }
        }
        if self.position.have_met() {
            if let Some(wanted) = pending {
                self.tell(|_| Event::ReallocationCancelled { wanted });
            }
            Phase::Engagement
        } else {
            pending.map_or(Phase::Finish, Phase::Reallocation)
        }
    }

    fn reallocate(&mut self, after: Qualities) -> Phase {
        let before = std::mem::replace(&mut self.position.player.qualities, after);
        self.tell(|_| Event::Reallocated { before, after });
        Phase::Finish
    }

    fn engage(&mut self) -> Phase {
        let Position { player, foreign } = *self.position;
        let favours = self.scenario.house.area(player.area).favours();
        let outcome = engagement::engage(player.qualities, foreign.qualities, favours);
        self.position.player.qualities = outcome.player;
        self.position.foreign.qualities = outcome.foreign;

        let stake = |before: Qualities, after| Stake { sum: before.sum_of(favours), before, after };
        self.tell(|turn| {
            Event::Engagement(Engagement {
                name: turn.foreign_name(),
                area: turn.name_of(player.area),
                favours,
                winner: outcome.winner,
                player: stake(player.qualities, outcome.player),
                foreign: stake(foreign.qualities, outcome.foreign),
            })
        });
        if self.position.defeated(self.scenario.defeat_at).is_some() { Phase::Finish } else { Phase::Landing }
    }

    fn land(&mut self) -> Phase {
        let from = self.position.player.area;
        let mut landings = engagement::landings(&self.scenario.house, from);
        let roll = self.rng.below(landings.len() as u32);
        let to = landings.nth(roll as usize).expect("the roll is below the count");
        self.position.player.area = to;
        self.tell(|turn| Event::Landed { from: turn.name_of(from), to: turn.name_of(to) });
        Phase::Finish
    }

    /// An event is made only if it is wanted, since sharing its names takes longer than the rules do.
    fn tell(&mut self, event: impl FnOnce(&Self) -> Event) {
        if let Some(events) = self.events.take() {
            events.push(event(self));
            self.events = Some(events);
        }
    }

    fn foreign_name(&self) -> Name {
        self.scenario.foreign.name.clone()
    }

    fn name_of(&self, area: AreaId) -> AreaName {
        self.scenario.house.area(area).name().clone()
    }
}
