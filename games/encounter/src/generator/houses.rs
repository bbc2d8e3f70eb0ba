//! The preset `houses`: a house from a fixed list, furnished and peopled by the seed.

use fogbound_engine::Rng;

use super::blueprint::{AREAS, Blueprint};
use super::house_list::HOUSES;
use super::presets::built_in;
use crate::Portrait::{self, Goblin, Knight, Ranger, Rogue, Scholar};
use crate::rules::draft::{AreaDraft, CharacterDraft, Draft, Placed, Turns};
use crate::rules::level::Identity;
use crate::{Favours, Points, Quality};

/// The page has a scene for each.
const AREA_NAMES: [&str; 12] = [
    "dressing room",
    "courtyard",
    "kitchen",
    "living room",
    "study",
    "dungeon",
    "hall",
    "attic",
    "cellar",
    "garden",
    "gallery",
    "tower",
];

/// The game's sentences call the foreign character "he".
const OPPONENTS: [(&str, Portrait); 12] = [
    ("Jasper", Rogue),
    ("Silas", Rogue),
    ("Rafe", Rogue),
    ("Grub", Goblin),
    ("Snag", Goblin),
    ("Mungo", Goblin),
    ("Ambrose", Scholar),
    ("Osric", Scholar),
    ("Tobias", Scholar),
    ("Hugh", Ranger),
    ("Conrad", Ranger),
    ("Fergus", Ranger),
];

/// The tenths of a character's points that the qualities start with, in some order.
const SPREADS: [[u16; 5]; 4] = [[4, 3, 2, 1, 0], [5, 3, 2, 0, 0], [6, 4, 0, 0, 0], [7, 1, 1, 1, 0]];
const PLAYER_POINTS: u16 = 100;

/// The houses take turns, so that one day's level never has the house of the day before.
pub(super) fn draft(seed: u64) -> Draft {
    let (draw, turns) = HOUSES[(seed % HOUSES.len() as u64) as usize];
    furnish(&Blueprint::draw(draw), turns, seed)
}

/// Names the areas and the opponent, swaps the qualities about, and draws the start.
pub(crate) fn furnish(blueprint: &Blueprint, turns: u32, seed: u64) -> Draft {
    let mut rng = Rng::new(seed);
    let mut names = AREA_NAMES;
    rng.shuffle(&mut names);
    let mut swapped = Quality::ALL;
    rng.shuffle(&mut swapped);
    let (opponent, portrait) = OPPONENTS[rng.below(OPPONENTS.len() as u32) as usize];
    let [player, foreign] = draw_start(blueprint, &mut rng);

    let name_of = |area: usize| Placed::nowhere(built_in(names[area]));
    let areas = (0..AREAS).map(|area| AreaDraft {
        name: name_of(area),
        favours: blueprint.favours[area].iter().map(|quality| swapped[quality as usize]).collect(),
        doors: (0..AREAS).filter(|&other| blueprint.adjoin(area, other)).map(name_of).collect(),
    });
    let character = |name, portrait, start: Start| {
        let mut values = [Points::ZERO; 5];
        for (quality, points) in swapped.into_iter().zip(start.points) {
            values[quality as usize] = Points::whole(points);
        }
        CharacterDraft {
            identity: Identity { name: built_in(name), portrait: Some(portrait) },
            area: name_of(start.area),
            values: Placed::nowhere(values),
        }
    };
    Draft {
        turns: Turns(turns),
        defeat_at: Placed::nowhere(Points::whole(blueprint.defeat_at)),
        hunts: blueprint.hunts,
        player: character("Elena", Knight, player),
        foreign: character(opponent, portrait, foreign),
        areas: areas.collect(),
    }
}

struct Start {
    area: usize,
    points: [u16; 5],
}

impl Start {
    fn draw(total: u16, rng: &mut Rng) -> Self {
        let mut tenths = SPREADS[rng.below(SPREADS.len() as u32) as usize];
        rng.shuffle(&mut tenths);
        Self { area: rng.below(AREAS as u32) as usize, points: tenths.map(|share| total * share / 10) }
    }

    fn sum_of(&self, favours: Favours) -> u16 {
        favours.iter().map(|quality| self.points[quality as usize]).sum()
    }
}

/// The player's start and his. He cannot begin by walking in on a weaker player.
fn draw_start(blueprint: &Blueprint, rng: &mut Rng) -> [Start; 2] {
    loop {
        let player = Start::draw(PLAYER_POINTS, rng);
        let foreign = Start::draw(blueprint.foreign_points, rng);
        let favours = blueprint.favours[player.area];
        let is_threatened =
            blueprint.adjoin(player.area, foreign.area) && player.sum_of(favours) < foreign.sum_of(favours);
        if player.area != foreign.area && !is_threatened {
            return [player, foreign];
        }
    }
}
