//! Sounding, a whole game in one file, to go with `docs/adding-a-game.md`.
//!
//! A wreck lies from 1 to 100 fathoms deep. Each sounding tells whether it is deeper or shallower than the
//! depth tried, and there is time for seven.
//!
//! `cargo run --example sounding` lets the advisor play, and `cargo test --example sounding` runs the
//! conformance kit.

use std::fmt::{self, Display};

use fogbound_engine::{
    Advice, Advisor, Appraisal, FileError, Game, LevelError, Presentation, Preset, Rng, Scale, Score,
    Session, Status, text,
};
use serde::{Deserialize, Serialize};

const DEEPEST: u32 = 100;
const SOUNDINGS: u32 = 7;

struct Sounding;

/// Every way to make one goes through `try_from`, so a record cannot hold a level that breaks the rules.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
struct Depth(u32);

impl TryFrom<u32> for Depth {
    type Error = String;

    fn try_from(fathoms: u32) -> Result<Self, String> {
        match fathoms {
            1..=DEEPEST => Ok(Self(fathoms)),
            _ => Err(format!("the wreck must lie from 1 to {DEEPEST} fathoms deep")),
        }
    }
}

/// All that the player knows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Log {
    least: u32,
    most: u32,
    soundings: u32,
    found: bool,
}

impl Log {
    fn status(self) -> Status {
        match (self.found, self.soundings) {
            (true, _) => Status::Won,
            (false, SOUNDINGS) => Status::Lost,
            (false, _) => Status::Playing,
        }
    }

    fn check(self, depth: u32) -> Result<(), Illegal> {
        if self.status().is_over() {
            Err(Illegal::Over)
        } else if (self.least..=self.most).contains(&depth) {
            Ok(())
        } else {
            Err(Illegal::RuledOut(depth))
        }
    }

    /// The depths that may be left after sounding `depth`.
    fn left_at_worst(self, depth: u32) -> u32 {
        (depth - self.least).max(self.most - depth)
    }
}

#[derive(Clone, Debug, PartialEq)]
struct State {
    log: Log,
    wreck: Depth,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Event {
    Deeper,
    Shallower,
    Found,
}

impl Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Deeper => "The wreck lies deeper.",
            Self::Shallower => "The wreck lies shallower.",
            Self::Found => "You have found the wreck!",
        })
    }
}

#[derive(Debug, thiserror::Error)]
enum Illegal {
    #[error("the wreck cannot lie at {0} fathoms")]
    RuledOut(u32),
    #[error("the game is over")]
    Over,
}

impl Game for Sounding {
    const NAME: &'static str = "sounding";
    const TITLE: &'static str = "Sounding";
    const SUMMARY: &'static str = "Find the depth of a wreck in seven soundings.";
    const PRESETS: &'static [Preset] = &[Preset::seeded("open-sea", "Up to 100 fathoms")];
    const DEFAULT_PRESET: &'static str = "open-sea";

    type Level = Depth;
    type State = State;
    type Action = u32;
    type Event = Event;
    type Illegal = Illegal;
    type View<'a> = Log;
    type Secrets = Depth;

    fn generate(preset: &str, seed: u64) -> Result<Depth, LevelError> {
        Preset::find(Self::PRESETS, preset)?;
        Depth::try_from(Rng::new(seed).between(1, DEEPEST)).map_err(LevelError::Impossible)
    }

    fn parse(file: &str, _seed: u64) -> Result<Depth, FileError> {
        let line = text::lines(file).next().ok_or_else(|| FileError::whole("the file is empty"))?;
        Depth::try_from(line.whole_number(line.content(), "the depth")?).map_err(|cause| line.error(cause))
    }

    fn start(&wreck: &Depth) -> State {
        State { log: Log { least: 1, most: DEEPEST, soundings: 0, found: false }, wreck }
    }

    fn apply(State { log, wreck }: &mut State, &depth: &u32, events: &mut Vec<Event>) -> Result<(), Illegal> {
        log.check(depth)?;
        log.soundings += 1;
        let event;
        (log.least, log.most, event) = match wreck.0.cmp(&depth) {
            std::cmp::Ordering::Greater => (depth + 1, log.most, Event::Deeper),
            std::cmp::Ordering::Less => (log.least, depth - 1, Event::Shallower),
            std::cmp::Ordering::Equal => (depth, depth, Event::Found),
        };
        log.found = event == Event::Found;
        events.push(event);
        Ok(())
    }

    fn legal(log: Log, actions: &mut Vec<u32>) {
        actions.extend((log.least..=log.most).filter(|&depth| log.check(depth).is_ok()));
    }

    fn status(state: &State) -> Status {
        state.log.status()
    }

    fn view(state: &State) -> Log {
        state.log
    }

    fn setting<'a>(_: Self::View<'a>) -> impl Serialize + 'a {
        serde_json::json!({ "deepest": DEEPEST, "soundings": SOUNDINGS })
    }

    fn score(state: &State) -> Option<Score> {
        let Log { soundings, found, .. } = state.log;
        found.then(|| Score::new(-i64::from(soundings), text::count(soundings, "sounding", "soundings")))
    }

    fn reveal(state: &State) -> Depth {
        state.wreck
    }

    fn resample(log: Log, rng: &mut Rng) -> Option<State> {
        Some(State { log, wreck: Depth::try_from(rng.between(log.least, log.most)).ok()? })
    }
}

impl Advisor for Sounding {
    const SCALE: Scale = Scale::new("depths left", 2.0, 10.0);

    fn advise(log: Log) -> Option<Advice<u32>> {
        let middle = log.least.midpoint(log.most);
        log.check(middle).ok()?;
        Some(Advice::new(middle, format!("{middle} is halfway from {} to {}.", log.least, log.most)))
    }

    fn appraise(log: Log, &depth: &u32) -> Option<Appraisal<u32>> {
        log.check(depth).ok()?;
        let advice = Self::advise(log)?;
        let [advised, played] = [advice.action, depth].map(|depth| log.left_at_worst(depth));
        let remark = format!("That could leave {}.", text::count(played, "depth", "depths"));
        Some(Appraisal::new(advice, -f64::from(advised), -f64::from(played), remark))
    }
}

impl Presentation for Sounding {
    const RULES: &'static [&'static str] =
        &["Try a depth, and learn whether the wreck is deeper or shallower."];

    fn in_words(depth: &u32) -> String {
        format!("sound {depth} fathoms")
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Session::<Sounding>::generate("open-sea", 1)?;
    while let Some(advice) = game.hint() {
        println!("{} {}", advice.why, Sounding::narrate(game.apply(advice.action)?));
    }
    println!("{}", game.record().to_json());
    Ok(())
}

#[cfg(test)]
mod tests {
    use fogbound_engine::conformance;

    use super::*;

    #[test]
    fn it_conforms() {
        assert_eq!(conformance::check::<Sounding>(0..100), Ok(()));
    }

    #[test]
    fn its_advisor_conforms_and_finds_every_wreck() {
        for fathoms in 1..=DEEPEST {
            let level = Sounding::parse(&fathoms.to_string(), 0).unwrap();
            assert_eq!(conformance::check_advisor::<Sounding>(&level, fathoms.into()), Ok(()));
            let mut game = Session::<Sounding>::new(level);
            while let Some(advice) = game.hint() {
                game.apply(advice.action).unwrap();
            }
            assert_eq!(game.status(), Status::Won);
        }
    }
}
