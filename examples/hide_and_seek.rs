//! A whole game for two: each side hides in one of nine rooms, and then they search in turn. The first to find the
//! other wins. `cargo run --example hide_and_seek` lets the computer play both sides.

use std::fmt::{self, Display};
use std::str::FromStr;

use fogbound_engine::{
    Advice, AdvisorCache, Appraisal, Budget, Notation, Opponent, Refusal, Rng, Scale, Seating, Side, Skill,
    Status, TwoPlayerAdvisor, TwoPlayerGame, TwoPlayerPresentation, TwoPlayerSession, Versus, text,
};
use serde::{Deserialize, Serialize};

const ROOMS: std::ops::RangeInclusive<u8> = 1..=9;

#[derive(Clone, Debug)]
struct HideAndSeek;

/// There is nothing to agree on.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Rules {}

#[derive(Clone, Debug, PartialEq)]
struct State {
    hidden: [Option<u8>; 2],
    searched: [Vec<u8>; 2],
    seeker: Side,
}

#[derive(Clone, Copy, Serialize)]
struct View<'a> {
    own_room: Option<u8>,
    searched: &'a [u8],
    may_search: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Hide(u8),
    Search(u8),
}

impl Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hide(room) => write!(f, "hide {room}"),
            Self::Search(room) => write!(f, "search {room}"),
        }
    }
}

impl FromStr for Action {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let mut all = ROOMS.flat_map(|room| [Self::Hide(room), Self::Search(room)]);
        all.find(|action| action.to_string().eq_ignore_ascii_case(typed)).ok_or_else(|| {
            Refusal::new(format!("{} is not \"hide\" or \"search\" and a room", text::quote(typed)))
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", content = "room", rename_all = "lowercase")]
enum Event {
    Empty(u8),
    Found(u8),
}

fn legal(view: View<'_>) -> Vec<Action> {
    match view.own_room {
        None => ROOMS.map(Action::Hide).collect(),
        Some(_) if view.may_search => {
            ROOMS.filter(|room| !view.searched.contains(room)).map(Action::Search).collect()
        }
        Some(_) => Vec::new(),
    }
}

impl TwoPlayerGame for HideAndSeek {
    const NAME: &'static str = "hiding";

    type Rules = Rules;
    type State = State;
    type Action = Action;
    type Event = Event;
    type Illegal = Refusal;
    type View<'a> = View<'a>;
    type Secrets = Option<u8>;

    fn start(_: &Rules, seeker: Side) -> State {
        State { hidden: [None; 2], searched: Default::default(), seeker }
    }

    fn to_move(state: &State) -> Option<Side> {
        let in_the_open = Side::BOTH.into_iter().find(|side| state.hidden[side.index()].is_none());
        (Self::status(state, Side::One) == Status::Playing).then(|| in_the_open.unwrap_or(state.seeker))
    }

    fn view(state: &State, side: Side) -> View<'_> {
        let may_search = !state.hidden.contains(&None) && Self::to_move(state) == Some(side);
        View { own_room: state.hidden[side.index()], searched: &state.searched[side.index()], may_search }
    }

    fn legal(view: View<'_>, actions: &mut Vec<Action>) {
        actions.extend(legal(view));
    }

    fn apply(state: &mut State, side: Side, action: &Action, events: &mut Vec<Event>) -> Result<(), Refusal> {
        if !legal(Self::view(state, side)).contains(action) {
            return Err(Refusal::new(format!("you cannot {action} now")));
        }
        match *action {
            Action::Hide(room) => state.hidden[side.index()] = Some(room),
            Action::Search(room) => {
                let is_there = state.hidden[side.other().index()] == Some(room);
                events.push(if is_there { Event::Found(room) } else { Event::Empty(room) });
                state.searched[side.index()].push(room);
                state.seeker = side.other();
            }
        }
        Ok(())
    }

    fn status(state: &State, side: Side) -> Status {
        let is_found = |side: Side| {
            state.hidden[side.index()]
                .is_some_and(|room| state.searched[side.other().index()].contains(&room))
        };
        match (is_found(side.other()), is_found(side)) {
            (true, _) => Status::Won,
            (_, true) => Status::Lost,
            _ => Status::Playing,
        }
    }

    fn reveal(state: &State, side: Side) -> Option<u8> {
        state.hidden[side.index()]
    }

    fn is_secret(action: &Action) -> bool {
        matches!(action, Action::Hide(_))
    }

    fn guess_secret(view: View<'_>, rng: &mut Rng) -> Option<Action> {
        let unsearched: Vec<_> = ROOMS.filter(|room| !view.searched.contains(room)).collect();
        rng.pick(&unsearched).copied().map(Action::Hide)
    }
}

impl TwoPlayerAdvisor for HideAndSeek {
    const SCALE: Scale = Scale::new("chance of a find", 0.05, 0.15);

    fn choose(
        _: Skill,
        view: View<'_>,
        _: &[TwoPlayerSession<Self>],
        seed: u64,
    ) -> Result<Vec<Action>, Refusal> {
        let rng = &mut Rng::stream(seed, view.searched.len() as u64 + u64::from(view.may_search));
        rng.pick(&legal(view))
            .map(|&action| vec![action])
            .ok_or_else(|| Refusal::new("there is nothing to do"))
    }

    fn appraise(
        view: View<'_>,
        &action: &Action,
        _: &[Action],
        _: &Budget<'_>,
        _: &AdvisorCache,
        _: Notation,
    ) -> Option<Appraisal<Action>> {
        let (rooms, advice) = (legal(view).len(), Advice::new(action, "No room is likelier.".to_owned()));
        let chance = 1.0 / rooms as f64;
        Some(Appraisal::new(advice, chance, chance, format!("The chance was 1 in {rooms}.")))
    }
}

impl TwoPlayerPresentation for HideAndSeek {
    const TITLE: &'static str = "Hide and seek";
    const RULES: &'static [&'static str] =
        &["Hide in a room. Then search in turn, until one finds the other."];

    fn narrate(events: &[Event], _: Notation) -> String {
        let sentence = |event: &Event| match event {
            Event::Empty(room) => format!("Room {room} is empty."),
            Event::Found(room) => format!("Found in room {room}!"),
        };
        events.iter().map(sentence).collect::<Vec<_>>().join(" ")
    }
}

fn new_game(opponent: Opponent, seed: u64) -> Result<Versus<HideAndSeek>, Box<dyn std::error::Error>> {
    let other = if let Opponent::Computer(skill) = opponent { skill.player_name() } else { "Bo".parse()? };
    Ok(Versus::new(Rules {}, Seating::new(["Ann".parse()?, other], opponent, seed), 0)?)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = new_game(Opponent::Local, 1)?;
    while let Some(side) = game.session().to_move() {
        game.play_by_skill(side, Skill::Normal, side.index() as u64)?;
    }
    println!("{}\n{}", game.verdict().unwrap_or_default(), game.record().to_json());
    Ok(())
}

#[cfg(test)]
mod tests {
    use fogbound_app::{Hosting, Job, Origin, Stage};
    use fogbound_catalog::{Bot, EntryForTwo, Order};
    use fogbound_store::Store;
    use serde_json::Value;

    use super::*;

    #[test]
    fn it_conforms() {
        fogbound_engine::two_player::conformance::check::<HideAndSeek>(&Rules {}, 50);
    }

    #[test]
    fn it_is_saved_resumed_played_by_a_guest_and_replayed() {
        fogbound_catalog::register(EntryForTwo::of::<HideAndSeek>());
        let folder = tempfile::tempdir().unwrap();
        // Each request goes to a new program, so all that it finds comes from the file.
        let hosting = Hosting { url: "http://127.0.0.1:1/".into(), command: String::new() };
        let program = || Store::in_folder(folder.path()).service().with_guests(hosting.clone());
        let game = new_game(Opponent::Guest, 1).unwrap();
        let first = game.seating().first.index();
        let link = program().sit_down(game.into(), Origin::Drawn).unwrap().invitation.unwrap().link.unwrap();
        let play = |seat: usize, action: &str| {
            let service = program();
            let table = if seat == 0 {
                service.table("1")
            } else {
                service.guest(&format!("{}-{:032}", link.rsplit('/').next().unwrap(), 1)).unwrap()
            };
            table.order(&table.show(None).unwrap().version, &Order::Play(action.into())).unwrap()
        };
        play(1, "hide 4");
        play(0, "hide 4");
        assert_eq!(play(first, "search 1").stage, Stage::Waiting);
        assert!(program().table("1").replay(1).is_err());
        assert_eq!(play(1 - first, "search 4").scene.heading.unwrap(), "You win");

        let replay = program().table("1").replay(first).unwrap();
        assert!(replay.step(0).next_told.unwrap().starts_with("Room 1 is empty."));
        assert_eq!(replay.review().run(&|| true).unwrap().moves[0].reviewed.remark, "The chance was 1 in 9.");
        assert_eq!(program().saves(0, 9).unwrap().saves[0].title, "Hide and seek against Bo");
        assert_eq!(program().rivalries().unwrap()[0].wins, first as u64);
        assert_eq!(program().go_on("1").unwrap().stage, Stage::Moving);
    }

    #[test]
    fn a_bot_plays_it_against_the_computer() {
        let mut bot = Bot::against_computer(new_game(Opponent::Computer(Skill::Easy), 2).unwrap().into(), 2);
        let mut position: Value = serde_json::from_str(&bot.opening()).unwrap();
        while let Some(action) = position["legal"][0].as_str() {
            assert!(position.get("secrets").is_none());
            position = serde_json::from_str(&bot.answer(action).unwrap()).unwrap();
        }
        assert!(position["status"] != "playing" && position["secrets"].is_u64(), "{position}");
        assert!(bot.answer("record").unwrap().contains("1 hide 1"));
    }
}
