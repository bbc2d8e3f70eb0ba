//! Battleship's ocean, fleet and statistics.

use fogbound_catalog::AnySession;
use fogbound_catalog::games::battleship::{Answer, Battleship, Chart, Odds, Square};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::grid_view::{self, GridView, Pointer};
use super::{Board, BoardState, Reply, typed};
use crate::canvas::{Canvas, cut_left, cut_top, row};
use crate::input::{Input, Key};
use crate::job::Job;
use crate::look::{ACCENT, BAD, EVIDENCE, FAINT, STRONG, TEXT, bold, ink, paper};

const HELP: &str = "\
# On the ocean
[ ] | Your aim: move it and press Enter, or click a square
 ○ | {miss}
 X | {flame}
 # | {wreck}
a, b, c | After the game: the letter of the ship that lay there
12  !! | On the heat map: the chance of a ship in percent, and a sure hit";

/// From the least likely to the likeliest.
const HEAT: [u8; 7] = [17, 24, 30, 36, 72, 149, 227];
const MAX_FLEET_LINES: usize = 5;

#[derive(Default)]
pub(super) struct Sea {
    aim: Option<Square>,
    heat: Option<Job<Option<Odds>>>,
}

fn size(chart: &Chart) -> (u16, u16) {
    (chart.ocean().rows().into(), chart.ocean().cols().into())
}

fn square((row, col): (u16, u16)) -> Square {
    Square::new(row as u8, col as u8)
}

impl Sea {
    fn aim(&self, chart: &Chart) -> (u16, u16) {
        let aim = self.aim.or(chart.shots().last().map(|shot| shot.square));
        aim.map_or((size(chart).0 / 2, size(chart).1 / 2), |aim| (aim.row.into(), aim.col.into()))
    }

    fn draw_ocean(&self, canvas: &mut Canvas<'_>, area: Rect, state: &BoardState<'_>) {
        let chart = state.view::<Battleship>();
        let fleet = state.secrets::<Battleship>().map_or_else(Vec::new, |secrets| secrets.ships);
        let odds =
            self.heat.as_ref().and_then(|heat| heat.result()?.as_ref()).filter(|_| state.takes_moves());
        let (aim, hint) = (self.aim(chart), state.hint::<Battleship>());
        let focus = hint.map_or(aim, |hint| (hint.row.into(), hint.col.into()));
        let last = chart.shots().last().map(|shot| shot.square).filter(|_| !state.takes_moves());
        let played = if state.played.is_some() { state.played::<Battleship>() } else { last };

        GridView::draw(canvas, area, size(chart), focus).each(canvas, |canvas, row, col, cell| {
            let here = square((row, col));
            let answer = chart.shots().iter().find(|shot| shot.square == here).map(|shot| shot.answer);
            let ship = fleet.iter().position(|ship| ship.squares().any(|square| square == here));
            let water = paper(if (row + col) % 2 == 0 { 17 } else { 18 });
            let (symbol, style) = match (answer, ship, odds) {
                (Some(Answer::Miss), ..) => ("○".to_owned(), water.patch(bold(153))),
                (Some(Answer::Hit), ..) => (letter(ship) + "X", bold(231).patch(paper(160))),
                (Some(Answer::Sunk(_)), ..) => (letter(ship) + "#", bold(231).patch(paper(88))),
                (None, Some(_), _) => (letter(ship), bold(231).patch(paper(241))),
                (None, None, Some(odds)) => heat(odds, here),
                (None, None, None) => ("·".to_owned(), water.patch(ink(68))),
            };
            canvas.paint(cell, style);
            let is_textured = cell.height > 1 && (answer.is_some() || ship.is_none() && odds.is_none());
            if is_textured {
                draw_texture(canvas, cell, answer, style);
            }
            let line = Rect { x: cell.x, width: cell.width, ..grid_view::slots(cell)[0] };
            canvas.text_centre(line, if is_textured && answer.is_none() { "" } else { &symbol }, style);
            if state.evidence.contains(&(row, col)) {
                canvas.paint(Rect { width: 3, ..grid_view::slots(cell)[0] }, EVIDENCE);
            }
            let is_cursor = state.takes_moves() && aim == (row, col);
            if let Some(pointer) = Pointer::first_of(is_cursor, hint == Some(here), played == Some(here)) {
                pointer.draw(canvas, cell, cell.width > 3 || symbol.chars().count() < 2);
            }
        });
    }
}

/// Fills a square of several lines, so that it is more than a dot. A gap parts it from its neighbours.
fn draw_texture(canvas: &mut Canvas<'_>, cell: Rect, answer: Option<Answer>, style: Style) {
    let texture = match answer {
        None => "░",
        Some(Answer::Miss) => " ",
        Some(Answer::Hit | Answer::Sunk(_)) => "▓",
    };
    for line in 0..usize::from(cell.height) - 1 {
        canvas.text(row(cell, line), &texture.repeat(usize::from(cell.width) - 1), style);
    }
}

/// What a ship goes by once the fleet is shown. Initials would not do, as names may share one.
fn letter(ship: Option<usize>) -> String {
    ship.and_then(|ship| ('a'..).nth(ship)).map_or_else(String::new, String::from)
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

fn draw_fleet(canvas: &mut Canvas<'_>, area: Rect, chart: &Chart, is_revealed: bool) {
    let (ships, lines) = (chart.ocean().ships(), usize::from(area.height));
    let mut order: Vec<_> = (0..ships.len()).collect();
    if ships.len() > 2 * lines {
        order.sort_by_key(|&ship| chart.is_sunk(ship));
    }
    let (left, right) = cut_left(area, area.width / 2 + 1);
    let columns = [Rect { width: left.width - 2, ..left }, right];
    for (index, &ship) in order.iter().take(2 * lines).enumerate() {
        let place = row(columns[index / lines], index % lines);
        if index + 1 == 2 * lines && ships.len() > 2 * lines {
            canvas.text(place, &format!("and {} more", ships.len() - index), FAINT);
            continue;
        }
        let (hull, hull_style, style) = match ships[ship].size() {
            _ if chart.is_sunk(ship) => ("sunk".to_owned(), BAD, FAINT),
            size @ ..=6 => ("■".repeat(size.into()), ACCENT, TEXT),
            size => (format!("■×{size}"), ACCENT, TEXT),
        };
        canvas.text(place, &hull, hull_style);
        let key = if is_revealed { letter(Some(ship)) + " " } else { String::new() };
        canvas.text(cut_left(place, 7).1, &(key + ships[ship].name().as_str()), style);
    }
}

impl Board for Sea {
    fn help(&self) -> &'static str {
        HELP
    }

    fn keys(&self) -> Vec<Key> {
        let heat = if self.heat.is_some() { "hide heat map" } else { "heat map" };
        vec![Key::group("←↓↑→", "aim"), Key::enter("attack"), Key::letter("o", heat)]
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, state: &BoardState<'_>) {
        let chart = state.view::<Battleship>();
        let fleet_lines = chart.ocean().ships().len().div_ceil(2).min(MAX_FLEET_LINES) as u16;
        let (ocean, fleet) = cut_top(area, area.height - fleet_lines - 2);
        let title = match self.heat.as_ref().map(Job::result).filter(|_| state.takes_moves()) {
            None => state.caption.unwrap_or("Ocean"),
            Some(None) => "Counting…",
            Some(Some(None)) => "The estimate found no layout",
            Some(Some(Some(odds))) if odds.is_exact() => "Chance of a ship, in percent",
            Some(Some(Some(_))) => "Estimated chance of a ship, in percent",
        };
        let inside = canvas.frame(ocean, title);
        self.draw_ocean(canvas, inside, state);
        let rule =
            if chart.ocean().touching() { "Fleet: ships may touch" } else { "Fleet: ships never touch" };
        let inside = canvas.panel(fleet, rule);
        draw_fleet(canvas, inside, chart, state.secrets::<Battleship>().is_some());
    }

    fn status_height(&self, _: &BoardState<'_>) -> u16 {
        3
    }

    fn draw_status(&self, canvas: &mut Canvas<'_>, area: Rect, state: &BoardState<'_>) {
        let stats = state.view::<Battleship>().stats();
        let figures = [
            [
                ("Attacks", stats.attacks().to_string()),
                ("Hit rate", format!("{:.0}%", 100.0 * stats.accuracy())),
            ],
            [("Hits", stats.hits().to_string()), ("Sunk", stats.sunk().to_string())],
            [("Misses", stats.misses().to_string()), ("Afloat", stats.afloat().to_string())],
        ];
        for (index, pair) in figures.iter().enumerate() {
            let (left, right) = cut_left(row(area, index), area.width / 2 - 2);
            for (place, (label, figure)) in [left, cut_left(right, 3).1].into_iter().zip(pair) {
                canvas.text(place, label, FAINT);
                canvas.text_right(place, figure, STRONG);
            }
        }
    }

    fn handle(&mut self, input: Input, state: &BoardState<'_>) -> Reply {
        let chart = state.view::<Battleship>();
        let aim = match input {
            _ if !state.takes_moves() => return Reply::Pass,
            Input::Arrow(down, right) => grid_view::stepped(self.aim(chart), (down, right), size(chart)),
            Input::Click(row, col) => (row, col),
            Input::Enter => self.aim(chart),
            Input::Char('o') => return self.heat.take().map_or(Reply::Overlay, |_| Reply::Done),
            _ => return Reply::Pass,
        };
        self.aim = Some(square(aim));
        if let Input::Arrow(..) = input { Reply::Done } else { Reply::Play(square(aim).to_string()) }
    }

    fn refresh(&mut self, game: &dyn AnySession) {
        self.aim = None;
        if self.heat.is_some() {
            self.show_overlay(game);
        }
    }

    fn show_overlay(&mut self, game: &dyn AnySession) {
        let chart = typed::<Battleship>(game).view().clone();
        self.heat = Some(Job::start(move |_| Odds::quick(&chart).ok()));
    }

    fn tick(&mut self) -> bool {
        self.heat.as_mut().is_some_and(Job::poll)
    }
}
