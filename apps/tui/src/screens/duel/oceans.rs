//! Drawing a duel's two oceans side by side, each above its fleet.

use fogbound_app::DuelBoard;
use fogbound_catalog::games::battleship::{Announce, Chart, Ship, Square};
use fogbound_engine::Name;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};

use crate::boards::battleship::picture::{self, OceanPicture};
use crate::boards::grid_view;
use crate::canvas::{Canvas, centred, cut_left, cut_top};
use crate::look::{TEXT, bold};

pub(super) const SYMBOLS: &str = "\
# On the oceans
[ ] | Your aim: move it and press Enter, or click a square
 + | A square of your salvo. Choose it again to take it back
( ) | The attacks of each side's latest turn
 ○  X  # | A miss, a hit, and a hit that sank a ship
 ~ | Water where no ship can be
a, b, c | The letter of the ship that lies there
 ! | While placing: a ship that is in the way of another
< > | In a review, the better attack";

const MAX_WIDTH: u16 = 200;
/// The least that is left for the player's own ocean, when the other takes more than half the width.
const MIN_OWN_WIDTH: u16 = 28;
const MAX_FLEET_LINES: u16 = 5;
const SALVO: Style = bold(16).bg(Color::Indexed(221));

/// What to point at, besides each side's latest turn.
#[derive(Default)]
pub(super) struct Pointers<'a> {
    pub(super) cursor: Option<Square>,
    pub(super) own_cursor: Option<Square>,
    pub(super) salvo: &'a [Square],
    /// In a replay, the attack at hand, and whether it is the other side's. It is marked in place of the turns.
    pub(super) played: Option<(Square, bool)>,
    pub(super) better: Option<Square>,
    pub(super) evidence: &'a [(u16, u16)],
}

/// One of the two oceans.
struct Half<'a> {
    picture: OceanPicture<'a>,
    latest: &'a [Square],
    salvo: &'a [Square],
}

pub(super) fn last_attack_or_middle(chart: &Chart) -> Square {
    let middle = Square::new(chart.ocean().rows() / 2, chart.ocean().cols() / 2);
    chart.shots().last().map_or(middle, |shot| shot.square)
}

/// The place for the oceans, and at least `lines` below it for words.
pub(super) fn split(body: Rect, lines: u16) -> (Rect, Rect) {
    let body = centred(body, MAX_WIDTH, body.height);
    let spare = body.height.saturating_sub(21) / 4;
    cut_top(body, body.height - lines - spare)
}

pub(super) fn even_halves(body: Rect) -> (Rect, Rect) {
    let body = centred(body, MAX_WIDTH, body.height);
    cut_left(body, body.width / 2)
}

/// The places of the player's own ocean and of the other, which is the first to get the width that it needs.
fn halves(area: Rect, board: &DuelBoard) -> (Rect, Rect) {
    let needed = 3 * u16::from(board.level.cols()) + 5;
    cut_left(area, area.width.saturating_sub(needed).clamp(MIN_OWN_WIDTH, area.width / 2))
}

/// `owner` names the player whose side it is, where two people may be looking.
pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    board: &DuelBoard,
    owner: Option<&Name>,
    pointers: &Pointers<'_>,
) {
    let (own, theirs) = halves(area, board);
    draw_own(canvas, own, board, owner, pointers);
    let (title, chart) = (format!("Fleet of {}", board.opponent_name), &board.attacks);
    let played = pointers.played.and_then(|(square, is_incoming)| (!is_incoming).then_some(square));
    let focus = pointers.cursor.or(played).unwrap_or_else(|| last_attack_or_middle(chart));
    let picture = OceanPicture {
        title: &title,
        cursor: pointers.cursor,
        hint: pointers.better,
        played,
        evidence: pointers.evidence,
        ..OceanPicture::plain(chart, &board.their_fleet, focus, board.has_letters)
    };
    let latest = if pointers.played.is_some() { &[][..] } else { &board.latest_attacks };
    Half { picture, latest, salvo: pointers.salvo }.draw(canvas, theirs);
}

pub(super) fn draw_own(
    canvas: &mut Canvas<'_>,
    area: Rect,
    board: &DuelBoard,
    owner: Option<&Name>,
    pointers: &Pointers<'_>,
) {
    let played = pointers.played.and_then(|(square, is_incoming)| is_incoming.then_some(square));
    let focus = pointers.own_cursor.unwrap_or_else(|| last_attack_or_middle(&board.incoming));
    let title = owner.map_or_else(|| "Your fleet".to_owned(), |owner| format!("Your fleet, {owner}"));
    let picture = OceanPicture {
        title: &title,
        cursor: pointers.own_cursor,
        played,
        ..OceanPicture::plain(&board.incoming, &board.fleet, focus, board.has_letters)
    };
    let latest = if pointers.played.is_some() { &[][..] } else { &board.latest_incoming };
    Half { picture, latest, salvo: &[] }.draw(canvas, area);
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
        let lines = if wanted <= spare || spare >= 2 { wanted.min(spare).min(MAX_FLEET_LINES) } else { 0 };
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
