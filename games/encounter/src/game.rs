//! Encounter as a game of the engine.

use fogbound_engine::{FileError, Game, LevelError, Preset, Rng, Score, Status, text};
use serde::Serialize;
use ts_rs::TS;

use crate::formats::parse;
use crate::generator::presets;
use crate::rules::legal_action::LegalAction;
use crate::rules::{allocations, turn};
use crate::{Action, Engagement, Event, Illegal, Level, Side, State, View};

/// The rules of Encounter.
#[derive(Clone, Copy, Debug)]
pub struct Encounter;

/// What the player could not see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Secrets {
    /// The seed of all the game's chance. It is a string in JSON.
    #[serde(with = "fogbound_engine::seed_as_string")]
    #[ts(type = "string")]
    pub seed: u64,
}

impl Encounter {
    /// [`Game::apply`] without the events, which is faster.
    ///
    /// # Errors
    /// If the action is illegal or the game has ended. Nothing changes then.
    pub fn apply_silently(state: &mut State, action: &Action) -> Result<(), Illegal> {
        let legal = LegalAction::new(state.view(), action)?;
        turn::play(state, legal, None);
        Ok(())
    }
}

impl Game for Encounter {
    const NAME: &'static str = "encounter";
    const TITLE: &'static str = "Encounter";
    const SUMMARY: &'static str =
        "Shift your points between five qualities, and meet your foe where you are the stronger.";
    const PRESETS: &'static [Preset] = presets::PRESETS;
    const DEFAULT_PRESET: &'static str = "normal";
    const LISTS_EVERY_ACTION: bool = false;

    type Level = Level;
    type State = State;
    type Action = Action;
    type Event = Event;
    type Illegal = Illegal;
    type View<'a> = View<'a>;
    type Secrets = Secrets;

    fn generate(preset: &str, seed: u64) -> Result<Level, LevelError> {
        if let Some(lesson) = presets::lesson(preset) {
            return Ok(lesson);
        }
        let draft =
            presets::draft(preset, seed).ok_or_else(|| LevelError::unknown_preset(Self::PRESETS, preset))?;
        draft.check(seed).map_err(|fault| LevelError::Impossible(fault.cause))
    }

    fn parse(text: &str, seed: u64) -> Result<Level, FileError> {
        parse::level(text, seed)
    }

    fn start(level: &Level) -> State {
        State::new(level)
    }

    fn apply(state: &mut State, action: &Action, events: &mut Vec<Event>) -> Result<(), Illegal> {
        let legal = LegalAction::new(state.view(), action)?;
        turn::play(state, legal, Some(events));
        Ok(())
    }

    fn narrate(events: &[Event]) -> String {
        let is_own = |event: &Event| {
            matches!(
                event,
                Event::Moved { .. } | Event::Reallocated { .. } | Event::ReallocationCancelled { .. }
            )
        };
        let waiting = (!events.is_empty() && !events.iter().any(is_own)).then(|| "You wait.".to_owned());
        waiting.into_iter().chain(events.iter().map(ToString::to_string)).collect::<Vec<_>>().join(" ")
    }

    fn ending(view: View<'_>, events: &[Event]) -> Option<String> {
        let (name, line) = (view.foreign().name(), view.defeat_at());
        let [yours, his] = [view.player(), view.foreign()].map(|figure| figure.qualities().sum());
        let last_blow = events.iter().find_map(Event::engagement);
        Some(match (view.defeated(), last_blow) {
            (Some(Side::Foreign), _) => {
                format!("You brought {name} down to {his} points, and {line} or less is defeat.")
            }
            (Some(Side::Player), Some(Engagement { area, player, foreign, .. })) => format!(
                "{name} was stronger in the {area}, {} to your {}. That left you {yours} points, and {line} or less is defeat.",
                foreign.sum, player.sum
            ),
            _ => format!(
                "Your turns ran out. {name} still had {his} points, and you had to bring him down to {line}."
            ),
        })
    }

    fn legal(view: View<'_>, actions: &mut Vec<Action>) {
        if view.status().is_over() {
            return;
        }
        actions.extend(view.player().area().doors().map(|area| Action::Go(area.name().clone())));
        actions.push(Action::Wait);
        let (present, first_allocation) = (view.player().qualities(), actions.len());
        for allocation in allocations::useful(view.house(), view.defeat_at(), present) {
            let action = Action::Set(allocation.values());
            if allocation != present && !actions[first_allocation..].contains(&action) {
                actions.push(action);
            }
        }
    }

    fn status(state: &State) -> Status {
        state.view().status()
    }

    fn view(state: &State) -> View<'_> {
        state.view()
    }

    fn setting<'a>(view: Self::View<'a>) -> impl Serialize + 'a {
        view.scenario()
    }

    fn score(state: &State) -> Option<Score> {
        let turns = state.view().turn();
        (Self::status(state) == Status::Won)
            .then(|| Score::new(-i64::from(turns), text::count(turns, "turn", "turns")))
    }

    fn reveal(state: &State) -> Secrets {
        Secrets { seed: state.seed }
    }

    fn resample(view: View<'_>, rng: &mut Rng) -> Option<State> {
        Some(view.supposing(rng.next_u64()))
    }
}
