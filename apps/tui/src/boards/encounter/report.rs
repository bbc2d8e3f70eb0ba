//! What an engagement moved.

use fogbound_catalog::games::encounter::{Engagement, Points, Side};
use ratatui::layout::Rect;

use super::house;
use super::qualities::{HIS, YOURS};
use crate::canvas::{Canvas, centred, cut_left, cut_top, row};
use crate::input::Input;
use crate::look::{BAD, FAINT, GOOD, STRONG, TEXT, WARN};

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, you: &str, engagement: &Engagement, headline: &str) {
    let Engagement { name, favours, player, foreign, .. } = engagement;
    let inside = canvas.panel(area, &format!("Engagement in the {}", engagement.area));
    canvas.hotspot(area, Input::Click(house::ROW, 0));
    let style = match engagement.winner {
        Some(Side::Player) => GOOD,
        Some(Side::Foreign) => BAD,
        None => WARN,
    };
    let (heading, table) = cut_top(centred(inside, 52, favours.len() as u16 + 4), 2);
    canvas.text_centre(heading, headline, style);
    canvas.text_centre(row(heading, 1), &format!("Your {} against his {}", player.sum, foreign.sum), FAINT);

    let (labels, rest) = cut_left(table, 14);
    let (yours, his) = cut_left(rest, rest.width / 2);
    canvas.text_centre(row(yours, 0), you, YOURS);
    canvas.text_centre(row(his, 0), name.as_str(), HIS);
    let change = |before: Points, after: Points| format!("{before}→{after}");
    for (column, stake) in [(yours, player), (his, foreign)] {
        for (quality, line) in favours.iter().zip(1..) {
            canvas.text(row(labels, line), quality.name(), FAINT);
            canvas.text_centre(
                row(column, line),
                &change(stake.before.get(quality), stake.after.get(quality)),
                TEXT,
            );
        }
        canvas.text_centre(
            row(column, favours.len() + 1),
            &change(stake.before.sum(), stake.after.sum()),
            STRONG,
        );
    }
    canvas.text(row(labels, favours.len() + 1), "in all", FAINT);
}
