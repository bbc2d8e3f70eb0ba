//! Strange Planet's steps, routes, zones and safe cells.

use fogbound_catalog::AnySession;
use fogbound_planet::{Direction, Planet, Pos, Survey, Verdict, View};
use serde_json::{Value, json};

/// The most cells of one route, and the most routes, that are worth drawing.
const MAX_ROUTE_CELLS: usize = 200;
const MAX_ROUTES: usize = 200;

pub(crate) fn extras(view: View<'_>) -> Value {
    let (map, here) = (view.map(), view.player().pos);
    let exit = |step: Direction| {
        map.walk(here, step).map(|to| json!({ "action": step, "row": to.row, "col": to.col }))
    };
    let mut nearest: Vec<_> = view.goblins().iter().collect();
    nearest
        .sort_by_key(|goblin| goblin.pos().row.abs_diff(here.row).max(goblin.pos().col.abs_diff(here.col)));
    let routes = nearest.iter().take(MAX_ROUTES).map(|goblin| {
        [goblin.pos()].into_iter().chain(goblin.lap(map)).take(MAX_ROUTE_CELLS).collect::<Vec<_>>()
    });
    let zones = map.volcanoes().iter().flat_map(|volcano| {
        let cells = map.grid().neighbours(volcano.pos()).filter(|&pos| map.cell(pos).is_walkable());
        cells.map(
            |pos| json!({ "row": pos.row, "col": pos.col, "countdown": volcano.countdown(view.round()) }),
        )
    });
    json!({
        "exits": Direction::ALL.into_iter().filter_map(exit).collect::<Vec<_>>(),
        "routes": routes.collect::<Vec<_>>(),
        "zones": zones.collect::<Vec<_>>(),
    })
}

pub(super) fn overlay(view: View<'_>) -> Value {
    let (map, survey) = (view.map(), Survey::new(view));
    let unvisited = map.grid().cells().filter(|&pos| view.is_unexplored(pos));
    let proved =
        |verdict| unvisited.clone().filter(|&pos| survey.verdict(pos) == verdict).collect::<Vec<_>>();
    json!({ "safe": proved(Verdict::Safe), "trapped": proved(Verdict::Trapped) })
}

pub(crate) fn may_hide_trap(game: &dyn AnySession, row: u16, col: u16) -> bool {
    game.downcast::<Planet>().is_some_and(|game| game.view().is_unexplored(Pos::new(row, col)))
}
