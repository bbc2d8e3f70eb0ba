//! Drawing an ocean and its fleet, in a game, a duel or the assistant.

use fogbound_catalog::games::battleship::{Announce, Chart, Ocean, Odds, Outcome, Ship, Square};
use fogbound_engine::{Notation, text};
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::boards::grid_view::{self, GridView, Pointer};
use crate::canvas::{Canvas, cut_left, cut_top, row};
use crate::look::{ACCENT, BAD, EVIDENCE, FAINT, TEXT, bold, ink, paper};

/// From the least likely to the likeliest.
const HEAT: [u8; 7] = [17, 24, 30, 36, 72, 149, 227];
pub(crate) const MAX_FLEET_LINES: u16 = 5;

pub(crate) struct OceanPicture<'a> {
    pub(crate) title: &'a str,
    pub(crate) chart: &'a Chart,
    pub(crate) has_letters: bool,
    /// Empty until the fleet is shown.
    pub(crate) fleet: &'a [Ship],
    pub(crate) odds: Option<&'a Odds>,
    /// The square to keep in view.
    pub(crate) focus: Square,
    pub(crate) cursor: Option<Square>,
    pub(crate) hint: Option<Square>,
    pub(crate) played: Option<Square>,
    pub(crate) evidence: &'a [(u16, u16)],
}

fn size(chart: &Chart) -> (u16, u16) {
    (chart.ocean().rows().into(), chart.ocean().cols().into())
}

pub(crate) fn square((row, col): (u16, u16)) -> Square {
    Square::new(row as u8, col as u8)
}

/// The square that an arrow key leads to.
pub(crate) fn stepped(from: Square, step: (i8, i8), chart: &Chart) -> Square {
    square(grid_view::stepped(from.into(), step, size(chart)))
}

pub(crate) fn last_attack_or_middle(chart: &Chart) -> Square {
    let middle = Square::new(chart.ocean().rows() / 2, chart.ocean().cols() / 2);
    chart.shots().last().map_or(middle, |shot| shot.square)
}

pub(crate) fn heat_title(odds: &Odds) -> &'static str {
    if odds.is_exact() { "Chance of a ship, in percent" } else { "Estimated chance of a ship, in percent" }
}

impl<'a> OceanPicture<'a> {
    /// The attacks and the ships, with no title and nothing pointed at.
    pub(crate) fn plain(chart: &'a Chart, fleet: &'a [Ship], focus: Square, has_letters: bool) -> Self {
        let (odds, cursor, hint, played) = (None, None, None, None);
        Self { title: "", chart, has_letters, fleet, odds, focus, cursor, hint, played, evidence: &[] }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let ocean = self.chart.ocean();
        let fleet_lines = (ocean.ships().len().div_ceil(2) as u16).min(MAX_FLEET_LINES);
        let (water, fleet) = cut_top(area, area.height - fleet_lines - 2);
        let inside = canvas.frame(water, self.title);
        self.draw_squares(canvas, inside, |_, _, _| {});
        let inside = canvas.panel(
            fleet,
            if ocean.touching() { "Fleet: ships may touch" } else { "Fleet: ships never touch" },
        );
        if ocean.announce() != Announce::default() {
            canvas.footnote(fleet, ocean.announce().summary(), ACCENT);
        }
        draw_fleet(
            canvas,
            inside,
            self.chart,
            !self.fleet.is_empty() || ocean.announce() == Announce::HitName,
        );
    }

    fn ship_at(&self, here: Square) -> Option<usize> {
        let named = || self.chart.reports().find(|report| report.square == here)?.named_ship();
        let shown = self.fleet.iter().position(|ship| ship.squares().any(|square| square == here));
        shown.or_else(|| named().filter(|_| self.chart.ocean().announce() == Announce::HitName))
    }

    /// Draws the water alone. `decorate` gets each square in view and its place, to add to it under any pointer.
    pub(crate) fn draw_squares(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        mut decorate: impl FnMut(&mut Canvas<'_>, Square, Rect),
    ) {
        let notation = Notation::for_screen(self.has_letters);
        let (focus, sure_water) = (self.focus.into(), self.chart.sure_water());
        let grid = GridView::draw(
            canvas,
            area,
            size(self.chart),
            focus,
            &[&|row| notation.row(row as u8), &|col| notation.col(col as u8)],
        );
        grid.each(canvas, |canvas, row, col, cell| {
            let here = square((row, col));
            let (outcome, ship, is_calm) =
                (self.chart.outcome_at(here), self.ship_at(here), sure_water.contains(&here));
            let water = paper(if (row + col) % 2 == 0 { 17 } else { 18 });
            let (symbol, style) = match (outcome, ship, self.odds) {
                (Some(miss @ Outcome::Miss), ..) => (outcome_symbol(miss).to_owned(), water.patch(bold(153))),
                (Some(hit @ Outcome::Hit), ..) => {
                    (letter(ship) + outcome_symbol(hit), bold(231).patch(paper(160)))
                }
                (Some(sunk @ Outcome::Sunk), ..) => {
                    (letter(ship) + outcome_symbol(sunk), bold(231).patch(paper(88)))
                }
                (None, Some(_), _) => (letter(ship), bold(231).patch(paper(241))),
                _ if is_calm => ("~".to_owned(), water.patch(ink(153))),
                (None, None, Some(odds)) => heat(odds, here),
                (None, None, None) => ("·".to_owned(), water.patch(ink(68))),
            };
            canvas.paint(cell, style);
            let is_textured =
                cell.height > 1 && (outcome.is_some() || ship.is_none() && self.odds.is_none() && !is_calm);
            if is_textured {
                draw_texture(canvas, cell, outcome, style);
            }
            let line = Rect { x: cell.x, width: cell.width, ..grid_view::slots(cell)[0] };
            canvas.text_centre(line, if is_textured && outcome.is_none() { "" } else { &symbol }, style);
            if self.evidence.contains(&(row, col)) {
                canvas.paint(Rect { width: 3, ..grid_view::slots(cell)[0] }, EVIDENCE);
            }
            decorate(canvas, here, cell);
            let [is_cursor, is_hint, is_played] =
                [self.cursor, self.hint, self.played].map(|own| own == Some(here));
            if let Some(pointer) = Pointer::first_of(is_cursor, is_hint, is_played) {
                pointer.draw(canvas, cell, cell.width > 3 || symbol.chars().count() < 2);
            }
        });
    }
}

pub(crate) fn outcome_symbol(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Miss => "○",
        Outcome::Hit => "X",
        Outcome::Sunk => "#",
    }
}

/// Fills a square of several lines, so that it is more than a dot. A gap parts it from its neighbours.
fn draw_texture(canvas: &mut Canvas<'_>, cell: Rect, outcome: Option<Outcome>, style: Style) {
    let texture = match outcome {
        None => "░",
        Some(Outcome::Miss) => " ",
        Some(Outcome::Hit | Outcome::Sunk) => "▓",
    };
    for line in 0..usize::from(cell.height) - 1 {
        canvas.text(row(cell, line), &texture.repeat(usize::from(cell.width) - 1), style);
    }
}

/// What a ship goes by where its squares are known. Initials would not do, as names may share one.
pub(crate) fn letter(ship: Option<usize>) -> String {
    ship.and_then(|ship| ('a'..).nth(ship)).map_or_else(String::new, String::from)
}

/// A ship's size as a picture of at most six characters.
pub(crate) fn hull(size: u8) -> String {
    if size <= 6 { "■".repeat(size.into()) } else { format!("■×{size}") }
}

fn heat(odds: &Odds, square: Square) -> (String, Style) {
    let (chance, top) = (odds.chance(square), odds.best().map_or(1.0, |best| odds.chance(best)));
    let shade = HEAT[((chance / top * (HEAT.len() - 1) as f64).round() as usize).min(HEAT.len() - 1)];
    let symbol = match chance {
        0.0 => "·".to_owned(),
        1.0 => "!!".to_owned(),
        _ => format!("{:.0}", (chance * 100.0).clamp(1.0, 99.0)),
    };
    (symbol, ink(if shade > 30 { 16 } else { 231 }).patch(paper(shade)))
}

/// Lays out a fleet's list in two columns, and gives each ship's line. If not all fit, those afloat come first.
pub(crate) fn fleet_lines(
    canvas: &mut Canvas<'_>,
    area: Rect,
    ships: usize,
    is_sunk: impl Fn(usize) -> bool,
) -> Vec<(usize, Rect)> {
    let (lines, (left, right)) = (usize::from(area.height), cut_left(area, area.width / 2 + 1));
    let columns = [Rect { width: left.width.saturating_sub(2), ..left }, right];
    let mut places: Vec<_> = (0..2 * lines).map(|index| row(columns[index / lines], index % lines)).collect();
    let mut order: Vec<_> = (0..ships).collect();
    if let Some(last) = places.pop_if(|_| ships > 2 * lines) {
        order.sort_by_key(|&ship| is_sunk(ship));
        canvas.text(last, &format!("and {} more", ships - places.len()), FAINT);
    }
    order.into_iter().zip(places).collect()
}

/// A ship's hull and its style, and then its name and that one's.
pub(crate) fn fleet_entry(
    ocean: &Ocean,
    ship: usize,
    is_sunk: bool,
    has_letters: bool,
) -> [(String, Style); 2] {
    let class = &ocean.ships()[ship];
    let name = match () {
        () if has_letters => format!("{} {}", letter(Some(ship)), class.name()),
        () if ocean.announce().names_ships() => class.name().to_string(),
        // Where no names are told, it is not known which of two ships of one size has sunk.
        () => text::count(class.size(), "square", "squares"),
    };
    if is_sunk {
        [("sunk".to_owned(), BAD), (name, FAINT)]
    } else {
        [(hull(class.size()), ACCENT), (name, TEXT)]
    }
}

fn draw_fleet(canvas: &mut Canvas<'_>, area: Rect, chart: &Chart, has_letters: bool) {
    for (ship, place) in fleet_lines(canvas, area, chart.ocean().ships().len(), |ship| chart.is_sunk(ship)) {
        let [(hull, hull_style), (name, style)] =
            fleet_entry(chart.ocean(), ship, chart.is_sunk(ship), has_letters);
        canvas.text(place, &hull, hull_style);
        canvas.text(cut_left(place, 7).1, &name, style);
    }
}
