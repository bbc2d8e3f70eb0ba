//! Encounter's one plane has a column for each area: who is there, and what it favours.

use fogbound_encounter::{Action, Encounter, Figure, Qualities, Quality, View};

use super::{Observation, Shape, Task};
use crate::tools::in_points;

/// The qualities that each allocation splits the points over, as a bit for each: one, two, and all five.
const ALLOCATIONS: [u8; 16] = [1, 2, 4, 8, 16, 3, 5, 9, 17, 6, 10, 18, 12, 20, 24, 31];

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

    fn observe(view: View<'_>, out: Observation<'_>) {
        let (figures, areas) = ([view.player(), view.foreign()], view.house().areas().len());
        out.board.fill(0);
        figures
            .iter()
            .enumerate()
            .for_each(|(row, figure)| out.board[row * areas + figure.area().index()] = 1);
        for area in view.house().areas() {
            area.favours()
                .iter()
                .for_each(|quality| out.board[(2 + quality as usize) * areas + area.index()] = 1);
        }
        let points = figures
            .iter()
            .flat_map(|figure| figure.qualities().values())
            .map(|amount| in_points(amount) as f32);
        let turns_left = view.turn_limit() - view.turn();
        out.status
            .iter_mut()
            .zip(points.chain([turns_left as f32]))
            .for_each(|(place, figure)| *place = figure);
        out.mask.fill(0);
        if turns_left > 0 && view.defeated().is_none() {
            view.player().area().doors().for_each(|area| out.mask[area.index()] = 1);
            out.mask[areas..].fill(1);
        }
    }

    fn action(view: View<'_>, number: usize) -> Action {
        let mut areas = view.house().areas();
        match (number.checked_sub(areas.len() + 1), areas.nth(number)) {
            (_, Some(area)) => Action::Go(area.name().clone()),
            (None, None) => Action::Wait,
            (Some(allocation), None) => {
                let chosen = Quality::ALL
                    .into_iter()
                    .filter(|&quality| ALLOCATIONS[allocation] >> quality as u8 & 1 == 1);
                Action::Set(view.player().qualities().split_over(chosen.collect()).values())
            }
        }
    }

    fn render(view: View<'_>) -> String {
        let line = |figure: Figure<'_>| {
            format!("{} in the {}: {}\n", figure.name(), figure.area().name(), figure.qualities())
        };
        format!(
            "{}{}Turn {} of {}\n",
            line(view.player()),
            line(view.foreign()),
            view.turn(),
            view.turn_limit()
        )
    }
}
