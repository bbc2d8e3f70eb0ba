//! Encounter's one plane has a column for each area: who is there, and what it favours.

use fogbound_encounter::{Action, Encounter, Event, Level, Qualities, Quality, State, View};
use fogbound_engine::Game;

use super::{Observation, Shape, Task};
use crate::one_hot::Plane;
use crate::tools::in_points;

/// The qualities that each allocation splits the points over, as a bit for each: one, two, and all five.
pub(crate) const ALLOCATIONS: [u8; 16] = [1, 2, 4, 8, 16, 3, 5, 9, 17, 6, 10, 18, 12, 20, 24, 31];
const MOST_POINTS_IN_HOUSES: f32 = 290.0;
const MOST_TURNS_IN_HOUSES: f32 = 25.0;

#[inline]
pub(crate) fn allocation(present: Qualities, bits: u8) -> Action {
    let chosen = Quality::ALL.into_iter().filter(|&quality| bits >> quality as u8 & 1 == 1);
    Action::Set(present.split_over(chosen.collect()).values())
}

impl Task for Encounter {
    fn shape(view: View<'_>) -> Shape {
        let areas = view.house().areas().len();
        let mut status_high = vec![in_points(Qualities::MAX_SUM) as f32; 2 * Quality::ALL.len()];
        status_high.push(view.turn_limit() as f32);
        Shape {
            board: [1, 2 + Quality::ALL.len(), areas],
            board_high: 1,
            status_high,
            actions: areas + 1 + ALLOCATIONS.len(),
        }
    }

    fn status_bounds(view: View<'_>, _: bool) -> Vec<f32> {
        // Points pass between the two characters, and none is ever made.
        let all = in_points(view.player().qualities().sum()) + in_points(view.foreign().qualities().sum());
        let mut bounds = vec![all as f32; 2 * Quality::ALL.len()];
        bounds.push(view.turn_limit() as f32);
        bounds
    }

    fn varied_bounds(preset: &str) -> Option<Vec<f32>> {
        let mut bounds = vec![MOST_POINTS_IN_HOUSES; 2 * Quality::ALL.len()];
        bounds.push(MOST_TURNS_IN_HOUSES);
        (preset == "houses").then_some(bounds)
    }

    fn planes(_: usize) -> Vec<Plane> {
        vec![Plane::Codes(0, 1..=1)]
    }

    fn start_with_seed(level: &Level, seed: u64) -> Option<State> {
        Some(Self::start(&level.with_seed(seed)))
    }

    fn observe(view: View<'_>, out: Observation<'_>) {
        let areas = view.house().areas().len();
        for area in view.house().areas() {
            for quality in Quality::ALL {
                out.board[(2 + quality as usize) * areas + area.index()] =
                    area.favours().contains(quality).into();
            }
        }
        out.mask[areas..].fill(1);
        Self::update(view, &[], out);
    }

    #[inline]
    fn update(view: View<'_>, _: &[Event], out: Observation<'_>) {
        let (areas, qualities) = (view.house().areas().len(), Quality::ALL.len());
        out.board[..2 * areas].fill(0);
        for (row, figure) in [view.player(), view.foreign()].into_iter().enumerate() {
            out.board[row * areas + figure.area().index()] = 1;
            let points = figure.qualities().values().map(|amount| in_points(amount) as f32);
            out.status[row * qualities..][..qualities].copy_from_slice(&points);
        }
        let turns_left = view.turn_limit() - view.turn();
        out.status[2 * qualities] = turns_left as f32;
        if turns_left > 0 && view.defeated().is_none() {
            out.mask[..areas].fill(0);
            view.player().area().doors().for_each(|area| out.mask[area.index()] = 1);
        } else {
            out.mask.fill(0);
        }
    }

    #[inline]
    fn play(state: &mut State, action: &Action, _: &mut Vec<Event>) -> bool {
        Self::apply_silently(state, action).is_ok()
    }

    #[inline(always)]
    fn action(view: View<'_>, number: usize) -> Action {
        let mut areas = view.house().areas();
        match number.checked_sub(areas.len() + 1) {
            Some(index) => allocation(view.player().qualities(), ALLOCATIONS[index]),
            None => areas.nth(number).map_or(Action::Wait, |area| Action::Go(area.name().clone())),
        }
    }
}
