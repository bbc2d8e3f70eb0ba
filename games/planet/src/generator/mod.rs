//! Fair levels from a seed, and the lessons. **This folder is frozen.**
//!
//! A game ID names the same level in every release. Besides the rules, everything that decides which level
//! is here: each random draw, the fairness check, each move of the safe player, and the inference,
//! forecast and routes behind those moves. Even a better tie-break or a larger search limit would accept
//! other drafts, so different behaviour needs new code under new preset names.
//!
//! The advisor and the solver may call this code, but what only they need belongs in their own folders.
//! Nothing here imports from them, which a test checks.

mod actors;
pub(crate) mod fair;
pub(crate) mod forecast;
pub(crate) mod inference;
mod lessons;
mod one_hp;
pub(crate) mod routes;
pub(crate) mod safe_player;
mod shortcuts;
mod snares;
mod terrain;
mod traps;

use std::ops::RangeInclusive;
use std::sync::Arc;

use fogbound_engine::{Budget, Game, LevelError, Preset, Rng, Status};

use self::fair::worst_safe_run;
use self::routes::Routes;
use self::traps::{Minefield, Reasoning};
use crate::{Grid, Level, Map, Mode, Planet, Pos};

/// The rows and columns that a generated level can have.
const GENERATED_SIDES: RangeInclusive<u16> = 5..=64;

/// Nearly all attempts fail a cheap test, and a preset needs some hundreds of them at the most.
const MAX_ATTEMPTS: u32 = 20_000;
/// Of those, the ones that get as far as the safe players.
const MAX_FAIRNESS_CHECKS: u32 = 400;
/// Blind runs, all of which a level that punishes haste must defeat.
const HASTY_RUNS: u32 = 16;
/// Over a long way, any more traps than this per 1,000 cells leave only a thread to follow.
const TRAPS_ON_LARGE_MAPS: u32 = 90;
const LARGE_AREA: usize = 1000;

/// What a preset asks for. Densities are per 1,000 cells.
struct Recipe {
    name: &'static str,
    size: (u16, u16),
    hp: u32,
    spare_oxygen: u32,
    mountains: u32,
    swamps: u32,
    goblins: u32,
    traps: u32,
    volcanoes: u32,
    /// Like the lengths of patrols, these divide 24, so that the planet repeats itself soon.
    frequencies: &'static [u32],
    /// What is enough to find a way.
    reasoning: Reasoning,
    /// Whether less than that must not be.
    needs_deduction: bool,
    punishes_haste: bool,
    /// Whether guessing and ignoring the actors must fail. In return there is oxygen to explore.
    punishes_guesses: bool,
}

const RECIPES: [Recipe; 5] = [
    Recipe {
        name: "easy",
        size: (7, 9),
        hp: 3,
        spare_oxygen: 10,
        mountains: 150,
        swamps: 130,
        goblins: 30,
        traps: 45,
        volcanoes: 12,
        frequencies: &[6, 8],
        reasoning: Reasoning::EachCount,
        needs_deduction: false,
        punishes_haste: false,
        punishes_guesses: false,
    },
    Recipe {
        name: "normal",
        size: (9, 10),
        hp: 3,
        spare_oxygen: 6,
        mountains: 150,
        swamps: 150,
        goblins: 33,
        traps: 85,
        volcanoes: 12,
        frequencies: &[4, 6, 8],
        reasoning: Reasoning::EachCount,
        needs_deduction: true,
        punishes_haste: false,
        punishes_guesses: false,
    },
    Recipe {
        name: "hard",
        size: (12, 14),
        hp: 2,
        spare_oxygen: 4,
        mountains: 140,
        swamps: 160,
        goblins: 30,
        traps: 105,
        volcanoes: 17,
        frequencies: &[3, 4, 6],
        reasoning: Reasoning::EachCount,
        needs_deduction: true,
        punishes_haste: true,
        punishes_guesses: false,
    },
    TRICKY,
    Recipe { name: "expert", size: (10, 11), reasoning: Reasoning::Pairs, ..TRICKY },
];

const TRICKY: Recipe = Recipe {
    name: "tricky",
    size: (9, 10),
    hp: 1,
    spare_oxygen: 8,
    mountains: 120,
    swamps: 120,
    goblins: 36,
    traps: 125,
    volcanoes: 20,
    frequencies: &[3, 4, 6],
    reasoning: Reasoning::EachCount,
    needs_deduction: true,
    punishes_haste: false,
    punishes_guesses: true,
};

impl Level {
    /// The level of a preset and a seed, at the preset's own size unless `size` gives rows and columns.
    ///
    /// # Errors
    /// If there is no such preset, a side is not from 5 to 64 (to 24 for `tricky` and `expert`), a lesson
    /// is given a size, or a bounded number of attempts finds no fair level.
    pub fn generate(preset: &str, seed: u64, size: Option<(u16, u16)>) -> Result<Self, LevelError> {
        let name = Preset::find(Planet::PRESETS, preset)?.name();
        let Some(recipe) = RECIPES.iter().find(|recipe| recipe.name == name) else {
            let fixed = || LevelError::Impossible(format!("{name} has a size of its own"));
            return lessons::level(name).filter(|_| size.is_none()).ok_or_else(fixed);
        };
        let (rows, cols) = size.unwrap_or(recipe.size);
        let sides = if recipe.punishes_guesses { one_hp::SIDES } else { GENERATED_SIDES };
        if !sides.contains(&rows) || !sides.contains(&cols) {
            let (least, most) = sides.into_inner();
            return Err(LevelError::Impossible(format!(
                "the size must be from {least}x{least} to {most}x{most}"
            )));
        }
        let (grid, mut rng) = (Grid::new(rows, cols), Rng::new(seed));
        let drafts = (0..MAX_ATTEMPTS).filter_map(|_| recipe.draft(grid, &mut rng));
        drafts.take(MAX_FAIRNESS_CHECKS as usize).find_map(|draft| recipe.supply(draft)).ok_or_else(|| {
            LevelError::Impossible(format!("found no fair {name} level of {rows}x{cols}; try another seed"))
        })
    }
}

impl Recipe {
    /// A level that has the preset's character, and as much oxygen as a safe player may spend on it.
    fn draft(&self, grid: Grid, rng: &mut Rng) -> Option<Level> {
        let amount = |density: u32| (grid.area() as u32 * density + 500) / 1000;
        let cells = terrain::draw(grid, amount(self.mountains), amount(self.swamps), rng);
        let mut map = Map { grid, cells, oxygen: 0, hp: self.hp, patrols: Vec::new(), volcanoes: Vec::new() };
        terrain::fill_pockets(&mut map);
        // A longer search than this is a chore, however fair. A larger map has more blind alleys.
        let halves = 5 + u32::from(grid.rows() + grid.cols()) / 32;
        map.oxygen = halves * Routes::over(&map, |_| true).oxygen_from(grid.start())? / 2;
        let traps =
            amount(if grid.area() > LARGE_AREA { self.traps.min(TRAPS_ON_LARGE_MAPS) } else { self.traps });

        let patrolled =
            actors::add(&mut map, amount(self.volcanoes), self.frequencies, amount(self.goblins), rng)?;
        let mut field = Minefield::scatter(&map, patrolled, traps, rng);
        field.clear_a_way(self.reasoning, rng)?;
        if self.punishes_guesses {
            snares::lay(&map, &mut field, self.reasoning, rng)?;
        }
        let too_plain = self.needs_deduction && field.can_be_crossed(self.reasoning.weaker());
        let left: Arc<[_]> = field.traps().collect();
        if too_plain || 3 * left.len() < 2 * traps as usize {
            return None;
        }
        let level = Level { map: Arc::new(map), traps: left, mode: Mode::Extension };
        if self.punishes_guesses && !one_hp::is_lively(&level, self.reasoning, rng) {
            return None;
        }
        if self.punishes_haste && !defeats_haste(&level, &Routes::over(level.map(), |_| true), rng) {
            return None;
        }
        Some(level)
    }

    /// Gives a fair draft the oxygen of its worst safe run, and some to spare.
    fn supply(&self, mut draft: Level) -> Option<Level> {
        let run = worst_safe_run(&draft, draft.map.oxygen, &Budget::unlimited())?;
        let mut oxygen = run.needed;
        if self.punishes_guesses {
            oxygen = one_hp::oxygen_to_explore(&draft, self.reasoning, run.needed)?;
        }
        oxygen += self.spare_oxygen;
        Arc::make_mut(&mut draft.map).oxygen = oxygen;
        // A player whose safe plan looked too long for the oxygen would be right to gamble.
        (run.planned <= oxygen).then_some(draft)
    }
}

fn defeats_haste(level: &Level, routes: &Routes, rng: &mut Rng) -> bool {
    let mut events = Vec::new();
    (0..HASTY_RUNS).all(|_| {
        let mut state = Planet::start(level);
        while let Some(step) = routes.direct_step(level.map(), state.visible.player.pos, rng) {
            events.clear();
            if Planet::apply(&mut state, &step, &mut events).is_err() {
                break;
            }
        }
        Planet::status(&state) == Status::Lost
    })
}

fn random_cell(grid: Grid, rng: &mut Rng) -> Pos {
    grid.pos(rng.below(grid.area() as u32) as usize)
}

/// Whether `pos` is the start, the spaceship, or next to either.
fn is_by_an_end(grid: Grid, pos: Pos) -> bool {
    [grid.start(), grid.spaceship()].iter().any(|&end| pos == end || pos.is_neighbour(end))
}
