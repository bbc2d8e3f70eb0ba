//! Drawing a duel's two oceans side by side, each above its fleet.

use fogbound_catalog::Position;
use fogbound_catalog::games::battleship::{Announce, Event, Ship, Square};
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};

use super::Side;
use crate::boards::battleship::picture::{self, OceanPicture};
use crate::boards::grid_view;
use crate::canvas::{Canvas, centred, cut_left, cut_top};
use crate::look::{TEXT, bold};

/// The least that is left for the player's own ocean, when the other takes more than half the width.
const MIN_OWN_WIDTH: u16 = 28;
const SALVO: Style = bold(16).bg(Color::Indexed(221));

/// What to point at, besides each side's latest turn.
#[derive(Default)]
pub(super) struct Pointers<'a> {
    pub(super) cursor: Option<Square>,
    pub(super) own_cursor: Option<Square>,
    pub(super) salvo: &'a [Square],
    /// In a review, the attack at hand. It is marked in place of the turns.
    pub(super) played: Option<Square>,
    pub(super) better: Option<Square>,
    pub(super) evidence: &'a [(u16, u16)],
}

/// One of the two oceans.
struct Half<'a> {
    picture: OceanPicture<'a>,
    latest: Vec<Square>,
    salvo: Vec<Square>,
}

/// The squares of the side's own last turn, or of the other's.
fn latest(side: &Side, is_theirs: bool, pointers: &Pointers<'_>) -> Vec<Square> {
    let turn = &side.latest()[usize::from(is_theirs)];
    if pointers.played.is_some() { Vec::new() } else { turn.iter().map(Event::square).collect() }
}

pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    side: &Side,
    their_fleet: &[Ship],
    pointers: &Pointers<'_>,
) {
    let chart = side.view().attacks;
    // The other side's ocean is the first to get the width that it needs.
    let needed = 3 * u16::from(chart.ocean().cols()) + 5;
    let (own, theirs) =
        cut_left(area, area.width.saturating_sub(needed).clamp(MIN_OWN_WIDTH, area.width / 2));
    draw_own(canvas, own, side, pointers);
    let title = format!("Fleet of {}", side.opponent());
    let focus = pointers.cursor.or(pointers.played).unwrap_or_else(|| picture::last_attack_or_middle(chart));
    let picture = OceanPicture {
        title: &title,
        cursor: pointers.cursor,
        hint: pointers.better,
        played: pointers.played,
        evidence: pointers.evidence,
        ..OceanPicture::plain(chart, their_fleet, focus, side.notation().has_letter())
    };
    let salvo = [pointers.salvo, side.view().pending].concat();
    Half { picture, latest: latest(side, false, pointers), salvo }.draw(canvas, theirs);
}

pub(super) fn draw_own(canvas: &mut Canvas<'_>, area: Rect, side: &Side, pointers: &Pointers<'_>) {
    let (view, title) = (side.view(), format!("Your fleet, {}", side.name()));
    let focus = pointers.own_cursor.unwrap_or_else(|| picture::last_attack_or_middle(view.incoming));
    let picture = OceanPicture {
        title: &title,
        cursor: pointers.own_cursor,
        ..OceanPicture::plain(view.incoming, view.fleet, focus, side.notation().has_letter())
    };
    Half { picture, latest: latest(side, true, pointers), salvo: Vec::new() }.draw(canvas, area);
    // A click here must not attack the same square of the other ocean.
    canvas.clear_hotspots(area);
}

impl Half<'_> {
    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let ocean = self.picture.chart.ocean();
        let inside = canvas.frame(area, self.picture.title);
        // The list gives way to the water, as the count on the frame tells the main thing.
        let (wanted, spare) = (
            ocean.ships().len().div_ceil(2) as u16,
            inside.height.saturating_sub(u16::from(ocean.rows()) + 1),
        );
        let lines =
            if wanted <= spare || spare >= 2 { wanted.min(spare).min(picture::MAX_FLEET_LINES) } else { 0 };
        let (water, fleet) = cut_top(inside, inside.height - lines);
        self.picture.draw_squares(canvas, water, |canvas, square, cell| self.mark(canvas, square, cell));
        self.draw_fleet(canvas, centred(fleet.inner(Margin::new(1, 0)), 48, lines));
        canvas.footnote(area, &self.tally(), TEXT);
    }

    fn mark(&self, canvas: &mut Canvas<'_>, square: Square, cell: Rect) {
        let [before, middle, after] = grid_view::slots(cell);
        if self.salvo.contains(&square) {
            canvas.paint(cell, SALVO);
            canvas.text(middle, "+", SALVO);
        } else if self.latest.contains(&square) && self.picture.cursor != Some(square) {
            // The square keeps its colour, which is the answer. Only that fits between the brackets.
            let symbol = self.picture.chart.outcome_at(square).map_or("", picture::outcome_symbol);
            canvas.text(before, "(", bold(226));
            canvas.text(middle, symbol, Style::new());
            canvas.text(after, ")", bold(226));
        }
    }

    /// A fleet that shows tells more than the announcements do.
    fn is_sunk(&self, ship: usize) -> bool {
        let OceanPicture { chart, fleet, .. } = self.picture;
        let is_all_hit = |ship: &Ship| ship.squares().all(|square| chart.is_attacked(square));
        fleet.get(ship).map_or_else(|| chart.is_sunk(ship), is_all_hit)
    }

    fn tally(&self) -> String {
        let OceanPicture { chart, fleet, .. } = self.picture;
        let afloat = match fleet {
            [] if chart.ocean().announce() == Announce::None => return Announce::None.summary().to_owned(),
            [] => chart.stats().afloat(),
            _ => (0..fleet.len()).filter(|&ship| !self.is_sunk(ship)).count(),
        };
        format!("{afloat} of {} afloat", chart.ocean().ships().len())
    }

    fn draw_fleet(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let ocean = self.picture.chart.ocean();
        let has_letters = !self.picture.fleet.is_empty() || ocean.announce() == Announce::HitName;
        for (ship, place) in
            picture::fleet_lines(canvas, area, ocean.ships().len(), |ship| self.is_sunk(ship))
        {
            let [(hull, hull_style), (name, style)] =
                picture::fleet_entry(ocean, ship, self.is_sunk(ship), has_letters);
            let rest = canvas.text_right(place, &format!(" {hull}"), hull_style);
            canvas.text(rest, &name, style);
        }
    }
}
