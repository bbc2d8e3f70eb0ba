//! Roll one or two hidden dice at a time, and reach 100 exactly. `FAULT` plants a bug for the kit to find.

use std::fmt;

use fogbound_engine::{FileError, Game, LevelError, Preset, Rng, Score, Status};
use serde::Serialize;

pub(crate) const SOUND: u8 = 0;
pub(crate) const LISTS_TOO_MUCH: u8 = 1;
pub(crate) const LISTS_TOO_LITTLE: u8 = 2;
pub(crate) const REFUSAL_ROLLS: u8 = 3;
pub(crate) const RESAMPLE_FORGETS: u8 = 4;
pub(crate) const LOSS_SCORES: u8 = 5;

pub(crate) struct Dice<const FAULT: u8 = SOUND>;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename = "rolled")]
pub(crate) struct Rolled {
    total: u32,
}

impl fmt::Display for Rolled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "You have {}.", self.total)
    }
}

fn most_dice(total: u32) -> u8 {
    match total {
        0..90 => 2,
        90..100 => 1,
        _ => 0,
    }
}

impl<const FAULT: u8> Game for Dice<FAULT> {
    const NAME: &'static str = "dice";
    const TITLE: &'static str = "Dice";
    const SUMMARY: &'static str = "Roll dice.";
    const PRESETS: &'static [Preset] = &[Preset::seeded("plain", "Reach 100")];
    const DEFAULT_PRESET: &'static str = "plain";

    type Level = u64;
    type State = (u32, Rng);
    type Action = u8;
    type Event = Rolled;
    type Illegal = fmt::Error;
    type View<'a> = u32;
    type Secrets = u32;

    fn generate(_: &str, seed: u64) -> Result<u64, LevelError> {
        Ok(seed)
    }

    fn parse(text: &str, _: u64) -> Result<u64, FileError> {
        text.parse().map_err(FileError::whole)
    }

    fn start(seed: &u64) -> Self::State {
        (0, Rng::new(*seed))
    }

    fn apply((total, rng): &mut Self::State, dice: &u8, events: &mut Vec<Rolled>) -> Result<(), fmt::Error> {
        if !(1..=most_dice(*total)).contains(dice) {
            if FAULT == REFUSAL_ROLLS {
                rng.next_u64();
            }
            return Err(fmt::Error);
        }
        *total += (0..*dice).map(|_| rng.between(1, 3)).sum::<u32>();
        events.push(Rolled { total: *total });
        Ok(())
    }

    fn legal(total: u32, actions: &mut Vec<u8>) {
        actions.extend(
            1..=match (FAULT, total) {
                (LISTS_TOO_MUCH, 90..100) => 2,
                (LISTS_TOO_LITTLE, 50..90) => 1,
                _ => most_dice(total),
            },
        );
    }

    fn status((total, _): &Self::State) -> Status {
        match total {
            0..100 => Status::Playing,
            100 => Status::Won,
            _ => Status::Lost,
        }
    }

    fn view(state: &Self::State) -> u32 {
        state.0
    }

    fn setting<'a>(_: Self::View<'a>) -> impl Serialize + 'a {
        100
    }

    fn score((total, _): &Self::State) -> Option<Score> {
        (*total == 100 || FAULT == LOSS_SCORES && *total > 100).then(|| Score::new(1, "exact".to_owned()))
    }

    fn reveal((_, rng): &Self::State) -> u32 {
        rng.clone().between(1, 3)
    }

    fn resample(total: u32, rng: &mut Rng) -> Option<Self::State> {
        Some((if FAULT == RESAMPLE_FORGETS { 0 } else { total }, Rng::new(rng.next_u64())))
    }
}
