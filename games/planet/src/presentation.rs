//! Strange Planet in words, and its steps, routes, zones and safe cells.

use fogbound_engine::{Budget, Presentation, Symbol, text, typescript};
use serde::Serialize;
use ts_rs::TS;

use crate::game::MERIT_OF_ONE_HP;
use crate::generator::routes::Routes;
use crate::{Clue, Direction, Event, Level, Map, Planet, Pos, Secrets, Survey, Verdict, View};

/// The most cells of one route, and the most routes, that are worth drawing.
const MAX_ROUTE_CELLS: usize = 200;
const MAX_ROUTES: usize = 200;

impl View<'_> {
    /// The oxygen that the shortest way to the spaceship needs, with the 1 that must be left on arrival.
    ///
    /// Only the terrain counts, so it is no help with the traps. `None` if the game is over or no way leads there.
    pub fn oxygen_needed(self) -> Option<u32> {
        if self.status().is_over() {
            return None;
        }
        Some(Routes::over(self.map(), |_| true).oxygen_from(self.player().pos)? + 1)
    }
}

#[derive(Serialize, TS)]
struct Extras {
    exits: Vec<Exit>,
    routes: Vec<Vec<Pos>>,
    zones: Vec<Zone>,
    counts: Vec<Clue>,
    sprung_near: u8,
    /// See [`View::oxygen_needed`].
    oxygen_needed: Option<u32>,
}

#[derive(Serialize, TS)]
struct Exit {
    action: Direction,
    #[serde(flatten)]
    to: Pos,
}

/// A cell that a volcano reaches.
#[derive(Serialize, TS)]
struct Zone {
    #[serde(flatten)]
    pos: Pos,
    countdown: u32,
}

#[derive(Serialize, TS)]
struct Overlay {
    safe: Vec<Pos>,
    trapped: Vec<Pos>,
    /// See [`Survey::caveat`].
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    caveat: Option<&'static str>,
}

impl Overlay {
    fn new(view: View<'_>, budget: &Budget<'_>) -> Self {
        let survey = Survey::within(view, budget);
        let unvisited = view.map().grid().cells().filter(|&pos| view.is_unexplored(pos));
        let proved = |verdict| unvisited.clone().filter(|&pos| survey.verdict(pos) == verdict).collect();
        Self { safe: proved(Verdict::Safe), trapped: proved(Verdict::Trapped), caveat: survey.caveat() }
    }
}

#[derive(TS)]
#[allow(dead_code, reason = "only its TypeScript declaration is used")]
struct Kind {
    level: Map,
    view: View<'static>,
    event: Event,
    secrets: Secrets,
    extras: Extras,
    overlay: Overlay,
}

impl Presentation for Planet {
    const SIGNS: &'static [(char, &'static str)] = &[
        ('@', "player"),
        ('g', "goblin"),
        ('*', "spaceship"),
        ('~', "swamp"),
        ('#', "mountain"),
        ('V', "volcano"),
    ];
    const RULES: &'static [&'static str] = &[
        "Reach the spaceship with at least 1 oxygen and 1 HP left. You cannot stand still: after each of your steps the \
         goblins take one, and the volcanoes count down.",
        "Generated levels are fair. The counts always show a way that needs no guess.",
    ];
    const LEGEND: &'static [Symbol] = &[
        Symbol::new(
            "astronaut",
            "You. A step costs 1 oxygen. The number where you have stood counts the traps on the eight cells around.",
        ),
        Symbol::new("swamp", "A swamp costs 2 oxygen to leave."),
        Symbol::new("trap", "A hidden trap costs 1 HP and 1 oxygen."),
        Symbol::new(
            "sprung",
            "A sprung trap is harmless. It still counts in the numbers around it, so they never change.",
        ),
        Symbol::new(
            "goblin",
            "A goblin repeats its dotted route, and its arrow shows its next step. Meeting it costs 1 HP.",
        ),
        Symbol::new("tracks", "A goblin has walked here, so there is no trap."),
        Symbol::new(
            "volcano",
            "A volcano erupts when its countdown runs out, and burns the eight cells around for 1 HP.",
        ),
        Symbol::new("danger", "Your next step sets off an eruption here."),
        Symbol::new("flag", "Your own mark."),
    ];
    const OVERLAY: Option<&'static str> = Some("Safe cells");
    const LADDER: &'static [&'static str] = &["tricky", "expert"];
    const DAILY_WEEK: [&'static str; 7] =
        ["tricky", "tricky", "tricky", "tricky", "expert", "expert", "expert"];
    const RANKED_BY_PAR: &'static [&'static str] = &["tricky", "expert"];

    fn in_words(step: &Direction) -> String {
        format!("go {}", step.word())
    }

    fn why_no_win(view: View<'_>) -> Option<String> {
        view.why_no_win()
    }

    fn recognizes_file(text: &str) -> bool {
        let first_word = fogbound_engine::text::lines(text).find_map(|line| line.words().next());
        first_word.is_some_and(|word| word.starts_with(|first: char| first.is_ascii_digit()))
    }

    fn sketch(view: View<'_>) -> String {
        let (map, player) = (view.map(), view.player());
        let cols = usize::from(map.grid().cols());
        let mut signs: Vec<_> = map.cells().iter().map(|&cell| ['.', '~', '#', 'V'][cell as usize]).collect();
        let mut put = |pos: Pos, sign| signs[usize::from(pos.row) * cols + usize::from(pos.col)] = sign;
        view.clues().iter().for_each(|clue| put(clue.pos, char::from(b'0' + clue.traps_near)));
        put(map.grid().spaceship(), '*');
        view.goblins().iter().for_each(|goblin| put(goblin.pos(), 'g'));
        put(player.pos, '@');
        let rows = text::grid(&signs, cols);
        format!("{rows}Oxygen: {}, HP: {}, traps near: {}\n", player.oxygen, player.hp, view.traps_near())
    }

    fn extras(view: Self::View<'_>) -> Option<impl Serialize> {
        let (map, here) = (view.map(), view.player().pos);
        let exit = |action: Direction| map.walk(here, action).map(|to| Exit { action, to });
        let mut nearest: Vec<_> = view.goblins().iter().collect();
        nearest.sort_by_key(|goblin| goblin.pos().distance(here));
        let routes = nearest
            .iter()
            .take(MAX_ROUTES)
            .map(|goblin| [goblin.pos()].into_iter().chain(goblin.lap(map)).take(MAX_ROUTE_CELLS).collect());
        let zones = map.volcanoes().iter().flat_map(|volcano| {
            let cells = map.grid().neighbours(volcano.pos()).filter(|&pos| map.cell(pos).is_walkable());
            cells.map(|pos| Zone { pos, countdown: volcano.countdown(view.round()) })
        });
        let exits = Direction::ALL.into_iter().filter_map(exit).collect();
        Some(Extras {
            exits,
            routes: routes.collect(),
            zones: zones.collect(),
            counts: view.counts(),
            sprung_near: view.sprung_near(),
            oxygen_needed: view.oxygen_needed(),
        })
    }

    fn overlay(view: Self::View<'_>, budget: &Budget<'_>) -> Option<impl Serialize> {
        Some(Overlay::new(view, budget))
    }

    fn refuses_mark(view: View<'_>, row: u16, col: u16) -> Option<&'static str> {
        (!view.is_unexplored(Pos::new(row, col))).then_some("no trap can be there")
    }

    fn score_figures(merit: i64) -> Vec<(&'static str, i64)> {
        vec![("HP", merit / MERIT_OF_ONE_HP), ("oxygen", merit % MERIT_OF_ONE_HP)]
    }

    fn typescript() -> Vec<String> {
        typescript::declarations::<(Kind, Level)>()
    }
}
