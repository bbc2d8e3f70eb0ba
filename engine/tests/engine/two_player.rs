//! The kit for two players, on a toy game: each side hides a number, and then they guess in turn.

use std::fmt::{self, Display};
use std::num::ParseIntError;
use std::str::FromStr;

use fogbound_engine::two_player::Knowledge;
use fogbound_engine::two_player::conformance::check;
use fogbound_engine::{Rng, Side, Status, TwoPlayerGame, TwoPlayerSession};

const VIEW_LEAKS: u8 = 1;
const REFUSAL_LEAKS: u8 = 2;
const IGNORES_TURNS: u8 = 3;
const FORGETS_THE_GAME: u8 = 4;
const NUMBERS: u8 = 12;

#[derive(Clone, Debug)]
struct Guessing<const FAULT: u8 = 0>;

#[derive(Clone, Debug, PartialEq)]
struct State {
    hidden: [Option<u8>; 2],
    guesses: [Vec<u8>; 2],
    turn: Side,
}

#[derive(Clone, Copy, serde::Serialize)]
struct View<'a> {
    own: Option<u8>,
    guesses: &'a [u8],
    may_guess: bool,
    leak: Option<u8>,
}

/// A number below [`NUMBERS`] is a guess. From there on, it hides that much less.
#[derive(Clone, Debug, PartialEq)]
struct Number(u8);

impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Number {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("not now ({0:?})")]
struct NotNow(Option<u8>);

impl<const FAULT: u8> TwoPlayerGame for Guessing<FAULT> {
    const NAME: &'static str = "guessing";

    type Rules = ();
    type State = State;
    type Action = Number;
    type Event = bool;
    type Illegal = NotNow;
    type View<'a> = View<'a>;
    type Secrets = Option<u8>;

    fn start((): &(), turn: Side) -> State {
        State { hidden: [None; 2], guesses: Default::default(), turn }
    }

    fn to_move(state: &State) -> Option<Side> {
        let unhidden = Side::BOTH.into_iter().find(|side| state.hidden[side.index()].is_none());
        (Self::status(state, Side::One) == Status::Playing).then(|| unhidden.unwrap_or(state.turn))
    }

    fn view(state: &State, side: Side) -> View<'_> {
        View {
            own: state.hidden[side.index()],
            guesses: &state.guesses[side.index()],
            may_guess: !state.hidden.contains(&None) && Self::to_move(state) == Some(side),
            leak: state.hidden[side.other().index()].filter(|_| FAULT == VIEW_LEAKS).map(|number| number % 2),
        }
    }

    fn legal(view: View<'_>, actions: &mut Vec<Number>) {
        let is_legal = |number: &u8| match *number < NUMBERS {
            true => view.may_guess && !view.guesses.contains(number),
            false => view.own.is_none(),
        };
        actions.extend((0..2 * NUMBERS).filter(is_legal).map(Number));
    }

    fn apply(state: &mut State, side: Side, action: &Number, events: &mut Vec<bool>) -> Result<(), NotNow> {
        let (theirs, mut legal) = (state.hidden[side.other().index()], Vec::new());
        Self::legal(Self::view(state, side), &mut legal);
        if !legal.contains(action) && FAULT != IGNORES_TURNS {
            return Err(NotNow(theirs.filter(|_| FAULT == REFUSAL_LEAKS)));
        }
        if Self::is_secret(action) {
            state.hidden[side.index()] = Some(action.0 - NUMBERS);
        } else {
            state.guesses[side.index()].push(action.0);
            state.turn = side.other();
            events.push(theirs == Some(action.0));
        }
        Ok(())
    }

    fn status(state: &State, side: Side) -> Status {
        let has_won = |side: Side| {
            state.hidden[side.other().index()].is_some_and(|own| state.guesses[side.index()].contains(&own))
        };
        match (has_won(side), has_won(side.other())) {
            (true, _) => Status::Won,
            (_, true) => Status::Lost,
            _ => Status::Playing,
        }
    }

    fn reveal(state: &State, side: Side) -> Option<u8> {
        state.hidden[side.index()]
    }

    fn is_secret(action: &Number) -> bool {
        action.0 >= NUMBERS
    }

    fn guess_secret(view: View<'_>, rng: &mut Rng) -> Option<Number> {
        let open: Vec<_> = (0..NUMBERS).filter(|number| !view.guesses.contains(number)).collect();
        rng.pick(&open).map(|number| Number(number + NUMBERS))
    }

    fn resample(known: &Knowledge<'_, Self>, rng: &mut Rng) -> Option<TwoPlayerSession<Self>> {
        match FAULT {
            FORGETS_THE_GAME => Some(TwoPlayerSession::new(&(), Side::One)),
            _ => known.supposing(Self::guess_secret(known.view(), rng)?),
        }
    }
}

#[test]
fn a_sound_game_passes() {
    check::<Guessing>(&(), 20);
}

#[test]
#[should_panic = "depends on the other's secrets"]
fn one_leaked_bit_in_a_view_is_found() {
    check::<Guessing<VIEW_LEAKS>>(&(), 20);
}

#[test]
#[should_panic = "depends on the other's secrets"]
fn a_leak_in_a_refusal_is_found() {
    check::<Guessing<REFUSAL_LEAKS>>(&(), 20);
}

#[test]
#[should_panic = "out of turn"]
fn a_move_out_of_turn_is_found() {
    check::<Guessing<IGNORES_TURNS>>(&(), 20);
}

#[test]
#[should_panic = "a resampled game has another view"]
fn a_resampling_that_does_not_fit_is_found() {
    check::<Guessing<FORGETS_THE_GAME>>(&(), 20);
}

#[test]
fn secrets_are_held_back_until_a_side_resigns() {
    let (mut session, rng) = (TwoPlayerSession::<Guessing>::new(&(), Side::One), &mut Rng::new(0));
    session.play(Side::Two, "15", rng).unwrap();
    assert_eq!(session.secrets(Side::Two), None);
    session.play(Side::One, "resign", rng).unwrap();
    assert_eq!((session.secrets(Side::Two), session.status(Side::Two)), (Some(Some(3)), Status::Won));
    assert!(session.play(Side::One, "14", rng).is_err());
}
