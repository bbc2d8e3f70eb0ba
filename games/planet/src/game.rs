//! Strange Planet as a game of the engine.

use fogbound_engine::{FileError, Game, LevelError, Preset, Rng, Score, Status};
use serde::Serialize;
use ts_rs::TS;

use crate::rules::engine::Engine;
use crate::{Direction, Event, Level, MAX_AMOUNT, Player, Pos, State, Trap, View, advisor};

/// The rules of Strange Planet.
#[derive(Clone, Copy, Debug)]
pub struct Planet;

/// Why a move was refused. A refused move costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// It leads off the map.
    #[error("that move leads off the map")]
    OffMap,
    /// It leads into this mountain.
    #[error("there is a mountain at {0}")]
    Mountain(Pos),
    /// It leads into this volcano.
    #[error("there is a volcano at {0}")]
    Volcano(Pos),
    /// The game has ended.
    #[error("the game is over")]
    Over,
}

/// What the player could not see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Secrets {
    /// Every trap that the level had, the sprung ones too, row by row.
    pub traps: Vec<Trap>,
}

/// More than any amount of oxygen.
pub(crate) const MERIT_OF_ONE_HP: i64 = MAX_AMOUNT as i64 + 1;

impl Game for Planet {
    const NAME: &'static str = "planet";
    const TITLE: &'static str = "Strange Planet";
    const SUMMARY: &'static str =
        "Reach your spaceship past goblins, traps and volcanoes before the oxygen runs out.";
    const PRESETS: &'static [Preset] = &[
        Preset::seeded("easy", "A short walk, with oxygen to spare"),
        Preset::seeded("normal", "Patrols, a volcano, and traps that take some thought"),
        Preset::seeded("hard", "A long crossing, where haste is fatal"),
        Preset::seeded("tricky", "One HP and room to explore: read every count"),
        Preset::seeded("expert", "One HP, and no way through until you compare counts"),
        Preset::fixed("lesson-1", "First steps: reach the spaceship before the oxygen runs out"),
        Preset::fixed("lesson-2", "Swamps: leaving one takes twice the oxygen"),
        Preset::fixed("lesson-3", "A goblin: watch its route and keep out of its way"),
        Preset::fixed("lesson-4", "Timing: you cannot wait, but you can step back"),
        Preset::fixed("lesson-5", "A volcano: pass it between eruptions"),
        Preset::fixed("lesson-6", "Traps: a count of 0 clears all eight neighbours"),
        Preset::fixed("lesson-7", "Deduction: compare counts to find the safe cell"),
        Preset::fixed("lesson-8", "The crossing: everything at once"),
    ];
    const DEFAULT_PRESET: &'static str = "normal";

    type Level = Level;
    type State = State;
    type Action = Direction;
    type Event = Event;
    type Illegal = Illegal;
    type View<'a> = View<'a>;
    type Secrets = Secrets;

    fn generate(preset: &str, seed: u64) -> Result<Level, LevelError> {
        Level::generate(preset, seed, None)
    }

    fn parse(text: &str, _seed: u64) -> Result<Level, FileError> {
        text.parse()
    }

    fn start(level: &Level) -> State {
        State::new(level)
    }

    fn apply(state: &mut State, direction: &Direction, events: &mut Vec<Event>) -> Result<(), Illegal> {
        Engine::new(state, events).play_round(*direction)
    }

    fn narrate(events: &[Event]) -> String {
        crate::rules::event::narrate(events)
    }

    fn ending(view: View<'_>, events: &[Event]) -> Option<String> {
        Some(crate::ending::explain(view, events))
    }

    fn legal(view: View<'_>, actions: &mut Vec<Direction>) {
        if !view.status().is_over() {
            let open = |&direction: &Direction| view.map().walk(view.player().pos, direction).is_some();
            actions.extend(Direction::ALL.into_iter().filter(open));
        }
    }

    fn status(state: &State) -> Status {
        state.view().status()
    }

    fn view(state: &State) -> View<'_> {
        state.view()
    }

    fn setting<'a>(view: Self::View<'a>) -> impl Serialize + 'a {
        view.map()
    }

    fn score(state: &State) -> Option<Score> {
        let Player { hp, oxygen, .. } = state.visible.player;
        let merit = i64::from(hp) * MERIT_OF_ONE_HP + i64::from(oxygen);
        (Self::status(state) == Status::Won).then(|| Score::new(merit, format!("{hp} HP, {oxygen} oxygen")))
    }

    fn reveal(state: &State) -> Secrets {
        let mut traps = state.traps.clone();
        traps.extend(state.visible.sprung.iter().map(|trap| trap.pos()));
        Secrets { traps: traps.iter().map(Trap).collect() }
    }

    fn resample(view: View<'_>, rng: &mut Rng) -> Option<State> {
        advisor::draw_traps(view, rng).map(|traps| view.supposing(traps))
    }
}
